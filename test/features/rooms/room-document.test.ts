import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as Y from 'yjs';
import { catalog } from '../../../src/apps/catalog';
import { format } from '../../../src/apps/format';
import { connect, removeNodes, setListed, setParam } from '../../../src/core/patch/edits';
import { readPatch } from '../../../src/core/patch/parse';
import { acceptPatch } from '../../../src/core/patch/read';
import { SHARED } from '../../../src/core/storage/bookmarks';
import { MOST_ENTRIES } from '../../../src/features/cues/sections';
import { PatchDocument } from '../../../src/features/rooms/document';
import { familiesOf } from '../../../src/features/rooms/family';
import { SharedHistory } from '../../../src/features/rooms/shared-history';
import { changeKeys, putKeys, removeKeys, removeTrack, setMuted } from '../../../src/features/timeline/edits';
import { editorOf } from '../../support/editor';
import { EXAMPLE_FILES } from '../../support/examples';
import { patchOf, rig } from '../../support/rig';
import { keysOf, track } from '../../support/tracks';

const START = patchOf(
  {
    noise: { type: 'generator/noise' },
    a: { type: 'colour/invert' },
    b: { type: 'colour/invert' },
    group: { type: 'subpatch/group' },
    screen: { type: 'output/screen', inputs: { source: 'a.out' } },
  },
  { subpatches: { group: { nodes: { inner: { type: 'generator/noise' } } } } },
);

/** Two people whose edits reach each other only when `sync` is called. */
function pair(patch = START) {
  const docs = [new Y.Doc(), new Y.Doc()];
  new PatchDocument(docs[0], format).write({}, patch, catalog);
  const [ana, ben] = docs.map((doc) => new SharedHistory(doc, catalog, format));
  const sync = () => {
    for (const [from, to] of [docs, docs.toReversed()]) Y.applyUpdate(to, Y.encodeStateAsUpdate(from));
    for (const one of [ana, ben]) one.catchUp();
    expect(JSON.stringify(ana.patch)).toBe(JSON.stringify(ben.patch));
    return ana.patch;
  };
  sync();
  return { ana, ben, sync, docs };
}

const faultsOf = (patch) => rig(patch.nodes, { sections: patch }).scheduler.diagnostics.map(({ message }) => message);

test('every example comes through a document as it was', () => {
  const tidy = (patch) =>
    JSON.parse(JSON.stringify(patch), (key, value) =>
      ['exposed', 'beats'].includes(key) ? value.toSorted?.() : value,
    );
  const names = EXAMPLE_FILES;
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) {
    const patch = { ...readPatch(readFileSync(`patches/${name}`, 'utf8'), name, format), unknown: { kept: [1] } };
    expect(tidy(pair(patch).ben.patch), name).toEqual(tidy(patch));
  }
});

