// Sorts the top level of a shader into its functions and its global variables.
import { CodeError, closingIndex, isName, split, depthChange, type Token } from './tokens';
import { QUALIFIER } from './words';

export interface GlslFunction {
  name: string;
  /** The whole function, from its return type on. A prototype has no body. */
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

export type Item = GlslFunction | Variable | Struct;

export const isFunction = (item: Item): item is GlslFunction => 'body' in item;
export const isVariable = (item: Item): item is Variable => 'qualifiers' in item;

export function nameOf(item: Item): string {
  return isFunction(item) ? item.name : isVariable(item) ? item.name.text : item.struct;
}

/** The brackets must be balanced. Precision qualifiers are dropped: everything is highp, as on a desktop. */
export function outline(tokens: readonly Token[]): Item[] {
  const statements: Token[][] = [[]];
  let depth = 0;
  let skipping = false;
  let isBody = false;
  for (const [at, token] of tokens.entries()) {
    const { text } = token;
    const isPrecision = (word = ''): boolean => /^(low|medium|high)p$/.test(word);
    if (text === 'precision' && isPrecision(tokens[at + 1]?.text)) skipping = true;
    if (skipping && depthChange(token) !== 0) throw new CodeError('A ; is missing.', token.line);
    if (skipping || isPrecision(text)) {
      skipping &&= text !== ';';
      continue;
    }
    if (depth === 0 && text === '{') isBody = tokens[at - 1]?.text === ')';
    depth += depthChange(token);
    statements.at(-1)?.push(token);
    if (depth === 0 && (text === ';' || (text === '}' && isBody))) statements.push([]);
  }
  const unfinished = statements.pop()?.at(-1);
  if (unfinished) throw new CodeError('A ; is missing.', unfinished.line);
  return statements.flatMap(itemsOf);
}

function itemsOf(statement: Token[]): Item[] {
  let at = statement[0]?.text === 'layout' ? closingIndex(statement, 1) + 1 : 0;
  const qualifiers: string[] = [];
  while (QUALIFIER.test(statement[at]?.text ?? '')) qualifiers.push(statement[at++]?.text ?? '');
  const tokens = statement.slice(at);
  if (tokens.length < 2) return [];

  const items: Item[] = [];
  const isStruct = tokens[0]?.text === 'struct';
  const afterType = isStruct ? closingIndex(tokens, 2) + 1 : tokens[1]?.text === '[' ? closingIndex(tokens, 1) + 1 : 1;
  const rest = tokens.slice(afterType);
  if (isStruct) {
    const end = { text: ';', line: tokens[afterType - 1]?.line ?? 1 };
    items.push({ struct: tokens[1]?.text ?? '', tokens: [...tokens.slice(0, afterType), end] });
    if (rest.length === 1) return items;
  } else if (rest[1]?.text === '(') {
    const end = closingIndex(rest, 1);
    return [{ name: rest[0]?.text ?? '', tokens, parameters: rest.slice(2, end), body: rest.slice(end + 2, -1) }];
  }
  const type = isStruct ? tokens.slice(1, 2) : tokens.slice(0, afterType);
  for (const [name, ...declarator] of split(rest.slice(0, -1), ',')) {
    const afterSize = declarator[0]?.text === '[' ? closingIndex(declarator, 0) + 1 : 0;
    if (
      !name ||
      !isName(name) ||
      (declarator.length > afterSize && declarator[afterSize]?.text !== '=') ||
      rest.at(-1)?.text !== ';'
    )
      throw new CodeError('This is no declaration. Is a ; missing?', (name ?? tokens[0])?.line);
    const value = declarator.length > afterSize ? declarator.slice(afterSize + 1) : undefined;
    items.push({ name, qualifiers, type, size: declarator.slice(0, afterSize), value });
  }
  return items;
}
