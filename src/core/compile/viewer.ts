// The node that a small plan ends in, which draws one output of another node into a buffer.
import { defineProcess } from '../node/define';
import type { BufferSpec, Definition } from '../node/definition';
import { field } from '../node/ports';
import { CostModel } from './cost-model';
import { buildPasses } from './passes';
import type { CheckedNode, DeviceLimits, Plan, Wire } from './plan';
import { trace } from './trace';

/** The id of the node that draws the preview. No node of a patch can have it. */
export const VIEWER = '/viewer';

export function viewerNode(definition: Definition, wire: Wire, id = VIEWER): CheckedNode {
  const wires = new Map([['source', wire]]);
  return {
    id,
    identity: id,
    type: 'viewer',
    definition,
    values: {},
    depths: {},
    beats: [],
    bypassed: false,
    wires,
  };
}

export function fieldViewer(view: BufferSpec, from: Pick<Wire, 'node' | 'output'>): CheckedNode {
  const definition = defineProcess({
    doc: '',
    inputs: { source: field('') },
    outputs: {},
    buffers: () => ({ view: { ...view, readBack: true } }),
    kernels: [{ writes: 'view', glsl: (inputs) => inputs.source('p') }],
  });
  return viewerNode(definition, { ...from, kind: 'field' });
}

/** Compiles one node with nothing wired to it, which is enough for the driver to validate its code. */
export function compileAlone(
  { stage }: Plan,
  original: CheckedNode,
  limits: DeviceLimits,
): Pick<Plan, 'passes' | 'buffers'> {
  const node = { ...original, wires: new Map() };
  const viewer = fieldViewer({ size: [1, 1], precision: 'byte' }, { node: node.id, output: 'out' });
  const costModel = new CostModel(limits);
  const traced = trace([node, viewer], { stage, limits, costModel, faults: new Map(), report: () => {} });
  return buildPasses(traced, [viewer], { stage, limits, costModel });
}
