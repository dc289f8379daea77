// Runs copies of the nodes that no output needs, so that previewing them does not change their state.
import { orderLive } from '../compile/order';
import type { CheckedNode, Plan } from '../compile/plan';
import { STEP_SECONDS } from '../node/values';
import { MAX_STEPS } from './clock';
import { Instance, type OutputLookup } from './instance';
import type { Scheduler } from './scheduler';

const MAX_INSTANCES = 200;

export class PreviewInstances {
  readonly #scheduler: Scheduler;
  readonly #lookup: OutputLookup = (node, output) => this.get(node)?.results[output];
  #instances = new Map<string, Instance>();
  /**
   * The ids of the idle nodes that have feeds. A feed cannot be opened twice, so the node's real instance is run, and
   * put back to sleep at once.
   */
  #feedNodes: string[] = [];
  #refreshed = new WeakSet<CheckedNode>();

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler;
  }

  /** Returns a node's preview instance, or else its real one. */
  get(node: string): Instance | undefined {
    return this.#instances.get(node) ?? this.#scheduler.instance(node);
  }

  /** Returns whether the node is a feed that sleeps until an output needs it, and so gives no values. */
  isAsleep(node: string): boolean {
    return this.#feedNodes.includes(node) && this.#scheduler.instance(node)?.process?.sleep !== undefined;
  }

  /** Keeps preview instances for the idle ones among these nodes and all that feeds them, and disposes of the rest. */
  keepFor(plan: Plan | undefined, nodes: readonly string[] = []): void {
    const live = new Set(plan?.live);
    const wanted = nodes.flatMap((id) => (live.has(id) ? [] : (plan?.graph.get(id) ?? [])));
    const idle = (plan ? orderLive(plan.graph, wanted) : []).filter(({ id }) => !live.has(id)).slice(0, MAX_INSTANCES);
    const previous = new Map([...this.#instances.values()].map((instance) => [instance.node.identity, instance]));
    this.#instances = new Map();
    this.#feedNodes = idle.flatMap(({ id, definition }) => (definition.pictures.length > 0 ? id : []));
    for (const node of idle) {
      if (node.definition.pictures.length > 0 || node.definition.sink) continue;
      const known = previous.get(node.identity);
      const instance =
        known?.node.definition === node.definition ? known : new Instance(node, this.#scheduler.instanceContext);
      instance.node = node;
      this.#instances.set(node.id, instance);
    }
    for (const instance of previous.values())
      if (this.#instances.get(instance.node.id) !== instance) instance.dispose();
  }

  advance(seconds: number): void {
    const steps = Math.min(MAX_STEPS, Math.round(seconds / STEP_SECONDS));
    for (let step = 0; step < Math.max(1, steps); step++) {
      for (const instance of this.#instances.values()) {
        const stepping = steps > 0 || instance.fresh;
        instance.updateInputs(this.#scheduler.seconds, stepping, this.#lookup);
        instance.run(stepping);
      }
    }
  }

  /** Brings the pictures of idle feeds up to date. One that can sleep is woken only when its node is edited. */
  refreshFeeds(): void {
    for (const instance of this.#feedNodes.flatMap((id) => this.#scheduler.instance(id) ?? [])) {
      if (instance.process?.sleep && this.#refreshed.has(instance.node)) continue;
      this.#refreshed.add(instance.node);
      instance.updateInputs(this.#scheduler.seconds, false, this.#lookup);
      instance.run(true);
      instance.process?.sleep?.();
    }
  }
}
