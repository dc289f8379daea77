import type { Fades } from '../../core/show/fades';
import type { LiveValues } from '../../core/show/live-values';
import { lookAfter, lookOfCue, surfacesIn } from './cue-looks';
import type { Metasurface } from './metasurface';
import { Playhead, type Movement, type ClockReading } from './playhead';
// Runs the cue list.
import { inOrder, type Cue } from './sections';

/** A cue is given by its number, from 1, with 0 for the top. */
export type CueEvent =
  | { kind: 'go'; cue: number }
  | { kind: 'arrive'; cue: number; longest?: number }
  | { kind: 'stop' };

export interface CueRunnerParts {
  live: LiveValues;
  fades: Fades;
  bpm(): number;
  /** False while the clock that gives the tempo is stopped. */
  beatRuns(): boolean;
  fire(address: string): void;
  metasurface(node: string): Metasurface | undefined;
  acted(act: CueEvent): void;
}

/** Something to come, with the seconds or beats until it does. A later go cancels a follow. */
interface Timer {
  left: number;
  length: number;
  beats: boolean;
  follows: boolean;
  run(late: number): void;
}

/** Going back is a correction, and should not take a slow cue's time. */
const BACK_SECONDS = 1;
/** Cues that follow at once, in a loop, would otherwise never end. */
const MOST_IN_A_FRAME = 100;

export class CueRunner {
  /** The id of the cue that went last. */
  current: string | undefined;
  readonly #hands: CueRunnerParts;
  readonly #playhead: Playhead;
  #timers: Timer[] = [];
  /** The order of the present cue, by which the list keeps its place if that cue is deleted. */
  #order = -Infinity;
  /** The number of the cue that a person has taken the list to, until the timestamps have caught up. Otherwise 0. */
  #byHand = 0;

  constructor(hands: CueRunnerParts) {
    this.#hands = hands;
    this.#playhead = new Playhead(hands.live, hands.fire);
  }

