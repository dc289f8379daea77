// OSC together with the metasurface, a shared patch, and a real server process.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import alea from 'alea';
import { afterEach, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { BRIDGE_PATH } from '../../../src/core/bridge-protocol';
import { consentIn } from '../../../src/core/browser/consent';
import { OutputLocks } from '../../../src/core/browser/output-locks';
import { ArmedOutput } from '../../../src/features/osc/browser/output';
import { route, targetsOf } from '../../../src/features/osc/route';
import { freePort } from '../../support/ports';
import { playerOf, rig } from '../../support/rig';
import { startServer } from '../../support/serve';

const HOST = '127.0.0.1';

afterEach(() => vi.unstubAllGlobals());

test('an OSC cursor takes hold even where it stands, and a stream of them leaves a fader its parameter', () => {
  const nodes = {
    a: { type: 'value/number', params: { value: 0 } },
    b: { type: 'value/number', params: { value: 0 } },
    pad: { type: 'control/metasurface' },
    meter: { type: 'test/meter', inputs: { number: 'a.out', vector: 'b.out' } },
  };
  const presets = {
    low: { name: 'Low', order: 0, values: { 'a.value': 10, 'b.value': 1 } },
    left: { name: 'Left', order: 1, values: { 'a.value': 100 }, places: { pad: [-1, 0] } },
    right: { name: 'Right', order: 2, values: { 'a.value': 200, 'b.value': 8 }, places: { pad: [1, 0] } },
  };
  const { show, run } = rig(nodes, { sections: { presets } });
  const cursor = (x) => {
    route(targetsOf(show, playerOf(show)), { address: '/cursor', args: [x, 0] });
    const [{ number, vector }] = run();
    return [number, vector[0]].map((value) => Number(value.toFixed(6)));
  };
  run();
  playerOf(show).recall('low', 0);
  run(60);
  expect(cursor(0)).toEqual([150, 4]);
  show.knob('a.value').set(7, 'MIDI');
  expect(cursor(1)).toEqual([7, 8]);
});

test.each([
  ['1', true],
  ['room-1', false],
])('in the patch %s, OSC at another address is armed: %s', (id, carriesOver) => {
  const stored = new Map();
  vi.stubGlobal('localStorage', { getItem: (key) => stored.get(key), setItem: (key, text) => stored.set(key, text) });
  const consent = () => consentIn((node) => `patch/${id}/${node}`);
  const output = new ArmedOutput(
    'out',
    consent().armingOf('out'),
    { acquire: () => ({}), release: () => {} },
    new OutputLocks(),
    () => {},
  );
  output.setDestination('127.0.0.1:9000', '/level');
  output.arm('osc://127.0.0.1:9000', true);
  expect(output.sender).toBeDefined();
  output.setDestination('127.0.0.1:9000', '/quit');
  expect(output.sender !== undefined).toBe(carriesOver);
  output.setDestination('127.0.0.1:9001', '/level');
  expect(output.sender).toBeUndefined();
});

test('the OSC port outlives malformed packets', async ({ onTestFinished }) => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const random = alea('osc');
  const port = await freePort();
  const page = new WebSocket(`ws://${HOST}:${server.port}/${BRIDGE_PATH}`, { origin: `http://${HOST}:${server.port}` });
  await once(page, 'open');
  const udp = createSocket('udp4');
  let received = '';
  page.on('message', (text) => ((received += text), page.send('')));
  page.send(JSON.stringify({ osc: 'in', port }));
  await once(page, 'message');
  const send = (packet) => new Promise((resolve) => udp.send(packet, port, HOST, resolve));
  for (let sent = 0; sent < 400; sent++) {
    const start = ['', '#bundle\0', '/a\0\0,', '/a\0\0,b\0\0', '/[{*\0\0\0\0,[[f'][sent % 5];
    await send(
      Buffer.concat([Buffer.from(start), Buffer.from(Array.from({ length: random() * 40 }, () => random() * 256))]),
    );
  }
  await vi.waitFor(async () => (await send('/alive\0\0,\0\0\0'), expect(received).toContain('/alive')), 20_000);
  udp.close();
  page.close();
  expect([server.child.exitCode, server.errors]).toEqual([null, '']);
});
