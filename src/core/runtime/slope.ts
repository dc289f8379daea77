// How steep a wired field can be, which tells a node how much that field bends space.
import type { CheckedNode, Wire } from '../compile/plan';
import type { Instance } from './instance';
import type { Instances } from './instances';

/** For a field that does not say, such as a picture or the artist's own code. */
const USUAL_SLOPE = 2;

/** Returns the most that a node's input changes over one unit of space, at the present values. */
export function slopeInto(instance: Instance, input: string, instances: Pick<Instances, 'get'>): number {
  const known = new Map<string, number>();
  const ofInput = ({ wires, depths }: CheckedNode, name: string): number => {
    const wire = wires.get(name);
    return wire?.kind === 'field' ? Math.abs(depths[name] ?? 1) * ofOutput(wire) : 0;
  };
  const ofOutput = (wire: Wire): number => {
    const source = instances.get(wire.node);
    if (wire.isDistance) return 1;
    if (!source || source.node.definition.buffers) return USUAL_SLOPE;
    const { node, inputs } = source;
    const slope =
      known.get(node.id) ??
      node.definition.slope?.(inputs, (name) => ofInput(node, name)) ??
      (Math.max(0, ...[...node.wires.keys()].map((name) => ofInput(node, name))) || USUAL_SLOPE);
    known.set(node.id, slope);
    return slope;
  };
  return ofInput(instance.node, input);
}
