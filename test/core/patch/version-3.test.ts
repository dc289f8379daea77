// What users stored with format version 3 has to open whole in every later release. The fixtures never change: if one of
// these fails, mend the code, or raise the version and write a migration.
import { resolve } from 'node:path';
import * as v from 'valibot';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { catalog } from '../../../src/apps/catalog';
import { SavedPlace } from '../../../src/apps/cli/saved-place';
import { format } from '../../../src/apps/format';
import { readParam } from '../../../src/core/node/params';
import { readBundle } from '../../../src/core/patch/bundle';
import { readLink } from '../../../src/core/patch/link';
import { hasHash } from '../../../src/core/patch/migrations';
import { readPatch } from '../../../src/core/patch/parse';
import { acceptPatch } from '../../../src/core/patch/read';
import { gridOf } from '../../../src/features/deck/edits';
import { heldPatch } from '../../../src/features/deck/held-patch';
import { Router } from '../../../src/features/midi/mapping/router';
import { readVenue } from '../../../src/features/venue/format';
import { deckRig } from '../../features/deck/rig';
import { readArchive } from '../../support/archive';
import { frozenFiles, frozenPath } from '../../support/frozen';
import { playerOf } from '../../support/rig';
import { complaints, countTypes, expectDefaults } from './every-node';

const stored = frozenFiles(3);
const everyNode = readPatch(String(stored('every-node.json')), 'It', format);
const everyKey = readPatch(String(stored('every-key.json')), 'It', format);

const MEDIA = { 'counter.webm': ['video/webm', 2813], 'red.png': ['image/png', 70], 'three.csv': ['text/csv', 25] };
const mediaOf = (assets) =>
  Object.fromEntries([...assets].map(([hash, { type, size }]) => [everyKey.assets[hash].name, [type, size]]));

test('a patch with every node, parameter and output opens without complaint', () => {
  expect(countTypes(everyNode)).toBe(200);
  expect(complaints(everyNode)).toEqual([]);
});

test('a parameter that a patch leaves out still has the default that this one spells out', () => {
  expectDefaults(everyNode);
});

test('every option of every choice is still read', () => {
  for (const [type, choices] of Object.entries(JSON.parse(stored('choices.json')))) {
    for (const [name, options] of Object.entries(choices)) {
      const read = options.map((option) => readParam(catalog.get(type).inputs[name], option));
      expect(read, `${type} ${name}`).toEqual(options.map((value) => ({ value })));
    }
  }
});

