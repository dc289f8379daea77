// Malformed traffic against each listener of a real server process, on loopback.

import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect as connectSecurely } from 'node:tls';
import alea from 'alea';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { BRIDGE_PATH } from '../../../src/core/bridge-protocol';
import { withMedia } from '../../../src/core/host/media';
import { POLICY } from '../../../src/core/host/policy';
import { folder, listen } from '../../../src/core/host/server';
import { startServer } from '../../support/serve';

const HOST = '127.0.0.1';
const REQUESTS = 400;
const home = mkdtempSync(join(tmpdir(), 'fieldwork-listeners-'));
let server;
let media;
let entry;

beforeAll(async () => {
  server = await startServer({ room: home });
  media = await listen(withMedia(new Map([['clip', new Blob(['0123456789'])]]), folder('dist/app')), 0);
  const body = JSON.stringify({ format: 'fieldwork', version: 1, nodes: {} });
  entry = await (await fetch(`${origin()}/room/put/`, { method: 'POST', headers: { origin: origin() }, body })).text();
});
afterAll(async () => {
  await Promise.all([server.stop(), media.close()]);
  rmSync(home, { recursive: true });
});

const origin = (port = server.port) => `http://${HOST}:${port}`;
const bytesOf = (random, most) => Buffer.from(Array.from({ length: random() * most }, () => random() * 256));

/** Resolves with the start of the answer, or with nothing if the server waits for more or hangs up. */
function exchange(open, bytes, { hangsUp = false, timeout = 40 } = {}) {
  return new Promise((resolve) => {
    const socket = open(() => {
      socket.write(bytes, () => hangsUp && socket.destroy());
      setTimeout(() => socket.destroy(), timeout);
    });
    socket.on('error', () => {}).on('close', () => resolve(''));
    socket.once('data', (answer) => (resolve(String(answer)), socket.destroy()));
  });
}

function malformed(random, port) {
  const any = (...options) => options[Math.floor(random() * options.length)];
  const verb = any('shelf', 'patch', 'put', 'media', 'put-media', 'admit-media', 'put-picture', 'parent', 'picture');
  const path = any(
    '/',
    '/icon.svg',
    '/icon.svg',
    '/media/clip',
    '/assets',
    '/assets/',
    '/leading.json',
    `/${BRIDGE_PATH}`,
    '/%',
    '/%00',
    '/%c0%af',
    '/../../x',
    '//',
    '/\\',
    '*',
    'http://[',
    `/${'a'.repeat(5000)}`,
    '/icon.svg/x',
    ...Array.from({ length: 6 }, () => `/room/${verb}/${any(entry, '', '-1', 'NaN', '__proto__', '..', '%')}`),
  );
  const body = any(bytesOf(random, 200), 'null', '[]', '{"format":"fieldwork","version":1,"nodes":7}', '');
  const upgrade = `Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: ${any(13, 13, 'x')}`;
  const headers = [
    `Range: ${any('bytes=5-2', 'bytes=-', 'bytes=-0', 'bytes=--5', 'bytes=1e99-', 'bytes=0-1,5-2', 'lines=1', '=')}`,
    `Content-Length: ${any(body.length, body.length, -1, 1e12, 'x')}`,
    `${upgrade}\r\nSec-WebSocket-Key: ${any('AAAAAAAAAAAAAAAAAAAAAA==', 'AAAAAAAAAAAAAAAAAAAAAA==', '')}`,
    any('If-None-Match: *', 'If-Range: "', 'If-Match: x', 'If-Modified-Since: 0', 'Expect: 100-continue'),
    any('Transfer-Encoding: chunked', 'Accept-Encoding: ;', `Sec-WebSocket-Protocol: ,, ${server.key}`),
  ].filter(() => random() < 0.35);
  const head = [
    `${any('GET', 'GET', 'GET', 'POST', 'POST', 'HEAD', 'CONNECT', 'OPTIONS')} ${path} HTTP/1.${any(1, 1, 1, 0)}`,
    `Host: ${random() < 0.95 ? `${HOST}:${port}` : any('', '[', 'localhost:99999')}`,
    ...(random() < 0.8 ? [`Origin: ${origin(port)}`, `Authorization: Bearer ${server.key}`] : []),
    ...headers,
  ];
  const request = Buffer.concat([Buffer.from(`${head.join('\r\n')}\r\n\r\n`), Buffer.from(body)]);
  if (random() < 0.15) request[Math.floor(random() * request.length)] = random() * 256;
  return random() < 0.05 ? bytesOf(random, 300) : request;
}

const plain = (port) => (ready) => connect(port, HOST, ready);
const LISTENERS = {
  'the editor’s': () => [server.port, plain(server.port)],
  'a render’s': () => [new URL(media.url).port, plain(new URL(media.url).port)],
  'a room’s plain': () => [server.roomPort, plain(server.roomPort)],
  'a room’s secure': () => [
    server.roomPort,
    (ready) => connectSecurely(server.roomPort, HOST, { rejectUnauthorized: false }, ready),
  ],
};

test.each(Object.keys(LISTENERS))('%s listener outlives malformed requests', async (name) => {
  const [port, open] = LISTENERS[name]();
  const random = alea(name);
  const ask = (header) =>
    exchange(open, `GET /icon.svg HTTP/1.1\r\nHost: ${HOST}:${port}\r\n${header}\r\n\r\n`, { timeout: 20_000 });
  expect(await ask('Range: bytes=5-2')).toMatch(/^HTTP\/1.1 416/);
  for (let sent = 0; sent < REQUESTS; sent += 10)
    await Promise.all(
      Array.from({ length: 10 }, () => exchange(open, malformed(random, port), { hangsUp: random() < 0.2 })),
    );
  expect(await ask('Accept: */*')).toMatch(/^HTTP\/1.1 200/);
  expect([server.child.exitCode, server.errors]).toEqual([null, '']);
});

async function socketTo(path) {
  const socket = new WebSocket(`ws://${HOST}:${server.port}/${path}`, { origin: origin() }).on('error', () => {});
  await once(socket, 'open');
  return socket;
}

test('the sockets of the bridge and of a room outlive malformed messages', async () => {
  const random = alea('sockets');
  // A message to a patch begins with its id and a kind, and is read only after a greeting.
  const framed = (...rest) =>
    Buffer.concat([Buffer.from([entry.length]), Buffer.from(entry), ...rest.map(Buffer.from)]);
  for (let round = 0; round < 150; round++) {
    const socket = await socketTo([BRIDGE_PATH, 'room/shelf'][round % 6] ?? `room/patch/${entry}`);
    const tail = bytesOf(random, 12).map((byte) => byte % (round % 2 ? 4 : 256));
    if (round % 6 > 1) socket.send(framed([2, 0, 0]));
    socket.send(framed(round % 4 ? [0, round % 3, tail.length] : [random() * 9], tail));
    socket.send(['null', '{"osc":"in","port":-1}', bytesOf(random, 40)][round % 3]);
    await once(socket, 'close');
  }
  expect((await fetch(origin())).status).toBe(200);
  expect([server.child.exitCode, server.errors]).toEqual([null, '']);
});

test('a worker’s script comes with the policy as a header', async () => {
  const worker = readdirSync('dist/app/assets').find((name) => name.startsWith('worker-'));
  for (const url of [`${origin()}/assets/${worker}`, `${origin()}/sw.js`, `${origin(server.roomPort)}/`])
    expect((await fetch(url)).headers.get('content-security-policy')).toBe(POLICY);
});
