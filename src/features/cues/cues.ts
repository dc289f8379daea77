// Runs the cue list.
import type { Patch } from '../../core/patch/schema';
import type { Fades } from '../../core/show/fades';
import type { LiveValues } from '../../core/show/live-values';
import { JUST_BEFORE, ROUNDING_SECONDS, type Markers, type Movement, type TimelinePlayer } from '../timeline';
import { lookAfter, lookOfCue, surfacesIn, CUE } from './cue-looks';
import { CueTimers, type CueTempo } from './cue-timers';
import type { Metasurface } from './metasurface';
import { inOrder, type Cue } from './sections';

/** A cue is given by its number, from 1, with 0 for the top. */
export type CueEvent =
  | { kind: 'go'; cue: number }
  | { kind: 'arrive'; cue: number; longest?: number }
  | { kind: 'stop' };

interface CueRunnerParts extends CueTempo {
  live: LiveValues;
  fades: Fades;

  fire(address: string): void;
  metasurface(node: string): Metasurface | undefined;
  onEvent(event: CueEvent): void;
  timeline: TimelinePlayer;
}

interface Marker {
  entry: [string, Cue];
  /** The cue's place in the list, from 1. */
  number: number;
  at: number;
}

/** Going back is a correction, and should not take a slow cue's time. */
const BACK_SECONDS = 1;

export class CueRunner implements Markers {
  /** The id of the cue that went last. */
  current: string | undefined;
  readonly #parts: CueRunnerParts;

  readonly #timers: CueTimers;
  /** The order of the present cue, by which the list keeps its place if that cue is deleted. */
  #order = -Infinity;
  #markerCache: { cues: Patch['cues']; markers: Marker[] } = { cues: undefined, markers: [] };
  /** The number of the cue that a person has taken the list to, until the timestamps have caught up. Otherwise 0. */
  #manualCue = 0;
  /** The markers up to this time have been passed. */
  #passedUntil = JUST_BEFORE;
  /** The list itself has located the timeline, so that leap does not move the list. */
  #hasLocated = false;
  /** The cue at whose marker the timeline waits. */
  #awaited: string | undefined;
  /** That cue, and those after it at the same time. They go when the timeline plays on. */
  #held = new Set<string>();

  constructor(parts: CueRunnerParts) {
    this.#parts = parts;
    this.#timers = new CueTimers(parts);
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
    const timer = this.#timers.pending.at(-1);
    return timer && 1 - timer.left / (timer.length || 1);
  }

