// One node of a running patch: its live inputs, its results and its process. It outlives edits to the patch.
import alea from 'alea';
import { pointCountInto } from '../compile/check';
import type { CheckedNode } from '../compile/plan';
import type { Context, Definition, Place, Process, SavedState } from '../node/definition';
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
import { travelIn, joinAxes, acrossOf } from './loop';
import { Phase } from './phase';
import { wiringOf, type RunningNodes } from './wiring';

/** What the scheduler needs of the show: the tempo, and the live values that override the stored ones. */
export interface LiveControl {
  readonly tempo: { readonly bpm: number; readonly beat: number };
  /** Returns a node's live values, as a new object whenever one of them has changed. */
  liveValuesOf(node: string): Values | undefined;
  /** Returns how many cycles a node's speed has added up to, if a track sets that speed. */
  travelOf(node: string): number | undefined;
  /** Returns the nodes whose live values have changed since the last call. */
  takeChanged(): Iterable<string>;
  /** Called before every frame. */
  advance(seconds: number): void;
  restart(): void;
}

export type InstanceContext = Pick<Context, 'devices' | 'stage'> & {
  seed: number;
  liveControl: LiveControl;
  nodeOf: RunningNodes;
};

/** The latest value of another node's output. */
export type OutputLookup = (node: string, output: string) => Value | undefined;

export interface SavedInstance {
  process: SavedState;
  /** The trigger inputs whose wired value is high. */
  high: string[];
  random: [number, number, number, number];
}

export class Instance {
  /** The current inputs: stored values, overridden by live values, wires and the clock. */
  inputs: Values = {};
  results: Values = {};
  /** How far the node has moved, in cycles. This is added to its phase input. */
  motion = 0;
  /** The same along a second axis, for a phase that loops in a circle. */
  motionAcross = 0;
  /** The node was reset, and its buffers have not been cleared yet. */
  needsClearing = false;
  /** The node has had no step since it was created or reset. */
  fresh = true;
  readonly process: Process | undefined;
  #node: CheckedNode;
  /** The stored values, overridden by live ones. */
  #values: Values;
  #liveValues: Values | undefined;
  #fault: string | undefined;
  #phase: Phase | undefined;
  #phaseAcross: Phase | undefined;
  #random: ReturnType<typeof alea>;
  readonly #resultsMemo = new Memo();
  readonly #context: InstanceContext;
  readonly #place: Place;
  readonly #eventPorts: readonly (readonly [string, Port])[];
  readonly #clockInput: string | undefined;
  readonly #phaseInput: readonly [name: string, period: number] | undefined;
  /** Triggers fired by hand, waiting for the next step. */
  readonly #pendingEvents = new Map<string, number[]>();
  /** How often each trigger has fired. */
  readonly firings = new Map<string, number>();
  /** The trigger inputs whose wired value was high at the last step. */
  readonly #highInputs = new Set<string>();

