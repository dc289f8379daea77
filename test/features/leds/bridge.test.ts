import { once } from 'node:events';
import { describe, expect, test, vi } from 'vitest';
import { TAKE_OVER } from '../../../src/core/bridge-protocol';
import { MOST_STREAMS } from '../../../src/core/host/bridge';
import { deriveCid } from '../../../src/features/leds/host/cid';
import { BURST_FRAMES } from '../../../src/features/leds/host/output';
import { MOST_STREAM_BYTES } from '../../../src/features/leds/stream';
import { frameOf, pollReply, streamOf } from '../../support/streams';
import { bench, until } from './bridge-rig';

// No name reaches a real resolver.
vi.mock('node:dns/promises', () => ({
  async lookup(host) {
    if (host === 'strip.test') return { address: '127.0.0.1' };
    throw Object.assign(new Error('not found'), { code: 'ENOTFOUND' });
  },
}));

const HEADERS = { ddp: 10, artnet: 18, sacn: 126 };
const LIT = '010203040506';
const BLACK = '000000000000';
const dataOf = (packets, protocol) => packets.map((packet) => packet.subarray(HEADERS[protocol]).toString('hex'));

/** Two pixels to a new receiver, lit once. */
async function lit({ udp, page }, protocol, changes = {}) {
  const receiver = await udp();
  const stream = streamOf(protocol, 2, { port: receiver.port, ...changes });
  const sender = await page(stream);
  await sender.reports('sending');
  sender.socket.send(frameOf(stream));
  await until(() => receiver.packets.length > 0);
  return { ...receiver, ...sender, stream, data: () => dataOf(receiver.packets, protocol) };
}

async function stillRuns({ socket, stream, data }) {
  socket.send(frameOf(stream, 9));
  await until(() => data().includes('0a0b0c0d0e0f'));
  expect(data()).not.toContain(BLACK);
}

