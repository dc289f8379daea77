// One port on the workshop's network: HTTPS for the room, and plain HTTP for the page that explains its certificate.
import { once } from 'node:events';
import { createServer as createPlain, type RequestListener } from 'node:http';
import { createServer as createSecure } from 'node:https';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { guardRequests, guardUpgrades, type UpgradeListener } from '../../../core/host/guard';
import { Refusal, messageOf } from '../../../core/patch/refusal';
import { ROOM } from '../limits';
import type { Certificate } from './secrets';

export interface Handlers {
  secure: RequestListener;
  plain: RequestListener;
  upgrade: UpgradeListener;
}

/** The first byte of every TLS connection. */
const TLS_HANDSHAKE = 0x16;
const IDLE_MILLISECONDS = 20_000;

export async function listenTo(
  host: string,
  port: number,
  { cert, key }: Certificate,
  handlers: Handlers,
): Promise<{ port: number; close(): void }> {
  const secure = createSecure({ cert, key, handshakeTimeout: IDLE_MILLISECONDS }, guardRequests(handlers.secure));
  const plain = createPlain(guardRequests(handlers.plain));
  secure.on('upgrade', guardUpgrades(handlers.upgrade));
  for (const server of [secure, plain]) server.setTimeout(IDLE_MILLISECONDS);
  const openSockets = new Map<Socket, string | undefined>();
  const tcpServer = createServer({ noDelay: true }, (socket) => {
    const address = socket.remoteAddress;
    if ([...openSockets.values()].filter((other) => other === address).length >= ROOM.connectionsPerAddress)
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
  tcpServer.maxConnections = ROOM.connections;
  try {
    await once(tcpServer.listen(port, host), 'listening');
  } catch (error) {
    const isBusy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new Refusal(
      isBusy
        ? `Port ${port} is in use at ${host}. Stop that program, or choose a --room-port.`
        : `Cannot serve a room at ${host}, port ${port}: ${messageOf(error)}`,
    );
  }
  // A connection that cannot be accepted, as when the process has no file descriptors left, is that client's loss.
  tcpServer.on('error', () => {});
  return {
    port: (tcpServer.address() as AddressInfo).port,
    close() {
      tcpServer.close();
      for (const socket of openSockets.keys()) socket.destroy();
    },
  };
}
