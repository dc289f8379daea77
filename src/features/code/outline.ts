// Sorts the top level of a shader into its functions and its global variables.
import { CodeError, closing, isName, split, stepOf, type Token } from './tokens';
import { QUALIFIER } from './words';

export interface Routine {
  name: string;
  /** All of it, from its type on. A prototype has no body. */
  tokens: Token[];
  parameters: Token[];
  body: Token[];
}

export interface Variable {
  name: Token;
  qualifiers: string[];
  type: Token[];
  /** The brackets of an array, after its name. */
  size: Token[];
  value?: Token[];
}

interface Struct {
  struct: string;
  tokens: Token[];
}

export type Item = Routine | Variable | Struct;

export const isRoutine = (item: Item): item is Routine => 'body' in item;
export const isVariable = (item: Item): item is Variable => 'qualifiers' in item;

export function nameOf(item: Item): string {
  return isRoutine(item) ? item.name : isVariable(item) ? item.name.text : item.struct;
}

/** Its brackets must be balanced. Precisions are dropped: everything is highp, as on a desktop. */
export function outline(all: readonly Token[]): Item[] {
  const statements: Token[][] = [[]];
  let depth = 0;
  let skipping = false;
  let isBody = false;
  for (const [at, token] of all.entries()) {
    const { text } = token;
    const isPrecision = (word = ''): boolean => /^(low|medium|high)p$/.test(word);
    if (text === 'precision' && isPrecision(all[at + 1]?.text)) skipping = true;
    if (skipping && stepOf(token) !== 0) throw new CodeError('A ; is missing.', token.line);
    if (skipping || isPrecision(text)) {
      skipping &&= text !== ';';
      continue;
    }
    if (depth === 0 && text === '{') isBody = all[at - 1]?.text === ')';
    depth += stepOf(token);
    statements.at(-1)?.push(token);
    if (depth === 0 && (text === ';' || (text === '}' && isBody))) statements.push([]);
  }
  const unfinished = statements.pop()?.at(-1);
  if (unfinished) throw new CodeError('A ; is missing.', unfinished.line);
  return statements.flatMap(itemsOf);
}

function itemsOf(statement: Token[]): Item[] {
  let at = statement[0]?.text === 'layout' ? closing(statement, 1) + 1 : 0;
  const qualifiers: string[] = [];
  while (QUALIFIER.test(statement[at]?.text ?? '')) qualifiers.push(statement[at++]?.text ?? '');
  const tokens = statement.slice(at);
  if (tokens.length < 2) return [];

  const items: Item[] = [];
  const isStruct = tokens[0]?.text === 'struct';
  const afterType = isStruct ? closing(tokens, 2) + 1 : tokens[1]?.text === '[' ? closing(tokens, 1) + 1 : 1;
  const rest = tokens.slice(afterType);
  if (isStruct) {
    const end = { text: ';', line: tokens[afterType - 1]?.line ?? 1 };
    items.push({ struct: tokens[1]?.text ?? '', tokens: [...tokens.slice(0, afterType), end] });
    if (rest.length === 1) return items;
  } else if (rest[1]?.text === '(') {
    const end = closing(rest, 1);
    return [{ name: rest[0]?.text ?? '', tokens, parameters: rest.slice(2, end), body: rest.slice(end + 2, -1) }];
  }
  const type = isStruct ? tokens.slice(1, 2) : tokens.slice(0, afterType);
  for (const [name, ...more] of split(rest.slice(0, -1), ',')) {
    const sized = more[0]?.text === '[' ? closing(more, 0) + 1 : 0;
    if (!name || !isName(name) || (more.length > sized && more[sized]?.text !== '=') || rest.at(-1)?.text !== ';')
      throw new CodeError('This is no declaration. Is a ; missing?', (name ?? tokens[0])?.line);
    const value = more.length > sized ? more.slice(sized + 1) : undefined;
    items.push({ name, qualifiers, type, size: more.slice(0, sized), value });
  }
  return items;
}
