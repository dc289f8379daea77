import { count, defineLayout, toggle } from '../../src/core/node';
import { MOST_LEDS, layoutOf } from '../../src/features/leds/layouts/layout';

export default defineLayout({
  doc: 'LEDs around a circle, starting at the top.',
  aliases: ['circle', 'hoop', 'led'],
  inputs: {
    count: count('How many LEDs.', { default: 24, min: 1, max: MOST_LEDS, slider: [1, 300] }),
    clockwise: toggle('Which way the wire runs.', { default: true }),
  },
  layout: ({ count: leds, clockwise }) =>
    layoutOf(leds, (index) => {
      const turn = ((clockwise ? 2 : -2) * Math.PI * index) / leds;
      return [Math.sin(turn), Math.cos(turn), 0];
    }),
});
