import { clamp, defineValue, number, output, toggle } from '../../src/core/node';

/** Caps the unclamped input, in lengths of its range, so that the steepest curve stays finite. */
const MOST_OVERSHOOT = 1e12;

export default defineValue({
  doc: 'Carries a number from one range into another.',
  aliases: ['map range', 'scale', 'zmap', 'remap', 'fit', 'clamp'],
  inputs: {
    value: number('The number to carry.', { default: 0, socket: true }),
    fromLow: number('Where its own range starts.', { default: 0, slider: [-1, 1] }),
    fromHigh: number('Where its own range ends; if both ends are equal, it jumps there.', {
      default: 1,
      slider: [-1, 1],
    }),
    toLow: number('What the start becomes.', { default: 0, slider: [-4, 4] }),
    toHigh: number('What the end becomes.', { default: 1, slider: [-4, 4] }),
    curve: number('Lingers near the start above 1, and hurries from it below.', {
      default: 1,
      min: 0.05,
      max: 20,
      slider: [0.2, 5],
      curve: 'log',
    }),
    clamp: toggle('Keeps the result inside the new range.', { default: true }),
  },
  outputs: { out: output('number', 'The number in its new range.') },
  value: ({ value, fromLow, fromHigh, toLow, toHigh, curve, clamp: clamps }) => {
    const share = fromLow === fromHigh ? Number(value > fromLow) : (value - fromLow) / (fromHigh - fromLow);
    const limited = clamps ? clamp(share, 0, 1) : clamp(share, -MOST_OVERSHOOT, MOST_OVERSHOOT);
    return { out: toLow + (toHigh - toLow) * Math.sign(limited) * Math.abs(limited) ** curve };
  },
});
