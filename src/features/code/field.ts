// The text of a GLSL node: its `uniform` lines become ports, and its `main` a field.
import type { Port, Ports } from '../../core/node/ports';
import { declaredOf, type Declared } from './declared';
import { attempt, clock, portName, type CodeDefinition } from './define';
import { fused } from './fused';
import { CODE_LIMITS } from './limits';
import { isRoutine, isVariable, outline, type Item, type Variable } from './outline';
import { withWholePowers } from './powers';
import { preprocess } from './preprocess';
import { salvagedInputs } from './salvage';
import { CodeError, textOf, withPlainLines } from './tokens';

const isInput = (item: Item): item is Variable => isVariable(item) && item.qualifiers.includes('uniform');

export function readField(code: string, sources: Ports): CodeDefinition {
  const lines = withPlainLines(code).split('\n');
  const own = { ...sources, time: clock() };
  const declare = (variables: readonly Variable[]): Map<string, Declared> => {
    const inputs = new Map<string, Declared>();
    const taken = { ...own } as Record<string, Port>;
    for (const variable of variables) {
      const { text: name, line } = variable.name;
      if (inputs.size === CODE_LIMITS.inputs) throw new CodeError(`It may have ${inputs.size} inputs at most.`, line);
      if ([...inputs.values()].some((other) => other.name === name))
        throw new CodeError(`${name} is declared twice.`, line);
      const declared = declaredOf(variable, lines[line - 1]);
      const port = portName(name, taken);
      inputs.set(port, declared);
      taken[port] = declared.port;
    }
    return inputs;
  };

  let inputs: Map<string, Declared> | undefined;
  const ports = (): Ports => {
    inputs ??= declare(salvagedInputs(lines));
    return { ...sources, ...Object.fromEntries([...inputs].map(([name, { port }]) => [name, port])), time: own.time };
  };
  return attempt(ports, () => {
    const items = outline(withWholePowers(preprocess(code)));
    const glued = items.filter(isVariable).find(({ type }) => /^uniform(float|int|bool|vec|field)/.test(textOf(type)));
    if (glued) throw new CodeError('A space is missing after uniform.', glued.name.line);
    const declared = declare(items.filter(isInput));
    const main = items.filter(isRoutine).findLast(({ name }) => name === 'main');
    if (!main || !/^(const )?(in )?vec3 \w+$/.test(textOf(main.parameters)) || main.tokens[0]?.text === 'void')
      throw new CodeError('It needs a function vec4 main(vec3 p).', main?.tokens[0]?.line);
    const rest = items.filter((item) => !isInput(item));
    const body = fused(rest, declared, 'time');
    inputs = declared;
    return body;
  });
}
