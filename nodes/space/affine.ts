import { defineProcess, field, output, vector, type Vector } from '../../src/core/node';

type Corners = Readonly<Record<`${'from' | 'to'}${'A' | 'B' | 'C'}`, Vector>>;

const corner = (doc: string, initial: Vector): ReturnType<typeof vector> =>
  vector(doc, { default: initial, slider: [-2, 2], rate: 'uniform' });

const vectorFrom = (part: (axis: 0 | 1 | 2) => number): Vector => [part(0), part(1), part(2)];
const minus = (a: Vector, b: Vector): Vector => vectorFrom((axis) => a[axis] - b[axis]);
const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = ([a, b, c]: Vector, [x, y, z]: Vector): Vector => [b * z - c * y, c * x - a * z, a * y - b * x];

/** A triangle's two sides from its first corner, its unit normal, and twice its area. */
function axesOf(a: Vector, b: Vector, c: Vector): { ab: Vector; ac: Vector; normal: Vector; area: number } {
  const ab = minus(b, a);
  const ac = minus(c, a);
  const across = cross(ab, ac);
  const area = Math.hypot(...across);
  return { ab, ac, area, normal: vectorFrom((axis) => across[axis] / area) };
}

function check(corners: Corners): string | undefined {
  const side = (['from', 'to'] as const).find((name) => {
    const { ab, ac, area } = axesOf(corners[`${name}A`], corners[`${name}B`], corners[`${name}C`]);
    // Any thinner or smaller, and a shader's floats could not tell its corners apart.
    return !(area > 1e-6 * Math.max(dot(ab, ab), dot(ac, ac), 1e-6));
  });
  return side && `${side}A, ${side}B and ${side}C lie on one line, so they make no triangle. Move one off that line.`;
}

export default defineProcess({
  doc: 'Carries what lies on one triangle to another, anywhere in space. Distance from the triangle’s plane is kept.',
  aliases: ['triangle map', 'three points', 'shear', 'place on a plane'],
  inputs: {
    source: field('What to carry.'),
    fromA: corner('The first corner of the triangle in the source.', [-1, -1, 0]),
    fromB: corner('Its second corner.', [1, 1, 0]),
    fromC: corner('Its third corner.', [1, -1, 0]),
    toA: corner('Where the first corner goes.', [-1, -1, 1]),
    toB: corner('Where the second corner goes.', [1, -1, -1]),
    toC: corner('Where the third corner goes.', [-1, 1, -1]),
  },
  outputs: { out: output('field', 'The whole field, moved with its triangle.') },
  // Rows of a matrix from (x, y, z, 1) to the offset back to the source. While they are zero, before there has been a
  // valid triangle, nothing moves.
  uniforms: { backX: 'vec4', backY: 'vec4', backZ: 'vec4' },
  // The square root of the largest row sum of this product bounds the matrix's largest singular value.
  stretch: () => 'sqrt(largest(abs(squared[0]) + abs(squared[1]) + abs(squared[2])))',
  check,
  mirrors: ({ fromA, fromB, fromC, toA, toB, toC }) =>
    axesOf(fromA, fromB, fromC).normal[2] * axesOf(toA, toB, toC).normal[2] < 0,
  evaluate: (corners) => {
    const problem = check(corners);
    if (problem) throw new Error(problem);
    const from = axesOf(corners.fromA, corners.fromB, corners.fromC);
    const to = axesOf(corners.toA, corners.toB, corners.toC);
    const alongB = cross(to.ac, to.normal);
    const alongC = cross(to.normal, to.ab);
    const inverseRow = (row: 0 | 1 | 2): number[] => {
      const weights = vectorFrom(
        (axis) =>
          (from.ab[row] * alongB[axis] + from.ac[row] * alongC[axis]) / to.area + from.normal[row] * to.normal[axis],
      );
      return [
        ...vectorFrom((axis) => weights[axis] - Number(axis === row)),
        corners.fromA[row] - dot(weights, corners.toA),
      ];
    };
    return { backX: inverseRow(0), backY: inverseRow(1), backZ: inverseRow(2) };
  },
  bodies: {
    out: ({ source }, { uniforms: { backX, backY, backZ } }) => `
      mat3x4 back = mat3x4(${backX}, ${backY}, ${backZ});
      mat3 linear = mat3(back) + mat3(1.0), squared = linear * transpose(linear);
      vec3 from = p + vec4(p, 1.0) * back;
      return ${source('from')};`,
  },
});