describe('edits made apart', () => {
  test('keep both of two ports that are named alike', () => {
    const inner = { one: { type: 'generator/noise' }, two: { type: 'generator/noise' } };
    const start = patchOf({ group: { type: 'subpatch/group' } }, { subpatches: { group: { nodes: inner } } });
    const { ana, ben, sync } = pair(start);
    for (const [history, id] of [
      [ana, 'one'],
      [ben, 'two'],
    ]) {
      const { session, nesting } = editorOf({});
      session.openShared(`${SHARED}both`, { history, leave: () => {} }, false);
      nesting.expose({ side: 'output', node: `group/${id}`, name: 'out' });
    }
    const outlets = Object.values(sync().subpatches.group.nodes).filter(({ type }) => type === 'canvas/outlet');
    expect(outlets.map(({ inputs }) => inputs.source).toSorted()).toEqual(['one.out', 'two.out']);
  });

  test.each(['noise', 'group/inner'])('both win on different parameters of %s, which had none', (id) => {
    const { ana, ben, sync } = pair();
    ana.edit((patch) => (setParam(patch, id, 'scale', 2), setListed(patch, id, 'exposed', 'scale', true)));
    ben.edit((patch) => (setParam(patch, id, 'speed', 3), setListed(patch, id, 'exposed', 'speed', true)));
    const { nodes, subpatches } = sync();
    expect(id === 'noise' ? nodes.noise : subpatches.group.nodes.inner).toEqual({
      type: 'generator/noise',
      params: { scale: 2, speed: 3 },
      exposed: ['scale', 'speed'],
    });
  });

  test('both win when each makes the first preset, cue and asset', () => {
    const { ana, ben, sync } = pair();
    for (const [one, id] of [
      [ana, 'a'],
      [ben, 'b'],
    ])
      one.edit((patch) => {
        patch.presets = { [id]: { name: id, order: 1, values: {} } };
        patch.cues = { [id]: { order: 1 } };
        patch.assets = { [id.repeat(64)]: { name: id, type: 'image/png' } };
      });
    const { presets, cues, assets } = sync();
    expect([presets, cues, assets].map((section) => Object.keys(section).length)).toEqual([2, 2, 2]);
  });

  test('clearing the last parameter spares one that another has just set', () => {
    const { ana, ben, sync } = pair();
    ana.edit((patch) => setParam(patch, 'noise', 'scale', 2));
    sync();
    ana.edit((patch) => setParam(patch, 'noise', 'scale', undefined));
    ben.edit((patch) => setParam(patch, 'noise', 'speed', 3));
    expect(sync().nodes.noise.params).toEqual({ speed: 3 });
  });

  test('a loop or a wire to a deleted node is a diagnostic', () => {
    const loop = pair();
    const cut = pair();
    loop.ana.edit((patch) => connect(patch, 'b.out', 'a', 'source'));
    loop.ben.edit((patch) => connect(patch, 'a.out', 'b', 'source'));
    cut.ana.edit((patch) => connect(patch, 'noise.out', 'a', 'source'));
    cut.ben.edit((patch) => removeNodes(patch, ['noise']));
    for (const { patch } of [loop.ana, loop.ben, cut.ana, cut.ben]) expect(faultsOf(patch)).toEqual([]);
    expect(faultsOf(loop.sync()).join()).toMatch(/loop/);
    expect(faultsOf(cut.sync()).join()).toMatch(/noise/);
  });

  test('what has not changed stays the same object', () => {
    const { ana, ben, sync } = pair();
    const before = ana.patch;
    ben.edit((patch) => setParam(patch, 'noise', 'scale', 2));
    expect(sync().nodes.a).toBe(before.nodes.a);
    expect(ana.patch.subpatches).toBe(before.subpatches);
  });
});

describe('undo', () => {
  test('takes back a gesture of one’s own, and neither another’s edit nor an amendment', () => {
    const { ana, ben, sync } = pair();
    const drag = {};
    for (const scale of [1, 2, 3]) {
      ana.edit((patch) => setParam(patch, 'noise', 'scale', scale), drag);
      ben.edit((patch) => setParam(patch, 'noise', 'speed', scale));
      sync();
    }
    ana.amend((patch) => setParam(patch, 'noise', 'phase', 0.5));
    ana.undo();
    expect(sync().nodes.noise.params).toEqual({ speed: 3, phase: 0.5 });
    expect([ana.canUndo, ana.canRedo, ben.canUndo]).toEqual([false, true, true]);
    ana.redo();
    expect(sync().nodes.noise.params.scale).toBe(3);
  });

  test('passes over what others have since deleted or changed', () => {
    const { ana, ben, sync } = pair();
    ana.edit((patch) => (patch.title = 'Hers'));
    ana.edit((patch) => setParam(patch, 'noise', 'scale', 2));
    sync();
    ben.edit((patch) => (removeNodes(patch, ['noise']), (patch.title = 'His')));
    const before = sync();
    for (const way of ['undo', 'undo', 'redo']) ana[way]();
    expect(sync()).toEqual(before);
  });
});

