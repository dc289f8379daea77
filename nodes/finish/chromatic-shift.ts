import { angle, choice, count, defineField, field, float, number, vector } from '../../src/core/node';

export default defineField({
  doc: 'Pulls the colours of the spectrum apart, as a cheap lens or a prism does.',
  aliases: ['rgb shift', 'rgb split', 'chromatic aberration', 'fringe', 'prism', 'dispersion'],
  inputs: {
    source: field('What to split. It is worked out once for each sample.'),
    mode: choice('Whether red moves outwards from a centre, or all one way. Blue moves against it.', [
      'radial',
      'linear',
    ]),
    amount: number('How far red moves. In radial mode, that is one unit from the centre.', {
      default: 0.01,
      slider: [-0.05, 0.05],
    }),
    angle: angle('Which way red moves, anticlockwise from the right.', { only: { mode: ['linear'] } }),
    centre: vector('Where nothing moves.', { default: [0, 0, 0], only: { mode: ['radial'] } }),
    samples: count('Three split red, green and blue. More spread a smooth spectrum.', { default: 3, min: 3, max: 24 }),
  },
  cost: 2,
  samples: ({ samples }) => samples,
  glsl: (inputs) => `
    vec3 shift = ${inputs.amount} * ${inputs.mode === 'radial' ? `(p - ${inputs.centre})` : `vec3(${inputs.angleTurn}, 0.0)`};
    vec3 sum = vec3(0.0), total = vec3(0.0);
    float alpha = 0.0;
    for (int index = 0; index < ${inputs.samples}; index++) {
      float along = float(index) * ${float(2 / (inputs.samples - 1))} - 1.0;
      vec3 weights = max(1.0 - abs(along - vec3(1.0, 0.0, -1.0)), 0.0);
      vec4 seen = premultiply(${inputs.source('p - along * shift')});
      sum += weights * seen.rgb;
      total += weights;
      alpha = max(alpha, seen.a);
    }
    return unpremultiply(vec4(sum / total, alpha));`,
});
