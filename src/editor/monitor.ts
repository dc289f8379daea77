// The state of the running patch, polled a few times a second so that the panels never slow the picture.
import { batch, signal, type Signal } from '@preact/signals';
import { append } from '../core/collections';
import type { Pass } from '../core/compile/plan';
import type { Notice } from '../core/node/devices';
import type { Value } from '../core/node/values';
import { withOwners } from '../core/patch/schema';
import type { PassTimer } from '../core/runtime/pass-timer';
import type { Scheduler } from '../core/runtime/scheduler';
import type { Master, MasterState } from '../core/show/master';

const READ_MILLISECONDS = 120;
const RATE_MILLISECONDS = 1000;
/** Just under 30, since some displays run at 30 frames a second. */
const SLOW_FRAMES_PER_SECOND = 27;
const SEVERITY_ORDER: readonly Notice['severity'][] = ['error', 'warning', 'info'];

export class Monitor {
  /** By node id, the most severe first. A subpatch also has the notices of the nodes inside it. */
  readonly notices = signal<ReadonlyMap<string, readonly Notice[]>>(new Map());
  /** The nodes that no output needs. */
  readonly idle = signal<ReadonlySet<string>>(new Set());
  readonly framesPerSecond = signal<number | undefined>(undefined);
  readonly passes = signal<readonly Pass[]>([]);
  /** While the output is slow: the node that takes the largest share of its time. */
  readonly costliest = signal<{ node: string; share: number } | undefined>(undefined);
  /** The GPU context has been lost, and is being restored. */
  readonly lost = signal(false);
  readonly compiling = signal(true);
  readonly paused = signal(false);
  /**
   * The time of the last poll, in milliseconds. A component that reads it, as in `now.value >= 0`, is rendered again at
   * each poll.
   */
  readonly now = signal(0);
  readonly master: Signal<MasterState>;
  /** What the patch's master track multiplies the fader by. */
  readonly trackLevel = signal(1);
  readonly #master: Master;
  readonly #scheduler: Scheduler;
  readonly #timer: PassTimer;
  readonly #listeners = new Set<(now: number) => void>();
  #timingRequests = 0;
  #noticesJson = '';
  #liveNodes: readonly string[] | undefined;
  #frames = 0;
  #countStartedAt = 0;

  constructor(scheduler: Scheduler, timer: PassTimer, master: Master) {
    this.#master = master;
    this.master = signal(master.state);
    master.onChange(() => (this.master.value = master.state));
    this.#scheduler = scheduler;
    this.#timer = timer;
  }

  /** Returns a running node's current input or result. A component that calls this is rendered again at each poll. */
  live(node: string, side: 'inputs' | 'results', name: string): Value | undefined {
    if (this.now.value < 0) return undefined;
    return side === 'results'
      ? this.#scheduler.result(`${node}.${name}`)
      : this.#scheduler.instance(node)?.inputs[name];
  }

  millisecondsOf(pass: Pass): number | undefined {
    return this.now.value >= 0 ? this.#timer.millisecondsOf(pass) : undefined;
  }

  /** Turns on the timing of passes, until the returned function is called. */
  timePasses(): () => void {
    this.#timingRequests++;
    return () => void this.#timingRequests--;
  }

  /** The listener runs straight after each frame, while the picture can be read. Returns a function that removes it. */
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
    const isSlow = (this.framesPerSecond.peek() ?? Infinity) < SLOW_FRAMES_PER_SECOND && !this.paused.peek();
    this.#timer.tick(this.#timingRequests > 0 ? 'exact' : isSlow ? 'rough' : undefined, now);
    for (const listener of this.#listeners) listener(now);
    if (now - this.#countStartedAt >= RATE_MILLISECONDS) {
      if (this.#countStartedAt > 0)
        this.framesPerSecond.value = Math.round((1000 * this.#frames) / (now - this.#countStartedAt));
      this.costliest.value = isSlow ? this.#timer.costliest() : undefined;
      this.#frames = 0;
      this.#countStartedAt = now;
    }
    if (now - this.now.peek() < READ_MILLISECONDS) return;
    batch(() => {
      this.now.value = now;
      this.#read();
    });
  }

  #read(): void {
    const { plan, busy } = this.#scheduler;
    this.compiling.value = busy || this.#scheduler.renderer.programs.isCompiling;
    this.trackLevel.value = this.#master.trackLevel;
    this.lost.value = this.#scheduler.lost;
    const all = this.#scheduler.notices();
    const noticesJson = JSON.stringify(all);
    // The same messages on a new plan may come with new actions, which the JSON does not show.
    if (noticesJson !== this.#noticesJson || plan?.live !== this.#liveNodes) {
      const notices = new Map<string, Notice[]>();
      for (const notice of all.toSorted(
        (a, b) => SEVERITY_ORDER.indexOf(a.severity) - SEVERITY_ORDER.indexOf(b.severity),
      )) {
        for (const id of withOwners(notice.node)) append(notices, id, notice);
      }
      this.notices.value = notices;
      this.#noticesJson = noticesJson;
    }
    if (!plan || plan.live === this.#liveNodes) return;
    const live = new Set((this.#liveNodes = plan.live).flatMap(withOwners));
    this.idle.value = new Set([...plan.graph.keys()].flatMap(withOwners).filter((id) => !live.has(id)));
    this.passes.value = plan.passes;
  }
}
