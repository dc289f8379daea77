import { choice, defineValue, motion, number, output, wrap } from '../../src/core/node';

/** Each wave runs from 0 to 1. `width` is where the triangle peaks, and where the square falls. */
const WAVES = {
  sine: (at: number): number => 0.5 - 0.5 * Math.cos(2 * Math.PI * at),
  triangle: (at: number, width: number): number => (at < width ? at / width : (1 - at) / (1 - width)),
  saw: (at: number): number => at,
  square: (at: number, width: number): number => Number(at < width),
};

export default defineValue({
  doc: 'A number that swings to and fro between two values.',
  aliases: ['oscillator', 'cycle', 'phasor', 'wave', 'animate'],
  inputs: {
    wave: choice('The shape of one cycle.', ['sine', 'triangle', 'saw', 'square']),
    low: number('Where the swing starts.', { default: 0, slider: [-1, 1] }),
    high: number('Where it turns back.', { default: 1, slider: [-1, 1] }),
    width: number('The share of a cycle spent rising, or high.', {
      default: 0.5,
      min: 0,
      max: 1,
      only: { wave: ['triangle', 'square'] },
    }),
    ...motion({ speed: 0.25 }),
  },
  outputs: { out: output('number', 'The present value.') },
  value: ({ wave, low, high, width, phase }) => ({ out: low + (high - low) * WAVES[wave](wrap(phase, 1), width) }),
});
