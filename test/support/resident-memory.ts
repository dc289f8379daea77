// What a browser holds of the machine's memory.
import { readFile } from 'node:fs/promises';

/** In megabytes, over all of the browser's processes, on Linux. It leaves out the system's cache of files. */
export async function residentMegabytes(cdp) {
  const { processInfo } = await cdp.send('SystemInfo.getProcessInfo');
  const statuses = await Promise.all(
    processInfo.map(({ id }) => readFile(`/proc/${id}/status`, 'utf8').catch(() => '')),
  );
  return statuses.reduce((sum, text) => sum + Number(/RssAnon:\s*(\d+)/.exec(text)?.[1] ?? 0), 0) / 1024;
}
