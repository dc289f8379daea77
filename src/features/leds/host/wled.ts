// Reads two fixed pages of a WLED controller. It changes nothing there, and follows no redirect.
import * as v from 'valibot';
import { explainNetworkError } from '../../../core/host/network-errors';
import { wledConfigSchema, wledStatusSchema, type WledSetup } from '../wled-setup';

const ANSWER_MILLISECONDS = 5000;
/** WLED builds its answers in a buffer of some 32 kB. */
const MOST_BYTES = 256 * 1024;

export async function askWled(host: string, port: number, gone: AbortSignal): Promise<WledSetup | { message: string }> {
  const read = async <Schema extends v.GenericSchema>(
    path: string,
    schema: Schema,
  ): Promise<v.InferOutput<Schema> | undefined> => {
    const signal = AbortSignal.any([gone, AbortSignal.timeout(ANSWER_MILLISECONDS)]);
    const { ok, body } = await fetch(`http://${host}:${port}${path}`, { signal, redirect: 'manual' });
    const pieces: Uint8Array[] = [];
    let bytes = 0;
    for await (const piece of body ?? []) {
      bytes += piece.length;
      if (!ok || bytes > MOST_BYTES) return undefined;
      pieces.push(piece);
    }
    const { success, output } = v.safeParse(
      v.pipe(v.string(), v.parseJson(), schema),
      Buffer.concat(pieces).toString(),
    );
    return success ? output : undefined;
  };
  try {
    const status = await read('/json/si', wledStatusSchema);
    if (!status) return { message: `${host} answers, but not as WLED does. Only WLED can be asked.` };
    return { ...status, config: await read('/json/cfg', wledConfigSchema) };
  } catch (error) {
    const { name, cause } = error as Error;
    if (name === 'TimeoutError')
      return { message: `${host} does not answer. Check that it is on, and on this machine’s network.` };
    return { message: explainNetworkError(cause ?? error, host, port) };
  }
}
