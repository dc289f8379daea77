// Runs a patch: fixed steps for whatever feeds state, then a frame for the display.
import type { CompileOptions, ExtraOutputs } from '../compile/compile';
import type { Diagnostic } from '../compile/diagnostics';
import type { OutputCorrection } from '../compile/output-correction';
import { drawsScreen, screenBuffer, type Plan } from '../compile/plan';
import { SCREEN, type Catalog } from '../node/definition';
import type { Devices, Notice } from '../node/devices';
import { STEP_SECONDS, type Value, type Values } from '../node/values';
import { splitWire, type Patch } from '../patch/schema';
import { DEFAULT_STAGE } from '../patch/sections';
import { ChangeTracker } from './changes';
import { Clock } from './clock';
import type { Gpu, Target } from './gpu';
import { Instance, type LiveControl, type OutputLookup, type InstanceContext } from './instance';
import { Instances } from './instances';
import type { NestedRunner } from './nested';
import { PassRenderer } from './pass-renderer';
import { Planner } from './planner';

export interface SchedulerOptions extends Pick<CompileOptions, 'forceCut' | 'watched'> {
  catalog: Catalog;
  gpu: Gpu;
  devices: Devices;
  liveControl: LiveControl;
  seed?: number;
  /** What the clock reads at the first frame. */
  startSeconds?: number;
  /** It draws into `screen`, and leaves the canvas alone. */
  offscreen?: boolean;
}

