// Files that the command line is given in place of a patch, or for one of its nodes.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { redSquares, squareStl } from '../../support/models';

const SLOW = { tag: '@slow' };

function fieldwork(args, env = {}) {
  // Playwright forces colour, and Node warns if the user has forbidden it.
  const options = { encoding: 'utf8', env: { ...process.env, FORCE_COLOR: undefined, ...env } };
  return spawnSync(process.execPath, ['bin/fieldwork.js', ...args], options);
}

/** Returns the path of the first. */
function write(files, folder = 'files') {
  mkdirSync(test.info().outputPath(folder), { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(test.info().outputPath(folder, name), content);
  return test.info().outputPath(folder, Object.keys(files)[0]);
}

/** Two pixels near the middle, on either side of the diagonal. */
function render(...args) {
  const out = test.info().outputPath('out.png');
  const { status, stderr } = fieldwork(['render', ...args, '--size', '32x32', '--out', out]);
  expect(status, stderr).toBe(0);
  const { data } = PNG.sync.read(readFileSync(out));
  return { stderr, colours: [12 * 32 + 12, 19 * 32 + 19].map((at) => [...data.subarray(4 * at, 4 * at + 3)]) };
}

const patch = (nodes) => JSON.stringify({ format: 'fieldwork', version: 3, nodes });
const screen = { type: 'output/screen', inputs: { source: 'it.out' } };

function flat(colour) {
  const png = new PNG({ width: 1, height: 1 });
  png.data.set([...colour, 255]);
  return PNG.sync.write(png);
}

test('a model of every format is drawn, under the content security policy', SLOW, async () => {
  for (const [name, files] of Object.entries(await redSquares())) {
    const { stderr, colours } = render(write(files, name));
    expect([name, stderr, colours.every(([red, green, blue]) => red > 120 && green < 60 && blue < 60)]).toEqual([
      name,
      '',
      true,
    ]);
  }
  expect(
    render(write({ 'm.stl': squareStl() }))
      .colours.flat()
      .every((level) => level > 100),
  ).toBe(true);
});

test('a tab finds its buffers beside it, and only a lone shader is shown the camera, which it says', SLOW, () => {
  const image = 'void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / iResolution.xy); }';
  const buffer = 'void mainImage(out vec4 c, vec2 p) { c = vec4(1, 0.5, 0, 1); }';
  const whole = render(write({ 'Image.glsl': image, 'Buffer A.glsl': buffer }));
  expect([whole.colours[0], whole.stderr]).toEqual([
    [255, 128, 0],
    expect.stringContaining('iChannel0 reads Buffer A'),
  ]);
  const lone = write({ 'filter.fs': image }, 'lone');
  expect(render(lone).stderr).toContain('stand-in camera');
  expect(render(lone, '--camera', write({ 'blue.bin': flat([0, 0, 255]) })).colours[0]).toEqual([0, 0, 255]);
});

test('a folder of numbered pictures plays as a camera', SLOW, () => {
  const frames = join(
    write({ 'f9.png': flat([255, 0, 0]), 'f10.png': flat([0, 255, 0]), 'f11.png': flat([0, 0, 255]) }, 'frames'),
    '..',
  );
  const path = write({ 'p.json': patch({ it: { type: 'input/camera' }, screen }) });
  expect(render(path, '--camera', frames, '--fps', '30', '--frames', '2').colours[0]).toEqual([0, 255, 0]);
});

test('check reports the faults that nodes find only as they run, without a browser', () => {
  const nodes = {
    it: { type: 'vision/align', params: { topRight: [-2, -2] } },
    screen,
    strip: { type: 'layout/strip', params: { count: 600_000 } },
    twice: { type: 'layout/join', inputs: { a: 'strip.out', b: 'strip.out' } },
    many: { type: 'output/leds', inputs: { layout: 'twice.out' } },
    ring: { type: 'layout/ring' },
    wrong: { type: 'output/leds', params: { address: 'http://x/y z' }, inputs: { layout: 'ring.out' } },
  };
  const { status, stdout } = fieldwork(['check', write({ 'p.json': patch(nodes) }), '--json'], {
    FIELDWORK_BROWSER: 'none',
  });
  expect([
    status,
    JSON.parse(stdout)
      .diagnostics.map(({ node }) => node)
      .toSorted(),
  ]).toEqual([1, ['it', 'twice', 'wrong']]);
});

test('a damaged clip is bad input to render, and a fault to check', SLOW, () => {
  const clip = write({ 'cut.webm': readFileSync('test/fixtures/counter.webm').subarray(0, 100) });
  for (const args of [
    ['check', clip],
    ['render', clip, '--out', test.info().outputPath('out.png')],
  ]) {
    const { status, stdout, stderr } = fieldwork(args);
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('"cut.webm" is damaged')]);
  }
});

test('layout asks how to read a table that could be a grid', () => {
  const path = write({ 'g.csv': '0,1,2\n5,4,3\n6,7,8' });
  expect(fieldwork(['layout', path])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--as grid or --as coordinates'),
  });
  expect(fieldwork(['layout', path, '--as', 'grid']).stdout).toContain('9 LEDs');
});
