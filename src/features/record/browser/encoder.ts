// The page's end of a recording's worker.
import type { Remote } from 'comlink';
import { WorkerClient } from '../../../core/browser/worker-client';
import { Refusal, messageOf } from '../../../core/patch/refusal';
import type { EncoderApi } from './worker';

export type Encoder = Remote<EncoderApi>;

/** Runs `work` with a new worker, and then ends the worker. Any error of the encoder or the disk becomes a Refusal. */
export async function withEncoder<Result>(work: (encoder: Encoder) => Promise<Result>): Promise<Result> {
  const worker = new WorkerClient<EncoderApi>(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
  const encoder = worker.remote;
  const workerFailure = worker.failure.then((message) =>
    Promise.reject(new Error(message || 'The encoder could not be loaded.')),
  );
  try {
    return await Promise.race([work(encoder), workerFailure]);
  } catch (error) {
    throw new Refusal(messageOf(error).replace(/\.?$/, '.'), { cause: error });
  } finally {
    // A worker that is only terminated keeps its file locked for a while.
    await Promise.race([encoder.release(), workerFailure]).catch(() => {});
    worker.terminate();
  }
}
