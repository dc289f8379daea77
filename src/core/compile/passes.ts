// Turns kernels into passes: which are needed, when each runs, and in what order.
import { SCREEN, type BufferSpec, type Kernel, type Size } from '../node/definition';
import { isTriangle, isGrid, type Domain } from './domain';
import { echoOf } from './screen-feedback';
import { emit, type Shader } from './emit';
import { finishing, type Finish } from './output-correction';
import type { Scales } from './cost-model';
import { partition, type Cut, type Piece } from './partition';
import type { Binding, CheckedNode, Pass, PlannedBuffer, Reason } from './plan';
import { sceneShader } from './scenes';
import { bufferKey, type Term } from './term';
import type { TracedKernel, TracedNode } from './trace';
import { postOrder } from './post-order';

type Unordered = Omit<Pass, 'needs'>;
export type Buffers = Map<string, PlannedBuffer>;

/** Added to zeros, as marks are, so that what it leaves uncovered is empty. */
const QUAD: Pass['marks'] = { primitive: 'triangles', vertices: 6, clears: true };
const SCHEDULE_ORDER: readonly Pass['schedule'][] = ['step', 'commit', 'frame'];

export function buildPasses(
  traced: ReadonlyMap<string, TracedNode>,
  outputs: readonly CheckedNode[],
  around: {
    stage: Size;
    relayVectors: number;
    pointSize: number;
    scales: Scales;
    forced: (node: string) => boolean;
    finish?: Finish;
  },
): { passes: Pass[]; buffers: Buffers } {
  const buffers: Buffers = new Map();
  const all: Unordered[] = [];
  /** A node's buffers are written by all of its kernels together; a cut's by its one pass. */
  const writers = new Map<string, Unordered[]>();
  const kernelPasses = new Map<string, Unordered[]>();
  const echoed = new Set<string>();

  /** Adds the passes for whatever is cut from a term, and returns the shader of what is left. */
  const split = (term: Term, scope: string, domain: Domain, schedule: Pass['schedule']): Shader => {
    const heldIn = (held: Term): string => `${bufferKey(held.node, held.name)}/${scope}`;
    const plain =
      domain.kind === 'pixels' ? { ...domain, guarded: false, placed: false, finishing: domain.before } : domain;
    const pieces = partition(term, around.scales, around.forced);
    for (const piece of pieces.slice(0, -1)) {
      const {
        node: { id: node },
        parts,
      } = piece.root;
      const key = heldIn(piece.root);
      const add = (shader: Shader, more: Pick<Pass, 'gate' | 'adds'> = {}): Unordered => {
        all.push({ ...shader, ...(piece.cut as Cut), ...more, node, crew: key, schedule, target: key });
        return all.at(-1) as Unordered;
      };
      const addPart = (part: Term, index: number): Unordered =>
        add(
          split(part, `${key}.${index}`, plain, schedule),
          index > 0 ? { adds: true, gate: { node, input: part.name } } : {},
        );
      writers.set(key, parts?.map(addPart) ?? [add(emit(piece, { ...around, domain: plain, heldIn }))]);
      const spec: BufferSpec = {
        size: domain.size,
        precision: 'float',
        filter: 'nearest',
        blended: parts !== undefined,
      };
      buffers.set(key, { key, node, spec, doubled: false, slot: 0 });
    }
    return emit(pieces.at(-1) as Piece, { ...around, domain, heldIn });
  };

  const lower = (owner: TracedNode, { kernel, term, commits }: TracedKernel, index: number): Unordered => {
    const { node, buffers: specs } = owner;
    const { when, layer, repeat, writes, scene } = kernel;
    const spec = writes === SCREEN ? undefined : specs[writes];
    const stepped = kernel.stepped ?? Object.values(specs).some(({ state }) => state);
    const schedule = commits ? 'commit' : stepped ? 'step' : 'frame';
    const domain = spec ? domainOf(owner, kernel, spec.size, around.pointSize) : screenOf(around.finish, around.stage);
    const echo =
      !spec && isGrid(domain) ? echoOf(partition(term, around.scales, around.forced), domain.size, traced) : undefined;
    if (echo) echoed.add(echo.keeper);
    const shader = scene
      ? sceneShader(node, traced)
      : split(echo?.term ?? term, `${node.id}.${index}`, domain, schedule);
    const clears = !owner.kernels.slice(0, index).some((earlier) => earlier.kernel.writes === writes);
    const marks = domain.kind === 'marks' ? marksOf(domain, clears) : kernel.placed ? QUAD : undefined;
    const target = spec && bufferKey(node, writes);
    all.push({
      ...shader,
      node: node.id,
      crew: node.id,
      schedule,
      target,
      reason: scene ? 'scene' : reasonFor(spec, domain),
      scene,
      when,
      layer,
      repeat,
      marks,
      ...(echo && { echo: true }),
    });
    return all.at(-1) as Unordered;
  };

  for (const owner of traced.values()) {
    const own = owner.kernels.map((kernel, index) => lower(owner, kernel, index));
    kernelPasses.set(owner.node.id, own);
    for (const [name, spec] of Object.entries(owner.buffers)) {
      const key = bufferKey(owner.node, name);
      const doubled = own.some(
        (pass) => pass.target === key && (pass.schedule === 'commit' || reads(pass).includes(key)),
      );
      buffers.set(key, { key, node: owner.node.id, spec, doubled, slot: 0 });
      writers.set(key, own);
    }
  }

  for (const pass of all) if (pass.schedule === 'commit' && echoed.has(pass.node)) pass.echo = true;

  const needs = (pass: Unordered): Unordered[] => reads(pass).flatMap((key) => writers.get(key) ?? []);
  const needed = new Set(
    postOrder(
      [...outputs.flatMap(({ id }) => kernelPasses.get(id) ?? []), ...all.filter(({ reason }) => reason === 'reading')],
      needs,
    ),
  );
  // Whatever feeds state runs once a step.
  for (const pass of postOrder(
    [...needed].filter(({ schedule }) => schedule !== 'frame'),
    needs,
  )) {
    if (pass.schedule === 'frame') pass.schedule = 'step';
  }

  const ordered = SCHEDULE_ORDER.flatMap((schedule) =>
    all.filter((pass) => needed.has(pass) && pass.schedule === schedule),
  );
  const indices = new Map(ordered.map((pass, index) => [pass, index]));
  const passes = ordered.map((pass) => ({
    ...pass,
    needs: [...new Set(needs(pass))].flatMap((need) => indices.get(need) ?? []),
  }));
  const used = new Set(passes.flatMap((pass) => [pass.target, ...reads(pass)]));
  return { passes, buffers: new Map([...buffers].filter(([key]) => used.has(key))) };
}