describe('a patch with every section and key', () => {
  function playing() {
    const patch = structuredClone(everyKey);
    // Only a browser can open the clips.
    patch.nodes.deck.nodes = { held: patch.nodes.deck.nodes.held };
    const running = deckRig(patch);
    const valueOf = (address) => running.show.knob(address).get();
    return { ...running, valueOf, cues: playerOf(running.show) };
  }

  test('opens without complaint, and has no key that the format has forgotten', () => {
    expect(complaints(everyKey)).toEqual([]);
    // Reading keeps unknown keys, but the schema's own copy has only those that it knows.
    const { format: _format, version: _version, ...sections } = everyKey;
    expect(v.parse(format.schema, everyKey)).toEqual(sections);
    expect(everyKey).toMatchObject({ stage: [64, 32], loop: 8, offers: 'stripes', presetFade: 2 });
  });

  test('still names its parent by hash', () => {
    expect(everyKey.ancestry.map(({ title }) => title)).toEqual(['Elder', 'Eldest']);
    expect(hasHash(acceptPatch(everyKey.parent, 'It', format), everyKey.ancestry[0].hash)).toBe(true);
  });

  test('has its slots where they were, and plays the patch that one holds', () => {
    const slots = gridOf(everyKey, 'deck').slots.map(({ name, column, layer }) => [name, [column, layer]]);
    expect(Object.fromEntries(slots)).toEqual({
      held: [1, 1],
      clip: [2, 1],
      still: [3, 1],
      linked: [1, 2],
      wire1: [2, 2],
    });
    const held = acceptPatch(heldPatch(everyKey, everyKey.nodes.deck.nodes.held), 'It', format);
    expect(held).toMatchObject({ title: 'Held', stage: [32, 16], loop: 4, cues: { first: { preset: 'green' } } });
    expect([complaints(held), playing().playing()]).toEqual([[], 'held']);
  });

  test('goes through its cues, in beats of its tempo', () => {
    const { cues, run, valueOf } = playing();
    const after = (seconds) => (run(60 * seconds), [cues.list.number, valueOf('level.value')]);
    expect(after(1)).toEqual([1, 2]);
    cues.list.go();
    // At 90 bpm, the second cue waits for 1 s and fades for 2 s. The third follows 4 s after it began.
    expect([after(0.5), after(1.5), after(2)]).toEqual([
      [2, 2],
      [2, expect.closeTo(6, 0)],
      [2, 10],
    ]);
    expect(after(1.5)[0]).toBe(3);
  });

  test('plays its tracks by time code and their eases, but not those that are muted', () => {
    const { timeline, run, valueOf } = playing();
    const at = (seconds) => {
      timeline.timeCode = () => ({ seconds: 3600 + seconds, isPlaying: false });
      run(2);
      return Number(valueOf('keyed.value').toFixed(2));
    };
    expect([1, 2.5, 4.5, 7, 9].map(at)).toEqual([0, 5, 6.75, 1.11, 4]);
    expect([timeline.length, valueOf('/master'), valueOf('/bpm')]).toEqual([20, 1, 90]);
  });

  test('has a knob for each of its mappings, and a fader plays one', () => {
    const { show, run, valueOf } = playing();
    const targets = Object.values(everyKey.mappings).map(({ target }) => target);
    expect([targets.length, targets.filter((target) => !show.knob(target))]).toEqual([17, []]);
    const router = new Router(show, () => true);
    router.setPresent(['Desk']);
    const valueAt = (value) => (router.receive('Desk', [0xb1, 7, value], value), run(1), valueOf('played.value'));
    expect([0, 127].map(valueAt)).toEqual([6, 2]);
  });

  test('comes out of a link', async () => {
    expect(await readLink(String(stored('link.txt')), format)).toEqual(everyKey);
  });

  test.each(['patch.zip', 'picture.png'])('comes out of %s with its media', async (name) => {
    const { patch, assets } = await readBundle(new Blob([stored(name)]), name, format);
    expect([patch, mediaOf(assets)]).toEqual([everyKey, MEDIA]);
  });
});

test('a library comes back with its patches, versions, bin, pictures and media', async () => {
  const { patches, assets, faults } = await readArchive(stored('library.zip'));
  const listed = patches.map(({ patch, versions, thumbnail, ...details }) => [
    patch.title,
    versions.length,
    thumbnail.size,
    details,
  ]);
  expect(listed).toEqual([
    ['Every key, journalled', 2, 1906, { savedAt: 1_798_856_342_143 }],
    ['Lights', 0, 1793, { savedAt: 1_798_856_313_597 }],
    ['In the bin', 1, 14_108, { savedAt: 1_798_856_300_891, binned: true }],
    ['Received', 0, 14_108, { savedAt: 1_798_856_294_700, received: true }],
    ['Edited while apart', 1, 14_108, { savedAt: 1_798_856_291_631, received: true }],
  ]);
  const [{ patch, versions }] = patches;
  // It was edited while a cue held the parameter that had been off the surface.
  expect(patch).toEqual({ ...everyKey, title: 'Every key, journalled', offSurface: undefined });
  expect(versions).toMatchObject([{ patch: everyKey }, { name: 'Opening night', savedAt: 1_798_856_313_318 }]);
  expect([patches.flatMap((each) => complaints(each.patch)), faults, mediaOf(assets)]).toEqual([[], [], MEDIA]);
});

test('a venue with every key opens, and a surface that leaves them out has the same defaults', async () => {
  const file = stored('hall.venue.json');
  const { format: _format, version: _version, ...given } = JSON.parse(file);
  const venue = await readVenue({ path: 'It', content: new Blob([file]) });
  expect(venue).toMatchObject(given);
  expect(venue.displays[1].surfaces[1]).toEqual({
    name: 'Plain',
    screen: '',
    part: [0, 0, 1, 1],
    mask: [],
    cutOut: false,
    feather: 0,
    edges: [0, 0, 0, 0],
    brightness: 1,
    colour: [1, 1, 1],
    blends: true,
  });
});

test.runIf(process.platform === 'linux')('the command line finds the cue and the time that it had reached', () => {
  vi.stubEnv('XDG_STATE_HOME', resolve(frozenPath(3, 'state')));
  onTestFinished(() => vi.unstubAllEnvs());
  expect(new SavedPlace('/shows/show.json').place).toEqual({
    cue: 'noon',
    timeline: { seconds: 12.5, playing: false },
  });
});
