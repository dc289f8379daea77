// A patch being performed. It stands between the stored patch and the scheduler, and lays live values over it.
import { definitionOf } from '../compile/definitions';
import { flatten } from '../compile/flatten';
import type { Catalog } from '../node/definition';
import type { ShowDevice } from '../node/devices';
import { titleOf } from '../node/names';
import { limit, readParam } from '../node/params';
import type { PlainValue, Values } from '../node/values';
import type { Edit } from '../patch/history';
import { nodeOf, splitAddress, type Patch } from '../patch/schema';
import type { LiveControl, Instance } from '../runtime/instance';
import type { Scheduler } from '../runtime/scheduler';
import type { SavedPerformance, Automation } from './automation';
import { POINTER, type ControlApi, type Knob, type NestedControls } from './control-api';
import type { ShowEvent } from './events';
import { Fades, lookOf } from './fades';
import { accessorOf, triggerKnob } from './knobs';
import { LiveValues } from './live-values';
import { Master } from './master';
import { movesBetween, rekey } from './moved';
import { restingPhases } from './stopped';
import { BPM, Tempo } from './tempo';
import { TEMPO_ACTIONS } from './tempo-knobs';

const DEFAULT_BPM = 120;
/** A control's value is stored once it has not changed for this long. */
const STORE_DELAY_MILLISECONDS = 600;

/** Takes values by address, and the tempo as `/bpm`. */
export type StoreValues = (values: ReadonlyMap<string, unknown>) => void;

