// The xLights models that stand on a line or follow a path: lines, arches, candy canes, icicles and poly lines.
import { vec3 } from 'gl-matrix';
import type { Vector } from '../../../../../core/node/values';
import { Refusal } from '../../../../../core/patch/refusal';
import { checkSlots } from '../file';
import { inBox, radians, fromEnd, outAndBack, pathThrough, onCircle, onLine, type ModelShape } from './geometry';
import type { XlightsModel } from './model';

/** A curved stretch of a poly line is followed in this many straight steps. */
const CURVE_STEPS = 24;
const MOST_CORNERS = 10_000;
/** The distance between the lights of a poly line's drops, in world units. */
const DROP_SPACING = 10;

/** A node may have several bulbs. This is the middle of them, counted in bulbs. */
function middleBulb(node: number, bulbs: number): number {
  return node * bulbs + (bulbs - 1) / 2;
}

/** Leans a point about its own foot on the x axis. */
function leaning([x, y]: Vector, foot: number, degrees: number): Vector {
  const [sine, cosine] = onCircle(1, radians(degrees));
  return [foot + (x - foot) * cosine - y * sine, (x - foot) * sine + y * cosine, 0];
}

export function singleLine(model: XlightsModel): ModelShape {
  const strings = model.count('NumStrings parm1');
  const length = model.count('NodesPerString parm2', 50);
  const bulbs = model.hasPixels ? model.count('LightsPerNode parm3') || 1 : 1;
  const last = strings * length * bulbs - 1;
  const { startsLeft } = model;
  const lights = model.times(strings * length, (index): Vector => {
    const node = index - (index % length) + fromEnd(index % length, length, startsLeft);
    return [last > 0 ? (middleBulb(node, bulbs) / last) * (last + 1) : 0.5, 0, 0];
  });
  return onLine(model, strings, lights, last + 1);
}

export function arches(model: XlightsModel): ModelShape {
  const nodes = model.count('NodesPerArch parm2');
  const layers = model
    .numbers('LayerSizes')
    .filter((size) => size >= 1)
    .map(Math.trunc);
  const count = layers.length > 0 ? 1 : model.count('NumArches parm1');
  const perNode = model.count('LightsPerNode parm3') || 1;
  const longest = layers.reduce((most, size) => Math.max(most, size), 0) || nodes;
  const bulbs = longest * perNode;
  const halfArc = radians(model.number('Arc arc', 180)) / 2;
  const width = bulbs + (bulbs - 1) * Math.sin(halfArc);
  const gap = model.number('Gap');
  const floor = bulbs * Math.cos(halfArc) > 1 ? bulbs * Math.cos(halfArc) : 0;
  const height = model.number('Height', 1);
  const lean = model.number('ArchesSkew Angle');
  const lightAt = (arch: number, node: number, size: number): Vector => {
    const [sine, cosine] = onCircle(size, halfArc * ((2 * middleBulb(node, perNode)) / (bulbs - 1) - 1 || 0));
    const foot = arch * (width + gap) + bulbs + (bulbs - 1) * sine;
    const [x, y] = leaning([foot, bulbs * cosine * height, 0], foot, lean);
    return [x, y - floor, 0];
  };

  const { startsLeft } = model;
  const lights = model.times(count * nodes, (index) => {
    const place = fromEnd(index, count * nodes, startsLeft);
    return lightAt(Math.floor(place / nodes), place % nodes, 1);
  });
  let next = 0;
  for (const turn of layers.keys()) {
    const layer = fromEnd(turn, layers.length, !model.startsAtBottom);
    const length = layers[layer] as number;
    const size = 1 - ((1 - model.number('Hollow', 70) / 100) * (layers.length - 1 - layer)) / (layers.length - 1 || 1);
    const forwards = startsLeft !== (model.flag('ZigZag') && turn % 2 === 1);
    for (let step = 0; step < length && next < nodes; step++)
      lights[next++] = lightAt(
        0,
        (longest - 1) * (length > 1 ? fromEnd(step, length, forwards) / (length - 1) : 0.5),
        size,
      );
  }
  // Even a plain arch has a channel for each of its segments.
  return onLine(model, model.hasPixels ? count : lights.length, lights, count * (width + gap) - gap);
}

