// How large a function is once a driver has inlined its calls.
import { CODE_LIMITS } from './limits';
import { isFunction, isVariable, type Item } from './outline';
import { CodeError, type Token } from './tokens';

interface InlinedSize {
  tokens: number;
  /** How often each of the `counted` functions is called. */
  calls: Map<string, number>;
}

/**
 * Measures `entry` and the globals' initialisers, taking the largest of a function's overloads. Throws for code that
 * would stall a driver.
 */
export function measureInlinedSize(
  items: readonly Item[],
  entry: string,
  counted: readonly string[] = [],
): InlinedSize {
  const bodies = new Map<string, Token[][]>();
  for (const { name, body } of items.filter(isFunction)) bodies.set(name, [...(bodies.get(name) ?? []), body]);
  const sizes = new Map(
    counted.map((name): [string, InlinedSize] => [name, { tokens: 0, calls: new Map([[name, 1]]) }]),
  );

  const ofBody = (body: readonly Token[], depth: number): InlinedSize => {
    const size: InlinedSize = { tokens: body.length, calls: new Map() };
    for (const [at, token] of body.entries()) {
      const called = body[at + 1]?.text === '(' ? ofFunction(token, depth + 1) : undefined;
      size.tokens += called?.tokens ?? 0;
      for (const [name, times] of called?.calls ?? []) size.calls.set(name, (size.calls.get(name) ?? 0) + times);
      if (size.tokens > CODE_LIMITS.inlinedTokens)
        throw new CodeError('With its calls written out, it is too large to compile in good time.', token.line);
    }
    return size;
  };
  const ofFunction = ({ text: name, line }: Token, depth: number): InlinedSize | undefined => {
    if (sizes.has(name) || !bodies.has(name)) return sizes.get(name);
    if (depth > CODE_LIMITS.nesting)
      throw new CodeError(`Calls are nested more than ${CODE_LIMITS.nesting} deep.`, line);
    // An overload may call one that came before it.
    let largest: InlinedSize = { tokens: 0, calls: new Map() };
    for (const body of bodies.get(name) ?? []) {
      sizes.set(name, largest);
      const size = ofBody(body, depth);
      if (size.tokens > largest.tokens) largest = size;
    }
    return sizes.set(name, largest).get(name);
  };
  const call = [entry, '('].map((text) => ({ text, line: 1 }));
  return ofBody([...items.filter(isVariable).flatMap(({ value = [] }) => value), ...call], 0);
}
