import octree from '../../shaders/octree.glsl?raw';
import { defineProcess, float, number, output, points, rule, vector, type BufferSpec } from '../../src/core/node';

const uniform = { rate: 'uniform' } as const;
const INDEX = '(int(gl_FragCoord.y) * 512 + int(gl_FragCoord.x))';
/** The cube is this many cells wide. */
const CELLS = 64;

const treeBuffer = (nodes: number): BufferSpec => ({
  size: [512, Math.ceil(nodes / 512)],
  precision: 'float',
  filter: 'nearest',
});

export default defineProcess({
  doc: 'Draws points to one another, by the inverse square of the distance. Wire it to their rules, and them back to it.',
  aliases: ['n-body', 'galaxy', 'self gravity', 'mutual attraction', 'barnes-hut', 'stars', 'orbit'],
  inputs: {
    points: points('What attracts: any number of points, which share the strength.', { delayed: true }),
    strength: number('The speed that they gain in a second, from 1 away from them all. Negative repels.', {
      default: 0.15,
      slider: [-1, 1],
    }),
    radius: number('Within this distance the pull eases off. It is never less than a hundredth of the size.', {
      default: 0.05,
      min: 0,
      slider: [0.02, 1],
      curve: 'log',
    }),
    centre: vector('The middle of the cube in which the pull is worked out finely.', {
      default: [0, 0, 0],
      ...uniform,
    }),
    size: number('The width of that cube. Points outside it still attract, in larger groups.', {
      default: 4,
      min: 0.001,
      slider: [1, 40],
      curve: 'log',
      ...uniform,
    }),
    rules: rule('Rules that act before this one.'),
  },
  outputs: { out: output('rule', 'Those rules and this one.') },
  uses: [octree],
  cost: 6,
  buffers: () => ({
    // Points are added up from the middle of their cell, since some devices can only add in half floats.
    offsets: { ...treeBuffer(CELLS ** 3), state: true, blended: true },
    cells: treeBuffer(CELLS ** 3),
    fine: treeBuffer(8 ** 5),
    coarse: treeBuffer(8 ** 3),
    tree: treeBuffer((CELLS ** 3 - 1) / 7),
  }),
  kernels: [
    {
      kind: 'scatter',
      writes: 'offsets',
      over: 'points',
      marks: 'pixel',
      glsl: ({ centre, size }) => `
        vec3 place = p - ${centre};
        ivec3 cell = treeCellAt(place, ${size});
        vec2 texel = vec2(treeTexel(mortonOf(cell))) + 0.5;
        return Mark((texel / 256.0 - 1.0) * STAGE, vec2(0.0), 0.0, vec4(place - treeCellMiddle(cell, ${size}), 1.0));`,
    },
    {
      writes: 'cells',
      glsl: ({ size }, { buffers }) => `
        vec4 sum = ${buffers.offsets.texel('ivec2(gl_FragCoord.xy)')};
        return sum + vec4(sum.w * treeCellMiddle(treeCellOf(${INDEX}), ${size}), 0.0);`,
    },
    { writes: 'fine', glsl: (_, { buffers }) => `sumOf(${buffers.cells.sampler}, 8 * ${INDEX}, 8)` },
    { writes: 'coarse', glsl: (_, { buffers }) => `sumOf(${buffers.fine.sampler}, 64 * ${INDEX}, 64)` },
    {
      writes: 'tree',
      glsl: (_, { buffers }) => `treeNode(${INDEX}, ${buffers.fine.sampler}, ${buffers.coarse.sampler})`,
    },
  ],
  bodies: {
    out: ({ points: masses, rules, strength, radius, centre, size }, { buffers: { tree, cells } }) => `
      point = ${rules('point')};
      vec3 pull = pullAt(p - ${centre}, ${tree.sampler}, ${cells.sampler}, ${size}, max(${radius}, 0.01 * ${size}));
      point.velocity += pull * ${strength} * STEP / ${float(Math.max(1, masses.count))};
      return point;`,
  },
});