export class Scheduler {
  /** A feature sets this, once the patch has a node that holds others. */
  nested: NestedRunner<Scheduler> | undefined;
  readonly renderer: PassRenderer;
  readonly #offscreen: boolean;
  readonly #gpu: Gpu;
  readonly #planner: Planner;
  readonly #context: { -readonly [Key in keyof InstanceContext]: InstanceContext[Key] };
  readonly #startSeconds: number;
  readonly #watched: readonly string[];
  readonly #instances = new Instances(({ node, process }, wasDeleted) => {
    for (const feed of Object.values(process?.feeds ?? {})) this.renderer.pictures.release(feed);
    this.#planner.setNeeds(node.identity, undefined);
    if (wasDeleted && !this.#replacing) this.#planner.forgetCode(node.identity);
  });
  readonly #lookup: OutputLookup = (node, output) => this.#instances.get(node)?.results[output];
  #clock: Clock;
  #plan: Plan | undefined;
  #adoptedPatch: Patch | undefined;
  #changes: ChangeTracker | undefined;
  /** The nodes that some output needs, each after those that feed it. */
  #live: readonly Instance[] = [];
  #liveIds: ReadonlySet<string> = new Set();
  /** The live nodes that have a `Process`. */
  #processes: readonly Instance[] = [];

  /** The next plan is of another patch, and inherits nothing. */
  #replacing = false;

  /** The `Gpu.generation` to which the textures and programs belong. */
  #generation: number;

  constructor(options: SchedulerOptions) {
    const { catalog, gpu, devices, liveControl, seed = 0, startSeconds = 0, forceCut, watched } = options;
    this.#offscreen = options.offscreen ?? false;
    this.#gpu = gpu;
    this.#generation = gpu.generation;
    this.#context = { devices, liveControl, seed, stage: DEFAULT_STAGE, nodeOf: (id) => this.#instances.get(id) };
    this.#startSeconds = startSeconds;
    this.#watched = watched ?? [];
    this.#clock = new Clock(startSeconds);
    this.renderer = new PassRenderer(gpu, this.#instances);
    this.#planner = new Planner(catalog, this.renderer.programs, { limits: gpu.limits, forceCut, watched });
  }

  /** The plan that is running. */
  get plan(): Plan | undefined {
    return this.#plan;
  }

  get diagnostics(): readonly Diagnostic[] {
    return this.#planner.diagnostics;
  }

  /** Whether the latest patch is still waiting to run. */
  get busy(): boolean {
    return this.#planner.busy;
  }

  /** Whether the last frame was drawn, and is on the canvas. */
  get drawing(): boolean {
    return this.#plan !== undefined && !this.#gpu.lost && this.#generation === this.#gpu.generation;
  }

  /** The picture of a scheduler that is `offscreen`. */
  get screen(): Target | undefined {
    return this.renderer.targets.reading(SCREEN);
  }

  get lost(): boolean {
    return this.#gpu.lost;
  }

  get instanceContext(): InstanceContext {
    return this.#context;
  }

  get seconds(): number {
    return this.#clock.seconds;
  }

  /** Whether the patch that was opened last has drawn a frame. */
  get started(): boolean {
    return !this.#replacing && this.#clock.started;
  }

  /** Moves the clock, to agree with another machine's. */
  shiftClock(seconds: number): void {
    this.#clock.shift(seconds);
  }

  /** The node may lie in a held patch. */
  instance(node: string): Instance | undefined {
    if (this.#replacing) return undefined;
    const own = this.#instances.get(node);
    if (own || !this.nested) return own;
    const { scheduler, scope } = this.locate(node);
    return scheduler.#instances.get(node.slice(scope.length));
  }

  /** A node of the running plan, even while another patch is about to take its place. */
  runningInstance(node: string): Instance | undefined {
    return this.#instances.get(node);
  }

  /** Returns the scheduler that runs a node or a wire, and the part of the id that leads to that scheduler's patch. */
  locate(id: string): { scheduler: Scheduler; scope: string } {
    for (const [holder, inner] of this.nested?.schedulers ?? []) {
      if (!id.startsWith(`${holder}/`)) continue;
      const { scheduler, scope } = inner.locate(id.slice(holder.length + 1));
      return { scheduler, scope: `${holder}/${scope}` };
    }
    return { scheduler: this, scope: '' };
  }

  /** Whether some output needs the node, so that it runs. */
  isLive(node: string): boolean {
    return this.#liveIds.has(node);
  }

  /** By identity, since an edit may have given a node an id that the running plan does not know yet. */
  instancesByIdentity(): Map<string, Instance> {
    const running = this.#replacing ? [] : this.#instances.all();
    return new Map(running.map((instance) => [instance.node.identity, instance]));
  }

  /** The latest value on an output, which may be that of a subpatch or of a bypassed node. */
  result(wire: string): Value | undefined {
    const { scheduler, scope } = this.locate(wire);
    const { node, output } = splitWire(scheduler.#plan?.flat.sourceOf(wire.slice(scope.length)) ?? '');
    return scheduler.instance(node)?.results[output];
  }

  /** Returns the compiler's diagnostics, and the notices that running nodes report. */
  notices(): (Notice & { node: string })[] {
    const all: (Notice & { node: string })[] = [...this.diagnostics];
    for (const [node, { bypassed }] of this.#plan?.graph ?? []) {
      const notice = bypassed ? undefined : this.instance(node)?.notice();
      if (
        notice &&
        !this.diagnostics.some((diagnostic) => diagnostic.node === node && diagnostic.message === notice.message)
      )
        all.push({ ...notice, node });
    }
    return [...all, ...(this.nested?.notices() ?? [])];
  }

  /** Starts another patch from nothing. */
  open(patch: Patch): void {
    this.#replacing = true;
    this.#planner.forgetPatch();
    this.#planner.queue(patch);
  }

  /** Follows an edit. Nodes keep their state. */
  update(patch: Patch): void {
    this.#planner.queue(patch);
  }

  /** Has the nodes of these outputs run even if nothing reads them, in place of those that were named before. */
  keepRunning(wires: readonly string[]): void {
    this.#planner.setWatched([...this.#watched, ...wires]);
  }

  /** See `CompileOptions.extraOutputs`. */
  setExtraOutputs(name: string, outputs: ExtraOutputs | undefined): void {
    this.#planner.setExtraOutputs(name, outputs);
  }

  /** Sets how the screen is warped, masked and dimmed. */
  setCorrection(correction: OutputCorrection, values: Values): void {
    this.#planner.setCorrection(correction);
    this.renderer.setCorrection(values);
    this.#changes?.correctionChanged();
  }

  /** Returns the clock and all state to their start. Devices stay open. */
  restart(): void {
    this.#clock = new Clock(this.#startSeconds);
    this.#context.liveControl.restart();
    this.#instances.reset();
    this.nested?.restart();
    this.#changes?.restarted();
  }

  /** Moves one node's phase on, to keep up with another machine. */
  shiftPhase(node: string, by: number): void {
    this.instance(node)?.phase?.shift(by);
    if (by !== 0) this.#changes?.nodeChanged(node);
  }

  /** Makes even a paused patch evaluate its nodes again, as when a file has arrived. */
  refresh(): void {
    this.#changes?.invalidatePausedFrame();
  }

  /** Has the next frame draw what a step leaves for it, even if it has no step. */
  redraw(): void {
    this.#changes?.planChanged([]);
  }

  /** Draws the next frame of a live run. */
  frame(deltaSeconds: number): void {
    if (!this.prepare()) return;
    this.renderer.beginFrame();
    this.#advanceShow(deltaSeconds);
    if (!this.#replacing) this.nested?.frame(this.#clock.started ? deltaSeconds : 0);
    this.#runSteps(deltaSeconds);
    // If a node has outgrown its buffers, recompile first. This frame would otherwise be wasted, and its output stay
    // dark.
    if (!this.#replacing && this.#updateNeeds()) this.prepare();
    this.#changes?.invalidatePausedFrame();
    this.#drawFrame(true);
  }

  /** Draws the same moment again, with any edits. Only a node that has never run is given a step, to have a picture. */
  pausedFrame(): void {
    if (!this.prepare()) return;
    this.renderer.beginFrame();
    this.#advanceShow(0);
    if (!this.#replacing) this.nested?.frame(undefined);
    const needsFirstStep = this.#live.some(({ fresh }) => fresh);
    const mustEvaluate = this.#changes?.takePausedFrameDue() || needsFirstStep;
    if (needsFirstStep) this.#runSteps(STEP_SECONDS);
    for (const instance of mustEvaluate ? this.#live : []) {
      const { process } = instance;
      // In order, so that what a feed has just loaded reaches the outputs through the nodes in between.
      if (!needsFirstStep && (!process || process.feeds)) {
        instance.updateInputs(this.#clock.seconds, false, this.#lookup);
        this.#run(instance, process !== undefined);
      }
      process?.sleep?.();
    }

    this.#drawFrame();
  }

  /**
   * Moves on by at most a step, waiting for files to reach that moment, and draws the frame if it will be `shown`.
   * Returns whether a step was run.
   */
  async exactFrame(
    settled: () => Promise<void>,
    shown = true,
    deltaSeconds = STEP_SECONDS,
    afterStep?: () => void,
  ): Promise<boolean> {
    if (!this.prepare()) return false;
    this.#advanceShow(deltaSeconds);
    await this.nested?.exactFrame(this.#clock.started ? deltaSeconds : 0);
    const step = this.#clock.advanceExactly(deltaSeconds);
    if (step !== undefined) {
      this.#evaluate(step, true);
      await settled();
      this.#drawStep();
      afterStep?.();
    }
    if (shown) this.#drawFrame();
    else this.#evaluate(this.#clock.seconds, false);
    this.renderer.readbacks.collect(true);
    // A node may have started work on what it received, which has to be done before its next step.
    await settled();
    return step !== undefined;
  }

  /** Before an offline run: lets files load, and the plan be sized for what they hold, and goes back to the start. */
  async preload(settled: () => Promise<void>, pause: () => Promise<unknown>): Promise<void> {
    await this.ready(pause);
    this.#evaluate(this.#startSeconds, true);
    await settled();
    this.#evaluate(this.#startSeconds, true);
    await this.ready(pause);
    this.restart();
  }

  /** After `preload`, for an exact run: takes a step and goes back to the start, if a node needs that. */
  async trialStep(settled: () => Promise<void>): Promise<void> {
    if (!this.#processes.some(({ process }) => process?.needsTrialStep)) return;
    await this.exactFrame(settled, false, 0);
    this.restart();
  }

  /** Waits, by way of `pause`, until the latest patch can be drawn or has been refused. */
  async ready(pause: () => Promise<unknown>): Promise<void> {
    for (this.prepare(); this.busy && !this.#gpu.lost; this.prepare()) await pause();
  }

  /** Continues compiling the latest patch, without drawing. Returns whether there is a plan that can be drawn. */
  prepare(): boolean {
    if (this.#generation !== this.#gpu.generation) {
      // The context was lost. Nodes keep their devices and their values, and only simulations start again.
      this.#generation = this.#gpu.generation;
      this.renderer.dispose();
      this.renderer.pictures.clear();
      this.#plan = undefined;
      this.#planner.recompile();
    }
    if (this.#gpu.lost) return false;
    this.#updateNeeds();
    const next = this.#planner.poll();
    if (next) this.#adopt(next);
    return this.#plan !== undefined;
  }

  /** Releases the patch's textures, devices and state, and keeps its programs. It starts again with the next frame. */
  unload(): void {
    this.nested?.restart();
    this.#instances.clear();
    this.renderer.readbacks.clear();
    this.renderer.targets.dispose();
    this.#plan = this.#changes = undefined;
    this.#live = this.#processes = [];
    this.#clock = new Clock(this.#startSeconds);
    this.#planner.offerAgain();
  }

  dispose(): void {
    this.nested?.clear();
    this.#instances.clear();
    this.renderer.dispose();
    this.#plan = undefined;
  }

  /**
   * Asks the running nodes what their buffers need. Returns whether that has changed, so that the patch compiles again.
   */
  #updateNeeds(): boolean {
    let changed = false;
    for (const { node, process } of this.#processes)
      if (process?.needs && this.#planner.setNeeds(node.identity, process.needs())) changed = true;
    return changed;
  }

  #adopt(plan: Plan): void {
    const previous = this.#plan;
    const sameStructure = plan.passes === previous?.passes && !this.#replacing;
    this.#plan = plan;
    if (sameStructure) return this.#changes?.planChanged(this.#instances.update(plan));

    if (this.#replacing) {
      this.nested?.clear();
      this.#instances.clear();
    }
    // A patch that is unloaded and loaded again goes through the same plans as its files arrive.
    if (!this.#offscreen || plan.patch !== this.#adoptedPatch) this.renderer.programs.keepOnly(plan.passes);
    this.#adoptedPatch = plan.patch;
    const restarted = this.renderer.adopt(plan, this.#instances.carryOver(plan, previous));
    this.#context.stage = plan.stage;
    for (const id of restarted) this.#instances.get(id)?.reset();
    this.#instances.addMissing(plan, this.#context);

    const live = new Set(plan.live.flatMap((id) => this.#instances.get(id) ?? []));
    for (const instance of this.#processes) {
      if (!live.has(instance) && this.#instances.get(instance.node.id) === instance) instance.process?.sleep?.();
    }
    this.#live = [...live];
    this.#liveIds = new Set(plan.live);
    this.#processes = this.#live.filter(({ process }) => process);
    for (const { process } of this.#processes) process?.recompiled?.();
    this.#changes = new ChangeTracker(plan, this.#live, this.renderer);
    if (this.#offscreen) this.renderer.targets.pin(SCREEN, { size: plan.screen, precision: 'byte' });
    else {
      this.#gpu.resize(plan.screen);
      // A pass cannot draw into the canvas and a texture at once.
      if (plan.passes.some(({ secondTarget }) => secondTarget === SCREEN))
        this.renderer.targets.pin(SCREEN, screenBuffer(plan.screen));
    }
    if (!this.#offscreen && !drawsScreen(plan.passes)) this.renderer.clearScreen();
    if (this.#replacing) this.#clock = new Clock(this.#startSeconds);
    this.#replacing = false;
  }

  /** A new patch's show waits until that patch is running, and its first frame takes no time. */
  #advanceShow(deltaSeconds: number): void {
    if (!this.#replacing) this.#context.liveControl.advance(this.#clock.started ? deltaSeconds : 0);
  }

  #runSteps(deltaSeconds: number): void {
    for (const seconds of this.#clock.advance(deltaSeconds)) {
      this.#evaluate(seconds, true);
      this.#drawStep();
    }
  }

  #evaluate(seconds: number, stepping: boolean): void {
    const changes = this.#changes;
    if (!changes) return;
    for (const id of this.#context.liveControl.takeChanged()) changes.nodeChanged(id);
    changes.forEachDueNode(stepping, (instance) => {
      instance.updateInputs(seconds, stepping, this.#lookup);
      if (changes.simulations.has(instance.node.id)) changes.nodeEvaluated(instance.node.id, false);
      else this.#run(instance, stepping);
    });
    for (const id of changes.simulations) this.#instances.get(id)?.updateDelayedInputs(this.#lookup);
  }

  #run(instance: Instance, stepping: boolean): void {
    this.#changes?.nodeEvaluated(instance.node.id, instance.run(stepping));
  }

  #drawStep(): void {
    const { renderer } = this;
    const changes = this.#changes as ChangeTracker;
    renderer.targets.beginStep();
    for (const id of changes.simulations) {
      const instance = this.#instances.get(id);
      if (!instance?.needsClearing) continue;
      changes.buffersCleared(renderer.targets.clear(instance.node.identity));
      instance.needsClearing = false;
    }
    const runSimulation = (id: string): void => this.#run(this.#instances.get(id) as Instance, true);
    renderer.drawDue(changes.dueInStep(runSimulation, renderer.previewedBuffers?.() ?? []));
  }

  /** Only a live frame `mayLag`: a paused or an exact one has to be the picture of its moment. */
  #drawFrame(mayLag = false): void {
    const { renderer } = this;
    this.#evaluate(this.#clock.seconds, false);
    renderer.drawDue((this.#changes as ChangeTracker).dueInFrame(renderer.previewedBuffers?.() ?? []), mayLag);
    if (!this.#offscreen) renderer.showCachedScreen();
  }
}

/** The warnings and errors among the notices of a running patch. */
export function diagnosticsOf(scheduler: Scheduler): Diagnostic[] {
  return scheduler
    .notices()
    .flatMap(({ node, severity, message }) => (severity === 'info' ? [] : { node, severity, message }));
}
