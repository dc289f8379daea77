import { PNG } from 'pngjs';
import { expect, glsl as instrument, patchOf, test } from '../support/lab';

const glsl = (code, inputs = {}, params = {}) => ({ type: 'code/glsl', inputs, params: { code, ...params } });
const isf = (header, body, params = {}, inputs = {}) => ({
  type: 'code/isf',
  inputs,
  params: { code: `/*${JSON.stringify(header)}*/\n${body}`, ...params },
});
/** Red grows to the right and green upwards, from 0 to 1. */
const ramp = instrument('vec4(0.5 + 0.5 * p.xy / STAGE, 0.0, 1.0)');
const stage = [8, 4];

test('nodes with the same names and macros fuse into one pass, and each keeps its own', async ({ lab }) => {
  const code = (amount, result) => `
    #define level(x) ${amount}
    #define vec3 vec4
    #undef vec3
    uniform field source;
    uniform float mix;
    struct Pair { float a, level; };
    float calls = 1;
    float helper(float t) { calls += 1; return Pair(t, level(0)).level; }
    vec4 main(vec3 p) { float own = helper(t) + calls * mix; return ${result}; }`;
  const nodes = {
    line: { type: 'code/expression', params: { code: 'pow(x, 3) * a + 1 / 2', a: 2 } },
    first: glsl(code(10, 'vec4(own, source(p).r, 0, 1)'), { source: 'line.out', mix: 'line.out' }),
    second: glsl(code(100, 'source(p) + source(-p.xy) + vec4(0, 0, own, -1)'), { source: 'first.out' }, { mix: 3 }),
  };
  // The expression gives -1.5 here, and 2.5 opposite.
  expect(await lab.sample(nodes, 'second.out', [[-1, 0]])).toBeNear([[22, 1, 106, 1]]);
  await lab.picture(nodes, 'second.out', { stage });
  expect((await lab.status()).passes[0].nodes).toEqual(['line', 'first', 'second', 'probe']);
});

test('the driver’s fault points at the artist’s line, and an endless loop ends', async ({ lab }) => {
  const code = (statement) =>
    `#define HALF 0.5\n\n/* two\nlines */\nfloat main(vec3 p) {\n  ${statement}\n  return HALF;\n}`;
  await lab.open(patchOf({ own: glsl(code('for (int i = 0; i < 4; i *= 1) {} while (true) {}')) }, 'own.out', [2, 2]));
  // Neither the frame's names nor another node's are in reach.
  for (const name of ['result', 'gl_FragDepth', '_my__name']) {
    await lab.set('own', { code: code(`${name} = 1.0;`) });
    await lab.step();
    expect((await lab.status()).diagnostics.map(({ message }) => message)).toEqual([
      `Line 6: '${name}': undeclared identifier. The last good version keeps running.`,
    ]);
    expect((await lab.read()).pixel(0, 0)).toEqual([0.5, 0.5, 0.5, 1]);
  }
});

test('an ISF shader gets each type of input, and its pictures the right way up', async ({ lab }) => {
  const INPUTS = [
    { NAME: 'inputImage', TYPE: 'image' },
    { NAME: 'time', TYPE: 'float', DEFAULT: 0.25 },
    { NAME: 'mode', TYPE: 'long', VALUES: [3, 5], LABELS: ['a', 'b'], DEFAULT: 5 },
    { NAME: 'on', TYPE: 'bool', DEFAULT: 1 },
    { NAME: 'hit', TYPE: 'event' },
    { NAME: 'spot', TYPE: 'point2D', DEFAULT: [0.5, 0.25] },
    { NAME: 'ink', TYPE: 'color', DEFAULT: [1, 0.2, 0, 0.4] },
    { NAME: 'wave', TYPE: 'audio' },
    { NAME: 'bands', TYPE: 'audioFFT', MAX: 2 },
  ];
  const body = `
    vec4 rows[8] = vec4[](
      vec4(isf_FragNormCoord, RENDERSIZE), vec4(IMG_THIS_PIXEL(inputImage).rg, IMG_PIXEL(inputImage, vec2(7.5, 3.5)).rg),
      vec4(time, mode, on, hit), vec4(spot, IMG_SIZE(logo)), ink, vec4(TIME, TIMEDELTA, FRAMEINDEX, DATE.x > 2000),
      vec4(IMG_NORM_PIXEL(wave, vec2(0.5)).r, IMG_NORM_PIXEL(bands, vec2(1)).r, IMG_SIZE(bands)),
      IMG_NORM_PIXEL(logo, vec2(0.5, 1.0)));
    void main() { gl_FragColor = rows[int(gl_FragCoord.x)]; }`;
  const header = { INPUTS, IMPORTED: { logo: { PATH: 'logo.png' } }, PASSES: [{ TARGET: 'all', FLOAT: true }] };
  const logo = Object.assign(new PNG({ width: 1, height: 2 }), { data: Buffer.from([255, 0, 0, 255, 0, 0, 255, 255]) });
  const own = isf(header, body, { logo: 'logo.png', reading: 'legacy' }, { inputImage: 'ramp.out', bands: 'ramp.out' });
  await lab.open(patchOf({ ramp, own }, 'own.out', stage), { assets: { 'logo.png': PNG.sync.write(logo) } });
  await lab.call('preload');
  await lab.step(2);
  await lab.fire('own', 'hit');
  await lab.step();
  const picture = await lab.read();
  expect([0, 1, 2, 3, 4, 5, 6, 7].map((column) => picture.pixel(column, 0))).toBeNear(
    [
      [1 / 16, 1 / 8, 8, 4],
      [3 / 16, 1 / 8, 15 / 16, 7 / 8],
      [0.25, 5, 1, 1],
      [4, 1, 1, 2],
      [1, 0.2, 0, 0.4],
      [2 / 60, 1 / 60, 2, 1],
      [0.5, 0.2126 * 0.75 + 0.7152 * 0.5, 2, 1],
      [1, 0, 0, 1],
    ],
    0.003,
  );
});

