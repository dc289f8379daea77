// Shaders as other programs' users write them: whole Shadertoys, plain fragment shaders, and ISF as it is found.
import { PNG } from 'pngjs';
import { expect, glsl, patchOf, test } from '../support/lab';

const SLOW = { tag: '@slow' };
const tab = (body) => `void mainImage(out vec4 c, in vec2 p) { vec2 uv = p / iResolution.xy; ${body} }`;
const toy = (params, inputs = {}) => ({ type: 'code/shadertoy', params, inputs });
const isf = (header, code, more = {}) => ({
  type: 'code/isf',
  params: { code: `/*${JSON.stringify(header)}*/\n${code}`, ...more },
});
const middle = async (lab, nodes, options = {}) => (await lab.picture(nodes, 'it.out', options)).pixel(32, 16);

function flat(colour, rows = [colour]) {
  const png = new PNG({ width: 1, height: rows.length });
  png.data.set(rows.flatMap((row) => [...row, 255]));
  return PNG.sync.write(png);
}

async function faultOf(lab, node) {
  await lab.open(patchOf({ it: node }, 'it.out'), { faulty: true });
  await lab.preload();
  return (await lab.status()).diagnostics[0]?.message;
}

test('a buffer reads its own last frame and this frame of an earlier one, with any number kept whole', async ({
  lab,
}) => {
  const it = toy({
    common: '#define AT(channel) texelFetch(channel, ivec2(p), 0)',
    bufferA: tab('c = vec4(AT(iChannel0).x + 1.0, 1e9, AT(iChannel1).x, iFrame);'),
    bufferB: tab('c = AT(iChannel0);'),
    code: tab('c = vec4(AT(iChannel0).xzw / 10.0, 1.0) * AT(iChannel0).y / 1e9;'),
    bufferAChannel0Source: 'Buffer A',
    bufferAChannel1Source: 'Buffer B',
    bufferBChannel0Source: 'Buffer A',
    iChannel0Source: 'Buffer B',
  });
  expect(await middle(lab, { it }, { frames: 5 })).toBeNear([0.5, 0.4, 0.4, 1]);
  await lab.fire('it', 'reset');
  await lab.step(2);
  expect((await lab.read()).pixel(0, 0)).toBeNear([0.2, 0.1, 0.1, 1]);
});

test('each channel has its own filter and wrap, even of one buffer', SLOW, async ({ lab }) => {
  const channels = [
    ['linear', 'clamp'],
    ['nearest', 'repeat'],
    ['mipmap', 'clamp'],
  ].flatMap(([filter, wrap], at) => [
    [`iChannel${at}Source`, 'Buffer A'],
    [`iChannel${at}Filter`, filter],
    [`iChannel${at}Wrap`, wrap],
  ]);
  const it = toy({
    bufferA: tab('c = vec4(floor(p.x) / 64.0);'),
    code: tab(
      'vec2 q = vec2(1.0 + 16.1 / 64.0, 0.5); c = vec4(texture(iChannel0, q).x, texture(iChannel1, q).x, textureLod(iChannel2, q, 9.0).x, 1);',
    ),
    ...Object.fromEntries(channels),
  });
  expect(await middle(lab, { it })).toBeNear([63 / 64, 16 / 64, 31.5 / 64, 1]);
});

test('a cube map gives back the direction that it was drawn for, and may read itself', SLOW, async ({ lab }) => {
  const it = toy({
    cubeA:
      'void mainCubemap(out vec4 c, vec2 p, vec3 from, vec3 ray) { c = texture(iChannel0, ray) + vec4(0.25 + 0.25 * ray, 0); }',
    code: `vec4 sky(samplerCube cube, vec3 ray) { return texture(cube, ray); }
      ${tab('int face = int(p.x) % 6; vec3 ray = vec3(0.36, -0.48, 0.8) * (face < 3 ? 1.0 : -1.0); c = sky(iChannel0, face % 3 == 0 ? ray : face % 3 == 1 ? ray.yzx : ray.zxy);')}`,
    cubeAChannel0Source: 'Cube A',
    iChannel0Source: 'Cube A',
  });
  const picture = await lab.picture({ it }, 'it.out', { frames: 2 });
  const rays = [
    [0.36, -0.48, 0.8],
    [-0.48, 0.8, 0.36],
    [0.8, 0.36, -0.48],
  ];
  const expected = [1, -1].flatMap((sign) => rays.map((ray) => [...ray.map((part) => 0.5 + 0.5 * sign * part), 1]));
  expect([0, 1, 2, 3, 4, 5].map((x) => picture.pixel(x, 0))).toBeNear(expected, 0.005);
});

