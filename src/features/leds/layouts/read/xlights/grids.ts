// The xLights models whose lights form a grid, flat or bent: matrices, trees, spheres and cubes.
import { clamp, type Vector } from '../../../../../core/node/values';
import { decimal } from '../file';
import { segmentFinder, inBox, fromEnd, radians, outAndBack, onCircle, between, type ModelShape } from './geometry';
import type { XlightsModel } from './model';

interface StrandGrid {
  strings: number;
  columns: number;
  rows: number;
  /** The column from the left and the row from the bottom, of each light. */
  cells: (readonly [number, number])[];
}

/** A spiral tree spaces its lights evenly within each of this many bands of its height. */
const SPIRAL_BANDS = 10;
/** A round tree is this many times as tall as it is wide, before it is scaled. A sphere is shrunk by the same. */
const SLIMNESS = 1.8;

function gridOf(model: XlightsModel, isVertical: boolean): StrandGrid {
  const strings = model.count('NumStrings parm1');
  const perString = model.count('NodesPerString parm2');
  const folds = clamp(model.count('StrandsPerString parm3'), 1, perString || 1);
  const strands = strings * folds;
  const length = Math.floor(perString / folds);
  const firstStrand = isVertical ? Math.max(0, model.count('exportFirstStrand', 0) - 1) : 0;
  const { startsLeft, startsAtBottom } = model;
  const alternates = model.flag('AlternateNodes');
  const zigzags = !model.flag('NoZig');
  const cells = model.times(strands * length, (index) => {
    const strand = (Math.floor(index / length) + firstStrand) % strands;
    const step = index % length;
    const along = alternates ? outAndBack(step, length) : fromEnd(step, length, !zigzags || (strand % folds) % 2 === 0);
    return isVertical
      ? ([fromEnd(strand, strands, startsLeft), fromEnd(along, length, startsAtBottom)] as const)
      : ([fromEnd(along, length, startsLeft), fromEnd(strand, strands, startsAtBottom)] as const);
  });
  return { strings, cells, columns: isVertical ? strands : length, rows: isVertical ? length : strands };
}

export function matrix(model: XlightsModel): ModelShape {
  const { strings, cells, columns, rows } = gridOf(model, model.displayAs === 'Vert Matrix' || model.flag('Vertical'));
  return inBox(
    model,
    strings,
    cells.map(([column, row]) => [column - (columns >> 1), row - (rows >> 1), 0]),
  );
}

export function tree(model: XlightsModel): ModelShape {
  const grid = gridOf(model, model.text('StrandDir', 'Vertical') === 'Vertical');
  const form = model.displayAs.slice('Tree '.length) || ['', 'Flat', 'Ribbon'][model.number('TreeType')];
  const degrees = form ? decimal(form) : model.number('TreeDegrees', 360);
  return inBox(model, grid.strings, degrees > 0 ? roundTree(model, grid, degrees) : flatTree(grid, form === 'Ribbon'));
}

function heightShare(row: number, rows: number): number {
  return rows > 1 ? row / (rows - 1) : 0.5;
}

function roundTree(model: XlightsModel, { cells, columns, rows }: StrandGrid, degrees: number): Vector[] {
  const height = 3 * rows;
  const ratio = model.number('TreeBottomTopRatio', 6) || 1;
  const widest = height / SLIMNESS / 2;
  const radiusAt = (share: number): number =>
    widest * (1 + (1 / Math.abs(ratio) - 1) * (ratio > 0 ? share : 1 - share));
  const turns = model.number('TreeSpiralRotations');
  const findBand = segmentFinder(
    model.times(SPIRAL_BANDS, (band) => Math.hypot(2 * Math.PI * radiusAt(band / SPIRAL_BANDS) * turns, rows)),
  );
  // A tree that does not close has a strand at both of its edges.
  const spacing = degrees / (degrees < 350 && columns > 1 ? columns - 1 : columns);
  const start = model.number('TreeRotation', 3) - degrees / 2;
  return cells.map(([column, row]) => {
    const share = findBand(heightShare(row, rows)) / SPIRAL_BANDS;
    const [x, z] = onCircle(radiusAt(share), radians(start + column * spacing + 360 * turns * share));
    return [x, height * (share - 0.5), z];
  });
}

