import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { catalog } from '../../../src/apps/catalog';
import { valuesOf } from '../../../src/core/node/params';
import { Master } from '../../../src/core/show/master';
import { offersFor } from '../../../src/editor/moves/offers';
import { LedOutputs } from '../../../src/features/leds/browser/outputs';
import { readChannels } from '../../../src/features/leds/lamps/channels';
import { Lamps } from '../../../src/features/leds/lamps/lamps';
import { rigOf } from '../../../src/features/leds/lamps/rig';
import { layoutOf } from '../../../src/features/leds/layouts/layout';
import { buildWiring } from '../../../src/features/leds/wiring';

const senders = vi.hoisted(() => []);
vi.mock('../../../src/features/leds/browser/senders', () => ({
  openSender: ({ host }) => {
    const sender = { host, sent: [], closed: false, status: { state: 'sending', frames: 0 } };
    senders.push(sender);
    return Object.assign(sender, { send: (frame) => sender.sent.push(frame[0]), close: () => (sender.closed = true) });
  },
}));

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void senders.splice(0));

function running(params) {
  const armed = new Set();
  const ledOutputs = new LedOutputs(
    () => ({ has: (to) => armed.has(to), set: (to, on) => armed[on ? 'add' : 'delete'](to) }),
    new Master(),
  );
  const output = ledOutputs.open('leds', buildWiring);
  const layout = layoutOf(1, () => [0, 0, 0]);
  const set = (more) =>
    output.configure(valuesOf({ params: { address: 'a', ...params, ...more } }, catalog.get('output/leds')), layout);
  set({});
  /** Frames at 60 Hz, whose red counts from 1. */
  const run = (frames) => {
    for (let frame = 1; frame <= frames; frame++) {
      vi.advanceTimersByTime(1000 / 60);
      output.show(Uint8Array.of(frame, 0, 0, 0));
    }
  };
  return { ledOutputs, output, set, run, arm: () => output.notice().action.run() };
}

test('nothing is opened until its destination is armed, and a new address is not armed', () => {
  const { output, set, run, arm } = running();
  run(5);
  expect([senders, output.notice().message]).toEqual([[], 'Not sending to ddp://a:4048 yet.']);
  arm();
  set({ address: 'b' });
  run(5);
  expect(senders).toMatchObject([{ host: 'a', closed: true }]);
});

test.each([10, 40, 60])('it sends %i frames a second from a display at 60', (rate) => {
  const { run, arm } = running({ rate });
  arm();
  run(180);
  expect(Math.abs(senders[0].sent.length - 3 * rate)).toBeLessThanOrEqual(2);
});

test('latency holds frames back, in order', () => {
  const { run, arm } = running({ rate: 60, latency: 110 });
  arm();
  run(10);
  expect(senders[0].sent).toEqual([1, 2, 3]);
});

test('blackout sends zeros, and a slip in the strips keeps the last wiring going', () => {
  const { ledOutputs, output, set, run, arm } = running({ rate: 60 });
  arm();
  set({ strips: 'oops' });
  run(1);
  ledOutputs.master.set({ blackout: true });
  run(1);
  expect(senders).toMatchObject([{ sent: [1, 0, 0], closed: false }]);
  expect(output.notice()).toMatchObject({ severity: 'error' });
});

test('freeze holds a frame, and the master fader dims it as a projector would', () => {
  const { ledOutputs, output, arm } = running({ rate: 60, gamma: 2 });
  const show = (red) => {
    vi.advanceTimersByTime(1000 / 60);
    output.show(Uint8Array.of(red, 0, 0, 0));
  };
  arm();
  ledOutputs.master.set({ frozen: true });
  [200, 100].forEach(show);
  ledOutputs.master.set({ level: 0.5 });
  show(100);
  ledOutputs.master.set({ frozen: false });
  show(100);
  expect(senders[0].sent).toEqual([200, 200, 50, 25]);
});

test('a frozen frame outlasts its patch, obeys the master, and gives way to the next patch when it is released', () => {
  const { ledOutputs, output, run, arm } = running({ rate: 60, gamma: 1 });
  arm();
  ledOutputs.master.set({ frozen: true });
  output.show(Uint8Array.of(200, 0, 0, 0));
  run(2);
  output.dispose();
  const next = ledOutputs.open('leds', buildWiring);
  next.configure(valuesOf({ params: { address: 'a' } }, catalog.get('output/leds')), output.layout);
  ledOutputs.master.set({ level: 0.5 });
  vi.advanceTimersByTime(100);
  ledOutputs.tick();
  expect(senders.map(({ sent, closed }) => [sent.at(-1), closed])).toEqual([[100, false]]);
  ledOutputs.master.set({ frozen: false });
  expect(senders.map(({ closed }) => closed)).toEqual([true, false]);
});

