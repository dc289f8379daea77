// Plays a whole patch in a slot, as a plan of its own on the same context. Between plays it keeps only its programs.
import type { OutputCorrection } from '../../../core/compile/output-correction';
import { drawsScreen } from '../../../core/compile/plan';
import type { BufferSpec } from '../../../core/node/definition';
import type { Notice } from '../../../core/node/devices';
import { withRows } from '../../../core/node/flat';
import { Memo } from '../../../core/node/memo';
import { nameOf } from '../../../core/node/names';
import { STEP_SECONDS } from '../../../core/node/values';
import { Refusal } from '../../../core/patch/refusal';
import { DEFAULT_STAGE } from '../../../core/patch/sections';
import type { Target } from '../../../core/runtime/gpu';
import { Scheduler } from '../../../core/runtime/scheduler';
import { inOrder } from '../../cues/sections';
import { heldPatch } from '../held-patch';
import type { Moment } from '../layer';
import { heldOutputs } from './held-outputs';
import { HeldShow } from './held-show';
import type { PlayerContext, SlotPlayer, SlotPicture, AssembleHeld, SlotState } from './player';

export const HELD_LIMITS = { depth: 4, patches: 256 };
/** A thumbnail is taken once the patch has run for this many frames or seconds, since many begin dark. */
const REHEARSAL = { frames: 45, seconds: 1 };
/** The width at which a patch is drawn while only lights read it: for the editor's preview, and for nobody. */
const UNSEEN_WIDTH = { editor: 480, otherwise: 16 };

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

interface Running extends ReturnType<AssembleHeld> {
  show: HeldShow;
  scheduler: Scheduler;
}

export class PatchPlayer implements SlotPlayer {
  readonly secondsLeft = undefined;
  isReady = false;
  readonly #slot: SlotState;
  readonly #context: PlayerContext;
  readonly #source = new Memo();
  readonly #outputs = new Memo();
  readonly #samples = new Map<string, Target>();
  #running: Running | undefined;
  #refusal: string | undefined;
  #isLoaded = false;
  #hasLoadedFiles = false;
  #generation = -1;
  #correction: OutputCorrection = {};
  #preset: unknown;
  #rehearsed = { frames: 0, seconds: 0 };

  constructor(slot: SlotState, context: PlayerContext) {
    this.#slot = slot;
    this.#context = context;
  }

  get scheduler(): Scheduler | undefined {
    return this.#isLoaded ? this.#running?.scheduler : undefined;
  }

  get fault(): string | undefined {
    return this.#refusal;
  }

