import { choice, defineProcess, edges, field, output, resolution, stageBuffer } from '../../src/core/node';

export default defineProcess({
  doc: 'Holds a field as a flat picture of the stage, so that sampling it many times costs little.',
  aliases: ['texture', 'cache', 'flatten', 'downsample'],
  inputs: {
    source: field('What to hold.'),
    resolution: resolution(),
    edges: edges(),
    filter: choice('How it is read between its pixels.', ['linear', 'nearest']),
  },
  outputs: { out: output('field', 'The picture.') },
  buffers: (settings, stage) => ({ held: { ...stageBuffer(settings, stage), filter: settings.filter } }),
  kernels: [{ writes: 'held', glsl: ({ source }) => `premultiply(${source('p')})` }],
  bodies: { out: (_, { buffers }) => `unpremultiply(${buffers.held('p')})` },
});
