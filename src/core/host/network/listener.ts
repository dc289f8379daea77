// One port on a local network: HTTPS, and plain HTTP for the page that explains its certificate.
import { once } from 'node:events';
import { createServer as createPlain, type RequestListener } from 'node:http';
import { createServer as createSecure } from 'node:https';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { Refusal, messageOf } from '../../patch/refusal';
import { guardRequests, guardUpgrades, type UpgradeListener } from '../guard';
import type { Certificate } from './secrets';

export interface Handlers {
  secure: RequestListener;
  /** Serves the built app, of which plain HTTP gets the join page alone. */
  app: RequestListener;

  upgrade: UpgradeListener;
}

/** The first byte of every TLS connection. */
const TLS_HANDSHAKE = 0x16;
const IDLE_MILLISECONDS = 20_000;
const MOST_CONNECTIONS = 2000;
export const MOST_CONNECTIONS_PER_ADDRESS = 100;

/** The files that the join page loads. Nothing else is served over plain HTTP. */
export const PAGE_FILES = /^\/(icon\.svg|assets\/[\w.-]+)$/;

export class PortInUse extends Refusal {}

/** `what` is the thing served, whose port has the option of that name. */
export async function listenTo(
  what: 'room' | 'remote',
  host: string,
  port: number,
  { cert, key }: Certificate,
  handlers: Handlers,
): Promise<{ port: number; close(): void }> {
  const secure = createSecure({ cert, key, handshakeTimeout: IDLE_MILLISECONDS }, guardRequests(handlers.secure));
  const plain = createPlain(
    guardRequests((request, response) => {
      if (request.url === '/') request.url = '/join.html';
      else if (!PAGE_FILES.test(request.url ?? '')) return void response.writeHead(404).end();
      handlers.app(request, response);
    }),
  );
  secure.on('upgrade', guardUpgrades(handlers.upgrade));
  for (const server of [secure, plain]) server.setTimeout(IDLE_MILLISECONDS);
  const openSockets = new Map<Socket, string | undefined>();
  const tcpServer = createServer({ noDelay: true }, (socket) => {
    const address = socket.remoteAddress;
    if ([...openSockets.values()].filter((other) => other === address).length >= MOST_CONNECTIONS_PER_ADDRESS)
      return void socket.destroy();
    const idleTimer = setTimeout(() => socket.destroy(), IDLE_MILLISECONDS);
    openSockets.set(socket, address);
    socket.on('error', () => {}).on('close', () => (openSockets.delete(socket), clearTimeout(idleTimer)));
    socket.once('data', (firstChunk) => {
      clearTimeout(idleTimer);
      socket.pause().unshift(firstChunk);
      (firstChunk[0] === TLS_HANDSHAKE ? secure : plain).emit('connection', socket);
      process.nextTick(() => socket.resume());
    });
  });
  tcpServer.maxConnections = MOST_CONNECTIONS;
  try {
    await once(tcpServer.listen(port, host), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE')
      throw new PortInUse(`Port ${port} is in use at ${host}. Stop that program, or choose a --${what}-port.`);
    throw new Refusal(`Cannot serve a ${what} at ${host}, port ${port}: ${messageOf(error)}`);
  }
  // A connection that cannot be accepted, as when the process has no file descriptors left, is that client's loss.
  // Whoever uses the listener keeps the process alive, so a failure elsewhere ends it.
  tcpServer.on('error', () => {}).unref();
  return {
    port: (tcpServer.address() as AddressInfo).port,
    close() {
      tcpServer.close();
      for (const socket of openSockets.keys()) socket.destroy();
    },
  };
}
