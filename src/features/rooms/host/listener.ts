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
const HANDSHAKE = 0x16;
const SILENCE_MILLISECONDS = 20_000;

export async function listenTo(
  host: string,
  port: number,
  { cert, key }: Certificate,
  handlers: Handlers,
): Promise<{ port: number; close(): void }> {
  const secure = createSecure({ cert, key, handshakeTimeout: SILENCE_MILLISECONDS }, guardRequests(handlers.secure));
  const plain = createPlain(guardRequests(handlers.plain));
  secure.on('upgrade', guardUpgrades(handlers.upgrade));
  for (const server of [secure, plain]) server.setTimeout(SILENCE_MILLISECONDS);
  const open = new Map<Socket, string | undefined>();
  const door = createServer({ noDelay: true }, (socket) => {
    const address = socket.remoteAddress;
    if ([...open.values()].filter((other) => other === address).length >= ROOM.connectionsPerAddress)
      return void socket.destroy();
    const silence = setTimeout(() => socket.destroy(), SILENCE_MILLISECONDS);
    open.set(socket, address);
    socket.on('error', () => {}).on('close', () => (open.delete(socket), clearTimeout(silence)));
    socket.once('data', (first) => {
      clearTimeout(silence);
      socket.pause().unshift(first);
      (first[0] === HANDSHAKE ? secure : plain).emit('connection', socket);
      process.nextTick(() => socket.resume());
    });
  });
  door.maxConnections = ROOM.connections;
  try {
    await once(door.listen(port, host), 'listening');
  } catch (error) {
    const isBusy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new Refusal(
      isBusy
        ? `Port ${port} is in use at ${host}. Stop that program, or choose a --room-port.`
        : `Cannot serve a room at ${host}, port ${port}: ${messageOf(error)}`,
    );
  }
  // A connection that cannot be accepted, as when the process has no file descriptors left, is that client's loss.
  door.on('error', () => {});
  return {
    port: (door.address() as AddressInfo).port,
    close() {
      door.close();
      for (const socket of open.keys()) socket.destroy();
    },
  };
}
