import { defineField, field, number } from '../../src/core/node';

export default defineField({
  doc: 'Stretches the tones between a black point and a white point, and clips the rest.',
  aliases: ['gamma', 'range', 'remap', 'clamp'],
  inputs: {
    source: field('What to adjust.'),
    black: number('The tone that becomes darkest.', { default: 0 }),
    white: number('The tone that becomes brightest.', { default: 1 }),
    gamma: number('Lifts the middle tones above 1, and sinks them below.', {
      default: 1,
      min: 0.01,
      max: 100,
      slider: [0.2, 5],
      curve: 'log',
    }),
    low: number('What the black point comes out as.', { default: 0 }),
    high: number('What the white point comes out as.', { default: 1 }),
  },
  // Some drivers compute pow(0, y) as a power of the smallest float, which a high gamma would lift to grey.
  glsl: ({ source, black, white, gamma, low, high }, { once }) => `
    float steepness = ${once('float', `1.0 / (abs(${white} - ${black}) < 1e-6 ? 1e-6 : ${white} - ${black})`)};
    vec3 tone = clamp((${source('p')}.rgb - ${black}) * steepness, 0.0, 1.0);
    tone = mix(pow(max(tone, 1e-30), vec3(${once('float', `1.0 / ${gamma}`)})), vec3(0.0), equal(tone, vec3(0.0)));
    return vec4(${low} + (${high} - ${low}) * tone, ${source('p')}.a);`,
});
