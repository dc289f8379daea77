// One layer of a deck: which slot plays, which is leaving, which waits, and when they change.
import { wrap } from '../../core/node/values';

/** How far the show has moved in one frame. */
export interface Moment {
  seconds: number;
  beats: number;
  /** The beat that it has reached. */
  beat: number;
  bpm: number;
  isPaused: boolean;
}

export interface Launchable {
  /** It can show its first frame. */
  readonly isReady: boolean;
  readonly fault: string | undefined;
  /** For a clip: how long until it has played through once. */
  readonly secondsLeft: number | undefined;
  /** `lateBeats` is how long ago it was due. */
  start(lateBeats: number): void;
}

interface Launch<Slot> {
  /** Without one, the layer is cleared. */
  slot: Slot | undefined;
  /** It goes at the next multiple of this many beats. */
  quantum: number;
  /** How long it has been due, in beats, once it is. */
  lateBeats?: number;
  isCut?: boolean;
  /** The layer asked for it itself, and it goes when the present slot has had this many beats, or at 0 its time. */
  afterBeats?: number;
}

/** Sixtieths of a second do not add up to a beat exactly. */
const ROUNDING = 1e-6;
/** A launch that comes this soon after the beat was meant for that beat, and does not wait for the next. */
const GRACE_SECONDS = 0.06;
/** A layer that advances by itself loads its next slot this long ahead. */
const LEAD_SECONDS = 1.5;
/** How long a slot with no end of its own plays in such a layer. */
const USUAL_BEATS = 16;

export class Layer<Slot extends Launchable> {
  current: Slot | undefined;
  outgoing: Slot | undefined;
  /** How far the transition has come, from 0 to 1. */
  progress = 1;
  #launch: Launch<Slot> | undefined;
  #playedBeats = 0;

  get waiting(): Slot | undefined {
    return this.#launch?.slot;
  }

  get isWaiting(): boolean {
    return this.#launch !== undefined;
  }

  /** Replaces any launch that is waiting. With a `quantum` of 0, it goes as soon as the slot is ready. */
  request(slot: Slot | undefined, quantum: number, { beat, beats, bpm }: Moment, isCut = false): void {
    const since = quantum > 0 ? sinceMultiple(beat, quantum) : Infinity;
    const isOnTheBeat = since <= Math.max(beats, (GRACE_SECONDS * bpm) / 60);
    this.#launch = { slot, quantum, isCut, lateBeats: isOnTheBeat ? since - beats : undefined };
  }

  /**
   * For a layer that advances by itself, after `beats` or at 0 when the slot has had its time: asks for the `next`
   * slot once that is near. Without `beats`, it withdraws that.
   */
  planAhead(beats: number | undefined, moment: Moment, next: () => Slot | undefined): void {
    const launch = this.#launch;
    if (launch?.afterBeats !== undefined)
      this.#launch = beats === undefined ? undefined : { ...launch, afterBeats: beats };
    if (beats === undefined || (launch && !launch.slot?.fault) || (!launch && !this.current)) return;
    if (this.#secondsLeft(beats, moment) > LEAD_SECONDS) return;
    const slot = next();
    if (slot) this.#launch = { slot, quantum: 0, afterBeats: beats };
  }

  /** Moves on by a frame. Returns the slot that has just started, if the layer chose that itself. */
  advance(moment: Moment, transitionSeconds: number): Slot | undefined {
    const launch = this.#launch;
    const lateBeats = launch && this.#lateness(launch, moment);
    this.#playedBeats += Math.max(0, moment.beats);
    const starts = launch && lateBeats !== undefined && (launch.slot?.isReady ?? true);
    if (starts) {
      const { slot, isCut } = launch;
      this.#launch = undefined;
      const { current, outgoing, progress } = this;
      // In the middle of a transition, whichever slot shows most is the one to leave.
      if (slot !== current) {
        const turnsBack = progress < 1 && slot === outgoing;
        this.outgoing = progress < 0.5 && !turnsBack ? outgoing : current;
        this.progress = turnsBack ? 1 - progress : 0;
      }
      if (isCut) this.progress = 1;
      this.current = slot;
      this.#playedBeats = lateBeats;
      slot?.start(lateBeats);
    }
    this.progress = transitionSeconds > 0 ? this.progress + moment.seconds / transitionSeconds : 1;
    if (this.progress > 1 - ROUNDING) {
      this.progress = 1;
      this.outgoing = undefined;
    }
    return starts && launch.afterBeats !== undefined ? launch.slot : undefined;
  }

  /** Drops a slot that has left the deck. */
  forget(slot: Slot): void {
    if (this.current === slot) this.current = undefined;
    if (this.outgoing === slot) this.outgoing = undefined;
    if (this.waiting === slot) this.#launch = undefined;
  }

  /** Returns how long the launch has been due, in beats, or nothing while it is not. */
  #lateness(launch: Launch<Slot>, moment: Moment): number | undefined {
    const { quantum, afterBeats, lateBeats } = launch;
    const { beat, beats, bpm } = moment;
    if (afterBeats !== undefined) {
      const left = this.#secondsLeft(afterBeats, moment);
      // A small lateness is carried on, so that the layer stays on the beat.
      return left > ROUNDING ? undefined : wrap(ROUNDING - (Math.max(left, -1) * bpm) / 60, 1);
    }
    if (quantum === 0) return 0;
    const since = sinceMultiple(beat, quantum);
    if (launch.slot?.fault) launch.lateBeats = undefined;
    else if (lateBeats !== undefined) launch.lateBeats = Math.max(0, lateBeats + beats);
    else if (since < beats - ROUNDING || (beats < 0 && since < 0.5)) launch.lateBeats = since;
    return launch.lateBeats;
  }

  /** As of the end of this frame. */
  #secondsLeft(beats: number, moment: Moment): number {
    if (!this.current) return 0;
    const own = beats > 0 ? undefined : this.current.secondsLeft;
    if (own !== undefined) return own - moment.seconds;
    return (((beats || USUAL_BEATS) - this.#playedBeats - Math.max(0, moment.beats)) * 60) / moment.bpm;
  }
}

function sinceMultiple(beat: number, quantum: number): number {
  return Math.max(0, wrap(beat + ROUNDING, quantum) - ROUNDING);
}