describe('what is invalid', () => {
  const spoilers = {
    'a place that is text': (nodes) => nodes.get('noise').set('at', 'here'),
    'a place with one bad number': (nodes) => nodes.get('noise').set('at', [1, 1e9]),
    'a wire that is a number': (nodes) => nodes.get('a').get('inputs').set('source', 4),
    'a parameter that is not finite': (nodes) => nodes.get('noise').get('params').set('scale', NaN),
    'a reserved name': (nodes) => nodes.get('noise').get('params').set('__proto__', { polluted: true }),
    bytes: (nodes) => nodes.get('noise').get('params').set('scale', new Uint8Array(2)),
    'a map that is a number': (nodes) => nodes.get('noise').set('params', 7),
    'a node without a type': (nodes) => nodes.set('odd', new Y.Map()),
    'a node that is text': (nodes) => nodes.set('odd', 'node'),
    'an id with a dot': (nodes) => nodes.set('a.b', new Y.Map([['type', 'colour/invert']])),
    'a later version': ({ doc }) => doc.getMap('patch').set('version', 99),
    'a section in the wrong place': ({ doc }) => doc.getMap('patch').set('cues', 4),
    'a huge stage': ({ doc }) => doc.getMap('patch').set('stage', [1e6, 1e6]),
    'a path for a hash': ({ doc }) => doc.getMap('assets').set('../key', { name: 'a', type: 'b' }),
  };

  test.each(Object.keys(spoilers))('%s is left out, and editing goes on', (name) => {
    const { ana, sync, docs } = pair();
    spoilers[name](docs[1].getMap('nodes'));
    const { assets = {}, nodes, ...rest } = sync();
    expect({ ...rest, assets, ids: Object.keys(nodes).toSorted() }).toEqual({
      ...START,
      nodes: undefined,
      assets: {},
      ids: Object.keys(START.nodes).toSorted(),
    });
    ana.edit((patch) => setParam(patch, 'noise', 'scale', 2));
    expect(acceptPatch(sync(), 'It', format).nodes.noise).toEqual({ type: 'generator/noise', params: { scale: 2 } });
  });

  test('is refused before it is sent, and a merge past a limit still opens', () => {
    const { ana, ben, sync } = pair();
    const presets = (stem, length) =>
      Object.fromEntries(Array.from({ length }, (_, order) => [stem + order, { name: '', order, values: {} }]));
    expect(() => ana.edit((patch) => (patch.presets = presets('a', MOST_ENTRIES.presets + 1)))).toThrow(/the limit is/);
    ana.edit((patch) => (patch.presets = presets('a', 600)));
    ben.edit((patch) => (patch.presets = presets('b', 600)));
    expect(Object.keys(sync().presets)).toHaveLength(MOST_ENTRIES.presets);
  });
});

test('a family tree puts each remix right of its parent, and no two in one place', () => {
  const entries = ['a', 'b:a', 'c:a', 'd:b', 'e:b', 'f:gone'].map((text) => ({ id: text[0], parent: text.slice(2) }));
  const places = familiesOf(entries).map((family) => family.map(({ entry, column, row }) => entry.id + column + row));
  expect(places).toEqual([['a00', 'b10', 'd20', 'e21', 'c12'], ['f00']]);
});

