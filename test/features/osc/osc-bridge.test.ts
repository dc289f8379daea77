// The real bridge and the page's hub, with real sockets on loopback.
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../../src/core/patch/refusal';
import { MOST_SENT_PER_SECOND } from '../../../src/features/osc/host/osc-out';
import { until } from '../leds/bridge-rig';
import { hubBench, oscBench, packet } from './rig';

async function listening(context, mapped?) {
  const all = await hubBench(context, mapped);
  const { socket } = await all.udp();
  const port = await all.freePort();
  await all.hub.listen(port);
  const send = (content) => socket.send(Buffer.isBuffer(content) ? content : packet(content), port, '127.0.0.1');
  return { ...all, oscPort: port, send };
}

describe('receiving', () => {
  test('messages reach the console in order, and what goes wrong is counted and explained', async (context) => {
    const { hub, calls, send } = await listening(context);
    send(Buffer.from('not OSC'));
    send({ timetag: [0, 1], elements: [{ address: '/rings/speed', args: [2] }, '/nowhere', '/cue/go'] });
    await until(() => calls.length === 2);
    expect(calls).toEqual([
      ['rings.speed', 2],
      ['/go', 1],
    ]);
    expect(hub.listener).toMatchObject({ host: '127.0.0.1', counts: { received: 3, malformed: 1 } });
    expect([hub.notUnderstood, hub.log.get('/nowhere').fault]).toEqual([1, expect.stringContaining('No node')]);
  });

  test('a timed bundle comes later, with nothing more being sent', async (context) => {
    const { calls, send } = await listening(context);
    send({ timetag: new Date(Date.now() + 300), elements: ['/cue/go'] });
    await until(() => calls.length > 0);
    expect(calls).toEqual([['/go', 1]]);
  });

  test('a mapping takes a message in place of its address', async (context) => {
    const offered = [];
    const { calls, send } = await listening(context, (...offer) => offered.push(offer) && offer[0] !== '/cue/go');
    for (const content of [{ address: '/rings/speed', args: [0.5, 9] }, '/button', '/cue/go']) send(content);
    await until(() => calls.length > 0);
    expect(offered.flat()).toEqual(['/rings/speed', 0.5, '/button', 1, '/cue/go', 1]);
    expect(calls).toEqual([['/go', 1]]);
  });

  test('a flood is dropped and counted, and then messages are heard again', async (context) => {
    const { hub, calls, send } = await listening(context);
    const many = packet({ timetag: [0, 1], elements: Array(500).fill('/x') });
    await until(() => {
      for (let count = 0; count < 5; count++) send(many);
      return hub.listener.counts.flooded > 0;
    });
    await until(() => (send('/cue/go'), calls.length > 0));
  });

  test('a port that is taken is refused, and had once it is free', async (context) => {
    const { hub, udp } = await hubBench(context);
    const other = await udp();
    const refusal = await hub.listen(other.port).catch((error) => error);
    expect(refusal).toBeInstanceOf(Refusal);
    expect(refusal.message).toContain(`UDP port ${other.port} is in use`);
    hub.configure(true, other.port);
    await until(() => hub.listener.failure);
    await other.close();
    await until(() => hub.listener.host);
  });

  test('it listens only once switched on, remembers that, and frees the port when switched off', async (context) => {
    const { hub, newHub, udp, freePort } = await hubBench(context);
    const port = await freePort();
    hub.resume();
    expect(hub.listener).toBeUndefined();
    hub.configure(true, port);
    await until(() => hub.listener.host);
    hub.listener.close();
    const reloaded = newHub();
    reloaded.resume();
    await until(() => reloaded.listener.host);
    await expect(udp(port)).rejects.toThrow('EADDRINUSE');
    reloaded.configure(false);
    await until(() => udp(port).catch(() => false));
    const again = newHub();
    again.resume();
    expect(again).toMatchObject({ port, listener: undefined });
  });

  test('a page cannot choose the interface', async (context) => {
    const { page, freePort } = await oscBench(context);
    const { received } = await page({ osc: 'in', host: '127.0.0.2', port: await freePort() });
    expect((await until(() => received[0])).host).toBe('127.0.0.1');
  });

  // Only Linux answers to the whole of 127.0.0.0/8.
  test.runIf(process.platform === 'linux')('the command line can', async (context) => {
    const { page, udp } = await oscBench(context, { oscHost: '127.0.0.2' });
    const { port } = await udp();
    const { received } = await page({ osc: 'in', port });
    expect((await until(() => received[0])).host).toBe('127.0.0.2');
  });

  test('another site is turned away', async (context) => {
    const { connect } = await oscBench(context);
    const [, response] = await once(connect({ origin: 'http://localhost:1' }), 'unexpected-response');
    expect(response.statusCode).toBe(403);
  });
});

describe('sending', () => {
  async function sending(context) {
    const { page, udp } = await oscBench(context);
    const { port, packets } = await udp();
    const opened = await page({ osc: 'out', host: '127.0.0.1', port });
    await until(() => opened.received[0]);
    return { ...opened, packets, send: (message) => opened.socket.send(JSON.stringify(message)) };
  }

  test('the bridge encodes the packet', async (context) => {
    const { send, packets } = await sending(context);
    send({ address: '/oscillator/4/frequency', type: 'float', numbers: [440] });
    expect((await until(() => packets[0])).toString('latin1')).toBe('/oscillator/4/frequency\0,f\0\0\x43\xdc\0\0');
  });

  test.for([
    'raw bytes',
    { address: 'no slash', type: 'float', numbers: [] },
    { address: '/a\0b', type: 'float', numbers: [] },
    { address: '/a', type: 'float', numbers: [1, 2, 3, 4, 5] },
  ])('%j is refused', async (message, context) => {
    const { send, packets, closed } = await sending(context);
    send(message);
    expect([await closed, packets]).toEqual([1008, []]);
  });

  test('its rate is bounded', async (context) => {
    const { send, received } = await sending(context);
    await until(() => {
      for (let count = 0; count < MOST_SENT_PER_SECOND; count++) send({ address: '/a', type: 'float', numbers: [] });
      return received.at(-1).dropped > 0;
    });
  });
});
