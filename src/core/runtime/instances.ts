// The instances of the running plan's nodes, which are carried from one plan to the next by identity.
import type { Plan } from '../compile/plan';
import { DeletedNodes } from './deleted-nodes';
import { Instance, type InstanceContext } from './instance';

export class Instances {
  readonly #byId = new Map<string, Instance>();
  readonly #deleted: DeletedNodes;
  readonly #onDiscard: (instance: Instance, wasDeleted: boolean) => void;

  /** `onDiscard` is called before an instance is disposed of. `wasDeleted` says whether its node had left the patch. */
  constructor(onDiscard: (instance: Instance, wasDeleted: boolean) => void) {
    this.#onDiscard = onDiscard;
    this.#deleted = new DeletedNodes((instance) => this.#discard(instance, true));
  }

  get(id: string): Instance | undefined {
    return this.#byId.get(id);
  }

  all(): Instance[] {
    return [...this.#byId.values()];
  }

  /** For a plan that differs only in its values. Returns the nodes whose values have changed. */
  update({ graph }: Plan): string[] {
    const changed: string[] = [];
    for (const [id, instance] of this.#byId) {
      const node = graph.get(id) ?? instance.node;
      if (node !== instance.node) changed.push(id);
      instance.node = node;
    }
    return changed;
  }

  /**
   * Keeps the instances that the new plan can reuse, under their new ids. Returns a function that tells whether a
   * node's state is still wanted, by the plan or for an undo.
   */
  carryOver(plan: Plan, previous: Plan | undefined): (identity: string) => boolean {
    const unclaimed = new Map(this.all().map((instance) => [instance.node.identity, instance]));
    this.#byId.clear();
    for (const [id, node] of plan.graph) {
      const instance = unclaimed.get(node.identity) ?? this.#deleted.take(node.identity);
      if (!instance) continue;
      unclaimed.delete(node.identity);
      // An output that has just been bypassed is discarded, so that it releases whatever it was sending to.
      const isOutputStopped =
        node.bypassed && !instance.node.bypassed && Object.keys(node.definition.outputs).length === 0;
      if (isOutputStopped || node.definition !== instance.node.definition) this.#discard(instance, false);
      else {
        instance.node = node;
        this.#byId.set(id, instance);
      }
    }
    this.#deleted.keep([...unclaimed.values()], previous);
    const carried = new Set(this.all().map(({ node }) => node.identity));
    return (identity) => carried.has(identity) || this.#deleted.has(identity);
  }

  addMissing({ graph }: Plan, context: InstanceContext): void {
    for (const [id, node] of graph) if (!this.#byId.has(id)) this.#byId.set(id, new Instance(node, context));
  }

  reset(): void {
    for (const instance of this.#byId.values()) instance.reset();
    this.#deleted.clear();
  }

  clear(): void {
    for (const instance of this.#byId.values()) this.#discard(instance, false);
    this.#byId.clear();
    this.#deleted.clear();
  }

  #discard(instance: Instance, wasDeleted: boolean): void {
    this.#onDiscard(instance, wasDeleted);
    instance.dispose();
  }
}
