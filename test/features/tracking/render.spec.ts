// The real models, through `fieldwork render`, against the stand-ins' known joints.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { handAt } from '../../../src/features/media/stand-in-hand';
import { dancerAt, duetAt } from '../../../src/features/media/stand-in-poses';
import { node } from '../../support/nodes';

const SLOW = { tag: '@slow' };
/** The stand-in's height as it dances, with its knees bent. */
const HEIGHT = 1.46;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
/** The camera's picture is mirrored. */
const gap = ([x, y], [knownX, knownY]) => Math.hypot(x + knownX, y - knownY);

/** Returns the watched values of each frame. */
function render(nodes, watched, ...options) {
  const path = test.info().outputPath('patch.json');
  writeFileSync(path, JSON.stringify({ format: 'fieldwork', version: 3, stage: [320, 180], nodes }));
  const args = ['bin/fieldwork.js', 'render', path, ...watched.flatMap((wire) => ['--watch', wire]), ...options];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    encoding: 'utf8',
    env: { ...process.env, FORCE_COLOR: undefined },
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
}

const body = (params = {}, source = 'camera') => node('vision/body', params, { source });

test('the first frame has the dancer’s mask and no more, the same twice', SLOW, () => {
  const out = test.info().outputPath('out.png');
  const nodes = (source) => ({
    camera: node('input/camera'),
    body: body(),
    screen: node('output/screen', {}, { source }),
  });
  const pictureOf = (source, ...options) => {
    const lines = render(nodes(source), ['body.count', 'body.head'], '--out', out, ...options);
    return { lines, data: PNG.sync.read(readFileSync(out)).data };
  };
  const first = pictureOf('body.mask');
  expect(first.lines).toMatchObject([{ 'body.count': 1 }]);
  const { data } = pictureOf('camera');
  const overlaps = Array.from({ length: data.length / 4 }, (_, at) => (first.data[4 * at] > 127) + (data[4 * at] > 80));
  expect(overlaps.filter((both) => both === 2).length / overlaps.filter(Boolean).length).toBeGreaterThan(0.75);
  expect(pictureOf('body.mask')).toEqual(first);
});

test('the head, hands and feet lie within 3% of the stand-in’s height, the same twice', SLOW, () => {
  const places = ['head', 'rightHand', 'leftHand', 'rightFoot', 'leftFoot'].map((name) => `body.${name}`);
  const nodes = { camera: node('input/camera'), body: body() };
  test.slow();
  const frames = render(nodes, places, '--frames', '900');
  const errors = frames.flatMap((frame) => {
    const { spine, arms, legs } = dancerAt(frame.time);
    return [spine[4], ...[...arms, ...legs].map((limb) => limb[3])].map((known, at) => gap(frame[places[at]], known));
  });
  console.log(`The median error is ${((100 * median(errors)) / HEIGHT).toFixed(2)}% of the height.`);
  expect(median(errors) / HEIGHT).toBeLessThan(0.03);
  expect(render(nodes, places, '--frames', '30')).toEqual(frames.slice(0, 30));
});

test('four figures on one stage are all found, and an empty stage gives none', SLOW, () => {
  const nodes = {
    camera: node('input/camera', { standIn: 'two dancers' }),
    four: node('space/repeat', { columns: 2, rows: 1 }, { source: 'camera' }),
    stage: node('space/transform', { stretch: [1, 0.5, 1] }, { source: 'four' }),
    one: node('generator/shape', { shape: 'box', radius: 0.5, stretch: [4, 1, 1], background: '#000000' }),
    row: node('colour/blend', { mode: 'multiply' }, { base: 'stage', layer: 'one' }),
    body: body({}, 'row'),
    wall: node('generator/noise', { kind: 'fractal', channels: 'colour' }),
    nobody: body({}, 'wall'),
  };
  const frames = render(nodes, ['body.count', 'nobody.count'], '--frames', '16');
  expect(frames.at(-1)['body.count']).toBe(4);
  expect(frames.filter((frame) => frame['nobody.count'] > 0)).toEqual([]);
});

test('two who cross keep their numbers', SLOW, () => {
  const by = (number) => body({ person: 'by number', number, rate: 6 });
  const nodes = { camera: node('input/camera', { standIn: 'two dancers' }), one: by(1), two: by(2) };
  const frames = render(nodes, ['one.centre', 'two.centre', 'one.enter', 'one.leave'], '--fps', '1', '--frames', '10');
  for (const frame of [frames[1], frames[9]])
    for (const [index, { spine }] of duetAt(frame.time).entries())
      expect(gap(frame[['one.centre', 'two.centre'][index]], spine[0])).toBeLessThan(0.25);
  expect(frames[1]['one.centre'][0] * frames[9]['one.centre'][0]).toBeLessThan(0);
  expect(frames.slice(1).filter((frame) => frame['one.enter'] + frame['one.leave'] > 0)).toEqual([]);
});

test('a hand’s fingertips are found, and its pinch moves the metasurface’s cursor', SLOW, () => {
  const { nodes } = JSON.parse(readFileSync('patches/pinch.json', 'utf8'));
  const tips = ['thumb', 'index', 'middle', 'ring', 'little'].map((name) => `hands.${name}`);
  const { camera, hands, place, x, y, surface } = nodes;
  const watched = [...tips, 'hands.pinching', 'hands.open', 'surface.cursor'];
  const frames = render({ camera, hands, place, x, y, surface }, watched, '--fps', '2', '--frames', '17');
  const errors = frames.flatMap((frame) => handAt(frame.time).map((finger, at) => gap(frame[tips[at]], finger[4])));
  expect(median(errors)).toBeLessThan(0.05);
  // It pinches from one second to five, and is open from six and a half to eight.
  const at = (seconds, wire) => frames[2 * seconds][wire];
  expect([0, 2, 3, 4, 7, 8].map((seconds) => at(seconds, 'hands.pinching'))).toEqual([
    false,
    true,
    true,
    true,
    false,
    false,
  ]);
  expect(at(7, 'hands.open')).toBeGreaterThan(0.9);
  expect(at(2, 'surface.cursor')[1]).toBeCloseTo(at(2, 'hands.index')[1]);
  expect(at(8, 'surface.cursor')).toEqual(at(7, 'surface.cursor'));
});
