// The text of a GLSL node: its `uniform` lines become ports, and its `main` a field.
import type { Port, Ports } from '../../core/node/ports';
import { declaredInputOf, type DeclaredInput } from './declared';
import { catchFault, clock, portName, type CodeDefinition } from './define';
import { fusedBody } from './fused';
import { CODE_LIMITS } from './limits';
import { isFunction, isVariable, outline, type Item, type Variable } from './outline';
import { withWholePowers } from './powers';
import { preprocess } from './preprocess';
import { salvagedInputs } from './salvage';
import { CodeError, textOf, normaliseNewlines } from './tokens';

const isInput = (item: Item): item is Variable => isVariable(item) && item.qualifiers.includes('uniform');

export function readField(code: string, sources: Ports): CodeDefinition {
  const lines = normaliseNewlines(code).split('\n');
  const fixedPorts = { ...sources, time: clock() };
  const declare = (variables: readonly Variable[]): Map<string, DeclaredInput> => {
    const inputs = new Map<string, DeclaredInput>();
    const taken = { ...fixedPorts } as Record<string, Port>;
    for (const variable of variables) {
      const { text: name, line } = variable.name;
      if (inputs.size === CODE_LIMITS.inputs) throw new CodeError(`It may have ${inputs.size} inputs at most.`, line);
      if ([...inputs.values()].some((other) => other.name === name))
        throw new CodeError(`${name} is declared twice.`, line);
      const declared = declaredInputOf(variable, lines[line - 1]);
      const port = portName(name, taken);
      inputs.set(port, declared);
      taken[port] = declared.port;
    }
    return inputs;
  };

  let inputs: Map<string, DeclaredInput> | undefined;
  const ports = (): Ports => {
    inputs ??= declare(salvagedInputs(lines));
    return {
      ...sources,
      ...Object.fromEntries([...inputs].map(([name, { port }]) => [name, port])),
      time: fixedPorts.time,
    };
  };
  return catchFault(ports, () => {
    const items = outline(withWholePowers(preprocess(code)));
    const unspaced = items
      .filter(isVariable)
      .find(({ type }) => /^uniform(float|int|bool|vec|field)/.test(textOf(type)));
    if (unspaced) throw new CodeError('A space is missing after uniform.', unspaced.name.line);
    const declared = declare(items.filter(isInput));
    const main = items.filter(isFunction).findLast(({ name }) => name === 'main');
    if (!main || !/^(const )?(in )?vec3 \w+$/.test(textOf(main.parameters)) || main.tokens[0]?.text === 'void')
      throw new CodeError('It needs a function vec4 main(vec3 p).', main?.tokens[0]?.line);
    const rest = items.filter((item) => !isInput(item));
    const body = fusedBody(rest, declared, 'time');
    inputs = declared;
    return body;
  });
}
