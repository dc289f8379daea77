// Small pictures of outputs that have been fused away. They take turns, within a budget that shrinks when frames are
// late.
import type { DeviceLimits, Plan } from '../compile/plan';
import { compilePreview, type PreviewPlan, type NoPreview } from '../compile/preview';
import type { BufferSpec, Readback } from '../node/definition';
import { clamp, hasPicturePreview, type Value } from '../node/values';
import { splitWire } from '../patch/schema';
import type { Gpu } from './gpu';
import { PassRenderer } from './pass-renderer';
import { PreviewInstances } from './preview-instances';
import type { Scheduler } from './scheduler';

export interface PreviewRequest extends Pick<BufferSpec, 'size' | 'precision'> {
  wire: string;
  /** Rows run upwards. The data is valid only during the call. */
  show(picture: Readback | NoPreview): void;
}

interface Preview {
  renderer: PassRenderer;
  /** The running plan's passes and the wire that `plan` was compiled for. */
  compiledFor?: readonly [Plan['passes'], string];
  plan?: PreviewPlan;
  ready: boolean;
  hasPicture?: boolean;
}

/** A frame that takes longer than this is late. */
const LATE_SECONDS = 1 / 45;
/** The bounds of the budget, in pixels a frame. */
const MAX_PIXELS = 80_000;
const MIN_PIXELS = 2000;
/** While frames are late, the budget shrinks to this share of the stage's pixels. */
const SHARE_WHILE_LATE = 0.03;
/** While frames take longer than this, previews get only `SHARE_WHILE_VERY_LATE` of the budget. */
const VERY_LATE_SECONDS = 0.25;
const SHARE_WHILE_VERY_LATE = 0.3;
/** What compiling one preview takes from the budget. */
const COMPILE_PIXELS = 15_000;
/** This many previews are kept, even if no longer requested, so that panning back compiles nothing. */
const MAX_KEPT = 64;

export class Previews {
  /** During a show no program is compiled, since that can cost a frame. */
  mayCompile = true;
  readonly #scheduler: Scheduler;
  readonly #gpu: Gpu;
  readonly #scope: string;
  #inner: Previews | undefined;
  readonly #limits: DeviceLimits;
  readonly #previewInstances: PreviewInstances;
  /** The least recently requested first. */
  readonly #previews = new Map<PreviewRequest, Preview>();
  /**
   * Previews that are compiled and charged to the budget, and wait for the moment in a frame when the buffers that they
   * borrow are filled.
   */
  readonly #due = new Set<Preview>();
  #requests: readonly PreviewRequest[] = [];
  /**
   * Requests for a single picture, which go first whatever they cost. The value is true until the picture has been
   * shown.
   */
  readonly #oneOffs = new Map<PreviewRequest, boolean>();
  /** Requests with no picture yet. They go out of turn, since on a slow machine a round takes many seconds. */
  #withoutPicture: PreviewRequest[] = [];
  #generation = 0;
  #turn = 0;
  #plan: Plan | undefined;
  #budget = MIN_PIXELS;
  #credit = 0;
  #hasCollected = false;

