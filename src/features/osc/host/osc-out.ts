// Encodes a page's messages as OSC, and sends them to one destination at a bounded rate.
import { toBuffer } from 'osc-min';
import * as v from 'valibot';
import type { WebSocket } from 'ws';
import { TAKE_OVER } from '../../../core/bridge-protocol';
import { resolveHost, explainNetworkError } from '../../../core/host/network-errors';
import { OutputClaim } from '../../../core/host/output-claim';
import { refuse } from '../../../core/host/refuse';
import { bindFor, connectUdp } from '../../../core/host/udp-socket';
import { clamp } from '../../../core/node/values';
import { TokenBucket } from '../../../core/token-bucket';
import { Outgoing, type SendReport } from '../message';

export const MOST_SENT_PER_SECOND = 2000;
const MOST_UNSENT = 1000;
const REPORT_MILLISECONDS = 250;
const FAULT_LASTS_MILLISECONDS = 2000;

const Request = v.pipe(v.string(), v.parseJson(), Outgoing);

function encode({ address, type, numbers }: Outgoing): DataView {
  const toType = (value: number): number =>
    type === 'float' ? value : clamp(Math.round(value), -(2 ** 31), 2 ** 31 - 1);
  return toBuffer({ address, args: numbers.map((value) => ({ type, value: toType(value) })) });
}

/** The first report that names no rival tells the page that it may begin. */
export async function sendOsc(page: WebSocket, host: string, port: number, browser?: string): Promise<void> {
  let udp;
  try {
    const address = await resolveHost(host);
    udp = await connectUdp(await bindFor(address), address, port, false);
  } catch (error) {
    return refuse(page, explainNetworkError(error, host, port));
  }
  if (page.readyState !== page.OPEN) return void udp.close();

  const tokenBucket = new TokenBucket(MOST_SENT_PER_SECOND);
  const totals = { sent: 0, dropped: 0 };
  const claim = new OutputClaim({ outputs: [`osc://${host}:${port}`], browser, start: report });
  let lastError = { fault: '', at: 0 };

  function onError(error: Error | null): void {
    if (error) lastError = { fault: explainNetworkError(error, host, port), at: performance.now() };
  }

  function report(): void {
    const fault = performance.now() - lastError.at < FAULT_LASTS_MILLISECONDS ? lastError.fault : '';
    const { isHeld, rival } = claim;
    if ((isHeld || rival) && page.bufferedAmount === 0)
      page.send(JSON.stringify({ ...totals, fault, rival } satisfies SendReport));
  }

  const reporter = setInterval(report, REPORT_MILLISECONDS);
  udp.on('error', onError);
  page.on('message', (text: Buffer) => {
    if (page.readyState !== page.OPEN) return;
    if (text.toString() === TAKE_OVER) return claim.takeOver();
    if (!claim.isHeld || !tokenBucket.has(performance.now()) || udp.getSendQueueCount() > MOST_UNSENT)
      return void totals.dropped++;
    const { success, output } = v.safeParse(Request, text.toString(), { abortEarly: true });
    if (!success) return refuse(page, 'The bridge expected an OSC address and its numbers. Reload the page.');
    tokenBucket.spend(1);
    totals.sent++;
    udp.send(encode(output), onError);
  });
  page.once('close', () => {
    clearInterval(reporter);
    udp.close();
    void claim.release();
  });
}
