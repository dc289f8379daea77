// Runs the bodies of the live nodes, and links their terms along the wires.
import {
  SCREEN,
  type Body,
  type BufferSpec,
  type Size,
  type ShaderKernel,
  type SceneKernel,
  type Sum,
} from '../node/definition';
import type { GpuKind, Values } from '../node/values';
import { applies, isDelayed } from '../node/wiring';
import { megabytes } from '../patch/limits';
import { messageOf } from '../patch/refusal';
import { pointCountInto } from './check';
import type { CostModel } from './cost-model';
import type { ReportDiagnostic } from './diagnostics';
import type { CheckedNode, DeviceLimits } from './plan';
import { writeBody, type BodyCode, type Term, type WrittenBody } from './term';

/** The limit on the memory that a patch's state, and its other large buffers, take together. */
const MAX_STATE_BYTES = 2 * 1024 ** 3;
const PIXEL_BYTES: Record<BufferSpec['precision'], number> = { byte: 4, half: 8, float: 16 };

export type TracedKernel =
  | { kernel: SceneKernel; term?: undefined }
  | {
      kernel: ShaderKernel;
      term: Term;
      /** The kernel reads a delayed input, so it runs at the end of the step. */
      commits: boolean;
    };

export interface TracedNode {
  node: CheckedNode;
  buffers: Readonly<Record<string, BufferSpec>>;
  outputs: ReadonlyMap<string, Term>;
  kernels: TracedKernel[];
}

interface TraceOptions {
  stage: Size;
  /** Returns the size to use in place of the stage's when sizing a node's buffers. */
  sizeFor?(node: string): Size;
  limits: DeviceLimits;
  costModel: CostModel;
  /** Nodes that are known not to work, with the reason. */
  faults: ReadonlyMap<string, string>;
  needs?: ReadonlyMap<string, Values>;
  report: ReportDiagnostic;
}

/** A body that has been run, but not yet linked to what it reads. */
interface Draft extends WrittenBody, BodyCode {
  name: string;
  parts?: Draft[];
}

interface Drafts {
  buffers: TracedNode['buffers'];
  outputs: Draft[];
  sums?: Draft[];
  atPositions?: Draft;
  kernels: ({ kernel: SceneKernel; draft?: undefined } | { kernel: ShaderKernel; draft: Draft; commits: boolean })[];
}

