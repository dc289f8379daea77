// What the pass that draws a scene reads: the descriptions on its wires, and the buffers that those may name.
import { isDelayed } from '../node/wiring';
import type { Shader } from './emit';
import type { Binding, CheckedNode, Wire } from './plan';
import { postOrder } from './post-order';
import { bufferKey } from './term';
import type { TracedNode } from './trace';

export function sceneShader(drawer: CheckedNode, traced: ReadonlyMap<string, TracedNode>): Shader {
  const sources = (node: CheckedNode): TracedNode[] =>
    sceneWires(node).flatMap(([, wire]) => traced.get(wire.node) ?? []);
  const upstream = postOrder(sources(drawer), ({ node }) => sources(node));
  const descriptions = sceneWires(drawer).map(([uniform, { node, output }]): Binding => ({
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
    nodes: [...upstream.map(({ node }) => node.id), drawer.id],
    // Programs are kept by their source, so this one outlives every edit, and with it what it has built.
    source: `// The scene of ${JSON.stringify(drawer.identity)}`,
    bindings: [...descriptions, ...buffers],
    spans: [{ node: drawer.id, from: 1, to: 1 }],
  };
}

/** A delayed scene is only ever felt, never handed on. */
function sceneWires({ wires, definition }: CheckedNode): [string, Wire][] {
  return [...wires].filter(([input, { kind }]) => kind === 'scene' && !isDelayed(definition.inputs[input]));
}
