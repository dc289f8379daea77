// Orders a subpatch's ports by the sockets inside it, so that the first inlet is the main one, which a bypassed
// subpatch passes through.
import { splitWire, type Nodes, type PatchNode } from './schema';

export interface SocketOrder {
  /** The names of a node's sockets, from the top down. */
  sockets(node: PatchNode, side: 'inputs' | 'outputs'): string[];
}

interface OutgoingWire {
  /** The `inputs` of the outer node that reads the wire. `input` is the wire's key in them. */
  inputs: Record<string, string>;
  input: string;
  node: string;
  output: string;
}

/** Lists every wired input, depth first: upstream from the last node, and each node's sockets from the top down. */
export function inputsInOrder(nodes: Nodes, { sockets }: SocketOrder): [id: string, input: string][] {
  const found: [string, string][] = [];
  const seen = new Set<string>();
  const stack: (readonly [id: string, input?: string])[] = downstreamFirst(nodes)
    .map((id) => [id] as const)
    .toReversed();
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [id, input] = next;
    const node = Object.hasOwn(nodes, id) ? nodes[id] : undefined;
    if (input !== undefined) {
      found.push([id, input]);
      stack.push([splitWire(node?.inputs?.[input] ?? '').node]);
    } else if (node && !seen.has(id)) {
      seen.add(id);
      const wired = Object.keys(node.inputs ?? {});
      const ordered = new Set([...sockets(node, 'inputs').filter((name) => wired.includes(name)), ...wired]);
      for (const name of [...ordered].toReversed()) stack.push([id, name]);
    }
  }
  return found;
}

/** The wires by which `outer` reads `inner`: those of the last node first, and each node's from the top down. */
export function wiresLeaving(inner: Nodes, outer: Nodes, { sockets }: SocketOrder): OutgoingWire[] {
  const ranks = new Map(downstreamFirst(inner).map((id, rank) => [id, rank]));
  const row = ({ node, output }: OutgoingWire): number => sockets(inner[node] as PatchNode, 'outputs').indexOf(output);
  return Object.values(outer)
    .flatMap(({ inputs = {} }) =>
      Object.entries(inputs).map(([input, wire]) => ({ inputs, input, ...splitWire(wire) })),
    )
    .filter(({ node }) => ranks.has(node))
    .toSorted((a, b) => Number(ranks.get(a.node)) - Number(ranks.get(b.node)) || row(a) - row(b));
}

/** Sorts node ids: first the nodes that no other reads, then from right to left, then from the top down. */
function downstreamFirst(nodes: Nodes): string[] {
  const wires = Object.values(nodes).flatMap(({ inputs = {} }) => Object.values(inputs));
  const read = new Set(wires.map((wire) => splitWire(wire).node));
  const coordinate = (id: string, axis: 0 | 1): number => nodes[id]?.at?.[axis] ?? 0;
  return Object.keys(nodes).toSorted(
    (a, b) =>
      Number(read.has(a)) - Number(read.has(b)) ||
      coordinate(b, 0) - coordinate(a, 0) ||
      coordinate(a, 1) - coordinate(b, 1) ||
      (a < b ? -1 : 1),
  );
}
