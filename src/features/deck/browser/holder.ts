// What the runner asks of a deck, and of a clip or a patch that stands on the canvas.
import { positionsOf, type Plan } from '../../../core/compile/plan';
import type { PatchNode } from '../../../core/patch/schema';
import type { Instance } from '../../../core/runtime/instance';
import type { Scheduler } from '../../../core/runtime/scheduler';
import type { NodeRunner } from '../devices';
import type { Moment } from '../layer';
import type { Readers, PositionReader } from './player';
import type { Slot } from './slot';

export interface SlotHolder extends NodeRunner {
  /** Its id in the running plan. */
  readonly id: string;
  readonly slots: Iterable<Slot>;
  /** Takes up a new plan. */
  follow(instance: Instance, node: PatchNode, readers: Readers): void;
  /** Reads its inputs, and returns the slots that are playing or waiting. */
  request(moment: Moment): Slot[];
  /** Starts the slots that are due, and returns those that are to play this frame. */
  launch(moment: Moment): Slot[];
  /** Called once they have. */
  updateUniforms(): void;
  restart(): void;
  dispose(): void;
}

/** Returns who reads node `id`, as the same object as `before` if that has not changed. */
export function readersOf(id: string, scheduler: Scheduler, before: Readers | undefined): Readers {
  const { passes, buffers } = scheduler.plan as Plan;
  const atPositions = new Map<string, PositionReader>();
  let readsPicture = false;
  for (const pass of passes) {
    const textures = pass.bindings.filter(({ node, type }) => node === id && type === 'sampler2D');
    const positions = positionsOf(pass);
    const size = buffers.get(pass.target ?? '')?.spec.size;
    if (positions && size && textures.some(({ name }) => name.startsWith('current'))) {
      const { node, name } = positions;
      atPositions.set(node, {
        node,
        size,
        positions: () => scheduler.instance(node)?.process?.feeds?.[name]?.picture(),
      });
    } else readsPicture ||= textures.length > 0;
  }
  const readers = { atPositions: [...atPositions.values()], readsPicture: readsPicture || atPositions.size === 0 };
  return before && JSON.stringify(readers) === JSON.stringify(before) ? before : readers;
}
