import { count, defineField, field, float, number, wrap } from '../../src/core/node';

function branch(branchIndex: number): ReturnType<typeof field> {
  return field(`What shows at index ${branchIndex}.`, {
    needed: (inputs) => wrap(Number(inputs.index), Number(inputs.count)) === branchIndex,
  });
}

export default defineField({
  doc: 'Shows one of several fields, and rests the others.',
  aliases: ['select', 'choose', 'cut', 'router', 'selector'],
  inputs: {
    a: branch(0),
    b: branch(1),
    c: { ...branch(2), only: { count: [3, 4] } },
    d: { ...branch(3), only: { count: [4] } },
    // Within these limits, the GPU's 32-bit floats and the scheduler's doubles agree on the remainder.
    index: number('Which to show, from 0; after the last comes the first again.', {
      default: 0,
      min: -1e6,
      max: 1e6,
      slider: [0, 3],
      integer: true,
      rate: 'uniform',
      socket: true,
    }),
    count: count('How many fields take turns.', { default: 4, min: 2, max: 4 }),
  },
  keepsDistance: true,
  glsl: ({ a, b, c, d, index, count: length }) => {
    const branches = [a, b, c, d]
      .slice(0, length)
      .map((sample, branchIndex) =>
        branchIndex + 1 < length ? `place < ${float(branchIndex + 1)} ? ${sample('p')}` : sample('p'),
      );
    return `
      float place = mod(${index} + 0.5, ${float(length)});
      return ${branches.join(' : ')};`;
  },
});
