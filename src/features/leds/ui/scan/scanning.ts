// A scan in progress: its views, which are stored as they come, and what they solve to.
import { computed, signal } from '@preact/signals';
import { proxy, transfer } from 'comlink';
import { get, setMany } from 'idb-keyval';
import type { MeasuringCamera } from '../../../../core/browser/measuring-camera';
import { WorkerClient } from '../../../../core/browser/worker-client';
import { Refusal } from '../../../../core/patch/refusal';
import { attempt, rawStore } from '../../../../core/storage/stores';
import { say } from '../../../../editor/overlays';
import { startBlinking } from '../../browser/blinking';
import type { LedOutput } from '../../browser/output';
import { recordCamera, recordingsIn } from '../../browser/scan-recording';
import type { ScanCalls } from '../../browser/scan-worker';
import { blinkCode } from '../../scan/code';
import { carryCorrections, type Corrections, type MovedLeds } from '../../scan/corrections';
import type { BlinkRecording } from '../../scan/detect';
import { withEnds } from '../../scan/report';
import type { ScanResult } from '../../scan/solve';
import { MOST_VIEWS, type ScanView } from '../../scan/view';

interface StoredScan {
  count: number;
  views: readonly ScanView[];
  /** The LEDs that have been dragged, in the space of what these views solve to. */
  moved: MovedLeds;
}

const store = rawStore('scans');
const STOPPED = 'Stopped. The views so far are kept.';

