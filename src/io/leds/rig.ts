// All the LED outputs of the running patch.
import type { Master } from '../../show/master';
import { LedOutput, type Arming } from './output';

export class Rig {
  readonly master: Master;
  /** By the identity of its node. */
  readonly outputs = new Map<string, LedOutput>();
  readonly #armingOf: (node: string) => Arming;

  constructor(armingOf: (node: string) => Arming, master: Master) {
    this.#armingOf = armingOf;
    this.master = master;
    master.onChange(() => master.state.blackout && this.darken());
  }

  get sending(): boolean {
    return [...this.outputs.values()].some(({ links }) => links.some(({ status }) => status));
  }

  darken(): void {
    for (const output of this.outputs.values()) output.darken();
  }

  /** For a page that is closing. The bridge would black out its own streams, but not those that go straight out. */
  close(): void {
    for (const { links } of this.outputs.values()) for (const link of links) link.setArmed(false);
  }

  readonly open = (node: string): LedOutput => {
    const output = new LedOutput(this.#armingOf(node), this);
    this.outputs.set(node, output);
    return output;
  };

  forget(output: LedOutput): void {
    for (const [node, known] of this.outputs) if (known === output) this.outputs.delete(node);
  }
}
