// The real bridge, pages that talk to it, and receivers, all on loopback and all closed when the test ends.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { vi, type TestContext } from 'vitest';
import { WebSocket } from 'ws';
import { bridgeRoutes } from '../../../src/apps/cli/features';
import { listen } from '../../../src/core/host/server';

export function until<T>(condition: () => T) {
  return vi.waitUntil(condition, { timeout: 30_000, interval: 10 });
}

export async function bench({ onTestFinished }: TestContext, options = { bridge: true }) {
  const site = await listen((_, response) => response.end(), 0, {
    routes: options.bridge ? await bridgeRoutes(options) : undefined,
  });
  onTestFinished(() => site.close());
  const { port, origin } = new URL(site.url);

  function connect(headers: Record<string, string> = { origin }, path = 'bridge') {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/${path}`, {
      headers: { host: `localhost:${port}`, ...headers },
    });
    return socket.on('error', () => {});
  }

  /** A string or bytes go as they are, and anything else as JSON. */
  async function page(request?: unknown) {
    const socket = connect();
    const received = [];
    socket.on('message', (text) => received.push(JSON.parse(String(text))));
    const closed = new Promise((resolve) => socket.on('close', resolve));
    await once(socket, 'open');
    if (request)
      socket.send(typeof request === 'string' || Buffer.isBuffer(request) ? request : JSON.stringify(request));
    const reports = (state: string) => until(() => received.at(-1)?.state === state && received.at(-1));
    return { socket, received, closed, reports };
  }

  async function udp(wanted = 0) {
    const socket = createSocket('udp4');
    const packets: Buffer[] = [];
    socket.on('message', (packet) => packets.push(packet));
    await once(socket.bind(wanted, '127.0.0.1'), 'listening');
    let open = true;
    const close = async () => {
      if (open) await once(socket.close(), 'close');
      open = false;
    };
    onTestFinished(close);
    return { socket, packets, port: socket.address().port, close };
  }

  async function tcp(wanted = 0, pauseOnConnect = false) {
    const connections: { socket: Socket; bytes: Buffer }[] = [];
    const server = createServer({ pauseOnConnect }, (socket) => {
      const connection = { socket, bytes: Buffer.alloc(0) };
      connections.push(connection);
      socket.on('error', () => {}).on('data', (data) => (connection.bytes = Buffer.concat([connection.bytes, data])));
    });
    await once(server.listen(wanted, '127.0.0.1'), 'listening');
    const close = () => {
      server.close();
      for (const { socket } of connections) socket.destroy();
    };
    onTestFinished(close);
    return { connections, port: (server.address() as AddressInfo).port, close };
  }

  return { site, port, origin, connect, page, udp, tcp };
}
