import { createHash, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { join } from 'node:path';
import alea from 'alea';
import * as encoding from 'lib0/encoding';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import * as Y from 'yjs';
import { format } from '../../../src/apps/format';
import { chooseHost } from '../../../src/core/host/network/interfaces';
import { MOST_CONNECTIONS_PER_ADDRESS } from '../../../src/core/host/network/listener';
import { coversHost } from '../../../src/core/host/network/secrets';
import { addNode, connect, moveNode, removeNodes, setParam } from '../../../src/core/patch/edits';
import { readPatch } from '../../../src/core/patch/parse';
import { ROOM } from '../../../src/features/rooms/limits';
import { patchOf, rig } from '../../support/rig';
import { TestRoom } from '../../support/room';

const PATCH = patchOf(
  { noise: { type: 'generator/noise' }, screen: { type: 'output/screen', inputs: { source: 'noise.out' } } },
  { title: 'Clouds', author: 'Ana' },
);
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });
const scaleOf = ({ history }) => history.patch.nodes.noise.params?.scale;
const scale = ({ history }, value) => history.edit((patch) => setParam(patch, 'noise', 'scale', value));
const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');
const statusOf = async (socket) => (await once(socket, 'unexpected-response'))[1].statusCode;

let room;
beforeAll(async () => (room = await new TestRoom().start()));
afterAll(() => room.dispose());

describe('the choice of interface', () => {
  const v4 = (address, internal = false) => ({ address, family: 'IPv4', internal });
  const one = { lo: [v4('127.0.0.1', true)], en0: [{ address: 'fe80::1', family: 'IPv6' }, v4('192.0.2.5')] };
  const two = { ...one, vpn: [v4('198.51.100.7')] };

  test('takes the only network, or what --host names', async () => {
    expect(await chooseHost(undefined, one, null)).toBe('192.0.2.5');
    expect(await chooseHost('vpn', two, null)).toBe('198.51.100.7');
    expect(await chooseHost('127.0.0.1', two, null)).toBe('127.0.0.1');
  });

  test('asks among several until it is answered, and guesses nothing', async () => {
    const answers = ['', '9', '2'];
    expect(await chooseHost(undefined, two, async () => answers.shift())).toBe('198.51.100.7');
    await expect(chooseHost(undefined, two, null)).rejects.toThrow(/--host: 192.0.2.5 \(en0\), 198.51.100.7 \(vpn\)/);
    await expect(chooseHost(undefined, { lo: one.lo }, null)).rejects.toThrow(/no network/);
    for (const host of ['0.0.0.0', '::', '0', '0x0', '', '192.0.2.99'])
      await expect(chooseHost(host, two, null)).rejects.toThrow(/not an address of this machine/);
  });
});

