// The xLights models whose lights go round a centre: circles, wreaths, stars, spinners and window frames.
import { wrap, type Vector } from '../../../../../core/node/values';
import { inBox, radians, fromEnd, outAndBack, pathThrough, onCircle, between, type ModelShape } from './geometry';
import type { XlightsModel } from './model';

const TURN = 2 * Math.PI;

/** The sizes of a model's layers. A model of one layer has all of its lights in it. */
function layersOf(stated: readonly number[], total: number): number[] {
  const sizes = stated.filter((size) => size >= 1).map(Math.trunc);
  return sizes.length > 1 ? sizes : [total];
}

/** Lays the lights out layer by layer. Any that the layers have no room for lie at the centre, as in xLights. */
function byLayer(
  model: XlightsModel,
  total: number,
  layers: readonly number[],
  layerAt: (layer: number) => (share: number) => Vector,
): Vector[] {
  const lights = model.times(total, (): Vector => [0, 0, 0]);
  let next = 0;
  for (const [layer, size] of layers.entries()) {
    if (next >= total) break;
    const pointAt = layerAt(layer);
    for (let index = 0; index < size && next < total; index++) lights[next++] = pointAt(index / size);
  }
  return lights;
}

export function circle(model: XlightsModel): ModelShape {
  const strings = model.count('NumStrings parm1');
  const total = strings * model.count('NodesPerString parm2');
  const layers = layersOf(
    model.text('circleSizes') ? model.numbers('circleSizes').toReversed() : model.numbers('LayerSizes'),
    total,
  ).toReversed();
  const outer =
    Math.min(
      total,
      layers.reduce((most, size) => Math.max(most, size)),
    ) / 2;
  const hollow = model.number('centerPercent parm3') / 100;
  const start = model.text('StartSide') === 'B' ? Math.PI : 0;
  const direction = model.startsLeft ? 1 : -1;
  const lights = byLayer(model, total, layers, (layer) => {
    const inward = fromEnd(layer, layers.length, !model.flag('InsideOut')) / (layers.length - 1 || 1);
    return (share) => onCircle(outer * (1 - (1 - hollow) * inward), start + direction * TURN * share);
  });
  return inBox(model, strings, lights);
}

export function wreath(model: XlightsModel): ModelShape {
  const strings = model.count('NumStrings parm1');
  const total = strings * model.count('NodesPerString parm2', 50);
  const start = model.startsAtBottom ? Math.PI : 0;
  const direction = model.startsLeft === model.startsAtBottom ? 1 : -1;
  return inBox(
    model,
    strings,
    model.times(total, (index) => onCircle(total >> 1, start + (direction * TURN * index) / total)),
  );
}

export function star(model: XlightsModel): ModelShape {
  const strings = model.count('NumStrings parm1');
  const total = strings * model.count('NodesPerString parm2');
  const tips = Math.max(2, model.count('StarPoints parm3', 5));
  const inside = layersOf(model.numbers('starSizes LayerSizes'), total);
  const isClockwise = model.startsLeft === model.startsAtBottom;
  const entry = model.text(
    'StarStartLocation',
    `${model.startsAtBottom ? 'Bottom' : 'Top'} Ctr-${isClockwise ? 'CW' : 'CCW'}`,
  );
  const diameter = inside.reduce(
    (most, size, layer) => Math.max(most, 1 + Math.floor(size * (2 - (layer + 1) / inside.length))),
    0,
  );
  const stated = model.number('starCenterPercent', -1);
  const hollow = stated < 0 ? 1 / inside.length : stated / 100;

  const halfTip = Math.PI / tips;
  const startsInNotch = entry.includes('Bottom Ctr');
  const toLeg = startsInNotch ? 0 : (tips % 2) * (entry.includes('Left') ? halfTip : -halfTip);
  const start = entry.includes('Top') ? 0 : Math.PI + toLeg;
  const notch = 1 / Math.max(1, model.number('starRatio', 2.618034));
  const outline = pathThrough(
    model.times(2 * tips + 1, (corner) =>
      onCircle(
        (corner % 2 === 0) === startsInNotch ? notch : 1,
        start + corner * halfTip * (entry.includes('CCW') ? -1 : 1),
      ),
    ),
  );
  const outwards = entry.includes('Inside');
  const lights = byLayer(model, total, outwards ? inside : inside.toReversed(), (layer) => {
    const inward = fromEnd(layer, inside.length, !outwards) / (inside.length - 1 || 1);
    return (share) => between([0, 0, 0], outline(share), (diameter / 2) * (1 - (1 - hollow) * inward));
  });
  return inBox(model, strings, lights);
}

export function spinner(model: XlightsModel): ModelShape {
  const strings = model.count('NumStrings parm1');
  const length = model.count('NodesPerArm parm2');
  const arms = strings * model.count('ArmsPerString parm3');
  const hub = 0.5 + (2 * length * model.number('Hollow', 20)) / 100;
  const arc = model.number('Arc', 360);
  const spacing = ((model.startsLeft ? -1 : 1) * arc) / (arc < 360 && arms > 1 ? arms - 1 : arms);
  const start = 180 - model.number('StartAngle');
  const { startsAtBottom: startsAtTip } = model;
  const alternates = model.flag('Alternate');
  const zigzags = model.flag('ZigZag');
  const lights = model.times(arms * length, (index) => {
    const arm = Math.floor(index / length);
    const step = index % length;
    const out = alternates
      ? outAndBack(step, length)
      : fromEnd(step, length, startsAtTip === (zigzags && arm % 2 === 1));
    return onCircle(hub + out, radians(start + arm * spacing));
  });
  return inBox(model, strings, lights);
}

/** The sides hold the corners. The wire starts at one of those. */
export function windowFrame(model: XlightsModel): ModelShape {
  const top = model.count('TopNodes parm1', 0);
  const side = model.count('SideNodes parm2', 0);
  const bottom = model.count('BottomNodes parm3', 0);
  const right = Math.max(top, bottom) / 2 + 1;
  const high = (side - 1) / 2;
  // Half of the frame, clockwise: up the left side and along the top. Turned round, it is the other half.
  const half = (across: number, sign: number): Vector[] => [
    ...model.times(side, (row): Vector => [-sign * right, sign * (row - high), 0]),
    ...model.times(across, (column): Vector => [
      sign * right * ((2 * (column + 1)) / (across + 1) - 1),
      sign * high,
      0,
    ]),
  ];
  const ring = [...half(top, 1), ...half(bottom, -1)];
  const leftCorner = model.startsAtBottom ? 0 : side - 1;
  const rightCorner = side + top + (model.startsAtBottom ? side - 1 : 0);
  const corner = model.startsLeft ? leftCorner : rightCorner;
  const direction = /^(CW|Clockwise)$/.test(model.text('Rotation', 'CW')) ? 1 : -1;
  return inBox(
    model,
    1,
    ring.map((_, index) => ring[wrap(corner + direction * index, ring.length)]),
  );
}
