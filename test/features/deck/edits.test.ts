// A set as a document: its slots and held patches through edits, files, diffs and rooms.
import { produce } from 'immer';
import { expect, test } from 'vitest';
import { Doc, applyUpdate, encodeStateAsUpdate } from 'yjs';
import { catalog } from '../../../src/apps/catalog';
import { format } from '../../../src/apps/format';
import { headersOf } from '../../../src/core/compile/subpatch-headers';
import { excerpt, insert } from '../../../src/core/patch/clipboard';
import { collapse } from '../../../src/core/patch/collapse';
import { difference } from '../../../src/core/patch/diff';
import { addNode, removeNodes, setParam } from '../../../src/core/patch/edits';
import { History } from '../../../src/core/patch/history';
import { readPatch } from '../../../src/core/patch/parse';
import { acceptPatch } from '../../../src/core/patch/read';
import { writePatch } from '../../../src/core/patch/write';
import { SHARED } from '../../../src/core/storage/bookmarks';
import { addPatchSlot, addSlot, addWireSlot, gridOf, moveSlot, removeSlot } from '../../../src/features/deck/edits';
import { heldPatch } from '../../../src/features/deck/held-patch';
import { padGridOf } from '../../../src/features/deck/pad-grid';
import { addDeck } from '../../../src/features/deck/ui/add-deck';
import { PatchDocument } from '../../../src/features/rooms/document';
import { ValidationCopy } from '../../../src/features/rooms/host/validation-copy';
import { editorOf } from '../../support/editor';
import { node } from '../../support/nodes';
import { clip, flat, held, patchOf, screen, setOf } from './sets';

const HASH = 'a'.repeat(64);
const cell = (column, layer = 1) => ({ column, layer });
const layout = (patch) =>
  Object.fromEntries(gridOf(patch, 'deck').slots.map(({ name, column, layer }) => [name, `${column} ${layer}`]));
const withSubpatch = (colour) =>
  patchOf(
    { part: node('subpatch/part'), picture: node('input/image', { file: HASH }), screen: screen('picture') },
    {
      title: colour,
      subpatches: { part: { nodes: flat(colour).nodes } },
      assets: { [HASH]: { name: 'a.png', type: 'image/png' } },
      loop: 4,
    },
  );

test('a held patch comes out as it went in, and takes its subpatches and media along, in and out', () => {
  let ids;
  const set = produce(
    setOf({}),
    (draft) =>
      void (ids = ['#ff0000', '#0000ff'].map((colour) => addPatchSlot(draft, 'deck', cell(1), withSubpatch(colour)))),
  );
  const reread = readPatch(writePatch(set, format), 'The set', format);
  const [red, blue] = ids.map((id) => heldPatch(reread, reread.nodes.deck.nodes[id.slice('deck/'.length)]));
  expect(red).toEqual(withSubpatch('#ff0000'));
  expect(Object.values(blue.subpatches)).toEqual([{ nodes: flat('#0000ff').nodes }]);
  const pasted = produce(patchOf({}), (draft) => void insert(draft, excerpt(set, ['deck']), [0, 0]));
  expect([pasted.subpatches, pasted.assets]).toEqual([set.subpatches, set.assets]);
  const emptied = produce(set, (draft) => [1, 2].forEach((column) => removeSlot(draft, 'deck', cell(column), format)));
  expect([emptied.subpatches, emptied.assets]).toEqual([undefined, undefined]);
});

test('slots that ask for one cell each get their own, and stay there when the other goes', () => {
  const set = setOf(
    { a: clip('', 1), b: clip('', 1), c: clip('', 2) },
    {},
    { wires: { wire1: 'noise' }, nodes: { noise: node('generator/noise') } },
  );
  expect(layout(set)).toEqual({ a: '1 1', c: '2 1', b: '3 1', wire1: '4 1' });
  const edited = produce(set, (draft) => {
    removeSlot(draft, 'deck', cell(1), format);
    moveSlot(draft, 'deck', cell(4), cell(2));
    addWireSlot(draft, 'deck', cell(2, 3), 'noise.out');
  });
  expect(layout(edited)).toEqual({ wire1: '2 1', b: '3 1', c: '4 1', wire2: '2 3' });
  expect(() =>
    produce(setOf({ a: clip('', 256) }), (draft) => void addSlot(draft, 'deck', cell(256), clip('', 1))),
  ).toThrow('at most 256 slots');
});

