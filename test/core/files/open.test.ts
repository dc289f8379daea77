import * as fc from 'fast-check';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { fileKinds } from '../../../src/apps/file-kinds';
import { openFiles, openOne } from '../../../src/core/files/open';
import { openZip } from '../../../src/core/patch/zip';

const png = PNG.sync.write(new PNG({ width: 1, height: 1 }));
const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const gifFrame = '21f904000a000000 2c0000000001000100 00 02024401 00';
const gif = (frames) => hex(`474946383961 01000100800000 ff000000ff00 ${gifFrame.repeat(frames)} 3b`);
const toy = (body) => `void mainImage(out vec4 c, vec2 p) { ${body} }`;
const gltf = (more) => JSON.stringify({ asset: { version: '2.0' }, ...more });
const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
const SHOW = '<xrgb><models><model name="A" DisplayAs="Single Line" parm2="3" X2="2"/></models></xrgb>';
const EXPORT = JSON.stringify([
  {
    info: { name: 'Trails' },
    renderpass: [
      {
        type: 'image',
        code: toy('c = texture(iChannel0, p) + texture(iChannel1, p) + texture(iChannel2, p) + texture(iChannel3, p);'),
        inputs: [
          { channel: 0, type: 'buffer', id: 'x', sampler: { filter: 'nearest', wrap: 'clamp', vflip: 'true' } },
          { channel: 1, type: 'texture', filepath: '/media/a/rock.png', sampler: { wrap: 'repeat', vflip: 'false' } },
          { channel: 2, ctype: 'webcam' },
          { channel: 3, ctype: 'video', src: '/media/a/film.webm' },
        ],
      },
      { type: 'buffer', name: 'Buf B', code: toy('c = vec4(1);'), outputs: [{ id: 'x' }] },
      { type: 'sound', name: 'Sound', code: '' },
    ],
  },
]);

const incoming = (files) => Object.entries(files).map(([path, content]) => ({ path, content: new Blob([content]) }));
const neverAsked = ({ message }) => Promise.reject(new Error(message));
const open = (files, options = {}) => openFiles(incoming(files), { kinds: fileKinds, ask: neverAsked, ...options });
const one = (files, options = {}) => openOne(incoming(files), 'It', { kinds: fileKinds, ask: neverAsked, ...options });

const SAMPLES = [
  ['input/image', png],
  ['input/image', gif(1)],
  ['input/image', '<?xml version="1.0"?>\n<!-- <model> -->\n<svg xmlns="http://www.w3.org/2000/svg"/>'],
  ['input/video', gif(2)],
  ['input/sound-file', 'RIFF\0\0\0\0WAVEfmt \0'],
  ['input/text', 'wOF2\0\x01\0\0'],
  ['code/isf', '/*{ "INPUTS": [{ "NAME": "a", "TYPE": "int" }] }*/\nvoid main() {\nv -= 1.0;\n}'],
  ['code/isf', 'uniform float time;\nvoid main() { gl_FragColor = vec4(time); }'],
  ['code/isf', 'o = vec4(FC.xy / r, 0, 1);'],
  [
    'code/isf',
    `uniform float time;\n${toy('c = vec4(time);')}\nvoid main() { mainImage(gl_FragColor, gl_FragCoord.xy); }`,
  ],
  ['code/glsl', '// Was: void main() { gl_FragColor = c; }\nvec4 main(vec3 p) { return vec4(1.0); }'],
  ['code/shadertoy', toy('c = vec4(1);')],
  ['code/shadertoy', EXPORT],
  ['scene/model', gltf({ buffers: [{ uri: 'data:;base64,AAAA' }] })],
  ['scene/model', 'solid a\nfacet normal 0 0 1\nendsolid'],
  ['scene/model', Buffer.concat([Buffer.alloc(80), hex('01000000'), Buffer.alloc(50)])],
  ['layout/file', TRIANGLE],
  ['layout/file', 'My tree\nx;y\n1,5;2'],
  ['layout/file', '\t0\t1\n4\t3\t2'],
  ['layout/file', '# Ref Val Package PosX PosY Rot Side\nD1 WS2812B LED 0.0 1.0 0.0 top'],
  [
    'layout/file',
    JSON.stringify(
      [
        [0, 1],
        [1, 1],
      ],
      null,
      2,
    ),
  ],
  ['layout/file', 'name,x_mm,y_mm,colour\nfirst one,1,2,red'],
  ['layout/file', 'ref,x,y\nA1,0,0'],
  ['layout/file', '[{"x":0,"y":1}]'],
  ['layout/file', '{"0":[0,1]}'],
  ['layout/file', '{"map":{"a":{"x":[1],"y":[2]}}}'],
  ['layout/file', SHOW],
];

