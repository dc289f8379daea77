import { expect, glsl, test } from '../support/lab';

/** Fine enough that a pixel's blur stays clear of the points tested. */
const stage = [32, 256];
const PIXEL = 2 / 256;

const patch = (type, params = {}) => ({ it: { type, params } });
const colours = (lab, type, params, ...points) => lab.sample(patch(type, params), 'it.out', points, { stage });
const channel =
  (index) =>
  async (lab, type, params, ...points) =>
    (await colours(lab, type, params, ...points)).map((colour) => colour[index]);
const greens = channel(1);
const alphas = channel(3);

test('constant is one colour everywhere', async ({ lab }) => {
  const seen = await colours(lab, 'generator/constant', { colour: '#ff336699' }, [0, 0], [5, -3, 2]);
  expect(seen).toBeNear([1, 0.2, 0.4, 0.6, 1, 0.2, 0.4, 0.6]);
});

test.describe('gradient', () => {
  test('linear fills the stage from bottom to top, and turns and tilts', async ({ lab }) => {
    expect(await greens(lab, 'generator/gradient', {}, [0, -1], [1, 0.5, 1], [0, 1])).toBeNear([0, 0.75, 1]);
    expect(await greens(lab, 'generator/gradient', { angle: 0, length: 1, centre: [1, 0, 0] }, [0.75, 1])).toBeNear([
      0.25,
    ]);
    expect(await greens(lab, 'generator/gradient', { tilt: 90 }, [0, 1, 0], [0, 0, 0.5])).toBeNear([0.5, 0.75]);
  });

  test('radial and diamond measure from the centre in space', async ({ lab }) => {
    expect(await greens(lab, 'generator/gradient', { kind: 'radial' }, [0, 0], [0.6, 0, 0.8])).toBeNear([0, 0.5]);
    expect(await greens(lab, 'generator/gradient', { kind: 'diamond' }, [0, 0], [0.6, -0.2, 0.8])).toBeNear([0, 0.8]);
  });

  test('angular sweeps anticlockwise, and has no seam when mirrored', async ({ lab }) => {
    const round = { kind: 'angular', angle: 0 };
    expect(await greens(lab, 'generator/gradient', round, [0, 1], [0, -1], [0, 0])).toBeNear([0.25, 0.75, 0.5]);
    expect(await greens(lab, 'generator/gradient', { ...round, edges: 'mirror' }, [1, 0], [0, -1], [-1, 0])).toBeNear([
      0, 0.5, 1,
    ]);
  });

  test('clamps, repeats or mirrors beyond its ends', async ({ lab }) => {
    for (const [edges, levels] of Object.entries({ clamp: [0, 1], repeat: [0.75, 0.25], mirror: [0.25, 0.75] }))
      expect(await greens(lab, 'generator/gradient', { edges }, [0, -1.5], [0, 1.5])).toBeNear(levels);
  });

  test('fades to transparent without darkening', async ({ lab }) => {
    expect(await colours(lab, 'generator/gradient', { from: '#00000000', to: '#ff0000' }, [0, 0])).toBeNear([
      1, 0, 0, 0.5,
    ]);
  });
});

test.describe('oscillator', () => {
  const waves = { sine: [0.1464, 0.8536], triangle: [0.25, 0.75], saw: [0.125, 0.625], square: [1, 0] };
  for (const [wave, levels] of Object.entries(waves)) {
    test(`draws a ${wave}, as rings do in shells`, async ({ lab }) => {
      expect(await greens(lab, 'generator/oscillator', { wave, frequency: 2 }, [0.0625, 1], [0.3125, 0, 1])).toBeNear(
        levels,
      );
      const rings = { wave, frequency: 2, centre: [1, 0, 0] };
      expect(await greens(lab, 'generator/rings', rings, [1, 0.0625], [1.1875, 0, 0.25])).toBeNear(levels);
    });
  }

  test('spreads its channels in phase', async ({ lab }) => {
    expect(await colours(lab, 'generator/oscillator', { colourSpread: 0.25 }, [0.25, 0])).toBeNear([1, 0.5, 0, 1]);
    expect(await colours(lab, 'generator/oscillator', { colourSpread: 0 }, [0.25, 0])).toBeNear([0.5, 0.5, 0.5, 1]);
  });

  test('turns, tilts and travels forwards', async ({ lab }) => {
    const saw = (params) => greens(lab, 'generator/oscillator', { wave: 'saw', ...params }, [0.2, 0.4, 0.6]);
    expect([await saw({ angle: 90 }), await saw({ tilt: 90 }), await saw({ phase: 0.1 })]).toBeNear([0.4, 0.6, 0.1]);
  });

  test('a square is high for its width, to the very ends of the range', async ({ lab }) => {
    for (const width of [0, 0.3, 1]) {
      const picture = await lab.picture(patch('generator/oscillator', { wave: 'square', width }), 'it.out');
      expect(picture.mean(1)).toBeNear(width);
    }
  });

  test('bands finer than a pixel turn grey', async ({ lab }) => {
    for (const wave of Object.keys(waves))
      expect(await greens(lab, 'generator/oscillator', { wave, frequency: 999 }, [0, 0], [0.123, 0])).toBeNear([
        0.5, 0.5,
      ]);
  });
});

test('rings spread outwards, in two colours, with soft edges', async ({ lab }) => {
  expect(await greens(lab, 'generator/rings', { wave: 'saw', frequency: 1, phase: 0.1 }, [0.5, 0])).toBeNear([0.4]);
  const soft = { wave: 'square', frequency: 1, softness: 0.2 - PIXEL, colour: '#ff0000', background: '#0000ff' };
  expect(await colours(lab, 'generator/rings', soft, [0.55, 0])).toBeNear([0.25, 0, 0.75, 1]);
});

