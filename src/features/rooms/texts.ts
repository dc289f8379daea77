// Code and notes in a shared patch. Each is a Y.Text among its node's parameters, so that edits to it merge.
// It is made along with the node, even while it holds the default: two people who each made it would lose one's work.
import * as Y from 'yjs';
import type { Catalog } from '../../core/node/definition';
import { textChanges } from '../../core/patch/text';

/** The Y.Text attribute that holds the default. While the text equals it, the patch leaves the parameter out. */
const DEFAULT_ATTRIBUTE = 'default';

/** Returns the parameters of a node type that merge as text, each with its default. */
export function textsOf(catalog: Catalog, type: unknown): Map<string, string> {
  const ports = Object.entries(catalog.get(String(type))?.inputs ?? {});
  return new Map(
    ports.flatMap(([name, port]) =>
      port.kind === 'text' && (port.code || port.multiline) ? [[name, port.default]] : [],
    ),
  );
}

/** Returns undefined while the text is at a default that the patch does not store. */
export function readText(text: Y.Text): string | undefined {
  const content = text.toString();
  return content === text.getAttribute(DEFAULT_ATTRIBUTE) ? undefined : content;
}

/** `value` is undefined if the patch stores none. An existing entry that is not a Y.Text is replaced. */
export function writeText(params: Y.Map<unknown>, name: string, value: string | undefined, defaultText: string): void {
  const existing = params.get(name);
  const text = existing instanceof Y.Text ? existing : params.set(name, new Y.Text());
  for (const { from, to, insert } of textChanges(text.toString(), value ?? defaultText).toReversed()) {
    text.delete(from, to - from);
    text.insert(from, insert);
  }
  if (value === undefined && text.getAttribute(DEFAULT_ATTRIBUTE) !== defaultText)
    text.setAttribute(DEFAULT_ATTRIBUTE, defaultText);
}
