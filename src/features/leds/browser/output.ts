// One LED output while it runs: colours come in from the GPU, and go out to whichever destinations are armed.
import type { Arming } from '../../../core/browser/consent';
import type { FrozenFrames } from '../../../core/browser/frozen-frames';
import type { OutputLocks } from '../../../core/browser/output-locks';
import type { Notice } from '../../../core/node/devices';
import { NO_LEDS, type Layout } from '../../../core/node/values';
import { messageOf } from '../../../core/patch/refusal';
import type { Master } from '../../../core/show/master';
import type { Leds, LedSettings } from '../devices';
import { dim, gather, limitCurrent, pack, type CurrentDraw } from '../frame';
import { paintTest, type TestPattern } from '../patterns';
import { clash, wire, type Wiring } from '../wiring';
import { FrozenColours } from './frozen-colours';
import { StreamLink } from './link';
import { chooseSerialPort } from './serial-sender';

/** What an output knows of the rig that it is part of. */
interface Company {
  readonly master: Master;
  readonly outputs: ReadonlyMap<string, LedOutput>;
  readonly locks: OutputLocks;
  readonly frozenFrames?: FrozenFrames;
  /** Resolves to whether an output that has no limit of current is to be armed. */
  askForSupply?(output: LedOutput): Promise<boolean>;
  /** An output of an earlier patch still holds its frozen frame there. */
  isHeld(link: StreamLink): boolean;
  disarmHeld(isDisarmed: (destination: string) => boolean): void;
  forget(output: LedOutput): void;
}

/** The settings on which the wiring depends. */
const WIRED = [
  'protocol',
  'address',
  'universe',
  'packing',
  'sync',
  'priority',
  'channel',
  'baud',
  'ledmap',
  'strips',
  'table',
  'white',
] as const;

export class LedOutput implements Leds {
  layout: Layout = NO_LEDS;
  wiring: Wiring = { strips: [], streams: [], slots: new Int32Array(), unwired: 0 };
  links: readonly StreamLink[] = [];
  current: CurrentDraw = { amps: 0, share: 1 };
  /** Shown instead of the field. */
  test: TestPattern | undefined;
  readonly #arming: Arming;
  readonly #ledOutputs: Company;
  readonly #frozen: FrozenColours;
  #settings: LedSettings | undefined;
  #pixels = new Uint32Array();
  #promisedAmps = 0;
  #fault: string | undefined;
  #refusal: string | undefined;

  constructor(arming: Arming, ledOutputs: Company) {
    this.#arming = arming;
    this.#ledOutputs = ledOutputs;
    this.#frozen = new FrozenColours(ledOutputs.frozenFrames, ledOutputs.master.state.frozen);
  }

  /** It is sending a frozen frame. */
  get holding(): boolean {
    return this.#frozen.colours !== undefined && this.links.some(({ status }) => status);
  }

  configure(settings: LedSettings, layout: Layout): void {
    const before = this.#settings;
    const same = before && layout === this.layout && WIRED.every((name) => settings[name] === before[name]);
    if (settings.supply > 0) this.#promisedAmps = 0;
    this.#settings = { ...settings, supply: settings.supply || this.#promisedAmps };
    this.layout = layout;
    if (same) return;
    try {
      this.#rewire(wire(settings, layout));
      this.#fault = this.#refusal = undefined;
    } catch (error) {
      // The last good wiring plays on, or a slip of the keyboard would black out a show.
      this.#fault = messageOf(error);
      if (this.links.length === 0 || settings.address !== before?.address || settings.protocol !== before.protocol)
        this.#rewire(wire({ ...settings, protocol: 'ddp', address: '', strips: '', table: '' }, layout));
    }
  }

  show(colours: Uint8Array): void {
    const settings = this.#settings;
    const pixels = this.#pixels;
    const now = performance.now();
    // Until the GPU's buffer has grown to a new layout, it holds too few.
    if (!settings || colours.length < 4 * this.layout.slots) return;
    const { level, blackout, frozen } = this.#ledOutputs.master.state;
    if (!frozen) this.#frozen.release();
    const shown = frozen ? this.#frozen.hold(colours, this.links) : colours;
    if (this.test) paintTest(this.test, this.wiring, pixels, now / 1000);
    else gather(this.wiring, new Uint32Array(shown.buffer), pixels);
    // The bytes are past their gamma, and the fader should look the same as it does on a projector.
    dim(pixels, blackout ? 0 : level ** settings.gamma);
    this.current = limitCurrent(pixels, settings, this.wiring.cells && this.layout.count);
    pack(
      this.wiring,
      pixels,
      settings,
      new Map(this.links.map(({ frame }, index) => [this.wiring.streams[index] as StreamLink['stream'], frame])),
    );
    for (const link of this.links) link.offer(now, settings.rate, settings.latency);
  }

