// One node of a running patch: its live inputs, its results and its process. It outlives edits to the patch.
import alea from 'alea';
import { fedTo } from '../compile/check';
import type { CheckedNode } from '../compile/plan';
import type { Context, Definition, Place, Process } from '../node/definition';
import type { Notice } from '../node/devices';
import { Memo } from '../node/memo';
import { limit } from '../node/params';
import type { NumberPort, Port } from '../node/ports';
import {
  NO_EVENTS,
  onGpu,
  toBoolean,
  toColour,
  toNumber,
  toVector,
  type Events,
  type PlainValue,
  type Value,
  type Values,
} from '../node/values';
import { isDelayed, perBeat } from '../node/wiring';
import { messageOf } from '../patch/refusal';
import { Phase } from './phase';

/** Whoever performs the patch: it keeps the beat, and lays live values over the stored ones. */
export interface LiveControl {
  readonly tempo: { readonly bpm: number; readonly beat: number };
  /** A new object whenever one of them has changed. */
  liveValuesOf(node: string): Values | undefined;
  /** The nodes for which that has changed since the last call. */
  takeChanged(): Iterable<string>;
  /** Called before every frame. */
  advance(seconds: number): void;
  restart(): void;
}

export type InstanceContext = Pick<Context, 'devices' | 'stage'> & { seed: number; liveControl: LiveControl };

/** The latest value of another node's output. */
export type OutputLookup = (node: string, output: string) => Value | undefined;

export class Instance {
  /** Stored values, with wires and the clock laid over them. */
  inputs: Values = {};
  results: Values = {};
  /** How far the node has moved. It is added to its phase input. */
  motion = 0;
  /** It was reset, and its buffers have not been cleared yet. */
  restarted = false;
  /** It has had no step since it was made or reset. */
  fresh = true;
  readonly process: Process | undefined;
  #node: CheckedNode;
  /** The stored values, with live ones laid over them. */
  #values: Values;
  #laid: Values | undefined;
  #fault: string | undefined;
  #phase: Phase | undefined;
  #random: () => number;
  readonly #memo = new Memo();
  readonly #world: InstanceContext;
  readonly #place: Place;
  readonly #events: readonly (readonly [string, Port])[];
  readonly #clock: string | undefined;
  readonly #moving: readonly [name: string, period: number] | undefined;
  /** Triggers fired by hand, waiting for the next step. */
  readonly #fired = new Map<string, number[]>();
  /** How often each trigger has fired. */
  readonly firings = new Map<string, number>();
  /** The trigger inputs whose wired value was high at the last step. */
  readonly #high = new Set<string>();

