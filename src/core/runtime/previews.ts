// Small pictures of outputs that have been fused away. They take turns, within a budget that shrinks when frames are late.
import type { DeviceLimits, Plan } from '../compile/plan';
import { compilePreview, type PreviewPlan, type NoPreview } from '../compile/preview';
import type { BufferSpec, Readback } from '../node/definition';
import { clamp, isPictured, type Value } from '../node/values';
import { splitWire } from '../patch/schema';
import type { Gpu } from './gpu';
import { PassRenderer } from './pass-renderer';
import { PreviewInstances } from './preview-instances';
import type { Scheduler } from './scheduler';

export interface PreviewRequest extends Pick<BufferSpec, 'size' | 'precision'> {
  wire: string;
  /** Rows run upwards. The data is good until this returns. */
  show(picture: Readback | NoPreview): void;
}

interface Preview {
  renderer: PassRenderer;
  /** What it was compiled from. */
  from?: readonly [Plan['passes'], string];
  plan?: PreviewPlan;
  ready: boolean;
  /** It has given a picture. */
  seen?: boolean;
}

/** A frame that takes longer than this is late. */
const LATE_SECONDS = 1 / 45;
/** In pixels a frame. While frames are late, previews get a share of what the output shades. */
const MOST_PIXELS = 80_000;
const LEAST_PIXELS = 2000;
const SHARE_WHILE_LATE = 0.03;
/** On a machine that is far too slow, they get less again. */
const CRAWLING_SECONDS = 0.25;
const SHARE_WHILE_CRAWLING = 0.3;
/** What compiling one program counts as. */
const COMPILE_PIXELS = 15_000;
/** Programs outlast their wishes for a while, so that panning back compiles nothing. */
const MOST_KEPT = 64;

export class Previews {
  /** During a show no program is compiled, since that can cost a frame. */
  mayCompile = true;
  readonly #scheduler: Scheduler;
  readonly #gpu: Gpu;
  readonly #limits: DeviceLimits;
  readonly #previewInstances: PreviewInstances;
  /** The least lately wished for first. */
  readonly #previews = new Map<PreviewRequest, Preview>();
  /** Ready, paid for, and waiting for the moment in a frame at which what they borrow is there. */
  readonly #due = new Set<Preview>();
  #wishes: readonly PreviewRequest[] = [];
  /** Wished for once. They go first, whatever they cost, and are true until they have been shown. */
  readonly #single = new Map<PreviewRequest, boolean>();
  /** Those with no picture yet go out of turn, since on a slow machine a round takes many seconds. */
  #blank: PreviewRequest[] = [];
  #generation = 0;
  #turn = 0;
  #plan: Plan | undefined;
  #allowance = LEAST_PIXELS;
  #credit = 0;

