// One line of arithmetic as a field. Each spare letter in it becomes a knob.
import { quote } from '../../core/node/params';
import { motion, number, type Ports } from '../../core/node/ports';
import type { Declared } from './declared';
import { CLOCK_PERIOD, attempt, type CodeDefinition } from './define';
import { PROVIDED, fused } from './fused';
import { outline } from './outline';
import { withWholePowers } from './powers';
import { CodeError, checkSigns, isName, tokenize, type Token } from './tokens';
import { BUILT_IN, TYPE } from './words';

const COORDINATES = 'float x = p.x, y = p.y, z = p.z, r = length(p.xy);';
const GIVEN = /^([xyzrtp]|true|false)$/;

export function readExpression(code: string, sources: Ports): CodeDefinition {
  const tokens = tokenize(code).flatMap((token) => (token.text === '\n' ? [] : { ...token, line: 1 }));
  const names = tokens.filter((token, at) => isName(token) && tokens[at - 1]?.text !== '.').map(({ text }) => text);
  const letters = [...new Set(names.filter((name) => /^[a-z]$/i.test(name) && !GIVEN.test(name)))].toSorted();
  const knobs = letters.map((name): Declared => {
    const port = number(`The ${name} of the expression.`, { default: 1, slider: [-4, 4], socket: true });
    return { name, type: 'float', port: { ...port, title: name } };
  });
  const moving = motion({ speed: 1, period: CLOCK_PERIOD });
  const ports = (): Ports => ({
    ...sources,
    ...Object.fromEntries(knobs.map(({ name, port }) => [name, port])),
    ...moving,
    speed: { ...moving.speed, doc: 'How fast t runs.' },
    phase: { ...moving.phase, doc: 'Is added to t.' },
  });
  return attempt(ports, () => {
    if (tokens.length === 0) throw new CodeError('Write an expression, such as sin(10 * x + t).', 1);
    checkSigns(tokens);
    const sign = tokens.find(({ text }) => /^[;{}%^]$/.test(text))?.text;
    const advice = sign === '^' ? 'Write pow(a, b).' : sign === '%' ? 'Write mod(a, b).' : 'Use a GLSL node for more.';
    if (sign) throw new CodeError(`An expression has no ${sign}. ${advice}`, 1);
    const known = [GIVEN, TYPE, BUILT_IN];
    const unknown = names.find(
      (name) => name.length > 1 && !PROVIDED.has(name) && !known.some((all) => all.test(name)),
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
    return fused(outline(main), new Map(knobs.map((knob) => [knob.name, knob])), 'phase');
  });
}
