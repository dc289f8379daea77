import { expect, glsl, test } from '../support/lab';

const SOURCE = [0.2, 0.4, 0.8, 0.5];
const luma = ([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue;
const grey = (tone, alpha = 0.5) => [tone, tone, tone, alpha];

/** One pixel of a colour node whose inputs are plain values. */
async function result(lab, type, params) {
  return (await lab.sample({ it: { type, params } }, 'it.out', [[0, 0]]))[0];
}

async function check(lab, type, cases) {
  for (const [params, expected] of cases) {
    expect(await result(lab, type, { source: SOURCE, ...params }), JSON.stringify(params)).toBeNear(expected);
  }
}

test('#808080 reaches the screen as 128, also through adjustments at their defaults', async ({ lab }) => {
  const nodes = {
    picked: { type: 'value/colour', params: { colour: '#808080' } },
    levels: { type: 'colour/levels', inputs: { source: 'picked.out' } },
    light: { type: 'colour/brightness-contrast', inputs: { source: 'levels.out' } },
    hue: { type: 'colour/hue-saturation', inputs: { source: 'light.out' } },
  };
  for (const source of ['picked.out', 'hue.out']) {
    const screen = { type: 'output/screen', inputs: { source } };
    await lab.open({ format: 'fieldwork', version: 3, stage: [64, 32], nodes: { ...nodes, screen } });
    expect((await lab.screen()).at(0, 0).map((value) => Math.round(value * 255))).toEqual([128, 128, 128, 255]);
  }
});

test('mix weighs colours by their alpha, and takes a field as a mask', async ({ lab }) => {
  expect(await result(lab, 'colour/mix', { amount: 0.25 })).toBeNear(grey(0.25, 1));
  expect(await result(lab, 'colour/mix', { a: '#f00', b: '#00f0' })).toBeNear([1, 0, 0, 0.5]);
  const nodes = { x: glsl('vec4(p.xxx, 1.0)'), mix: { type: 'colour/mix', inputs: { amount: 'x.out' } } };
  const points = [-1, 0.75, 2].map((x) => [x, 0]);
  expect(await lab.sample(nodes, 'mix.out', points)).toBeNear([0, 0.75, 1].map((tone) => grey(tone, 1)));
});

test('levels stretches, bends and clips, even with its points equal or swapped', ({ lab }) =>
  check(lab, 'colour/levels', [
    [{}, SOURCE],
    [{ black: 0.3, white: 0.7 }, [0, 0.25, 1, 0.5]],
    [{ gamma: 0.5, low: 0.5, high: 1.5 }, [0.54, 0.66, 1.14, 0.5]],
    [{ black: 0.4, white: 0.4 }, [0, 0, 1, 0.5]],
    [{ black: 1, white: 0 }, [0.8, 0.6, 0.2, 0.5]],
    [{ source: [-2, 0, 3, 1], gamma: 100 }, [0, 0, 1, 1]],
  ]));

test('contrast spreads from mid grey, and brightness then multiplies', ({ lab }) =>
  check(lab, 'colour/brightness-contrast', [
    [{}, SOURCE],
    [{ contrast: 2, brightness: 2 }, [-0.2, 0.6, 2.2, 0.5]],
    [{ contrast: 0 }, grey(0.5)],
    [{ contrast: 0.5, brightness: 0 }, grey(0)],
  ]));

test('hue turns red towards green, and saturation keeps the brightness', ({ lab }) =>
  check(lab, 'colour/hue-saturation', [
    [{}, SOURCE],
    [{ hue: 120 }, [0.8, 0.2, 0.4, 0.5]],
    [{ hue: 60, source: [0.8, 0.5, 0.2, 1] }, [0.5, 0.8, 0.2, 1]],
    [{ hue: 77, source: grey(0.3) }, grey(0.3)],
    [{ saturation: 0 }, grey(luma(SOURCE))],
    [{ saturation: 2 }, [...[0.4, 0.8, 1.6].map((twice) => twice - luma(SOURCE)), 0.5]],
  ]));

test('invert passes through grey', ({ lab }) =>
  check(lab, 'colour/invert', [
    [{}, [0.8, 0.6, 0.2, 0.5]],
    [{ amount: 0.5 }, grey(0.5)],
    [{ amount: 0 }, SOURCE],
  ]));

test('threshold judges brightness or channels, softly or hard', ({ lab }) =>
  check(lab, 'colour/threshold', [
    [{}, grey(0)],
    [{ threshold: 0.3 }, grey(1)],
    [{ threshold: 0, softness: 0, source: grey(0) }, grey(0)],
    [{ mode: 'channels' }, [0, 0, 1, 0.5]],
    [{ mode: 'channels', threshold: 0.4, softness: 0.8 }, [0.15625, 0.5, 1, 0.5]],
  ]));

test('posterise gives bands of equal width from black to white', ({ lab }) =>
  check(lab, 'colour/posterise', [
    [{}, [0, 1 / 3, 1, 0.5]],
    [{ steps: 3 }, [0, 0.5, 1, 0.5]],
    [{ steps: 2, source: [-1, 0.49, 1, 1] }, [0, 0, 1, 1]],
  ]));

test('tint multiplies, by its amount and its colour’s alpha', ({ lab }) =>
  check(lab, 'colour/tint', [
    [{ colour: [1, 0.5, 0] }, [0.2, 0.2, 0, 0.5]],
    [{ colour: [1, 0, 0, 0.5], amount: 0.5 }, [0.2, 0.3, 0.6, 0.5]],
  ]));

test('a chroma key removes a backdrop in light and shade, and keeps skin, grey and black', async ({ lab }) => {
  const alpha = async (source, params) => (await result(lab, 'colour/key', { source, ...params }))[3];
  for (const backdrop of ['#00b140', '#005820', '#40a64d', '#00ff00']) expect(await alpha(backdrop)).toBe(0);
  for (const subject of ['#e0ac90', '#5a3825', '#808080', '#000', '#fff']) expect(await alpha(subject)).toBe(1);
  expect(await alpha('#00b140', { invert: true })).toBe(1);
  expect(await alpha('#00b140', { tolerance: 0, softness: 0 })).toBe(0);
  expect(await alpha('#005820', { tolerance: 0, softness: 0 })).toBe(1);
  // Pure blue lies 0.778 from grey.
  expect(await alpha('#808080', { colour: '#00f', tolerance: 0.578, softness: 0.4 })).toBeNear(0.5, 0.01);
});

test('a luma key removes the dark, and changes only alpha', ({ lab }) =>
  check(lab, 'colour/key', [
    [{ mode: 'luma' }, SOURCE],
    [{ mode: 'luma', source: grey(0.1) }, grey(0.1, 0)],
    [{ mode: 'luma', threshold: luma(SOURCE) }, [0.2, 0.4, 0.8, 0.25]],
    [{ mode: 'luma', invert: true }, [0.2, 0.4, 0.8, 0]],
  ]));

test('pick shows each channel in grey', ({ lab }) =>
  check(lab, 'colour/pick', [
    [{ channel: 'red' }, grey(0.2)],
    [{ channel: 'green' }, grey(0.4)],
    [{ channel: 'blue' }, grey(0.8)],
    [{ channel: 'alpha' }, grey(0.5, 1)],
    [{ channel: 'brightness' }, grey(luma(SOURCE))],
    [{ channel: 'hue' }, grey(220 / 360)],
    [{ channel: 'hue', source: [1, 0, 0.5, 0.5] }, grey(330 / 360)],
    [{ channel: 'hue', source: [0.5, 1, 0, 0.5] }, grey(90 / 360)],
    [{ channel: 'hue', source: grey(0.3) }, grey(0)],
    [{ channel: 'saturation' }, grey(0.75)],
    [{ channel: 'saturation', source: grey(0) }, grey(0)],
  ]));

test('pack takes numbers and fields', async ({ lab }) => {
  const nodes = {
    x: glsl('vec4(p.xxx, 1.0)'),
    pack: { type: 'colour/pack', params: { red: 0.1, blue: 3, alpha: 0.5 }, inputs: { green: 'x.out' } },
  };
  expect(await lab.sample(nodes, 'pack.out', [[-0.7, 0]])).toBeNear([0.1, -0.7, 3, 0.5]);
});

test('switch wraps its index at its count', async ({ lab }) => {
  const fields = { a: 1, b: 2, c: 3, d: 4 };
  for (const [count, expected] of [
    [4, [4, 1, 2, 3, 4, 1, 1]],
    [3, [3, 1, 2, 3, 1, 2, 2]],
    [2, [2, 1, 2, 1, 2, 1, 1]],
  ]) {
    const shown = [];
    for (const index of [-1, 0, 1, 2, 3, 4, 1e6])
      shown.push((await result(lab, 'colour/switch', { ...fields, count, index }))[0]);
    expect(shown).toEqual(expected);
  }
});

test('switch draws only the branch that it shows, and compiles nothing to change it', async ({ lab }) => {
  const nodes = {
    // What does not move is not drawn again anyway.
    red: { type: 'generator/rings', params: { colour: '#f00', background: '#f00' } },
    green: { type: 'generator/rings', params: { colour: '#0f0', background: '#0f0' } },
    only: { type: 'image/raster', inputs: { source: 'red.out' } },
    first: { type: 'image/raster', inputs: { source: 'green.out' } },
    second: { type: 'image/raster', inputs: { source: 'first.out' } },
    it: { type: 'colour/switch', params: { c: '#00f' }, inputs: { a: 'only.out', b: 'second.out' } },
  };
  await lab.picture(nodes, 'it.out');
  const { compiled } = await lab.status();
  const show = async (index) => {
    await lab.set('it', { index });
    await lab.step();
    await lab.step();
    const before = (await lab.status()).draws;
    await lab.step();
    return { draws: (await lab.status()).draws - before, colour: (await lab.read()).at(0, 0) };
  };
  // The probe draws twice. A branch adds its rasters, and one pass to hold its result.
  expect(await show(2)).toEqual({ draws: 0, colour: [0, 0, 1, 1] });
  expect(await show(0)).toEqual({ draws: 4, colour: [1, 0, 0, 1] });
  expect(await show(5)).toEqual({ draws: 5, colour: [0, 1, 0, 1] });
  expect((await lab.status()).compiled).toBe(compiled);
});

test('maths works each operation out, with an answer for every input', async ({ lab }) => {
  const a = [-2.25, 0, 0.5];
  for (const [operation, amount, expected] of [
    ['add', 2, [-0.25, 2, 2.5]],
    ['subtract', 2, [-4.25, -2, -1.5]],
    ['multiply', 4, [-9, 0, 2]],
    ['divide', 2, [-1.125, 0, 0.25]],
    ['divide', 0, [0, 0, 0]],
    ['min', 0.25, [-2.25, 0, 0.25]],
    ['max', 0.25, [0.25, 0.25, 0.5]],
    ['power', 2, [5.0625, 0, 0.25]],
    ['power', -1, [-1 / 2.25, 0, 2]],
    ['power', 0.5, [0, 0, Math.SQRT1_2]],
    ['power', 0, [1, 1, 1]],
    ['modulo', 2, [1.75, 0, 0.5]],
    ['modulo', 0, [0, 0, 0]],
    ['difference', 0.25, [2.5, 0.25, 0.25]],
    ['greater', 0, [0, 0, 1]],
    ['less', 0, [1, 0, 0]],
    ['abs', 1, [2.25, 0, 0.5]],
    ['sine', 1, [-1, 0, 0]],
    ['cosine', 1, [0, 1, -1]],
    ['fraction', 1, [0.75, 0, 0.5]],
    ['floor', 1, [-3, 0, 0]],
    ['round', 1, [-2, 0, 1]],
    ['square root', 1, [0, 0, Math.SQRT1_2]],
  ]) {
    expect(await result(lab, 'colour/maths', { a, operation, amount }), `${operation} ${amount}`).toBeNear([
      ...expected,
      1,
    ]);
  }
  expect((await result(lab, 'colour/maths', { a, operation: 'power', amount: 1e9 })).every(Number.isFinite)).toBe(true);
});

test('maths sees fields as they look over black', async ({ lab }) => {
  const sum = (b) => result(lab, 'colour/maths', { operation: 'add', a: SOURCE, b, amount: 2 });
  expect(await sum('#fff0')).toBeNear([0.1, 0.2, 0.4, 1]);
  expect(await sum([1, 0, 0.5, 0.25])).toBeNear([0.6, 0.2, 0.65, 1]);
});
