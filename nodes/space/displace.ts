import geometry from '../../shaders/geometry.glsl?raw';
import { angle, choice, defineField, field, number, vector } from '../../src/core/node';

export default defineField({
  doc: 'Pushes one field about by the colours of another.',
  aliases: ['modulate', 'warp', 'distort', 'repos'],
  inputs: {
    source: field('What to push.'),
    by: field('What pushes it, except where it is transparent.'),
    mode: choice('Red, green and blue push along x, y and z; or brightness sets how far, or at what angle.', [
      'channels',
      'brightness',
      'angle',
    ]),
    amount: number('How strong the push is, as a distance where the stage is 2 tall.', {
      default: 0.25,
      slider: [-1, 1],
    }),
    mid: number('The level that pushes nowhere.', { default: 0.5, only: { mode: ['channels', 'brightness'] } }),
    axes: vector('Multiplies the push along x, y and z.', { default: [1, 1, 1], only: { mode: ['channels'] } }),
    angle: angle('Which way white pushes, anticlockwise from the right.', { only: { mode: ['brightness', 'angle'] } }),
    tilt: angle('How far the push points out of the screen, along z at 90.', {
      slider: [-90, 90],
      only: { mode: ['brightness', 'angle'] },
    }),
  },
  uses: [geometry],
  stretch: ({ mode, amount, axes }, { steepening }) => {
    const perLevel = mode === 'channels' ? `largest(abs(${axes}))` : mode === 'angle' ? 'TAU' : '1.0';
    return steepening({ by: `abs(${amount}) * ${perLevel}`, amount: '1.0' });
  },
  glsl: (inputs, { once }) => {
    const by = inputs.by('p');
    const push = {
      channels: () => `(${by}.rgb - ${inputs.mid}) * ${inputs.axes}`,
      brightness: () =>
        `(luma(${by}.rgb) - ${inputs.mid}) * ${once('vec3', `heading(${inputs.angleTurn}, ${inputs.tiltTurn})`)}`,
      angle: () => `heading(turnOf(${inputs.angle} + 360.0 * luma(${by}.rgb)), ${inputs.tiltTurn})`,
    }[inputs.mode];
    return `
      vec3 from = p - ${inputs.amount} * clamp(${by}.a, 0.0, 1.0) * ${push()};
      return ${inputs.source('from')};`;
  },
});
