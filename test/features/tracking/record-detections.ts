// Writes test/fixtures/detections.json: what the models find in the camera's stand-ins. Run it with tsx, after a build.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { bodyFinder } from '../../../src/features/tracking/models/bodies';
import { node } from '../../support/nodes';
import { network } from './networks';

const noisy = (source) => ({
  grain: node('finish/grain', { amount: 0.05 }, { source }),
  screen: node('output/screen', {}, { source: 'grain.out' }),
});
const STAND_IN = { mirror: false, standIn: 'two dancers' };
/** One of the dancers, in one pose, moved sideways by a formula of the time. */
const posing = (move) => ({
  moment: node('value/number', { value: 2 }),
  camera: node('input/camera', STAND_IN, { time: 'moment.out' }),
  half: node('vision/align', { cropLeft: 0.5, topLeft: [0, 1, 0], bottomLeft: [0, -1, 0] }, { source: 'camera.out' }),
  x: node('value/formula', { code: move }),
  move: node('value/vector', {}, { x: 'x.out' }),
  moved: node('space/transform', {}, { source: 'half.out', move: 'move.out' }),
  ...noisy('moved.out'),
});

const TAKES = {
  // A dancer who keeps still, under a camera's noise.
  still: { fps: 30, frames: 90, nodes: posing('-1') },
  // The same, sliding to the right at 0.6 units a second.
  sliding: {
    fps: 30,
    frames: 90,
    nodes: posing('0.6 * t - 1.9'),
  },
  // Two dancers, who cross twice.
  duet: {
    fps: 10,
    frames: 180,
    nodes: { camera: node('input/camera', STAND_IN), ...noisy('camera.out') },
  },
};

const recorded = {};
for (const [name, { fps, frames, nodes }] of Object.entries(TAKES)) {
  const folder = mkdtempSync(join(tmpdir(), 'fieldwork-'));
  writeFileSync(join(folder, 'take.json'), JSON.stringify({ format: 'fieldwork', version: 3, nodes }));
  const options = ['--size', '640x360', '--fps', fps, '--frames', frames, '--out', join(folder, '%04d.png')];
  execFileSync(process.execPath, ['bin/fieldwork.js', 'render', join(folder, 'take.json'), ...options.map(String)]);
  const find = bodyFinder(network('movenet-multipose'), network('blazepose-lite'));
  recorded[name] = { fps, pictures: [] };
  for (const file of readdirSync(folder)
    .filter((entry) => entry.endsWith('.png'))
    .toSorted()) {
    const { data, width, height } = PNG.sync.read(readFileSync(join(folder, file)));
    const bytes = Buffer.concat(
      Array.from({ length: height }, (_, row) =>
        data.subarray(4 * width * (height - 1 - row), 4 * width * (height - row)),
      ),
    );
    recorded[name].pictures.push((await find({ bytes, width, height }, { most: 6, wantsMask: false })).detections);
  }
  rmSync(folder, { recursive: true });
}
const rounded = (key, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value);
writeFileSync('test/fixtures/detections.json', `${JSON.stringify(recorded, rounded)}\n`);
