// A web server on loopback that answers only to its own name.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import send from 'send';
import { Bridge, type BridgeRoute } from './bridge';
import { guardRequests, guardUpgrades } from './guard';
import { POLICY } from './policy';

export interface Site {
  url: string;
  /** Closes the bridge's sockets of the pages that are connected now. */
  hangUp(): void;
  /** Resolves once all that the bridge was sending has ended. */
  close(): Promise<void>;
}

/** Files are looked up on each request, so that a rebuild does not need a restart. */
export function folder(root: string): RequestListener {
  return (request, response) => {
    const [path = '/'] = (request.url ?? '/').split('?');
    response.setHeader('Content-Security-Policy', POLICY);
    send(request, path, { root, extensions: ['html'] })
      .on('error', ({ status = 500, headers }: { status?: number; headers?: OutgoingHttpHeaders }) => {
        if (response.headersSent) return void response.destroy();
        response.removeHeader('Content-Length');
        // A path that leads out of the folder is answered like any other that is not there.
        response.writeHead(status === 403 ? 404 : status, headers).end();
      })
      .pipe(response);
  };
}

export interface ListenOptions {
  /** With routes, the site's own page can use the bridge. */
  routes?: readonly BridgeRoute[];
  /** Is offered each WebSocket before the bridge is. Returns whether it has taken the connection. */
  upgrade?(request: IncomingMessage, connection: Duplex, head: Buffer): boolean;
}

/** Port 0 takes any free port. */
export async function listen(handle: RequestListener, port: number, options: ListenOptions = {}): Promise<Site> {
  const server = createServer(
    guardRequests((request, response) => {
      // Another site can point its own name at loopback, and would then pass for this origin.
      if (/^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(request.headers.host ?? '')) handle(request, response);
      else response.writeHead(403).end('Fieldwork answers to localhost only.\n');
    }),
  );
  const bridge = options.routes && new Bridge(options.routes);
  if (bridge)
    server.on(
      'upgrade',
      guardUpgrades(
        (request, connection, head) =>
          options.upgrade?.(request, connection, head) || bridge.upgrade(request, connection, head),
      ),
    );
  await once(server.listen(port, '127.0.0.1'), 'listening');
  // A connection that cannot be accepted, as when the process has no file descriptors left, is that client's loss.
  server.on('error', () => {});
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}/`,
    hangUp: () => bridge?.hangUp(),
    async close() {
      server.close().closeAllConnections();
      await bridge?.close();
    },
  };
}
