// A real room on loopback, with pages in Node that join it as the editor does.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { runnerImport } from 'vite';
import { WebSocket } from 'ws';
import { Doc } from 'yjs';
import { bridgeRoutes } from '../../src/apps/cli/features';
import { format } from '../../src/apps/format';
import { folder, listen } from '../../src/core/host/server';
import { connect } from '../../src/features/rooms/connection';
import { openRoom } from '../../src/features/rooms/host/server';
import { SOCKET_PROTOCOL } from '../../src/features/rooms/protocol';
import { SharedHistory } from '../../src/features/rooms/shared-history';

/** Only Vite can gather the nodes. */
const { catalog } = process.env.VITEST
  ? await import('../../src/apps/catalog')
  : (await runnerImport('./src/apps/catalog.ts')).module;

export class TestRoom {
  home = mkdtempSync(join(tmpdir(), 'fieldwork-room-'));
  folder = join(this.home, 'room');
  port = 0;
  #members = new Set();

  /** It comes back on the same port. */
  async start(options = {}) {
    const app = folder('dist/app');
    this.room = await openRoom({
      folder: this.folder,
      host: '127.0.0.1',
      port: this.port,
      app,
      catalog,
      format,
      ...options,
    });
    const { handle, upgrade } = this.room.leader;
    this.site = await listen(handle, 0, { routes: await bridgeRoutes(), upgrade });
    const link = new URL(this.room.invitation.link);
    this.port = Number(link.port);
    this.key = link.hash.slice('#room='.length);
    this.ca = readFileSync(options.cert ?? join(this.folder, 'certificate.pem'));
    return this;
  }

  async stop() {
    await Promise.all([this.room.close(), this.site.close()]);
  }

  async dispose() {
    for (const member of this.#members) member.leave();
    await this.stop();
    rmSync(this.home, { recursive: true });
  }

  /** As a participant with the key, unless told otherwise. */
  async ask(path, { body, leader = false, key = this.key, headers = {}, method = 'POST', plain = leader } = {}) {
    const { port, origin } = leader ? new URL(this.site.url) : this;
    const own = leader ? { origin, host: `localhost:${port}` } : key ? { authorization: `Bearer ${key}` } : {};
    const options = {
      host: '127.0.0.1',
      port,
      path,
      method,
      ca: this.ca,
      agent: false,
      headers: { ...own, ...headers },
    };
    const request = (plain ? plainRequest : secureRequest)(options);
    const [response] = await once(request.end(body), 'response');
    request.on('error', () => {});
    const bytes = await buffer(response);
    return { status: response.statusCode, headers: response.headers, bytes, text: String(bytes) };
  }

  async put(patch, parent = '') {
    return (await this.ask(`/room/put/${parent}`, { body: JSON.stringify(patch) })).text;
  }

  async json(path) {
    return JSON.parse((await this.ask(path)).text);
  }

  socket(path, { leader = false, key = this.key, origin } = {}) {
    const url = leader ? this.site.url.replace('http://localhost', 'ws://127.0.0.1') : `wss://127.0.0.1:${this.port}/`;
    const protocols = leader || !key ? [SOCKET_PROTOCOL] : [SOCKET_PROTOCOL, key];
    origin ??= leader ? new URL(url).origin.replace('ws', 'http') : undefined;
    return new WebSocket(url + path, protocols, { ca: this.ca, origin }).on('error', () => {});
  }

  /** Resolves once it has the patch. */
  async join(id, options = {}) {
    const doc = new Doc();
    const member = { doc, history: new SharedHistory(doc, catalog, format), refusals: [], synced: false };
    const open = () => (member.socket = this.socket(`room/patch/${id}`, options));
    const place = {
      protocol: 'hocuspocus',
      url: 'wss://127.0.0.1',
      name: id,
      Socket: function () {
        return open();
      },
    };
    member.connect = () =>
      new Promise((resolve) => {
        member.connection = connect(doc, place, {
          synced: (synced) => (member.synced = synced) && resolve(),
          refused: (reason) => member.refusals.push(reason),
        });
      });
    member.drop = () => member.connection.close();
    member.leave = () => (this.#members.delete(member), member.drop(), doc.destroy());
    this.#members.add(member);
    await member.connect();
    member.history.catchUp();
    return member;
  }
}