test('Disarm stops a frozen frame that has outlasted its node', async () => {
  const { ledOutputs, output, run, arm } = running();
  arm();
  ledOutputs.master.set({ frozen: true });
  run(2);
  output.dispose();
  const next = ledOutputs.open('leds', buildWiring);
  next.configure(valuesOf({ params: { address: 'a' } }, catalog.get('output/leds')), output.layout);
  await next.arm(next.links[0], false);
  expect(senders.map(({ closed }) => closed)).toEqual([true]);
});

test('a pad that two pages hear blacks out once, though the other page is first to say so', () => {
  let now = 0;
  const master = new Master(() => now);
  const press = () => master.knob('/blackout').set(1 - master.knob('/blackout').get());
  master.follow({ ...master.state, blackout: true });
  now += 5;
  press();
  expect(master.state.blackout).toBe(true);
  now += 500;
  press();
  expect(master.state.blackout).toBe(false);
});

test('a new LEDs node has a limit of current, and a stored one without keeps its meaning', () => {
  const offers = offersFor({ catalog, patch: { nodes: {} }, scope: '', libraryPatches: [] });
  expect(offers.find(({ node }) => node.type === 'output/leds').node.params).toEqual({ supply: 2 });
  expect(valuesOf({}, catalog.get('output/leds')).supply).toBe(0);
});

test('darkening needs no frame, and overtakes those that latency holds', () => {
  const { ledOutputs, run, arm } = running({ latency: 500 });
  arm();
  run(3);
  ledOutputs.sendBlack();
  vi.advanceTimersByTime(1000);
  expect(senders[0].sent).toEqual([0]);
});

test('changing the address stops the old stream, even while the strips are at fault', () => {
  const { set, arm } = running();
  arm();
  set({ strips: 'oops' });
  set({ strips: 'oops', address: '' });
  expect(senders).toMatchObject([{ closed: true }]);
});

test('two outputs on the same channels say so, and so does a table that names a missing LED', () => {
  const { ledOutputs, output, set } = running({ protocol: 'artnet' });
  const other = ledOutputs.open('other', buildWiring);
  const configure = (params) =>
    other.configure(
      valuesOf({ params: { address: 'a', protocol: 'artnet', ...params } }, catalog.get('output/leds')),
      output.layout,
    );
  configure({});
  expect(output.notice().message).toMatch(/overlaps its channels on artnet:\/\/a/);
  configure({ universe: 2 });
  expect(output.notice().severity).toBe('info');
  // DDP sends from its first byte, so the second would blank the first.
  set({ protocol: 'ddp' });
  configure({ protocol: 'ddp', strips: '1 at 50' });
  expect(output.notice().message).toMatch(/overlaps its channels on ddp:\/\/a/);
  configure({ universe: 2 });
  set({ table: '1,0,0' });
  expect(output.notice().message).toMatch(/names LED 1, which the layout lacks/);
});

/** Armed heads on one Art-Net node, as the Lamps node runs them. */
function heads() {
  const ledOutputs = new LedOutputs(() => ({ has: () => true, set: () => {} }), new Master());
  const open = (id, list, firstChannel) => {
    const lamps = new Lamps(rigOf(readChannels(list)));
    const output = ledOutputs.open(id, (settings) => lamps.wiringFor(settings));
    const cells = lamps.cellsAt([[0, 1, 0]], 1, 0);
    const set = (more) => {
      const params = { address: 'a', firstChannel, ...more };
      output.configure(valuesOf({ params }, catalog.get('output/lamps')), cells);
      vi.advanceTimersByTime(100);
      output.show(lamps.stateOf(Float32Array.of(1, 1, 1, 1)));
    };
    set({});
    return { output, set };
  };
  return { ledOutputs, open };
}

test('a lamp whose mode changes during Freeze waits, and its neighbour goes on', () => {
  const { ledOutputs, open } = heads();
  const first = open('first', 'pan, dimmer', 1);
  const neighbour = open('neighbour', 'pan, dimmer', 11);
  ledOutputs.master.set({ frozen: true });
  for (const { set } of [first, neighbour]) set({});
  first.output.dispose();
  const changed = open('first', 'pan, tilt, dimmer', 1);
  ledOutputs.followArming();
  expect(neighbour.output.notice().message).toBe('Sending to artnet://a:6454.');
  expect(senders.map(({ closed }) => closed)).toEqual([false, false]);
  expect(changed.output.notice().message).toBe('Freeze holds an earlier frame on its channels.');
  ledOutputs.master.set({ frozen: false });
  expect(senders.map(({ closed }) => closed)).toEqual([true, false, false]);
});

test.each([
  [{ firstChannel: 21 }, 0],
  [{ universe: 2 }, 0],
  [{ firstChannel: 2 }, 128],
  [{ address: 'b' }, 128],
])('a head that is given %j leaves its old pan channel at %i', (change, pan) => {
  heads().open('head', 'pan, dimmer', 1).set(change);
  expect([senders[0].sent.at(-1), senders[0].closed]).toEqual([pan, true]);
});
