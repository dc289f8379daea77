// Answers a running node's questions about its wires.
import type { CheckedNode } from '../compile/plan';
import type { Wiring } from '../node/definition';
import type { Values } from '../node/values';

interface RunningNode {
  readonly node: CheckedNode;
  readonly inputs: Values;
}

export type RunningNodes = (id: string) => RunningNode | undefined;

export function wiringOf(own: RunningNode, nodeOf: RunningNodes): Wiring {
  return {
    sourceOf: (input) => {
      const wire = own.node.wires.get(input);
      return wire ? `${nodeOf(wire.node)?.node.identity}.${wire.output}` : '';
    },
    isRead: (output) => own.node.readOutputs?.has(output) ?? false,
    isMirrored: (input) => {
      const known = new Map<RunningNode, boolean>();
      const isMirroredAt = (reader: RunningNode, name: string): boolean => {
        const port = reader.node.definition.inputs[name];
        // A field in a knob only shapes the picture, and one that a switch has not chosen is no part of it.
        const isShown = port?.kind === 'field' && (port.needed?.(reader.inputs) ?? true);
        const source = isShown && nodeOf(reader.node.wires.get(name)?.node ?? '');
        if (!source) return false;
        const { node, inputs } = source;
        if (!known.has(source)) {
          known.set(source, false);
          const takesMirrored = [...node.wires.keys()].some((other) => isMirroredAt(source, other));
          known.set(source, takesMirrored !== (node.definition.mirrors?.(inputs) ?? false));
        }
        return known.get(source) === true;
      };
      return isMirroredAt(own, input);
    },
  };
}