  /** The cue at whose marker the timeline is waiting for Go. */
  get awaited(): string | undefined {
    return this.#awaited;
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
    const at = this.#list[number - 1]?.[1].at;
    this.perform({ kind: 'arrive', cue: number, longest: 0 });
    if (!byHand) this.#manualCue = 0;
    if (at !== undefined && !this.#parts.timeline.isUnderWay) this.#locate(at, true);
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

  /** Fades to the values that running from the top would have left, and takes the timeline to the cue's marker. */
  jump(number: number, longest?: number): void {
    const cue = this.#list[number - 1]?.[1];
    if (!cue) return;
    this.perform({ kind: 'arrive', cue: number, longest });
    if (this.#awaited !== undefined && cue.at !== undefined) this.#parts.timeline.setPlaying(true);
    if (cue.at !== undefined) this.#locate(cue.at, true);
    this.#runTimeline(cue);
    this.#parts.timeline.announce();
  }

  /** Cancels pending waits and follows. Values that have been set stay. */
  stop(): void {
    this.perform({ kind: 'stop' });
  }

  perform(event: CueEvent, lateSeconds = 0): void {
    const entry = event.kind === 'stop' ? undefined : this.#list[event.cue - 1];
    if (event.kind !== 'stop') this.#manualCue = event.cue;
    if (event.kind === 'stop') this.#timers.cancel();
    else if (event.kind === 'go' && entry) this.#begin(entry, lateSeconds);
    else if (event.kind === 'arrive' && (entry || event.cue === 0)) this.#arrive(event.cue, event.longest ?? Infinity);
    this.#parts.onEvent(event);
  }

  reset(): void {
    this.#setCurrent(undefined);
    this.#timers.cancel();
    this.#manualCue = 0;
    this.#passedUntil = JUST_BEFORE;
    this.#hasLocated = false;
    this.#waitAt(undefined);
  }

  advance(seconds: number): void {
    this.#timers.advance(seconds);
  }

  get isWaiting(): boolean {
    return this.#awaited !== undefined;
  }

  /** The cue for a later run to begin at. A marker is none, once the timeline has run out and is to begin again. */
  get cueToResume(): string | undefined {
    const { live, timeline } = this.#parts;
    const isMarker = live.patch.timeline && live.patch.cues?.[this.current ?? '']?.at !== undefined;
    return isMarker && !timeline.resumePoint ? undefined : this.current;
  }

  end(): number {
    return this.#markers.at(-1)?.at ?? 0;
  }

  nextWait(to: number): number | undefined {
    return this.#markersUntil(to).find(
      ({ entry, at, number }) => entry[1].waitsForGo && !this.#isPassed(at) && number > this.#manualCue,
    )?.at;
  }

  /** Fires the cues whose markers the timeline has passed. Only a seek takes the list back over cues fired by hand. */
  moved({ kind, to, waits }: Movement): void {
    const { timeline } = this.#parts;
    const isOwnLeap = this.#hasLocated;
    if (kind === 'sought') this.#hasLocated = false;
    if (isOwnLeap) return;
    if (kind !== 'played') return this.#leapt(kind, to);
    // Playing on from a wait counts as its Go.
    const held = this.#held;
    const due = this.#markersUntil(to).filter(({ entry, at }) => !this.#isPassed(at) || held.has(entry[0]));
    this.#passedUntil = to;
    this.#waitAt(undefined);
    for (const marker of due) {
      const { entry, number, at } = marker;
      if (this.#hasLocated) break;
      if (entry[1].waitsForGo && timeline.canWait && !held.has(entry[0]) && number > this.#manualCue) {
        // The timeline has not stopped by itself at a marker that lies just past the start of a lap.
        if (!waits) timeline.setPlaying(false);
        if (!waits) this.#locate(at, true);
        return this.#waitAt(marker);
      }
      if (number > this.#manualCue) this.#begin(entry, 0, to - at);
      if (number >= this.#manualCue) this.#manualCue = 0;
    }
  }

  get #list(): [string, Cue][] {
    return inOrder(this.#parts.live.patch.cues);
  }

  /** The cues that have timestamps, in order of time. */
  get #markers(): Marker[] {
    const { cues } = this.#parts.live.patch;
    if (this.#markerCache.cues === cues) return this.#markerCache.markers;
    const markers = this.#list
      .flatMap((entry, index) => (entry[1].at === undefined ? [] : { entry, number: index + 1, at: entry[1].at }))
      .toSorted((a, b) => a.at - b.at);
    this.#markerCache = { cues, markers };
    return markers;
  }

  #markersUntil(seconds: number): Marker[] {
    return this.#markers.filter(({ at }) => at <= seconds + ROUNDING_SECONDS);
  }

  #isPassed(at: number): boolean {
    return at <= this.#passedUntil + ROUNDING_SECONDS;
  }

  #waitAt(marker: Marker | undefined): void {
    const along = marker ? this.#markers.filter(({ at, number }) => at === marker.at && number >= marker.number) : [];
    this.#awaited = marker?.entry[0];
    this.#held = new Set(along.map(({ entry }) => entry[0]));
  }

  #leapt(kind: Movement['kind'], to: number): void {
    const { timeline } = this.#parts;
    const passed = this.#markersUntil(to);
    const here = passed.filter(({ at }) => to - at <= ROUNDING_SECONDS);
    // Landing on a marker that waits is arriving before it. So is the start of a lap, whose cues then go in full.
    const ahead = kind === 'looped' ? here[0] : here.find(({ entry }) => entry[1].waitsForGo);
    const isWaiting = ahead?.entry[1].waitsForGo && !timeline.isPlaying && timeline.canWait;
    this.#passedUntil = ahead && !isWaiting ? to + JUST_BEFORE : to;
    this.#waitAt(isWaiting ? ahead : undefined);
    const reached = passed[(ahead ? passed.indexOf(ahead) : passed.length) - 1]?.number ?? 0;
    // A list without markers has nothing to do with the timeline.
    if (this.#markers.length === 0) return;
    if (kind === 'sought') this.#manualCue = 0;
    if (this.#manualCue === 0 && reached !== this.number)
      this.#arrive(reached, this.#parts.timeline.isPlaying ? BACK_SECONDS : 0);
  }

  /** Takes the timeline to a time. A marker that stands right there goes as it plays on, unless it `isPassed`. */
  #locate(seconds: number, isPassed: boolean, lateSeconds?: number): void {
    const { timeline, live } = this.#parts;
    this.#manualCue = 0;
    if (!timeline.isControllable || !live.patch.timeline) return;
    timeline.locate(seconds, lateSeconds);
    this.#hasLocated = true;
    this.#waitAt(undefined);
    this.#passedUntil = isPassed ? seconds : seconds + JUST_BEFORE;
  }

  /** A render would never get past a cue that pauses the timeline or takes it back. */
  #runTimeline({ locate, transport, at }: Cue, lateSeconds?: number): void {
    const { timeline } = this.#parts;
    if (locate !== undefined && !(timeline.isExact && locate < timeline.seconds))
      this.#locate(locate, locate === at, transport === 'pause' ? undefined : lateSeconds);
    if (transport === 'play' || (transport && !timeline.isExact)) timeline.setPlaying(transport === 'play');
  }

  #setCurrent(entry: [string, Cue] | undefined): void {
    this.current = entry?.[0];
    this.#order = entry?.[1].order ?? -Infinity;
  }

