import { defineProcess, edges, field, output, resolution, stageBuffer, toggle, trigger } from '../../src/core/node';

export default defineProcess({
  doc: 'Holds a picture still, and takes a new one on a trigger.',
  aliases: ['hold', 'still', 'snapshot', 'sample and hold', 'pause', 'strobe'],
  inputs: {
    source: field('What to freeze.'),
    hold: toggle('Keeps the picture still. While this is off, the source runs through.', {
      default: true,
      socket: true,
    }),
    grab: trigger('Takes a new picture.', { socket: true }),
    resolution: resolution(),
    edges: edges(),
  },
  outputs: {
    out: output(
      'field',
      'The picture that it last took. It takes one as it starts, when a camera or file may not be ready.',
    ),
  },
  buffers: (settings, stage) => ({ held: { ...stageBuffer(settings, stage), state: true } }),
  kernels: [{ writes: 'held', when: 'takes', glsl: ({ source }) => `premultiply(${source('p')})` }],
  bodies: { out: (_, { buffers }) => `unpremultiply(${buffers.held('p')})` },
  create: () => {
    let empty = true;
    return {
      step: ({ hold, grab }) => {
        const takes = empty || !hold || grab.length > 0;
        empty = false;
        return { takes };
      },
      reset: () => void (empty = true),
    };
  },
});