test('collapsing follows addresses into a deck, and within a held patch', () => {
  const presets = { one: { name: 'One', order: 1, values: { 'flat.colour': '#00ff00' } } };
  const mappings = {
    pad: { target: 'deck.slot1.1', kind: 'note' },
    knob: { target: 'deck/a/flat.colour.r', kind: 'cc' },
  };
  const set = setOf({ a: held({ ...flat('#ff0000'), presets }, 1) }, {}, { mappings });
  const collapsed = (ids) => {
    let id;
    return [produce(set, (draft) => void (id = collapse(draft, ids, headersOf(set, catalog, format)))), id];
  };
  const targets = (patch) => Object.values(patch.mappings).map(({ target }) => target);
  const [outer, around] = collapsed(['deck']);
  expect(targets(outer)).toEqual([`${around}/deck.slot1.1`, `${around}/deck/a/flat.colour.r`]);
  expect(Object.values(outer.subpatches)[0].nodes.deck.nodes).toEqual(set.nodes.deck.nodes);
  const [inner, within] = collapsed(['deck/a/flat']);
  expect(targets(inner)).toEqual(['deck.slot1.1', `${within}/flat.colour.r`]);
  expect(inner.nodes.deck.nodes.a.sections.presets.one.values).toEqual({
    [`${within.slice('deck/a/'.length)}/flat.colour`]: '#00ff00',
  });
});

test('an undo inside a slot keeps what a controller has stored there', () => {
  const history = new History(setOf({ a: held(patchOf({ noise: { type: 'generator/noise' } }), 1) }));
  history.edit((draft) => setParam(draft, 'deck/a/noise', 'scale', 2));
  history.amend((draft) => setParam(draft, 'deck/a/noise', 'speed', 3));
  history.undo();
  expect(history.patch.nodes.deck.nodes.a.nodes.noise.params).toEqual({ speed: 3 });
});

test('an undo passes over a node that has since gone from a held patch', () => {
  const history = new History(setOf({ a: held(flat('#ff0000'), 1) }));
  history.edit((draft) => (setParam(draft, 'deck/a/flat', 'colour', '#00ff00'), setParam(draft, 'deck', 'slot1', 1)));
  history.amend((draft) => removeNodes(draft, ['deck/a/flat']));
  history.undo();
  expect([history.patch.nodes.deck.params, Object.keys(history.patch.nodes.deck.nodes.a.nodes)]).toEqual([
    {},
    ['screen'],
  ]);
});

test('a patch is refused whose files would leave the set too many to open', () => {
  const withFiles = (from) => {
    const hashes = Array.from({ length: 600 }, (_, at) => String(from + at).padStart(64, '0'));
    const each = (entry) => Object.fromEntries(hashes.map((hash) => [hash, entry(hash)]));
    return patchOf(
      each((file) => node('input/image', { file })),
      { assets: each(() => ({ name: 'a.png', type: '' })) },
    );
  };
  const set = produce(setOf({}), (draft) => void addPatchSlot(draft, 'deck', cell(1), withFiles(0)));
  expect(() => produce(set, (draft) => void addPatchSlot(draft, 'deck', cell(1), withFiles(600)))).toThrow(
    'at most 1000 files',
  );
});

test('what changed names the slot and the node inside it', () => {
  const before = setOf({ a: held(flat('#ff0000'), 1), b: clip('', 2) });
  const after = produce(before, (draft) => {
    setParam(draft, 'deck/a/flat', 'colour', '#00ff00');
    removeNodes(draft, ['deck/b']);
  });
  expect(
    difference(before, after, format).nodes.map(({ id, to, changes }) => [id, Boolean(to), changes.length]),
  ).toEqual([
    ['deck/a/flat', true, 1],
    ['deck/b', false, 0],
  ]);
});

