// Runs the decks, clips and held patches of one patch. Only a slot that is playing, waiting or previewed is loaded.
import type { Plan } from '../../../core/compile/plan';
import type { Notice } from '../../../core/node/devices';
import type { PatchNode } from '../../../core/patch/schema';
import type { NestedRunner } from '../../../core/runtime/nested';
import type { Scheduler } from '../../../core/runtime/scheduler';
import { CLIP_NODE, PATCH_NODE, DECK_NODE, type NodeRunner } from '../devices';
import type { Moment } from '../layer';
import { nestedControls } from './controls';
import { Deck } from './deck';
import { readersOf, type SlotHolder } from './holder';
import type { Readers, PlayerContext, SlotPicture } from './player';
import { Rehearsal } from './rehearsal';
import { SingleSlot } from './single-slot';
import type { Slot } from './slot';
import { SlotPictures } from './slot-pictures';

export class SetRunner implements NestedRunner<Scheduler> {
  readonly schedulers = new Map<string, Scheduler>();
  readonly pictures: SlotPictures;
  /** The id of the slot that runs for the editor, whether or not the audience sees it. */
  previewed: string | undefined;
  /** The ids of the held nodes that the editor has entered, which run likewise. */
  entered: readonly string[] = [];
  readonly #context: PlayerContext;
  readonly #rehearsal = new Rehearsal();
  /** By identity. */
  readonly #holders = new Map<string, { holder: SlotHolder; readers: Readers; type: string }>();
  #plan: Plan | undefined;
  #slots: Slot[] = [];
  #lastBeat: number | undefined;
  /** The nodes whose pictures are read in this frame. */
  #read: Set<string> | undefined;

  constructor(context: PlayerContext) {
    this.#context = context;
    this.pictures = new SlotPictures(context);
    context.show.scheduler.nested = this;
    context.show.nested = nestedControls(context.show, () => this.holders);
  }

