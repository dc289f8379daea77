import { expect, test } from 'vitest';
import { UP, bilinear } from '../../../src/features/tracking/image';
import { SIDE } from '../../../src/features/tracking/models/blazepose';
import { MaskBuilder } from '../../../src/features/tracking/models/mask';

const PIXELS = 128;
const xOf = (index, side) => (2 * ((index % side) + 0.5)) / side - 1;

/** A square picture that is bright to the right of `edge`. */
function picture(edge) {
  const bytes = Uint8Array.from({ length: 4 * PIXELS ** 2 }, (_, at) => (xOf(at >> 2, PIXELS) > edge ? 220 : 30));
  return { bytes, width: PIXELS, height: PIXELS };
}

/** A blurred outline of what lies to the right of `edge`. */
function outline(edge) {
  const cover = Float32Array.from(
    { length: SIDE ** 2 },
    (_, at) => 0.5 + 0.5 * Math.tanh((xOf(at, SIDE) - edge) / 0.04),
  );
  return [{ crop: { centre: [0, 0], width: 2, height: 2, up: UP }, cover }];
}

/** Where the mask begins along the middle row, as the node's shader works it out. */
function edgeOf({ floats, width, height }, { bytes }) {
  const column = [...Array(PIXELS).keys()].find((x) => {
    const weight = (channel) =>
      bilinear(floats, width, height, ((x + 0.5) * width) / PIXELS - 0.5, height / 2, 4, channel);
    return ((weight(0) + weight(1) + weight(2)) * bytes[4 * x]) / 255 + weight(3) > 0.5;
  });
  return (2 * column) / PIXELS - 1;
}

test('the mask’s edge is drawn to the picture’s own, if it has one there', () => {
  expect(edgeOf(new MaskBuilder().build(picture(0), outline(0.04), []), picture(0))).toBe(0);
  expect(edgeOf(new MaskBuilder().build(picture(-2), outline(0.04), []), picture(-2))).toBeCloseTo(0.04, 1.6);
});

test('an outline that flickers on a still picture is steadied, and one that moves with the picture is not held back', () => {
  const builder = new MaskBuilder();
  builder.build(picture(0), outline(0), []);
  expect(edgeOf(builder.build(picture(0), [], []), picture(0))).toBe(0);
  expect(edgeOf(builder.build(picture(0.5), outline(0.5), []), picture(0.5))).toBe(0.5);
});
