// The state of running nodes, as one page hands it to another.
import { append } from '../../core/collections';
import { postOrder } from '../../core/compile/post-order';
import { hasPicturePreview } from '../../core/node/values';
import type { Instance } from '../../core/runtime/instance';
import type { Scheduler } from '../../core/runtime/scheduler';
import type { Visit } from './presence';

type States = NonNullable<Visit['answer']>['states'];

/** The most that states take, so that a report stays within `ROOM.presenceBytes`. */
const STATES_BYTES = 16_000;

/** The `sources`, and every node that their values and events reach. */
export function nodesFedBy(scheduler: Scheduler, sources: readonly Instance[]): Instance[] {
  const readers = new Map<string, string[]>();
  for (const { id, wires } of scheduler.plan?.graph.values() ?? [])
    for (const { node, kind } of wires.values()) if (!hasPicturePreview(kind)) append(readers, node, id);
  const reached = postOrder(
    sources.map(({ node }) => node.id),
    (id) => readers.get(id) ?? [],
  );
  return reached.flatMap((id) => scheduler.instance(id) ?? []);
}

/** A node whose state no longer fits is left out. */
export function saveStates(instances: readonly Instance[]): States {
  const states: States = [];
  let bytes = 0;
  for (const instance of instances) {
    const entry = [instance.node.identity, instance.save()];
    const { length } = JSON.stringify(entry);
    if (!entry[1] || bytes + length > STATES_BYTES) continue;
    bytes += length;
    states.push(entry as States[number]);
  }
  return states;
}

/** Only the given nodes are changed, whatever the states name. */
export function restoreStates(instances: readonly Instance[], states: States): void {
  const byIdentity = new Map(states);
  for (const instance of instances) {
    const saved = byIdentity.get(instance.node.identity);
    if (saved) instance.restore(saved);
  }
}