  /** `pastMarker` is how far the playhead has run past the cue's marker, if that has set it off. */
  #begin([id, cue]: [string, Cue], lateSeconds: number, pastMarker?: number): void {
    const { live, fades, fire, metasurface, beatRuns, timeline } = this.#parts;
    this.#held.delete(id);
    if (id === this.#awaited) {
      this.#awaited = undefined;
      this.#manualCue = 0;
      timeline.setPlaying(true);
    }
    this.#setCurrent([id, cue]);
    this.#timers.cancelFollows();
    const earlier = this.#timers.pending;
    const applyCue = (overshootSeconds: number): void => {
      // Cues begin in order, so an earlier cue that is still waiting begins now, and this one overrides it.
      for (const waiting of earlier) this.#timers.finish(waiting, 0);
      const look = lookOfCue(live, cue);
      const seconds = this.#toSeconds(cue, cue.fade);
      // The rest of a preset overrides a surface whose cursor is in that preset. A glided surface overrides the preset.
      for (const node of surfacesIn(this.#parts, look)) metasurface(node)?.grab(seconds);
      // A fade in beats pauses with the clock, unless that is already stopped: the cue would seem to do nothing.
      fades.start(look, seconds, CUE, cue.beats && beatRuns() ? beatRuns : undefined);
      if (cue.glide) metasurface(cue.glide.node)?.grab(seconds);
      if (cue.fire) fire(cue.fire);
      timeline.reclaim();
      this.#runTimeline(cue, cue.wait ? undefined : pastMarker);
      if (this.current === id) this.#scheduleFollow(cue, overshootSeconds);
    };
    if (cue.wait) this.#timers.add(cue, cue.wait, lateSeconds, false, applyCue);
    else applyCue(lateSeconds);
  }

  #scheduleFollow(cue: Cue, lateSeconds: number): void {
    const goToNext = (overshootSeconds: number): void => {
      const next = this.#next;
      const wasByHand = this.#manualCue > 0;
      if (next) this.perform({ kind: 'go', cue: next }, overshootSeconds);
      if (!wasByHand) this.#manualCue = 0;
    };
    if (cue.follow !== undefined) this.#timers.add(cue, cue.follow, lateSeconds, true, goToNext);
  }

  /**
   * Goes to cue `number`, or for 0 to the top, as if the list had run there. The fade takes at most `longest` seconds.
   */
  #arrive(number: number, longest: number): void {
    const entry = this.#list[number - 1];
    const cue = entry?.[1];
    const cues = this.#list.map(([, each]) => each);
    this.#setCurrent(entry);
    this.#timers.cancel();
    const seconds = Math.min(longest, cue ? this.#toSeconds(cue, cue.fade) : Infinity);
    this.#parts.fades.start(lookAfter(this.#parts, cues, number), seconds, CUE);
    this.#parts.timeline.reclaim();
    if (cue?.fire) this.#parts.fire(cue.fire);
    if (cue) this.#scheduleFollow(cue, 0);
  }

  #toSeconds({ beats }: Cue, length = 0): number {
    return beats ? (length * 60) / this.#parts.bpm() : length;
  }
}