  /** The place of the present cue, from 1; 0 before the first. */
  get number(): number {
    const list = this.#list;
    return (
      list.findIndex(([id]) => id === this.current) + 1 || list.filter(([, { order }]) => order < this.#order).length
    );
  }

  /** How far the wait for the next thing has gone, from 0 to 1, if anything is waiting. */
  get progress(): number | undefined {
    const timer = this.#timers.at(-1);
    return timer && 1 - timer.left / (timer.length || 1);
  }

  go(): void {
    const cue = this.#next;
    if (cue) this.perform({ kind: 'go', cue });
  }

  /** Goes to the first cue, as nobody's doing. */
  start(): void {
    this.go();
    this.#byHand = 0;
  }

  get isByHand(): boolean {
    return this.#byHand > 0;
  }

  /** Stands at the cue that an earlier run had reached. */
  resume(number: number, byHand: boolean): void {
    this.jump(number, 0);
    if (!byHand) this.#byHand = 0;
  }

  get #next(): number | undefined {
    const list = this.#list;
    const next = list[this.number] ?? (this.#hands.live.patch.cueList?.loop ? list[0] : undefined);
    return next && list.indexOf(next) + 1;
  }

  /** It passes over cues that follow on at once, which would lead straight back here. */
  back(): void {
    if (this.number === 0) return;
    const earlier = this.#list.slice(0, this.number - 1);
    const cue = earlier.findLastIndex(([, { follow }]) => follow !== 0) + 1;
    this.perform({ kind: 'arrive', cue, longest: BACK_SECONDS });
  }

  /** Fades to the values that running from the top would have left, and takes the list's file to the cue's timestamp. */
  jump(number: number, longest?: number): void {
    const cue = this.#list[number - 1]?.[1];
    if (!cue) return;
    this.perform({ kind: 'arrive', cue: number, longest });
    if (cue.at === undefined) return;
    this.#byHand = 0;
    this.#playhead.wind(cue.at);
  }

  /** Stops what is waiting. What has been set stays. */
  stop(): void {
    this.perform({ kind: 'stop' });
  }

  perform(act: CueEvent, late = 0): void {
    const entry = act.kind === 'stop' ? undefined : this.#list[act.cue - 1];
    if (act.kind !== 'stop') this.#byHand = act.cue;
    if (act.kind === 'stop') this.#timers = [];
    else if (act.kind === 'go' && entry) this.#begin(entry, late);
    else if (act.kind === 'arrive' && (entry || act.cue === 0)) this.#arrive(act.cue, act.longest ?? Infinity);
    this.#hands.acted(act);
  }

  reset(): void {
    this.#stand(undefined);
    this.#timers = [];
    this.#byHand = 0;
    this.#playhead.reset();
  }

  /** `clock` is the reading of the list's clock, if it has one. */
  advance(seconds: number, clock: ClockReading | undefined): void {
    const rate = (beats: boolean): number => (beats ? this.#hands.bpm() / 60 : 1);
    for (const timer of this.#timers)
      if (!timer.beats || this.#hands.beatRuns()) timer.left -= seconds * rate(timer.beats);
    for (let count = 0; count < MOST_IN_A_FRAME; count++) {
      const due = this.#timers.find(({ left }) => left <= 1e-9);
      if (!due) break;
      this.#take(due);
      // What a timer overshot is taken off the next, so that a long list does not drift.
      due.run(Math.max(0, -due.left) / rate(due.beats));
    }
    const played = this.#playhead.follow(seconds, clock);
    if (played) this.#watch(played);
  }

  get #list(): [string, Cue][] {
    return inOrder(this.#hands.live.patch.cues);
  }

  /** Short of a seek, the file never takes the list back over cues that were fired by hand. */
  #watch({ kind, from, to }: Movement): void {
    const passed = this.#list
      .flatMap((entry, index) => (entry[1].at === undefined ? [] : { entry, number: index + 1, at: entry[1].at }))
      .filter(({ at }) => at <= to)
      .toSorted((a, b) => a.at - b.at);
    const reached = passed.at(-1)?.number ?? 0;
    if (kind === 'sought') this.#byHand = 0;
    if (kind !== 'played' && this.#byHand === 0 && reached !== this.number) this.#arrive(reached, BACK_SECONDS);
    for (const { entry, number } of kind === 'played' ? passed.filter(({ at }) => at > from) : []) {
      if (number > this.#byHand) this.#begin(entry, 0);
      if (number >= this.#byHand) this.#byHand = 0;
    }
  }

  #stand(entry: [string, Cue] | undefined): void {
    this.current = entry?.[0];
    this.#order = entry?.[1].order ?? -Infinity;
  }

  #begin([id, cue]: [string, Cue], late: number): void {
    const { live, fades, fire, metasurface, beatRuns } = this.#hands;
    this.#stand([id, cue]);
    this.#timers = this.#timers.filter(({ follows }) => !follows);
    const earlier = [...this.#timers];
    const act = (after: number): void => {
      // Cues begin in order, so one that still waits begins now, under this one.
      for (const waiting of earlier) if (this.#take(waiting)) waiting.run(0);
      const look = lookOfCue(live, cue);
      const seconds = this.#seconds(cue, cue.fade);
      // A surface whose cursor is in the preset yields to the rest of that preset; one that is glided does not.
      for (const node of surfacesIn(this.#hands, look)) metasurface(node)?.grab(seconds);
      // One that is begun while the clock is stopped would otherwise seem to do nothing.
      fades.start(look, seconds, 'Cue', cue.beats && beatRuns() ? beatRuns : undefined);
      if (cue.glide) metasurface(cue.glide.node)?.grab(seconds);
      if (cue.fire) fire(cue.fire);
      if (this.current === id) this.#follow(cue, after);
    };
    if (cue.wait) this.#later(cue, cue.wait, late, false, act);
    else act(late);
  }

  #follow(cue: Cue, late: number): void {
    const goOn = (after: number): void => {
      const next = this.#next;
      const wasByHand = this.#byHand > 0;
      if (next) this.perform({ kind: 'go', cue: next }, after);
      if (!wasByHand) this.#byHand = 0;
    };
    if (cue.follow !== undefined) this.#later(cue, cue.follow, late, true, goOn);
  }

  /** False if it has run or been cancelled already. */
  #take(timer: Timer): boolean {
    const waits = this.#timers.includes(timer);
    this.#timers = this.#timers.filter((other) => other !== timer);
    return waits;
  }

  #later({ beats = false }: Cue, length: number, late: number, follows: boolean, run: (late: number) => void): void {
    this.#timers.push({ left: length - (beats ? (late * this.#hands.bpm()) / 60 : late), length, beats, follows, run });
  }

  /** Stands at cue `number`, or for 0 at the top, as if it had run there. The fade takes no more than `longest`. */
  #arrive(number: number, longest: number): void {
    const entry = this.#list[number - 1];
    const cue = entry?.[1];
    const cues = this.#list.map(([, each]) => each);
    this.#stand(entry);
    this.#timers = [];
    const seconds = Math.min(longest, cue ? this.#seconds(cue, cue.fade) : Infinity);
    this.#hands.fades.start(lookAfter(this.#hands, cues, number), seconds, 'Cue');
    if (cue?.fire) this.#hands.fire(cue.fire);
    if (cue) this.#follow(cue, 0);
  }

  #seconds({ beats }: Cue, length = 0): number {
    return beats ? (length * 60) / this.#hands.bpm() : length;
  }
}
