// A patch being performed. It stands between the stored patch and the scheduler, and lays live values over it.
import { definitionOf } from '../compile/definitions';
import { flatten } from '../compile/flatten';
import type { Catalog } from '../node/definition';
import type { ShowDevice } from '../node/devices';
import { titleOf } from '../node/names';
import { limit, readParam } from '../node/params';
import type { Plain, Values } from '../node/values';
import { nodeOf, splitWire, splitAddress, type Pair, type Patch } from '../patch/schema';
import type { Conductor, Instance } from '../runtime/instance';
import type { Scheduler } from '../runtime/scheduler';
import { actionOf } from '../../features/cues/actions';
import type { Act } from './events';
import { capture } from '../../features/cues/capture';
import type { Console, Hand, Knob } from './control-api';
import { cursorLook } from '../../features/cues/cue-looks';
import { Cues } from '../../features/cues/cues';
import { Fades, lookOf } from './fades';
import { lensOf } from './knobs';
import { Live } from './live-values';
import { Master } from './master';
import { Metasurface } from '../../features/cues/metasurface';
import { movesBetween, rekey } from './moved';
import type { Reading } from '../../features/cues/playhead';
import { restingPhases } from './stopped';
import { BPM, Tempo } from './tempo';

const USUAL_BPM = 120;
/** A control that has been still for this long has come to rest, and is stored. */
const REST_MILLISECONDS = 600;

/** Takes values by address, and the tempo as `/bpm`. */
export type Store = (values: ReadonlyMap<string, unknown>) => void;

/** What a reload needs besides the patch, to come back to the same picture. */
export interface Performance {
  cue: number;
  /** A person took the list to that cue, and not a timestamp. */
  byHand: boolean;
  bpm: number;
  /** As parameters are stored, by address. */
  values: Record<string, unknown>;
  /** Of the nodes that a live value or a wire holds still, by identity. */
  phases: Record<string, number>;
}

