// A Clip or Patch node on the canvas. It is loaded while it is wired towards an output, and plays while that reads it.
import { Memo } from '../../../core/node/memo';
import type { Values } from '../../../core/node/values';
import type { PatchNode } from '../../../core/patch/schema';
import type { Instance } from '../../../core/runtime/instance';
import type { SlotHolder } from './holder';
import { uniformsOf, type PlayerContext, type Readers, type SlotPicture } from './player';
import { Slot } from './slot';

export class SingleSlot implements SlotHolder {
  uniforms: Values = {};
  readonly slots: readonly [Slot];
  readonly #context: PlayerContext;
  readonly #version = new Memo<number>();
  #versions = 0;
  #instance: Instance;
  #picture: SlotPicture | undefined;
  readonly #isRead: (id: string) => boolean;

  /** `isRead` says whether a pass that is not being skipped reads a node's picture. */
  constructor(context: PlayerContext, instance: Instance, node: PatchNode, isRead: (id: string) => boolean) {
    this.#context = context;
    this.#instance = instance;
    this.#isRead = isRead;
    this.slots = [new Slot(context, instance.node.identity, node)];
  }

  get id(): string {
    return this.#instance.node.id;
  }

  get #isWired(): boolean {
    return this.#context.show.scheduler.isLive(this.id);
  }

  follow(instance: Instance, node: PatchNode, readers: Readers): void {
    this.#instance = instance;
    this.slots[0].setNode(this.id, node, readers);
  }

  request(): Slot[] {
    if (!this.#isWired) return [];
    this.slots[0].readValues(this.#instance);
    return [...this.slots];
  }

  launch(): Slot[] {
    const [slot] = this.slots;
    if (!this.#isWired) return [];
    const starts = !slot.isRunning && slot.isReady;
    if (starts) slot.start(0);
    return starts || (slot.isRunning && this.#isRead(this.id)) ? [slot] : [];
  }

  updateUniforms(): void {
    const [slot] = this.slots;
    const picture = (this.#picture = slot.isRunning ? slot.picture() : undefined);
    const { stage } = this.#context.show.scheduler.instanceContext;
    this.uniforms = {
      ...uniformsOf(picture, slot.values.fit, stage, slot.player?.samples !== undefined),
      version: this.#version.get([picture?.texture, picture?.version], () => ++this.#versions),
    };
  }

  supply(name: string, reader?: string): SlotPicture['texture'] | undefined {
    const { player } = this.slots[0];
    return name === 'current' && reader && player?.samples ? player.samples(reader) : this.#picture?.texture;
  }

  isNeeded(): boolean {
    return true;
  }

  fire(input: string): void {
    this.slots[0].use((player) => player.fire?.(input));
  }

  restart(): void {
    this.#picture = undefined;
    this.uniforms = {};
  }

  dispose(): void {
    this.slots[0].player?.dispose();
  }
}
