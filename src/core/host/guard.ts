// An error while answering a request ends that request's connection, and never the process.
import type { IncomingMessage, RequestListener } from 'node:http';
import type { Duplex } from 'node:stream';
import { messageOf } from '../patch/refusal';
import { printable } from './terminal';

export type UpgradeListener = (request: IncomingMessage, connection: Duplex, head: Buffer) => void;

export function guardRequests(handle: RequestListener): RequestListener {
  return (request, response) => void guarded(() => handle(request, response), response);
}

export function guardUpgrades(handle: UpgradeListener): UpgradeListener {
  return (request, connection, head) => {
    // Node stops listening for a connection's errors when it hands it over.
    connection.on('error', () => {});
    void guarded(() => handle(request, connection, head), connection);
  };
}

async function guarded(answer: () => unknown, connection: { destroy(): void }): Promise<void> {
  try {
    await answer();
  } catch (error) {
    console.error(printable(`A request could not be answered: ${messageOf(error)}`));
    connection.destroy();
  }
}
