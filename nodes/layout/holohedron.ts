import { choice, count, defineLayout } from '../../src/core/node';
import { holohedron } from '../../src/features/leds/layouts/holohedron';

export default defineLayout({
  doc: 'A sculpture of LEDs on circles on the faces of nested tetrahedra.',
  aliases: ['cosmoscope', 'tetrahedron', 'sculpture', 'led'],
  inputs: {
    form: choice(
      'The whole, whose outer tetrahedron has size 0.577, or one tetrahedron of size 1 with its faces filled.',
      ['holohedron', 'tetrahedron'],
    ),
    count: count('How many LEDs.', { default: 2000, min: 1, max: 200_000, slider: [100, 10_000] }),
  },
  layout: (inputs) => holohedron(inputs.form, inputs.count),
});
