import near from '../../shaders/near.glsl?raw';
import tetrahedron from '../../shaders/tetrahedron.glsl?raw';
import { choice, defineField, field, number } from '../../src/core/node';

/** On a face of size 1: half the height of the picture, and how far its middle lies towards the face's point. */
const FITS = {
  cover: { height: 'max(2.0 * TETRA_INRADIUS, TETRA_HALF_EDGE / STAGE.x)', lift: '0.0' },
  // The largest rectangle stands on the level edge, and its other two corners touch the slopes.
  contain: { height: 'TETRA_HALF_EDGE / (STAGE.x + 2.0 / sqrt(3.0))', lift: 'height - TETRA_INRADIUS' },
};

export default defineField({
  doc: 'Puts a flat picture on a face of a tetrahedron, upright and the right way round when seen from outside.',
  aliases: ['tetrahedron', 'triangle', 'decal', 'holohedron'],
  inputs: {
    source: field('The picture: what the stage would show of it.'),
    face: choice(
      'A face lies opposite its corner: 1 is (1, 1, 1), 2 is (-1, -1, 1), 3 is (1, -1, -1) and 4 is (-1, 1, -1).',
      ['1', '2', '3', '4', 'all'],
    ),
    size: number('Multiplies the corners. Below 0 it gives the dual tetrahedron.', { default: 1, slider: [-2, 2] }),
    width: number('The distance from the face at which it has faded out.', { default: 0.1, min: 0 }),
    fit: choice('Fills the face and crops the picture, or shows all of the picture.', ['cover', 'contain']),
  },
  uses: [near, tetrahedron],
  cost: 2,
  glsl: ({ source, face, size, width, fit }) => {
    const opposite = (face === 'all' ? ['1', '2', '3', '4'] : [face])
      .map((corner) => `tetraCorner(${corner}, ${size})`)
      .reduce((one, other) => `nearerFace(p, ${one}, ${other})`);
    return `
      vec3 opposite = ${opposite};
      float height = ${FITS[fit].height}, lift = ${FITS[fit].lift};
      vec2 place = (overFace(p, opposite, ${size}).xy / max(abs(${size}), 1e-6) - vec2(0.0, opposite.y * lift)) / height;
      vec3 from = vec3(clamp(place, -STAGE, STAGE), 0.0);
      float gap = max(gapToFace(p, opposite, ${size}), distance(place, from.xy) * height * abs(${size}));
      return keptNear(${source('from')}, gap, ${width});`;
  },
});
