// Plays a patch's timeline, as an automation of the show.
import { clamp } from '../../core/node/values';
import type { Patch } from '../../core/patch/schema';
import type { Automation, SavedPerformance } from '../../core/show/automation';
import type { Knob } from '../../core/show/control-api';
import type { ShowEvent } from '../../core/show/events';
import { UNIT, triggerKnob } from '../../core/show/knobs';
import type { Show } from '../../core/show/show';
import { Bars } from './bars';
import { NodeClock, midiClock, ownClock, timeCodeClock, type TimeCodeSource, type TimelineClock } from './clocks';
import { ROUNDING_SECONDS, JUST_BEFORE } from './curve';
import { LONGEST_SECONDS, MIDI_CLOCK, TIME_CODE } from './sections';
import { Tracks } from './tracks';
import { Transport, type Movement } from './transport';

export interface TimelinePosition {
  seconds: number;
  playing: boolean;
}

declare module '../../core/show/events' {
  interface ShowEvents {
    transport: { kind: 'transport' } & TimelinePosition;
  }
}

declare module '../../core/show/automation' {
  interface SavedPerformance {
    timeline?: TimelinePosition;
  }
}

/** What stands at times on the timeline besides its keys. */
export interface Markers {
  /** The time of the last marker. */
  end(): number;
  /** Whether the timeline is paused at one of them. */
  readonly isWaiting: boolean;
  /** The time of the first marker, up to `to`, at which the timeline is to wait. */
  nextWait(to: number): number | undefined;
  moved(movement: Movement): void;
}

/** A position from another machine that is this near is not worth a seek. */
const NEAR_SECONDS = 0.25;
/** The timeline runs at most this much faster or slower, to close such a gap. */
const CATCH_UP_SHARE = 0.1;

export class TimelinePlayer implements Automation {
  markers: Markers = { isWaiting: false, end: () => 0, nextWait: () => undefined, moved: () => {} };
  timeCode: TimeCodeSource = () => undefined;
  /** Called after each frame's movements, and when the timeline starts again. */
  onMove: ((movements: readonly Movement[]) => void) | undefined;
  /** Called when another patch has been opened, before any movement in it. */
  onOpened: (() => void) | undefined;
  bars: Bars;
  /** A render goes straight through: it neither loops nor waits. */
  readonly isExact: boolean;
  readonly #show: Show;
  readonly #tracks: Tracks;

  #transport = new Transport(ownClock(true));
  #clockName: string | undefined;
  /** Triggers have been fired up to here. */
  #firedUntil = JUST_BEFORE;
  /** Where the first frame is to begin. */
  #resumeAt: TimelinePosition | undefined;
  #started = false;
  /** How far it is behind another machine's. */
  #gap = 0;

  constructor(show: Show, isExact = false) {
    this.#show = show;
    this.isExact = isExact;
    this.#tracks = new Tracks(show);
    this.bars = new Bars(show.patch);
  }

  get seconds(): number {
    return this.#transport.seconds;
  }

  get isPlaying(): boolean {
    return this.#exists && this.#transport.isPlaying;
  }

  get isControllable(): boolean {
    return this.#transport.isControllable;
  }

  /** Whether it can be made to wait at a marker. */
  get canWait(): boolean {
    return !this.isExact && this.#transport.canPause;
  }

  get isUnderWay(): boolean {
    return this.#exists && this.seconds > 0;
  }

  /** Undefined for a patch that has no timeline, and until it has run. */
  get position(): TimelinePosition | undefined {
    return this.#exists && this.#started ? { seconds: this.seconds, playing: this.isPlaying } : undefined;
  }