export class Show implements Console, Conductor, ShowDevice {
  readonly tempo = new Tempo();
  readonly master = new Master(() => this.#wallClock());
  readonly live: Live;
  readonly cues: Cues;
  /** In show mode, nothing that is performed is stored. */
  locked = false;
  /** Told of what a person or a controller does. What the patch does by itself, it does on every machine. */
  onAct: ((act: Act) => void) | undefined;
  readonly #catalog: Catalog;
  readonly #scheduler: () => Scheduler;
  readonly #store: Store;
  readonly #wallClock: () => number;
  readonly #fades: Fades;
  #metasurfaces = new Map<string, Metasurface>();
  /** When each unstored control last moved. */
  readonly #restless = new Map<string, number>();
  #now = 0;
  #started = false;
  #resumeAt = 0;
  #resumed: Performance | undefined;
  #unprompted = false;

  /** `wallClock` gives milliseconds, and times taps more finely than frames do. */
  constructor(catalog: Catalog, scheduler: () => Scheduler, store: Store = () => {}, wallClock?: () => number) {
    this.#wallClock = wallClock ?? (() => this.#now);
    this.#catalog = catalog;
    this.#scheduler = scheduler;
    this.#store = store;
    this.live = new Live(catalog);
    this.#fades = new Fades(this.live);
    this.cues = new Cues({
      live: this.live,
      fades: this.#fades,
      bpm: () => this.tempo.bpm,
      beatRuns: () => this.tempo.clock !== 'stopped',
      fire: (address) => this.#fire(address, 1),
      metasurface: (node) => this.#metasurfaces.get(node),
      acted: (act) => this.#acted(act),
    });
  }

  get patch(): Patch {
    return this.live.patch;
  }

  get cue(): number {
    return this.cues.number;
  }

  get storedBpm(): number {
    return limit(this.patch.tempo?.bpm ?? USUAL_BPM, BPM);
  }

  /** The tempo, if it has been set by hand and is not about to be stored. */
  get performedBpm(): number | undefined {
    const bpm = Number(this.tempo.bpm.toFixed(2));
    const isStored = this.#restless.has('/bpm') || bpm === Number(this.storedBpm.toFixed(2));
    return isStored || this.patch.tempo?.clock !== undefined ? undefined : bpm;
  }

  open(patch: Patch): void {
    this.#restless.clear();
    this.#resumeAt = 0;
    this.#resumed = undefined;
    this.live.releaseAll();
    this.#follow(patch);
    this.tempo.bpm = this.storedBpm;
    this.restart();
    this.#scheduler().open(patch);
  }

  update(patch: Patch): void {
    if (patch.tempo?.bpm !== this.patch.tempo?.bpm) this.tempo.bpm = limit(patch.tempo?.bpm ?? USUAL_BPM, BPM);
    this.#follow(patch);
    this.#scheduler().update(this.live.compilable());
  }

  /** Back to the top of the cue list, and to the stored values. */
  restart(): void {
    this.settle(Infinity);
    this.#fades.stop();
    this.cues.reset();
    this.live.releaseAll();
    if (this.patch.tempo?.clock === undefined) this.tempo.follows = false;
    this.tempo.restart();
    this.#metasurfaces = new Map(
      [...this.#metasurfaces.keys()].map((node) => [node, new Metasurface(this.live, node)]),
    );
    this.#started = false;
    this.#acted({ kind: 'restart' });
  }

  /** Runs `work` without telling `onAct`. */
  unprompted(work: () => void): void {
    const before = this.#unprompted;
    this.#unprompted = true;
    try {
      work();
    } finally {
      this.#unprompted = before;
    }
  }

  /** Repeats what was done on another machine. */
  perform(act: Act): void {
    this.unprompted(() => {
      if (act.kind === 'recall') this.recall(act.preset, act.seconds);
      else if (act.kind === 'fire') this.#fire(act.address, act.value);
      else if (act.kind === 'grab') this.grab(act.node);
      else if (act.kind === 'release') this.release(act.address);
      else if (act.kind === 'restart') this.#scheduler().restart();
      else this.cues.perform(act);
    });
  }

  /** Takes on another machine's live values, by address. */
  adopt(values: Record<string, unknown>): void {
    this.#fades.start(lookOf(this.live, { values }), 0, 'preset');
  }

  /** Has the first frame begin at a cue, as it would stand once its fade was over. */
  resume(cue: number): void {
    this.#resumeAt = cue;
  }

  /** The addresses of the live values, but for a metasurface's, which it lays again as the patch opens. */
  performed(): string[] {
    return this.live.changed().filter((address) => this.live.holder(address)?.kind !== 'metasurface');
  }

  /** What is on screen and is not in the patch. Nothing until the patch has run. */
  performance(): Performance | undefined {
    if (!this.#started) return undefined;
    const values = capture(this.live, [...this.performed(), ...(this.offSurface() ?? [])]);
    return {
      cue: this.cue,
      byHand: this.cues.isByHand,
      bpm: this.tempo.bpm,
      values,
      phases: restingPhases(this.instances()),
    };
  }

  /** Has the first frame show what `performance` once gave. */
  resumePerformance(performance: Performance): void {
    this.resume(performance.cue);
    this.tempo.bpm = limit(performance.bpm, BPM);
    this.#resumed = performance;
  }

  /** The parameters that a metasurface blends but does not hold. Nothing until the patch has run. */
  offSurface(): string[] | undefined {
    if (!this.#started) return undefined;
    // One whose cursor has just been moved is about to take them all.
    const resting = [...this.#metasurfaces].filter(
      ([node, { cursor }]) => String(cursor) === String(this.cursorOf(node)),
    );
    return [...new Set(resting.flatMap(([, surface]) => surface.unheld()))].toSorted();
  }

  /** Has the metasurfaces lay their values again, as they do when a patch opens. */
  retakeSurfaces(): void {
    for (const node of this.#metasurfaces.keys()) this.grab(node);
    for (const address of this.patch.offSurface ?? []) this.release(address);
  }

  /** The running nodes, by identity. */
  instances(): Map<string, Instance> {
    return this.#scheduler().instancesByIdentity();
  }

  /** Returns a parameter to its stored value, or without an address, all of them. */
  release(address?: string): void {
    if (address === undefined && this.performedBpm !== undefined) this.tempo.bpm = this.storedBpm;
    if (address === undefined) this.live.releaseAll();
    else if (this.live.holder(address)) this.live.release(address);
    else return;
    this.#acted({ kind: 'release', address });
  }

  laidOver(node: string): Values | undefined {
    return this.live.laidOver(node);
  }

  takeStirred(): Iterable<string> {
    return this.live.takeStirred();
  }

  advance(seconds: number): void {
    const { live } = this;
    this.tempo.advance(seconds);
    this.#fades.advance(seconds);
    if (this.#started) this.cues.advance(seconds, this.#clock());
    for (const [node, surface] of this.#metasurfaces) {
      surface.advance(
        seconds,
        this.cursorOf(node),
        ['x', 'y'].every((axis) => live.holder(`${node}.${axis}`)?.kind === 'cue'),
      );
    }
    if (!this.#started) for (const address of this.patch.offSurface ?? []) live.release(address);
    if (this.#resumeAt > 0) this.cues.resume(this.#resumeAt, this.#resumed?.byHand ?? false);
    else if (!this.#started && this.patch.cueList?.start) this.cues.start();
    if (this.#resumed) this.#takeUp(this.#resumed);
    [this.#started, this.#resumeAt, this.#resumed] = [true, 0, undefined];
    if (live.recompiles) this.#scheduler().update(live.compilable());
    live.recompiles = false;
  }

  /** Stores the controls that have come to rest by `now`, in milliseconds. With `Infinity`, it stores them all. */
  settle(now: number): void {
    if (Number.isFinite(now)) this.#now = now;
    const rested = [...this.#restless].flatMap(([address, movedAt]) =>
      now - movedAt >= REST_MILLISECONDS ? address : [],
    );
    const values = new Map<string, unknown>();
    for (const address of rested) {
      this.#restless.delete(address);
      const kind = this.live.holder(address)?.kind;
      if (address === '/bpm') values.set(address, Number(this.tempo.bpm.toFixed(2)));
      else if (kind === 'midi' || kind === 'osc') values.set(address, this.live.written(address));
    }
    if (values.size > 0) this.#store(values);
  }

  cursorOf(node: string): Pair {
    const along = (axis: string): number => {
      const wired = nodeOf(this.patch, node)?.inputs?.[axis]
        ? this.#scheduler().instance(node)?.inputs[axis]
        : undefined;
      return Number(wired ?? this.live.value(`${node}.${axis}`));
    };
    return [along('x'), along('y')];
  }

  surfaces(): string[] {
    return this.names().filter((id) => ['metasurface', 'terrain'].includes(this.#roleOf(id)));
  }

  grab(node: string): void {
    this.#metasurfaces.get(node)?.grab();
    this.#acted({ kind: 'grab', node });
  }

  recall(preset: string, seconds = this.patch.presetFade ?? 1): void {
    this.#fades.start(lookOf(this.live, this.patch.presets?.[preset]), seconds, 'preset');
    this.#acted({ kind: 'recall', preset, seconds });
  }

  glide(node: string | undefined, to: Pair, seconds: number): void {
    for (const id of this.surfaces().filter((each) => node === undefined || each === node)) {
      const look = cursorLook({ node: id, to });
      this.#metasurfaces.get(id)?.grab(seconds);
      this.#fades.start(lookOf(this.live, { values: Object.fromEntries(look) }), seconds, 'cue');
    }
  }

  names(node?: string): readonly string[] {
    if (node === undefined) return this.live.ids();
    const inputs = definitionOf(this.patch, this.#catalog, node)?.inputs ?? {};
    return Object.keys(inputs).filter((param) => this.live.port(`${node}.${param}`));
  }

  setParam(node: string, param: string, stored: unknown, by: Hand): string | undefined {
    const address = `${node}.${param}`;
    const port = this.live.port(address);
    if (!port) return `There is no parameter ${address}.`;
    if (port.kind === 'event') return void this.#trigger(address, Number(stored) || 1);
    const { value, problem } = readParam(port, stored);
    if (problem?.severity === 'error') return `${address} ${problem.message.replace(/ The default is used$/, '')}`;
    return void this.#hold(address, value as Plain, by);
  }

  knob(target: string): Knob | undefined {
    if (target.startsWith('/')) return this.#action(target);
    const { node, param, part } = splitAddress(target);
    const address = `${node}.${param}`;
    const [port, { label = '', type = '' } = {}] = [this.live.port(address), nodeOf(this.patch, node)];
    const lens = port && lensOf(port, part);
    if (!lens) return undefined;
    return {
      kind: lens.kind,
      range: lens.range,
      label: `${label || titleOf(type)} · ${port.title ?? titleOf(param)}${part ? ` ${part}` : ''}`,
      get: () => lens.read(this.live.value(address)),
      set: (number, by) => {
        if (!Number.isFinite(number)) return;
        if (lens.kind === 'trigger') this.#trigger(address, number);
        else this.#hold(address, lens.write(this.live.value(address), number), by);
      },
    };
  }

  press(target: string, value: number): void {
    this.knob(target)?.set(value, 'pointer');
  }

  #action(target: string): Knob | undefined {
    const { cues, tempo, patch } = this;
    const setBpm = (bpm: number): void => {
      tempo.bpm = limit(bpm || tempo.bpm, BPM);
      if (!this.locked) this.#restless.set('/bpm', this.#now);
    };
    const tap = (): void => {
      tempo.tap(this.#wallClock());
      setBpm(tempo.bpm);
    };
    return (
      actionOf(target, { patch, cues, tempo, setBpm, tap, recall: (id) => this.recall(id) }) ?? this.master.knob(target)
    );
  }

  #hold(address: string, value: Plain, by: Hand): void {
    const holder = { kind: by };
    this.live.claim(address, holder);
    this.live.write(address, holder, value);
    if (!this.locked) this.#restless.set(address, this.#now);
  }

  #acted(act: Act): void {
    if (!this.#unprompted) this.onAct?.(act);
  }

  #trigger(address: string, value: number): void {
    this.#fire(address, value);
    this.#acted({ kind: 'fire', address, value });
  }

  #fire(address: string, value: number): void {
    if (this.live.port(address)?.kind !== 'event') return;
    for (const { node, param } of this.live.reached(address).map(splitAddress))
      this.#scheduler().instance(node)?.fire(param, value);
  }

  #follow(patch: Patch): void {
    const moves = movesBetween(flatten(this.patch, this.#catalog), flatten(patch, this.#catalog));
    const moved = this.live.follow(patch, moves);
    this.#fades.follow(moved);
    rekey(this.#restless, moved);
    const surfaces = new Map([...this.#metasurfaces].map(([id, surface]) => [moves.node(id), surface]));
    const ids = this.names().filter((id) => this.#roleOf(id) === 'metasurface' && !nodeOf(patch, id)?.bypass);
    this.#metasurfaces = new Map(ids.map((id) => [id, surfaces.get(id) ?? new Metasurface(this.live, id)]));
    for (const [id, surface] of this.#metasurfaces) surface.moveTo(id);
  }

  #takeUp({ values, phases }: Performance): void {
    for (const address of this.performed()) if (!Object.hasOwn(values, address)) this.live.release(address);
    this.adopt(values);
    const instances = this.instances();
    for (const [identity, offset] of Object.entries(phases)) instances.get(identity)?.resumePhase(offset);
  }

  #roleOf(id: string): string {
    return definitionOf(this.patch, this.#catalog, id)?.role ?? '';
  }

  #clock(): Reading | undefined {
    const clock = this.patch.cueList?.clock;
    const seconds = clock && this.#scheduler().result(clock);
    if (!clock || typeof seconds !== 'number') return undefined;
    return { seconds, seeks: this.#scheduler().instance(splitWire(clock).node)?.firings.get('seek') ?? 0 };
  }
}
