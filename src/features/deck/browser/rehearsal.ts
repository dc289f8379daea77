// Runs each idle slot for a moment out of sight, one at a time, so that launching it later compiles nothing and finds
// its first frame ready. That also finds its faults, and gives its thumbnail.
import { STEP_SECONDS } from '../../../core/node/values';
import type { Moment } from '../layer';
import type { Slot } from './slot';

/** A slot that is being edited is left until it has been still for this long. */
const SETTLE_SECONDS = 0.4;
/** A slot at fault is tried again this often, since its file may have come. */
const RETRY_SECONDS = 4;
/** A slot that never finishes loading must not keep the others waiting. */
const TIMEOUT_SECONDS = 30;

export class Rehearsal {
  /** The slot that is being rehearsed. */
  slot: Slot | undefined;
  /** When each slot is next due, and for which of its structures. */
  readonly #due = new WeakMap<Slot, { structure: unknown; at: number }>();
  #now = 0;
  #startedAt = 0;

  /** `finish` is given a slot that has been rehearsed, and returns false if it needs the slot for another frame. */
  tick(slots: Iterable<Slot>, inUse: ReadonlySet<Slot>, moment: Moment, finish: (slot: Slot) => boolean): void {
    this.#now += Math.max(moment.seconds, STEP_SECONDS);
    let next: Slot | undefined;
    let isPresent = false;
    for (const slot of slots) {
      if (inUse.has(slot)) slot.preparedFor = slot.isRunning ? slot.structure : slot.preparedFor;
      else if (slot === this.slot) isPresent = true;
      else if (!next && !this.slot && this.#isDue(slot)) next = slot;
    }
    if (!isPresent) {
      this.slot = next;
      this.#startedAt = this.#now;
    }
    const { slot } = this;
    if (!slot) return;
    slot.readValues();
    slot.use((player) => player.load());
    if (!slot.isRunning && slot.isReady) slot.start(0);
    const isDone = slot.isRunning && slot.use((player) => player.rehearse(moment)) && finish(slot);
    const hasFailed = slot.fault !== undefined && !slot.player?.isBusy;
    if (!isDone && !hasFailed && this.#now - this.#startedAt < TIMEOUT_SECONDS) return;
    slot.preparedFor = isDone ? slot.structure : undefined;
    this.#due.set(slot, { structure: slot.structure, at: this.#now + RETRY_SECONDS });
    this.slot = undefined;
  }

  #isDue(slot: Slot): boolean {
    const { structure, player, preparedFor } = slot;
    if (!player || preparedFor === structure) return false;
    const known = this.#due.get(slot);
    const due = known?.structure === structure ? known : { structure, at: known ? this.#now + SETTLE_SECONDS : 0 };
    this.#due.set(slot, due);
    return this.#now >= due.at;
  }
}
