// All the LED outputs of the running patch.
import type { Arming } from '../../../core/browser/consent';
import type { FrozenFrames } from '../../../core/browser/frozen-frames';
import { OutputLocks } from '../../../core/browser/output-locks';
import type { Master } from '../../../core/show/master';
import { isNetworked, overlapOf } from '../destination';
import type { BuildWiring } from '../devices';
import { MULTICAST } from '../stream';
import type { StreamLink } from './link';
import { LedOutput } from './output';

export class LedOutputs {
  readonly master: Master;
  readonly locks: OutputLocks;
  readonly frozenFrames: FrozenFrames | undefined;
  /** Keyed by the identity of each output's node. */
  readonly outputs = new Map<string, LedOutput>();
  askForSupply: ((output: LedOutput) => Promise<boolean>) | undefined;
  readonly #armingOf: (node: string) => Arming;
  /** Outputs whose nodes went during Freeze, as when another patch is opened. They send their frames until it ends. */
  readonly #orphans: LedOutput[] = [];

  constructor(
    armingOf: (node: string) => Arming,
    master: Master,
    locks = new OutputLocks(),
    frozenFrames?: FrozenFrames,
  ) {
    this.#armingOf = armingOf;
    this.master = master;
    this.locks = locks;
    this.frozenFrames = frozenFrames;
    master.onChange(() => {
      if (master.state.blackout) this.sendBlack();
      if (master.state.frozen || this.#orphans.length === 0) return;
      for (const output of this.#orphans.splice(0)) output.close();
      this.followArming();
    });
  }

  get sending(): boolean {
    return this.#all.some(({ links }) => links.some(({ status }) => status));
  }

  /** What a twin of that output shows: itself, all the lamps, and if it is lamps, the first LEDs. */
  shownWith(output: LedOutput): LedOutput[] {
    const all = [...this.outputs.values()].filter(({ layout }) => layout.count > 0);
    const leds = output.wiring.lamps ? all.filter(({ wiring }) => !wiring.lamps).slice(0, 1) : [];
    return [...new Set([output, ...leds, ...all.filter(({ wiring }) => wiring.lamps)])];
  }

  /** Called before every frame. */
  tick(): void {
    for (const output of this.#orphans) output.repeatFrozen();
  }

  sendBlack(): void {
    for (const output of this.#all) output.sendBlack();
  }

  followArming(): void {
    // A window or a serial port is opened only in the page where it was armed.
    for (const output of this.outputs.values())
      output.followArming(output.links.filter(({ armed, stream }) => armed || isNetworked(stream.protocol)));
  }

  /** Stops the frozen frames of earlier patches at the destinations that have been disarmed. */
  disarmOrphans(isDisarmed: (destination: string) => boolean): void {
    for (const { links } of this.#orphans)
      for (const link of links) if (isDisarmed(link.destination)) link.setArmed(false);
  }

  /** Call after the network interface has changed. */
  reconnectMulticast(): void {
    for (const { links } of this.outputs.values())
      for (const link of links) if (link.stream.host === MULTICAST) link.setArmed(false);
    this.followArming();
  }

  isHeldByOrphan({ key, stream }: StreamLink): boolean {
    // A window or a serial port has no channels to share.
    const isInTheWay = (link: StreamLink): boolean =>
      isNetworked(stream.protocol) ? overlapOf(link.stream, stream) !== undefined : link.key === key;
    return this.#orphans.some(({ links }) => links.some((link) => link.status && isInTheWay(link)));
  }

  /** For a page that is closing. The bridge would black out its own streams, but not those that go straight out. */
  close(): void {
    for (const output of this.#all) output.close();
  }

  readonly open = (node: string, buildWiring: BuildWiring): LedOutput => {
    const output = new LedOutput(this.#armingOf(node), this, buildWiring);
    this.outputs.set(node, output);
    return output;
  };

  remove(output: LedOutput): void {
    for (const [node, known] of this.outputs) if (known === output) this.outputs.delete(node);
    if (this.master.state.frozen && output.isSendingFrozen) this.#orphans.push(output);
    else output.close();
  }

  get #all(): LedOutput[] {
    return [...this.outputs.values(), ...this.#orphans];
  }
}
