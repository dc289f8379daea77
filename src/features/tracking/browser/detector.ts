// Keeps one subject's models running: it starts on the CPU, moves to the GPU where that is better, and recovers from failures.

import type { Notice } from '../../../core/node/devices';
import { messageOf } from '../../../core/patch/refusal';
import type { FindOptions, Findings, Subject } from '../detection';
import type { StageImage } from '../image';
import { ProcessorChoice, type Processor } from '../processor';
import type { Detector } from '../trackers';
import { RunningModels } from './running-models';

/** After a failure it tries again by itself, since nobody may be there to press the button. */
const RETRY_MILLISECONDS = 15_000;
const RATE_MILLISECONDS = 3000;
/** A new worker's first pictures are slow, so it is judged by the last of these. */
const TRIAL_PICTURES = 3;

export interface DetectorOptions {
  /** An exact run keeps to the CPU, whose results are the same every time, and does not try again after a failure. */
  exact: boolean;
  onLoaded(): void;
}

export class WorkerDetector implements Detector {
  readonly #subject: Subject;
  readonly #options: DetectorOptions;
  /** Undefined where there is no GPU to choose, or it has failed. */
  #choice: ProcessorChoice | undefined;

  #current: RunningModels | undefined;
  /** The models on the other processor, while they load and are tried. */
  #next: RunningModels | undefined;
  #failure: { message: string; at: number } | undefined;
  /** By source: its pictures since a time, when the last was, and how many there were in a second before that. */
  readonly #rates = new Map<string, { since: number; pictures: number; lastAt: number; perSecond?: number }>();
  /** The first pictures are slow, and say nothing of the processor. */
  #isWarm = false;
  #isDisposed = false;

  constructor(subject: Subject, options: DetectorOptions) {
    this.#subject = subject;
    this.#options = options;
    if (!options.exact) void hasGpu().then((has) => (this.#choice = has ? new ProcessorChoice() : undefined));
  }

  async find(source: string, image: StageImage, options: FindOptions): Promise<Findings> {
    const waits = this.#failure && (this.#options.exact || performance.now() - this.#failure.at < RETRY_MILLISECONDS);
    if (waits || this.#isDisposed) return { detections: [] };
    const models = (this.#current ??= this.#start('CPU'));
    const wanted = this.#choice?.wanted ?? 'CPU';
    if (wanted !== models.processor && !this.#next && this.#isWarm)
      void this.#moveTo(wanted, structuredClone(image), options);
    try {
      const findings = await models.find(source, image, options);
      this.#failure = undefined;
      this.#countPicture(source);
      return findings;
    } catch (error) {
      if (models === this.#current) this.#fail(models, error);
      return { detections: [] };
    }
  }

  frameDrawn(now: number): void {
    if (this.#current && this.#isWarm) this.#choice?.frameDrawn(now, this.#current.processor);
  }

  forget(source: string): void {
    this.#current?.forget(source);
    this.#rates.delete(source);
  }

  notice(source: string, found: string): Notice {
    const percent = this.#current?.percent;
    if (this.#failure) {
      const action = { label: 'Try again', run: () => (this.#failure = undefined) };
      return { severity: 'error', message: this.#failure.message, action };
    }
    if (!this.#current || percent !== undefined)
      return { severity: 'info', message: `Fetching the model: ${percent ?? 0}%` };
    const { perSecond } = this.#rates.get(source) ?? {};
    const pace = perSecond ? ` Looking ${perSecond} × a second, on the ${this.#current.processor}.` : '';
    return { severity: 'info', message: `${found}.${pace}` };
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#current?.end();
    this.#next?.end();
    this.#current = this.#next = undefined;
  }

  /** Tries the models on the other processor, while those that run go on, and then changes over. */
  async #moveTo(processor: Processor, image: StageImage, options: FindOptions): Promise<void> {
    const next = (this.#next = this.#start(processor));
    try {
      for (let trial = 0; trial < TRIAL_PICTURES; trial++) await next.find('', structuredClone(image), options);
      if (processor === 'GPU' && next.milliseconds > (this.#current?.milliseconds ?? Infinity))
        throw new Error('It is slower.');
      this.#current?.retire();
      this.#current = next;
    } catch {
      // The models stay where they are, for good if it is the GPU that failed.
      next.end();
      this.#choice = processor === 'GPU' ? undefined : new ProcessorChoice();
    }
    this.#next = undefined;
  }

  #start(processor: Processor): RunningModels {
    const models = new RunningModels(this.#subject, processor);
    models.ready.then(this.#options.onLoaded, () => {});
    return models;
  }

  /** A GPU that fails is given up without a word, and the CPU takes over. */
  #fail(models: RunningModels, error: unknown): void {
    models.end();
    this.#current = undefined;
    if (models.processor === 'GPU') this.#choice = undefined;
    else this.#failure = { message: messageOf(error), at: performance.now() };
  }

  #countPicture(source: string): void {
    const now = performance.now();
    const rate = this.#rates.get(source);
    const fresh = { since: now, pictures: 0, lastAt: now, perSecond: rate?.perSecond };
    // A long gap is a pause.
    if (!rate || now - rate.lastAt > RATE_MILLISECONDS) return void this.#rates.set(source, fresh);
    rate.pictures++;
    rate.lastAt = now;
    if (now - rate.since < RATE_MILLISECONDS) return;
    this.#rates.set(source, {
      ...fresh,
      perSecond: Math.max(1, Math.round((1000 * rate.pictures) / (now - rate.since))),
    });
    this.#isWarm = true;
  }
}

/** Whether WebGPU has a real device here. One that is emulated on the CPU is far slower than WebAssembly. */
async function hasGpu(): Promise<boolean> {
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  return Boolean(adapter && !adapter.info.isFallbackAdapter);
}