test.each(SAMPLES)('file %# becomes %s by its content, whatever its name', async (type, content) => {
  expect((await one({ 'misleading.csv': content })).node.type).toBe(type);
});

test.each([
  ['', 'f is empty.'],
  ['Bring 2 cables,\nand the x and y of each lamp.', 'f is plain text, which Fieldwork does not open.'],
  ['{"name": "a"}', 'f is JSON of an unknown kind'],
  ['<html><script>void main() { gl_FragColor = vec4(1); }</script></html>', 'f is XML or HTML of an unknown kind'],
  [hex('0000803f 0000803f'), 'f is binary data of an unknown kind'],
  ['%PDF-1.7\n', 'f is a PDF file'],
  ['MThd\0\0\0\x06', 'f is cut short'],
  ['TITLE "Warm"\nLUT_3D_SIZE 2\n0 0 0\n1 0 0\n', 'f is cut short: it has 2 of its 8 colours'],
  ['RIFF\0\0\0\0AVI LIST', /AVI format.*ffmpeg -i "f"/],
  ['void main() { gl_Position = vec4(0); }', 'f is a vertex shader'],
  ['{"label":"Bar","components":[{"type":"strip"}]}', /Chromatik.*CSV/],
  ['Fixture Definition Name,Start Universe\nPixel,0', /MadMapper.*CSV/],
  ['<XmlState><ScreenSetup/></XmlState>', /Resolume.*CSV/],
  ['[-1,1,-1,\n1,1,1,\n-1,1,-1]', /WLED’s gap file.*ledmap/],
  [gltf({ buffers: [{ uri: 'a%20b.bin' }] }), 'f: It needs the file "a b.bin"'],
  [gltf({ extensionsRequired: ['ACME_fur'] }), 'needs the extension "ACME_fur"'],
  [EXPORT.slice(0, -9), 'f is a Shadertoy export that is damaged or cut short'],
])('unusable file %# is refused as what it is', async (content, message) => {
  expect(await open({ f: content })).toEqual({ nodes: [], refusals: [expect.stringMatching(message)] });
});

test('where a file could be two things, the user is asked', async () => {
  const answering = (id) => ({ ask: async ({ options }) => options.find((option) => option.id === id).id });
  const mesh = { f: `${TRIANGLE}f 1 2 3` };
  expect((await one(mesh, answering('model'))).node.type).toBe('scene/model');
  expect((await one(mesh, answering('layout'))).node.type).toBe('layout/file');
  expect((await one({ f: '0,1,2\n5,4,3\n6,7,8' }, answering('grid'))).node.params).toEqual({ reading: 'grid' });
});

test('an input takes a file of its own kind without a question, and names any other', async () => {
  expect((await one({ f: `${TRIANGLE}f 1 2 3` }, { wanted: ['layout'] })).node.type).toBe('layout/file');
  expect((await one({ f: gif(2) }, { wanted: ['image'] })).node.type).toBe('input/image');
  await expect(one({ f: 'wOF2\0\x01\0\0' }, { wanted: ['layout'] })).rejects.toThrow('f is a font, not an LED layout.');
});

test('files that belong together make one node, and the others are still opened or named', async () => {
  const { nodes, refusals } = await open({
    'a/skin.png': png,
    'a/mesh.bin': hex('00000000'),
    'a/mesh.gltf': gltf({ buffers: [{ uri: 'mesh.bin' }], images: [{ uri: '../textures/Skin.png' }] }),
    'a/.DS_Store': hex('00'),
    'b/f10.png': png,
    'b/f9.png': png,
    'b/f8.png': png,
    'b/cover.png': png,
    'b/notes.txt': 'Hello',
  });
  const pathsOf = async ({ assets }) => (await openZip(assets.file.content, '')).paths;
  expect(nodes.map(({ node }) => node.type)).toEqual(['scene/model', 'input/image', 'input/video']);
  expect(await pathsOf(nodes[0])).toHaveLength(3);
  expect(await pathsOf(nodes[2])).toEqual(['f8.png', 'f9.png', 'f10.png']);
  expect(refusals).toEqual([expect.stringContaining('b/notes.txt')]);
});

test('a show’s folder gives the show alone, and says so', async () => {
  const { nodes } = await open({
    's/xlights_rgbeffects.xml': SHOW,
    's/Backup/1/xlights_rgbeffects.xml': SHOW,
    's/house.png': png,
  });
  expect(nodes).toMatchObject([
    { path: 's/xlights_rgbeffects.xml', notes: [expect.stringContaining('2 other files')] },
  ]);
});