test('passes have their own sizes, and a persistent float buffer counts, in either version', async ({ lab }) => {
  const body = (place) => `
    void main() {
      if (PASSINDEX == 0) gl_FragColor = IMG_NORM_PIXEL(count, ${place}) + 300.0;
      else if (PASSINDEX == 1) gl_FragColor = vec4(RENDERSIZE / 255.0, 7.0, 1.0) + IMG_THIS_PIXEL(small);
      else gl_FragColor = vec4(IMG_THIS_PIXEL(small).rgb * vec3(25.5, 25.5, IMG_THIS_PIXEL(count).r / 3000.0), 0.5);
    }`;
  const INPUTS = [{ NAME: 'parts', TYPE: 'float', DEFAULT: 3 }];
  const later = [{ TARGET: 'small', WIDTH: 'floor($WIDTH / $parts)', HEIGHT: 'max($HEIGHT - 9, 0)' }, {}];
  const versions = [
    isf(
      { ISFVSN: '2', INPUTS, PASSES: [{ TARGET: 'count', PERSISTENT: true, FLOAT: true }, ...later] },
      body('isf_FragNormCoord'),
    ),
    isf(
      { INPUTS, PERSISTENT_BUFFERS: { count: { FLOAT: 1, WIDTH: 1 } }, PASSES: [{ TARGET: 'count' }, ...later] },
      body('vv_FragNormCoord'),
    ),
  ];
  for (const own of versions)
    expect((await lab.picture({ own }, 'own.out', { stage, frames: 3 })).pixel(3, 2)).toBeNear([0.2, 0.1, 0.3, 0.5]);
  await lab.set('own', { parts: 2 });
  await lab.step(35);
  await lab.fire('own', 'reset');
  await lab.step();
  expect((await lab.read()).pixel(3, 2)).toBeNear([0.4, 0.1, 0.1, 0.5]);
});

test('a vertex shader moves the corners and hands values on, and its fault names it', async ({ lab }) => {
  const vertex = `varying float across;\nvoid main() {\n isf_vertShaderInit(); gl_Position.x *= 0.5; across = 1.0 - isf_FragNormCoord.x;\n}`;
  const body =
    'varying float across; void main() { if (gl_FragCoord.y > 3.0) discard; gl_FragColor = vec4(across, isf_FragNormCoord, 1); }';
  const picture = await lab.picture({ own: isf({}, body, { vertex }) }, 'own.out', { stage });
  expect([picture.pixel(2, 0), picture.pixel(5, 2), picture.pixel(1, 0), picture.pixel(3, 3)]).toBeNear([
    [7 / 8, 1 / 8, 1 / 8, 1],
    [1 / 8, 7 / 8, 5 / 8, 1],
    [0, 0, 0, 0],
    [0, 0, 0, 0],
  ]);
  await lab.set('own', { vertex: vertex.replace('0.5', 'half') });
  expect((await lab.status()).diagnostics[0].message).toMatch(/^Vertex, line 3: 'half': undeclared/);
});

test('a Shadertoy shader is opaque, and has its channel, its mouse and its time', async ({ lab }) => {
  const code = `void mainImage(out vec4 O, vec2 U) {
    O = vec4(texture(iChannel1, U / iResolution.xy + 1.).g, iMouse.x / 8., iTime + float(iFrame), 0);
  }`;
  const own = { type: 'code/isf', params: { code, mouse: [0.25, 0] }, inputs: { iChannel1: 'ramp.out' } };
  const picture = await lab.picture({ ramp, own }, 'own.out', { stage, startSeconds: 7100.5 });
  expect(picture.pixel(0, 3)).toBeNear([7 / 8, 0.25, 0.5, 1]);
});

test('a sound’s waveform swings about a half', async ({ lab }) => {
  const picture = await lab.picture({ sound: { type: 'input/sound' } }, 'sound.waveform', { frames: 4 });
  expect(picture.mean()).toBeNear(0.5, 0.1);
  expect([Math.min(...picture.channel(0)) < 0.4, Math.max(...picture.channel(0)) > 0.6]).toEqual([true, true]);
});

test('noise that drifts with the clock does not jump when that wraps, nor at a seam, and is as ever near the origin', async ({
  lab,
}) => {
  const drifting = { own: glsl('float main(vec3 p) { return noise(p + 0.1 * t); }') };
  const points = Array.from({ length: 24 }, (_, at) => [at / 6 - 2, ((7 * at) % 24) / 12 - 1]);
  const at = async (startSeconds) =>
    (await lab.sample(drifting, 'own.out', points, { startSeconds })).map(([red]) => red);
  for (const seconds of [7100, 1772, 1775, 1778])
    expect(await at(seconds - 0.02)).toBeNear(await at(seconds + 0.02), 0.02);
  expect(await at(1775)).not.toBeNear(await at(1785), 0.1);

  const far = [
    [0.3, 0.4, 0],
    [-90, 20, 5],
    [170, -176, 100],
  ];
  const stock = { own: { type: 'generator/noise', params: { scale: 1, speed: 0 } } };
  expect(await lab.sample(drifting, 'own.out', far)).toBeNear(await lab.sample(stock, 'own.out', far), 1e-6);
});