test('held nodes are validated, and count towards the limit', () => {
  const accept = (slots) => () => acceptPatch(setOf(slots), 'The set', format);
  expect(accept({ a: { type: 'set/patch', nodes: { bad: { type: 7 } } } })).toThrow(
    'nodes.deck.nodes.a.nodes.bad.type must be text',
  );
  const many = Object.fromEntries(Array.from({ length: 5000 }, (_, at) => [`n${at}`, { type: 'generator/noise' }]));
  expect(accept({ a: { type: 'set/patch', nodes: many } })).toThrow('has 5003 nodes; the limit is 5000');
});

test('a slot or a paste is refused if the set would then be too long to open', () => {
  const long = { ...flat('#ff0000'), about: 'a'.repeat(9 * 1024 * 1024) };
  const add = (draft) => void addPatchSlot(draft, 'deck', cell(1), long);
  const set = produce(setOf({}), add);
  expect(() => produce(set, add)).toThrow('A patch holds at most 16 MB');
  expect(() => produce(set, (draft) => void insert(draft, set, [0, 0]))).toThrow('A patch holds at most 16 MB');
});

test('in a room, two people fill an empty deck and edit one held patch at once, and all of it stands', () => {
  const start = patchOf({ deck: { type: 'set/deck' }, it: held(flat('#ff0000'), 1) });
  const copy = ValidationCopy.of(start, catalog, format);
  const documents = [1, 2].map(() => {
    const doc = new Doc();
    applyUpdate(doc, copy.snapshot());
    return new PatchDocument(doc, format);
  });
  for (const [index, document] of documents.entries()) {
    const before = document.read();
    const after = produce(before, (draft) => {
      addPatchSlot(draft, 'deck', cell(1), flat('#ffffff', `By ${index}`));
      if (index === 0) setParam(draft, 'it/flat', 'colour', '#00ff00');
      else addNode(draft, { type: 'generator/noise' }, 'it/', 'noise');
    });
    document.write(before, after, catalog);
    expect(copy.offer(encodeStateAsUpdate(document.doc))).toBe('taken');
  }
  const merged = copy.read(format);
  expect(Object.values(layout(merged))).toEqual(['1 1', '2 1']);
  expect(merged.nodes.it.nodes).toMatchObject({
    flat: { params: { colour: '#00ff00' } },
    noise: { type: 'generator/noise' },
  });
});

test.each([
  ['an 8 × 8 grid that counts from the bottom', 56, 7, [8, 8], 49],
  ['its top four rows', 56, 39, [4, 8], 49],
  ['one of 5 × 8', 32, 7, [5, 8], 25],
  ['one whose rows go by tens', 81, 18, [8, 8], 72],
  ['its top four rows', 81, 58, [4, 8], 72],
  ['one whose rows go by sixteens', 0, 119, [8, 8], 17],
  ['one that begins at 36', 92, 43, [8, 8], 85],
  ['4 × 4 drum pads', 48, 39, [4, 4], 45],
  ['one row', 36, 43, [1, 8], 27],
])('two corners give %s', (_, first, last, size, secondOfSecondRow) => {
  const { rows, columns, padAt } = padGridOf({ channel: 1, number: first }, { channel: 1, number: last }, 4);
  expect([rows, columns]).toEqual(size);
  expect(padAt(rows - 1, columns - 1).number).toBe(last);
  if (rows > 1) expect(padAt(1, 1).number).toBe(secondOfSecondRow);
});

test('a grid with a channel for each column is found, and one pad pressed twice is no grid', () => {
  expect(padGridOf({ channel: 1, number: 53 }, { channel: 8, number: 57 }, 3).padAt(2, 3)).toEqual({
    channel: 4,
    number: 55,
  });
  expect(padGridOf({ channel: 1, number: 53 }, { channel: 1, number: 53 }, 3)).toBeUndefined();
});

test('decks that two people add to a shared patch at once have different ids', () => {
  const added = () => {
    const { session } = editorOf({}, {}, `${SHARED}both`);
    addDeck(session);
    return session.selection.value[0];
  };
  expect(added()).not.toBe(added());
});
