// A room has two ways in. Participants come over the network with its key, and reach the app and the shelf and nothing
// else. The leader comes from the page on loopback, and is known by that alone.
import { X509Certificate } from 'node:crypto';
import type { IncomingMessage, RequestListener } from 'node:http';
import { isIPv6 } from 'node:net';
import type { Duplex } from 'node:stream';
import { renderANSI } from 'uqr';
import { fromOwnPage } from '../../../core/host/bridge';
import { Folder } from '../../../core/host/network/folder';
import { chooseHost } from '../../../core/host/network/interfaces';
import { listenTo, type Handlers } from '../../../core/host/network/listener';
import {
  loadOrCreateCertificate,
  isKey,
  loadOrCreateKey,
  coversHost,
  readCertificate,
} from '../../../core/host/network/secrets';
import type { Catalog } from '../../../core/node/definition';
import type { PatchFormat } from '../../../core/patch/sections';
import { CERTIFICATE_PATH, ROOM_PATH, type Invitation } from '../protocol';
import { lockFolder } from './lock';
import { RoomMedia } from './media';
import { migrateShelf } from './migrations';
import { RequestDenied, Requests, sendError } from './requests';
import { Shelf } from './shelf';
import { RoomSockets } from './sockets';

export interface RoomOptions {
  folder: string;
  host?: string;
  /** 0 takes any free port. */
  port: number;
  cert?: string;
  key?: string;
  /** Serves the built app. */
  app: RequestListener;
  catalog: Catalog;
  format: PatchFormat;
}

export interface Room {
  invitation: Invitation;
  /** For the terminal. */
  announcement: string;
  /** For the server on loopback. `upgrade` returns false for a socket that is not the room's. */
  leader: { handle: RequestListener; upgrade(...request: Parameters<Handlers['upgrade']>): boolean };
  /** Resolves once the shelf is on disk, and rejects if it cannot be put there. */
  close(): Promise<void>;
}

export async function openRoom(options: RoomOptions): Promise<Room> {
  const host = await chooseHost(options.host);
  const folder = new Folder(options.folder);
  const unlock = lockFolder(folder.path);
  try {
    const room = await serveRoom(folder.prepare(), host, options);
    return { ...room, close: () => room.close().finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}

async function serveRoom(folder: Folder, host: string, options: RoomOptions): Promise<Room> {
  const { app, catalog, format } = options;
  const certificate =
    options.cert && options.key
      ? await readCertificate(options.cert, options.key)
      : await loadOrCreateCertificate(folder, host);
  const key = await loadOrCreateKey(folder, 'room-key');
  const shelf: Shelf = new Shelf(
    await migrateShelf(folder.subfolder('shelf'), catalog, format),
    catalog,
    format,
    (id) => sockets.peopleOn(id) > 0,
  );
  const sockets = new RoomSockets(shelf, () => invitation);
  const requests = new Requests(shelf, new RoomMedia(folder.subfolder('media')), sockets);

  const authorise = (request: IncomingMessage, leader: boolean): void => {
    if (leader && !fromOwnPage(request)) throw new RequestDenied(403, 'Only the leader’s own page may ask here.');
    if (leader) return;
    requests.limitRate(request, 'requests');
    const { authorization = '', 'sec-websocket-protocol': protocols } = request.headers;
    if (!isKey((protocols ?? authorization).split(/[, ]/).at(-1) ?? '', key))
      throw new RequestDenied(403, 'This link is not for this room. Ask the leader for the link again.');
  };
  const handler =
    (leader: boolean): RequestListener =>
    async (request, response) => {
      const route = routeOf(request);
      try {
        if (leader && request.url === '/leading.json') return void response.end('true');
        if (request.url === CERTIFICATE_PATH) {
          // The PEM text may hold the private key too, so the certificate alone is taken out of it.
          const { raw } = new X509Certificate(certificate.cert);
          return void response.writeHead(200, { 'content-type': 'application/x-x509-ca-cert' }).end(raw);
        }
        if (!route) return app(request, response);
        authorise(request, leader);
        if (request.method !== 'POST') throw new RequestDenied(405, 'A room takes POST.');
        await requests.answer(route, request, response, leader);
      } catch (error) {
        sendError(response, error, leader);
      }
    };
  const upgrade = (leader: boolean, request: IncomingMessage, connection: Duplex, head: Buffer): void => {
    try {
      const [verb, id = ''] = routeOf(request) ?? [];
      authorise(request, leader);
      if (verb !== 'shelf' && verb !== 'patch') throw new RequestDenied(404, 'A room has no such socket.');
      sockets.accept(request, connection, head, leader, verb === 'patch' ? requests.entry(id) : undefined);
    } catch (error) {
      const status = `HTTP/1.1 ${error instanceof RequestDenied ? error.status : 400} Refused\r\nConnection: close\r\n\r\n`;
      connection.end(status, () => connection.destroy());
    }
  };

  const listener = await listenTo('room', host, options.port, certificate, {
    secure: handler(false),
    upgrade: (...request) => upgrade(false, ...request),
    app,
  });
  const { fingerprint } = certificate;
  // The link leads to plain HTTP first, since a browser's warning comes before any HTTPS page could explain it.
  const address = `${fingerprint ? 'http' : 'https'}://${isIPv6(host) ? `[${host}]` : host}:${listener.port}`;
  const invitation: Invitation = { link: `${address}/#room=${key}`, fingerprint };
  return {
    invitation,
    announcement: [
      `The room is at ${invitation.link}`,
      `Whoever has that link can read and edit the shelf, which is kept in ${folder.path}.`,
      ...(coversHost(certificate.cert, host)
        ? []
        : [`The certificate is not for ${host}, so browsers will warn. Give the name that it is for as --host.`]),
      ...(process.stdout.isTTY ? [renderANSI(invitation.link, { border: 2 })] : []),
    ].join('\n'),
    leader: {
      handle: handler(true),
      upgrade: (request, ...rest) => routeOf(request) !== undefined && (upgrade(true, request, ...rest), true),
    },
    async close() {
      listener.close();
      sockets.close();
      await shelf.close();
    },
  };
}

function routeOf({ url = '' }: IncomingMessage): string[] | undefined {
  return url.startsWith(`/${ROOM_PATH}`) ? url.slice(1 + ROOM_PATH.length).split('/') : undefined;
}
