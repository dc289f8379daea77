// The order of a subpatch's ports. It follows the sockets inside, so that the first inlet is the main one, which a
// bypassed subpatch hands on.
import { splitWire, type Nodes, type PatchNode } from './schema';

export interface SocketOrder {
  /** The names of a node's sockets, from the top down. */
  sockets(node: PatchNode, side: 'inputs' | 'outputs'): string[];
}

interface Leaving {
  /** The wires of the node that reads it, and which of them it is. */
  inputs: Record<string, string>;
  input: string;
  node: string;
  output: string;
}

/** Every wired input, walking back from the last node, and all the way up each socket before the next. */
export function inputsInOrder(nodes: Nodes, { sockets }: SocketOrder): [id: string, input: string][] {
  const found: [string, string][] = [];
  const seen = new Set<string>();
  const waiting: (readonly [id: string, input?: string])[] = lastFirst(nodes)
    .map((id) => [id] as const)
    .toReversed();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [id, input] = next;
    const node = Object.hasOwn(nodes, id) ? nodes[id] : undefined;
    if (input !== undefined) {
      found.push([id, input]);
      waiting.push([splitWire(node?.inputs?.[input] ?? '').node]);
    } else if (node && !seen.has(id)) {
      seen.add(id);
      const wired = Object.keys(node.inputs ?? {});
      const ordered = new Set([...sockets(node, 'inputs').filter((name) => wired.includes(name)), ...wired]);
      for (const name of [...ordered].toReversed()) waiting.push([id, name]);
    }
  }
  return found;
}

/** The wires by which `outer` reads `inner`: those of the last node first, and each node's from the top down. */
export function wiresLeaving(inner: Nodes, outer: Nodes, { sockets }: SocketOrder): Leaving[] {
  const ranks = new Map(lastFirst(inner).map((id, rank) => [id, rank]));
  const row = ({ node, output }: Leaving): number => sockets(inner[node] as PatchNode, 'outputs').indexOf(output);
  return Object.values(outer)
    .flatMap(({ inputs = {} }) =>
      Object.entries(inputs).map(([input, wire]) => ({ inputs, input, ...splitWire(wire) })),
    )
    .filter(({ node }) => ranks.has(node))
    .toSorted((a, b) => Number(ranks.get(a.node)) - Number(ranks.get(b.node)) || row(a) - row(b));
}

/** Those that no other of them reads come first. Then they go from right to left, and from the top down. */
function lastFirst(nodes: Nodes): string[] {
  const wires = Object.values(nodes).flatMap(({ inputs = {} }) => Object.values(inputs));
  const read = new Set(wires.map((wire) => splitWire(wire).node));
  const along = (id: string, axis: 0 | 1): number => nodes[id]?.at?.[axis] ?? 0;
  return Object.keys(nodes).toSorted(
    (a, b) =>
      Number(read.has(a)) - Number(read.has(b)) ||
      along(b, 0) - along(a, 0) ||
      along(a, 1) - along(b, 1) ||
      (a < b ? -1 : 1),
  );
}
