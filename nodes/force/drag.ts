import { defineRule, number, vector } from '../../src/core/node';

export default defineRule({
  doc: 'Slows points to the speed of the air around them.',
  aliases: ['air', 'damping', 'resistance', 'wind', 'friction'],
  inputs: {
    drag: number('How quickly they lose speed.', { default: 1, unit: '/s', min: 0, slider: [0, 5] }),
    wind: vector('The velocity of the air, in field units a second.', { default: [0, 0, 0] }),
  },
  glsl: ({ drag, wind }) => `
    point.velocity = mix(${wind}, point.velocity, exp(-${drag} * STEP));
    return point;`,
});
