import { count, defineLayout, number } from '../../src/core/node';
import { MOST_LEDS, layoutOf } from '../../src/features/leds/layouts/layout';

export default defineLayout({
  doc: 'LEDs wound evenly around a ball, from the top to the bottom.',
  aliases: ['ball', 'globe', 'led'],
  inputs: {
    count: count('How many LEDs.', { default: 600, min: 1, max: MOST_LEDS, slider: [1, 5000] }),
    turns: number('How often the wire goes round. At 0, its turns are as far apart as its LEDs.', {
      default: 0,
      min: 0,
      slider: [0, 60],
    }),
  },
  layout: ({ count: leds, turns }) =>
    layoutOf(leds, (index) => {
      const y = 1 - (2 * index + 1) / leds;
      const turn = Math.acos(y) * (2 * turns || Math.sqrt(Math.PI * leds));
      return [Math.sqrt(1 - y * y) * Math.sin(turn), y, Math.sqrt(1 - y * y) * Math.cos(turn)];
    }),
});
