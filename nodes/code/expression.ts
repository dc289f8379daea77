import { defineCodeNode, codePort } from '../../src/features/code/define';
import { readExpression } from '../../src/features/code/expression';

export default defineCodeNode({
  doc: 'One line of arithmetic in x, y, z and t. Any other letter becomes a knob, but for r, the distance from the middle.',
  aliases: ['formula', 'expr', 'equation', 'maths', 'function'],
  sources: {
    code: codePort('A number gives a grey, and a vec3 or a vec4 a colour.', '0.5 + 0.5 * sin(12 * a * r - t)', 'line'),
  },
  read: ([code = ''], sources) => readExpression(code, sources),
});