export class Show implements ControlApi, LiveControl, ShowDevice {
  readonly tempo = new Tempo();
  readonly master = new Master(() => this.#wallClock());
  readonly live: LiveValues;
  readonly fades: Fades;
  /** In show mode, nothing that is performed is stored. */
  locked = false;
  /** Called for what a person or a controller does, but not for what the patch does by itself on every machine. */
  onEvent: ((event: ShowEvent) => void) | undefined;
  /** Called when a person or a controller sets a parameter, or fires a trigger with that value. */
  onPlayed: ((address: string, value: PlainValue, by: string) => void) | undefined;
  nested: NestedControls | undefined;
  readonly catalog: Catalog;
  readonly #scheduler: () => Scheduler;
  readonly #store: StoreValues;
  readonly #wallClock: () => number;
  readonly #automations: Automation[] = [];
  /** When each unstored control last moved. */
  readonly #lastMovedAt = new Map<string, number>();
  #now = 0;
  #started = false;
  #toRestore: SavedPerformance | undefined;
  #eventsMuted = false;

  /** `wallClock` gives milliseconds, and times taps more finely than frames do. */
  constructor(catalog: Catalog, scheduler: () => Scheduler, store: StoreValues = () => {}, wallClock?: () => number) {
    this.#wallClock = wallClock ?? (() => this.#now);
    this.catalog = catalog;
    this.#scheduler = scheduler;
    this.#store = store;
    this.live = new LiveValues(catalog);
    this.fades = new Fades(this.live);
  }

  get patch(): Patch {
    return this.live.patch;
  }

  /** Whether an automation has moved on from its start. */
  get isUnderWay(): boolean {
    return this.#automations.some(({ isUnderWay }) => isUnderWay);
  }

  get storedBpm(): number {
    return limit(this.patch.tempo?.bpm ?? DEFAULT_BPM, BPM);
  }

  /** The tempo, if it has been set by hand and is not about to be stored. */
  get performedBpm(): number | undefined {
    const bpm = Number(this.tempo.bpm.toFixed(2));
    const isStored = this.#lastMovedAt.has('/bpm') || bpm === Number(this.storedBpm.toFixed(2));
    return isStored || this.patch.tempo?.clock !== undefined || this.tempo.leader ? undefined : bpm;
  }

  /** Call this before a patch is opened. */
  add(automation: Automation): void {
    this.#automations.push(automation);
  }

  open(patch: Patch): void {
    this.#lastMovedAt.clear();
    for (const automation of this.#automations) automation.opened();
    this.#toRestore = undefined;
    this.live.releaseAll();
    this.#follow(patch);
    this.tempo.bpm = this.storedBpm;
    this.restart();
    this.#scheduler().open(patch);
  }

  update(patch: Patch): void {
    if (patch.tempo?.bpm !== this.patch.tempo?.bpm) this.tempo.bpm = limit(patch.tempo?.bpm ?? DEFAULT_BPM, BPM);
    this.#follow(patch);
    this.#scheduler().update(this.live.compilable());
  }

  /** Back to the start, and to the stored values. */
  restart(): void {
    this.storeSettled(Infinity);
    this.fades.stop();
    for (const automation of this.#automations) automation.restart();
    this.live.releaseAll();
    if (this.patch.tempo?.clock === undefined) this.tempo.follows = false;
    this.tempo.restart();
    this.#started = false;
    this.emit({ kind: 'restart' });
  }

  /** Runs `work` without passing its events to `onEvent`. */
  withoutEvents(work: () => void): void {
    this.#whileMuted(true, work);
  }

  /** Passes the events of `work` on even within a frame, for what a person has done and the frame only finds. */
  withEvents(work: () => void): void {
    this.#whileMuted(false, work);
  }

  #whileMuted(isMuted: boolean, work: () => void): void {
    const before = this.#eventsMuted;
    this.#eventsMuted = isMuted;
    try {
      work();
    } finally {
      this.#eventsMuted = before;
    }
  }

  /** Repeats what was done on another machine. */
  perform(event: ShowEvent): void {
    this.withoutEvents(() => {
      if (event.kind === 'fire') this.fire(event.address, event.value);
      else if (event.kind === 'release') this.release(event.address);
      else if (event.kind === 'restart') this.#scheduler().restart();
      else for (const automation of this.#automations) automation.perform(event);
    });
  }

  /** Applies live values at once, by address, such as those of another machine. */
  applyLiveValues(values: Record<string, unknown>): void {
    this.fades.start(lookOf(this.live, { values }), 0, { name: 'Preset' });
  }

  /** The addresses of the live values, except those that are set again whenever the patch opens. */
  performed(): string[] {
    return this.live.unstored().filter((address) => !this.live.holder(address)?.isDerived);
  }

  /** The state that is on screen but not in the patch. Undefined until the patch has run. */
  performance(): SavedPerformance | undefined {
    if (!this.#started) return undefined;
    const performance = {
      bpm: this.tempo.bpm,
      values: this.live.capture(this.performed()),
      phases: restingPhases(this.instances()),
    };
    for (const automation of this.#automations) automation.save(performance);
    return performance;
  }

  /** Restores on the next frame a state that `performance()` returned. */
  resumePerformance(performance: SavedPerformance): void {
    for (const automation of this.#automations) automation.resume(performance);
    this.tempo.bpm = limit(performance.bpm, BPM);
    this.#toRestore = performance;
  }

  /** The edits that automations need for the patch to open as it now looks. */
  editsToKeepLook(withLive: boolean): Edit[] {
    return this.#automations.flatMap((automation) => automation.editToKeepLook(withLive) ?? []);
  }

  /** Has automations set their live values again, as they do when a patch opens. */
  reapply(): void {
    for (const automation of this.#automations) automation.reapply();
  }

  /** The running nodes, by identity. */
  instances(): Map<string, Instance> {
    return this.#scheduler().instancesByIdentity();
  }

  /** Returns a parameter to its stored value, or without an address, all of them. */
  release(address?: string): void {
    if (address === undefined && this.performedBpm !== undefined) this.tempo.bpm = this.storedBpm;
    if (address === undefined) this.live.releaseAll({ keepsTracks: true });
    else if (this.live.holder(address)) this.live.release(address);
    else return;
    this.emit({ kind: 'release', address });
  }

  liveValuesOf(node: string): Values | undefined {
    return this.live.liveValuesOf(node);
  }

  travelOf(node: string): number | undefined {
    return this.live.travelOf(node);
  }

  takeChanged(): Iterable<string> {
    return this.live.takeChanged();
  }

  advance(seconds: number): void {
    const { live } = this;
    this.tempo.heard = this.#scheduler().instance(this.patch.tempo?.sound ?? '')?.process?.beatSource;
    this.tempo.advance(seconds);
    this.fades.advance(seconds);
    for (const automation of this.#automations) automation.advance(seconds);
    if (this.#toRestore) this.#restorePerformance(this.#toRestore);
    this.#started = true;
    this.#toRestore = undefined;
    if (live.needsCompile) this.#scheduler().update(live.compilable());
    live.needsCompile = false;
  }

  /** Stores the controls that have stopped moving by `now`, in milliseconds. With `Infinity`, stores them all. */
  storeSettled(now: number): void {
    if (Number.isFinite(now)) this.#now = now;
    const settled = [...this.#lastMovedAt].flatMap(([address, movedAt]) =>
      now - movedAt >= STORE_DELAY_MILLISECONDS ? address : [],
    );
    const values = new Map<string, unknown>();
    for (const address of settled) {
      this.#lastMovedAt.delete(address);
      if (address === '/bpm') values.set(address, Number(this.tempo.bpm.toFixed(2)));
      else if (this.live.holder(address)?.stores) values.set(address, this.live.storedForm(address));
    }
    if (values.size > 0) this.#store(values);
  }

  get scheduler(): Scheduler {
    return this.#scheduler();
  }

  names(node?: string): readonly string[] {
    if (node === undefined) return [...this.live.ids(), ...(this.nested?.nodes() ?? [])];
    const inputs = definitionOf(this.patch, this.catalog, node)?.inputs ?? {};
    return Object.keys(inputs).filter((param) => this.live.port(`${node}.${param}`));
  }

  setParam(node: string, param: string, stored: unknown, by: string): string | undefined {
    const address = `${node}.${param}`;
    const port = this.live.port(address);
    if (!port) return `There is no parameter ${address}.`;
    if (port.kind === 'event') return void this.#trigger(address, Number(stored) || 1, by);
    const { value, problem } = readParam(port, stored);
    if (problem?.severity === 'error') return `${address} ${problem.message.replace(/ The default is used$/, '')}`;
    return void this.#hold(address, value as PlainValue, by);
  }

  knob(target: string): Knob | undefined {
    if (target.startsWith('/')) return this.#showKnob(target);
    const { node, param, part } = splitAddress(target);
    const address = `${node}.${param}`;
    const port = this.live.port(address);
    const { label = '', type = '' } = nodeOf(this.patch, node) ?? {};
    const accessor = port && accessorOf(port, part);
    if (!accessor) return this.nested?.knob(target);
    return {
      kind: accessor.kind,
      range: accessor.range,
      label: `${label || titleOf(type)} · ${port.title ?? titleOf(param)}${part ? ` ${part}` : ''}`,
      get: () => accessor.read(this.live.value(address)),
      set: (number, by) => {
        if (!Number.isFinite(number)) return;
        if (accessor.kind === 'trigger') this.#trigger(address, number, by);
        else this.#hold(address, accessor.write(this.live.value(address), number), by);
      },
    };
  }

  press(target: string, value: number): void {
    this.knob(target)?.set(value, POINTER);
  }

  #showKnob(target: string): Knob | undefined {
    const { tempo } = this;
    const setBpm = (bpm: number): void => {
      tempo.bpm = limit(bpm || tempo.bpm, BPM);
      if (tempo.leader === 'tempo map') this.onPlayed?.('/bpm', tempo.bpm, POINTER);
      else if (!this.locked) this.#lastMovedAt.set('/bpm', this.#now);
    };
    const tap = (): void => {
      tempo.tap(this.#wallClock());
      setBpm(tempo.bpm);
    };
    const action = TEMPO_ACTIONS[target];
    const correct = (): void => {
      const before = tempo.bpm;
      action?.run(tempo);
      if (tempo.bpm !== before) setBpm(tempo.bpm);
    };
    if (action) return triggerKnob(action.label, correct);
    if (target === '/tap') return triggerKnob('Tap', tap);
    if (target === '/bpm') return { kind: 'number', label: 'Tempo', range: BPM, get: () => tempo.bpm, set: setBpm };
    return this.master.knob(target) ?? this.#automations.map((automation) => automation.knob(target)).find(Boolean);
  }

  #hold(address: string, value: PlainValue, by: string): void {
    const holder = { name: by, stores: by !== POINTER };
    this.live.claim(address, holder);
    this.live.write(address, holder, value);
    if (!this.locked) this.#lastMovedAt.set(address, this.#now);
    this.onPlayed?.(address, value, by);
  }

  /** Passes an event to `onEvent`, except inside `withoutEvents`. */
  emit(event: ShowEvent): void {
    if (!this.#eventsMuted) this.onEvent?.(event);
  }

  #trigger(address: string, value: number, by: string): void {
    this.fire(address, value);
    this.onPlayed?.(address, value, by);
    this.emit({ kind: 'fire', address, value });
  }

  /** Fires a trigger without announcing it. */
  fire(address: string, value: number): void {
    if (this.nested?.fire(address, value) || this.live.port(address)?.kind !== 'event') return;
    for (const { node, param } of this.live.resolve(address).map(splitAddress))
      this.#scheduler().instance(node)?.fire(param, value);
  }

  #follow(patch: Patch): void {
    const moves = movesBetween(flatten(this.patch, this.catalog), flatten(patch, this.catalog));
    const moved = this.live.follow(patch, moves);
    this.fades.follow(moved);
    rekey(this.#lastMovedAt, moved);
    for (const automation of this.#automations) automation.follow(moves);
  }

  #restorePerformance({ values, phases }: SavedPerformance): void {
    for (const address of this.performed()) if (!Object.hasOwn(values, address)) this.live.release(address);
    this.applyLiveValues(values);
    const instances = this.instances();
    for (const [identity, offset] of Object.entries(phases)) instances.get(identity)?.resumePhase(offset);
  }
}
