import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../../src/core/patch/refusal';
import { readCube, readHald } from '../../../src/features/media/lut';

const CLEAN = 'LUT_1D_SIZE 2\n0 0.25 0\n1 1 0.5\n';

test.each([
  'TITLE "Größe 3"\r\n# note\r\nlut_1d_size\t2\r\n\r\n0.0\t.25\t0 # black\r\n1e0 1 +0.5',
  'LUT_1D_SIZE 2\r0,0.25,0\r1, 1, 0.5\r',
  '2026 grade\nLUT_1D_SIZE 2\nLUT_IN_VIDEO_RANGE\n0 0,25 0\n1 1 0,5\n',
])('%j reads as a clean file does', (text) => {
  expect(readCube(text, 'f')).toEqual(readCube(CLEAN, 'f'));
});

test('a file with both tables has a range for each', () => {
  const text = `LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE -1 4\nLUT_3D_SIZE 2\n${'0 0 0\n'.repeat(10)}`;
  expect(readCube(text, 'f').shape).toMatchObject({ sizes: [2, 2], curvesLow: [-1, -1, -1], cubeHigh: [1, 1, 1] });
});

test.each([
  ['LUT_3D_SIZE 2\n0 0 0', 'it has 1 of its 8 colours'],
  ['LUT_3D_SIZE 4000', 'line 1: expected a size from 2 to 144'],
  [CLEAN.replace('0.25', 'x'), 'line 2: expected red, green and blue'],
  [`${CLEAN}0 0 0`, 'line 4: expected the end'],
  [`DOMAIN_MAX 1 0 1\n${CLEAN}`, 'minimum is not below'],
])('%j is refused', (text, message) => {
  expect(() => readCube(text, 'f')).toThrow(message);
});

test('a damaged file gives numbers or a message', () => {
  const property = fc.property(fc.nat(CLEAN.length), fc.nat(3), fc.string(), (at, cut, put) => {
    let outcome;
    try {
      outcome = readCube(CLEAN.slice(0, at) + put + CLEAN.slice(at + cut), 'f').entries.floats.every(Number.isFinite);
    } catch (error) {
      outcome = error instanceof Refusal;
    }
    expect(outcome).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('the largest Hald picture is thinned to entries that it really has', () => {
  const identity = new Proxy({}, { get: (_, at) => (Math.floor(Number(at) / 4) >> (8 * (Number(at) % 4))) & 255 });
  const { shape, entries } = readHald(identity, 16);
  expect([shape.sizes[1], ...entries.floats.subarray(4 * (86 ** 3 - 2), 4 * (86 ** 3 - 2) + 3)]).toEqual([
    86,
    Math.fround(252 / 255),
    1,
    1,
  ]);
});
