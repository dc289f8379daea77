// Finds the nodes that do not move by themselves, nor by anything that is wired to them.
import type { CheckedNode } from './plan';
import type { TracedNode } from './trace';

/** This goes by stored values. It only decides where to cut, so a node that is moved after all still draws rightly. */
export function stillNodes(traced: ReadonlyMap<string, TracedNode>): Set<string> {
  const still = new Set<string>();
  for (const { node, buffers } of traced.values()) {
    const hasState = node.definition.create !== undefined || Object.values(buffers).some(({ state }) => state);
    if (!hasState && !followsClock(node) && [...node.wires.values()].every((wire) => still.has(wire.node)))
      still.add(node.id);
  }
  return still;
}

function followsClock({ definition, values, wires }: CheckedNode): boolean {
  const isStopped = values.speed === 0 && !wires.has('speed');
  return (
    !isStopped &&
    Object.entries(definition.inputs).some(([name, port]) => 'clock' in port && port.clock && !wires.has(name))
  );
}