function domainOf(
  { node, buffers }: TracedNode,
  { writes, marks: shape, over = '', at, placed, solid }: Kernel,
  size: Size,
  pointSize: number,
): Domain {
  if (shape)
    return {
      kind: 'marks',
      size,
      shape,
      solid,
      pointSize,
      count: buffers[over]?.points ?? node.wires.get(over)?.census?.count ?? 0,
    };
  if (buffers[writes]?.points) return { kind: 'points', size };
  const positions: Binding | undefined = at
    ? { uniform: 'positions', type: 'sampler2D', node: node.id, source: 'picture', name: at }
    : undefined;
  return { kind: 'pixels', size, guarded: buffers[writes]?.state === true, at: positions, placed };
}

function screenOf(finish: Finish | undefined, stage: Size): Domain {
  const size = finish?.size ?? stage;
  const [before, last] = [false, true].map((isLast) => finish && finishing(finish, size, isLast));
  return { kind: 'pixels', size, guarded: false, before, finishing: last };
}

function marksOf(marks: Extract<Domain, { kind: 'marks' }>, clears: boolean): Pass['marks'] {
  const { count, solid } = marks;
  return isTriangle(marks)
    ? { primitive: 'triangles', vertices: 3 * count, clears, solid }
    : { primitive: 'points', vertices: count, clears, solid };
}

function reasonFor(spec: BufferSpec | undefined, { kind }: Domain): Reason {
  if (!spec) return 'output';
  if (spec.readBack) return 'reading';
  return kind === 'marks' ? 'scatter' : kind === 'points' ? 'points' : spec.state ? 'state' : 'flat';
}

/** It may be drawn between two steps. */
export function servesFrames({ schedule, echo }: Pass): boolean {
  return schedule === 'frame' || echo === true;
}

/** The keys of the buffers that a pass samples. */
export function reads(pass: Pick<Pass, 'bindings'>): string[] {
  return pass.bindings.flatMap(({ source, name }) => (source === 'buffer' ? name : []));
}
