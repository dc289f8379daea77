import { clamp } from '../../../core/node/values';
import type { Patch } from '../../../core/patch/schema';
import type { ControlApi, Knob } from '../../../core/show/control-api';
// Takes what controllers send to learning, the tempo and the mappings, and takes values back to them.
import { encodeMidi } from '../messages';
import { keyOf, type MidiControl, type Mapping } from '../sections';
import { ActiveMapping } from './binding';
import { Decoder, type ControlMove } from './decoder';
import { EchoFilter } from './echoes';
import { Learner } from './learner';
import { sameDevice } from './names';
import { BusyAddresses } from './streams';

/** A MIDI cable carries about 1,000 messages a second, which a fade of many faders must share. */
const FEEDBACK_MILLISECONDS = 33;
const MOST_RECENT = 12;

/** False if the device has no output, or would not take it. */
export type SendMidi = (device: string, bytes: number[]) => boolean;

export class Router {
  /** The last move of each of the controls that moved last, the oldest first. */
  readonly recent = new Map<string, ControlMove>();
  readonly #controls: ControlApi;
  readonly #send: SendMidi;
  readonly #lines = new Map<string, { decoder: Decoder; echoes: EchoFilter }>();
  readonly #streams = new BusyAddresses();
  #bindings = new Map<string, ActiveMapping>();
  #learning:
    | { learner: Learner; isStream(address: string, value: number): boolean; done(mapping: Mapping): void }
    | undefined;
  #present: readonly string[] = [];
  /** From each device name in the patch to the device that answers to it here. */
  #found = new Map<string, string | undefined>();
  #standIn: string | undefined;
  #patch: Patch | undefined;
  #tickedAt: number | undefined;
  #fedAt = -Infinity;

  constructor(controls: ControlApi, send: SendMidi) {
    this.#controls = controls;
    this.#send = send;
  }

  get learner(): Learner | undefined {
    return this.#learning?.learner;
  }

  /** The device names that the patch uses, each with the device that answers to it, if any does. */
  get wanted(): ReadonlyMap<string, string | undefined> {
    this.#sync();
    return this.#found;
  }

  /** The next control to move is not played, but handed to `done`. False if there is no such target. */
  learn(target: string, done: (mapping: Mapping) => void): boolean {
    const knob = this.#controls.knob(target);
    this.#learning = knob && { learner: new Learner(target, knob.kind), isStream: this.#streams.running(), done };
    return knob !== undefined;
  }

  stopLearning(): void {
    this.#learning = undefined;
  }

  binding(id: string): ActiveMapping | undefined {
    this.#sync();
    return this.#bindings.get(id);
  }

  /** By target, which way a control has to move to pick it up. */
  waiting(): Map<string, number> {
    const ways = new Map<string, number>();
    for (const binding of this.#bindings.values()) {
      const knob =
        binding.heardFrom !== undefined || binding.mapping.kind === 'osc'
          ? this.#controls.knob(binding.mapping.target)
          : undefined;
      const way = knob && binding.waiting(knob);
      if (way) ways.set(binding.mapping.target, way);
    }
    return ways;
  }

  setPresent(devices: readonly string[]): void {
    this.#present = devices;
    this.#patch = undefined;
  }

  /** Has one device play the mappings of all that are missing. */
  standIn(device: string | undefined): void {
    if (device !== this.#standIn) {
      this.#standIn = device;
      this.#patch = undefined;
    }
  }

