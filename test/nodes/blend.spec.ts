import { expect, glsl, test } from '../support/lab';

const COLOURS = [
  [230, 40, 120, 255],
  [0, 255, 190, 255],
  [20, 140, 250, 153],
  [255, 255, 255, 0],
];
const PAIRS = COLOURS.flatMap((base) => COLOURS.map((layer) => [base, layer]));
const WILD = [-1e6, -1, 0, 1, 2, 1e6];

/** Each mode, and what a canvas calls it. */
const ON_CANVAS = {
  normal: 'source-over',
  multiply: 'multiply',
  screen: 'screen',
  overlay: 'overlay',
  'soft light': 'soft-light',
  'hard light': 'hard-light',
  darken: 'darken',
  lighten: 'lighten',
  difference: 'difference',
  exclusion: 'exclusion',
  dodge: 'color-dodge',
  burn: 'color-burn',
  behind: 'destination-over',
  inside: 'source-atop',
  mask: 'destination-in',
  erase: 'destination-out',
};

const weighted = ([red, green, blue, alpha]) => [red * alpha, green * alpha, blue * alpha, alpha];
const fromBytes = (bytes) => bytes.map((byte) => byte / 255);

/** Blends each pair of a base and a layer. */
function blend(lab, params, pairs) {
  const list = (side) =>
    glsl(`vec4[](${pairs.map((pair) => `vec4(${pair[side].join(', ')})`).join(', ')})[int(gl_FragCoord.x)]`);
  const it = { type: 'colour/blend', params, inputs: { base: 'base.out', layer: 'layer.out' } };
  const points = pairs.map(() => [0, 0]);
  return lab.sample({ base: list(0), layer: list(1), it }, 'it.out', points);
}

function paint([operation, pairs]) {
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  return pairs.map((pair) => {
    pair.forEach(([red, green, blue, alpha], side) => {
      context.globalCompositeOperation = side === 0 ? 'copy' : operation;
      context.fillStyle = `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
      context.fillRect(0, 0, 1, 1);
    });
    return [...context.getImageData(0, 0, 1, 1).data];
  });
}

for (const [mode, operation] of Object.entries(ON_CANVAS)) {
  test(`${mode} matches the canvas’s ${operation}, and stays finite beyond 0 to 1`, async ({ lab }) => {
    const wild = WILD.flatMap((b) => WILD.map((s) => [b, s].map((value) => [value, value, value, 1])));
    const painted = await lab.page.evaluate(paint, [operation, PAIRS]);
    const blended = await blend(lab, { mode }, [...PAIRS.map((pair) => pair.map(fromBytes)), ...wild]);
    expect(blended.slice(0, PAIRS.length).map(weighted)).toBeNear(painted.map(fromBytes).map(weighted), 2.5 / 255);
    expect(blended.flat().every(Number.isFinite)).toBe(true);
  });
}

test('the modes that a canvas lacks, and opacity', async ({ lab }) => {
  const base = [0.8, 0.4, 0.2, 1];
  for (const [params, expected] of [
    [{ mode: 'add' }, [1.3, 0.9, 0.7, 1]],
    [{ mode: 'add', base: [1, 0, 0, 0.5], layer: [0, 1, 0, 0.5] }, [2 / 3, 2 / 3, 0, 0.75]],
    [{ mode: 'subtract' }, [0.3, 0, 0, 1]],
    [{ mode: 'screen', base: 2, layer: 3 }, [4, 4, 4, 1]],
    [{ mode: 'brightness mask' }, [0.8, 0.4, 0.2, 0.5]],
    [{ mode: 'brightness mask', opacity: 0.5 }, [0.8, 0.4, 0.2, 0.75]],
    [{ mode: 'mask', layer: '#0000', opacity: 0.25 }, [0.8, 0.4, 0.2, 0.75]],
    [{ mode: 'multiply', opacity: 0.5 }, [0.6, 0.3, 0.15, 1]],
    [{ opacity: 0 }, base],
    [{ layer: [0, 1, 0, 7] }, [0, 1, 0, 1]],
  ]) {
    const it = { type: 'colour/blend', params: { base, layer: 0.5, ...params } };
    expect(await lab.sample({ it }, 'it.out', [[0, 0]]), JSON.stringify(params)).toBeNear(expected);
  }
});
