// How long each pass takes on the GPU. One frame is timed now and then, and only while someone is asking.
import type { Pass } from '../compile/plan';
import type { Gpu, Timing } from './gpu';
import type { PassRenderer } from './pass-renderer';
import type { Scheduler } from './scheduler';

/** The weight of a new measurement in the moving average. */
const WEIGHT = 0.4;
const INTERVAL_MILLISECONDS = 700;

/** A node that takes less than this is not what is slowing the machine. */
const MIN_COSTLY_MILLISECONDS = 4;

export class PassTimer {
  readonly #scheduler: Scheduler;
  readonly #gpu: Gpu;
  readonly #milliseconds = new WeakMap<Pass, number>();
  readonly #pending = new Map<Pass, Timing>();
  readonly #timedRenderers: PassRenderer[] = [];
  #timedAt = -Infinity;

  constructor(scheduler: Scheduler, gpu: Gpu) {
    this.#scheduler = scheduler;
    this.#gpu = gpu;
  }

  /** Returns nothing until the pass has been timed. */
  millisecondsOf(pass: Pass): number | undefined {
    return this.#milliseconds.get(pass);
  }

  /**
   * Returns the slowest node, and its share of the total time. A pass's time is divided among its nodes by their
   * `cost`.
   */
  costliest(): { node: string; share: number } | undefined {
    const times = new Map<string, number>();
    let total = 0;
    for (const [scope, { renderer, plan }] of withNested(this.#scheduler))
      for (const pass of plan ? renderer.neededPasses(plan) : []) {
        const milliseconds = this.#milliseconds.get(pass) ?? 0;
        // A scatter or a population costs what it does because of its size, not because of what it samples.
        const nodes = pass.drawing.kind === 'scatter' || pass.reason === 'points' ? [pass.node] : pass.nodes;
        const costs = nodes.map((id) => plan?.graph.get(id)?.definition.cost ?? 1);
        const totalCost = costs.reduce((sum, cost) => sum + cost, 0) || 1;
        for (const [index, id] of nodes.entries())
          times.set(scope + id, (times.get(scope + id) ?? 0) + (milliseconds * (costs[index] ?? 0)) / totalCost);
        total += milliseconds;
      }
    const [node, longest = 0] = [...times].toSorted((a, b) => b[1] - a[1])[0] ?? [];
    return node !== undefined && longest >= MIN_COSTLY_MILLISECONDS ? { node, share: longest / total } : undefined;
  }

  /** Called after every frame. An `exact` timing may hold up a frame, so it is only for someone who has asked. */
  tick(wanted: 'exact' | 'rough' | undefined, now: number): void {
    for (const renderer of this.#timedRenderers.splice(0)) renderer.timed = undefined;
    for (const [pass, timing] of this.#pending) {
      const taken = timing();
      if (taken === undefined) return;
      const before = this.#milliseconds.get(pass) ?? taken;
      if (!Number.isNaN(taken)) this.#milliseconds.set(pass, before + WEIGHT * (taken - before));
      this.#pending.delete(pass);
    }
    if (!wanted || now - this.#timedAt < INTERVAL_MILLISECONDS) return;
    this.#timedAt = now;
    for (const [, { renderer }] of withNested(this.#scheduler)) {
      renderer.timed = (pass, draw) =>
        this.#pending.has(pass) ? draw() : this.#pending.set(pass, this.#gpu.time(draw, wanted === 'exact'));
      this.#timedRenderers.push(renderer);
    }
  }
}

/** A scheduler and those of the held patches that are loaded, each with its scope. */
function withNested(top: Scheduler): [scope: string, scheduler: Scheduler][] {
  const all: [string, Scheduler][] = [['', top]];
  for (const [scope, { nested }] of all)
    for (const [id, inner] of nested?.schedulers ?? []) all.push([`${scope}${id}/`, inner]);
  return all;
}
