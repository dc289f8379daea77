// The show of a held patch. It keeps to the beat of the patch around it, and takes that one's live values.
import type { PlainValue } from '../../../core/node/values';
import type { Scheduler } from '../../../core/runtime/scheduler';
import type { Holder } from '../../../core/show/live-values';
import { Show } from '../../../core/show/show';
import { withoutSending } from './held-outputs';
import type { SlotState } from './player';

const FROM_OUTSIDE: Holder = { name: 'Set' };

export class HeldShow extends Show {
  readonly #outer: Show;
  readonly #slot: SlotState;
  /** The outer beat at which this one's is 0. It is the start of a bar. */
  #firstBeat = 0;
  #forwarded = new Map<string, PlainValue>();

  constructor(outer: Show, slot: SlotState, scheduler: () => Scheduler) {
    super(withoutSending(outer.catalog), scheduler);
    this.#outer = outer;
    this.#slot = slot;
    this.locked = true;
  }

  override restart(): void {
    super.restart();
    const { beat, beatsPerBar } = this.#outer.tempo;
    this.#firstBeat = beatsPerBar * Math.floor(beat / beatsPerBar + 1e-6);
    this.#forwarded = new Map();
  }

  override advance(seconds: number): void {
    this.#followTempo();
    super.advance(seconds);
    this.#followTempo();
    this.#forward();
  }

  /** A patch whose own sound or timeline sets its tempo keeps that. */
  #followTempo(): void {
    const { tempo } = this;
    if (tempo.leader) return;
    tempo.bpm = this.#outer.tempo.bpm;
    tempo.beat = this.#outer.tempo.beat - this.#firstBeat;
  }

  /** A value that changes outside is a new gesture here, so it overrides a cue, and the next cue overrides it. */
  #forward(): void {
    const { live } = this;
    const values = this.#outer.live.within(`${this.#slot.id}/`);
    for (const [address, value] of values) {
      if (this.#forwarded.get(address) === value) continue;
      live.claim(address, FROM_OUTSIDE);
      live.write(address, FROM_OUTSIDE, value);
    }
    for (const address of this.#forwarded.keys())
      if (!values.has(address) && live.holder(address) === FROM_OUTSIDE) live.release(address);
    this.#forwarded = values;
  }
}
