// One LED output while it runs: colours come in from the GPU, and go out to whichever destinations are armed.
import type { Arming } from '../../../core/browser/consent';
import type { FrozenFrames } from '../../../core/browser/frozen-frames';
import { takenNotice, type OutputLocks } from '../../../core/browser/output-locks';
import type { Notice } from '../../../core/node/devices';
import { NO_LEDS, type Layout } from '../../../core/node/values';
import { messageOf } from '../../../core/patch/refusal';
import type { Master } from '../../../core/show/master';
import { overlapOf } from '../destination';
import type { Leds, LedSettings, BuildWiring } from '../devices';
import { dim, gather, limitCurrent, pack, type CurrentDraw } from '../frame';
import { paintTest, type TestPattern } from '../patterns';
import type { Wiring, Beam } from '../wired-strips';
import { wiringFault, unwiredWarning } from '../wiring-notices';
import { FrozenColours } from './frozen-colours';
import { StreamLink } from './link';
import { chooseSerialPort } from './serial-sender';

/** What an output needs from `LedOutputs`, the collection that owns it. */
interface OutputOwner {
  readonly master: Master;
  readonly outputs: ReadonlyMap<string, LedOutput>;
  readonly locks: OutputLocks;
  readonly frozenFrames?: FrozenFrames;
  /**
   * Asks the user for the supply's amps before an output with no current limit is armed. Resolves to whether to arm.
   */
  askForSupply?(output: LedOutput): Promise<boolean>;
  /** Whether an output whose node has gone is still sending its frozen frame on this link's channels. */
  isHeldByOrphan(link: StreamLink): boolean;
  disarmOrphans(isDisarmed: (destination: string) => boolean): void;
  remove(output: LedOutput): void;
}

