// MIDI for the page: joins the machine's ports to the mappings, the tempo and the nodes.
import type { Arming } from '../../../core/browser/consent';
import { OutputLocks } from '../../../core/browser/output-locks';
import { localSettings } from '../../../core/browser/settings';
import type { Notice } from '../../../core/node/devices';
import type { ControlApi } from '../../../core/show/control-api';
import { ClockSender } from '../clock-sender';
import { sameDevice } from '../mapping/names';
import { Router } from '../mapping/router';
import type { MidiDevices } from '../messages';
import { TimeCode } from '../time-code';
import { HeldNotes } from './held-notes';
import { MidiNodePort, ON_SCREEN } from './node-port';
import { MidiPorts } from './ports';

/** One page at a time sends to the machine's MIDI devices. */
const OUTPUT_LOCK = 'midi';
/** The local setting that holds the controller set-up. */
export const SET_UP_KEY = 'controller-set-up';
const QUARTER_FRAME = 0xf1;

export class MidiHub {
  readonly devices: MidiDevices = {
    midi: () => {
      const nodePort: MidiNodePort = new MidiNodePort(this, () => this.#nodePorts.delete(nodePort));
      this.#nodePorts.add(nodePort);
      return nodePort;
    },
  };
  readonly ports: MidiPorts = new MidiPorts({
    message: (device, bytes, at) => this.receive(device, bytes, at),
    changed: (arrived) => {
      for (const gone of this.#heldNotes.devices.filter((device) => !this.present.includes(device)))
        for (const off of this.#heldNotes.noteOffsFor(gone)) this.receive(gone, off);
      this.router.setPresent(this.present);
      for (const device of arrived) this.router.resetDevice(device);
    },
  });
  readonly router: Router;
  readonly timeCode = new TimeCode();
  readonly #heldNotes = new HeldNotes();
  readonly #nodePorts = new Set<MidiNodePort>();
  readonly #controls: ControlApi;
  /** The output to which clock is being sent. */
  #clock: { output: string; sender: ClockSender } | undefined;
  readonly #arming: Arming;
  readonly #locks: OutputLocks;
  /** Sends all feedback again, since the devices may be showing what another page sent them. */
  readonly #onLockChange = (): void => this.present.forEach((device) => this.router.resetDevice(device));

  constructor(controls: ControlApi, arming: Arming, locks = new OutputLocks()) {
    this.#controls = controls;
    this.#locks = locks;
    this.#arming = arming;
    this.router = new Router(controls, (device, bytes) => {
      const output = this.ports.inputs.has(device) ? this.ports.outputFor(device) : undefined;
      return output !== undefined && this.maySendTo(output) && this.ports.send(output, bytes);
    });
    this.router.setPresent(this.present);
  }

  /** The devices that can be played now. */
  get present(): string[] {
    return [...this.ports.inputs.keys(), ON_SCREEN];
  }

  /** A patch may be a stranger's, so each sends nothing until its user has said that it may. */
  get maySend(): boolean {
    return this.#arming.has('midi');
  }

  /** What to tell the user while another page sends MIDI. */
  get lockNotice(): Notice | undefined {
    return this.#locks.notice(OUTPUT_LOCK, 'MIDI devices');
  }

  /** In a patch that others edit, each device is allowed by name. */
  maySendTo(output: string): boolean {
    this.#updateLock();
    return (
      this.#locks.holds(OUTPUT_LOCK) && this.maySend && (!this.#arming.shared || this.#arming.has(`midi/${output}`))
    );
  }

  /** Turns MIDI on, and lets this patch send. The browser may prompt, so call it within a click. */
  enable(output?: string): void {
    if (!this.maySend) for (const device of this.present) this.router.resetDevice(device);
    if (output !== undefined && this.#arming.shared) this.#arming.set(`midi/${output}`, true);
    this.#arming.set('midi', true);
    this.#updateLock();
    this.#locks.take(OUTPUT_LOCK);
    void this.ports.enable();
  }

  /** Opens MIDI again without a prompt, if the user has allowed it before. */
  resume(): void {
    void this.ports.resume();
  }

  /** Takes up the controller set-up as it is stored. Its code is fetched only if there is one, or with `always`. */
  async loadSetUp(always = false): Promise<void> {
    const stored = localSettings.read(SET_UP_KEY);
    if (stored || always || this.router.setUp)
      this.router.setUp = (await import('../set-up')).setUpOf(stored, this.#controls);
  }

  /** Called before every frame. */
  tick(now: number): void {
    this.#updateLock();
    // A frame's timestamp may be well in the past, and echoes are recognised by how soon they follow a send.
    this.router.tick(Math.max(now, performance.now()));
    const output = this.clockOutput;
    if (output !== this.#clock?.output) this.stopClock();
    if (output === undefined) return;
    this.#clock ??= {
      output,
      sender: new ClockSender(this.#controls.tempo, (bytes, at) => this.ports.send(output, bytes, at)),
    };
    this.#clock.sender.tick(now);
  }

  /** The output that the patch sends clock to, if that is connected and allowed. */
  get clockOutput(): string | undefined {
    const name = this.#controls.patch.tempo?.sendTo;
    const output = name === undefined ? undefined : sameDevice(name, [...this.ports.outputs.keys()]);
    return output !== undefined && this.maySendTo(output) ? output : undefined;
  }

  stopClock(): void {
    this.#clock?.sender.stop(performance.now());
    this.#clock = undefined;
  }

  /** Offers an OSC message to learning and to the mappings. Returns whether either used it. */
  osc(address: string, value: number): boolean {
    return this.router.osc(address, value, performance.now());
  }

  /** Handles every incoming message, from hardware or from the on-screen controller. */
  receive(device: string, bytes: readonly number[] | Uint8Array, at = performance.now()): void {
    if (bytes[0] === QUARTER_FRAME) return this.timeCode.receive(device, bytes[1] ?? 0, at);
    const moves = this.router.receive(device, bytes, at);
    for (const nodePort of this.#nodePorts) nodePort.enqueue(moves);
    for (const off of this.#heldNotes.track(device, bytes)) this.receive(device, off, at);
  }

  #updateLock(): void {
    this.#locks[this.maySend ? 'request' : 'release'](OUTPUT_LOCK, this.#onLockChange);
  }
}
