import { expect, test } from 'vitest';
import { fileKinds } from '../../../src/apps/file-kinds';
import { openFiles } from '../../../src/core/files/open';
import { readMidiFile } from '../../../src/features/midi/file/read';
import { chunk, midiFile, tempo, trackName } from '../../support/midi-file';
import { node } from '../../support/nodes';
import { patchOf, rig } from '../../support/rig';
import { keysOf } from '../../support/tracks';

const SONG = midiFile(
  [
    [0, ...tempo(120)],
    [0, 0xff, 0x58, 4, 6, 3, 24, 8],
    [2, ...tempo(60)],
  ],
  // The chord's second key has running status, and its release is a note-on at velocity 0.
  [
    [0, ...trackName('Piano')],
    [0, 0xb0, 7, 100],
    [1, 0x90, 60, 127],
    [1, 67, 64],
    [2, 60, 0],
    [2, 0x80, 67, 0],
    [3, 0x90, 62, 64],
    [3, 0xb0, 1, 127],
    [4, 0xb0, 1, 0],
    [4, 0x80, 62, 0],
  ],
  [
    [0, 0x99, 36, 127],
    [1, 0x99, 38, 64],
    [2, 0x99, 36, 127],
  ],
);
const fileOf = (bytes) => ({ path: 'song.mid', content: new Blob([Buffer.from(bytes)]) });

test('a dropped file becomes tracks for each part, drum and moving controller, with its tempo and its bars', async () => {
  const {
    nodes: [{ node: first, companions, notes }],
  } = await openFiles([fileOf(SONG)], { kinds: fileKinds });
  const all = [first, ...companions.nodes];
  const ids = all.map(({ label }) => label);
  const patch = patchOf(Object.fromEntries(all.map((each) => [each.label, each])));
  companions.complete(patch, ids);
  const pairs = (target) => keysOf(patch, target).map(({ at, value }) => [at, value]);
  expect(all.map(({ type, label }) => `${type} ${label}`)).toEqual([
    'control/midi-part Piano',
    'control/midi-part Kick',
    'control/midi-part Snare',
    'value/number Piano modulation',
  ]);
  expect(pairs('Piano.note')).toEqual([
    [0.5, 1],
    [2, 0.504],
  ]);
  expect(pairs('Piano.held')).toEqual([
    [0, false],
    [0.5, true],
    [1, false],
    [2, true],
    [3, false],
  ]);
  expect([pairs('/bpm'), patch.timeline.beatsPerBar, notes]).toEqual([
    [
      [0, 120],
      [1, 60],
    ],
    3,
    [expect.stringMatching(/^1 setting,/)],
  ]);

  const meter = node('test/meter', {}, { event: 'Piano.note', number: 'Piano.pitch', vector: 'Piano modulation' });
  const { run, show } = rig({ ...patch.nodes, meter }, { sections: { timeline: patch.timeline } });
  const frames = run(151);
  expect(frames.flatMap(({ event, number }, frame) => event.map(() => [frame, number]))).toEqual([
    [30, 67],
    [120, 62],
  ]);
  expect([frames[110].vector[0], frames[150].vector[0], show.tempo.beat]).toEqual([0, 1, expect.closeTo(3.5)]);
});

test.each([
  ['in a RIFF wrapper', [...Buffer.from('RIFF\0\0\0\0RMIDdata\0\0\0\0'), ...SONG]],
  ['with a chunk of another maker’s', [...SONG.subarray(0, 14), ...chunk('XFIH', [1, 2, 3]), ...SONG.subarray(14)]],
  ['with bytes after its end', [...SONG, 0x1a, 0x1a, 0x1a]],
])('a file %s reads the same', async (_, bytes) => {
  expect(await readMidiFile(fileOf(bytes))).toEqual(await readMidiFile(fileOf(SONG)));
});

test('a file that is cut short anywhere is refused, and so is one without notes', async () => {
  for (let length = 4; length < SONG.length; length++)
    await expect(readMidiFile(fileOf(SONG.subarray(0, length)))).rejects.toThrow('song.mid is cut short');
  await expect(readMidiFile(fileOf(midiFile([[0, ...tempo(90)]])))).rejects.toThrow('holds no notes');
  await expect(
    readMidiFile(
      fileOf(
        midiFile([
          [0, 0x90, 60, 1],
          [500_000, ...tempo(90)],
        ]),
      ),
    ),
  ).rejects.toThrow('longer than the limit');
});
