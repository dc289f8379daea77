// How large a function is once a driver has inlined its calls.
import { CODE_LIMITS } from './limits';
import { isRoutine, isVariable, type Item } from './outline';
import { CodeError, type Token } from './tokens';

export interface InlinedSize {
  tokens: number;
  /** How often it calls each of the functions that were asked about. */
  calls: Map<string, number>;
}

/** The first values of globals count too. Overloads count as their heaviest. Refuses what would stall a driver. */
export function weigh(items: readonly Item[], entry: string, counted: readonly string[] = []): InlinedSize {
  const bodies = new Map<string, Token[][]>();
  for (const { name, body } of items.filter(isRoutine)) bodies.set(name, [...(bodies.get(name) ?? []), body]);
  const known = new Map(
    counted.map((name): [string, InlinedSize] => [name, { tokens: 0, calls: new Map([[name, 1]]) }]),
  );

  const ofBody = (body: readonly Token[], depth: number): InlinedSize => {
    const weight: InlinedSize = { tokens: body.length, calls: new Map() };
    for (const [at, token] of body.entries()) {
      const called = body[at + 1]?.text === '(' ? ofFunction(token, depth + 1) : undefined;
      weight.tokens += called?.tokens ?? 0;
      for (const [name, times] of called?.calls ?? []) weight.calls.set(name, (weight.calls.get(name) ?? 0) + times);
      if (weight.tokens > CODE_LIMITS.inlinedTokens)
        throw new CodeError('With its calls written out, it is too large to compile in good time.', token.line);
    }
    return weight;
  };
  const ofFunction = ({ text: name, line }: Token, depth: number): InlinedSize | undefined => {
    if (known.has(name) || !bodies.has(name)) return known.get(name);
    if (depth > CODE_LIMITS.nesting)
      throw new CodeError(`Calls are nested more than ${CODE_LIMITS.nesting} deep.`, line);
    // An overload may call one that came before it.
    let heaviest: InlinedSize = { tokens: 0, calls: new Map() };
    for (const body of bodies.get(name) ?? []) {
      known.set(name, heaviest);
      const weight = ofBody(body, depth);
      if (weight.tokens > heaviest.tokens) heaviest = weight;
    }
    return known.set(name, heaviest).get(name);
  };
  const call = [entry, '('].map((text) => ({ text, line: 1 }));
  return ofBody([...items.filter(isVariable).flatMap(({ value = [] }) => value), ...call], 0);
}