  /** One of a device's ports has come, or come back. */
  plugged(device: string): void {
    this.#sync();
    this.#lines.delete(device);
    for (const binding of this.#bindings.values()) if (this.#deviceOf(binding) === device) binding.replugged();
  }

  /** Acts on a message at once, and returns the ways in which it can be read. */
  receive(device: string, bytes: readonly number[] | Uint8Array, at: number): ControlMove[] {
    this.#sync();
    if ((bytes[0] ?? 0) >= 0xf0) {
      const clock = this.#patch?.tempo?.clock;
      if (clock !== undefined && this.#found.get(clock) === device) this.#controls.tempo.hear(bytes, at);
      return [];
    }
    const { decoder, echoes } = this.#lineOf(device);
    // The decoder must see an echo too, since it may select an NRPN.
    const moves = decoder.read(bytes, at);
    if (echoes.explains(bytes, at)) return [];
    this.#take(moves, at);
    return moves;
  }

  /** True if learning or a mapping took it. */
  osc(address: string, value: number, at: number): boolean {
    this.#sync();
    if (!Number.isFinite(value)) return false;
    const move: ControlMove = { kind: 'osc', address, value: clamp(value, 0, 1) };
    this.#streams.hear(address, move.value, at);
    return this.#take([move], at, this.#learning?.isStream(address, move.value));
  }

  tick(now: number): void {
    this.#sync();
    this.#conclude(now);
    const seconds = Math.max(0, now - (this.#tickedAt ?? now)) / 1000;
    this.#tickedAt = now;
    for (const binding of this.#bindings.values()) {
      const knob = binding.mapping.smoothing ? this.#controls.knob(binding.mapping.target) : undefined;
      if (knob) binding.glide(seconds, knob);
    }
    if (now - this.#fedAt < FEEDBACK_MILLISECONDS) return;
    this.#fedAt = now;
    this.#feedBack(now);
  }

  #take(moves: readonly ControlMove[], at: number, isStream = false): boolean {
    const plainest = moves.findLast(({ half }) => !half);
    if (plainest) {
      this.recent.delete(keyOf(plainest));
      this.recent.set(keyOf(plainest), plainest);
      if (this.recent.size > MOST_RECENT) this.recent.delete(this.recent.keys().next().value ?? '');
    }
    if (this.#learning && !isStream) {
      for (const move of moves) this.#learning.learner.hear(move, at);
      this.#conclude(at);
      return true;
    }
    let taken = false;
    for (const binding of this.#bindings.values()) {
      const move = moves.find((candidate) => this.#matches(binding.mapping, candidate));
      const knob = move && this.#controls.knob(binding.mapping.target);
      if (!move || !knob) continue;
      binding.move(move, knob, at);
      taken = true;
    }
    return taken;
  }

  #conclude(now: number): void {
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
      (device === undefined || (this.#found.get(device) ?? device) === move.device) &&
      (channel ?? move.channel) === move.channel &&
      (move.number === undefined || (number ?? move.number) === move.number)
    );
  }

  /** A control that drives several targets shows the first. */
  #feedBack(now: number): void {
    const sent = new Map<string, boolean>();
    for (const binding of this.#bindings.values()) {
      const { mapping } = binding;
      const { kind, channel = 1, number } = mapping;
      const device = this.#deviceOf(binding);
      const knob = device === undefined ? undefined : this.#controls.knob(mapping.target);
      if (device === undefined || !knob || kind === 'osc') continue;
      const key = keyOf({ ...mapping, device });
      if (sent.get(key)) binding.displaced();
      if (sent.has(key) || mapping.feedback === false || !canShow(mapping, knob)) continue;
      const value = binding.feedback(knob, now);
      sent.set(key, value !== undefined);
      if (value === undefined) continue;
      for (const bytes of encodeMidi({ kind, channel, number, value }))
        if (this.#send(device, bytes)) this.#lineOf(device).echoes.sent(bytes, now);
    }
  }

  #deviceOf({ mapping: { device }, heardFrom }: ActiveMapping): string | undefined {
    return device === undefined ? heardFrom : this.#found.get(device);
  }

  #lineOf(device: string): { decoder: Decoder; echoes: EchoFilter } {
    const line = this.#lines.get(device) ?? { decoder: new Decoder(device), echoes: new EchoFilter() };
    this.#lines.set(device, line);
    return line;
  }

  #sync(): void {
    const { patch, tempo } = this.#controls;
    if (patch === this.#patch) return;
    this.#patch = patch;
    tempo.follows = patch.tempo?.clock !== undefined;
    const entries = Object.entries(patch.mappings ?? {});
    this.#bindings = new Map(
      entries.map(([id, mapping]) => {
        const known = this.#bindings.get(id);
        if (!known || keyOf(known.mapping) !== keyOf(mapping)) return [id, new ActiveMapping(mapping)];
        if (known.mapping !== mapping) known.remap(mapping);
        return [id, known];
      }),
    );
    const names = new Set(
      [...entries.map(([, { device }]) => device), patch.tempo?.clock].filter((name) => name !== undefined),
    );
    // A device with mappings of its own does not stand in for a missing twin.
    const free = (name: string): string[] => this.#present.filter((other) => other === name || !names.has(other));
    this.#found = new Map([...names].map((name) => [name, sameDevice(name, free(name)) ?? this.#standIn]));
  }
}

/** Whether a control could have a motor or a lamp, and its target a value to show there. */
export function canShow({ kind, number }: MidiControl, knob: Knob): boolean {
  const numbered = ['cc', 'cc14', 'nrpn', 'note'].includes(kind) && number !== undefined;
  return knob.kind !== 'trigger' && (numbered || kind === 'bend');
}
