// The page's end of a recording's worker.
import { wrap, type Remote } from 'comlink';
import { Refusal, messageOf } from '../../../core/patch/refusal';
import type { EncoderApi } from './worker';

export type Encoder = Remote<EncoderApi>;

/** The worker lasts as long as `work`. Whatever an encoder or a disk objects to is a refusal. */
export async function withEncoder<Result>(work: (encoder: Encoder) => Promise<Result>): Promise<Result> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const encoder = wrap<EncoderApi>(worker);
  const broken = new Promise<never>((_, reject) => {
    worker.addEventListener('error', (event) => reject(new Error(event.message || 'The encoder could not be loaded.')));
  });
  try {
    return await Promise.race([work(encoder), broken]);
  } catch (error) {
    throw new Refusal(messageOf(error).replace(/\.?$/, '.'), { cause: error });
  } finally {
    // A worker that is only terminated keeps its file locked for a while.
    await Promise.race([encoder.release(), broken]).catch(() => {});
    worker.terminate();
  }
}