  constructor(scheduler: Scheduler, gpu: Gpu) {
    this.#scheduler = scheduler;
    this.#gpu = gpu;
    this.#limits = gpu.limits;
    this.#previewInstances = new PreviewInstances(scheduler);
    scheduler.renderer.betweenNodes = () => this.#drawDue();
    scheduler.renderer.awaited = () => [...this.#due].flatMap(({ plan }) => plan?.borrowed ?? []);
  }

  /** Replaces all wishes. One for a value needs no picture, and only keeps that value coming. */
  want(wishes: readonly PreviewRequest[]): void {
    this.#wishes = wishes;
    this.#plan = undefined;
    this.#due.clear();
    for (const wish of wishes) {
      const preview = this.#previews.get(wish);
      if (preview && this.#previews.delete(wish)) this.#previews.set(wish, preview);
    }
    for (const wish of [...this.#previews.keys()].slice(0, -Math.max(MOST_KEPT, wishes.length))) this.#drop(wish);
  }

  /** A single picture is being waited for. */
  get awaited(): boolean {
    return this.#single.size > 0;
  }

  /** One picture of a field, in bytes with rows that run upwards. */
  once(wire: string, size: PreviewRequest['size']): Promise<Readback | NoPreview> {
    return new Promise((resolve) => {
      const show = (picture: Readback | NoPreview): void => {
        if (this.#single.get(wish)) resolve(picture.slice() as Readback | NoPreview);
        this.#single.set(wish, false);
      };
      const wish: PreviewRequest = { wire, size, precision: 'byte', show };
      this.#single.set(wish, true);
    });
  }

  /** Lets go of everything, as when another patch opens. */
  clear(): void {
    for (const wish of this.#single.keys()) wish.show('not running');
    this.want([]);
    this.#previewInstances.cast(undefined);
    for (const wish of this.#previews.keys()) this.#drop(wish);
  }

  valueOn(wire: string): Value | undefined {
    const { node, output } = splitWire(this.#scheduler.plan?.flat.sourceOf(wire) ?? '');
    return this.#previewInstances.rests(node) ? undefined : this.#previewInstances.get(node)?.results[output];
  }

  /** Called after every frame, with how long that took to come, and how far it moved the clock. */
  tick(seconds: number, elapsed = seconds): void {
    const { plan, busy } = this.#scheduler;
    if (this.#generation !== this.#gpu.generation) for (const wish of this.#previews.keys()) this.#drop(wish);
    this.#generation = this.#gpu.generation;
    if (!plan || busy || this.#gpu.lost) return this.#due.clear();
    if (plan !== this.#plan) this.#recast(plan);
    this.#previewInstances.advance(elapsed);
    for (const { renderer } of this.#previews.values()) renderer.readbacks.collect(false);

    for (const [wish, waits] of this.#single) {
      if (waits) this.#serve(plan, wish);
      else if (this.#single.delete(wish)) this.#drop(wish);
    }

    const floor = clamp(SHARE_WHILE_LATE * plan.stage[0] * plan.stage[1], LEAST_PIXELS, MOST_PIXELS);
    this.#allowance = clamp(this.#allowance * (seconds > LATE_SECONDS ? 0.5 : 1.03), floor, MOST_PIXELS);
    const share = seconds > CRAWLING_SECONDS ? SHARE_WHILE_CRAWLING : 1;
    this.#credit = Math.min(this.#credit + share * this.#allowance, this.#allowance);
    for (let tried = 0; tried < this.#wishes.length && this.#credit > 0; tried++) {
      const wish = this.#blank[0] ?? (this.#wishes[this.#turn % this.#wishes.length] as PreviewRequest);
      if (!this.#serve(plan, wish)) break;
      if (!this.#blank.shift()) this.#turn++;
    }
    this.#drawDue();
  }

  #recast(plan: Plan): void {
    if (plan.passes !== this.#plan?.passes) {
      this.#due.clear();
      this.#blank = this.#wishes.filter((wish) => !this.#previews.get(wish)?.seen);
    }
    this.#plan = plan;
    this.#previewInstances.cast(
      plan,
      this.#wishes.map(({ wire }) => splitWire(plan.flat.sourceOf(wire) ?? '').node),
    );
  }

  /** False if it needs another frame before the next may have its turn. */
  #serve(plan: Plan, wish: PreviewRequest): boolean {
    const wire = plan.flat.sourceOf(wish.wire) ?? '';
    const { node, output } = splitWire(wire);
    const kind = plan.graph.get(node)?.definition.outputs[output]?.kind;
    if (!kind || (!isPictured(kind) && this.#previewInstances.rests(node))) wish.show('not running');
    if (!isPictured(kind) || kind === 'rule') return true;
    const preview = this.#previews.get(wish) ?? this.#add(wish);
    if (preview.from?.[0] !== plan.passes || preview.from[1] !== wire) {
      const made = compilePreview(plan, wire, wish, this.#limits);
      if (typeof made === 'string') wish.show(made);
      Object.assign(preview, {
        from: [plan.passes, wire],
        plan: typeof made === 'string' ? undefined : made,
        ready: false,
        seen: preview.seen && typeof made !== 'string',
      });
      this.#credit -= LEAST_PIXELS;
    }
    if (!preview.plan || this.#due.has(preview)) return true;
    const { programs, targets, readbacks } = preview.renderer;
    if (!preview.ready) {
      const fresh = !programs.has(preview.plan);
      if (fresh && !this.mayCompile && !this.#single.has(wish)) return true;
      const readiness = programs.prepare(preview.plan);
      if (fresh) this.#credit -= COMPILE_PIXELS;
      if (readiness === 'waiting') return false;
      if (readiness !== 'ready' && this.#single.has(wish)) wish.show('not running');
      if (readiness !== 'ready') return !(preview.plan = undefined);
      readbacks.clear();
      targets.adopt(preview.plan, () => false);
      programs.keepOnly(preview.plan.passes);
      preview.ready = true;
    }
    if (!this.#single.has(wish)) this.#credit -= preview.plan.pixels;
    this.#due.add(preview);
    return true;
  }

  #drawDue(): void {
    if (this.#scheduler.plan?.passes !== this.#plan?.passes) return;
    const lender = this.#scheduler.renderer.targets;
    for (const preview of this.#due) {
      const { renderer, plan } = preview;
      if (!plan?.borrowed.every((key) => lender.holds(key))) continue;
      this.#due.delete(preview);
      this.#previewInstances.feed();
      for (const pass of renderer.demanded(plan)) renderer.draw(pass);
    }
  }

  #add(wish: PreviewRequest): Preview {
    const receive = (data: Readback): void => {
      preview.seen = true;
      wish.show(data);
    };
    const borrowing = { lender: this.#scheduler.renderer, receive };
    const preview: Preview = { renderer: new PassRenderer(this.#gpu, this.#previewInstances, borrowing), ready: false };
    this.#previews.set(wish, preview);
    return preview;
  }

  #drop(wish: PreviewRequest): void {
    this.#due.delete(this.#previews.get(wish) as Preview);
    this.#previews.get(wish)?.renderer.dispose();
    this.#previews.delete(wish);
  }
}
