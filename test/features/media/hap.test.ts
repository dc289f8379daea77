import * as fc from 'fast-check';
import { snappyCompress } from 'hysnappy';
import { expect, test } from 'vitest';
import { Refusal } from '../../../src/core/patch/refusal';
import { unpackHap } from '../../../src/features/media/hap';

const SIZE = [8, 6];
const blocks = (length) => Buffer.from(Array.from({ length }, (_, at) => at % 7));
const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const section = (type, ...parts) => Buffer.concat([words(Buffer.concat(parts).length + type * 2 ** 24), ...parts]);
const longSection = (type, data) => Buffer.concat([words(type * 2 ** 24, data.length), data]);

const packedHalf = snappyCompress(blocks(64).subarray(0, 32));
const plainHalf = blocks(64).subarray(32);
const tables = [section(2, Buffer.of(0xb, 0xa)), section(3, words(packedHalf.length, 32))];
const FRAMES = [
  [section(0xab, blocks(32)), ['dxt1']],
  [longSection(0xbe, snappyCompress(blocks(64))), ['dxt5']],
  [section(0xcf, section(1, ...tables), packedHalf, plainHalf), ['ycocg']],
  [section(0xcf, section(1, section(4, words(32, 0)), ...tables), plainHalf, packedHalf), ['ycocg']],
  [section(0x0d, section(0xa1, blocks(32)), section(0xaf, blocks(64))), ['ycocg', 'alpha']],
];

test.each(FRAMES)('frame %# unpacks to its blocks', (frame, formats) => {
  expect(unpackHap(frame, SIZE).map((plane) => [plane.format, Buffer.from(plane.blocks)])).toEqual(
    formats.map((format) => [format, blocks(format === 'dxt1' || format === 'alpha' ? 32 : 64)]),
  );
});

test('a frame that claims to unpack to more than its picture is refused before it is unpacked', () => {
  expect(() => unpackHap(section(0xbb, Buffer.of(255, 255, 255, 255, 7, 0)), SIZE)).toThrow('wrong size');
});

test('a damaged frame gives blocks of the right size or a message', () => {
  const property = fc.property(
    fc.constantFrom(...FRAMES),
    fc.nat(),
    fc.nat(255),
    fc.nat(3),
    ([frame], at, byte, cut) => {
      try {
        const planes = unpackHap(
          Uint8Array.from(frame)
            .with(at % frame.length, byte)
            .subarray(0, frame.length - cut),
          SIZE,
        );
        return planes.every((plane) => [32, 64].includes(plane.blocks.length));
      } catch (error) {
        return error instanceof Refusal;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
