// The page's end of the workers that run one subject's models.
import { proxy, transfer, wrap, type Remote } from 'comlink';
import type { Notice } from '../../../core/node/devices';
import { messageOf } from '../../../core/patch/refusal';
import type { FindOptions, Findings, Subject } from '../detection';
import type { StageImage } from '../image';
import { ProcessorChoice, type Processor } from '../processor';
import type { Detector } from '../trackers';
import type { ModelWorker } from './serve-models';

/** After a failure it tries again by itself, since nobody may be there to press the button. */
const RETRY_MILLISECONDS = 15_000;
/** A worker that has not answered by then is replaced. */
const PATIENCE_MILLISECONDS = 60_000;
const RATE_MILLISECONDS = 3000;

class RunningModels {
  readonly processor: Processor;
  readonly ready: Promise<void>;
  /** Undefined once the models are loaded. */
  percent: number | undefined = 1;
  readonly #worker: Worker;
  readonly #remote: Remote<ModelWorker>;
  readonly #waiting = new Set<(error: Error) => void>();

  constructor(subject: Subject, processor: Processor) {
    this.processor = processor;
    this.#worker =
      processor === 'GPU'
        ? new Worker(new URL('./tracking-gpu.ts', import.meta.url), { type: 'module' })
        : new Worker(new URL('./tracking-cpu.ts', import.meta.url), { type: 'module' });
    this.#worker.addEventListener('error', ({ message }) =>
      this.end(
        message
          ? `The model has stopped: ${message}`
          : 'The model could not be fetched. Check the connection to Fieldwork.',
      ),
    );
    this.#remote = wrap<ModelWorker>(this.#worker);
    const onProgress = proxy((percent: number) => void (this.percent &&= percent));

    this.ready = this.#unlessEnded(this.#remote.load(subject, onProgress)).then(() => (this.percent = undefined));
  }

  async find(source: string, image: StageImage, options: FindOptions): Promise<Findings> {
    await this.ready;
    const timer = setTimeout(() => this.end('The model has stopped answering.'), PATIENCE_MILLISECONDS);
    const findings = this.#remote.find(source, transfer(image, [image.bytes.buffer]), options);
    return this.#unlessEnded(findings).finally(() => clearTimeout(timer));
  }

  forget(source: string): void {
    void this.#remote.forget(source);
  }

  /** Whatever is under way rejects with the reason. */
  end(reason = ''): void {
    this.#worker.terminate();
    for (const reject of this.#waiting) reject(new Error(reason));
  }

  #unlessEnded<Result>(work: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      void work.then(resolve, reject).finally(() => this.#waiting.delete(reject));
    });
  }
}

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
  readonly #chosen: Promise<void>;
  #current: RunningModels | undefined;
  /** The models on the other processor, while they load. */
  #next: RunningModels | undefined;
  #failure: { message: string; at: number } | undefined;
  #rate = { since: 0, pictures: 0, words: '' };
  #isDisposed = false;

  constructor(subject: Subject, options: DetectorOptions) {
    this.#subject = subject;
    this.#options = options;
    this.#chosen = (options.exact ? Promise.resolve(false) : hasGpu()).then((has) => {
      if (has) this.#choice = new ProcessorChoice();
    });
  }

  async find(source: string, image: StageImage, options: FindOptions): Promise<Findings> {
    await this.#chosen;
    const waits = this.#failure && (this.#options.exact || performance.now() - this.#failure.at < RETRY_MILLISECONDS);
    if (waits || this.#isDisposed) return { detections: [] };
    const models = this.#models();
    try {
      const findings = await models.find(source, image, options);
      this.#failure = undefined;
      this.#countPicture(models.processor);
      return findings;
    } catch (error) {
      if (models === this.#current) this.#fail(models, error);
      return { detections: [] };
    }
  }

  frameDrawn(now: number): void {
    if (this.#current && this.#rate.words) this.#choice?.frameDrawn(now, this.#current.processor);
  }

  forget(source: string): void {
    this.#current?.forget(source);
  }

  notice(found: string): Notice {
    const percent = this.#current?.percent;
    if (this.#failure) {
      const action = { label: 'Try again', run: () => (this.#failure = undefined) };
      return { severity: 'error', message: this.#failure.message, action };
    }
    if (!this.#current || percent !== undefined)
      return { severity: 'info', message: `Fetching the model: ${percent ?? 0}%` };
    return { severity: 'info', message: `${found}.${this.#rate.words}` };
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#current?.end();
    this.#next?.end();
    this.#current = this.#next = undefined;
  }

  /** Returns the models to use now. Those that run go on until the ones on the other processor are ready. */
  #models(): RunningModels {
    const wanted = this.#choice?.wanted ?? 'CPU';
    if (this.#next && this.#next.percent === undefined) {
      this.#current?.end();
      this.#current = this.#next;
      this.#next = undefined;
    }
    this.#current ??= this.#start(wanted);
    if (this.#current.processor !== wanted) this.#next ??= this.#start(wanted);
    return this.#current;
  }

  #start(processor: Processor): RunningModels {
    const models = new RunningModels(this.#subject, processor);
    models.ready.then(this.#options.onLoaded, (error: unknown) => models === this.#next && this.#fail(models, error));
    return models;
  }

  /** A GPU that fails is given up without a word, and the CPU takes over. */
  #fail(models: RunningModels, error: unknown): void {
    models.end();
    if (models === this.#next) this.#next = undefined;
    else this.#current = undefined;
    if (models.processor === 'GPU') this.#choice = undefined;
    else this.#failure = { message: messageOf(error), at: performance.now() };
  }

  #countPicture(processor: Processor): void {
    const now = performance.now();
    const rate = this.#rate;
    rate.since ||= now;
    if (now - rate.since < RATE_MILLISECONDS) return void rate.pictures++;
    const perSecond = Math.max(1, Math.round((1000 * rate.pictures) / (now - rate.since)));
    this.#rate = { since: now, pictures: 1, words: ` Looking ${perSecond} × a second, on the ${processor}.` };
  }
}

/** Whether WebGPU has a real device here. One that is emulated on the CPU is far slower than WebAssembly. */
async function hasGpu(): Promise<boolean> {
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  return Boolean(adapter && !adapter.info.isFallbackAdapter);
}