  /** `scope` leads to the scheduler's patch, if another holds that. Every wire begins with it. */
  constructor(scheduler: Scheduler, gpu: Gpu, scope = '') {
    this.#scope = scope;
    this.#scheduler = scheduler;
    this.#gpu = gpu;
    this.#limits = gpu.limits;
    this.#previewInstances = new PreviewInstances(scheduler);
    scheduler.renderer.collectPreviews = () => this.#collect();
    scheduler.renderer.betweenNodes = () => this.#drawDue();
    scheduler.renderer.previewedBuffers = () => [...this.#due].flatMap(({ plan }) => plan?.borrowed ?? []);
  }

  /**
   * Replaces the standing requests. A request for a value output draws no picture, and only keeps that value up to
   * date.
   */
  setRequests(requests: readonly PreviewRequest[]): void {
    this.#requests = requests;
    this.#plan = undefined;
    this.#due.clear();
    for (const request of requests) {
      const preview = this.#previews.get(request);
      if (preview && this.#previews.delete(request)) this.#previews.set(request, preview);
    }
    for (const request of [...this.#previews.keys()].slice(0, -Math.max(MAX_KEPT, requests.length)))
      this.#drop(request);
  }

  /** Returns the previews that can show a wire: these, or those of the held patch in which it lies. */
  forWire(wire: string): Previews {
    const { scheduler, scope } = this.#scheduler.locate(wire);
    const known = this.#inner;
    if (known && known.#scheduler === scheduler && known.#scope === scope) return known;
    known?.clear();
    this.#inner = scope ? new Previews(scheduler, this.#gpu, scope) : undefined;
    return this.#inner ?? this;
  }

  /** Whether a request made with `once` is outstanding. */
  get hasPendingOneOff(): boolean {
    return this.#oneOffs.size > 0;
  }

  /** Resolves to one picture of a field, in bytes with rows that run upwards. */
  once(wire: string, size: PreviewRequest['size']): Promise<Readback | NoPreview> {
    return new Promise((resolve) => {
      const show = (picture: Readback | NoPreview): void => {
        if (this.#oneOffs.get(request)) resolve(picture.slice() as Readback | NoPreview);
        this.#oneOffs.set(request, false);
      };
      const request: PreviewRequest = { wire, size, precision: 'byte', show };
      this.#oneOffs.set(request, true);
    });
  }

  /** Releases everything, as when another patch opens. */
  clear(): void {
    for (const request of this.#oneOffs.keys()) request.show('not running');
    this.setRequests([]);
    this.#previewInstances.keepFor(undefined);
    for (const request of this.#previews.keys()) this.#drop(request);
  }

  valueOn(wire: string): Value | undefined {
    const { node, output } = splitWire(this.#sourceOf(this.#scheduler.plan, wire));
    return this.#previewInstances.isAsleep(node) ? undefined : this.#previewInstances.get(node)?.results[output];
  }

  /**
   * Called after every frame. `seconds` is the time since the last frame, and `elapsed` is how far the patch's clock
   * moved.
   */
  tick(seconds: number, elapsed = seconds): void {
    const { plan, busy } = this.#scheduler;
    if (this.#generation !== this.#gpu.generation) for (const request of this.#previews.keys()) this.#drop(request);
    this.#generation = this.#gpu.generation;
    if (!plan || busy || this.#gpu.lost) return this.#due.clear();
    if (plan !== this.#plan) this.#adoptPlan(plan);
    this.#previewInstances.advance(elapsed);
    // A held patch that is not playing has had no frame.
    if (!this.#hasCollected) this.#collect();
    this.#hasCollected = false;

    for (const [request, isPending] of this.#oneOffs) {
      if (isPending) this.#serve(plan, request);
      else if (this.#oneOffs.delete(request)) this.#drop(request);
    }

    const floor = clamp(SHARE_WHILE_LATE * plan.stage[0] * plan.stage[1], MIN_PIXELS, MAX_PIXELS);
    this.#budget = clamp(this.#budget * (seconds > LATE_SECONDS ? 0.5 : 1.03), floor, MAX_PIXELS);
    const share = seconds > VERY_LATE_SECONDS ? SHARE_WHILE_VERY_LATE : 1;
    this.#credit = Math.min(this.#credit + share * this.#budget, this.#budget);
    for (let tried = 0; tried < this.#requests.length && this.#credit > 0; tried++) {
      const request = this.#withoutPicture[0] ?? (this.#requests[this.#turn % this.#requests.length] as PreviewRequest);
      if (!this.#serve(plan, request)) break;
      if (!this.#withoutPicture.shift()) this.#turn++;
    }
    this.#drawDue();
  }

  #collect(): void {
    this.#hasCollected = true;
    if (this.#generation !== this.#gpu.generation) return;
    for (const { renderer } of this.#previews.values()) renderer.readbacks.collect(false);
  }

  #sourceOf(plan: Plan | undefined, wire: string): string {
    return plan?.flat.sourceOf(wire.slice(this.#scope.length)) ?? '';
  }

  #adoptPlan(plan: Plan): void {
    if (plan.passes !== this.#plan?.passes) {
      this.#due.clear();
      this.#withoutPicture = this.#requests.filter((request) => !this.#previews.get(request)?.hasPicture);
    }
    this.#plan = plan;
    this.#previewInstances.keepFor(
      plan,
      this.#requests.map(({ wire }) => splitWire(this.#sourceOf(plan, wire)).node),
    );
  }

  /**
   * Compiles a request's preview if need be, and queues it for drawing. Returns false if it needs another frame before
   * the next request may have its turn.
   */
  #serve(plan: Plan, request: PreviewRequest): boolean {
    const wire = this.#sourceOf(plan, request.wire);
    const { node, output } = splitWire(wire);
    const kind = plan.graph.get(node)?.definition.outputs[output]?.kind;
    if (!kind || (!hasPicturePreview(kind) && this.#previewInstances.isAsleep(node))) request.show('not running');
    if (!hasPicturePreview(kind) || kind === 'rule') return true;
    const preview = this.#previews.get(request) ?? this.#add(request);
    if (preview.compiledFor?.[0] !== plan.passes || preview.compiledFor[1] !== wire) {
      const compiled = compilePreview(plan, wire, request, this.#limits);
      if (typeof compiled === 'string') request.show(compiled);
      Object.assign(preview, {
        compiledFor: [plan.passes, wire],
        plan: typeof compiled === 'string' ? undefined : compiled,
        ready: false,
        hasPicture: preview.hasPicture && typeof compiled !== 'string',
      });
      this.#credit -= MIN_PIXELS;
    }
    if (!preview.plan || this.#due.has(preview)) return true;
    const { programs, targets, readbacks } = preview.renderer;
    if (!preview.ready) {
      const needsCompile = !programs.has(preview.plan);
      if (needsCompile && !this.mayCompile && !this.#oneOffs.has(request)) return true;
      const readiness = programs.prepare(preview.plan);
      if (needsCompile) this.#credit -= COMPILE_PIXELS;
      if (readiness === 'waiting') return false;
      if (readiness !== 'ready' && this.#oneOffs.has(request)) request.show('not running');
      if (readiness !== 'ready') return !(preview.plan = undefined);
      readbacks.clear();
      targets.adopt(preview.plan, () => false);
      programs.keepOnly(preview.plan.passes);
      preview.ready = true;
    }
    if (!this.#oneOffs.has(request)) this.#credit -= preview.plan.pixels;
    this.#due.add(preview);
    return true;
  }

  #drawDue(): void {
    if (this.#scheduler.plan?.passes !== this.#plan?.passes) return;
    const mainTargets = this.#scheduler.renderer.targets;
    for (const preview of this.#due) {
      const { renderer, plan } = preview;
      if (!plan?.borrowed.every((key) => mainTargets.holds(key))) continue;
      this.#due.delete(preview);
      this.#previewInstances.refreshFeeds();
      for (const pass of renderer.neededPasses(plan)) renderer.draw(pass);
    }
  }

  #add(request: PreviewRequest): Preview {
    const receive = (data: Readback): void => {
      preview.hasPicture = true;
      request.show(data);
    };
    const source = { mainRenderer: this.#scheduler.renderer, receive };
    const preview: Preview = { renderer: new PassRenderer(this.#gpu, this.#previewInstances, source), ready: false };
    this.#previews.set(request, preview);
    return preview;
  }

  #drop(request: PreviewRequest): void {
    this.#due.delete(this.#previews.get(request) as Preview);
    this.#previews.get(request)?.renderer.dispose();
    this.#previews.delete(request);
  }
}