  constructor(node: CheckedNode, context: InstanceContext) {
    const ports = Object.entries(node.definition.inputs);
    const numbers = ports.filter((entry): entry is [string, NumberPort] => entry[1].kind === 'number');
    const [phase, { period = 0 } = {}] = numbers.find(([, port]) => port.period) ?? [];
    this.#node = node;
    this.#context = context;
    this.#place = { id: node.identity, fed: (input) => pointCountInto(this.#node, input) };
    this.#eventPorts = ports.filter(([, port]) => port.kind === 'event');
    this.#clockInput = numbers.find(([, port]) => port.clock)?.[0];
    this.#phaseInput = phase ? [phase, period] : undefined;
    this.#random = alea(context.seed, node.identity);
    this.inputs = { ...(this.#values = node.values) };
    this.process = this.#catchFault(() =>
      node.definition.create?.({
        id: node.identity,
        devices: context.devices,
        wiring: wiringOf(this, context.nodeOf),
        get stage() {
          return context.stage;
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
    if (loopOf(node) !== loopOf(this.#node)) this.#phase = undefined;
    this.#node = node;
    this.#values = node.values;
    this.#liveValues = undefined;
    this.inputs = { ...node.values };
  }

  get phase(): Phase | undefined {
    return this.#phase;
  }

  /** Where the node has got to, as a patch stores that. */
  get storedMotion(): number {
    return joinAxes(this.motion, this.motionAcross, this.#phaseInput?.[1] ?? 0);
  }

  /** The same for its `Phase.offset`. */
  get storedOffset(): number {
    return joinAxes(this.#phase?.offset ?? 0, this.#phaseAcross?.offset ?? 0, this.#phaseInput?.[1] ?? 0);
  }

  /**
   * Whether a stored speed of 0 is in force. The phase then comes from the patch, so that an undo or a shared link
   * shows the same picture.
   */
  get isStopped(): boolean {
    return this.#node.values.speed === 0 && !this.#node.wires.has('speed') && this.#liveValues?.speed === undefined;
  }

  /** Whether the node may change even though none of its parameters or wires has. */
  get changesByItself(): boolean {
    if (this.process || this.#eventPorts.length > 0 || this.#node.beats.length > 0) return true;
    return this.#clockInput !== undefined && !(this.#phaseInput && this.inputs.speed === 0);
  }

  notice(): Notice | undefined {
    if (this.#fault) return { severity: 'error', message: this.#fault };
    const feeds = Object.values(this.process?.feeds ?? {});
    return this.process?.notice?.(this.inputs) ?? feeds.map((feed) => feed.notice()).find(Boolean);
  }

  fire(input: string, value: number): void {
    this.#pendingEvents.set(input, [...(this.#pendingEvents.get(input) ?? []), value]);
  }

  /** Brings the inputs up to date. Only a step may change what the next step sees. */
  updateInputs(seconds: number, stepping: boolean, lookup: OutputLookup): void {
    const { id, values, wires, beats, definition } = this.#node;
    const { liveControl } = this.#context;
    const liveValues = liveControl.liveValuesOf(id);
    if (liveValues !== this.#liveValues)
      Object.assign(this.inputs, (this.#values = { ...values, ...(this.#liveValues = liveValues) }));
    if (this.#clockInput) this.inputs[this.#clockInput] = seconds;
    for (const name of beats) this.inputs[name] = this.#values[name] as Value;
    for (const name of wires.keys()) this.#readWire(name, seconds, lookup);
    const { wraps } = (definition.inputs[this.#clockInput ?? ''] ?? {}) as Partial<NumberPort>;
    if (wraps && this.#clockInput) this.inputs[this.#clockInput] = (this.inputs[this.#clockInput] as number) % wraps;
    // A speed in beats counts beats rather than seconds, so that it stays on the beat through any change of tempo.
    const speedPerBeat =
      beats.includes('speed') && !wires.has(this.#clockInput ?? '') ? (this.inputs.speed as number) : undefined;
    for (const name of new Set(beats)) {
      const port = definition.inputs[name];
      const factor = perBeat(port, liveControl.tempo.bpm);
      if (factor) this.inputs[name] = limit((this.inputs[name] as number) * factor, port as NumberPort);
    }
    for (const [name, port] of this.#eventPorts) {
      const events = stepping ? this.#takeEvents(name, lookup) : NO_EVENTS;
      this.inputs[name] = events;
      if (events.length > 0) this.firings.set(name, (this.firings.get(name) ?? 0) + 1);
      if (events.length > 0 && port.kind === 'event' && port.resets) this.reset();
    }
    if (stepping) this.fresh = false;
    if (!this.#phaseInput) return;
    const time = speedPerBeat === undefined ? (this.inputs[this.#clockInput ?? ''] as number) : liveControl.tempo.beat;
    if (this.isStopped) this.#phase = undefined;
    // A new speed takes effect only in a step, so that the phase is the same at any frame rate.
    if (stepping || !this.#phase) {
      this.#phase ??= this.#startPhase(this.#node.stoppedAt);
      for (const phase of [this.#phase, this.#phaseAcross])
        phase?.setSpeed(speedPerBeat ?? (this.inputs.speed as number), time);
      if (stepping && speedPerBeat !== undefined) this.#phase.align();
    }
    const travel = liveControl.travelOf(id);
    const isTracked = travel !== undefined && !wires.has('speed') && !wires.has(this.#clockInput ?? '');
    // The phase is moved rather than replaced, so that a hand that takes the speed over goes on from there.
    if (isTracked) {
      this.#phase.shift(travel - this.#phase.at(time));
      this.#phaseAcross?.shift(-this.#phaseAcross.at(time));
    }
    this.motion = this.#phase.at(time);
    this.motionAcross = this.#phaseAcross?.at(time) ?? 0;
  }

  /** A delayed input may be wired to a node that runs later in the step, so it is read again at the end. */
  updateDelayedInputs(lookup: OutputLookup): void {
    const { wires, definition } = this.#node;
    for (const name of wires.keys()) if (isDelayed(definition.inputs[name])) this.#readWire(name, 0, lookup);
  }

  /** Evaluates or steps the node, and returns whether its results changed. */
  run(stepping: boolean): boolean {
    const { definition, wires } = this.#node;
    const runner: Definition['evaluate'] =
      definition.evaluate ?? (stepping || this.process?.everyFrame ? this.process?.step.bind(this.process) : undefined);
    if (!runner) return false;
    const [phase] = this.#phaseInput ?? [];
    const inputs = phase ? { ...this.inputs, [phase]: (this.inputs[phase] as number) + this.motion } : this.inputs;
    this.results = this.#catchFault(() => runner(inputs, (input) => wires.has(input), this.#place)) ?? this.results;
    return this.#resultsMemo.differs(Object.values(this.results));
  }

  /** Continues from a `storedOffset` that was saved before a reload. */
  resumePhase(offset: number): void {
    if (this.#phaseInput) this.#phase = this.#startPhase(offset);
  }

  /** Returns nothing for a node whose state cannot be handed to another machine. */
  save(): SavedInstance | undefined {
    const process = this.process?.save?.();
    return process && { process, high: [...this.#highInputs], random: this.#random.exportState() };
  }

  restore({ process, high, random }: SavedInstance): void {
    this.process?.restore?.(process);
    this.#highInputs.clear();
    for (const name of high) this.#highInputs.add(name);
    this.#random.importState(random);
  }

  reset(): void {
    this.needsClearing = this.fresh = true;
    this.#phase = undefined;
    this.#random = alea(this.#context.seed, this.#node.identity);
    this.process?.reset?.();
  }

  dispose(): void {
    for (const feed of Object.values(this.process?.feeds ?? {})) feed.dispose();
    this.process?.dispose?.();
  }

  #startPhase(offset: number | undefined): Phase {
    const [name, period] = this.#phaseInput as [string, number];
    const { along, across } = travelIn(loopOf(this.#node), this.#node.definition.inputs[name] as NumberPort);
    this.#phaseAcross = across && new Phase(period, acrossOf(offset ?? 0, period), across);
    return new Phase(period, offset, along);
  }

  #readWire(name: string, seconds: number, lookup: OutputLookup): void {
    const { definition, wires, depths } = this.#node;
    const wire = wires.get(name);
    const port = definition.inputs[name];
    if (!wire || !port || onGpu(wire.kind) || port.kind === 'event') return;
    const value = lookup(wire.node, wire.output);
    const stored = name === this.#clockInput ? seconds : (this.#values[name] as Value);
    this.inputs[name] =
      value === undefined || port.kind === 'layout' || port.kind === 'scene'
        ? (value ?? stored)
        : convertWired(port, value as PlainValue, stored as PlainValue, depths[name]);
  }

  /** Returns a trigger input's events for this step. A wired value fires the trigger when it rises above 0.5. */
  #takeEvents(name: string, lookup: OutputLookup): Events {
    const events = this.#pendingEvents.get(name) ?? [];
    this.#pendingEvents.delete(name);
    const wire = this.#node.wires.get(name);
    const value = wire && lookup(wire.node, wire.output);
    if (value === undefined) return events;
    if (wire?.kind === 'event') return [...events, ...(value as Events)];
    if (!toBoolean(value as PlainValue)) this.#highInputs.delete(name);
    else if (!this.#highInputs.has(name)) {
      this.#highInputs.add(name);
      events.push(1);
    }
    return events;
  }

  #catchFault<T>(work: () => T): T | undefined {
    try {
      this.#fault = undefined;
      return work();
    } catch (error) {
      this.#fault = messageOf(error);
      return undefined;
    }
  }
}

/** A phase is left as it is where a wire or the beat sets its pace. */
function loopOf({ loop, wires, beats }: CheckedNode): number | undefined {
  return wires.has('speed') || wires.has('time') || beats.includes('speed') ? undefined : loop;
}

/** Converts a wire's value for an input: to its kind, within its range, and never NaN. */
function convertWired(port: Port, value: PlainValue, stored: PlainValue, depth: number | undefined): Value {
  const blend = (wired: number, base: number | undefined): number =>
    (depth === undefined ? wired : (base ?? 0) + depth * wired) || 0;
  if (port.kind === 'number') return limit(blend(toNumber(value), stored as number), port);
  if (port.kind === 'vector')
    return toVector(value).map((part, axis) => limit(blend(part, toVector(stored)[axis]), port));
  return port.kind === 'boolean' ? toBoolean(value) : toColour(value).map((channel) => limit(channel || 0, {}));
}
