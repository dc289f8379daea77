// Loops, GIFs, numbered PNGs and alpha, as `fieldwork render` writes them and ffmpeg reads them.
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { node, patchOf, SLOW } from '../../support/lab';

const FRAME_BYTES = 64 * 32 * 4;
const pathOf = (name) => test.info().outputPath(name);

function render(nodes, out, options) {
  writeFileSync(
    pathOf('patch.json'),
    JSON.stringify(patchOf({ ...nodes, screen: node('output/screen', {}, { source: 'it' }) })),
  );
  const args = ['bin/fieldwork.js', 'render', pathOf('patch.json'), '--out', pathOf(out), ...options.split(' ')];
  return spawnSync(process.execPath, args, { encoding: 'utf8', env: { ...process.env, FORCE_COLOR: undefined } })
    .stderr;
}

function framesOf(name, ...before) {
  const bytes = execFileSync('ffmpeg', [
    '-v',
    'error',
    ...before,
    '-i',
    pathOf(name),
    ...'-fps_mode passthrough -f rawvideo -pix_fmt rgba -'.split(' '),
  ]);
  return Array.from({ length: bytes.length / FRAME_BYTES }, (_, at) =>
    bytes.subarray(at * FRAME_BYTES, (at + 1) * FRAME_BYTES),
  );
}

const change = (one, other) => one.reduce((sum, byte, at) => sum + Math.abs(byte - other[at]), 0) / FRAME_BYTES;
/** The change from the last frame to the first, over the mean change between the others. */
const seamOf = (frames) =>
  (change(frames.at(-1), frames[0]) * (frames.length - 1)) /
  frames.slice(1).reduce((sum, frame, at) => sum + change(frame, frames[at]), 0);
const noise = node('generator/noise', { speed: 1, scale: 4, channels: 'colour' });

test('a loop is one GIF without a seam, in the colours of its PNGs', SLOW, () => {
  expect(render({ it: noise }, 'loop.gif', '--loop 2')).toBe('');
  expect(render({ it: noise }, 'f%03d.png', '--loop 2 --fps 25')).toBe('');
  const gif = framesOf('loop.gif');
  const pngs = framesOf('f%03d.png');
  expect([gif.length, pngs.length]).toEqual([50, 50]);
  expect(seamOf(pngs)).toBeLessThan(1.2);
  expect(change(gif[30], pngs[30])).toBeLessThan(6);
  expect(
    String(execFileSync('ffprobe', ['-v', 'error', '-show_entries', 'format=duration', pathOf('loop.gif')])),
  ).toContain('=2.0');
});

test('a simulation is cross-faded into a loop, and the render says so', SLOW, () => {
  const nodes = { it: node('growth/ripples', { rain: 20, radius: 0.3, strength: 2, resolution: 'full' }) };
  expect(render(nodes, 'f%03d.png', '--loop 2 --fps 30 --frames 70')).toContain(
    'ran for 6 s first, and its last 0.6 s cross-fade',
  );
  const frames = framesOf('f%03d.png');
  expect(seamOf(frames.slice(0, 60))).toBeLessThan(1.5);
  expect(seamOf(frames.slice(0, 40))).toBeGreaterThan(2);
  expect(frames.slice(60).map((frame, at) => change(frame, frames[at]))).toEqual(Array(10).fill(0));
});

test('PNGs and WebM keep alpha when asked, and MP4 says that it cannot', SLOW, () => {
  const nodes = { it: node('generator/shape', { radius: 0.8, colour: '#ff000080' }) };
  const middleAndCorner = ([frame]) =>
    [...frame.subarray(4 * (16 * 64 + 32)).subarray(0, 4), frame[3]].map((byte) => Math.round(byte / 32));
  render(nodes, 'clear%d.png', '--frames 2 --alpha');
  render(nodes, 'black%d.png', '--frames 2');
  expect(render(nodes, 'clear.webm', '--frames 4 --alpha')).toBe('');
  render(nodes, 'all.zip', '--frames 3 --alpha');
  execFileSync('unzip', ['-q', pathOf('all.zip'), '-d', pathOf('unzipped')]);
  expect(readdirSync(pathOf('unzipped'))).toEqual(['00000.png', '00001.png', '00002.png']);
  for (const frames of [
    framesOf('clear%d.png'),
    framesOf('unzipped/%05d.png'),
    framesOf('clear.webm', '-c:v', 'libvpx-vp9'),
  ])
    expect(middleAndCorner(frames)).toEqual([8, 0, 0, 4, 0]);
  expect(middleAndCorner(framesOf('black%d.png'))).toEqual([4, 0, 0, 8, 8]);
  expect(render(nodes, 'no.mp4', '--alpha')).toContain('cannot keep alpha');
});
