// The page's end of a worker whose functions are called through Comlink.
import { wrap, type Remote } from 'comlink';

export class WorkerClient<Api> {
  readonly remote: Remote<Api>;
  /** Resolves if the worker fails, with the error's message. That is empty if the worker could not be loaded. */
  readonly failure: Promise<string>;
  readonly #worker: Worker;
  readonly #listening = new AbortController();

  constructor(worker: Worker) {
    const { signal } = this.#listening;
    this.#worker = worker;
    this.failure = new Promise((resolve) =>
      worker.addEventListener('error', ({ message = '' }) => resolve(message), { signal }),
    );
    this.remote = wrap<Api>({
      postMessage: worker.postMessage.bind(worker),
      addEventListener: (type, listener) => worker.addEventListener(type, listener, { signal }),
      removeEventListener: worker.removeEventListener.bind(worker),
    });
  }

  /**
   * Calls that are under way never settle. The listeners are removed because Comlink keeps the worker for as long as
   * `remote` lives, and a listener that leads back to `remote` would keep both, and their owner, for ever.
   */
  terminate(): void {
    // The default reason is an exception, whose stack trace would lead back to `remote` too.
    this.#listening.abort('terminated');
    this.#worker.terminate();
  }
}