export function trace(live: readonly CheckedNode[], options: TraceOptions): Map<string, TracedNode> {
  const traced = new Map<string, TracedNode>();
  const deferred: (() => void)[] = [];
  /** By node id and name. */
  const sums = new Map<string, Term>();
  let totalBytes = 0;

  const link = (node: CheckedNode, buffers: Term['buffers'], draft: Draft): Term => {
    const source = (input: string): readonly [string, Term] => {
      const wire = node.wires.get(input);
      return [
        input,
        (wire ? traced.get(wire.node)?.outputs.get(wire.output) : sums.get(`${node.id}.${input}`)) as Term,
      ];
    };
    const { name, body, sort, over, uniforms } = draft;
    const here = new Map(draft.here.map(({ input }) => source(input)));
    return { node, name, body, sort, over, buffers, uniforms, here, elsewhere: draft.elsewhere.map(source) };
  };

  /** Links a term. If it samples more than any pass can hold, reports that and drops those wires. */
  const linkWithinLimits = (node: CheckedNode, buffers: Term['buffers'], draft: Draft): Term => {
    const term = link(node, buffers, draft);
    if (draft.parts) return { ...term, parts: draft.parts.map((part) => linkWithinLimits(node, buffers, part)) };
    const cause = options.costModel.whyImpossible(term);
    if (!cause) return term;
    const inputs = new Set(draft.elsewhere.length > 0 ? draft.elsewhere : draft.here.map(({ input }) => input));
    const message = `What feeds ${[...inputs].join(' and ')} ${cause}, so it is ignored. Put a raster node in between.`;
    options.report({ node: node.id, severity: 'error', message });
    const unwired = { ...node, wires: new Map([...node.wires].filter(([input]) => !inputs.has(input))) };
    return (inputs.size > 0 ? linkWithinLimits : link)(
      unwired,
      buffers,
      draftBody(unwired, draft.name, draft, buffers),
    );
  };

  for (const node of live) {
    let drafts: Drafts;
    try {
      const fault = options.faults.get(node.id);
      if (fault) throw new Error(fault);
      drafts = node.broken ? bypass(node) : draftNode(node, options);
      const bytes = Object.values(drafts.buffers).reduce(
        (sum, spec) => sum + stateBytesOf(spec) + largeBytesOf(spec, options.stage),
        0,
      );
      if (totalBytes + bytes > MAX_STATE_BYTES) {
        const excess = `With the ${megabytes(bytes)} that it keeps, the patch would keep more than ${megabytes(MAX_STATE_BYTES)}`;
        throw new Error(`${excess}. Lower its resolution or length.`);
      }
      totalBytes += bytes;
    } catch (error) {
      options.report({
        node: node.id,
        severity: 'error',
        message: messageOf(error),
        ...(options.faults.has(node.id) && { shader: true }),
      });
      drafts = bypass(node);
    }
    const { buffers } = drafts;
    for (const draft of drafts.sums ?? []) sums.set(`${node.id}.${draft.name}`, linkWithinLimits(node, buffers, draft));
    const outputs = new Map(drafts.outputs.map((draft) => [draft.name, linkWithinLimits(node, buffers, draft)]));
    if (drafts.atPositions)
      (outputs.get('out') as Term).atPositions = linkWithinLimits(node, buffers, drafts.atPositions);
    const kernels: TracedKernel[] = [];
    traced.set(node.id, { node, buffers, outputs, kernels });
    // A delayed input may come from a node that has not been traced yet.
    deferred.push(() => {
      for (const drafted of drafts.kernels)
        kernels.push(
          drafted.draft
            ? { kernel: drafted.kernel, commits: drafted.commits, term: linkWithinLimits(node, buffers, drafted.draft) }
            : drafted,
        );
    });
  }
  for (const linkKernels of deferred) linkKernels();
  return traced;
}

function draftBody(node: CheckedNode, name: string, { body, sort, over }: BodyCode, buffers: Term['buffers']): Draft {
  return {
    name,
    body,
    sort,
    over,
    ...writeBody(node, { body, sort, over }, buffers, { prefix: '', body: '', sampler: (input) => input }),
  };
}

function draftNode(node: CheckedNode, { stage, sizeFor, limits, needs }: TraceOptions): Drafts {
  const { definition, values } = node;
  const fed = (input: string): number => pointCountInto(node, input);
  const isRead = (output: string): boolean => node.readOutputs?.has(output) ?? false;
  const buffers =
    definition.buffers?.(values, sizeFor?.(node.id) ?? stage, needs?.get(node.identity) ?? {}, fed, isRead) ?? {};
  for (const { size, layers = 1 } of Object.values(buffers)) {
    if (Math.max(...size) > limits.textureSide) {
      throw new Error(
        `It needs a picture of ${size.join(' × ')}, and this device stops at ${limits.textureSide} a side.`,
      );
    }
    if (layers > limits.layers)
      throw new Error(`It needs ${layers} frames, and this device stops at ${limits.layers}.`);
  }
  const readsDelayedInput = (draft: Draft): boolean =>
    [
      ...draft.here.map(({ input }) => input),
      ...draft.elsewhere,
      ...draft.uniforms.flatMap(({ source, name }) => (source === 'input' ? name : [])),
    ].some((input) => isDelayed(definition.inputs[input]));
  const outputs = Object.entries(definition.bodies).map(([name, body]) =>
    definition.addends && name === 'out'
      ? sumOf(node, name, { base: body, addends: definition.addends }, buffers)
      : draftBody(node, name, { body, sort: sortOf(node, name) }, buffers),
  );
  if (outputs.some(readsDelayedInput)) throw new Error('Only a kernel may read a delayed input.');
  const kernels = definition.kernels
    .filter((kernel) => applies(kernel, values) && (!kernel.with || fed(kernel.with) > 0))
    .filter(({ optional, writes }) => !optional || buffers[writes])
    .map((kernel) => {
      if (kernel.writes !== SCREEN && !buffers[kernel.writes])
        throw new Error(`It has no buffer "${kernel.writes}" to write.`);
      if (kernel.kind === 'scene') return { kernel };
      if (Boolean(buffers[kernel.writes]?.points) !== (kernel.kind === 'points'))
        throw new Error(
          `A kernel of the kind "points" writes a population, and no other does. See "${kernel.writes}".`,
        );
      const sort = kernel.kind === 'scatter' ? 'mark' : kernel.kind === 'points' ? 'points' : 'field';
      const over = 'over' in kernel ? kernel.over : undefined;
      const draft = draftBody(node, kernel.writes, { body: kernel.glsl, sort, over }, buffers);
      return { kernel, draft, commits: readsDelayedInput(draft) };
    });
  const sums = Object.entries(definition.sums?.(values, fed) ?? {}).map(([name, sum]) =>
    Object.keys(sum.addends).some(fed)
      ? sumOf(node, name, sum, buffers)
      : draftBody(node, name, { body: sum.base, sort: 'field' }, buffers),
  );
  const atPositions =
    definition.atPositions && draftBody(node, 'at', { body: definition.atPositions, sort: 'field' }, buffers);
  return { buffers, outputs, kernels, sums, atPositions };
}

