// The page's end of one worker, which runs one subject's models on the CPU or on the GPU.
import { proxy, transfer } from 'comlink';
import { WorkerClient } from '../../../core/browser/worker-client';
import type { FindOptions, Findings, Subject } from '../detection';
import type { StageImage } from '../image';
import type { Processor } from '../processor';
import type { ModelWorker } from './serve-models';

/** A worker that has neither answered nor fetched anything for this long has failed. */
const PATIENCE_MILLISECONDS = 60_000;

export class RunningModels {
  readonly processor: Processor;
  readonly ready: Promise<void>;
  /** Undefined once the models are loaded. */
  percent: number | undefined = 1;
  /** How long its last picture took. */
  milliseconds = Infinity;
  readonly #worker: WorkerClient<ModelWorker>;
  #endedBy: Error | undefined;
  #watchdog: ReturnType<typeof setTimeout> | undefined;
  readonly #waiting = new Set<(error: Error) => void>();

  constructor(subject: Subject, processor: Processor) {
    this.processor = processor;
    this.#worker = new WorkerClient(
      processor === 'GPU'
        ? new Worker(new URL('./tracking-gpu.ts', import.meta.url), { type: 'module' })
        : new Worker(new URL('./tracking-cpu.ts', import.meta.url), { type: 'module' }),
    );
    void this.#worker.failure.then((message) =>
      this.end(
        message
          ? `The model has stopped: ${message}`
          : 'The model could not be fetched. Check the connection to Fieldwork.',
      ),
    );

    const onProgress = proxy((percent: number) => {
      this.percent &&= percent;
      this.#restartWatchdog();
    });

    this.ready = this.#unlessEnded(this.#worker.remote.load(subject, onProgress)).then(
      () => (this.percent = undefined),
    );
  }

  async find(source: string, image: StageImage, options: FindOptions): Promise<Findings> {
    await this.ready;

    const findings = this.#worker.remote.find(source, transfer(image, [image.bytes.buffer]), options);
    const start = performance.now();
    const found = await this.#unlessEnded(findings);
    this.milliseconds = performance.now() - start;
    return found;
  }

  forget(source: string): void {
    void this.#worker.remote.forget(source);
  }

  /** Ends it once the pictures that are under way have been answered. */
  retire(): void {
    void this.#unlessEnded(this.#worker.remote.forget(''))
      .finally(() => this.end())
      .catch(() => {});
  }

  /** Whatever is under way rejects with the reason. */
  end(reason = ''): void {
    this.#worker.terminate();
    clearTimeout(this.#watchdog);
    this.#endedBy ??= new Error(reason);
    for (const reject of this.#waiting) reject(this.#endedBy);
  }

  #restartWatchdog(): void {
    clearTimeout(this.#watchdog);
    if (this.#waiting.size > 0 && !this.#endedBy)
      this.#watchdog = setTimeout(() => this.end('The model has stopped answering.'), PATIENCE_MILLISECONDS);
  }

  #unlessEnded<Result>(work: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#endedBy) return reject(this.#endedBy);
      this.#waiting.add(reject);
      this.#restartWatchdog();
      void work.then(resolve, reject).finally(() => {
        this.#waiting.delete(reject);
        this.#restartWatchdog();
      });
    });
  }
}