test('a channel reads a panorama, a file at its own size, and noise that is laid out for 3D', SLOW, async ({ lab }) => {
  const code = tab(`
    vec2 q = (floor(p) + 0.5) / 256.0;
    float shifted = abs(texture(iChannel2, q + vec2(37, 17) / 256.0).y - texture(iChannel2, q).x);
    c = p.y < 1.0 ? texture(iChannel0, vec3(1, 1, 0)) : p.y < 2.0 ? vec4(texelFetch(iChannel1, ivec2(0), 0).rg, iChannelResolution[1].y / 4.0, 1)
      : vec4(shifted, texture(iChannel2, q).x, texture(iChannel3, vec3(uv, 0.3)).x, 1);`);
  const params = {
    code,
    iChannel0Source: 'panorama',
    iChannel1Source: 'file',
    iChannel1File: 'two',
    iChannel2Source: 'noise',
    iChannel2Orientation: 'flipped',
    iChannel3Source: 'volume noise',
  };
  const nodes = { sky: glsl('vec4(0.5 + 0.5 * p.xy / STAGE, 0.0, 1.0)'), it: toy(params, { iChannel0: 'sky.out' }) };
  const picture = await lab.picture(nodes, 'it.out', {
    frames: 2,
    assets: {
      two: flat(
        [],
        [
          [255, 0, 0],
          [0, 255, 0],
        ],
      ),
    },
  });
  await lab.preload();
  await lab.step(1);
  const again = await lab.read();
  expect([again.pixel(0, 0), again.pixel(0, 1)]).toBeNear(
    [
      [0.75, 0.75, 0, 1],
      [0, 1, 0.5, 1],
    ],
    0.01,
  );
  const row = (channel) => Array.from({ length: 64 }, (_, x) => picture.pixel(x, 9)[channel]);
  expect(Math.max(...row(0))).toBeLessThan(0.002);
  for (const channel of [1, 2]) expect(Math.max(...row(channel)) - Math.min(...row(channel))).toBeGreaterThan(0.3);
});

test('the keyboard has its three rows, and the mouse its signs', SLOW, async ({ lab }) => {
  const keys =
    'vec4(texelFetch(iChannel0, ivec2(65, 0), 0).x, texelFetch(iChannel0, ivec2(65, 1), 0).x, texelFetch(iChannel0, ivec2(65, 2), 0).x, 1)';
  const it = toy({
    code: tab(`c = p.y < 1.0 ? ${keys} : vec4(iMouse.x / 64.0, step(0.0, iMouse.zw), 1);`),
    iChannel0Source: 'keyboard',
    mouse: [0.25, 0.5],
  });
  await lab.picture({ it }, 'it.out');
  const next = async () => {
    await lab.step(1);
    const picture = await lab.read();
    return [0, 1].flatMap((y) => picture.pixel(0, y).slice(0, 3));
  };
  await lab.page.keyboard.down('a');
  await lab.set('it', { pressed: true });
  expect([await next(), await next()]).toBeNear([
    [1, 1, 1, 0.25, 1, 1],
    [1, 0, 1, 0.25, 1, 0],
  ]);
  await lab.page.keyboard.up('a');
  await lab.set('it', { pressed: false });
  expect(await next()).toBeNear([0, 0, 1, 0.25, 0, 0]);
});

test('a fault is laid at its own tab and line, in the artist’s words', SLOW, async ({ lab }) => {
  const common = 'float one() {\n  return 1.0;\n}';
  expect(await faultOf(lab, toy({ common, bufferB: `\n${tab('c = vec4(two());')}` }))).toMatch(
    /^Buffer B, line 2: 'two'/,
  );
  expect(await faultOf(lab, toy({ common: common.replace('1.0', 'uno') }))).toMatch(/^Common, line 2: 'uno'/);
  expect(await faultOf(lab, toy({ common, bufferA: '\nvoid mainImage( {' }))).toMatch(/^Buffer A, line 2: /);
  expect(await faultOf(lab, toy({ code: tab('c = texture(iChannel0, uv);'), iChannel0Source: 'Buffer C' }))).toBe(
    'iChannel0 reads Buffer C, which has no code.',
  );
  const filter = { INPUTS: [{ NAME: 'photo', TYPE: 'image' }] };
  for (const [body, word] of [
    ['IMG_PIXEL(photo, 1.0)', 'IMG_PIXEL'],
    ['texture2D(photo)', 'texture2D'],
    ['photo[0]', 'photo'],
    ['photo()', 'photo'],
  ])
    expect(await faultOf(lab, isf(filter, `void main() { gl_FragColor = ${body}; }`)), body).toContain(`'${word}'`);
});