/** The strands of a ribbon tree are equally long, so its outer ones end lower. */
function flatTree({ cells, columns, rows }: StrandGrid, isRibbon: boolean): Vector[] {
  const height = 2 * rows;
  return cells.map(([column, row]) => {
    const offset = column - (columns - 1) / 2;
    const foot = offset * (isRibbon ? 5 : 4);
    const tip = offset * 0.9;
    const rise = isRibbon ? height ** 2 / Math.hypot(height, foot - tip) : height;
    return between([foot, -height / 2, 0], [tip, rise - height / 2, 0], heightShare(row, rows));
  });
}

export function sphere(model: XlightsModel): ModelShape {
  const { strings, cells, columns, rows } = gridOf(model, true);
  const radius = Math.max(columns, rows) / SLIMNESS / 2;
  const south = model.number('StartLatitude', -86);
  const north = model.number('EndLatitude', 86);
  const opening = 360 - model.number('Degrees', 360);
  const spacing = (360 - opening + opening / columns) / columns;
  const lights = cells.map(([column, row]): Vector => {
    const [y, ring] = onCircle(radius, radians(south + (north - south) * heightShare(row, rows)));
    const [x, z] = onCircle(ring, radians(opening / 2 + column * spacing));
    return [-x, y, -z];
  });
  // Before version 8, a sphere's scale was measured against other proportions.
  const tall = rows / Math.max(columns, rows);
  const isOld = model.text('ScaleX') !== '' && model.number('versionNumber') < 8;
  return inBox(model, strings, lights, isOld ? [tall / SLIMNESS, tall, tall / SLIMNESS] : undefined);
}

/** By style: the axis along which a strand runs, the one along which strands follow, and that of the layers. */
const CUBE_AXES: Readonly<Record<string, readonly [number, number, number]>> = {
  'Vertical Front/Back': [1, 2, 0],
  'Vertical Left/Right': [1, 0, 2],
  'Horizontal Front/Back': [2, 1, 0],
  'Horizontal Left/Right': [0, 1, 2],
  'Stacked Front/Back': [2, 0, 1],
  'Stacked Left/Right': [0, 2, 1],
};

export function cube(model: XlightsModel): ModelShape {
  const sides = [
    model.count('CubeWidth parm1'),
    model.count('CubeHeight parm2'),
    model.count('CubeDepth parm3'),
  ] as const;
  const [width, height, depth] = sides;
  const [, axes = [1, 2, 0]] = Object.entries(CUBE_AXES).find(([style]) => style === model.text('Style')) ?? [];
  const [length = 1, strands = 1] = axes.map((axis) => sides[axis]);
  const corner = model.text('Start');
  const forwards = [!corner.includes('Right'), !corner.includes('Top'), !corner.includes('Back')];
  const wiring = model.text('StrandPerLine', 'Zig Zag');
  const layersRestart = model.flag('StrandPerLayer');
  const isCylinder = model.number('CubeShape') === 1;
  const hollow = model.number('CubeHollow') / 100;
  const stagger = [0, 0.5, -0.5][model.number('CubeRowOffset')] ?? 0;
  const lights = model.times(width * height * depth, (index): Vector => {
    const run = Math.floor(index / length);
    const layer = Math.floor(run / strands);
    const isReturning = (layersRestart ? run % strands : run) % 2 === 1;
    const step = index % length;
    const along = wiring.endsWith('Pixel')
      ? outAndBack(step, length)
      : fromEnd(step, length, wiring !== 'Zig Zag' || !isReturning);
    const steps = [along, fromEnd(run % strands, strands, layersRestart || layer % 2 === 0), layer];
    const [x = 0, y = 0, back = 0] = sides.map((side, axis) =>
      fromEnd(steps[axes.indexOf(axis)] as number, side, forwards[axis] as boolean),
    );
    if (!isCylinder)
      return [x - (width >> 1) + stagger * (back % 2), y - (height >> 1), depth - 1 - back - (depth >> 1)];
    const [sine, cosine] = onCircle(
      (width / (2 * Math.PI)) * (1 - ((1 - hollow) * back) / (depth - 1 || 1)),
      (2 * Math.PI * x) / width,
    );
    return [cosine, y - (height >> 1), sine];
  });
  return inBox(model, 1, lights);
}