  get holders(): SlotHolder[] {
    this.#followPlan();
    return Array.from(this.#holders.values(), ({ holder }) => holder);
  }

  /** How many idle slots have yet to be rehearsed. */
  get unprepared(): number {
    const idle = this.#slots.filter((slot) => !slot.isLoaded || !slot.isReady || slot === this.#rehearsal.slot);
    return idle.filter((slot) => slot.player && !slot.fault && slot.preparedFor !== slot.structure).length;
  }

  runnerOf(identity: string): NodeRunner | undefined {
    return this.#holders.get(identity)?.holder;
  }

  frame(seconds: number | undefined): void {
    const moment = this.#momentOf(seconds);
    const wanted = this.#request(moment);
    for (const slot of wanted) slot.use((player) => player.load());
    const playing = this.#launch(moment);
    for (const slot of playing) slot.use((player) => player.play(moment));
    this.#rehearsal.tick(this.#slots, wanted, moment, (slot) => this.pictures.takeThumbnail(slot));
    this.#finish(wanted);
    const previewed = this.previewed === undefined ? undefined : playing.find(({ id }) => id === this.previewed);
    this.pictures.update(playing, previewed, (slot) => (slot.wire ? this.#pictureOfWire(slot) : slot.picture()));
  }

  async exactFrame(seconds: number): Promise<void> {
    const moment = this.#momentOf(seconds);
    const wanted = this.#request(moment);
    for (const slot of wanted) await slot.use((player) => player.loadExactly());
    for (const slot of this.#launch(moment)) await slot.use((player) => player.playExactly(moment));
    this.#finish(wanted);
  }

  /** A slot that is being rehearsed has nothing to say to the user, unless it is at fault. */
  notices(): (Notice & { node: string })[] {
    return this.#slots.flatMap((slot) => (slot === this.#rehearsal.slot && !slot.fault ? [] : slot.notices()));
  }

  restart(): void {
    for (const { holder } of this.#holders.values()) holder.restart();
    this.#rehearsal.slot = this.#lastBeat = undefined;
    for (const slot of this.#slots) if (slot.isLoaded) slot.unload();
    this.schedulers.clear();
  }

  clear(): void {
    this.restart();
    for (const { holder } of this.#holders.values()) holder.dispose();
    this.#holders.clear();
    this.pictures.dispose();
    this.#slots = [];
    this.#plan = undefined;
  }

  #momentOf(seconds: number | undefined): Moment {
    const { beat, bpm } = this.#context.show.tempo;
    const beats = beat - (this.#lastBeat ?? beat);
    this.#lastBeat = beat;
    this.#read = undefined;
    return { seconds: seconds ?? 0, beats, beat, bpm, isPaused: seconds === undefined };
  }

  #followPlan(): void {
    const { scheduler } = this.#context.show;
    const { plan } = scheduler;
    if (!plan || plan === this.#plan) return;
    const unclaimed = new Map(this.#holders);
    const hasSamePasses = plan.passes === this.#plan?.passes;
    for (const { id, identity, type, bypassed } of plan.graph.values()) {
      const instance = [DECK_NODE, CLIP_NODE, PATCH_NODE].includes(type) && !bypassed && scheduler.instance(id);
      if (!instance) continue;
      const node = plan.flat.nodes[id] as PatchNode;
      const known = unclaimed.get(identity)?.type === type ? unclaimed.get(identity) : undefined;
      if (known) unclaimed.delete(identity);
      const holder =
        known?.holder ??
        (type === DECK_NODE
          ? new Deck(this.#context, instance)
          : new SingleSlot(this.#context, instance, node, (reader) => this.#isRead(reader)));
      const readers = known && hasSamePasses ? known.readers : readersOf(id, scheduler, known?.readers);
      holder.follow(instance, node, readers);
      this.#holders.set(identity, { holder, readers, type });
    }
    for (const [identity, gone] of unclaimed) {
      gone.holder.dispose();
      if (this.#holders.get(identity) === gone) this.#holders.delete(identity);
    }
    this.#plan = plan;
    this.#slots = Array.from(this.#holders.values(), ({ holder }) => [...holder.slots]).flat();
  }

  #isRead(id: string): boolean {
    const { renderer, plan } = this.#context.show.scheduler;
    this.#read ??= new Set(renderer.neededPasses(plan as Plan).flatMap(({ nodes }) => nodes));
    return this.#read.has(id);
  }

  #shownInEditor(): Slot[] {
    if (this.previewed === undefined && this.entered.length === 0) return [];
    return this.#slots.filter(({ id, player }) => player && (id === this.previewed || this.entered.includes(id)));
  }

  #request(moment: Moment): Set<Slot> {
    const wanted = new Set(this.holders.flatMap((holder) => holder.request(moment)));
    for (const slot of this.#shownInEditor()) {
      if (!wanted.has(slot)) slot.readValues();
      wanted.add(slot);
    }
    // A slot that is taken over from its rehearsal waits at its start, like any other.
    const { slot: rehearsed } = this.#rehearsal;
    if (rehearsed && wanted.has(rehearsed)) rehearsed.isRunning = false;
    return wanted;
  }

  #launch(moment: Moment): Slot[] {
    const playing = new Set(this.holders.flatMap((holder) => holder.launch(moment)));
    for (const slot of this.#shownInEditor()) {
      if (!slot.isRunning && slot.isReady) slot.start(0);
      if (slot.isRunning) playing.add(slot);
    }
    return [...playing];
  }

  #finish(wanted: ReadonlySet<Slot>): void {
    this.schedulers.clear();
    for (const slot of this.#slots) {
      if (!slot.isLoaded || slot === this.#rehearsal.slot) continue;
      if (!wanted.has(slot)) slot.unload();
      else if (slot.player?.scheduler) this.schedulers.set(slot.id, slot.player.scheduler);
    }
    for (const holder of this.holders) holder.updateUniforms();
  }

  #pictureOfWire(slot: Slot): SlotPicture | undefined {
    for (const deck of this.holders) {
      const index =
        deck instanceof Deck
          ? deck.layers.findIndex(({ current, progress }) => current === slot && progress === 1)
          : -1;
      if (index >= 0) return (deck as Deck).textures.mixedPicture(index + 1);
    }
    return undefined;
  }
}
