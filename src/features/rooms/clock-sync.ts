// Keeps every screen of a shared patch in time. Whoever has been there longest sends a pulse, and the rest ease to it.
import * as v from 'valibot';
import type { Awareness } from 'y-protocols/awareness';
import type * as Y from 'yjs';
import type { Scheduler } from '../../core/runtime/scheduler';
import type { Show } from '../../core/show/show';
import { MOST_SHARED, eventSchema, peopleIn, type Person, type Presence, type SyncMessage } from './presence';

export interface ClockSyncParts {
  scheduler: Scheduler;
  show: Show;
  cues: { readonly number: number };
  awareness: Awareness;
  /** In milliseconds, by the clock that frames are given. */
  now(): number;
  connected(): boolean;
  /** The leader has locked the patch. */
  locked(): boolean;
}

const PULSE_MILLISECONDS = 500;
/** After connecting, the others have been heard of within this. */
const ARRIVAL_MILLISECONDS = 1500;
/** A pulse is never early, so of the last few, the one that puts the clock furthest on was the least delayed. */
const SAMPLES = 12;
const EASE_SECONDS = 0.2;
/** A wider gap is closed at once. */
const LEAP_SECONDS = 0.25;
/** Cues are announced as they go. One that still differs after this many pulses was missed. */
const PATIENCE = 3;
/** Each page's last. They are in the document and not in awareness, so that a lock covers it. */
const ACTS = 'acts';

export class ClockSync {
  readonly #players: ClockSyncParts;
  readonly #acts: Y.Map<unknown>;
  /** The keeper's clock less ours, in seconds. */
  #offsets: number[] = [];
  #heard = { from: '', seconds: NaN };
  #news: SyncMessage | undefined;
  /** Phase still to be gained, by node. */
  readonly #owed = new Map<string, number>();
  #owedBeats = 0;
  #astray = { cues: '', pulses: 0 };
  #run = 0;
  #sentAt = -Infinity;
  #tickedAt = 0;
  #arrivedAt = Infinity;

