// Decides what each kernel runs over, when it runs, and how it draws.
import { SCREEN, type Size, type ShaderKernel, type BufferSpec } from '../node/definition';
import { isTriangle, type MarksDomain, type Domain } from './domain';
import { correctionCode, type OutputCorrection } from './output-correction';
import type { Reason, DeviceLimits, Binding, Pass, Drawing } from './plan';
import { bufferKey, type Term } from './term';
import type { TracedNode, TracedKernel } from './trace';

export interface LoweredKernel {
  owner: TracedNode;
  /** Nothing for a kernel that draws a scene. */
  shading?: { term: Term; domain: Domain };
  pass: Pick<Pass, 'node' | 'group' | 'schedule' | 'target' | 'reason' | 'when' | 'drawing'>;
}

export interface LowerOptions {
  stage: Size;
  limits: DeviceLimits;
  correction?: OutputCorrection;
}

export const FILL: Drawing = { kind: 'fill', adds: false };
/** It is added to zeros, as marks are, so that what it leaves uncovered is empty. */
const QUAD: Drawing = { kind: 'scatter', primitive: 'triangles', vertices: 6, clears: true, solid: false };

export function lowerKernels(traced: ReadonlyMap<string, TracedNode>, options: LowerOptions): LoweredKernel[] {
  return [...traced.values()].flatMap((owner) => owner.kernels.map((each) => lower(owner, each, options)));
}

function lower(owner: TracedNode, each: TracedKernel, options: LowerOptions): LoweredKernel {
  const { node, buffers, kernels } = owner;
  const { writes, when, everyStep } = each.kernel;
  const spec = writes === SCREEN ? undefined : buffers[writes];
  const isStepped = everyStep ?? Object.values(buffers).some(({ state }) => state);
  const schedule: Pass['schedule'] = each.term && each.commits ? 'commit' : isStepped ? 'step' : 'frame';
  const common = { node: node.id, group: node.id, schedule, target: spec && bufferKey(node, writes), when };
  if (!each.term)
    return { owner, pass: { ...common, reason: 'scene', drawing: { kind: 'scene', framing: each.kernel.framing } } };

  const { kernel, term } = each;
  const domain = spec ? domainOf(owner, kernel, spec, options.limits) : screenDomain(node.id, options);
  const isFirstWriter = kernels.find((other) => other.kernel.writes === writes) === each;
  const drawing = domain.kind === 'marks' ? scatterOf(domain, isFirstWriter) : drawingOf(kernel);
  return { owner, shading: { term, domain }, pass: { ...common, reason: reasonFor(spec, domain), drawing } };
}

function domainOf(
  { node, buffers }: TracedNode,
  kernel: ShaderKernel,
  spec: BufferSpec,
  { pointSize }: DeviceLimits,
): Domain {
  const { size, state: guarded = false } = spec;
  switch (kernel.kind) {
    case 'scatter': {
      const count = buffers[kernel.over]?.points ?? node.wires.get(kernel.over)?.pointCount?.count ?? 0;
      return { kind: 'marks', size, shape: kernel.marks, solid: kernel.solid, pointSize, count };
    }
    case 'points':
      return { kind: 'points', size };
    case 'quad':
      return { kind: 'pixels', size, guarded, placed: true };
    default: {
      const at: Binding | undefined = kernel.at
        ? { uniform: 'positions', type: 'sampler2D', node: node.id, source: 'picture', name: kernel.at }
        : undefined;
      return { kind: 'pixels', size, guarded, at };
    }
  }
}

function screenDomain(screen: string, { correction, stage }: LowerOptions): Domain {
  const size = correction?.size ?? stage;
  const before = correction && correctionCode(correction, screen, size, false);
  return {
    kind: 'pixels',
    size,
    guarded: false,
    before,
    correctionCode: correction && correctionCode(correction, screen, size, true),
  };
}

function scatterOf(marks: MarksDomain, clears: boolean): Drawing {
  const { count, solid = false } = marks;
  return isTriangle(marks)
    ? { kind: 'scatter', primitive: 'triangles', vertices: 3 * count, clears, solid }
    : { kind: 'scatter', primitive: 'points', vertices: count, clears, solid };
}

function drawingOf(kernel: ShaderKernel): Drawing {
  if (kernel.kind === 'quad') return QUAD;
  if (kernel.kind === 'points' || kernel.kind === 'scatter') return FILL;
  return { kind: 'fill', adds: false, layer: kernel.layer, repeat: kernel.repeat };
}

function reasonFor(spec: BufferSpec | undefined, { kind }: Domain): Reason {
  if (!spec) return 'output';
  if (spec.readBack) return 'reading';
  return kind === 'marks' ? 'scatter' : kind === 'points' ? 'points' : spec.state ? 'state' : 'flat';
}
