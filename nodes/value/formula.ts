import { codePort, defineCodeNode } from '../../src/features/code/define';
import { readFormula } from '../../src/features/code/formula';

export default defineCodeNode({
  doc: 'One line of arithmetic on plain numbers, for any input. Each letter becomes a knob, but for t, the time.',
  aliases: ['expr', 'equation', 'calculate', 'maths', 'function'],
  sources: { code: codePort('Such as a * sin(tau * t) + b, or x > 0.5 ? 1 : 0.', 'a * sin(t) + b', 'line') },
  read: ([code = ''], sources) => readFormula(code, sources),
});