export function candyCanes(model: XlightsModel): ModelShape {
  const count = model.count('NumCanes parm1');
  const stated = model.count('NodesPerCane parm2');
  const statedBulbs = model.count('LightsPerNode parm3') || 1;
  const nodes = model.hasPixels || stated > 1 ? stated : statedBulbs;
  const perNode = model.hasPixels ? statedBulbs : 1;
  const bulbs = nodes * perNode;
  const upright = Math.floor((2 * nodes) / 3) * perNode;
  const width = bulbs / 3;
  const gap = 2;
  const height = model.number('Height', 1);
  const stretch = model.number('CandyCaneHeight', 1);
  const lean = model.number('CandyCaneSkew Angle');
  const isStick = model.flag('CandyCaneSticks');
  const side = model.flag('CandyCaneReverse') ? -1 : 1;
  const alternates = model.flag('AlternateNodes');
  const { startsLeft } = model;
  const lights = model.times(count * nodes, (index) => {
    const bulb = middleBulb(alternates ? outAndBack(index % nodes, nodes) : index % nodes, perNode);
    const middle = fromEnd(Math.floor(index / nodes), count, startsLeft) * (width + gap) + width / 2;
    const foot = isStick ? middle : middle - (side * width) / 2;
    if (isStick || bulb < upright) return leaning([foot, bulb * height * stretch, 0], foot, lean);
    const radius = (width / 2) * height;
    const [up, back] = onCircle(radius, (Math.PI * (bulb - upright + 1)) / (bulbs - upright));
    return leaning([foot + side * (radius - back), ((upright - 1) * height + up) * stretch, 0], foot, lean);
  });
  return onLine(model, count, lights, count * (width + gap) - gap);
}

/** Returns the number of lights in the nth drop. It is negative for one that points up. */
function dropsOf(model: XlightsModel, usual: string): (drop: number) => number {
  const pattern = model.numbers('DropPattern', usual).map(Math.trunc);
  if (!pattern.some(Boolean) || pattern.length > 1000)
    throw new Refusal(`${model.where}: DropPattern must be up to 1,000 numbers, not all 0.`);
  return (drop) => pattern[drop % pattern.length] as number;
}

export function icicles(model: XlightsModel): ModelShape {
  const strings = model.count('NumStrings parm1');
  const length = model.count('NodesPerString parm2');
  const sizeOf = dropsOf(model, '3,4,5,4');
  const alternates = model.flag('AlternateNodes');
  let column = -1;
  let drop = 0;
  let step = 0;
  const cells = model.times(strings * length, (index) => {
    if (index % length === 0) {
      column++;
      drop = step = 0;
    }
    for (; step >= Math.abs(sizeOf(drop)); step = 0) {
      column++;
      drop++;
    }
    return [column, alternates ? outAndBack(step++, Math.abs(sizeOf(drop))) : step++] as const;
  });
  // A negative height makes them hang.
  const height = model.number('Height', -0.5);
  const shear = model.number('Shear');
  const { startsLeft } = model;
  const lights = cells.map(([x, y]): Vector => [
    (column > 0 ? fromEnd(x, column + 1, startsLeft) : 0.5) + shear * y * height,
    y * height,
    0,
  ]);
  return onLine(model, strings, lights, Math.max(1, column));
}

function cornersOf(model: XlightsModel): Vector[] {
  const numbers = model.numbers('PointData');
  const count = model.count('NumPoints', 2);
  if (numbers.length < 3 * count) throw new Refusal(`${model.where}: PointData has fewer points than NumPoints says.`);
  return model.times(count, (corner) => numbers.slice(3 * corner, 3 * corner + 3) as unknown as Vector);
}