test('checker alternates along x, y and z, and is crisp on the screen', async ({ lab }) => {
  const points = [
    [0.1, 0.1, 0],
    [-0.1, 0.1, 0],
    [0.1, -0.1, 0],
    [0.1, 0.1, 0.25],
    [0.1, 0.1, -0.1],
    [0, 0.1, 0],
  ];
  expect(await greens(lab, 'generator/checker', {}, ...points)).toBeNear([1, 0, 0, 0, 1, 0.5]);
  for (const params of [{ angle: 90 }, { centre: [0.25, 0, 0] }, { phase: 0.5 }, { frequency: 6 }])
    expect(await greens(lab, 'generator/checker', params, [0.1, 0.04])).toBeNear([0]);
  expect(await greens(lab, 'generator/checker', { softness: 0.1 - PIXEL }, [0.025, 0.125])).toBeNear([0.75]);
});

test.describe('shape', () => {
  /** Points inside, on the edge and outside. */
  const shapes = {
    circle: [{}, [0.2, 0.2, 0.2], [0.3, 0, 0.4], [0.3, 0.3, 0.3]],
    box: [{ stretch: [2, 1, 0.5] }, [0.9, 0.45, 0.2], [1, 0, 0], [0, 0, 0.3]],
    polygon: [{ sides: 3 }, [0, 0.4, 0.4], [0.1, -0.25, 0], [0, 0, 0.6]],
    star: [{ sides: 4, inner: Math.SQRT2 / 5 }, [0.4, 0, 0], [0.3, 0.05, 0], [0.15, 0.15, 0]],
    ring: [{}, [0.3, 0.4, 0], [0.5, 0, 0.05], [0, 0, 0]],
    line: [{}, [-0.45, 0, 0], [0.2, 0.03, 0.04], [0, 0.3, 0]],
    cross: [{}, [0, 0, 0.45], [0.05, 0.3, 0], [0.2, 0.2, 0]],
  };
  for (const [shape, [params, ...points]] of Object.entries(shapes)) {
    test(`a ${shape} is solid in space, and vanishes at no size`, async ({ lab }) => {
      expect(await alphas(lab, 'generator/shape', { shape, ...params }, ...points)).toBeNear([1, 0.5, 0], 0.01);
      const nothing = { shape, radius: 0, thickness: 0, softness: 0.5 };
      expect(await alphas(lab, 'generator/shape', nothing, [0, 0], [0.1, 0], [0, 0.1])).toBeNear([0, 0, 0]);
    });
  }

  test('its edge is smoothed over about a pixel, or by its softness', async ({ lab }) => {
    const [near, far] = await alphas(lab, 'generator/shape', {}, [0.5 + 0.375 * PIXEL, 0], [0.5 + PIXEL, 0]);
    expect([near, far]).toBeNear([0.15625, 0]);
    expect(await alphas(lab, 'generator/shape', { softness: 0.4 - 1.5 * PIXEL }, [0.6, 0])).toBeNear([0.15625]);
  });

  test('moves, turns, tilts, spins, pulses and hollows', async ({ lab }) => {
    const cases = [
      [{ centre: [1, 0, 1] }, [1, 0, 1], [0, 0]],
      [{ shape: 'line', angle: 45 }, [0.3, 0.3], [0.3, -0.3]],
      [{ shape: 'line', tilt: 45 }, [0.3, 0, 0.3], [0.3, 0, -0.3]],
      [{ shape: 'line', phase: 0.125 }, [0.3, 0.3], [0.3, -0.3]],
      [{ phase: 0.25 }, [0.6, 0], [0.65, 0]],
      [{ outline: 0.1 }, [0.45, 0], [0.35, 0]],
    ];
    for (const [params, ...points] of cases)
      expect(await alphas(lab, 'generator/shape', params, ...points)).toBeNear([1, 0]);
  });

  test('takes its colours, and a field as its radius', async ({ lab }) => {
    const nodes = {
      ...patch('generator/shape', { colour: '#ff0000', background: '#0000ff' }),
      size: glsl('vec4(vec3(p.y), 1.0)'),
    };
    nodes.it.inputs = { radius: 'size.out' };
    nodes.it.params.centre = [0, 0.5, 0];
    const seen = await lab.sample(nodes, 'it.out', [
      [0, 1],
      [0, 0],
    ]);
    expect(seen).toBeNear([1, 0, 0, 1, 0, 0, 1, 1]);
  });
});

const moving = [
  ['generator/gradient', { edges: 'clamp' }],
  ['generator/gradient', { edges: 'repeat' }],
  ['generator/gradient', { edges: 'mirror' }],
  ['generator/oscillator', {}],
  ['generator/rings', {}],
  ['generator/checker', {}],
  ['generator/shape', {}],
  ['generator/shape', { shape: 'star' }],
  ['generator/noise', { kind: 'gradient' }, 64],
  ['generator/noise', { kind: 'fractal' }, 64],
  ['generator/noise', { kind: 'cellular' }, 64],
];
for (const [type, params, period = 1] of moving) {
  test(`${type} ${JSON.stringify(params)} moves with the clock, and does not jump where its phase wraps`, async ({
    lab,
  }) => {
    const at = (startSeconds) => lab.picture(patch(type, { ...params, speed: 1 }), 'it.out', { startSeconds });
    const before = await at(period - 1e-4);
    const after = await at(period + 1e-4);
    const later = await at(period + 0.3);
    expect(after.maxDifference(before)).toBeLessThan(0.01);
    expect(after.maxDifference(later)).toBeGreaterThan(0.2);
  });
}
