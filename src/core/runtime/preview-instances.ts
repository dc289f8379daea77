// Stands in for the nodes that no output needs, so that they can be previewed without being changed.
import { orderLive } from '../compile/order';
import type { CheckedNode, Plan } from '../compile/plan';
import { STEP_SECONDS } from '../node/values';
import { MAX_STEPS } from './clock';
import { Instance, type OutputLookup } from './instance';
import type { Scheduler } from './scheduler';

const MOST = 200;

export class PreviewInstances {
  readonly #scheduler: Scheduler;
  readonly #lookup: OutputLookup = (node, output) => this.get(node)?.results[output];
  #cast = new Map<string, Instance>();
  /** A camera or a file cannot be opened twice, so its own node is asked, and told to rest again at once. */
  #feeding: string[] = [];
  #fed = new WeakSet<CheckedNode>();

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler;
  }

  /** The understudy of a node, or else the node itself. */
  get(node: string): Instance | undefined {
    return this.#cast.get(node) ?? this.#scheduler.instance(node);
  }

  /** Whether it would play if an output needed it, and meanwhile gives no values. */
  rests(node: string): boolean {
    return this.#feeding.includes(node) && this.#scheduler.instance(node)?.process?.sleep !== undefined;
  }

  /** For these nodes and all that feeds them. */
  cast(plan: Plan | undefined, nodes: readonly string[] = []): void {
    const live = new Set(plan?.live);
    const wanted = nodes.flatMap((id) => (live.has(id) ? [] : (plan?.graph.get(id) ?? [])));
    const idle = (plan ? orderLive(plan.graph, wanted) : []).filter(({ id }) => !live.has(id)).slice(0, MOST);
    const before = new Map(
      [...this.#cast.values()].map((previewInstance) => [previewInstance.node.identity, previewInstance]),
    );
    this.#cast = new Map();
    this.#feeding = idle.flatMap(({ id, definition }) => (definition.pictures.length > 0 ? id : []));
    for (const node of idle) {
      if (node.definition.pictures.length > 0 || node.definition.sink) continue;
      const known = before.get(node.identity);
      const previewInstance =
        known?.node.definition === node.definition ? known : new Instance(node, this.#scheduler.world);
      previewInstance.node = node;
      this.#cast.set(node.id, previewInstance);
    }
    for (const previewInstance of before.values())
      if (this.#cast.get(previewInstance.node.id) !== previewInstance) previewInstance.dispose();
  }

  advance(seconds: number): void {
    const steps = Math.min(MAX_STEPS, Math.round(seconds / STEP_SECONDS));
    for (let step = 0; step < Math.max(1, steps); step++) {
      for (const previewInstance of this.#cast.values()) {
        const stepping = steps > 0 || previewInstance.fresh;
        previewInstance.gather(this.#scheduler.seconds, stepping, this.#lookup);
        previewInstance.run(stepping);
      }
    }
  }

  /** Brings the pictures of idle cameras and files up to date. What would play is woken only when it is edited. */
  feed(): void {
    for (const instance of this.#feeding.flatMap((id) => this.#scheduler.instance(id) ?? [])) {
      if (instance.process?.sleep && this.#fed.has(instance.node)) continue;
      this.#fed.add(instance.node);
      instance.gather(this.#scheduler.seconds, false, this.#lookup);
      instance.run(true);
      instance.process?.sleep?.();
    }
  }
}
