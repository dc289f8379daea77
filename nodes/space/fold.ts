import near from '../../shaders/near.glsl?raw';
import tetrahedron from '../../shaders/tetrahedron.glsl?raw';
import { choice, defineField, field, number } from '../../src/core/node';

export default defineField({
  doc: 'Folds a square along its diagonal, and lays it over an edge of a tetrahedron and the two faces that meet there.',
  aliases: ['tetrahedron', 'crease', 'wrap', 'holohedron'],
  inputs: {
    source: field('What to fold: the square from -1 to 1 of its z = 0 plane.'),
    edge: choice(
      'The two corners that the crease joins: 1 is (1, 1, 1), 2 is (-1, -1, 1), 3 is (1, -1, -1) and 4 is (-1, 1, -1).',
      ['1-2', '1-3', '1-4', '2-3', '2-4', '3-4'],
    ),
    size: number('Multiplies the corners. Below 0 it gives the dual tetrahedron.', { default: 1, slider: [-2, 2] }),
    width: number('The distance from the faces at which it has faded out.', { default: 0.1, min: 0 }),
  },
  uses: [near, tetrahedron],
  cost: 2,
  glsl: ({ source, edge, size, width }) => {
    const others = ['1', '2', '3', '4'].filter((corner) => !edge.includes(corner));
    return `
      // Seen from straight over an edge, its two faces make exactly a square, with that edge as a diagonal.
      vec3 one = tetraCorner(${others[0]}, ${size}), other = tetraCorner(${others[1]}, ${size});
      vec2 square = seenFrom(p, -0.5 * (one + other)).xy / max(abs(${size}), 1e-6);
      vec3 from = vec3(clamp(square, -1.0, 1.0), 0.0);
      return keptNear(${source('from')}, gapToFace(p, nearerFace(p, one, other), ${size}), ${width});`;
  },
});