  constructor(players: ClockSyncParts) {
    const { show, awareness } = (this.#players = players);
    this.#acts = awareness.doc.getMap(ACTS);
    this.#tell({ adrift: true });
    awareness.on('change', () => this.#listen());
    this.#acts.observe(({ keysChanged }, { local }) => {
      for (const client of local ? [] : keysChanged) this.#perform(this.#acts.get(client));
    });
    show.onEvent = (act) => {
      if (act.kind === 'restart') this.#restarted();
      // What is done alone is not replayed to the room on return.
      if (players.connected() && (!players.locked() || this.#own.leader))
        this.#acts.set(String(awareness.clientID), act);
    };
  }

  /** Called after every frame, with that frame's time. */
  tick(now: number, paused: boolean): void {
    const { scheduler, connected } = this.#players;
    const share = 1 - Math.exp((this.#tickedAt - now) / 1000 / EASE_SECONDS);
    this.#tickedAt = now;
    this.#arrivedAt = connected() && !paused ? Math.min(this.#arrivedAt, now) : Infinity;
    if (paused) return void (this.#own.adrift || this.#tell({ rank: undefined, adrift: true, pulse: undefined }));
    if (!scheduler.started) return;
    this.#follow(now, share);
    if (now - this.#sentAt < PULSE_MILLISECONDS) return;
    this.#sentAt = now;
    const people = this.#people();
    const ranks = people.flatMap(({ rank }) => rank ?? []);
    if (this.#own.rank === undefined && now - this.#arrivedAt >= ARRIVAL_MILLISECONDS)
      if (!this.#own.adrift || !this.#keeper(people)) this.#tell({ rank: Math.max(-1, ...ranks) + 1, adrift: false });
    if (this.#keeper(people)?.client === this.#players.awareness.clientID) this.#pulse(now, people);
    else if (this.#own.pulse) this.#tell({ pulse: undefined });
  }

  leave(): void {
    this.#players.show.onEvent = undefined;
  }

  get #own(): Partial<Presence> {
    return this.#players.awareness.getLocalState() ?? {};
  }

  #tell(news: Partial<Presence>): void {
    this.#players.awareness.setLocalState({ ...this.#own, ...news });
  }

  #people(): Person[] {
    return peopleIn(this.#players.awareness.getStates());
  }

  /** Nobody moves the leader's picture while the patch is locked. */
  #keeper(people: readonly Person[]): Person | undefined {
    const leaders = people.filter(({ leader }) => leader);
    return (this.#players.locked() && leaders.length > 0 ? leaders : people)
      .filter(({ rank }) => rank !== undefined)
      .toSorted((a, b) => Number(a.rank) - Number(b.rank) || a.client - b.client)[0];
  }

  #pulse(now: number, people: readonly Person[]): void {
    const { scheduler, show } = this.#players;
    const late = (this.#players.now() - now) / 1000;
    const phases = [...(scheduler.plan?.live ?? [])].flatMap((node): SyncMessage['phases'] => {
      const anchor = scheduler.instance(node)?.phase?.anchor;
      return anchor ? [[node, anchor]] : [];
    });
    const look = show.live
      .changed()
      .slice(0, MOST_SHARED)
      .map((address) => [address, show.live.written(address)] as const)
      .filter(([, value]) => String(value).length < 100);
    this.#offsets = [];
    this.#tell({
      pulse: {
        run: this.#run,
        seconds: scheduler.seconds + late,
        beat: show.tempo.beat + (late * show.tempo.bpm) / 60,
        cue: this.#players.cues.number,
        phases: phases.slice(0, MOST_SHARED),
        look: people.some(({ adrift }) => adrift) ? Object.fromEntries(look) : undefined,
      },
    });
  }

  #listen(): void {
    const { client, pulse } = this.#keeper(this.#people()) ?? {};
    if (!pulse || client === this.#players.awareness.clientID || pulse.seconds === this.#heard.seconds) return;
    const from = `${client}/${pulse.run}`;
    const isNew = from !== this.#heard.from;
    this.#heard = { from, seconds: pulse.seconds };
    // The first that is heard may have lain at the server for a while.
    if (isNew) {
      this.#offsets = [];
      this.#news = undefined;
      return;
    }
    this.#offsets = [...this.#offsets, pulse.seconds - this.#players.now() / 1000].slice(-SAMPLES);
    this.#news = pulse;
  }

  #follow(now: number, share: number): void {
    const { scheduler, show } = this.#players;
    if (this.#offsets.length === 0) return;
    const gap = now / 1000 + Math.max(...this.#offsets) - scheduler.seconds;
    // Phases are compared in the next frame, once the nodes have seen the new time.
    if (Math.abs(gap) > LEAP_SECONDS) return scheduler.leap(gap);
    scheduler.leap(gap * share);
    const part = this.#news && this.#own.adrift ? 1 : share;
    if (this.#news) this.#compare(this.#news, scheduler.seconds + gap * (1 - share));
    this.#news = undefined;
    for (const [node, owed] of this.#owed) {
      scheduler.shift(node, owed * part);
      this.#owed.set(node, owed * (1 - part));
    }
    if (show.tempo.clock !== 'locked') show.tempo.beat += this.#owedBeats * part;
    this.#owedBeats *= 1 - part;
  }

  #compare({ seconds, beat, cue, phases, look }: SyncMessage, clock: number): void {
    const { scheduler, show } = this.#players;
    this.#owed.clear();
    for (const [node, anchor] of phases) this.#owed.set(node, scheduler.instance(node)?.phase?.gapTo(anchor) ?? 0);
    this.#owedBeats = beat + ((clock - seconds) * show.tempo.bpm) / 60 - show.tempo.beat;
    const cues = `${cue}/${this.#players.cues.number}`;
    this.#astray = { cues, pulses: cues === this.#astray.cues ? this.#astray.pulses + 1 : 1 };
    const arriving = this.#own.adrift && look;
    if (cue !== this.#players.cues.number && (arriving || this.#astray.pulses >= PATIENCE))
      show.perform({ kind: 'arrive', cue, longest: arriving ? 0 : 1 });
    if (!arriving) return;
    show.adopt(arriving);
    this.#tell({ adrift: false });
  }

  #perform(said: unknown): void {
    const { success, output: act } = v.safeParse(eventSchema, said);
    // What comes with the first sync is old.
    if (!success || !this.#players.connected()) return;
    this.#players.show.perform(act);
    if (act.kind === 'restart') this.#restarted();
  }

  #restarted(): void {
    this.#offsets = [];
    this.#news = undefined;
    this.#owedBeats = 0;
    this.#heard.from = '';
    this.#owed.clear();
    this.#run++;
  }
}
