// Answers a running node's questions about its wires.
import type { CheckedNode } from '../compile/plan';
import type { PictureOrigin, Process, NodeWiring } from '../node/definition';
import type { Values } from '../node/values';

interface RunningNode {
  readonly node: CheckedNode;
  readonly inputs: Values;
  readonly results: Values;
  readonly process: Process | undefined;
}

export type RunningNodes = (id: string) => RunningNode | undefined;

const NO_ORIGIN: PictureOrigin = { isMirrored: false };

export function wiringOf(own: RunningNode, nodeOf: RunningNodes): NodeWiring {
  return {
    sourceOf: (input) => {
      const wire = own.node.wires.get(input);
      return wire ? `${nodeOf(wire.node)?.node.identity}.${wire.output}` : '';
    },
    comesOnlyFrom: (input, nodes) => {
      const seen = new Set<RunningNode>();
      const leadsThere = (id = ''): boolean => {
        const source = nodeOf(id);
        if (!source) return false;
        if (nodes.has(source.node.identity) || seen.has(source)) return true;
        seen.add(source);
        const wires = [...source.node.wires.values()];
        return wires.length > 0 && wires.every(({ node }) => leadsThere(node));
      };
      return nodes.size > 0 && leadsThere(own.node.wires.get(input)?.node);
    },
    isRead: (output) => own.node.readOutputs?.has(output) ?? false,
    originOf: (input) => {
      const known = new Map<RunningNode, PictureOrigin>();
      const originAt = (reader: RunningNode, name: string): PictureOrigin => {
        const port = reader.node.definition.inputs[name];
        // A field in a knob only shapes the picture, and one that a switch has not chosen is no part of it.
        const isShown = port?.kind === 'field' && (port.needed?.(reader.inputs) ?? true);
        const source = isShown && nodeOf(reader.node.wires.get(name)?.node ?? '');
        if (!source) return NO_ORIGIN;
        const { node, inputs, results, process } = source;
        if (!known.has(source)) {
          known.set(source, NO_ORIGIN);
          const taken = [...node.wires.keys()].map((other) => originAt(source, other));
          known.set(source, {
            isMirrored:
              taken.some(({ isMirrored }) => isMirrored) !== (node.definition.mirrors?.(inputs, results) ?? false),
            showing: process?.showing?.(inputs) ?? taken.find(({ showing }) => showing)?.showing,
          });
        }
        return known.get(source) ?? NO_ORIGIN;
      };
      return originAt(own, input);
    },
  };
}