describe('who may ask what', () => {
  let id;
  beforeAll(async () => (id = await room.put(PATCH)));

  test('nothing of the room is readable without the key', async () => {
    for (const key of ['', 'wrong', room.key.slice(0, -1), `${room.key}x`]) {
      for (const path of ['shelf', `patch/${id}`, `picture/${id}`, `media/${hashOf('')}`, 'put/'])
        expect((await room.ask(`/room/${path}`, { key })).status).toBe(403);
      for (const path of ['shelf', `patch/${id}`])
        expect(await statusOf(room.socket(`room/${path}`, { key }))).toBe(403);
    }
    expect((await room.json('/room/shelf')).entries).toMatchObject([{ id, title: 'Clouds', author: 'Ana' }]);
  });

  test('plain HTTP gives the join page, and takes no key', async () => {
    expect(room.room.invitation.link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#room=[\w-]{24}$/);
    expect((await room.ask('/', { plain: true, method: 'GET' })).text).toMatch(/browser will warn/);
    for (const path of ['/room/shelf', '/index.html']) expect((await room.ask(path, { plain: true })).status).toBe(404);
  });

  test('the key reaches neither the bridge nor the leader’s files', async () => {
    for (const origin of [undefined, new URL(room.site.url).origin])
      expect(await statusOf(room.socket('bridge', { origin }))).toBe(404);
    for (const path of [
      '/room-key',
      '/../../package.json',
      '/%2e%2e/%2e%2e/package.json',
      '/room/media/..%2Froom-key',
      '/room/picture/../room-key',
    ])
      expect((await room.ask(path, { method: path.startsWith('/room/') ? 'POST' : 'GET' })).status, path).toBe(404);
    const bridge = room.socket('bridge', { leader: true });
    await once(bridge, 'open');
    bridge.terminate();
  });

  test('the leader’s powers come from the page on loopback, and never from the key', async () => {
    const participant = `https://127.0.0.1:${room.port}`;
    for (const verb of ['lock', 'unlock', 'project', 'unproject', 'remove', 'put-back']) {
      const path = `/room/${verb}/${id}`;
      expect((await room.ask(path, { headers: { origin: new URL(room.site.url).origin } })).status).toBe(403);
      const headers = { origin: participant, authorization: `Bearer ${room.key}` };
      expect((await room.ask(path, { leader: true, headers })).status).toBe(403);
    }
    expect(await statusOf(room.socket('room/shelf', { leader: true, origin: participant }))).toBe(403);
    expect((await room.ask('/leading.json', { method: 'GET' })).text.trim()).toBe('false');
    await room.ask(`/room/project/${id}`, { leader: true });
    expect((await room.json('/room/shelf')).projected).toBe(id);
  });

  test('media is kept only under its true hash, and is never served as a page', async () => {
    const body = '<script>1</script>';
    for (const claimed of [hashOf('other'), '..%2Froom-key'])
      expect((await room.ask(`/room/put-media/${claimed}`, { body })).text).toMatch(/does not match its hash/);
    expect(readdirSync(join(room.folder, 'media'))).toEqual([]);
    await room.ask(`/room/put-media/${hashOf(body)}`, { body });
    expect(await room.ask(`/room/media/${hashOf(body)}`)).toMatchObject({
      text: body,
      headers: { 'content-type': 'application/octet-stream', 'x-content-type-options': 'nosniff' },
    });
  });

  test('what is too large or no patch is refused with the cause', async () => {
    const sized = (path, bytes) => room.ask(path, { headers: { 'content-length': bytes } });
    expect((await sized('/room/put/', ROOM.patchBytes + 1)).text).toMatch(/the limit is 4 MB/);
    expect((await sized(`/room/put-media/${hashOf('')}`, ROOM.mediaFileBytes + 1)).text).toMatch(/limit is 256 MB/);
    expect((await room.ask('/room/put/', { body: '{' })).status).toBe(400);
    expect(await room.put({ ...PATCH, nodes: { a: {} } })).toMatch(/nodes.a.type is missing/);
    expect((await room.ask(`/room/put-picture/${id}`, { body: '<svg/>' })).text).toMatch(/not a JPEG/);
  });
});

test('a lock is kept by the server, and what it held back merges once it is lifted', async () => {
  const id = await room.put(PATCH);
  const [leader, ana, ben] = await Promise.all([room.join(id, { leader: true }), room.join(id), room.join(id)]);
  await room.ask(`/room/lock/${id}`, { leader: true });
  scale(ana, 9);
  ana.drop();
  await ana.connect();
  leader.history.edit((patch) => (patch.title = 'Locked'));
  await eventually(() => expect([ana, ben].map(({ history }) => history.patch.title)).toEqual(['Locked', 'Locked']));
  expect([leader, ben].map(scaleOf)).toEqual([undefined, undefined]);
  expect((await room.json(`/room/patch/${id}`)).nodes.noise.params).toBeUndefined();
  await room.ask(`/room/unlock/${id}`, { leader: true });
  await eventually(() => expect([leader, ben].map(scaleOf)).toEqual([9, 9]));
  for (const member of [leader, ana, ben]) member.leave();
});

test('a patch that is taken off the shelf can be put back, with its last edit', async ({ onTestFinished }) => {
  const own = await new TestRoom().start();
  onTestFinished(() => own.dispose());
  const id = await own.put(PATCH);
  const ana = await own.join(id);
  const ben = await own.join(id);
  scale(ana, 5);
  await eventually(() => expect(scaleOf(ben)).toBe(5));
  for (const member of [ana, ben]) member.leave();
  await own.ask(`/room/remove/${id}`, { leader: true });
  expect(await own.json('/room/shelf')).toMatchObject({ entries: [], removed: { id, title: 'Clouds' } });
  await own.ask(`/room/put-back/${id}`, { leader: true });
  expect(await own.json('/room/shelf')).not.toHaveProperty('removed');
  await own.stop();
  await own.start();
  expect((await own.json(`/room/patch/${id}`)).nodes.noise.params).toEqual({ scale: 5 });
});

describe('only its sender loses the connection for', () => {
  let id, ana, ben;
  beforeAll(async () => {
    id = await room.put(PATCH);
    ana = await room.join(id);
    ben = await room.join(id);
  });
  const frame = (...parts) =>
    encoding.encode((encoder) => {
      for (const part of parts) {
        if (typeof part === 'number') encoding.writeVarUint(encoder, part);
        else if (typeof part === 'string') encoding.writeVarString(encoder, part);
        else encoding.writeVarUint8Array(encoder, part);
      }
    });
  const update = (write) => {
    const doc = new Y.Doc();
    write(doc.getMap('nodes'));
    return frame(id, 0, 2, Y.encodeStateAsUpdate(doc));
  };
  const presence = (client, state) => frame(id, 1, frame(1, client, 1, JSON.stringify(state)));
  const nest = (map, depth) => depth > 0 && nest(map.set('odd', new Y.Map()), depth - 1);
  const megabytes = (count, key) => update((nodes) => nodes.set(key, 'x'.repeat(count << 20)));
  const cases = {
    'an oversized message': [1009, () => [Buffer.alloc(ROOM.documentBytes + 2048)]],
    noise: [/malformed|another patch/, () => [Buffer.from([255, 255, 255])]],
    'an update that is cut short': [/malformed/, () => [frame(id, 0, 2, Uint8Array.of(1, 5, 3))]],
    'another patch’s name': [/another patch/, () => [frame('other', 0, 0, Uint8Array.of(0))]],
    'a broadcast': [/no known kind/, () => [frame(id, 6, 'hello')]],
    'a number that is not finite': [/no patch can/, () => [update((nodes) => nodes.set('odd', NaN))]],
    'a document within the document': [/no patch can/, () => [update((nodes) => nodes.set('odd', new Y.Doc()))]],
    'maps nested too deeply': [/out of place/, () => [update((nodes) => nest(nodes, 20))]],
    'claiming to lead': [/somebody else/, () => [presence(1, { name: '', leader: true })]],
    'speaking for two': [/somebody else/, () => [presence(1, {}), presence(2, {})]],
    'an oversized name': [/too large/, () => [presence(1, { name: 'x'.repeat(ROOM.presenceBytes) })]],
    'a flood': [/too quickly/, () => Array.from({ length: 3 * ROOM.messages.burst }, () => frame(id, 7))],
    'a patch that grows too large': [/passed 8 MB/, () => [megabytes(1, 'pad'), megabytes(7, 'odd')]],
  };

  test.each(Object.keys(cases))('%s', async (name) => {
    const [expected, messages] = cases[name];
    const socket = room.socket(`room/patch/${id}`);
    await once(socket, 'open');
    for (const message of [frame(id, 2, 0, ''), ...messages()]) socket.send(message);
    const [code, reason] = await new Promise((resolve) => socket.on('close', (...all) => resolve(all)));
    if (typeof expected === 'number') expect(code).toBe(expected);
    else expect(String(reason)).toMatch(expected);
    const next = (scaleOf(ana) ?? 0) + 1;
    scale(ana, next);
    await eventually(() => expect(scaleOf(ben)).toBe(next));
    expect([ana.refusals, ben.refusals, ben.doc.getMap('nodes').has('odd')]).toEqual([[], [], false]);
  });
});

test.each([1, 2, 3])('random edits, undos and absences converge on a patch that opens, with seed %i', async (seed) => {
  const random = alea(seed);
  const pick = (all) => all[Math.floor(random() * all.length)];
  const id = await room.put(PATCH);
  const members = await Promise.all([room.join(id), room.join(id), room.join(id)]);
  const node = (patch) => pick(Object.keys(patch.nodes)) ?? 'none';
  const types = ['generator/noise', 'colour/invert', 'space/mirror'];
  const edits = [
    (patch) => addNode(patch, { type: pick(types) }, '', `n${Math.floor(random() * 1e6)}`),
    (patch) => addNode(patch, { type: pick(types) }, '', `n${Math.floor(random() * 1e6)}`),
    (patch) => removeNodes(patch, [node(patch)]),
    (patch) => connect(patch, `${node(patch)}.out`, node(patch), 'source'),
    (patch) => setParam(patch, node(patch), pick(['scale', 'speed']), pick([random(), undefined])),
    (patch) => moveNode(patch, node(patch), [random() * 999, random() * 999]),
    (patch) => ((patch.cues ??= {})[pick(['a', 'b'])] = { order: random() }),
    (patch) => delete patch.cues,
  ];
  const away = new Set();
  for (let step = 0; step < 240; step++) {
    const member = pick(members);
    const roll = random();
    if (roll < 0.04 && away.delete(member)) await member.connect();
    else if (roll < 0.04) away.add(member, member.drop());
    else if (roll < 0.25) member.history[pick(['undo', 'undo', 'redo'])]();
    else member.history[roll < 0.3 ? 'amend' : 'edit'](pick(edits));
    if (step % 8 === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  await Promise.all([...away].map((member) => member.connect()));
  await eventually(async () => {
    const { text } = await room.ask(`/room/patch/${id}`);
    expect(members.map(({ history }) => JSON.stringify(history.patch))).toEqual([text, text, text]);
  });
  const patch = readPatch(JSON.stringify(members[0].history.patch), 'The merge', format);
  expect(Object.keys(patch.nodes).length).toBeGreaterThan(5);
  expect(rig(patch.nodes, { sections: patch }).scheduler.plan).toBeDefined();
  expect(members.flatMap(({ refusals }) => refusals)).toEqual([]);
  for (const member of members) member.leave();
});

test('a restart keeps the link, the certificate, the shelf and its locks, for the owner’s eyes only', async ({
  onTestFinished,
}) => {
  const own = await new TestRoom().start();
  onTestFinished(() => own.dispose());
  const first = await own.put(PATCH);
  const second = await own.put({ ...PATCH, title: '../../Mine' }, first);
  const third = await own.put(PATCH);
  const ana = await own.join(first);
  const ben = await own.join(first);
  scale(ana, 2);
  await eventually(() => expect(scaleOf(ben)).toBe(2));
  await own.ask(`/room/lock/${second}`, { leader: true });
  const { invitation } = own.room;
  await own.stop();

  // As a kill would, this loses edits that the room had taken.
  const stored = readFileSync(join(own.folder, 'shelf', `${first}.yjs`));
  await own.start();
  expect((await own.json(`/room/patch/${first}`)).nodes.noise.params).toEqual({ scale: 2 });
  await eventually(() => expect(ana.synced && ben.synced).toBe(true));
  scale(ana, 3);
  await eventually(() => expect(scaleOf(ben)).toBe(3));
  await own.stop();
  writeFileSync(join(own.folder, 'shelf', `${first}.yjs`), stored);
  writeFileSync(join(own.folder, 'shelf', `${third}.json`), '{"tit');
  ben.history.edit((patch) => setParam(patch, 'noise', 'speed', 4));
  const warning = vi.spyOn(console, 'error').mockImplementation(() => {});
  await own.start();
  expect(warning.mock.calls.join()).toMatch(/is damaged/);
  warning.mockRestore();
  await eventually(async () =>
    expect((await own.json(`/room/patch/${first}`)).nodes.noise.params).toEqual({ scale: 3, speed: 4 }),
  );

  expect(await own.json('/room/shelf')).toMatchObject({
    invitation,
    entries: [{ id: first }, { id: second, parent: first, locked: true, title: '../../Mine' }],
  });
  expect(new X509Certificate(own.ca).fingerprint256).toBe(invitation.fingerprint);
  for (const name of ['.', 'room-key', 'certificate.pem', 'shelf', `shelf/${second}.yjs`])
    expect(process.platform === 'win32' ? 0 : statSync(join(own.folder, name)).mode & 0o077, name).toBe(0);
});

test('deleting the key shuts out the old link, and keeps the shelf', async ({ onTestFinished }) => {
  const own = await new TestRoom().start();
  onTestFinished(() => own.dispose());
  const id = await own.put(PATCH);
  const { key } = own;
  await own.stop();
  rmSync(join(own.folder, 'room-key'));
  await own.start();
  expect((await own.ask('/room/shelf', { key })).status).toBe(403);
  expect((await own.json('/room/shelf')).entries).toMatchObject([{ id }]);
});

test('an address that has too many connections loses only the last', async ({ onTestFinished }) => {
  const own = await new TestRoom().start();
  onTestFinished(() => own.dispose());
  const lines = [];
  for (let count = 0; count <= MOST_CONNECTIONS_PER_ADDRESS; count++) {
    lines.push(createConnection(own.port, '127.0.0.1').on('error', () => {}));
    await once(lines.at(-1), 'connect');
  }
  await eventually(() => expect(lines.findIndex(({ destroyed }) => destroyed)).toBe(MOST_CONNECTIONS_PER_ADDRESS));
});

test('with a certificate of its own, the link leads straight to HTTPS; and puts have a rate', async ({
  onTestFinished,
}) => {
  const own = new TestRoom();
  const pem = join(room.folder, 'certificate.pem');
  await expect(own.start({ cert: pem, key: 'package.json' })).rejects.toThrow(/not a certificate and its key/);
  await own.start({ cert: pem, key: pem });
  onTestFinished(() => own.dispose());
  expect(own.room.invitation).toEqual({ link: expect.stringMatching(/^https:/) });
  expect(own.room.announcement).not.toMatch(/will warn/);
  expect(coversHost(readFileSync(pem, 'utf8'), 'room.example')).toBe(false);
  const answers = await Promise.all(
    Array.from({ length: ROOM.puts.burst + 10 }, () => own.ask('/room/put/', { body: '{}' })),
  );
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([400, 429]));
  expect((await own.ask('/room/shelf')).status).toBe(200);
});

test('a room’s code is in neither the offline cache nor an exported site', () => {
  const read = (name) => readFileSync(join('dist/app', name), 'utf8');
  const rooms = readdirSync('dist/app/assets').filter(
    (name) =>
      /\.(js|css)$/.test(name) && /Yjs was already imported|fieldwork-room|\.room-button/.test(read(`assets/${name}`)),
  );
  expect(rooms.map((name) => name.replace(/-.*\./, '.')).toSorted()).toEqual(['room.css', 'room.js']);
  for (const list of ['sw.js', 'site-files.json', 'index.html'])
    for (const name of [...rooms, 'leading.json']) expect(read(list)).not.toContain(name);
  expect(read('sw.js')).toMatch(/assets\/main-/);
});
