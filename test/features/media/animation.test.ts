import * as fc from 'fast-check';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { Refusal } from '../../../src/core/patch/refusal';
import { readAnimation } from '../../../src/features/media/animation';

const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const read = (bytes) => readAnimation(Uint8Array.from(bytes).buffer, 'f');
const still = PNG.sync.write(new PNG({ width: 4, height: 2 }));
const chunk = (type, data) =>
  Buffer.concat([hex(hex(data).length.toString(16).padStart(8, '0')), Buffer.from(type), hex(data), hex('00000000')]);
const riff = (type, data) => Buffer.concat([Buffer.from(type), Buffer.from(Uint32Array.of(data.length).buffer), data]);

/** Each is 4 by 2, with one frame of 1 by 1 at (2, 0) that lasts 0.2 s and is then cleared. */
const FILES = {
  gif: hex('474946383961 04000200800000 ff000000ff00 21f904081400 0000 2c0200000001000100 00 02024401 00 3b'),
  png: Buffer.concat([
    still.subarray(0, 33),
    chunk('fcTL', '00000000 00000001 00000001 00000002 00000000 0001 0005 01 01'),
    still.subarray(33),
  ]),
  webp: riff(
    'RIFF',
    Buffer.concat([
      Buffer.from('WEBP'),
      riff('VP8X', hex('02000000 030000 010000')),
      riff('ANMF', hex('010000 000000 000000 000000 c80000 01')),
    ]),
  ),
};

test.each(Object.entries(FILES))('a frame of a %s has its place, time and disposal', (_, bytes) => {
  const frame = { left: 2, top: 0, width: 1, height: 1, milliseconds: 200, blends: true, disposal: 'clear' };
  expect(read(bytes)).toMatchObject({ size: [4, 2], frames: [frame] });
  expect(() => read(bytes.subarray(0, -9))).toThrow('"f" is an animation that is damaged or cut short.');
});

test('a still PNG has no animation', () => expect(read(still)).toBeUndefined());

test('a damaged animation gives frames no larger than it allows, or a message', () => {
  const property = fc.property(fc.constantFrom(...Object.values(FILES)), fc.nat(), fc.nat(255), (bytes, at, byte) => {
    try {
      const { size = [0, 0], frames = [] } = read(Uint8Array.from(bytes).with(at % bytes.length, byte)) ?? {};
      return frames.every(({ width, height }) => width * height <= 4 * size[0] * size[1]);
    } catch (error) {
      return error instanceof Refusal;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