  constructor(node: CheckedNode, world: InstanceContext) {
    const ports = Object.entries(node.definition.inputs);
    const numbers = ports.filter((entry): entry is [string, NumberPort] => entry[1].kind === 'number');
    const [phase, { period = 0 } = {}] = numbers.find(([, port]) => port.period) ?? [];
    this.#node = node;
    this.#world = world;
    this.#place = { id: node.identity, fed: (input) => fedTo(this.#node, input) };
    this.#events = ports.filter(([, port]) => port.kind === 'event');
    this.#clock = numbers.find(([, port]) => port.clock)?.[0];
    this.#moving = phase ? [phase, period] : undefined;
    this.#random = alea(world.seed, node.identity);
    this.inputs = { ...(this.#values = node.values) };
    this.process = this.#guarded(() =>
      node.definition.create?.({
        id: node.identity,
        devices: world.devices,
        get stage() {
          return world.stage;
        },
        random: () => this.#random(),
      }),
    );
  }

  get node(): CheckedNode {
    return this.#node;
  }

  set node(node: CheckedNode) {
    if (node === this.#node) return;
    if (node.beats.includes('speed') !== this.#node.beats.includes('speed')) this.#phase = undefined;
    this.#node = node;
    this.#values = node.values;
    this.#laid = undefined;
    this.inputs = { ...node.values };
  }

  get phase(): Phase | undefined {
    return this.#phase;
  }

  /** Its stored speed of 0 is in force. Its phase then comes from the patch, so that an undo or a link shows the same. */
  get pinned(): boolean {
    return this.#node.values.speed === 0 && !this.#node.wires.has('speed') && this.#laid?.speed === undefined;
  }

  /** It may change although no parameter or wire of it has. */
  get restless(): boolean {
    if (this.process || this.#events.length > 0 || this.#node.beats.length > 0) return true;
    return this.#clock !== undefined && !(this.#moving && this.inputs.speed === 0);
  }

  notice(): Notice | undefined {
    if (this.#fault) return { severity: 'error', message: this.#fault };
    const feeds = Object.values(this.process?.feeds ?? {});
    return this.process?.notice?.(this.inputs) ?? feeds.map((feed) => feed.notice()).find(Boolean);
  }

  fire(input: string, value: number): void {
    this.#fired.set(input, [...(this.#fired.get(input) ?? []), value]);
  }

  /** Brings the inputs up to date. Only a step may change what the next step sees. */
  gather(seconds: number, stepping: boolean, lookup: OutputLookup): void {
    const { id, values, wires, beats, definition } = this.#node;
    const { liveControl } = this.#world;
    const laid = liveControl.liveValuesOf(id);
    if (laid !== this.#laid) Object.assign(this.inputs, (this.#values = { ...values, ...(this.#laid = laid) }));
    if (this.#clock) this.inputs[this.#clock] = seconds;
    for (const name of beats) this.inputs[name] = this.#values[name] as Value;
    for (const name of wires.keys()) this.#receive(name, seconds, lookup);
    const { wraps } = (definition.inputs[this.#clock ?? ''] ?? {}) as Partial<NumberPort>;
    if (wraps && this.#clock) this.inputs[this.#clock] = (this.inputs[this.#clock] as number) % wraps;
    // A speed in beats counts beats rather than seconds, so that it stays on the beat through any change of tempo.
    const onBeat = beats.includes('speed') && !wires.has(this.#clock ?? '') ? (this.inputs.speed as number) : undefined;
    for (const name of new Set(beats)) {
      const port = definition.inputs[name];
      const factor = perBeat(port, liveControl.tempo.bpm);
      if (factor) this.inputs[name] = limit((this.inputs[name] as number) * factor, port as NumberPort);
    }
    for (const [name, port] of this.#events) {
      const events = stepping ? this.#collect(name, lookup) : NO_EVENTS;
      this.inputs[name] = events;
      if (events.length > 0) this.firings.set(name, (this.firings.get(name) ?? 0) + 1);
      if (events.length > 0 && port.kind === 'event' && port.resets) this.reset();
    }
    if (stepping) this.fresh = false;
    if (!this.#moving) return;
    const time = onBeat === undefined ? (this.inputs[this.#clock ?? ''] as number) : liveControl.tempo.beat;
    if (this.pinned) this.#phase = undefined;
    // Speed is taken up in steps alone, so the phase is the same on every display.
    if (stepping || !this.#phase) {
      this.#phase ??= new Phase(this.#moving[1], this.#node.stoppedAt);
      this.#phase.setSpeed(onBeat ?? (this.inputs.speed as number), time);
      if (stepping && onBeat !== undefined) this.#phase.align();
    }
    this.motion = this.#phase.at(time);
  }

  /** A delayed input may be wired to a node that runs later in the step, so it is read again at the end. */
  gatherDelayed(lookup: OutputLookup): void {
    const { wires, definition } = this.#node;
    for (const name of wires.keys()) if (isDelayed(definition.inputs[name])) this.#receive(name, 0, lookup);
  }

  /** True if its results have changed. */
  run(stepping: boolean): boolean {
    const { definition, wires } = this.#node;
    const runner: Definition['evaluate'] =
      definition.evaluate ?? (stepping ? this.process?.step.bind(this.process) : undefined);
    if (!runner) return false;
    const [phase] = this.#moving ?? [];
    const inputs = phase ? { ...this.inputs, [phase]: (this.inputs[phase] as number) + this.motion } : this.inputs;
    this.results = this.#guarded(() => runner(inputs, (input) => wires.has(input), this.#place)) ?? this.results;
    return this.#memo.differs(Object.values(this.results));
  }

  /** Goes on from a phase's `offset`, as it was before a reload. */
  resumePhase(offset: number): void {
    if (this.#moving) this.#phase = new Phase(this.#moving[1], offset);
  }

  reset(): void {
    this.restarted = this.fresh = true;
    this.#phase = undefined;
    this.#random = alea(this.#world.seed, this.#node.identity);
    this.process?.reset?.();
  }

  dispose(): void {
    for (const feed of Object.values(this.process?.feeds ?? {})) feed.dispose();
    this.process?.dispose?.();
  }

  #receive(name: string, seconds: number, lookup: OutputLookup): void {
    const { definition, wires, depths } = this.#node;
    const wire = wires.get(name);
    const port = definition.inputs[name];
    if (!wire || !port || onGpu(wire.kind) || port.kind === 'event') return;
    const value = lookup(wire.node, wire.output);
    const stored = name === this.#clock ? seconds : (this.#values[name] as Value);
    this.inputs[name] =
      value === undefined || port.kind === 'layout' || port.kind === 'scene'
        ? (value ?? stored)
        : received(port, value as PlainValue, stored as PlainValue, depths[name]);
  }

  /** A value wired to a trigger fires it on rising past a half. */
  #collect(name: string, lookup: OutputLookup): Events {
    const events = this.#fired.get(name) ?? [];
    this.#fired.delete(name);
    const wire = this.#node.wires.get(name);
    const value = wire && lookup(wire.node, wire.output);
    if (value === undefined) return events;
    if (wire?.kind === 'event') return [...events, ...(value as Events)];
    if (!toBoolean(value as PlainValue)) this.#high.delete(name);
    else if (!this.#high.has(name)) {
      this.#high.add(name);
      events.push(1);
    }
    return events;
  }

  #guarded<T>(work: () => T): T | undefined {
    try {
      this.#fault = undefined;
      return work();
    } catch (error) {
      this.#fault = messageOf(error);
      return undefined;
    }
  }
}

/** A wire's value as the input takes it: of its kind, in its range, and never NaN. */
function received(port: Port, value: PlainValue, stored: PlainValue, depth: number | undefined): Value {
  const blend = (wired: number, base: number | undefined): number =>
    (depth === undefined ? wired : (base ?? 0) + depth * wired) || 0;
  if (port.kind === 'number') return limit(blend(toNumber(value), stored as number), port);
  if (port.kind === 'vector')
    return toVector(value).map((part, axis) => limit(blend(part, toVector(stored)[axis]), port));
  return port.kind === 'boolean' ? toBoolean(value) : toColour(value).map((channel) => limit(channel || 0, {}));
}
