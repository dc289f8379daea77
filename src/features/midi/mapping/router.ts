// Routes what controllers send to learning, the tempo and the mappings, and sends values back as feedback.
import { clamp } from '../../../core/node/values';
import type { Patch } from '../../../core/patch/schema';
import type { ControlApi, Knob } from '../../../core/show/control-api';
import { receiveClock } from '../clock-receiver';
import { encodeMidi } from '../messages';
import { keyOf, type MidiControl, type Mapping } from '../sections';
import { ActiveMapping } from './binding';
import { Decoder, type ControlMove } from './decoder';
import { EchoFilter } from './echoes';
import { lampMessage } from './lamps';
import type { Learner } from './learner';
import { sameDevice } from './names';
import { BusyAddresses } from './streams';

/** A MIDI cable carries about 1,000 messages a second, which a fade of many faders must share. */
const FEEDBACK_MILLISECONDS = 33;
const MOST_RECENT = 12;

/** Returns false if the device has no output, or the message could not be sent. */
type SendMidi = (device: string, bytes: number[]) => boolean;

/** The mappings that belong to the machine, and what their targets `/knob/1` and so on stand for at present. */
export interface SetUp {
  mappings: readonly Mapping[];
  knob(number: number): Knob;
}

export class Router {
  /** The latest move of each recently moved control, the oldest first. */
  readonly recent = new Map<string, ControlMove>();
  readonly #controls: ControlApi;
  readonly #send: SendMidi;
  readonly #deviceStates = new Map<string, { decoder: Decoder; echoes: EchoFilter }>();
  readonly #busyAddresses = new BusyAddresses();
  #bindings = new Map<string, ActiveMapping>();
  #learning:
    | { learner: Learner; isBackground(address: string, value: number): boolean; done(mapping: Mapping): void }
    | undefined;
  #present: readonly string[] = [];
  #resolvedDevices = new Map<string, string | undefined>();
  #fallbackDevice: string | undefined;
  #patch: Patch | undefined;
  #setUp: SetUp | undefined;
  /** Where the set-up's devices are, which the patch has no need of. */
  #setUpDevices = new Map<string, string | undefined>();
  #tickedAt: number | undefined;
  #feedbackAt = -Infinity;

  constructor(controls: ControlApi, send: SendMidi) {
    this.#controls = controls;
    this.#send = send;
  }

  get learner(): Learner | undefined {
    return this.#learning?.learner;
  }

  /** Each device name that the patch uses, with the connected device that plays its mappings, if there is one. */
  get resolvedDevices(): ReadonlyMap<string, string | undefined> {
    this.#sync();
    return this.#resolvedDevices;
  }

  get setUp(): SetUp | undefined {
    return this.#setUp;
  }

  set setUp(setUp: SetUp | undefined) {
    this.#setUp = setUp;
    this.#patch = undefined;
  }

  knobOf(target: string): Knob | undefined {
    return target.startsWith('/knob/') ? this.#setUp?.knob(Number(target.slice(6))) : this.#controls.knob(target);
  }

  /** The next control to move is not played: it goes to the learner, and that one's mapping to `done`. */
  startLearning(learner: Learner, done: (mapping: Mapping) => void): void {
    this.#learning = { learner, isBackground: this.#busyAddresses.backgroundFilter(), done };
  }

  stopLearning(): void {
    this.#learning = undefined;
  }

  binding(id: string): ActiveMapping | undefined {
    this.#sync();
    return this.#bindings.get(id);
  }

  /** By target, which way a control has to move to pick it up. */
  pickupDirections(): Map<string, number> {
    const directions = new Map<string, number>();
    for (const binding of this.#bindings.values()) {
      const knob =
        binding.lastDevice !== undefined || binding.mapping.kind === 'osc'
          ? this.knobOf(binding.mapping.target)
          : undefined;
      const direction = knob && binding.pickupDirection(knob);
      if (direction) directions.set(binding.mapping.target, direction);
    }
    return directions;
  }

  setPresent(devices: readonly string[]): void {
    this.#present = devices;
    this.#patch = undefined;
  }

  /** Sets the device that plays the mappings of every missing device. */
  setFallbackDevice(device: string | undefined): void {
    if (device !== this.#fallbackDevice) {
      this.#fallbackDevice = device;
      this.#patch = undefined;
    }
  }

