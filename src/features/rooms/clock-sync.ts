// Keeps every page on a shared patch in time. The longest-connected one, the timekeeper, sends pulses to the rest.
import * as v from 'valibot';
import type { Awareness } from 'y-protocols/awareness';
import type * as Y from 'yjs';
import type { Scheduler } from '../../core/runtime/scheduler';
import type { ShowEvent } from '../../core/show/events';
import type { Show } from '../../core/show/show';
import type { TimelinePlayer, TimelinePosition } from '../timeline';
import { MOST_PRESENCE_ITEMS, eventSchema, peopleIn, type Person, type Presence, type Pulse } from './presence';

interface ClockSyncParts {
  scheduler: Scheduler;
  show: Show;
  cues: { readonly number: number };
  timeline: Pick<TimelinePlayer, 'position' | 'keepUpWith'>;
  awareness: Awareness;
  /** In milliseconds, by the clock that frames are given. */
  now(): number;
  connected(): boolean;
  /** Whether the leader has locked the patch. */
  locked(): boolean;
}

const PULSE_MILLISECONDS = 500;
/** How long after connecting it may take for the other pages' presence to arrive. */
const DISCOVERY_MILLISECONDS = 1500;
/** How many clock offsets are kept. A pulse is never early, so the largest comes from the least delayed pulse. */
const OFFSET_SAMPLES = 12;
const EASE_SECONDS = 0.2;
/** A wider gap to the timekeeper's clock is closed at once, without easing. */
const LEAP_SECONDS = 0.25;
/** Cues are sent as events. If the cue number still differs after this many pulses, an event was missed. */
const CUE_MISMATCH_PULSES = 3;
/** The Yjs map of each page's last show event. It is in the document, not in awareness, so that a lock covers it. */
const EVENTS_MAP = 'acts';

export class ClockSync {
  readonly #parts: ClockSyncParts;
  readonly #events: Y.Map<unknown>;
  /** Recent samples of the timekeeper's clock minus ours, in seconds. */
  #offsets: number[] = [];
  #lastPulse = { from: '', seconds: NaN };
  #pendingPulse: Pulse | undefined;
  /** The phase that is still to be made up, by node. */
  readonly #phaseErrors = new Map<string, number>();
  #beatError = 0;
  #cueMismatch = { cues: '', pulses: 0 };
  #run = 0;
  /** The clock at the last event that may have moved the timeline. */
  #transportAt = -Infinity;
  #sentAt = -Infinity;
  #tickedAt = 0;
  #connectedAt = Infinity;

