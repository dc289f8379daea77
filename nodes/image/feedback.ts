import {
  angle,
  defineProcess,
  edges,
  field,
  number,
  output,
  reset,
  resolution,
  stageBuffer,
  vector,
} from '../../src/core/node';

export default defineProcess({
  doc: 'Gives what it was fed one step ago, faded and moved, so that a picture can loop back into itself.',
  aliases: ['trails', 'loop', 'echo', 'previous'],
  inputs: {
    next: field('What to give in the next step. Wire the end of the loop here.', { delayed: true }),
    keep: number('The share of its opacity that survives each step.', {
      default: 0.95,
      min: 0,
      max: 1,
      slider: [0.5, 1],
    }),
    zoom: number('How much it grows each step.', { default: 1, min: 0.01, slider: [0.95, 1.05] }),
    rotate: angle('How far it turns each step, anticlockwise.', { slider: [-5, 5] }),
    drift: vector('How far it moves each step.', { default: [0, 0, 0], slider: [-0.02, 0.02] }),
    resolution: resolution(),
    edges: edges('transparent'),
    reset: reset('Empties it. It also starts empty.'),
  },
  outputs: { out: output('field', 'The last step’s picture.') },
  buffers: (settings, stage) => ({ held: { ...stageBuffer(settings, stage), precision: 'float', state: true } }),
  kernels: [{ writes: 'held', copies: 'next', glsl: ({ next }) => `premultiply(${next('p')})` }],
  bodies: {
    out: ({ keep, zoom, rotateTurn, drift }, { buffers, once }) => `
      vec2 turn = ${once('vec2', `${rotateTurn} / ${zoom}`)};
      vec2 from = mat2(turn.x, -turn.y, turn.y, turn.x) * (p.xy - ${drift}.xy);
      return unpremultiply(${buffers.held('vec3(from, 0.0)')} * ${keep});`,
  },
});