  load(): void {
    const running = this.#follow();
    if (!running) return;
    const { scheduler, pending } = running;
    if (this.isReady) return void (scheduler.plan && !scheduler.busy && this.#checkPlan(scheduler));
    const canDraw = (): boolean => scheduler.prepare() && !scheduler.busy;
    // A paused frame has the nodes ask for their files, and take them up once they have come.
    if (canDraw() && (!this.#hasLoadedFiles || pending.isIdle)) {
      scheduler.pausedFrame();
      this.#hasLoadedFiles = true;
    }
    this.isReady = this.#hasLoadedFiles && canDraw() && pending.isIdle && this.#checkPlan(scheduler);
    if (!scheduler.busy && !scheduler.lost) this.#checkPlan(scheduler);
  }

  async loadExactly(): Promise<void> {
    const { scheduler, pending } = this.#follow() ?? {};
    if (!scheduler || !pending || this.isReady) return;
    await scheduler.preload(() => pending.settled(), pause);
    await scheduler.trialStep(() => pending.settled());
    this.isReady = this.#checkPlan(scheduler);
  }

  start(): void {
    this.#running?.scheduler.restart();
    this.#preset = 0;
    this.#rehearsed = { frames: 0, seconds: 0 };
  }

  play({ seconds, isPaused }: Moment): void {
    const { scheduler, beforeFrame } = this.#running as Running;
    beforeFrame(performance.now());
    this.#recallPreset();
    if (isPaused) scheduler.pausedFrame();
    else scheduler.frame(seconds);
  }

  async playExactly({ seconds }: Moment): Promise<void> {
    const { scheduler, pending } = this.#running as Running;
    this.#recallPreset();
    await scheduler.ready(pause);
    await scheduler.exactFrame(() => pending.settled(), true, seconds);
  }

  rehearse(moment: Moment): boolean {
    this.play({ ...moment, isPaused: false, seconds: Math.max(moment.seconds, STEP_SECONDS) });
    const frames = ++this.#rehearsed.frames;
    const seconds = (this.#rehearsed.seconds += moment.seconds);
    const hasPicture = !this.#context.page.showsPictures || frames >= REHEARSAL.frames || seconds >= REHEARSAL.seconds;
    const scheduler = this.#running?.scheduler;
    return frames > 1 && hasPicture && !scheduler?.busy && !scheduler?.renderer.programs.isCompiling;
  }

  picture(): SlotPicture | undefined {
    const { screen, plan, renderer, drawing } = this.scheduler ?? {};
    return screen && plan && drawing && !this.#refusal
      ? { texture: screen, size: plan.stage, version: renderer?.draws }
      : undefined;
  }

  samples(reader: string): Target | undefined {
    return this.#samples.get(reader);
  }

  notices(): (Notice & { node: string })[] {
    const message = this.#refusal;
    if (message) return [{ node: '', severity: this.#slot.node.nodes ? 'error' : 'info', message }];
    return this.scheduler?.notices() ?? [];
  }

  fire(input: string): void {
    if (!this.#slot.isRunning) return;
    if (input === 'restart') this.start();
    else this.#running?.show.press(`/${input}`, 1);
  }

  fireWithin(address: string, value: number): void {
    if (this.#slot.isRunning) this.#running?.show.fire(address, value);
  }

  unload(): void {
    this.#running?.scheduler.unload();
    this.#releaseSamples();
    this.isReady = this.#isLoaded = this.#hasLoadedFiles = false;
  }

  dispose(): void {
    this.#releaseSamples();
    this.#running?.scheduler.dispose();
    if (this.#running) this.#context.page.counts.patches--;
    this.#running = undefined;
  }

  /** Brings the running patch up to date with the slot.  */
  #follow(): Running | undefined {
    const { show: outer, gpu, page } = this.#context;
    const { node, readers } = this.#slot;
    const patch = outer.scheduler.plan?.patch ?? outer.patch;
    if (this.#generation !== gpu.generation) this.#releaseSamples();
    this.#generation = gpu.generation;
    if (this.#source.differs([node.nodes, node.sections, patch.subpatches])) {
      try {
        if (!node.nodes) throw new Refusal('Choose a patch for it to hold.');
        const running = (this.#running ??= this.#assemble());
        const held = Object.freeze(running.accept(heldPatch(patch, node), `“${nameOf(node)}”`));
        if (running.scheduler.started || Object.keys(running.show.patch.nodes).length > 0) running.show.update(held);
        else running.show.open(held);
        this.#refusal = undefined;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.#refusal = error.message;
      }
    }
    const running = this.#running;
    if (!running || (this.#refusal && !this.isReady)) return undefined;
    const stage = running.show.patch.stage ?? DEFAULT_STAGE;
    if (this.#outputs.differs([readers, stage])) {
      const width = page.showsPictures ? UNSEEN_WIDTH.editor : UNSEEN_WIDTH.otherwise;
      const isSmall = !readers.readsPicture && readers.atPositions.length > 0 && width < stage[0];
      const size = isSmall ? withRows(stage, (width * stage[1]) / stage[0]) : undefined;
      this.#correction = { keepsAlpha: true, ...(size && { size }) };
      running.scheduler.setCorrection(this.#correction, { level: running.show.master.level });
      running.scheduler.setExtraOutputs(
        'held',
        heldOutputs(readers.atPositions, (reader, spec) => this.#sampleTarget(reader, spec)),
      );
    }
    this.#isLoaded = true;
    return running;
  }

  #assemble(): Running {
    const context = this.#context;
    const { show: outer, gpu, page } = context;
    if (page.depth >= HELD_LIMITS.depth)
      throw new Refusal(`Patches hold one another at most ${HELD_LIMITS.depth} deep.`);
    if (page.counts.patches >= HELD_LIMITS.patches)
      throw new Refusal(`A patch holds at most ${HELD_LIMITS.patches} others, however deep.`);
    page.counts.patches++;
    const show: HeldShow = new HeldShow(outer, this.#slot, () => scheduler);
    const parts = context.assemble(context, show, `${this.#slot.identity}/`, {
      ...page,
      depth: page.depth + 1,
      showsPictures: false,
    });
    const { seed } = outer.scheduler.instanceContext;
    const { catalog } = show;
    const scheduler = new Scheduler({ catalog, gpu, devices: parts.devices, liveControl: show, seed, offscreen: true });
    show.master.onTrackLevel = () => scheduler.setCorrection(this.#correction, { level: show.master.level });
    if (parts.pending !== context.pending) parts.pending.onDone = () => scheduler.refresh();
    return { ...parts, show, scheduler };
  }

  /** Returns whether the patch has a picture to give, and otherwise records why not. */
  #checkPlan({ plan, diagnostics }: Scheduler): boolean {
    if (!plan) this.#refusal = diagnostics.at(-1)?.message ?? 'It cannot be drawn.';
    else if (!drawsScreen(plan.passes)) this.#refusal = 'It has no screen and no lights, and so no picture.';
    return !this.#refusal;
  }

  #recallPreset(): void {
    const { preset } = this.#slot.values;
    if (preset === this.#preset) return;
    const { show, scheduler } = this.#running as Running;
    const [id] = inOrder(show.patch.presets)[Number(preset) - 1] ?? [];
    if (id !== undefined)
      show.perform({ kind: 'recall', preset: id, seconds: scheduler.started ? (show.patch.presetFade ?? 1) : 0 });
    this.#preset = preset;
  }

  #sampleTarget(reader: string, spec: BufferSpec): Target {
    const known = this.#samples.get(reader);
    if (known && String(known.spec.size) === String(spec.size)) return known;
    known?.dispose();
    const target = this.#context.gpu.target(spec);
    this.#samples.set(reader, target);
    return target;
  }

  #releaseSamples(): void {
    for (const target of this.#samples.values()) target.dispose();
    this.#samples.clear();
  }
}
