// What the running patch has to say, read a few times a second so that the panels never slow the picture.
import { batch, signal, type Signal } from '@preact/signals';
import { append } from '../core/collections';
import type { Pass } from '../core/compile/plan';
import type { Notice } from '../core/node/devices';
import type { Value } from '../core/node/values';
import type { PassTimer } from '../core/runtime/pass-timer';
import type { Scheduler } from '../core/runtime/scheduler';
import type { Master, MasterState } from '../core/show/master';

const READ_MILLISECONDS = 120;
const RATE_MILLISECONDS = 1000;
/** Some displays run at 30 frames a second. */
const SLOW_RATE = 27;
const GRAVITY: readonly Notice['severity'][] = ['error', 'warning', 'info'];

/** A node, and each subpatch that it lies in. */
export function withOwners(id: string): string[] {
  return id.split('/').map((_, depth, steps) => steps.slice(0, depth + 1).join('/'));
}

export class Monitor {
  /** By node, the gravest first. A subpatch has those of its nodes. */
  readonly notices = signal<ReadonlyMap<string, readonly Notice[]>>(new Map());
  /** The nodes that no output needs. */
  readonly idle = signal<ReadonlySet<string>>(new Set());
  readonly framesPerSecond = signal<number | undefined>(undefined);
  readonly passes = signal<readonly Pass[]>([]);
  /** While the output is slow: the node that takes the largest share of its time. */
  readonly costliest = signal<{ node: string; share: number } | undefined>(undefined);
  /** The GPU has gone, and is being brought back. */
  readonly lost = signal(false);
  readonly compiling = signal(true);
  readonly paused = signal(false);
  /** A component that reads this is drawn again at each reading. */
  readonly now = signal(0);
  readonly master: Signal<MasterState>;
  readonly #scheduler: Scheduler;
  readonly #timer: PassTimer;
  readonly #listeners = new Set<(now: number) => void>();
  #timers = 0;
  #said = '';
  #live: readonly string[] | undefined;
  #frames = 0;
  #countedFrom = 0;

  constructor(scheduler: Scheduler, timer: PassTimer, master: Master) {
    this.master = signal(master.state);
    master.onChange(() => (this.master.value = master.state));
    this.#scheduler = scheduler;
    this.#timer = timer;
  }

  /** A component that asks for a live value is drawn again at each reading. */
  live(node: string, side: 'inputs' | 'results', name: string): Value | undefined {
    if (this.now.value < 0) return undefined;
    return side === 'results'
      ? this.#scheduler.result(`${node}.${name}`)
      : this.#scheduler.instance(node)?.inputs[name];
  }

  millisecondsOf(pass: Pass): number | undefined {
    return this.now.value >= 0 ? this.#timer.millisecondsOf(pass) : undefined;
  }

  /** Has the passes timed, until the function that it returns is called. */
  timePasses(): () => void {
    this.#timers++;
    return () => void this.#timers--;
  }

  /** The listener runs straight after each frame, while the picture can be read. Returns what stops it. */
  afterFrame(listener: (now: number) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  restart(): void {
    this.#scheduler.restart();
  }

  /** Called after every frame. */
  tick(now: number): void {
    this.#frames++;
    const isSlow = (this.framesPerSecond.peek() ?? Infinity) < SLOW_RATE && !this.paused.peek();
    this.#timer.tick(this.#timers > 0 || isSlow, now);
    for (const listener of this.#listeners) listener(now);
    if (now - this.#countedFrom >= RATE_MILLISECONDS) {
      if (this.#countedFrom > 0)
        this.framesPerSecond.value = Math.round((1000 * this.#frames) / (now - this.#countedFrom));
      this.costliest.value = isSlow ? this.#timer.costliest() : undefined;
      this.#frames = 0;
      this.#countedFrom = now;
    }
    if (now - this.now.peek() < READ_MILLISECONDS) return;
    batch(() => {
      this.now.value = now;
      this.#read();
    });
  }

  #read(): void {
    const { plan, busy } = this.#scheduler;
    this.compiling.value = busy;
    this.lost.value = this.#scheduler.lost;
    const all = this.#scheduler.notices();
    const said = JSON.stringify(all);
    // The same words on a new plan may come with new buttons.
    if (said !== this.#said || plan?.live !== this.#live) {
      const notices = new Map<string, Notice[]>();
      for (const notice of all.toSorted((a, b) => GRAVITY.indexOf(a.severity) - GRAVITY.indexOf(b.severity))) {
        for (const id of withOwners(notice.node)) append(notices, id, notice);
      }
      this.notices.value = notices;
      this.#said = said;
    }
    if (!plan || plan.live === this.#live) return;
    const live = new Set((this.#live = plan.live).flatMap(withOwners));
    this.idle.value = new Set([...plan.graph.keys()].flatMap(withOwners).filter((id) => !live.has(id)));
    this.passes.value = plan.passes;
  }
}
