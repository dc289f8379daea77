// Fetches a WLED controller's status and configuration. It changes nothing there, and follows no redirect.
import * as v from 'valibot';
import { explainNetworkError } from '../../../core/host/network-errors';
import { wledConfigSchema, wledStatusSchema, type WledSetup } from '../wled-setup';

const TIMEOUT_MILLISECONDS = 5000;
/** WLED builds its answers in a buffer of some 32 kB. */
const MOST_BYTES = 256 * 1024;

export async function askWled(
  host: string,
  port: number,
  cancelled: AbortSignal,
): Promise<WledSetup | { message: string }> {
  const read = async <Schema extends v.GenericSchema>(
    path: string,
    schema: Schema,
  ): Promise<v.InferOutput<Schema> | undefined> => {
    const signal = AbortSignal.any([cancelled, AbortSignal.timeout(TIMEOUT_MILLISECONDS)]);
    const { ok, body } = await fetch(`http://${host}:${port}${path}`, { signal, redirect: 'manual' });
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of body ?? []) {
      bytes += chunk.length;
      if (!ok || bytes > MOST_BYTES) return undefined;
      chunks.push(chunk);
    }
    const { success, output } = v.safeParse(
      v.pipe(v.string(), v.parseJson(), schema),
      Buffer.concat(chunks).toString(),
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