describe.concurrent('the bridge', () => {
  test.for(['ddp', 'artnet', 'sacn'])('sends %s, keeps it alive, and leaves it black', async (protocol, context) => {
    const { packets, data, received, socket } = await lit(await bench(context), protocol, { host: 'strip.test' });
    await until(() => packets.length >= (protocol === 'sacn' ? 4 : 2));
    expect(new Set(data())).toEqual(new Set([LIT]));
    await until(() => received.at(-1).frames > 0);
    expect(received.at(-1)).toEqual({ state: 'sending', message: '', frames: 1, packets: 1, dropped: 0 });
    socket.close();
    await until(() => data().filter((bytes) => bytes === BLACK).length >= 3);
    expect(data().at(-1)).toBe(BLACK);
  });

  test('a keep-alive has its sync', async (context) => {
    const { packets } = await lit(await bench(context), 'artnet', { sync: true });
    await until(() => packets.length >= 4);
    expect(packets.slice(0, 4).map((packet) => packet.readUint16LE(8))).toEqual([0x5000, 0x5200, 0x5000, 0x5200]);
  });

  test.for(['the page dies', 'the site closes'])(
    'sACN goes black and then terminates when %s',
    async (cause, context) => {
      const bridge = await bench(context);
      const { packets, data, socket, stream } = await lit(bridge, 'sacn');
      if (cause === 'the page dies') socket.terminate();
      else await bridge.site.close();
      await until(() => packets.filter((packet) => packet[112]).length === 3);
      expect(packets.slice(-7).map((packet) => packet[112])).toEqual([0, 0, 0, 0, 0x40, 0x40, 0x40]);
      expect(data().slice(-7, -3)).toEqual([LIT, BLACK, BLACK, BLACK]);
      expect(packets.map((packet) => packet[111])).toEqual([...packets.keys()]);
      expect(packets[0].subarray(22, 38)).toEqual(deriveCid(stream));
    },
  );

  test("a stream's black does not land on the one that replaces it", async (context) => {
    const bridge = await bench(context);
    const { socket, closed, stream, data } = await lit(bridge, 'ddp');
    socket.close();
    await closed;
    (await bridge.page(stream)).socket.send(frameOf(stream, 9));
    await until(() => data().includes('0a0b0c0d0e0f'));
    expect(data().slice(0, data().indexOf('0a0b0c0d0e0f')).slice(-3)).toEqual([BLACK, BLACK, BLACK]);
  });

  test('a second browser sends nothing until it takes over, and then follows the first one’s black', async (context) => {
    const first = await lit(await bench(context), 'ddp', { browser: 'first' });
    const second = await (await bench(context)).page({ ...first.stream, browser: 'second' });
    second.socket.send(frameOf(first.stream, 9));
    await until(() => second.received.at(-1)?.rival === 'another browser');
    expect(new Set(first.data())).toEqual(new Set([LIT]));
    second.socket.send(TAKE_OVER);
    await until(() => first.received.at(-1).rival && first.data().includes('0a0b0c0d0e0f'));
    const before = first.packets.length;
    first.socket.send(frameOf(first.stream));
    await until(() => first.packets.length > before);
    expect(first.data().join()).toMatch(new RegExp(`^(${LIT},)+(${BLACK},){3}(0a0b0c0d0e0f,?)+$`));
  });

  test.for([{ universe: 2 }, { priority: 50 }])('two browsers share a receiver with %j', async (change, context) => {
    const bridge = await bench(context);
    const { stream, data } = await lit(bridge, 'sacn', { browser: 'first' });
    (await bridge.page({ ...stream, ...change, browser: 'second' })).socket.send(frameOf(stream, 9));
    await until(() => data().includes('0a0b0c0d0e0f'));
  });

  test('OSC has one driver too', async (context) => {
    const bridge = await bench(context);
    const { port, packets } = await bridge.udp();
    const open = async (browser) => {
      const page = await bridge.page({ osc: 'out', host: '127.0.0.1', port, browser });
      await until(() => page.received.length > 0);
      const send = () => page.socket.send(JSON.stringify({ address: `/${browser}`, type: 'float', numbers: [] }));
      return { ...page, send };
    };
    const first = await open('a');
    const second = await open('b');
    second.send();
    await until(() => second.received.at(-1).dropped === 1);
    second.socket.send(TAKE_OVER);
    await until(() => first.received.at(-1).rival && !second.received.at(-1).rival);
    for (const { send } of [first, second]) send();
    await until(() => packets.length > 0 && first.received.at(-1).dropped === 1);
    expect(packets.map((packet) => packet.toString('latin1', 0, 2))).toEqual(['/b']);
  });

  test('a flood is thinned by whole frames, and its last frame still arrives', async (context) => {
    const { socket, stream, received, data } = await lit(await bench(context), 'ddp');
    for (let frame = 0; frame < 2000; frame++) socket.send(frameOf(stream));
    socket.send(frameOf(stream, 9));
    const { frames, dropped } = await until(() => received.find((status) => status.frames + status.dropped === 2002));
    expect(frames).toBeGreaterThanOrEqual(BURST_FRAMES);
    expect(dropped).toBeGreaterThan(0);
    await until(() => data().at(-1) === '0a0b0c0d0e0f');
  });

  test('opens only to its own page', async (context) => {
    const { connect, port, origin } = await bench(context);
    const status = (socket) =>
      new Promise((resolve) => {
        socket.on('open', () => resolve(101));
        socket.on('unexpected-response', (_, response) => resolve(response.resume().statusCode));
      });
    const strangers = [
      {},
      { origin: 'null' },
      { origin: 'http://elsewhere.example' },
      { origin: 'http://localhost:1' },
      { origin, host: `elsewhere.example:${port}` },
      { origin: `http://elsewhere.example:${port}`, host: `elsewhere.example:${port}` },
    ];
    for (const headers of strangers) expect(await status(connect(headers))).toBe(403);
    expect(await status(connect({ origin }, 'other'))).toBe(404);
    expect(await status(connect())).toBe(101);
    expect(await status(connect({ origin: `http://127.0.0.1:${port}`, host: `127.0.0.1:${port}` }))).toBe(101);
    expect(await status((await bench(context, { bridge: false })).connect())).not.toBe(101);
  });

  test('a bad message costs only its own socket', async (context) => {
    const bridge = await bench(context);
    const good = await lit(bridge, 'ddp');
    const changes = [
      { protocol: 'wled' },
      { port: 0 },
      { bytes: 1e12 },
      { bytes: 6.5 },
      { spans: [[0]] },
      { host: '' },
    ];
    for (const request of ['{', 'null', Buffer.alloc(6), ...changes.map((change) => ({ ...good.stream, ...change }))]) {
      const { closed, received } = await bridge.page(request);
      expect(await closed).toBe(1008);
      expect(received).toMatchObject([{ state: 'failed', refused: true }]);
    }
    for (const frame of ['123456', Buffer.alloc(5, 1), Buffer.alloc(MOST_STREAM_BYTES + 1, 1)]) {
      const { socket, closed, data } = await lit(bridge, 'ddp');
      socket.send(frame);
      expect(await closed).toBe(frame.length > MOST_STREAM_BYTES ? 1009 : 1008);
      await until(() => data().at(-1) === BLACK);
      expect(new Set(data())).toEqual(new Set([LIT, BLACK]));
    }
    await stillRuns(good);
  });

  test('the number of sockets is bounded', async (context) => {
    const { page } = await bench(context);
    await Promise.all(Array.from({ length: MOST_STREAMS }, () => page()));
    expect((await (await page()).reports('failed')).message).toContain(`${MOST_STREAMS} outputs at most`);
  });

  test('dead outputs say why, leave another running, and recover', async (context) => {
    const bridge = await bench(context);
    const good = await lit(bridge, 'ddp');
    const unknown = await bridge.page({ ...good.stream, host: 'absent.test' });
    expect((await unknown.reports('failed')).message).toContain('No device named absent.test');
    const dead = await lit(bridge, 'artnet');
    await dead.close();
    expect((await dead.reports('failed')).message).toContain(`Nothing is listening at 127.0.0.1:${dead.port}`);
    await stillRuns(good);
    const { packets } = await bridge.udp(dead.port);
    await dead.reports('sending');
    await until(() => dataOf(packets, 'artnet').includes(LIT));
  });

  test('OPC reconnects, and ends in black', async (context) => {
    const { tcp, page } = await bench(context);
    const first = await tcp();
    const stream = streamOf('opc', 2, { port: first.port, channel: 3 });
    const { socket, reports } = await page(stream);
    socket.send(frameOf(stream));
    await until(() => first.connections[0]?.bytes.length >= 10);
    first.close();
    await reports('failed');
    const { connections } = await tcp(first.port);
    await until(() => connections[0]?.bytes.length >= 10);
    await reports('sending');
    socket.close();
    await once(connections[0].socket, 'end');
    expect(connections[0].bytes.toString('hex')).toMatch(new RegExp(`^(03000006${LIT})+03000006${BLACK}$`));
  });

  test('a stalled OPC receiver is given up and tried again', async (context) => {
    const { tcp, page, site } = await bench(context);
    const { port, connections } = await tcp(0, true);
    const stream = streamOf('opc', 21_845, { port });
    const { socket, received } = await page(stream);
    const frame = frameOf(stream);
    const timer = setInterval(() => socket.send(frame), 16);
    context.onTestFinished(() => clearInterval(timer));
    expect((await until(() => received.find(({ state }) => state === 'failed'))).message).toContain(
      'is not taking data',
    );
    expect(received.at(-1).dropped).toBeGreaterThan(0);
    await until(() => connections.length > 1);
    await site.close();
  });

  test('discovery polls once, and joins the replies of one node', async (context) => {
    const { udp, page } = await bench(context);
    const { socket, port, packets } = await udp();
    const replies = [[4], [0, 1, 2, 3]].map((outputs) => pollReply('127.0.0.1', 'Porch', 0, 1, outputs));
    socket.on('message', (_, from) => {
      for (const reply of [Buffer.from('noise'), ...replies]) socket.send(reply, from.port, '127.0.0.1');
    });
    const { received, closed } = await page({ discover: '127.0.0.1', port });
    await closed;
    expect(received).toEqual([{ nodes: [{ address: '127.0.0.1', name: 'Porch', universes: [16, 17, 18, 19, 20] }] }]);
    expect(packets.map((packet) => packet.readUint16LE(8))).toEqual([0x2000]);
  });
});

test('the CID is a UUID that lasts, and that no two streams share', () => {
  const cid = (changes = {}) => Buffer.from(deriveCid(streamOf('sacn', 1, changes))).toString('hex');
  expect(cid()).toMatch(/^.{12}8.{3}[89ab].{15}$/);
  expect(new Set([cid(), cid(), cid({ priority: 120 }), cid({ universe: 2 }), cid({ host: 'b' })]).size).toBe(4);
});
