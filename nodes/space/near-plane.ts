import near from '../../shaders/near.glsl?raw';
import { defineField, field, number } from '../../src/core/node';

export default defineField({
  doc: 'Keeps a field near z = 0 and fades it away from that plane.',
  aliases: ['slice', 'slab', 'sheet', 'z proximal'],
  inputs: {
    source: field('What to keep.', { default: '#ffffff' }),
    width: number('The distance from the plane at which it has faded out.', { default: 0.1, min: 0 }),
  },
  uses: [near],
  glsl: ({ source, width }) => `keptNear(${source('p')}, p.z, ${width})`,
});
