// Puts nodes in the order in which they run, and breaks any loop that crosses no delayed input.
import { isDelayed, isScreen } from '../node/wiring';
import type { ReportDiagnostic } from './diagnostics';
import type { CheckedNode, Graph } from './plan';
import { postOrder } from './post-order';

export const LOOP_ADVICE =
  'A loop must pass through a node that waits a step, such as feedback, or for values and triggers, delay.';

/** The nodes that must run before this one in the same step. */
function dependenciesOf(graph: Graph, node: CheckedNode): CheckedNode[] {
  return [...node.wires].flatMap(([input, wire]) =>
    wire.early || isDelayed(node.definition.inputs[input]) ? [] : (graph.get(wire.node) ?? []),
  );
}

/** Drops every wire inside a loop: dropping one would be a guess, and would depend on the nodes' names. */
export function breakLoops(graph: Graph, report: ReportDiagnostic): void {
  const consumers = new Map<CheckedNode, CheckedNode[]>([...graph.values()].map((node) => [node, []]));
  for (const node of graph.values())
    for (const dependency of dependenciesOf(graph, node)) consumers.get(dependency)?.push(node);

  // Kosaraju's algorithm: after a walk against the wires, each walk along them covers one strongly connected component.
  const seen = new Set<CheckedNode>();
  for (const start of postOrder(graph.values(), (node) => dependenciesOf(graph, node)).toReversed()) {
    const loop = postOrder([start], (node) => consumers.get(node) ?? [], seen);
    const members = new Set(loop.map((node) => node.id));
    for (const node of loop) {
      for (const [input, wire] of node.wires) {
        if (!members.has(wire.node) || wire.early || isDelayed(node.definition.inputs[input])) continue;
        node.wires.delete(input);
        report({
          node: node.id,
          severity: 'error',
          message: `${input} is part of a loop, so it is ignored. ${LOOP_ADVICE}`,
        });
      }
    }
  }
}

/** Returns the screens that are not bypassed. The first is the wired one with the lowest `order`. */
export function screensIn(graph: Graph): CheckedNode[] {
  const isUnwired = ({ wires }: CheckedNode): number => Number(wires.size === 0);
  return [...graph.values()]
    .filter(({ definition, bypassed }) => isScreen(definition) && !bypassed)
    .toSorted((a, b) => isUnwired(a) - isUnwired(b) || Number(a.values.order ?? 0) - Number(b.values.order ?? 0));
}

/** Returns the first screen, every sink, and the `wanted` nodes. */
export function findOutputs(graph: Graph, wanted: ReadonlySet<string | undefined>): CheckedNode[] {
  const [shown] = screensIn(graph);
  return [...graph.values()].filter(
    (node) => !node.bypassed && (node === shown || node.definition.sink || wanted.has(node.id)),
  );
}

/** Returns the nodes that the outputs need, each after those that feed it. */
export function orderLive(graph: Graph, outputs: readonly CheckedNode[]): CheckedNode[] {
  const needed = postOrder(outputs, (node) => [...node.wires.values()].flatMap((wire) => graph.get(wire.node) ?? []));
  return postOrder(needed, (node) => dependenciesOf(graph, node));
}
