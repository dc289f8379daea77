// What a browser stored with format version 3 that `browser.json` lacks: a scan that was being solved, and more settings.
import { signal } from '@preact/signals';
import { setMany } from 'idb-keyval';
import { beforeAll, expect, test, vi } from 'vitest';
import { consentIn } from '../../../src/core/browser/consent';
import { settingsPrefixOf } from '../../../src/core/storage/library';
import { rawStore } from '../../../src/core/storage/stores';
import { chosenNetwork } from '../../../src/features/leds/browser/bridge-sender';
import { solveScan } from '../../../src/features/leds/scan/solve';
import { Scanning } from '../../../src/features/leds/ui/scan/scanning';
import { isInvited } from '../../../src/features/rooms/ui/invitation';
import { ShelfSet } from '../../../src/features/rooms/ui/shelf-set';
import { assignMonitors, rememberedMonitors } from '../../../src/features/venue/browser/open-windows';
import { editorOf } from '../../support/editor';
import { frozenFiles } from '../../support/frozen';
import { patchOf } from '../../support/rig';

// The solver runs here, and not in a worker.
vi.mock('comlink', () => ({ proxy: (value) => value, wrap: () => ({ solveScan: async (views) => solveScan(views) }) }));
vi.stubGlobal(
  'Worker',
  class extends EventTarget {
    postMessage() {}
  },
);

const dump = JSON.parse(frozenFiles(3)('browser-more.json'));

beforeAll(async () => {
  Object.assign(localStorage, dump.localStorage);
  await setMany(dump.indexedDB['fieldwork-1-scans'].entries, rawStore('scans'));
});

test('an LED that was dragged before the views changed is where it was put', async () => {
  const scanning = new Scanning(`${settingsPrefixOf('1')}leds`, 0);
  await vi.waitUntil(() => scanning.result.value);
  const places = scanning.result.value.leds.map(({ at }) => at.map((part) => Number(part.toFixed(2)) + 0));
  // It was dragged to above the middle of the top row, which has since moved up by a third.
  expect([places.length, places[1], places[5]]).toEqual([12, [-0.33, 0.67, 0], [0, 0.83, 0]]);
});

test('the LEDs’ network, a window’s monitor, and a patch’s camera and sound input are still chosen', () => {
  const screens = ['Laptop', 'Other', 'Projector'].map((label, at) => ({ label, left: 960 * at, top: 0 }));
  const assigned = assignMonitors(
    2,
    { screens: [...screens, { label: 'Last', left: 1000, top: 0 }] },
    rememberedMonitors(),
  );
  const { memoryOf } = consentIn((node) => settingsPrefixOf('1') + node);
  expect([chosenNetwork(), assigned[1].label, memoryOf('camera').recall(), memoryOf('sound/sound').recall()]).toEqual([
    'eth1',
    'Projector',
    { id: 'abc', label: 'Side camera' },
    { id: 'def', label: 'Desk' },
  ]);
});

test('it is still in its room, and its set follows the shelf but keeps a knob that the leader turned', async () => {
  vi.stubGlobal('location', { hash: '', hostname: '192.0.2.1' });
  expect(await isInvited()).toBe(true);
  const noise = (params) => ({ type: 'generator/noise', at: [0, 0], params });
  const held = { type: 'set/patch', nodes: { noise: noise({ scale: 7 }) } };
  const { session } = editorOf({ 'shelf-cb869345d0a202b5': held }, {}, '1');
  const shelf = signal({ entries: [{ id: 'cb869345d0a202b5', title: 'Clouds', hash: 'b'.repeat(64) }] });
  const set = new ShelfSet(session, { shelf, patch: async () => patchOf({ noise: noise({ scale: 3, speed: 2 }) }) });
  expect(set.isSet('1')).toBe(true);
  await expect
    .poll(() => session.patch.value.nodes['shelf-cb869345d0a202b5'].nodes.noise.params)
    .toEqual({ scale: 7, speed: 2 });
});
