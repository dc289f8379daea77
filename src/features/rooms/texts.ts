// Code and notes in a shared patch. Each is a Y.Text among its node's parameters, so that edits to it merge.
// It is made along with the node, even while it holds the default: two people who each made it would lose one's work.
import * as Y from 'yjs';
import type { Catalog } from '../../core/node/definition';
import { textChanges } from '../../core/patch/text';

/** The attribute of a text that the patch leaves out for as long as it says this. */
const DEFAULT = 'default';

/** The default of each parameter of that type of node that merges as text. */
export function textsOf(catalog: Catalog, type: unknown): Map<string, string> {
  const ports = Object.entries(catalog.get(String(type))?.inputs ?? {});
  return new Map(
    ports.flatMap(([name, port]) =>
      port.kind === 'text' && (port.code || port.multiline) ? [[name, port.default]] : [],
    ),
  );
}

/** Nothing while it is at a default that the patch did not spell out. */
export function readText(text: Y.Text): string | undefined {
  const content = text.toString();
  return content === text.getAttribute(DEFAULT) ? undefined : content;
}

/** `value` is what the patch stores. Whatever is there and is no Y.Text is replaced. */
export function writeText(params: Y.Map<unknown>, name: string, value: string | undefined, usual: string): void {
  const held = params.get(name);
  const text = held instanceof Y.Text ? held : params.set(name, new Y.Text());
  for (const { from, to, insert } of textChanges(text.toString(), value ?? usual).toReversed()) {
    text.delete(from, to - from);
    text.insert(from, insert);
  }
  if (value === undefined && text.getAttribute(DEFAULT) !== usual) text.setAttribute(DEFAULT, usual);
}
