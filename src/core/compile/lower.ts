// Decides what each kernel runs over, when it runs, and how it draws.
import { SCREEN, type Size, type ShaderKernel, type BufferSpec } from '../node/definition';
import { verticesPerMark, type MarksDomain, type Domain } from './domain';
import { correctionCode, type OutputCorrection } from './output-correction';
import type { Reason, DeviceLimits, Binding, Pass, Drawing } from './plan';
import { bufferKey, type Term } from './term';
import type { TracedNode, TracedKernel } from './trace';

export interface LoweredKernel {
  owner: TracedNode;
  /** Absent for a kernel that draws a scene. */
  shading?: { term: Term; domain: Domain };
  /** See `ScatterKernel.dotWidth`. */
  dotWidth?: string;
  pass: Pick<Pass, 'node' | 'group' | 'schedule' | 'target' | 'reason' | 'when' | 'gate' | 'drawing'>;
}

export interface LowerOptions {
  stage: Size;
  limits: DeviceLimits;
  correction?: OutputCorrection;
}

export const FILL: Drawing = { kind: 'fill', adds: false };
/** A quad is added into a cleared target, as marks are, so that whatever it leaves uncovered is empty. */
const QUAD: Drawing = { kind: 'scatter', primitive: 'triangles', vertices: 6, clears: true, solid: false };

export function lowerKernels(traced: ReadonlyMap<string, TracedNode>, options: LowerOptions): LoweredKernel[] {
  return [...traced.values()].flatMap((owner) =>
    owner.kernels.map((tracedKernel) => lower(owner, tracedKernel, options)),
  );
}

function lower(owner: TracedNode, tracedKernel: TracedKernel, options: LowerOptions): LoweredKernel {
  const { node, buffers, kernels } = owner;
  const { writes, when, everyStep, gate } = tracedKernel.kernel;
  const spec = writes === SCREEN ? undefined : buffers[writes];
  const isStepped = everyStep ?? Object.values(buffers).some(({ state }) => state);
  const schedule: Pass['schedule'] =
    tracedKernel.term && tracedKernel.commits ? 'commit' : isStepped ? 'step' : 'frame';
  const common = {
    node: node.id,
    group: node.id,
    schedule,
    target: spec && bufferKey(node, writes),
    when,
    ...(gate && { gate: { node: node.id, input: gate } }),
  };
  if (!tracedKernel.term)
    return {
      owner,
      pass: {
        ...common,
        reason: 'scene',
        drawing: { kind: 'scene', framing: tracedKernel.kernel.framing, identity: node.identity },
      },
    };

  const { kernel, term } = tracedKernel;
  const domain = spec ? domainOf(owner, kernel, spec, options.limits) : screenDomain(node.id, options);
  const isFirstWriter = kernels.find((other) => other.kernel.writes === writes) === tracedKernel;
  const drawing = domain.kind === 'marks' ? scatterOf(domain, isFirstWriter) : drawingOf(kernel);
  const dotWidth = kernel.kind === 'scatter' ? kernel.dotWidth : undefined;
  return { owner, shading: { term, domain }, dotWidth, pass: { ...common, reason: reasonFor(spec, domain), drawing } };
}

function domainOf(
  { node, buffers }: TracedNode,
  kernel: ShaderKernel,
  spec: BufferSpec,
  { pointSize }: DeviceLimits,
): Domain {
  const { size } = spec;
  const guardsNaN = spec.state === true && !spec.unguarded;
  switch (kernel.kind) {
    case 'scatter': {
      const count = buffers[kernel.over]?.points ?? node.wires.get(kernel.over)?.pointCount?.count ?? 0;
      const picture: Binding | undefined = kernel.picture
        ? {
            uniform: 'markPicture',
            type: 'sampler2D',
            node: node.id,
            source: 'buffer',
            name: bufferKey(node, kernel.picture),
          }
        : undefined;
      return { kind: 'marks', size, shape: kernel.marks, solid: kernel.solid, pointSize, count, picture };
    }
    case 'points':
      return { kind: 'points', size };
    case 'quad':
      return { kind: 'pixels', size, guardsNaN, hasVertexStage: true };
    default: {
      const positions: Binding | undefined = kernel.at
        ? {
            uniform: kernel.isOnStage ? 'stagePositions' : 'positions',
            type: 'sampler2D',
            node: node.id,
            source: 'picture',
            name: kernel.at,
          }
        : undefined;
      return {
        kind: 'pixels',
        size,
        guardsNaN,
        positions,
        isOnStage: kernel.isOnStage,
        isPicture: spec.shown,
        dithers: spec.shown,
      };
    }
  }
}

function screenDomain(screen: string, { correction, stage }: LowerOptions): Domain {
  const size = correction?.size ?? stage;
  return {
    kind: 'pixels',
    size,
    guardsNaN: false,
    dithers: true,
    cutCorrectionCode: correction && correctionCode(correction, screen, size, false),
    correctionCode: correction && correctionCode(correction, screen, size, true),
  };
}

function scatterOf(marks: MarksDomain, clears: boolean): Drawing {
  const { count, solid = false } = marks;
  const each = verticesPerMark(marks);
  return { kind: 'scatter', primitive: each > 1 ? 'triangles' : 'points', vertices: each * count, clears, solid };
}

function drawingOf(kernel: ShaderKernel): Drawing {
  if (kernel.kind === 'quad') return QUAD;
  if (kernel.kind === 'points' || kernel.kind === 'scatter') return FILL;
  return { kind: 'fill', adds: false, layer: kernel.layer, repeat: kernel.repeat };
}

function reasonFor(spec: BufferSpec | undefined, { kind }: Domain): Reason {
  if (!spec || spec.shown) return 'output';
  if (spec.readBack) return 'reading';
  return kind === 'marks' ? 'scatter' : kind === 'points' ? 'points' : spec.state ? 'state' : 'flat';
}