  /** Forgets a device's state, as when it has been plugged in. Pickup starts afresh, and feedback is sent again. */
  resetDevice(device: string): void {
    this.#sync();
    this.#deviceStates.delete(device);
    for (const binding of this.#bindings.values()) if (this.#deviceOf(binding) === device) binding.resetControl();
  }

  /** Acts on a message at once, and returns the ways in which it can be read. */
  receive(device: string, bytes: readonly number[] | Uint8Array, at: number): ControlMove[] {
    this.#sync();
    if ((bytes[0] ?? 0) >= 0xf0) {
      const clock = this.#patch?.tempo?.clock;
      if (clock !== undefined && this.#resolvedDevices.get(clock) === device)
        receiveClock(this.#controls.tempo, bytes, at);
      return [];
    }
    const { decoder, echoes } = this.#stateOf(device);
    // The decoder must see an echo too, since it may select an NRPN.
    const moves = decoder.read(bytes, at);
    if (echoes.consumeEcho(bytes, at)) return [];
    this.#dispatch(moves, at);
    return moves;
  }

  /** Returns whether learning or a mapping used the message. */
  osc(address: string, value: number, at: number): boolean {
    this.#sync();
    if (!Number.isFinite(value)) return false;
    const move: ControlMove = { kind: 'osc', address, value: clamp(value, 0, 1) };
    this.#busyAddresses.observe(address, move.value, at);
    return this.#dispatch([move], at, this.#learning?.isBackground(address, move.value));
  }

  tick(now: number): void {
    this.#sync();
    this.#finishLearning(now);
    const seconds = Math.max(0, now - (this.#tickedAt ?? now)) / 1000;
    this.#tickedAt = now;
    for (const binding of this.#bindings.values()) {
      const knob = binding.mapping.smoothing ? this.knobOf(binding.mapping.target) : undefined;
      if (knob) binding.glide(seconds, knob);
    }
    if (now - this.#feedbackAt < FEEDBACK_MILLISECONDS) return;
    this.#feedbackAt = now;
    this.#sendFeedback(now);
  }

  #dispatch(moves: readonly ControlMove[], at: number, isBackground = false): boolean {
    const lastComplete = moves.findLast(({ half }) => !half);
    if (lastComplete) {
      this.recent.delete(keyOf(lastComplete));
      this.recent.set(keyOf(lastComplete), lastComplete);
      if (this.recent.size > MOST_RECENT) this.recent.delete(this.recent.keys().next().value ?? '');
    }
    if (this.#learning && !isBackground) {
      for (const move of moves) this.#learning.learner.observe(move, at);
      this.#finishLearning(at);
      return true;
    }
    let handled = false;
    let isThePatchs = false;
    for (const binding of this.#bindings.values()) {
      const isSetUp = this.#setUp?.mappings.includes(binding.mapping);
      if (isSetUp && isThePatchs) break;
      const move = moves.find((candidate) => this.#matches(binding.mapping, candidate));
      const knob = move && this.knobOf(binding.mapping.target);
      if (!move || !knob) continue;
      binding.move(move, knob, at);
      handled = true;
      isThePatchs ||= !isSetUp;
    }
    return handled;
  }

  #finishLearning(now: number): void {
    const learning = this.#learning;
    const mapping = learning?.learner.result(now);
    if (!learning || !mapping) return;
    this.#learning = undefined;
    learning.done(mapping);
  }

  #matches({ kind, device, channel, number, address }: MidiControl, move: ControlMove): boolean {
    if (kind !== move.kind) return false;
    if (kind === 'osc') return address === move.address;
    return (
      (device === undefined || (this.#resolve(device) ?? device) === move.device) &&
      (channel ?? move.channel) === move.channel &&
      (move.number === undefined || (number ?? move.number) === move.number)
    );
  }

  /** A control that drives several targets shows the first. */
  #sendFeedback(now: number): void {
    const sent = new Map<string, boolean>();
    for (const binding of this.#bindings.values()) {
      const { mapping } = binding;
      const { kind, channel = 1, number } = mapping;
      const device = this.#deviceOf(binding);
      const knob = device === undefined ? undefined : this.knobOf(mapping.target);
      if (device === undefined || !knob || kind === 'osc') continue;
      const key = keyOf({ ...mapping, device });
      if (sent.get(key)) binding.losePickup();
      if (sent.has(key) || mapping.feedback === false || !supportsFeedback(mapping, knob)) continue;
      const lamp = knob.launchState && lampMessage(device, knob.launchState(), now);
      const value = lamp ? binding.light(lamp.velocity) : binding.feedback(knob, now);
      sent.set(key, value !== undefined);
      if (value === undefined) continue;
      for (const bytes of encodeMidi({ kind, channel: lamp?.channel ?? channel, number, value }))
        if (this.#send(device, bytes)) this.#stateOf(device).echoes.recordSent(bytes, now);
    }
  }

  #deviceOf({ mapping: { device }, lastDevice }: ActiveMapping): string | undefined {
    return device === undefined ? lastDevice : this.#resolve(device);
  }

  #resolve(device: string): string | undefined {
    return this.#resolvedDevices.get(device) ?? this.#setUpDevices.get(device);
  }

  #stateOf(device: string): { decoder: Decoder; echoes: EchoFilter } {
    const state = this.#deviceStates.get(device) ?? { decoder: new Decoder(device), echoes: new EchoFilter() };
    this.#deviceStates.set(device, state);
    return state;
  }

  #sync(): void {
    const { patch, tempo } = this.#controls;
    if (patch === this.#patch) return;
    this.#patch = patch;
    tempo.follows = patch.tempo?.clock !== undefined;
    const entries = Object.entries(patch.mappings ?? {});
    const setUp = this.#setUp?.mappings ?? [];
    this.#setUpDevices = new Map(setUp.map(({ device = '' }) => [device, sameDevice(device, this.#present)]));
    // The set-up comes last, so that the patch's own mapping of a control wins.
    this.#bindings = new Map(
      [...entries, ...setUp.map((mapping) => [mapping.target, mapping] as const)].map(([id, mapping]) => {
        const known = this.#bindings.get(id);
        if (!known || keyOf(known.mapping) !== keyOf(mapping)) return [id, new ActiveMapping(mapping)];
        if (known.mapping !== mapping) known.remap(mapping);
        return [id, known];
      }),
    );
    const names = new Set(
      [...entries.map(([, { device }]) => device), patch.tempo?.clock].filter((name) => name !== undefined),
    );
    // A device with mappings of its own is not matched to a missing device of the same model.
    const free = (name: string): string[] => this.#present.filter((other) => other === name || !names.has(other));
    this.#resolvedDevices = new Map(
      [...names].map((name) => [name, sameDevice(name, free(name)) ?? this.#fallbackDevice]),
    );
  }
}

/** Whether a control could have a motor or a lamp, and its target a value to show there. */
export function supportsFeedback({ kind, number }: MidiControl, knob: Knob): boolean {
  const numbered = ['cc', 'cc14', 'nrpn', 'note'].includes(kind) && number !== undefined;
  return (knob.kind !== 'trigger' || knob.launchState !== undefined) && (numbered || kind === 'bend');
}