describe('a timeline', () => {
  const start = { ...START, timeline: { tracks: { 'noise.scale': track([0, 1], [1, 2], [2, 3]) } } };

  test('keeps the edits of two people to different keys of one track, and each undoes their own', () => {
    const { ana, ben, sync } = pair(start);
    const pairs = () => keysOf(sync(), 'noise.scale').map(({ at, value }) => [at, value]);
    ana.edit(
      (patch) => (
        changeKeys(patch, 'noise.scale', { k1: { at: 0.5, value: 9 } }),
        putKeys(patch, 'noise.scale', [{ at: 5, value: 5 }])
      ),
    );
    ben.edit(
      (patch) => (
        removeKeys(patch, new Map([['noise.scale', new Set(['k2'])]])),
        putKeys(patch, 'noise.scale', [{ at: 6, value: 6 }])
      ),
    );
    expect(pairs()).toEqual([
      [0.5, 9],
      [2, 3],
      [5, 5],
      [6, 6],
    ]);
    ben.undo();
    expect(pairs()).toEqual([
      [0.5, 9],
      [1, 2],
      [2, 3],
      [5, 5],
    ]);
  });

  test('keeps the first tracks that two people add to a patch that had none', () => {
    const { ana, ben, sync } = pair();
    ana.edit((patch) => putKeys(patch, 'noise.scale', [{ at: 0, value: 1 }]));
    ben.edit((patch) => putKeys(patch, 'noise.speed', [{ at: 0, value: 1 }]));
    expect(Object.keys(sync().timeline.tracks)).toEqual(['noise.scale', 'noise.speed']);
  });

  describe('when two people give one parameter a track at once', () => {
    function both() {
      const { ana, ben, sync, docs } = pair();
      ana.edit((patch) => putKeys(patch, 'noise.scale', [{ at: 1, value: 1 }]));
      ben.edit((patch) => putKeys(patch, 'noise.scale', [{ at: 2, value: 2 }]));
      return { ana, ben, sync, docs, values: () => keysOf(sync(), 'noise.scale').map(({ value }) => value) };
    }

    test('it has the keys of both, and each undoes their own', () => {
      const { ana, ben, sync, values } = both();
      expect(values()).toEqual([1, 2]);
      ana.undo();
      expect(values()).toEqual([2]);
      ben.undo();
      expect(sync().timeline).toBeUndefined();
      for (const one of [ana, ben]) one.redo();
      expect(values()).toEqual([1, 2]);
    });

    test.each(['ana', 'ben'])('%s can change, remove and mute all of it', (name) => {
      const { [name]: one, sync, values } = both();
      const trackNow = () => sync().timeline?.tracks['noise.scale'];
      const ids = Object.keys(trackNow().keys);
      one.edit((patch) =>
        putKeys(
          patch,
          'noise.scale',
          [1, 2, 3].map((at) => ({ at, value: 10 * at })),
        ),
      );
      expect(values()).toEqual([10, 20, 30]);
      one.edit((patch) => removeKeys(patch, new Map([['noise.scale', new Set(ids)]])));
      expect(values()).toEqual([30]);
      for (const muted of [true, false]) {
        one.edit((patch) => setMuted(patch, 'noise.scale', muted));
        expect(trackNow().muted).toBe(muted || undefined);
      }
      one.edit((patch) => removeTrack(patch, 'noise.scale'));
      expect(trackNow()).toBeUndefined();
      one.undo();
      expect(values()).toEqual([30]);
    });

    test('it stays the same object while another track changes', () => {
      const { ana, sync } = both();
      const before = sync().timeline.tracks['noise.scale'];
      ana.edit((patch) => putKeys(patch, 'noise.speed', [{ at: 0, value: 1 }]));
      expect(sync().timeline.tracks['noise.scale']).toBe(before);
    });
  });

  test('edits a track that an earlier Fieldwork shared under its bare name', () => {
    const { ana, sync, docs } = pair();
    const keys = new Y.Map([['k1', { at: 0, value: 1 }]]);
    docs[1]
      .getMap('timeline')
      .get('tracks')
      .set('noise.scale', new Y.Map([['keys', keys]]));
    sync();
    ana.edit((patch) =>
      putKeys(
        patch,
        'noise.scale',
        [0, 1].map((at) => ({ at, value: 5 })),
      ),
    );
    expect(keysOf(sync(), 'noise.scale').map(({ value }) => value)).toEqual([5, 5]);
  });
});