  /** Stands in for a supply of 0, until the node has one. */
  limitTo(amps: number): void {
    this.#promisedAmps = amps;
    if (this.#settings) this.#settings.supply = amps;
  }

  /** Goes on with the frozen frame, though its node has gone. */
  repeat(): void {
    if (this.#frozen.colours) this.show(this.#frozen.colours);
  }

  /** Takes up the machine's arming, which another page may have changed. */
  followArming(links: readonly StreamLink[]): void {
    for (const link of links)
      link.setArmed(this.#arming.has(link.destination, JSON.stringify(link.stream)), this.#ledOutputs.isHeld(link));
  }

  /** Sends black at once, without waiting for the GPU, the rate or the latency. */
  darken(): void {
    this.#pixels.fill(0);
    for (const link of this.links) link.darken();
  }

  /** What is really sent, as red, green, blue and white for each slot of the layout. */
  sent(): Uint8Array {
    const colours = new Uint32Array(this.layout.slots);
    const { slots } = this.wiring;
    for (let pixel = 0; pixel < slots.length; pixel++)
      if ((slots[pixel] as number) >= 0) colours[slots[pixel] as number] = this.#pixels[pixel] as number;
    return new Uint8Array(colours.buffer);
  }

  /** Call it inside the user's click, since it may open a window or ask for a port. */
  async arm(link: StreamLink, armed: boolean): Promise<void> {
    this.#refusal = undefined;
    try {
      const isUnlimited = armed && this.#settings?.supply === 0 && link.stream.protocol !== 'bitmap';
      if (isUnlimited && this.#ledOutputs.askForSupply && !(await this.#ledOutputs.askForSupply(this))) return;
      if (armed && link.stream.protocol === 'adalight') await chooseSerialPort();
      this.#arming.set(link.destination, armed, JSON.stringify(link.stream));
      if (!armed) this.#ledOutputs.disarmHeld((destination) => destination === link.destination);
      if (!this.links.includes(link)) return;
      link.setArmed(armed, this.#ledOutputs.isHeld(link));
      if (armed) this.#ledOutputs.locks.take(link.key);
    } catch (error) {
      this.#refusal = messageOf(error);
    }
  }

  notice(): Notice | undefined {
    const info = (message: string): Notice => ({ severity: 'info', message });
    const links = this.links.filter(({ destination }) => destination);
    const failed = links.find(({ status }) => status?.state === 'failed');
    const unarmed = links.find(({ armed }) => !armed);
    if (this.#fault) return { severity: 'error', message: this.#fault };
    if (this.layout.count === 0) return info('It needs a layout.');
    if (failed) return { severity: 'error', message: failed.status?.message ?? '' };
    const rival = [...this.#ledOutputs.outputs.values()]
      .filter((other) => other !== this)
      .flatMap((other) => other.links)
      .find((other) => links.some(({ stream }) => clash(stream, other.stream)));
    if (rival)
      return { severity: 'error', message: `Another LED output overlaps its channels on ${rival.destination}.` };
    if (this.wiring.stray !== undefined) {
      return {
        severity: 'warning',
        message: `The wiring table names LED ${this.wiring.stray}, which the layout lacks. LEDs count from 0.`,
      };
    }
    const taken = links
      .map((link) => link.armed && this.#ledOutputs.locks.notice(link.key, link.destination))
      .find(Boolean);
    if (taken) return taken;
    if (this.#ledOutputs.master.state.blackout) return info('Blacked out.');
    if (links.some((link) => this.#ledOutputs.isHeld(link)))
      return info('Frozen on a frame of the patch that was open before.');
    if (this.test && !unarmed) {
      return {
        ...info('Showing a test instead of the field.'),
        action: { label: 'Stop the test', run: () => (this.test = undefined) },
      };
    }
    if (unarmed) {
      const action = { label: 'Arm', run: () => void this.arm(unarmed, true) };
      return {
        severity: this.#refusal ? 'error' : 'info',
        message: this.#refusal ?? `Not sending to ${unarmed.destination} yet.`,
        action,
      };
    }
    if (this.wiring.unwired > 0)
      return {
        severity: 'warning',
        message: `${this.wiring.unwired} of its ${this.layout.count} LEDs are on no strip.`,
      };
    if (links.length === 0) return info(`${this.layout.count} LEDs. Give it an address to send them.`);
    return info(`Sending to ${links.length > 1 ? `${links.length} controllers` : links[0]?.destination}.`);
  }

  dispose(): void {
    this.#ledOutputs.forget(this);
  }

  close(): void {
    for (const link of this.links) link.setArmed(false);
  }

  /** A stream that has not changed keeps its connection. */
  #rewire(wiring: Wiring): void {
    const kept = new Map(this.links.map((link) => [JSON.stringify(link.stream), link]));
    const links = wiring.streams.map(
      (stream) => kept.get(JSON.stringify(stream)) ?? new StreamLink(stream, this.#ledOutputs.locks),
    );
    for (const link of this.links) if (!links.includes(link)) link.setArmed(false);
    this.followArming(links);
    if (this.#pixels.length !== wiring.slots.length) this.#pixels = new Uint32Array(wiring.slots.length);
    this.wiring = wiring;
    this.links = links;
  }
}