export class Scanning {
  readonly stored = signal<StoredScan>({ count: 0, views: [], moved: {} });
  readonly task = signal<{ words: string; done?: number } | undefined>(undefined);
  readonly failure = signal('');
  /** A share of what the supply allows. */
  readonly brightness = signal(0.5);
  /** Set while the LEDs blink. */
  readonly stopBlinking = signal<(() => void) | undefined>(undefined);
  readonly result = computed((): ScanResult | undefined => {
    const { count, moved } = this.stored.value;
    const solved = this.#solved.value;
    return (
      solved && {
        ...solved,
        leds: withEnds(solved.leds, count).map((led) => ({ ...led, at: moved[led.index] ?? led.at })),
      }
    );
  });
  readonly #solved = signal<ScanResult | undefined>(undefined);
  readonly #key: string;
  readonly #worker = new WorkerClient<ScanCalls>(
    new Worker(new URL('../../browser/scan-worker.ts', import.meta.url), { type: 'module' }),
  );
  readonly #broken = this.#worker.failure.then(() => 'The solver could not be loaded. Reload, and try again.');
  /** What was dragged before the views changed. It is stored beside the scan until they have been solved. */
  #waiting: Corrections | undefined;
  #isStopped = false;

  /** `count` is used unless a scan has been stored under `key`. */
  constructor(key: string, count: number) {
    this.#key = key;
    void this.#run(async () => {
      this.stored.value = (await attempt(() => get<StoredScan>(key, store))) ?? { ...this.stored.peek(), count };
      this.#waiting = await attempt(() => get<Corrections>(waitingKey(key), store));
      await this.#solve();
    });
  }

  keep(changes: Partial<StoredScan>): void {
    this.stored.value = { ...this.stored.peek(), ...changes };
    const entries: [string, unknown][] = [
      [this.#key, this.stored.peek()],
      [waitingKey(this.#key), this.#waiting],
    ];
    setMany(entries, store).catch(() => say('error', 'The scan could not be stored. Finish it before you close this.'));
  }

  setViews(views: readonly ScanView[]): Promise<void> {
    this.#keepViews(views);
    return this.#run(() => this.#solve());
  }

  blink(output: LedOutput): void {
    const stop = startBlinking(output, blinkCode(this.stored.peek().count), () => this.brightness.peek());
    this.stopBlinking.value = () => {
      stop();
      this.stopBlinking.value = undefined;
    };
  }

  addFromCamera(output: LedOutput, camera: MeasuringCamera): Promise<void> {
    return this.#run(async () => {
      const { count, views } = this.stored.peek();
      this.stopBlinking.peek()?.();
      this.blink(output);
      await new Promise((resolve) => setTimeout(resolve, output.settings?.latency));
      const recording = await recordCamera(camera, blinkCode(count), (done) =>
        this.#report('Hold still…', done),
      ).finally(() => this.stopBlinking.peek()?.());
      const numbers = views.map(({ name }) => Number(/^View (\d+)$/.exec(name)?.[1] ?? 0));
      await this.#add(`View ${1 + Math.max(0, ...numbers)}`, [recording]);
      await this.#solve();
    });
  }

  /** A video that cannot be read does not hold up the others. */
  addFromVideos(files: readonly File[]): Promise<void> {
    return this.#run(async () => {
      const code = blinkCode(this.stored.peek().count);
      for (const file of files) {
        if (this.#isStopped) break;
        await this.#add(
          file.name,
          recordingsIn(file, code, (done) => this.#report(`Reading ${file.name}…`, done)),
        ).catch((error: unknown) => {
          this.#fail(error);
        });
      }
      await this.#solve();
    });
  }

  stop(): void {
    this.#isStopped = true;
    this.stopBlinking.peek()?.();
  }

  dispose(): void {
    this.stop();
    this.#worker.terminate();
  }

  /** Removing the last view starts afresh. */
  #keepViews(views: readonly ScanView[]): void {
    const { moved } = this.stored.peek();
    const leds = this.#solved.peek()?.leds;
    if (views.length === 0) this.#waiting = undefined;
    else if (leds && Object.keys(moved).length > 0) this.#waiting = { moved, leds };
    this.#solved.value = undefined;
    this.keep({ views, moved: {} });
  }

  #report(words: string, done?: number): void {
    if (this.#isStopped) throw new Refusal(STOPPED);
    this.task.value = { words, done };
  }

  #fail(error: unknown): void {
    if (!(error instanceof Refusal)) throw error;
    this.failure.value = `${this.failure.peek()} ${error.message}`.trim();
  }

  async #run(work: () => Promise<void>): Promise<void> {
    if (this.task.peek()) return;
    this.#isStopped = false;
    this.failure.value = '';
    this.task.value = { words: 'Working…' };
    try {
      await work();
    } catch (error) {
      this.#fail(error);
    } finally {
      this.task.value = undefined;
    }
  }

  /** Adds the first of the recordings that can be read. */
  async #add(name: string, recordings: Iterable<BlinkRecording> | AsyncIterable<BlinkRecording>): Promise<void> {
    const { count, views } = this.stored.peek();
    if (views.length >= MOST_VIEWS) throw new Refusal(`A scan takes ${MOST_VIEWS} views at most.`);
    let found: ScanView['leds'] | string = '';
    for await (const recording of recordings) {
      this.#report('Reading the numbers…');
      const moving = transfer(
        recording,
        recording.pictures.map(({ grey }) => grey.buffer as ArrayBuffer),
      );
      found = await Promise.race([this.#worker.remote.findLeds(moving, blinkCode(count)), this.#broken]);
      if (typeof found !== 'string') return this.#keepViews([...views, { name, leds: found }]);
    }
    throw new Refusal(`${name}: ${found}`);
  }

  async #solve(): Promise<void> {
    const { views } = this.stored.peek();
    this.#solved.value = undefined;
    if (views.length === 0) return;
    let isOver = false;
    const progress = (done: number): void => void (isOver || (this.task.value = { words: 'Solving…', done }));
    progress(0);
    const solved = await Promise.race([this.#worker.remote.solveScan(views, proxy(progress)), this.#broken]);
    isOver = true;
    if (typeof solved === 'string') throw new Refusal(solved);
    if (this.#waiting) {
      const moved = carryCorrections(this.#waiting, solved.leds);
      this.#waiting = undefined;
      this.keep({ moved });
    }
    this.#solved.value = solved;
  }
}

function waitingKey(key: string): string {
  return `${key}/corrections`;
}
