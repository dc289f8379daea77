// Runs the cue list.
import type { Fades } from '../../core/show/fades';
import type { LiveValues } from '../../core/show/live-values';
import { lookAfter, lookOfCue, surfacesIn } from './cue-looks';
import type { Metasurface } from './metasurface';
import { Playhead, type Movement, type ClockReading } from './playhead';
import { inOrder, type Cue } from './sections';

/** A cue is given by its number, from 1, with 0 for the top. */
export type CueEvent =
  | { kind: 'go'; cue: number }
  | { kind: 'arrive'; cue: number; longest?: number }
  | { kind: 'stop' };

interface CueRunnerParts {
  live: LiveValues;
  fades: Fades;
  bpm(): number;
  /** False while the clock that gives the tempo is stopped. */
  beatRuns(): boolean;
  fire(address: string): void;
  metasurface(node: string): Metasurface | undefined;
  onEvent(event: CueEvent): void;
}

/** A cue's pending wait or follow, timed in seconds or in beats. A later go cancels a follow. */
interface Timer {
  left: number;
  length: number;
  beats: boolean;
  isFollow: boolean;
  run(lateSeconds: number): void;
}

/** Going back is a correction, and should not take a slow cue's time. */
const BACK_SECONDS = 1;
/** Cues that follow at once, in a loop, would otherwise never end. */
const MOST_IN_A_FRAME = 100;

export class CueRunner {
  /** The id of the cue that went last. */
  current: string | undefined;
  readonly #parts: CueRunnerParts;
  readonly #playhead: Playhead;
  #timers: Timer[] = [];
  /** The order of the present cue, by which the list keeps its place if that cue is deleted. */
  #order = -Infinity;
  /** The number of the cue that a person has taken the list to, until the timestamps have caught up. Otherwise 0. */
  #manualCue = 0;

  constructor(parts: CueRunnerParts) {
    this.#parts = parts;
    this.#playhead = new Playhead(parts.live, parts.fire);
  }