/** Drafts the sum of a base and the addends of the inputs that are wired. */
function sumOf(node: CheckedNode, name: string, { base, addends }: Sum, buffers: Term['buffers']): Draft {
  const wired = Object.entries(addends).filter(([input]) => node.wires.has(input));
  const parts = [['out', base] as const, ...wired].map(([part, body]) =>
    draftBody(node, part, { body, sort: 'field' }, buffers),
  );
  // A part may be statements only in a node's own sums, which are always cut, so that this is never compiled.
  const body: Body = (inputs, resources) => parts.map((part) => part.body(inputs, resources)).join(' + ');
  return { ...draftBody(node, name, { body, sort: 'field' }, buffers), parts };
}

function sortOf({ definition }: CheckedNode, output: string): GpuKind {
  return definition.outputs[output]?.kind as GpuKind;
}

/** For each sort of body: its argument, and its result when there is no input to pass through. */
const PASS_THROUGH: Record<GpuKind, [argument: string, empty: string]> = {
  field: ['p', 'vec4(0.0)'],
  points: ['index', 'nobody()'],
  rule: ['point', 'point'],
};

/** A faulty node passes its first field or its rules through unchanged, so that the rest of the picture still draws. */
function bypass(node: CheckedNode): Drafts {
  const outputs = Object.keys(node.definition.bodies).map((name) => {
    const sort = sortOf(node, name);
    const [argument, empty] = PASS_THROUGH[sort];
    const [through] =
      Object.entries(node.definition.inputs).find(
        ([, port]) => port.kind === sort && sort !== 'points' && !isDelayed(port),
      ) ?? [];
    const body: Body = (inputs) => (through ? (inputs[through] as (at: string) => string)(argument) : empty);
    return draftBody(node, name, { body, sort }, {});
  });
  return { buffers: {}, kernels: [], outputs };
}

export function stateBytesOf({ state, size, layers = 2, precision, points }: BufferSpec): number {
  return state ? size[0] * size[1] * layers * PIXEL_BYTES[precision] * (points ? 3 : 1) : 0;
}

/** Pictures of the stage share a few textures. A crowd or a volume has a size of its own, and so may share none. */
function largeBytesOf(spec: BufferSpec, [width, height]: Size): number {
  const isLarge = spec.points !== undefined || spec.size[0] * spec.size[1] > Math.max(4 * width * height, 2 ** 21);
  return !spec.state && isLarge ? stateBytesOf({ layers: 1, ...spec, state: true }) : 0;
}