/** A change to any of these rebuilds the wiring. */
const WIRING_SETTINGS = [
  'protocol',
  'address',
  'universe',
  'firstChannel',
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
  readonly #buildWiring: BuildWiring;
  readonly #arming: Arming;
  readonly #owner: OutputOwner;
  readonly #frozen: FrozenColours;
  #settings: LedSettings | undefined;
  #given: [LedSettings, Layout] | undefined;
  #scanned: Layout | undefined;
  #pixels = new Uint32Array();
  #pendingSupplyAmps = 0;
  #wiringFault: string | undefined;
  #armingFault: string | undefined;

  constructor(arming: Arming, owner: OutputOwner, buildWiring: BuildWiring) {
    this.#buildWiring = buildWiring;
    this.#arming = arming;
    this.#owner = owner;
    this.#frozen = new FrozenColours(owner.frozenFrames, owner.master.state.frozen);
  }

  get settings(): Readonly<LedSettings> | undefined {
    return this.#settings;
  }

  get isSendingFrozen(): boolean {
    return this.#frozen.colours !== undefined && this.links.some(({ status }) => status);
  }

  configure(settings: LedSettings, layout: Layout): void {
    this.#given = [settings, layout];
    this.#configure(settings, this.#scanned ?? layout);
  }

  /** Drives `layout` in place of the node's own, which a scan has yet to find. Undefined goes back. */
  scanWith(layout: Layout | undefined): void {
    this.#scanned = layout;
    if (this.#given) this.configure(...this.#given);
  }

  #configure(settings: LedSettings, layout: Layout): void {
    const previous = this.#settings;
    const isSameWiring =
      previous && layout === this.layout && WIRING_SETTINGS.every((name) => settings[name] === previous[name]);
    if (settings.supply > 0) this.#pendingSupplyAmps = 0;
    this.#settings = { ...settings, supply: settings.supply || this.#pendingSupplyAmps };
    this.layout = layout;
    if (isSameWiring) return;
    try {
      this.#rewire(this.#buildWiring(settings, layout));
      this.#wiringFault = this.#armingFault = undefined;
    } catch (error) {
      // The last good wiring plays on, or a slip of the keyboard would black out a show.
      this.#wiringFault = messageOf(error);
      if (this.links.length === 0 || settings.address !== previous?.address || settings.protocol !== previous.protocol)
        this.#rewire(
          this.#buildWiring(
            { ...settings, protocol: 'ddp', address: '', strips: '', table: '', firstChannel: 1 },
            layout,
          ),
        );
    }
  }

  show(colours: Uint8Array): void {
    const settings = this.#settings;
    const pixels = this.#pixels;
    const now = performance.now();
    // Until the GPU's buffer has grown to a new layout, it holds too few.
    if (!settings || colours.length < 4 * this.layout.slots) return;
    const {
      level,
      state: { blackout, frozen },
    } = this.#owner.master;
    if (!frozen) this.#frozen.release();
    const shown = frozen ? this.#frozen.hold(colours, this.links) : colours;
    // Gamma is already applied to the colours, so apply it to the level too: the fade then matches a projector's.
    const share = blackout ? 0 : level ** settings.gamma;
    const { lamps } = this.wiring;
    if (lamps) lamps.write(shown, share, (this.links[0] as StreamLink).frame, pixels);
    else this.#writeStrips(shown, share, settings, now);
    for (const link of this.links) link.offer(now, settings.rate, settings.latency);
  }

  /** Limits the current to `amps` for as long as the node's own supply is still 0. */
  setPendingSupply(amps: number): void {
    this.#pendingSupplyAmps = amps;
    if (this.#settings) this.#settings.supply = amps;
  }

  /** Sends the frozen frame again. For an output whose node has gone, and so no longer calls `show`. */
  repeatFrozen(): void {
    if (this.#frozen.colours) this.show(this.#frozen.colours);
  }

  /** Arms or disarms the links to match the local settings, which another page may have changed. */
  followArming(links: readonly StreamLink[]): void {
    for (const link of links)
      link.setArmed(this.#arming.has(link.destination, JSON.stringify(link.stream)), this.#owner.isHeldByOrphan(link));
  }

  /** Sends black at once, without waiting for the GPU, the rate or the latency. */
  sendBlack(): void {
    for (const beam of this.beams) beam.colour = [0, 0, 0];
    this.#pixels.fill(0);
    for (const link of this.links) link.sendBlack();
  }

  get beams(): readonly Beam[] {
    return this.wiring.lamps?.beams ?? [];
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
    this.#armingFault = undefined;
    try {
      const isUnlimited = armed && this.#settings?.supply === 0 && link.stream.protocol !== 'bitmap';
      if (isUnlimited && this.#owner.askForSupply && !(await this.#owner.askForSupply(this))) return;
      if (armed && link.stream.protocol === 'adalight') await chooseSerialPort();
      this.#arming.set(link.destination, armed, JSON.stringify(link.stream));
      if (!armed) this.#owner.disarmOrphans((destination) => destination === link.destination);
      if (!this.links.includes(link)) return this.followArming(this.links);
      link.setArmed(armed, this.#owner.isHeldByOrphan(link));
      if (armed) this.#owner.locks.take(link.key);
    } catch (error) {
      this.#armingFault = messageOf(error);
    }
  }

  notice(): Notice | undefined {
    const info = (message: string): Notice => ({ severity: 'info', message });
    const links = this.links.filter(({ destination }) => destination);
    const failed = links.find(({ status }) => status?.state === 'failed');
    const unarmed = links.find(({ armed }) => !armed);
    if (this.#wiringFault) return { severity: 'error', message: this.#wiringFault };
    if (this.layout.count === 0) return info('It needs a layout, or a scan.');
    if (failed) return { severity: 'error', message: failed.status?.message ?? '' };
    const others = [...this.#owner.outputs.values()].flatMap((other) => (other === this ? [] : other.wiring.streams));
    const fault = wiringFault(this.wiring, others);
    if (fault) return fault;
    if (!unarmed && links.some(({ stream }) => stream.dark?.length === 0))
      return {
        severity: 'warning',
        message: 'None of its channels dims it, so the master and Blackout cannot put it out.',
      };
    const lockNotice = links
      .map((link) => link.armed && this.#owner.locks.notice(link.key, link.destination))
      .find(Boolean);
    if (lockNotice) return lockNotice;
    const taken = links.find(({ status }) => status?.rival);
    if (taken?.status?.rival) return takenNotice(taken.destination, taken.status.rival, () => taken.takeOver());
    if (this.#owner.master.state.blackout) return info('Blacked out.');
    if (links.some((link) => this.#owner.isHeldByOrphan(link)))
      return info('Freeze holds an earlier frame on its channels.');
    if (this.test && !unarmed) {
      return {
        ...info('Showing a test instead of the field.'),
        action: { label: 'Stop the test', run: () => (this.test = undefined) },
      };
    }
    if (unarmed) {
      const action = { label: 'Arm', run: () => void this.arm(unarmed, true) };
      return {
        severity: this.#armingFault ? 'error' : 'info',
        message: this.#armingFault ?? `Not sending to ${unarmed.destination} yet.`,
        action,
      };
    }
    if (this.wiring.unwired > 0) return unwiredWarning(this.wiring, this.layout);
    if (links.length === 0)
      return info(
        this.wiring.lamps
          ? 'Give it an address to send to.'
          : `${this.layout.count} LEDs. Give it an address to send them.`,
      );
    return info(`Sending to ${links.length > 1 ? `${links.length} controllers` : links[0]?.destination}.`);
  }

  dispose(): void {
    this.#owner.remove(this);
  }

  close(): void {
    for (const link of this.links) link.setArmed(false);
  }

  #writeStrips(colours: Uint8Array, share: number, settings: LedSettings, now: number): void {
    const pixels = this.#pixels;
    if (this.test) paintTest(this.test, this.wiring, pixels, now / 1000);
    else gather(this.wiring, new Uint32Array(colours.buffer), pixels);
    dim(pixels, share);
    this.current = limitCurrent(pixels, settings, this.wiring.cells && this.layout.count);
    pack(
      this.wiring,
      pixels,
      settings,
      new Map(this.links.map(({ frame }, index) => [this.wiring.streams[index] as StreamLink['stream'], frame])),
    );
  }

  /** A stream that has not changed keeps its connection. */
  #rewire(wiring: Wiring): void {
    const existing = new Map(this.links.map((link) => [JSON.stringify(link.stream), link]));
    const links = wiring.streams.map(
      (stream) => existing.get(JSON.stringify(stream)) ?? new StreamLink(stream, this.#owner.locks),
    );
    for (const link of this.links.filter((old) => !links.includes(old))) {
      // Lamps that have moved leave nothing for whatever has their old channels. Where the two overlap, the bridge sees
      // to that with the first new frame, so that no head swings in between.
      if (wiring.lamps && links.some(({ key, stream }) => key === link.key && !overlapOf(stream, link.stream)))
        link.clearChannels();
      link.setArmed(false);
    }
    this.followArming(links);
    if (this.#pixels.length !== wiring.slots.length) this.#pixels = new Uint32Array(wiring.slots.length);
    this.wiring = wiring;
    this.links = links;
  }
}
