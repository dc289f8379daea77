// A sound that is too long to be decoded whole, in each common format, against ffmpeg's decoding of it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Analysis } from '../../../src/features/sound/analysis';
import { RATE, danceMusic, wavOf } from '../../support/music';
import { node } from '../../support/nodes';

const folder = mkdtempSync(join(tmpdir(), 'fieldwork-long-sound-'));
afterAll(() => rmSync(folder, { recursive: true }));
const ffmpeg = (...args) => execFileSync('ffmpeg', ['-v', 'error', '-y', ...args], { maxBuffer: 2 ** 30 });

const original = join(folder, 'original.wav');
const patch = join(folder, 'patch.json');
writeFileSync(original, wavOf(danceMusic({ bpm: 127, bars: 'd'.repeat(70) }).samples.map((sample) => 0.7 * sample)));
writeFileSync(
  patch,
  JSON.stringify({
    format: 'fieldwork',
    version: 1,
    nodes: { song: node('input/sound-file', { position: 113, smoothing: 0 }) },
  }),
);

function levelsOf(path) {
  const watch = ['low', 'mid', 'high'].flatMap((band) => ['--watch', `song.${band}`]);
  const args = ['bin/fieldwork.js', 'render', patch, '--set', `song.file=${path}`, '--frames', '780', ...watch];
  return execFileSync(process.execPath, args, { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** From 113 s for 13 s, which crosses three joins between chunks. */
function expected(path) {
  const bytes = ffmpeg('-i', path, '-af', 'pan=mono|c0=c0', '-ar', `${RATE}`, '-f', 'f32le', '-');
  const analysis = new Analysis();
  return Array.from({ length: 780 }, (_, step) => {
    if (step > 0)
      analysis.push(800, (index) => bytes.readFloatLE(4 * (113 * RATE + 800 * (step - 1) + index)), {
        gain: 1,
        smoothing: 0,
        sensitivity: 0.5,
        latency: 0,
      });
    return analysis.take();
  });
}

test.for([
  ['48k.wav', '-ar', '48000'],
  ['44k.wav', '-ar', '44100', '-c:a', 'pcm_s24le'],
  ['song.flac', '-ar', '44100'],
  ['song.mp3', '-ar', '44100', '-q:a', '4'],
  ['song.ogg', '-ar', '44100'],
  ['song.opus'],
  ['song.m4a', '-ar', '44100'],
  ['song.webm'],
])('%s is analysed as ffmpeg decodes it', { timeout: 120_000 }, ([name, ...options]) => {
  const path = join(folder, name);
  ffmpeg('-i', original, '-ac', '2', ...options, path);
  const frames = levelsOf(path).slice(5);
  const truth = expected(path);
  // The two resamplers differ at the very top of the high band.
  const errors = (late) =>
    frames.flatMap((frame, index) =>
      ['low', 'mid'].map((band) => Math.abs(frame[`song.${band}`] - truth[index + 5 - late][band])),
    );
  // WebM's times are whole milliseconds, so it may be half of one out.
  expect(Math.max(...errors(0))).toBeLessThan(name.endsWith('.webm') ? 0.02 : 0.005);
  expect(Math.max(...errors(1)), 'a step late').toBeGreaterThan(0.1);
});

test.for([['mp3'], ['ogg'], ['m4a'], ['webm'], ['webm', 'libvorbis'], ['mkv', 'aac'], ['mkv', 'libmp3lame']])(
  'a tone in %s (%s) has no click where its chunks join',
  { timeout: 120_000 },
  ([kind, codec]) => {
    const path = join(folder, `tone.${kind}`);
    ffmpeg(
      '-f',
      'lavfi',
      '-i',
      'sine=f=311:r=44100:d=130',
      '-af',
      'volume=6',
      ...(codec ? ['-c:a', codec] : []),
      '-b:a',
      '160k',
      path,
    );
    const frames = levelsOf(path).slice(5);
    expect(Math.min(...frames.map((frame) => frame['song.mid']))).toBeGreaterThan(0.9);
    expect(Math.max(...frames.map((frame) => frame['song.high']))).toBeLessThan(0.08);
  },
);
