import { count, defineLayout } from '../../src/core/node';
import { MOST_LEDS, layoutOf } from '../../src/features/leds/layouts/layout';

export default defineLayout({
  doc: 'LEDs in a line, from left to right.',
  aliases: ['line', 'tape', 'string', 'led'],
  inputs: { count: count('How many LEDs.', { default: 60, min: 1, max: MOST_LEDS, slider: [1, 600] }) },
  layout: ({ count: leds }) => layoutOf(leds, (index) => [(2 * index + 1 - leds) / Math.max(1, leds - 1), 0, 0]),
});
