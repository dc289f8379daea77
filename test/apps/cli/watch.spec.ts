import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { midiFile, tempo } from '../../support/midi-file';
import { danceMusic, fMeasure, wavOf } from '../../support/music';
import { node } from '../../support/nodes';
import { track } from '../../support/tracks';

// Playwright forces colour, and Node warns if the user has forbidden it.
const env = { ...process.env, FORCE_COLOR: undefined };
const render = (...args) =>
  spawnSync(process.execPath, ['bin/fieldwork.js', 'render', ...args], { encoding: 'utf8', env, maxBuffer: 2 ** 28 });

function file(name, content) {
  writeFileSync(test.info().outputPath(name), content);
  return test.info().outputPath(name);
}

const patch = (nodes, more = {}) =>
  file('patch.json', JSON.stringify({ format: 'fieldwork', version: 1, stage: [32, 16], nodes, ...more }));

function watched(path, wires, ...args) {
  const { status, stdout, stderr } = render(path, ...wires.flatMap((wire) => ['--watch', wire]), ...args);
  expect([status, stderr]).toEqual([0, '']);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const TRACKED = [
  { n: node('value/number'), v: node('value/vector'), part: node('control/midi-part') },
  {
    timeline: { tracks: { 'n.value': track([0, 1, 'step'], [0.5, 2], [1, 4]), 'part.note': track([0], [0.3], [0.4]) } },
  },
];

test('--watch prints each frame of the timeline, of nodes that nothing reads, in a patch without a screen', () => {
  expect(watched(patch(...TRACKED), ['n.out', 'v.out', 'part.note'], '--fps', '4')).toEqual(
    [
      [1, 1],
      [1, 0],
      [2, 2],
      [3, 0],
    ].map(([value, notes], frame) => ({
      frame,
      time: frame / 4,
      'n.out': expect.closeTo(value, 9),
      'v.out': [0, 0, 0],
      'part.note': notes,
    })),
  );
});

test('what cannot be watched is refused by name', () => {
  const path = patch({ n: node('value/number'), noise: node('generator/noise') });
  expect(render(path, '--watch', 'm.out')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no node "m" to watch. Its nodes are n, noise'),
  });
  expect(render(path, '--watch', 'n.value').stderr).toContain('n has no output "value". It has out.');
  expect(render(path, '--watch', 'noise.out').stderr).toContain('gives field, which is not a value');
  expect([render(path).status, render(path, '--watch', 'n.out', '--from', '2', '--to', '1').status]).toEqual([2, 2]);
});

test('a range has the frames of the whole, with the master’s track', { tag: '@slow' }, () => {
  const nodes = {
    rings: node('generator/rings'),
    trail: node('image/feedback', {}, { next: 'mix' }),
    mix: node('colour/mix', {}, { a: 'rings', b: 'trail' }),
    screen: node('output/screen', {}, { source: 'mix' }),
  };
  const path = patch(nodes, {
    timeline: { tracks: { 'rings.speed': track([0, 0], [1, 3]), '/master': track([0, 1], [0.75, 1], [1, 0]) } },
  });
  const picture = (name) => PNG.sync.read(readFileSync(test.info().outputPath(name))).data;
  const brightest = (name) => Math.max(...picture(name).filter((_, at) => at % 4 < 3));
  for (const [name, ...range] of [['whole'], ['part', '--from', '0.5', '--to', '0:00.8']])
    expect(render(path, '--fps', '10', '--out', test.info().outputPath(`${name}%d.png`), ...range)).toMatchObject({
      status: 0,
      stderr: '',
    });
  const names = readdirSync(test.info().outputPath())
    .filter((name) => name.endsWith('.png'))
    .toSorted(new Intl.Collator('en', { numeric: true }).compare);
  const part = names.slice(0, 3);
  const whole = names.slice(3);
  expect([whole.length, part.map(picture)]).toEqual([10, whole.slice(5, 8).map(picture)]);
  expect(brightest(whole[9]) / brightest(whole[7])).toBeLessThan(0.5);
});

test('--midi plays a file into notes and mappings, whatever device they name', () => {
  const song = file(
    'song.mid',
    midiFile([
      [0, ...tempo(60)],
      [0, 0x90, 60, 100],
      [0.5, 0x90, 64, 100],
      [0.5, 0xb0, 1, 127],
      [1, 0x80, 60, 0],
    ]),
  );
  const path = patch(
    { notes: node('control/notes', { device: 'Keystation' }), n: node('value/number', { value: 0.5 }) },
    { mappings: { wheel: { target: 'n.value', kind: 'cc', number: 1, device: 'Keystation', range: [0, 8] } } },
  );
  const lines = watched(path, ['notes.count', 'notes.struck', 'n.out'], '--midi', song, '--frames', '3', '--fps', '2');
  expect(lines.map((line) => Object.values(line).slice(2))).toEqual([
    [1, 1, 0.5],
    [2, 1, 8],
    [1, 0, 8],
  ]);
  expect(render(path, '--watch', 'n.out', '--midi', path)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is not a MIDI file'),
  });
});

test('a sound file gives its beat, and its length to the timeline', { tag: '@slow' }, () => {
  const { samples, beats } = danceMusic({ bpm: 118, bars: 'd'.repeat(8) });
  const path = patch(
    { song: node('input/sound-file'), beat: node('control/beat') },
    { timeline: { clock: 'song.position' }, tempo: { sound: 'song' } },
  );
  const lines = watched(
    path,
    ['song.beat', 'song.bpm', 'song.confidence', 'beat.beat'],
    '--set',
    `song.file=${file('song.wav', wavOf(samples))}`,
  );
  for (const wire of ['song.beat', 'beat.beat'])
    expect(
      fMeasure(
        lines.filter((line) => line[wire]).map(({ time }) => time),
        beats,
      ),
    ).toBe(1);
  expect(lines.length).toBe(Math.round(samples.length / 800));
  expect(lines.at(-30)).toMatchObject({ 'song.bpm': expect.closeTo(118, 0), 'song.confidence': 1 });
});
