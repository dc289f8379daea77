// What the pass that draws a scene reads: the descriptions on its wires, and the buffers that those may name.
import { isDelayed } from '../node/wiring';
import type { Shader } from './emit';
import type { Binding, CheckedNode, Wire } from './plan';
import { postOrder } from './post-order';
import { bufferKey } from './term';
import type { TracedNode } from './trace';

export function sceneShader(drawingNode: CheckedNode, traced: ReadonlyMap<string, TracedNode>): Shader {
  const sources = (node: CheckedNode): TracedNode[] =>
    sceneWires(node).flatMap(([, wire]) => traced.get(wire.node) ?? []);
  const upstream = postOrder(sources(drawingNode), ({ node }) => sources(node));
  const descriptions = sceneWires(drawingNode).map(([uniform, { node, output }]): Binding => ({
    uniform,
    type: 'scene',
    node,
    source: 'result',
    name: output,
  }));
  const buffers = upstream.flatMap(({ node, buffers: specs }) =>
    Object.entries(specs).map(([name, { points }]): Binding => {
      const key = bufferKey(node, name);
      return { uniform: key, type: points ? 'points' : 'sampler2D', node: node.id, source: 'buffer', name: key };
    }),
  );
  return {
    nodes: [...upstream.map(({ node }) => node.id), drawingNode.id],
    // Programs are cached by their source, so this one survives every edit, along with the objects that it has built.
    source: `// The scene of ${JSON.stringify(drawingNode.identity)}`,
    bindings: [...descriptions, ...buffers],
    spans: [{ node: drawingNode.id, from: 1, to: 1 }],
  };
}

/** Leaves out delayed inputs: a node may consult such a scene, but never includes it in its own output. */
function sceneWires({ wires, definition }: CheckedNode): [string, Wire][] {
  return [...wires].filter(([input, { kind }]) => kind === 'scene' && !isDelayed(definition.inputs[input]));
}
