import { describe, expect, test } from 'vitest';
import { catalog } from '../../../src/apps/catalog';
import { compile } from '../../../src/core/compile/compile';
import { valuesOf } from '../../../src/core/node/params';
import { gather, limitCurrent, pack } from '../../../src/features/leds/frame';
import { layoutOf } from '../../../src/features/leds/layouts/layout';
import { readLayout, upright } from '../../../src/features/leds/layouts/read';
import { paintTest, trueOrder } from '../../../src/features/leds/patterns';
import { byteOf } from '../../../src/features/leds/wired-strips';
import { channelAt, buildWiring } from '../../../src/features/leds/wiring';
import { patchOf } from '../../support/rig';

const settingsOf = (params) => valuesOf({ params: { address: 'a', ...params } }, catalog.get('output/leds'));
const line = (count) => layoutOf(count, (index) => [index, 0, 0]);

/** The frames that go out when LED n has the colour (n + 1, 100, 200, 50). */
function frames(params, layout) {
  const settings = settingsOf(params);
  const wiring = buildWiring(settings, layout);
  const colours = new Uint8Array(4 * layout.slots).map((_, at) => [(at >> 2) + 1, 100, 200, 50][at % 4]);
  const pixels = new Uint32Array(wiring.slots.length);
  const out = new Map(wiring.streams.map((stream) => [stream, new Uint8Array(stream.bytes)]));
  gather(wiring, new Uint32Array(colours.buffer), pixels);
  pack(wiring, pixels, settings, out);
  return [...out.values()].map((frame) => [...frame]);
}

const reds = (params, layout) => frames(params, layout).map((frame) => frame.filter((_, at) => at % 3 === 0));

test('colours go out in the stated order, with white first or last', () => {
  expect(frames({ order: 'GRB' }, line(1))).toEqual([[100, 1, 200]]);
  expect(frames({ order: 'BRG', white: 'last' }, line(1))).toEqual([[200, 1, 100, 50]]);
  expect(frames({ white: 'first' }, line(1))).toEqual([[50, 1, 100, 200]]);
});

test('strips take the LEDs in turn: reversed, after skipped pixels, and at their own destinations', () => {
  const strips = '2\n\n3 LEDs, Reversed, skip 1  # the arch\n1 to b at 2 times 2';
  expect(reds({ strips }, line(7))).toEqual([
    [1, 2, 0, 5, 4, 3],
    [0, 0, 6, 7],
  ]);
});

test('a gap in the layout stays a dark pixel, and LEDs beyond the strips are counted', () => {
  const gappy = layoutOf(4, (index) => (index === 1 ? undefined : [index, 0, 0]));
  expect(reds({}, gappy)).toEqual([[1, 0, 3, 4]]);
  expect(buildWiring(settingsOf({ strips: '3' }), gappy).unwired).toBe(1);
});

test('a table puts each LED where it says', () => {
  expect(reds({ table: 'led,strip,offset\n0,1,1\n1,0,0\n2,1,0' }, line(3))).toEqual([[2, 3, 1]]);
});

test('pixel 171 begins the second universe, unless all 512 channels are used', () => {
  const channel = (params, offset) => {
    const [strip] = buildWiring(settingsOf({ protocol: 'artnet', ...params }), line(200)).strips;
    return channelAt(strip.stream, byteOf(strip, offset));
  };
  expect([channel({}, 169), channel({}, 170)]).toEqual(['universe 1, channel 508', 'universe 2, channel 1']);
  expect(channel({ packing: 'all 512' }, 170)).toBe('universe 1, channel 511');
  expect(channel({ strips: '200 universe 5 at 2' }, 0)).toBe('universe 5, channel 7');
});

test('a ledmap is applied once: by the device, or here', () => {
  const map = [2, -1, 0, 1];
  const layout = upright(
    readLayout(new TextEncoder().encode(JSON.stringify({ width: 2, height: 2, map })), 'ledmap.json'),
    'auto',
  );
  const [stream] = reds({}, layout);
  const onWire = [];
  for (const [cell, index] of map.entries()) if (index >= 0) onWire[index] = stream[cell];
  expect(onWire).toEqual([1, 2, 3]);
  const pixels = new Uint32Array(4);
  paintTest('direction', buildWiring(settingsOf({}), layout), pixels, 0);
  expect([pixels[map.indexOf(0)], pixels[map.indexOf(2)]]).toEqual([128 << 8, 128]);
  expect(reds({ ledmap: 'here' }, layout)).toEqual([[1, 2, 3]]);
});

test('a bitmap has a row for each strip', () => {
  expect(reds({ protocol: 'bitmap', strips: '3\n2 reversed' }, line(5))).toEqual([[1, 2, 3, 5, 4, 0]]);
});

test.each([
  ['http://WLED.local/', 'wled.local:4048'],
  [' 10.0.0.5:99 ', '10.0.0.5:99'],
  ['ddp://a', 'a:4048'],
])('the address %s is read as people paste it', (address, expected) =>
  expect(buildWiring(settingsOf({ address }), line(1)).streams.map(({ host, port }) => `${host}:${port}`)).toEqual([
    expected,
  ]),
);

describe('bad wiring is a diagnostic', () => {
  test.each([
    [{ strips: '10\n10 at 9' }, /Strips 0 and 1 overlap, from channel 28/],
    [{ protocol: 'sacn', strips: '171\n1 universe 2' }, /overlap, from universe 2, channel 1/],
    [{ table: '0,0,1\n1,0,1' }, /LEDs 0 and 1 are both at offset 1/],
    [{ strips: '2', table: '0,0,2' }, /that strip is 2 long/],
    [{ strips: '60\n60 backwrds' }, /line 2: "backwrds" means nothing/],
    [{ strips: '1000000 times 9' }, /more than 1000000/],
    [{ address: 'a:99999' }, /port/],
    [{ address: 'a b' }, /not an address/],
    [{ address: 'artnet://a' }, /another protocol/],
  ])('%j', (params, message) => {
    const { diagnostics } = compile(patchOf({ leds: { type: 'output/leds', params } }), catalog);
    expect(diagnostics).toEqual([{ node: 'leds', severity: 'error', message: expect.stringMatching(message) }]);
  });
});

test('the current limit dims every LED alike, to just under the supply', () => {
  const white = () => new Uint32Array(100).fill(0xffffff);
  expect(limitCurrent(white(), { supply: 0, draw: 20 }).amps).toBeCloseTo(6.1);
  const pixels = white();
  expect(limitCurrent(pixels, { supply: 2, draw: 20 }).amps).toBeCloseTo(2);
  expect(new Set(pixels)).toEqual(new Set([0x505050]));
  expect(limitCurrent(pixels, { supply: 0, draw: 20 }).amps).toBeLessThanOrEqual(2);
});

test('the colour pattern leads from any order to a strip’s true one', () => {
  const orders = catalog.get('output/leds').inputs.order.options;
  for (const sent of orders) {
    const settings = settingsOf({ order: sent });
    const wiring = buildWiring(settings, line(6));
    const pixels = new Uint32Array(6);
    const frame = new Uint8Array(18);
    paintTest('colour order', wiring, pixels, 0);
    pack(wiring, pixels, settings, new Map([[wiring.streams[0], frame]]));
    for (const real of orders) {
      const seen = [0, 1, 3].map((led) => real[frame.subarray(3 * led, 3 * led + 3).findIndex(Boolean)]).join('');
      expect(trueOrder(sent, seen)).toBe(real);
    }
  }
});