  constructor(parts: ClockSyncParts) {
    const { show, awareness } = (this.#parts = parts);
    this.#events = awareness.doc.getMap(EVENTS_MAP);
    this.#updatePresence({ adrift: true });
    awareness.on('change', () => this.#receivePulse());
    this.#events.observe(({ keysChanged }, { local }) => {
      for (const client of local ? [] : keysChanged) this.#performRemoteEvent(this.#events.get(client));
    });
    show.onEvent = (event) => {
      this.#noteEvent(event);
      if (event.kind === 'restart') this.#resetAfterRestart();
      // Events performed while offline are not replayed to the room on reconnecting.
      if (parts.connected() && (!parts.locked() || this.#ownPresence.leader))
        this.#events.set(String(awareness.clientID), event);
    };
  }

  /** Called after every frame, with that frame's time. */
  tick(now: number, paused: boolean): void {
    const { scheduler, connected } = this.#parts;
    const easing = 1 - Math.exp((this.#tickedAt - now) / 1000 / EASE_SECONDS);
    this.#tickedAt = now;
    this.#connectedAt = connected() && !paused ? Math.min(this.#connectedAt, now) : Infinity;
    if (paused)
      return void (
        this.#ownPresence.adrift || this.#updatePresence({ rank: undefined, adrift: true, pulse: undefined })
      );
    if (!scheduler.started) return;
    this.#easeToTimekeeper(now, easing);
    if (now - this.#sentAt < PULSE_MILLISECONDS) return;
    this.#sentAt = now;
    const people = this.#people();
    const ranks = people.flatMap(({ rank }) => rank ?? []);
    if (this.#ownPresence.rank === undefined && now - this.#connectedAt >= DISCOVERY_MILLISECONDS)
      if (!this.#ownPresence.adrift || !this.#timekeeper(people))
        this.#updatePresence({ rank: Math.max(-1, ...ranks) + 1, adrift: false });
    if (this.#timekeeper(people)?.client === this.#parts.awareness.clientID) this.#sendPulse(now, people);
    else if (this.#ownPresence.pulse) this.#updatePresence({ pulse: undefined });
  }

  dispose(): void {
    this.#parts.show.onEvent = undefined;
  }

  get #ownPresence(): Partial<Presence> {
    return this.#parts.awareness.getLocalState() ?? {};
  }

  #updatePresence(changes: Partial<Presence>): void {
    this.#parts.awareness.setLocalState({ ...this.#ownPresence, ...changes });
  }

  #people(): Person[] {
    return peopleIn(this.#parts.awareness.getStates());
  }

  /** The page with the lowest rank. While the patch is locked it is a leader's, so nobody else moves their picture. */
  #timekeeper(people: readonly Person[]): Person | undefined {
    const leaders = people.filter(({ leader }) => leader);
    return (this.#parts.locked() && leaders.length > 0 ? leaders : people)
      .filter(({ rank }) => rank !== undefined)
      .toSorted((a, b) => Number(a.rank) - Number(b.rank) || a.client - b.client)[0];
  }

  #sendPulse(now: number, people: readonly Person[]): void {
    const { scheduler, show } = this.#parts;
    const secondsSinceFrame = (this.#parts.now() - now) / 1000;
    const phases = [...(scheduler.plan?.live ?? [])].flatMap((node): Pulse['phases'] => {
      const anchor = scheduler.instance(node)?.phase?.anchor;
      return anchor ? [[node, anchor]] : [];
    });
    const look = show.live
      .unstored()
      .slice(0, MOST_PRESENCE_ITEMS)
      .map((address) => [address, show.live.storedForm(address)] as const)
      .filter(([, value]) => String(value).length < 100);
    this.#offsets = [];
    this.#updatePresence({
      pulse: {
        run: this.#run,
        seconds: scheduler.seconds + secondsSinceFrame,
        beat: show.tempo.beat + (secondsSinceFrame * show.tempo.bpm) / 60,
        cue: this.#parts.cues.number,
        timeline: laterBy(this.#parts.timeline.position, secondsSinceFrame),
        phases: phases.slice(0, MOST_PRESENCE_ITEMS),
        look: people.some(({ adrift }) => adrift) ? Object.fromEntries(look) : undefined,
      },
    });
  }

  #receivePulse(): void {
    const { client, pulse } = this.#timekeeper(this.#people()) ?? {};
    if (!pulse || client === this.#parts.awareness.clientID || pulse.seconds === this.#lastPulse.seconds) return;
    const from = `${client}/${pulse.run}`;
    const isNewSource = from !== this.#lastPulse.from;
    this.#lastPulse = { from, seconds: pulse.seconds };
    // The first pulse from a new source may have been waiting at the server, so its time cannot be trusted.
    if (isNewSource) {
      this.#offsets = [];
      this.#pendingPulse = undefined;
      return;
    }
    this.#offsets = [...this.#offsets, pulse.seconds - this.#parts.now() / 1000].slice(-OFFSET_SAMPLES);
    this.#pendingPulse = pulse;
  }

  #easeToTimekeeper(now: number, easing: number): void {
    const { scheduler, show } = this.#parts;
    if (this.#offsets.length === 0) return;
    const gap = now / 1000 + Math.max(...this.#offsets) - scheduler.seconds;
    // Phases are compared in the next frame, once the nodes have seen the new time.
    if (Math.abs(gap) > LEAP_SECONDS) return scheduler.shiftClock(gap);
    scheduler.shiftClock(gap * easing);
    const correctionShare = this.#pendingPulse && this.#ownPresence.adrift ? 1 : easing;
    if (this.#pendingPulse) this.#compareWithPulse(this.#pendingPulse, scheduler.seconds + gap * (1 - easing));
    this.#pendingPulse = undefined;
    for (const [node, error] of this.#phaseErrors) {
      scheduler.shiftPhase(node, error * correctionShare);
      this.#phaseErrors.set(node, error * (1 - correctionShare));
    }
    if (show.tempo.clock !== 'locked' && !show.tempo.heard?.bpm && show.tempo.leader !== 'tempo map')
      show.tempo.beat += this.#beatError * correctionShare;
    this.#beatError *= 1 - correctionShare;
  }

  #compareWithPulse({ seconds, beat, cue, timeline, phases, look }: Pulse, clock: number): void {
    const { scheduler, show } = this.#parts;
    this.#phaseErrors.clear();
    for (const [node, anchor] of phases)
      this.#phaseErrors.set(node, scheduler.instance(node)?.phase?.gapTo(anchor) ?? 0);
    this.#beatError = beat + ((clock - seconds) * show.tempo.bpm) / 60 - show.tempo.beat;
    const position = laterBy(timeline, clock - seconds);
    // A pulse that was sent before the last play, pause or seek would undo it.
    if (position && seconds > this.#transportAt + PULSE_MILLISECONDS / 1000) this.#parts.timeline.keepUpWith(position);
    const cues = `${cue}/${this.#parts.cues.number}`;
    this.#cueMismatch = { cues, pulses: cues === this.#cueMismatch.cues ? this.#cueMismatch.pulses + 1 : 1 };
    const lookToAdopt = this.#ownPresence.adrift && look;
    if (cue !== this.#parts.cues.number && (lookToAdopt || this.#cueMismatch.pulses >= CUE_MISMATCH_PULSES))
      show.perform({ kind: 'arrive', cue, longest: lookToAdopt ? 0 : 1 });
    if (!lookToAdopt) return;
    show.applyLiveValues(lookToAdopt);
    this.#updatePresence({ adrift: false });
  }

  #performRemoteEvent(received: unknown): void {
    const { success, output: event } = v.safeParse(eventSchema, received);
    // Events that arrive with the first sync are stale.
    if (!success || !this.#parts.connected()) return;
    this.#noteEvent(event);
    this.#parts.show.perform(event);
    if (event.kind === 'restart') this.#resetAfterRestart();
  }

  #noteEvent({ kind }: ShowEvent): void {
    if (kind === 'transport' || kind === 'go' || kind === 'arrive') this.#transportAt = this.#parts.scheduler.seconds;
  }

  #resetAfterRestart(): void {
    this.#transportAt = -Infinity;
    this.#offsets = [];
    this.#pendingPulse = undefined;
    this.#beatError = 0;
    this.#lastPulse.from = '';
    this.#phaseErrors.clear();
    this.#run++;
  }
}

function laterBy(position: TimelinePosition | undefined, seconds: number): TimelinePosition | undefined {
  return position?.playing ? { ...position, seconds: position.seconds + seconds } : position;
}
