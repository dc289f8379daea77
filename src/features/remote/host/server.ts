// The remote's listener. It serves the phone's page to anyone, and the show only to whoever has the key.
import type { IncomingMessage, RequestListener } from 'node:http';
import { isIPv6 } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import envPaths from 'env-paths';
import { renderANSI } from 'uqr';
import * as v from 'valibot';
import type { BridgeRoute } from '../../../core/host/bridge';
import { Folder } from '../../../core/host/network/folder';
import { chooseHost } from '../../../core/host/network/interfaces';
import { PAGE_FILES, PortInUse, listenTo } from '../../../core/host/network/listener';
import { isKey, loadOrCreateCertificate, loadOrCreateKey } from '../../../core/host/network/secrets';
import { TokenBucket } from '../../../core/token-bucket';
import { REMOTE_PATH } from '../protocol';
import { ShowPages } from './pages';

export interface RemoteOptions {
  host?: string;
  remotePort?: number;
}

const USUAL_PORT = 7472;
const LONGEST_REQUEST = 2048;
/** For each address. */
const REQUESTS = { perSecond: 60, burst: 200 };
const HEADERS = {
  'content-type': 'application/json',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};
const REQUEST = v.pipe(
  v.string(),
  v.parseJson(),
  v.strictObject({ move: v.optional(v.strictObject({ target: v.string(), value: v.pipe(v.number(), v.finite()) })) }),
);

export async function openRemote(options: RemoteOptions, app: RequestListener): Promise<BridgeRoute> {
  const host = await chooseHost(options.host);
  const folder = new Folder(join(envPaths('fieldwork', { suffix: '' }).data, 'remote'));
  const certificate = await loadOrCreateCertificate(folder, host);
  const key = await loadOrCreateKey(folder, 'key');
  const pages = new ShowPages();
  const buckets = new Map<string | undefined, TokenBucket>();

  /** Returns the status with which to refuse the request, if there is one. */
  const refusalOf = ({ socket, headers, method, url }: IncomingMessage): number | undefined => {
    const bucket = buckets.get(socket.remoteAddress) ?? new TokenBucket(REQUESTS.perSecond, REQUESTS.burst);
    buckets.set(socket.remoteAddress, bucket);
    if (!bucket.has(performance.now())) return 429;
    bucket.spend(1);
    if (!isKey(headers.authorization?.split(' ').at(-1) ?? '', key)) return 403;
    if (url !== REMOTE_PATH || method !== 'POST') return 404;
    return Number(headers['content-length']) <= LONGEST_REQUEST ? undefined : 413;
  };
  const secure: RequestListener = async (request, response) => {
    if (request.url === '/') return app(Object.assign(request, { url: '/remote.html' }), response);
    if (PAGE_FILES.test(request.url ?? '')) return app(request, response);
    const refusal = refusalOf(request);
    const asked = refusal ? undefined : v.safeParse(REQUEST, await text(request).catch(() => ''));
    if (!asked?.success) return void response.writeHead(refusal ?? 400, { connection: 'close' }).end();
    const state = await pages.ask(asked.output.move);
    response.writeHead(200, HEADERS).end(JSON.stringify(state));
  };
  const listen = (port: number): ReturnType<typeof listenTo> =>
    listenTo('remote', host, port, certificate, { secure, app, upgrade: (_, connection) => void connection.destroy() });
  const listener = await listen(options.remotePort ?? USUAL_PORT).catch((error: unknown) =>
    error instanceof PortInUse && options.remotePort === undefined ? listen(0) : Promise.reject(error),
  );
  const link = `http://${isIPv6(host) ? `[${host}]` : host}:${listener.port}/#remote=${key}`;
  return {
    announcement: [
      `The remote is at ${link}`,
      `Whoever has that link can play the show. To change its key, delete ${join(folder.path, 'key')}.`,
      `Its certificate’s SHA-256 fingerprint is ${certificate.fingerprint}.`,
      ...(process.stdout.isTTY ? [renderANSI(link, { border: 2 })] : []),
    ].join('\n'),
    take: (socket, request) => pages.take(socket, request),
    close: async () => listener.close(),
  };
}