test('a show under another name leaves its neighbours to open, and finds its controllers by their content', async () => {
  const { nodes, refusals } = await open({
    's/porch.xml': SHOW,
    's/net.xml': '<Networks></Networks>',
    's/house.png': png,
  });
  expect([nodes.map(({ path }) => path), refusals]).toEqual([['s/porch.xml', 's/house.png'], []]);
  await expect(one({ 'net.xml': '<Networks></Networks>' })).rejects.toThrow('xlights_rgbeffects.xml');
});

test('a few numbered photographs may be stills, so the user is asked once', async () => {
  const jpeg = hex('ffd8ffe000104a46494600');
  const asked = [];
  const ask = async ({ message }) => (asked.push(message), 'stills');
  const { nodes } = await open({ 'IMG_1.jpg': jpeg, 'IMG_2.jpg': jpeg, 'IMG_3.jpg': jpeg, 'IMG_4.jpg': jpeg }, { ask });
  expect(nodes.map(({ node }) => node.type)).toEqual(Array(4).fill('input/image'));
  expect(asked).toHaveLength(1);
});

test('neither prose with numbers in it nor a glTF with labels is taken for a layout', async () => {
  const prose = 'The lights were hung by the whole crew over the two winters of, 2019, 2020, and are still there.';
  await expect(one({ README: prose })).rejects.toThrow('does not open');
  const nodes = [{ children: [1], extras: { label: 'arm' } }, {}];
  expect((await one({ 'arm.gltf': gltf({ nodes }) })).node.type).toBe('scene/model');
});

test('an export says what each channel reads, and a channel with nothing to read is named', async () => {
  const { node, sources, assets, notes, pictureInputs } = await one({ f: EXPORT, 'rock.png': png });
  expect(node).toMatchObject({
    label: 'Trails',
    params: {
      iChannel0Source: 'Buffer B',
      iChannel0Filter: 'nearest',
      iChannel0Wrap: 'clamp',
      iChannel1Source: 'file',
      iChannel1Orientation: 'flipped',
    },
  });
  expect([Object.keys(assets), sources, pictureInputs]).toEqual([
    ['iChannel1File'],
    { iChannel2: { type: 'input/camera', output: 'out' } },
    [],
  ]);
  expect(notes).toEqual(['Its Sound tab is not played.', expect.stringContaining('iChannel3 read a video')]);
});

test('tabs are found by their names, their channels are guessed aloud, and none gets a camera', async () => {
  const { node, notes, pictureInputs } = await one({
    'Common.glsl': 'const float K = 1.0;',
    'Buffer A.glsl': toy('c = texture(iChannel0, p) + texture(iChannel2, p);'),
    'bufB.glsl': toy('c = texture(iChannel0, p) + texture(iChannel1, reflect(c.xyz, c.xyz));'),
    'Image.glsl': toy('c = texture(iChannel0, p);'),
  });
  expect(node.params).toMatchObject({
    common: 'const float K = 1.0;',
    bufferAChannel0Source: 'Buffer A',
    bufferBChannel1Source: 'panorama',
    iChannel0Source: 'Buffer B',
  });
  expect([notes, pictureInputs]).toEqual([[expect.stringMatching(/guess.*iChannel0 reads Buffer B/)], []]);
});

test('a shader whose name only ends like a tab’s, or a part in another model’s folder, is not taken along', async () => {
  const shaders = await open({ 'wave.frag': toy('c = vec4(1);'), 'wave_sound.frag': toy('c = vec4(0);') });
  expect(shaders.nodes.map(({ node }) => node.label)).toEqual(expect.arrayContaining(['wave', 'wave_sound']));
  const { refusals } = await open({ 'a/m.gltf': gltf({ buffers: [{ uri: 'm.bin' }] }), 'b/m.bin': hex('00') });
  expect(refusals[0]).toContain('needs the file "m.bin"');
});

test('a damaged file of any kind gives a node or a message, and never a crash', async () => {
  const damage = fc.array(
    fc.tuple(fc.nat(), fc.nat(3), fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('"[]{}<>-9e\n')))),
    { minLength: 1, maxLength: 4 },
  );
  const property = fc.asyncProperty(fc.constantFrom(...SAMPLES), damage, async ([, content], edits) => {
    const bytes = [...Buffer.from(content)];
    for (const [at, removed, byte] of edits) bytes.splice(at % bytes.length, removed, byte);
    const { nodes, refusals } = await open(
      { f: Uint8Array.from(bytes) },
      { ask: async ({ options }) => options[0].id },
    );
    expect(nodes.length + refusals.length).toBe(1);
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});
