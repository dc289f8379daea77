// Listens for OSC over UDP for as long as a page holds its socket, and hands that page the messages.
import { isIPv4 } from 'node:net';
import type { WebSocket } from 'ws';
import { codeOf } from '../../../core/host/network-errors';
import { refuse } from '../../../core/host/refuse';
import { bindUdp } from '../../../core/host/udp-socket';
import { Refusal, messageOf } from '../../../core/patch/refusal';
import { Inbox } from '../inbox';
import type { Delivery } from '../message';

/** How often changed counts are sent to the page when there is no message to carry them. */
const REPORT_MILLISECONDS = 250;
const HOST_ADVICE = "Give --osc-host one of this machine's IPv4 addresses, or 0.0.0.0 for all of them.";

export function checkOscHost(host: string): void {
  if (!isIPv4(host)) throw new Refusal(`"${host}" is not an IPv4 address. ${HOST_ADVICE}`);
}

function explainBind(error: unknown, host: string, port: number): string {
  if (error instanceof Refusal) return error.message;
  switch (codeOf(error)) {
    case 'EADDRINUSE':
      return `UDP port ${port} is in use by another program or another Fieldwork tab. Stop that, or choose another port.`;
    case 'EADDRNOTAVAIL':
      return `This machine has no address ${host}. ${HOST_ADVICE}`;
    case 'EACCES':
      return `This user may not listen on port ${port}. Choose one above 1023.`;
    default:
      return `Cannot listen for OSC at ${host}:${port}: ${messageOf(error)}`;
  }
}

export async function receiveOsc(page: WebSocket, host: string, port: number): Promise<void> {
  let udp;
  try {
    checkOscHost(host);
    udp = await bindUdp(host, port);
  } catch (error) {
    return refuse(page, explainBind(error, host, port));
  }
  if (page.readyState !== page.OPEN) return void udp.close();

  const inbox = new Inbox();
  let awaitingAck = false;
  let reportedCounts = '';
  let timer: NodeJS.Timeout | undefined;

  function deliver(withCounts = false): void {
    if (awaitingAck) return;
    const messages = inbox.take(Date.now());
    const { counts, fault, nextDue } = inbox;
    clearTimeout(timer);
    if (nextDue !== undefined) timer = setTimeout(deliver, Math.max(1, nextDue - Date.now()));
    if (messages.length === 0 && (!withCounts || JSON.stringify(counts) === reportedCounts)) return;
    awaitingAck = true;
    reportedCounts = JSON.stringify(counts);
    page.send(JSON.stringify({ host, counts, fault, messages } satisfies Delivery));
  }

  const reporter = setInterval(() => deliver(true), REPORT_MILLISECONDS);
  udp.on('message', (packet, from) => {
    inbox.receive(packet, `${from.address}:${from.port}`, Date.now());
    deliver();
  });
  page.on('message', () => {
    awaitingAck = false;
    deliver();
  });
  page.once('close', () => {
    clearInterval(reporter);
    clearTimeout(timer);
    udp.close();
  });
  deliver(true);
}