  /** As it is stated, or else up to the last key, the last marker or the end of the file that it follows. */
  get length(): number {
    const { timeline } = this.#show.patch;
    if (!timeline) return 0;
    const duration = new NodeClock(this.#show, timeline.clock ?? '', true).duration;
    return timeline.length ?? Math.max(this.#tracks.end, this.markers.end(), duration);
  }

  /** Whether the node or the file that it follows is missing, so that it runs on its own clock. */
  get lacksClock(): boolean {
    const { clock } = this.#transport;
    return clock instanceof NodeClock && clock.isMissing;
  }

  /** Whether its clock has given a time. */
  get hasTime(): boolean {
    return this.#transport.hasTime;
  }

  /** Playing from the very end starts again from the top. */
  setPlaying(playing: boolean): void {
    const end = this.#show.patch.timeline?.length ?? (this.#transport.duration || Infinity);
    if (playing && this.seconds >= end + 2 * JUST_BEFORE) this.locate(0);
    this.#transport.setPlaying(playing);
  }

  /** `lateSeconds` is for a leap that was due that long ago, and is to lose no time. */
  locate(seconds: number, lateSeconds?: number): void {
    this.#transport.locate(seconds, lateSeconds);
    this.#show.scheduler.refresh();
  }

  /** Takes back the parameters that hands have taken over. */
  reclaim(): void {
    this.#tracks.reclaim();
  }

  /** Tells other machines where it now is. */
  announce(): void {
    if (this.#exists) this.#show.emit({ kind: 'transport', seconds: this.seconds, playing: this.isPlaying });
  }

  /** Stays with another machine's timeline. A small gap is closed without a seek, which would be heard in a file. */
  keepUpWith(position: TimelinePosition): void {
    const gap = position.seconds - this.seconds;
    const { range = [0, 0], loop, clock } = this.#show.patch.timeline ?? {};
    const isLapApart = loop && Math.abs(Math.abs(gap) - (range[1] - range[0])) < NEAR_SECONDS;
    if (!position.playing || !this.isPlaying || (Math.abs(gap) > NEAR_SECONDS && !isLapApart)) this.#moveTo(position);
    else if (clock === undefined && !isLapApart) this.#gap = gap;
  }

  /** Makes the first frame begin where an earlier run had got to. */
  startAt(position: TimelinePosition | undefined): void {
    this.#resumeAt = position;
  }

  /** The position to keep for `startAt`. A timeline that has run out has none, so that it starts from the top. */
  get resumePoint(): TimelinePosition | undefined {
    return this.seconds < this.length || this.markers.isWaiting ? this.position : undefined;
  }

  opened(): void {
    this.onOpened?.();
    this.#resumeAt = undefined;
    this.#started = false;
  }

  follow(): void {
    const { patch } = this.#show;
    const name = patch.timeline?.clock;
    const { clock } = this.#transport;
    this.bars = new Bars(patch);
    this.#tracks.update();
    this.#show.scheduler.keepRunning(name === undefined || name.startsWith('/') ? [] : [name]);
    if (name === this.#clockName || !this.#started) return;
    this.#clockName = name;

    if (clock instanceof NodeClock) clock.release();
    this.#transport.clock = this.#clockFor(patch, this.#transport.isPlaying);
  }

  restart(): void {
    this.#transport = new Transport(ownClock(true));
    this.#firedUntil = JUST_BEFORE;
    this.#started = false;
    this.onMove?.([{ kind: 'sought', to: 0 }]);
  }

  advance(elapsed: number): void {
    const { patch, tempo } = this.#show;
    const { timeline } = patch;
    if (!this.#started) this.#begin();
    const settings = this.isExact ? { length: timeline?.length } : timeline;
    const nextWait = (to: number): number | undefined => (this.canWait ? this.markers.nextWait(to) : undefined);
    const catchUp = clamp(this.#gap, -CATCH_UP_SHARE * elapsed, CATCH_UP_SHARE * elapsed);
    this.#gap -= catchUp;
    const movements = timeline && settings ? this.#transport.advance(elapsed + catchUp, settings, nextWait) : [];
    const { seconds, bars } = this;
    if (tempo.leader === 'tempo map' && !bars.isTracked) tempo.bpm = this.#show.storedBpm;
    tempo.beatsPerBar = bars.beatsPerBar;
    tempo.tempoMap = bars.isTracked ? (this.isPlaying ? 'playing' : 'paused') : undefined;
    if (tempo.leader === 'tempo map') {
      tempo.bpm = bars.bpmAt(seconds);
      tempo.beat = bars.beatAt(seconds);
    }
    for (const movement of movements) {
      const isPlayed = movement.kind === 'played';
      if (isPlayed) this.#tracks.fire(this.#firedUntil, movement.to);
      this.#firedUntil = movement.to + (isPlayed ? 0 : JUST_BEFORE);
      this.markers.moved(movement);
    }
    this.onMove?.(movements);
    // The bars say nothing of a beat that is heard, or tapped for the moment.
    const isOnBars =
      this.#clockName === MIDI_CLOCK ||
      tempo.leader === 'tempo map' ||
      (!tempo.leader && this.#show.performedBpm === undefined);
    this.#tracks.write(this.seconds, isOnBars ? bars : undefined);
  }

  knob(target: string): Knob | undefined {
    const announcing =
      (act: (value: number) => void) =>
      (value: number): void => {
        act(value);
        this.announce();
      };
    switch (target) {
      case '/timeline/play':
        return {
          kind: 'toggle',
          label: 'Play the timeline',
          range: { ...UNIT, integer: true },
          get: () => Number(this.isPlaying),
          set: announcing((value) => this.setPlaying(value >= 0.5)),
        };
      case '/timeline/rewind':
        return triggerKnob('Rewind the timeline', () => this.#show.press('/timeline/position', 0));
      case '/timeline/position':
        return {
          kind: 'number',
          label: 'Timeline',
          range: { min: 0, max: LONGEST_SECONDS, slider: [0, this.length || 1], unit: 's' },
          get: () => this.seconds,
          set: announcing((seconds) => {
            if (Number.isFinite(seconds)) this.locate(seconds);
            // Scrubbing shows every track as it is written.
            if (this.isControllable) this.reclaim();
          }),
        };
      default:
        return undefined;
    }
  }

  perform(event: ShowEvent): void {
    if (event.kind === 'transport') this.#moveTo(event);
  }

  reapply(): void {
    this.reclaim();
  }

  editToKeepLook(): undefined {}

  save(performance: SavedPerformance): void {
    performance.timeline = this.position;
  }

  resume({ timeline }: SavedPerformance): void {
    this.startAt(timeline);
  }

  get #exists(): boolean {
    return this.#show.patch.timeline !== undefined;
  }

  #moveTo({ seconds, playing }: TimelinePosition): void {
    this.#gap = 0;
    if (Math.abs(seconds - this.seconds) > ROUNDING_SECONDS) this.locate(seconds);
    if (playing !== this.isPlaying) this.#transport.setPlaying(playing);
  }

  #begin(): void {
    const { patch } = this.#show;
    const resumeAt = this.#resumeAt;
    this.#clockName = patch.timeline?.clock;
    this.#transport.clock = this.#clockFor(patch, true);
    if (resumeAt) this.#transport.locate(resumeAt.seconds);
    if (resumeAt) this.#transport.setPlaying(resumeAt.playing);
    else if (this.isExact && this.#tracks.end > 0) this.#transport.setPlaying(true);
    else if (patch.timeline?.paused && !this.isExact) this.#transport.setPlaying(false);
    this.#resumeAt = undefined;
    this.#started = true;
  }

  #clockFor({ timeline }: Patch, isPlaying: boolean): TimelineClock {
    const name = timeline?.clock;
    // A render has no MIDI to follow.
    if (name === undefined || (this.isExact && name.startsWith('/'))) return ownClock(isPlaying);
    if (name === MIDI_CLOCK) return midiClock(this.#show, () => this.bars);
    if (name === TIME_CODE) return timeCodeClock(this.#show, () => this.timeCode());
    return new NodeClock(this.#show, name, this.isExact);
  }
}
