// Which addresses the bridge binds and sends to. Every socket is a mock, so nothing here reaches a network.
import { EventEmitter } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import { discover } from '../../../src/features/leds/host/discovery';
import { BridgeOutput, type BridgedStream } from '../../../src/features/leds/host/output';
import { frameOf, pollReply, streamOf } from '../../support/streams';

const OURS = '192.0.2.1';
const NODE = '192.0.2.50';
const BROADCAST = '192.0.2.255';
const open = new Set<MockSocket>();
let sent: string[] = [];
/** Whether another program listens on 6454 at every address, and would share it. */
let taken = false;
let sendError: Error | null = null;

class MockSocket extends EventEmitter {
  local = '';
  remote = '';
  broadcast = false;

  constructor(readonly shared: boolean) {
    super();
  }
  bind({ address, port }) {
    this.local = `${address}:${port}`;
    const clash = port !== 0 && !this.shared && (taken || [...open].some(({ local }) => local === this.local));
    if (!clash) open.add(this);
    process.nextTick(() => (clash ? this.emit('error', new Error('EADDRINUSE')) : this.emit('listening')));
  }
  connect(port, address) {
    this.remote = `${address}:${port}`;
    process.nextTick(() => this.emit('connect'));
  }
  address = () => ({ address: OURS });
  setBroadcast = (on) => (this.broadcast = on);
  setMulticastInterface = (address) => sent.push(`multicast from ${address}`);
  send(_, ...rest) {
    sent.push(`${this.local} > ${this.remote || `${rest[1]}:${rest[0]}`}${this.broadcast ? ' may broadcast' : ''}`);
    process.nextTick(rest.at(-1), sendError);
  }
  close(done?) {
    open.delete(this);
    this.emit('close');
    done?.();
  }
}

vi.mock('node:dgram', () => ({ createSocket: ({ reuseAddr }) => new MockSocket(reuseAddr) }));
vi.mock('node:os', async (original) => ({
  ...(await original<object>()),
  networkInterfaces: () => ({ wire: [{ family: 'IPv4', address: OURS, netmask: '255.255.255.0' }] }),
}));
vi.mock('node:timers/promises', () => ({ setTimeout: () => new Promise((resolve) => setTimeout(resolve)) }));

afterEach(() => {
  expect(open.size).toBe(0);
  sent = [];
  taken = false;
  sendError = null;
});

async function routes(...streams) {
  const outputs = streams.map((stream) => new BridgeOutput(stream, Promise.resolve()));
  await vi.waitUntil(() => outputs.every(({ status }) => status.state === 'sending'), 30_000);
  await Promise.all(outputs.map((output) => output.close()));
  return [...new Set(sent)].toSorted();
}

test('Art-Net streams share port 6454 on the address that faces their nodes', async () => {
  expect(await routes(...[NODE, BROADCAST].map((host) => streamOf('artnet', 1, { host })))).toEqual([
    `${OURS}:6454 > ${BROADCAST}:6454 may broadcast`,
    `${OURS}:6454 > ${NODE}:6454 may broadcast`,
  ]);
});

test("Art-Net leaves another program's port alone", async () => {
  taken = true;
  expect(await routes(streamOf('artnet', 1, { host: NODE }))).toEqual([`0.0.0.0:0 > ${NODE}:6454 may broadcast`]);
});

test('Art-Net leaves the port to a receiver on this machine, and loopback stays on loopback', async () => {
  expect(await routes(streamOf('artnet', 1), streamOf('artnet', 1, { host: OURS }), streamOf('ddp', 1))).toEqual([
    `0.0.0.0:0 > ${OURS}:6454 may broadcast`,
    '127.0.0.1:0 > 127.0.0.1:4048',
    '127.0.0.1:0 > 127.0.0.1:6454 may broadcast',
  ]);
});

test("multicast goes to each universe's group", async () => {
  expect(await routes(streamOf('sacn', 171, { host: 'multicast', universe: 255, sync: true }))).toEqual([
    '0.0.0.0:0 > 239.255.0.255:5568',
    '0.0.0.0:0 > 239.255.1.0:5568',
  ]);
});

test('an output outlasts the loss of the network', async () => {
  const stream = streamOf('ddp', 1, { host: NODE }) as BridgedStream;
  const output = new BridgeOutput(stream, Promise.resolve());
  sendError = Object.assign(new Error('send'), { code: 'ENETUNREACH' });
  output.send(frameOf(stream));
  await vi.waitUntil(() => output.status.message.includes('cannot be reached'), 30_000);
  sendError = null;
  await vi.waitUntil(() => output.status.state === 'sending', 30_000);
  await output.close();
});

test('discovery hears a reply that is broadcast', async () => {
  const push = vi.spyOn(sent, 'push').mockImplementation(() => {
    const listener = [...open].find(({ local }) => local === `${BROADCAST}:6454`);
    return Number(listener?.emit('message', pollReply(NODE, 'Porch', 0, 0, [1])));
  });
  expect(await discover({ discover: BROADCAST, port: 6454 }, new AbortController().signal)).toEqual({
    nodes: [{ address: NODE, name: 'Porch', universes: [1] }],
  });
  expect(push.mock.calls).toEqual([[`${OURS}:6454 > ${BROADCAST}:6454 may broadcast`]]);
});

test('discovery says when the replies would go to another program', async () => {
  taken = true;
  expect(await discover({ discover: NODE, port: 6454 }, new AbortController().signal)).toEqual({
    message: expect.stringContaining('another program has port 6454'),
  });
});

test('multicast and a poll to everyone use the network that was chosen, and one that has gone is named', async () => {
  const output = new BridgeOutput(streamOf('sacn', 1, { host: 'multicast', network: 'wire' }), Promise.resolve());
  await vi.waitUntil(() => output.status.state === 'sending', 30_000);
  output.send(frameOf(output.stream));
  expect(sent).toEqual([`multicast from ${OURS}`, `${OURS}:0 > 239.255.0.1:5568`]);
  await output.close();
  sent = [];
  const poll = (network) =>
    discover({ discover: '255.255.255.255', port: 6454, network }, new AbortController().signal);
  await poll('wire');
  expect(sent).toEqual([`${OURS}:6454 > ${BROADCAST}:6454 may broadcast`]);
  expect(await poll('air')).toEqual({ message: `This machine is not on the network air. It is on wire (${OURS}).` });
});