for (const [name, code, expected, params] of [
  [
    'glslsandbox',
    'uniform vec2 resolution, mouse; varying vec2 surfacePosition;\nvoid main() { gl_FragColor = vec4(gl_FragCoord.x / resolution.x, mouse.y, surfacePosition.y, 0); }',
    [32.5 / 64, 0.5, 0.5 / 32, 1],
  ],
  [
    'glslsandbox’s backbuffer',
    'uniform sampler2D backbuffer;\nvoid main() { gl_FragColor = texture2D(backbuffer, vec2(0.5)) + vec4(0.2, 0, 0, 0); }',
    [0.6, 0, 0, 1],
  ],
  [
    'glslCanvas',
    'uniform float u_time, u_gain; uniform vec2 u_mouse; uniform vec3 tint;\nvoid main() { gl_FragColor = vec4(u_time * 6.0, u_mouse.x / 64.0, u_gain * tint.b, 0.5); }',
    [0.2, 0.5, 0.3, 0.5],
    { u_gain: 0.3 },
  ],
  [
    'glslCanvas’s buffers',
    'uniform sampler2D u_buffer0;\nvoid main() {\nvec4 held = texture2D(u_buffer0, vec2(0.5));\n#ifdef BUFFER_0\ngl_FragColor = held + 1.0;\n#else\ngl_FragColor = vec4(held.rgb / 10.0, 1);\n#endif\n}',
    [0.3, 0.3, 0.3, 1],
  ],
  [
    'a desktop, with values of its own',
    'uniform float gain = 0.5; uniform vec3 tint = vec3(0, 1, 0);\nvoid main() { gl_FragColor = vec4(tint * gain, 1); }',
    [0, 0.5, 0, 1],
  ],
  ['a first lesson', 'void main() { vec4 o = vec4(1, 0, 0, 1); gl_FragColor = o; }', [1, 0, 0, 1]],
  [
    'twigl’s geek mode',
    'precision highp float;uniform vec2 r;uniform float f;out vec4 o;void main(){o=vec4(32./r.x,f/10.,0,1);}',
    [0.5, 0.2, 0, 1],
  ],
  [
    'twigl’s geekest mode',
    'vec3 q=rotate3D(PI/2.,vec3(0,0,1))*vec3(1,0,0);o.rgb=hsv(1./3.,1.,q.y)+vec3(FC.x/r.x,0,0)+0.*snoise4D(o);',
    [32.5 / 64, 1, 0, 1],
  ],
]) {
  test(`a plain shader in the style of ${name} runs`, SLOW, async ({ lab }) => {
    expect(await middle(lab, { it: { type: 'code/isf', params: { code, ...params } } }, { frames: 3 })).toBeNear(
      expected,
      0.004,
    );
  });
}

test('ISF may overload a built-in, use newer words as names, write to gl_FragCoord and leave things lying about', async ({
  lab,
}) => {
  const header = {
    INPUTS: [{ NAME: 'flat', TYPE: 'int', DEFAULT: 4 }],
    IMPORTED: { kept: { PASSINDEX: 0 } },
    PASSES: [{ TARGET: 'kept' }, {}],
  };
  const code = `uniform sampler2D leftover;
    float cross(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
    int mod(int a, int b) { return a - a / b * b; }
    void main() {
      gl_FragCoord.xy -= RENDERSIZE / 2.0;
      float case = gl_FragCoord.x * cross(vec3(1, 0, 0), vec3(0, 1, 0)).z * cross(vec2(1, 0), vec2(0, 1));
      vec2 rest = 1.0 * mod(vec2(0.7, 0.9), 0.5);
      gl_FragData[0] = PASSINDEX == 0 ? vec4(0.8) : vec4(case, rest.y * mod(flat, 3), IMG_NORM_PIXEL(kept, vec2(0.5), -8.0).x, 1) + texture2D(leftover, rest);
    }`;
  expect(await middle(lab, { it: isf(header, code) })).toBeNear([0.5, 0.4, 0.8, 1]);
});

test('ISF reads a cube map from six files', SLOW, async ({ lab }) => {
  const faces = [1, 2, 3, 4, 5, 6];
  const assets = Object.fromEntries(faces.map((face) => [face, flat([40 * face, 0, 0])]));
  const params = Object.fromEntries(faces.map((face) => [`skyFace${face}`, String(face)]));
  const it = isf(
    { IMPORTED: { sky: { TYPE: 'cube', PATH: faces.map(String) } } },
    'void main() { gl_FragColor = textureCube(sky, vec3(0.1, -1, 0.2)); }',
    params,
  );
  expect(await middle(lab, { it }, { assets })).toBeNear([160 / 255, 0, 0, 1]);
});

test(
  'ISF’s spectrum runs in even hertz to 24 kHz, and in octaves on a node that was stored so',
  SLOW,
  async ({ lab }) => {
    const x = (2 * Math.log(6050 / 30)) / Math.log(16_000 / 30) - 1;
    const tone = glsl(`vec4(vec3(abs(p.x / STAGE.x - ${x}) < 1.0 / 256.0), 1.0)`);
    const brightest = async (more) => {
      const it = {
        ...isf(
          { INPUTS: [{ NAME: 'fft', TYPE: 'audioFFT', MAX: 64 }] },
          'void main() { gl_FragColor = IMG_THIS_PIXEL(fft); }',
          more,
        ),
        inputs: { fft: 'tone.out' },
      };
      const picture = await lab.picture({ tone, it }, 'it.out');
      const row = Array.from({ length: 64 }, (_, column) => picture.pixel(column, 0)[0]);
      return row.indexOf(Math.max(...row));
    };
    expect([await brightest({}), await brightest({ reading: 'legacy' })]).toBeNear([16, 54], 1);
  },
);