  /** The place of the present cue, from 1; 0 before the first. */
  get number(): number {
    const list = this.#list;
    return (
      list.findIndex(([id]) => id === this.current) + 1 || list.filter(([, { order }]) => order < this.#order).length
    );
  }

  /** How far the latest wait or follow has run, from 0 to 1, if one is pending. */
  get progress(): number | undefined {
    const timer = this.#timers.at(-1);
    return timer && 1 - timer.left / (timer.length || 1);
  }

  go(): void {
    const cue = this.#next;
    if (cue) this.perform({ kind: 'go', cue });
  }

  /** Goes to the first cue, without counting that as done by hand. */
  start(): void {
    this.go();
    this.#manualCue = 0;
  }

  get isByHand(): boolean {
    return this.#manualCue > 0;
  }

  /** Jumps, with no fade, to the cue that an earlier run had reached. */
  resume(number: number, byHand: boolean): void {
    this.jump(number, 0);
    if (!byHand) this.#manualCue = 0;
  }

  get #next(): number | undefined {
    const list = this.#list;
    const next = list[this.number] ?? (this.#parts.live.patch.cueList?.loop ? list[0] : undefined);
    return next && list.indexOf(next) + 1;
  }

  /** Skips cues that follow on at once, which would lead straight back here. */
  back(): void {
    if (this.number === 0) return;
    const earlier = this.#list.slice(0, this.number - 1);
    const cue = earlier.findLastIndex(([, { follow }]) => follow !== 0) + 1;
    this.perform({ kind: 'arrive', cue, longest: BACK_SECONDS });
  }

  /** Fades to the values that running from the top would have left, and seeks the list's file to the cue's time. */
  jump(number: number, longest?: number): void {
    const cue = this.#list[number - 1]?.[1];
    if (!cue) return;
    this.perform({ kind: 'arrive', cue: number, longest });
    if (cue.at === undefined) return;
    this.#manualCue = 0;
    this.#playhead.seek(cue.at);
  }

  /** Cancels pending waits and follows. Values that have been set stay. */
  stop(): void {
    this.perform({ kind: 'stop' });
  }

  perform(event: CueEvent, lateSeconds = 0): void {
    const entry = event.kind === 'stop' ? undefined : this.#list[event.cue - 1];
    if (event.kind !== 'stop') this.#manualCue = event.cue;
    if (event.kind === 'stop') this.#timers = [];
    else if (event.kind === 'go' && entry) this.#begin(entry, lateSeconds);
    else if (event.kind === 'arrive' && (entry || event.cue === 0)) this.#arrive(event.cue, event.longest ?? Infinity);
    this.#parts.onEvent(event);
  }

  reset(): void {
    this.#setCurrent(undefined);
    this.#timers = [];
    this.#manualCue = 0;
    this.#playhead.reset();
  }

  /** `clock` is the reading of the list's clock, if it has one. */
  advance(seconds: number, clock: ClockReading | undefined): void {
    const rate = (beats: boolean): number => (beats ? this.#parts.bpm() / 60 : 1);
    for (const timer of this.#timers)
      if (!timer.beats || this.#parts.beatRuns()) timer.left -= seconds * rate(timer.beats);
    for (let count = 0; count < MOST_IN_A_FRAME; count++) {
      const due = this.#timers.find(({ left }) => left <= 1e-9);
      if (!due) break;
      this.#removeTimer(due);
      // What a timer overshot is taken off the next, so that a long list does not drift.
      due.run(Math.max(0, -due.left) / rate(due.beats));
    }
    const movement = this.#playhead.follow(seconds, clock);
    if (movement) this.#followPlayhead(movement);
  }

  get #list(): [string, Cue][] {
    return inOrder(this.#parts.live.patch.cues);
  }

  /** Fires the cues whose timestamps the file has passed. Only a seek takes the list back over cues fired by hand. */
  #followPlayhead({ kind, from, to }: Movement): void {
    const passed = this.#list
      .flatMap((entry, index) => (entry[1].at === undefined ? [] : { entry, number: index + 1, at: entry[1].at }))
      .filter(({ at }) => at <= to)
      .toSorted((a, b) => a.at - b.at);
    const reached = passed.at(-1)?.number ?? 0;
    if (kind === 'sought') this.#manualCue = 0;
    if (kind !== 'played' && this.#manualCue === 0 && reached !== this.number) this.#arrive(reached, BACK_SECONDS);
    for (const { entry, number } of kind === 'played' ? passed.filter(({ at }) => at > from) : []) {
      if (number > this.#manualCue) this.#begin(entry, 0);
      if (number >= this.#manualCue) this.#manualCue = 0;
    }
  }

  #setCurrent(entry: [string, Cue] | undefined): void {
    this.current = entry?.[0];
    this.#order = entry?.[1].order ?? -Infinity;
  }

  #begin([id, cue]: [string, Cue], lateSeconds: number): void {
    const { live, fades, fire, metasurface, beatRuns } = this.#parts;
    this.#setCurrent([id, cue]);
    this.#timers = this.#timers.filter(({ isFollow }) => !isFollow);
    const earlier = [...this.#timers];
    const applyCue = (overshootSeconds: number): void => {
      // Cues begin in order, so an earlier cue that is still waiting begins now, and this one overrides it.
      for (const waiting of earlier) if (this.#removeTimer(waiting)) waiting.run(0);
      const look = lookOfCue(live, cue);
      const seconds = this.#toSeconds(cue, cue.fade);
      // The rest of a preset overrides a surface whose cursor is in that preset. A glided surface overrides the preset.
      for (const node of surfacesIn(this.#parts, look)) metasurface(node)?.grab(seconds);
      // A fade in beats pauses with the clock, unless that is already stopped: the cue would seem to do nothing.
      fades.start(look, seconds, 'Cue', cue.beats && beatRuns() ? beatRuns : undefined);
      if (cue.glide) metasurface(cue.glide.node)?.grab(seconds);
      if (cue.fire) fire(cue.fire);
      if (this.current === id) this.#scheduleFollow(cue, overshootSeconds);
    };
    if (cue.wait) this.#schedule(cue, cue.wait, lateSeconds, false, applyCue);
    else applyCue(lateSeconds);
  }

  #scheduleFollow(cue: Cue, lateSeconds: number): void {
    const goToNext = (overshootSeconds: number): void => {
      const next = this.#next;
      const wasByHand = this.#manualCue > 0;
      if (next) this.perform({ kind: 'go', cue: next }, overshootSeconds);
      if (!wasByHand) this.#manualCue = 0;
    };
    if (cue.follow !== undefined) this.#schedule(cue, cue.follow, lateSeconds, true, goToNext);
  }

  /** Returns false if the timer has already run or been cancelled. */
  #removeTimer(timer: Timer): boolean {
    const wasPending = this.#timers.includes(timer);
    this.#timers = this.#timers.filter((other) => other !== timer);
    return wasPending;
  }

  #schedule(
    { beats = false }: Cue,
    length: number,
    lateSeconds: number,
    isFollow: boolean,
    run: (lateSeconds: number) => void,
  ): void {
    this.#timers.push({
      left: length - (beats ? (lateSeconds * this.#parts.bpm()) / 60 : lateSeconds),
      length,
      beats,
      isFollow,
      run,
    });
  }

  /**
   * Goes to cue `number`, or for 0 to the top, as if the list had run there. The fade takes at most `longest` seconds.
   */
  #arrive(number: number, longest: number): void {
    const entry = this.#list[number - 1];
    const cue = entry?.[1];
    const cues = this.#list.map(([, each]) => each);
    this.#setCurrent(entry);
    this.#timers = [];
    const seconds = Math.min(longest, cue ? this.#toSeconds(cue, cue.fade) : Infinity);
    this.#parts.fades.start(lookAfter(this.#parts, cues, number), seconds, 'Cue');
    if (cue?.fire) this.#parts.fire(cue.fire);
    if (cue) this.#scheduleFollow(cue, 0);
  }

  #toSeconds({ beats }: Cue, length = 0): number {
    return beats ? (length * 60) / this.#parts.bpm() : length;
  }
}
