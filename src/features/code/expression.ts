// One line of arithmetic as a field. Each letter that is not predefined becomes a knob.
import { quote } from '../../core/node/params';
import { motion, number, type Ports } from '../../core/node/ports';
import type { DeclaredInput } from './declared';
import { CLOCK_PERIOD, catchFault, type CodeDefinition } from './define';
import { PROVIDED, fusedBody } from './fused';
import { outline } from './outline';
import { withWholePowers } from './powers';
import { CodeError, checkPunctuation, isName, tokenize, type Token } from './tokens';
import { BUILT_IN, TYPE } from './words';

const COORDINATES = 'float x = p.x, y = p.y, z = p.z, r = length(p.xy);';
const PREDEFINED = /^([xyzrtp]|true|false)$/;

export function readExpression(code: string, sources: Ports): CodeDefinition {
  const tokens = tokenize(code).flatMap((token) => (token.text === '\n' ? [] : { ...token, line: 1 }));
  const names = tokens.filter((token, at) => isName(token) && tokens[at - 1]?.text !== '.').map(({ text }) => text);
  const letters = [...new Set(names.filter((name) => /^[a-z]$/i.test(name) && !PREDEFINED.test(name)))].toSorted();
  const knobs = letters.map((name): DeclaredInput => {
    const port = number(`The ${name} of the expression.`, { default: 1, slider: [-4, 4], socket: true });
    return { name, type: 'float', port: { ...port, title: name } };
  });
  const motionPorts = motion({ speed: 1, period: CLOCK_PERIOD });
  const ports = (): Ports => ({
    ...sources,
    ...Object.fromEntries(knobs.map(({ name, port }) => [name, port])),
    ...motionPorts,
    speed: { ...motionPorts.speed, doc: 'How fast t runs.' },
    phase: { ...motionPorts.phase, doc: 'Is added to t.' },
  });
  return catchFault(ports, () => {
    if (tokens.length === 0) throw new CodeError('Write an expression, such as sin(10 * x + t).', 1);
    checkPunctuation(tokens);
    const forbidden = tokens.find(({ text }) => /^[;{}%^]$/.test(text))?.text;
    const advice =
      forbidden === '^' ? 'Write pow(a, b).' : forbidden === '%' ? 'Write mod(a, b).' : 'Use a GLSL node for more.';
    if (forbidden) throw new CodeError(`An expression has no ${forbidden}. ${advice}`, 1);
    const known = [PREDEFINED, TYPE, BUILT_IN];
    const unknown = names.find(
      (name) => name.length > 1 && !PROVIDED.has(name) && !known.some((pattern) => pattern.test(name)),
    );
    if (unknown) throw new CodeError(`${quote(unknown)} means nothing here. A knob has a single letter.`, 1);
    // GLSL will not multiply a float by 2.
    const floats = tokens.map((token, at): Token => {
      const isWhole = /^\d+$/.test(token.text) && tokens[at - 1]?.text !== '[';
      return isWhole ? { ...token, text: `${token.text}.0` } : token;
    });
    const main = [
      ...tokenize(`vec4 main(vec3 p) { ${COORDINATES} return colourOf((`),
      ...withWholePowers(floats),
      ...tokenize(')); }'),
    ];
    return fusedBody(outline(main), new Map(knobs.map((knob) => [knob.name, knob])), 'phase');
  });
}
