// Queries about wires: what is connected, and whether a new wire may be made.
import { produce } from 'immer';
import { check } from '../../core/compile/check';
import { definitionOf } from '../../core/compile/definitions';
import { flatten } from '../../core/compile/flatten';
import { LOOP_ADVICE, breakLoops } from '../../core/compile/order';
import type { Catalog, Definition } from '../../core/node/definition';
import { titleOf } from '../../core/node/names';
import type { Port } from '../../core/node/ports';
import type { Values, WireKind } from '../../core/node/values';
import { applies, whyIncompatible, socketKind } from '../../core/node/wiring';
import { connect } from '../../core/patch/edits';
import { nodeOf, nodesAt, scopeOf, splitWire, type Patch } from '../../core/patch/schema';

export { definitionOf };

/** One end of a wire: an input or an output of a node. */
export interface WireEnd {
  side: 'input' | 'output';
  node: string;
  name: string;
}

export function portAt(patch: Patch, catalog: Catalog, { node, name }: WireEnd): Port | undefined {
  return definitionOf(patch, catalog, node)?.inputs[name];
}

export function kindAt(patch: Patch, catalog: Catalog, { node, name }: WireEnd): WireKind | undefined {
  return definitionOf(patch, catalog, node)?.outputs[name]?.kind;
}

/** The output that is wired to an input. */
export function sourceOf(patch: Patch, { node, name }: Pick<WireEnd, 'node' | 'name'>): WireEnd | undefined {
  const stored = nodeOf(patch, node)?.inputs?.[name];
  const from = splitWire(scopeOf(node) + stored);
  return stored === undefined ? undefined : { side: 'output', node: from.node, name: from.output };
}

/** Every wire of a scope. */
export function wiresIn(patch: Patch, scope: string): [from: WireEnd, to: WireEnd][] {
  return Object.entries(nodesAt(patch, scope)).flatMap(([id, { inputs = {} }]) =>
    Object.keys(inputs).map((name): [WireEnd, WireEnd] => {
      const to: WireEnd = { side: 'input', node: scope + id, name };
      return [sourceOf(patch, to) as WireEnd, to];
    }),
  );
}

export function wire(patch: Patch, from: WireEnd, to: WireEnd): void {
  connect(patch, `${from.node}.${from.name}`, to.node, to.name);
}

/** The two ends as output and input, whichever was picked up first. */
export function inOrder(a: WireEnd, b: WireEnd): [from: WireEnd, to: WireEnd] {
  return a.side === 'output' ? [a, b] : [b, a];
}

export function fits(patch: Patch, catalog: Catalog, from: WireEnd, to: WireEnd): boolean {
  const kind = kindAt(patch, catalog, from);
  const port = portAt(patch, catalog, to);
  return kind !== undefined && port !== undefined && !whyIncompatible(kind, port);
}

/** Why the wire cannot be made, if it cannot. */
export function whyCannotWire(patch: Patch, catalog: Catalog, from: WireEnd, to: WireEnd): string | undefined {
  const kind = kindAt(patch, catalog, from);
  const port = portAt(patch, catalog, to);
  if (!kind || !port) return 'This Fieldwork does not know that socket, so it cannot wire it.';
  const cause = whyIncompatible(kind, port);
  if (cause) return `${port.title ?? titleOf(to.name)} ${cause}.`;
  const wired = produce(patch, (draft: Patch) => wire(draft, from, to));
  const loops = wiresInLoops(wired, catalog) > wiresInLoops(patch, catalog);
  return loops ? `That wire would close a loop. ${LOOP_ADVICE}` : undefined;
}

/** A loop may pass through subpatches, so the compiler is asked. */
function wiresInLoops(patch: Patch, catalog: Catalog): number {
  const flat = flatten(patch, catalog);
  let count = flat.diagnostics.length;
  breakLoops(
    check(flat, catalog, () => {}),
    () => count++,
  );
  return count;
}

/** A port that a wire could join. A `distance` of 0 is an exact fit, and a larger one is a worse fit. */
export interface SocketFit {
  name: string;
  distance: number;
}

export function fittingInputs(kind: WireKind, { inputs }: Definition, values: Values): SocketFit[] {
  const isExactKind = (port: Port): boolean => socketKind(port) === kind || kind === 'any' || port.kind === 'any';
  return Object.entries(inputs)
    .filter(([, port]) => !whyIncompatible(kind, port) && applies(port, values))
    .map(([name, port]) => ({ name, distance: (isExactKind(port) ? 0 : 2) + (port.socket ? 0 : 1) }))
    .toSorted((a, b) => a.distance - b.distance);
}

export function fittingOutputs(port: Port, { outputs }: Definition): SocketFit[] {
  return Object.entries(outputs)
    .filter(([, { kind }]) => !whyIncompatible(kind, port))
    .map(([name, { kind }]) => ({ name, distance: kind === socketKind(port) || port.kind === 'any' ? 0 : 1 }))
    .toSorted((a, b) => a.distance - b.distance);
}