export function multiPoint(model: XlightsModel): ModelShape {
  const corners = cornersOf(model);
  return { ...inBox(model, 1, model.startsLeft ? corners : corners.toReversed()), rotation: [0, 0, 0, 1] };
}

/** The points along each stretch of a poly line, which may be a Bézier curve. */
function stretchesOf(model: XlightsModel): Vector[][] {
  const corners = cornersOf(model);
  if (corners.length < 2 || corners.length > MOST_CORNERS)
    throw new Refusal(`${model.where}: a poly line has from 2 to ${MOST_CORNERS.toLocaleString('en')} points.`);
  const stretches = corners.slice(1).map((corner, index) => [corners[index] as Vector, corner]);
  const curves = model.numbers('cPointData').slice(0, 7 * MOST_CORNERS);
  for (let at = 0; at + 7 <= curves.length; at += 7) {
    const index = curves[at] as number;
    const [from, to] = [corners[index], corners[index + 1]].filter((corner) => corner !== undefined);
    if (!from || !to) continue;
    const handle = (offset: number): vec3 => curves.slice(at + offset, at + offset + 3) as vec3;
    stretches[index] = model.times(
      CURVE_STEPS + 1,
      (step) => vec3.bezier([0, 0, 0], from, handle(1), handle(4), to, step / CURVE_STEPS) as unknown as Vector,
    );
  }
  return stretches;
}

/** Where the drops of a poly line hang from, if it says how many each stretch has. */
function anchorsByStretch(model: XlightsModel, stretches: readonly Vector[][], bulbs: number): Vector[] {
  // How much of the gap at a corner belongs to the stretch after it.
  const leadAt = (corner: number): number => {
    const owner = model.text(`Corner${corner + 1}`);
    return owner === 'Leading Segment' ? 1 : owner === 'Trailing Segment' ? 0 : 0.5;
  };
  let total = 0;
  return stretches.flatMap((points, index) => {
    const count = model.count(`Seg${index + 1}`, 0);
    checkSlots((total += count), model.where);
    const gaps = leadAt(index) + count * bulbs - leadAt(index + 1);
    const pointAt = pathThrough(points);
    return model.times(count, (node) => pointAt((leadAt(index) + middleBulb(node, bulbs)) / gaps || 0));
  });
}

export function polyLine(model: XlightsModel): ModelShape {
  const stretches = stretchesOf(model);
  const sizeOf = dropsOf(model, '1');
  const bulbs = model.hasPixels ? model.count('LightsPerNode parm3') || 1 : 1;
  let drops = 0;
  for (let left = model.count('NodesPerString parm2', 0); left > 0; drops++) {
    checkSlots(drops, model.where);
    left -= Math.abs(sizeOf(drops));
  }
  const pointAt = pathThrough(stretches.flat());
  const anchors = model.text('Seg1')
    ? anchorsByStretch(model, stretches, bulbs)
    : model.times(drops, (drop) => pointAt(middleBulb(drop, bulbs) / (drops * bulbs)));
  checkSlots(
    anchors.reduce((sum, _, drop) => sum + Math.abs(sizeOf(drop)), 0),
    model.where,
  );
  const spacing = DROP_SPACING * model.number('ModelHeight', 1);
  const alternates = model.flag('AlternateNodes');
  const hanging = (inBox(model, 1, anchors).lights as Vector[]).map(([x, y, z], drop) => {
    const length = Math.abs(sizeOf(drop));
    return model.times(length, (step): Vector => [
      x,
      y - Math.sign(sizeOf(drop)) * spacing * (alternates ? outAndBack(step, length) : step),
      z,
    ]);
  });
  return { strings: 1, rotation: [0, 0, 0, 1], lights: (model.startsLeft ? hanging : hanging.toReversed()).flat() };
}
