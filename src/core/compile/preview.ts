// Compiles a small plan that shows one output of a running plan. It reads that plan's buffers, and writes none of them.
import { defineProcess } from '../node/define';
import type { BufferSpec, Definition, Size } from '../node/definition';
import { float } from '../node/glsl';
import { points, scene } from '../node/ports';
import { splitWire } from '../patch/schema';
import { allocate } from './allocate';
import { pointCountOf } from './check';
import { CostModel } from './cost-model';
import { orderLive } from './order';
import { buildPasses } from './passes';
import { reads, type CheckedNode, type DeviceLimits, type Plan } from './plan';
import { splitBufferKey } from './term';
import { trace } from './trace';
import { VIEWER, fieldViewer, viewerNode } from './viewer';

export interface PreviewPlan extends Pick<Plan, 'passes' | 'buffers'> {
  /** The keys of the running plan's buffers that it reads. */
  borrowed: readonly string[];
  /** About how many pixels it shades. */
  pixels: number;
}

/** Why an output cannot be shown. */
export type NoPreview = 'not running' | 'too large';

/** Compiling more nodes than this between two frames would delay the second. */
const MAX_NODES = 150;
/** A sample of a larger population shows its shape just as well. */
const PIXELS_PER_POINT = 8;
/** About how many pixels a scatter shades for each vertex. */
const PIXELS_PER_VERTEX = 16;
/** With its lights and shadows, a scene's pixel costs about this many of a field's. */
const SCENE_PIXEL_COST = 3;

export function compilePreview(
  plan: Plan,
  wire: string,
  view: Pick<BufferSpec, 'size' | 'precision'>,
  limits: DeviceLimits,
): PreviewPlan | NoPreview {
  const viewer = viewerOf(plan, wire, view);
  const live = orderLive(plan.graph, [viewer]);
  if (live.length > MAX_NODES) return 'too large';
  const bufferOwners = new Set([...plan.buffers.values()].flatMap(({ node, key }) => (isCutBuffer(key) ? [] : node)));
  const costModel = new CostModel(limits);
  const { stage } = plan;
  const faults = new Map(plan.diagnostics.flatMap(({ node, shader }) => (shader ? [[node, 'refused']] : [])));
  // A node that has no buffers in the running plan is computed at the size of the view.
  const sizeFor = (node: string): Size => (bufferOwners.has(node) ? stage : view.size);
  const traced = trace(live, { stage, sizeFor, limits, costModel, faults, report: () => {} });
  // Skip the kernels of nodes whose buffers are borrowed, and of those with state or a readback: stepping a paused
  // simulation would change what it shows once it is wired.
  const notDrawn = new Set(bufferOwners);
  for (const [id, node] of traced) {
    if (id !== VIEWER && Object.values(node.buffers).some(({ state, readBack }) => state || readBack)) notDrawn.add(id);
    if (notDrawn.has(id)) node.kernels = [];
  }

  const { passes, buffers: allBuffers } = buildPasses(traced, [viewer], { stage, limits, costModel });
  const written = new Set(passes.map(({ target }) => target));
  const borrowed = [...new Set(passes.flatMap(reads))].filter((key) => !written.has(key));
  if (borrowed.some((key) => !plan.buffers.has(key))) return 'not running';
  const buffers = new Map([...allBuffers].filter(([key]) => written.has(key)));
  allocate(passes, buffers);
  const pixels = passes.reduce((sum, { target = '', drawing }) => {
    const [width = 0, height = 0] = buffers.get(target)?.spec.size ?? [];
    return (
      sum +
      (drawing.kind === 'scatter'
        ? PIXELS_PER_VERTEX * drawing.vertices
        : width * height * (drawing.kind === 'scene' ? SCENE_PIXEL_COST : 1))
    );
  }, 0);
  return { passes, buffers, borrowed, pixels };
}

function isCutBuffer(key: string): boolean {
  return splitBufferKey(key).name.includes('/');
}

/** Returns a node that draws a field, points or a scene into its buffer `view`. */
export function viewerOf(
  { graph }: Pick<Plan, 'graph'>,
  wire: string,
  view: Pick<BufferSpec, 'size' | 'precision'>,
): CheckedNode {
  const from = splitWire(wire);
  const source = graph.get(from.node);
  const fullCount = pointCountOf(source, from.output);
  if (source?.definition.outputs[from.output]?.kind === 'scene')
    return viewerNode(sceneViewerDefinition(view), { ...from, kind: 'scene' });
  if (!fullCount) return fieldViewer(view, from);
  const maxPoints = Math.round((view.size[0] * view.size[1]) / PIXELS_PER_POINT);
  const pointCount = { ...fullCount, count: Math.min(fullCount.count, maxPoints) };
  // The more points there are, the smaller each is drawn.
  const size = Math.min(0.14, Math.max(3 / view.size[1], 0.5 / Math.sqrt(pointCount.count)));
  const definition = defineProcess({
    doc: '',
    inputs: { source: points('') },
    outputs: {},
    buffers: () => ({ view: { ...view, readBack: true, blended: true } }),
    kernels: [
      {
        kind: 'scatter',
        writes: 'view',
        over: 'source',
        marks: 'dot',
        glsl: () => `Mark(p.xy, vec2(0.0), ${float(size)}, vec4(point.colour.rgb, 1.0))`,
      },
    ],
  });
  return viewerNode(definition, { ...from, pointCount, kind: 'points' });
}

function sceneViewerDefinition(view: Pick<BufferSpec, 'size' | 'precision'>): Definition {
  return defineProcess({
    doc: '',
    inputs: { source: scene('') },
    outputs: {},
    buffers: () => ({ drawn: { size: view.size, precision: 'byte', samples: 4 }, view: { ...view, readBack: true } }),
    kernels: [
      { kind: 'scene', writes: 'drawn', framing: 'overview' },
      { writes: 'view', glsl: (_, { buffers }) => `unpremultiply(${buffers.drawn('p')})` },
    ],
  });
}
