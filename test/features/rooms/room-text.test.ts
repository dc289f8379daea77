import { copyFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as Y from 'yjs';
import { catalog } from '../../../src/apps/catalog';
import { format } from '../../../src/apps/format';
import { setParam } from '../../../src/core/patch/edits';
import { hashOfPatch } from '../../../src/core/patch/hash';
import { readPatch } from '../../../src/core/patch/parse';
import { withoutParent } from '../../../src/core/patch/remix';
import { nodeOf } from '../../../src/core/patch/schema';
import { mergeText, placeAfter, textChanges } from '../../../src/core/patch/text';
import { frozenFiles, frozenPath } from '../../support/frozen';
import { patchOf } from '../../support/rig';
import { TestRoom } from '../../support/room';

const STARTER = catalog.get('code/glsl').inputs.code.default;
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });
const textOf = ({ history }, id, name) => nodeOf(history.patch, id).params?.[name];

async function started(prepare = () => {}) {
  const room = new TestRoom();
  mkdirSync(join(room.folder, 'shelf'), { recursive: true });
  prepare(join(room.folder, 'shelf'));
  await room.start();
  onTestFinished(() => room.dispose());
  return room;
}

/** Each member replaces a word, before either has received the other's edit. */
async function editApart(members, id, name, start, ...swaps) {
  for (const [at, { history }] of members.entries())
    history.edit((patch) => setParam(patch, id, name, start.replace(...swaps[at])));
  const merged = swaps.reduce((text, swap) => text.replace(...swap), start);
  await eventually(() => expect(members.map((member) => textOf(member, id, name))).toEqual([merged, merged]));
  expect(members.flatMap(({ refusals }) => refusals)).toEqual([]);
}

test('the changes between two texts make one of the other, and split no character', () => {
  const text = fc
    .array(fc.constantFrom('a', 'b', '\n', '\n', '🌊', '🌋'), { maxLength: 30 })
    .map((parts) => parts.join(''));
  const holds = fc.property(text, text, (before, after) => {
    const changes = textChanges(before, after);
    const made = changes.reduceRight(
      (sum, { from, to, insert }) => sum.slice(0, from) + insert + sum.slice(to),
      before,
    );
    expect([made, changes.every(({ insert }) => insert.isWellFormed())]).toEqual([after, true]);
  });
  fc.assert(holds, { seed: 3, numRuns: 500 });
});

test('typing merges with what came meanwhile, and the caret keeps its place', () => {
  const base = 'one\ntwo\nthree';
  const theirs = 'one more\ntwo\n3';
  expect(mergeText(base, 'one\ntwo too\nthree', theirs)).toBe('one more\ntwo too\n3');
  expect(placeAfter(base.indexOf('two'), textChanges(base, theirs))).toBe(theirs.indexOf('two'));
});

describe('in a room', () => {
  const PATCH = patchOf(
    { own: { type: 'code/glsl' }, box: { type: 'subpatch/box' } },
    { subpatches: { box: { nodes: { note: { type: 'canvas/note', params: { text: 'Dawn and dusk' } } } } } },
  );

  test('edits to one shader or one note both stand, and undo takes back one’s own', async () => {
    const room = await started();
    const id = await room.put(PATCH);
    const members = [await room.join(id), await room.join(id)];
    expect(members[0].history.patch).toEqual(PATCH);
    await editApart(members, 'box/note', 'text', 'Dawn and dusk', ['Dawn', 'Noon'], ['dusk', 'night']);
    await editApart(members, 'own', 'code', STARTER, ['6.0', '9.5'], ['0.1 * t', '0.25 * t']);
    members[0].history.undo();
    await eventually(() => expect(textOf(members[1], 'own', 'code')).toBe(STARTER.replace('0.1 * t', '0.25 * t')));
    members[1].history.undo();
    await eventually(() => expect(members[0].history.patch.nodes.own).toEqual(PATCH.nodes.own));
  });

  test('a node of another type does not take over the text', async () => {
    const room = await started();
    const { history } = await room.join(await room.put(PATCH));
    history.edit((patch) => setParam(patch, 'own', 'code', 'mine'));
    for (const type of ['code/expression', 'colour/invert']) {
      history.edit((patch) => (patch.nodes.own = { type }));
      expect(history.patch.nodes.own).toEqual({ type });
    }
  });

  test('a text that holds a map closes its sender’s connection', async () => {
    const room = await started();
    const { doc, refusals } = await room.join(await room.put(PATCH));
    doc.getMap('nodes').get('own').get('params').get('code').insertEmbed(0, new Y.Map());
    await eventually(() => expect(refusals[0]).toMatch(/out of place/));
  });
});

describe('a shelf of version 1', () => {
  const ID = '0123456789abcdef';
  const FIXTURE = frozenPath(1, 'shelf.yjs');
  const everyNode = readPatch(String(frozenFiles(1)('every-node.json')), 'It', format);
  const [shader] = Object.entries(everyNode.nodes).find(([, { type }]) => type === 'code/glsl');
  const entry = JSON.stringify({ title: 'Every node', author: '', putAt: 1, savedAt: 1, locked: false });
  const old = (change) => {
    const doc = new Y.Doc();
    Y.applyUpdate(doc, readFileSync(FIXTURE));
    change(doc);
    return Y.encodeStateAsUpdate(doc);
  };
  const shelved = (content) =>
    started((shelf) => {
      writeFileSync(join(shelf, `${ID}.json`), entry);
      if (content) writeFileSync(join(shelf, `${ID}.yjs`), content);
      else copyFileSync(FIXTURE, join(shelf, `${ID}.yjs`));
    });

  test('opens as it was, and its code merges', async () => {
    const room = await shelved();
    const members = [await room.join(ID), await room.join(ID)];
    expect(members[0].history.patch).toEqual(everyNode);
    await editApart(members, shader, 'code', STARTER, ['6.0', '9.5'], ['0.1 * t', '0.25 * t']);
  });

  test('takes an edit that a browser made before the migration, and still held', async () => {
    const room = await shelved();
    const member = await room.join(ID);
    const other = await room.join(ID);
    Y.applyUpdate(
      member.doc,
      old((doc) => doc.getMap('nodes').get(shader).get('params').set('code', 'held')),
    );
    await eventually(() => expect(textOf(other, shader, 'code')).toBe('held'));
  });

  test('keeps a remix’s parent beside it, to be found by hash', async () => {
    const parent = { ...patchOf({}), version: 1, title: 'Elder' };
    const room = await shelved(
      old((doc) => (doc.getMap('patch').set('parent', parent), doc.getMap('patch').set('ancestry', [{}]))),
    );
    const patch = await room.json(`/room/patch/${ID}`);
    expect([patch.parent, patch.ancestry]).toEqual([undefined, [{ hash: hashOfPatch(parent) }]]);
    expect(await room.json(`/room/parent/${hashOfPatch(parent)}`)).toEqual(parent);
  });
});

describe('a room’s folder of version 3', () => {
  const stored = frozenFiles(3);
  const [everyNode, everyKey] = ['every-node.json', 'every-key.json'].map((name) =>
    readPatch(String(stored(name)), 'It', format),
  );
  const NODES = '6e499dae4beda027';
  const SHARED = 'cb869345d0a202b5';
  const KEYS = '1e832d8c78e31502';
  const reopened = () => started((shelf) => cpSync(frozenPath(3, 'room'), join(shelf, '..'), { recursive: true }));

  test('lists its shelf as it was left, without the patch that was taken off', async () => {
    const { entries, projected } = await (await reopened()).json('/room/shelf');
    expect(entries).toMatchObject([
      { id: NODES, title: 'Every node', locked: true, putAt: 1_798_856_284_298 },
      {
        id: SHARED,
        title: 'Shared and edited',
        locked: false,
        savedAt: 1_798_856_287_127,
        picturedAt: 1_798_856_288_519,
      },
      { id: KEYS, title: 'Every key', author: 'Fieldwork', parent: SHARED },
    ]);
    expect(projected).toBe(KEYS);
  });

  test('opens its patches as they were, and their code merges', async () => {
    const room = await reopened();
    expect((await room.join(NODES)).history.patch).toEqual(everyNode);
    const members = [await room.join(KEYS), await room.join(KEYS)];
    const expected = structuredClone(withoutParent(everyKey));
    // A room keeps these as a set.
    expected.nodes.rings.exposed = ['colour', 'frequency'];
    expect(members[0].history.patch).toEqual(expected);
    await editApart(members, 'shader', 'code', everyKey.nodes.shader.params.code, ['0..2', '0..4'], ['p.x', 'p.y']);
  });

  test('still has its picture, its media and a remix’s parent', async () => {
    const room = await reopened();
    expect((await room.ask(`/room/picture/${SHARED}`)).bytes).toEqual(stored(`room/shelf/${SHARED}.jpg`));
    expect(await room.json(`/room/parent/${everyKey.ancestry[0].hash}`)).toEqual(everyKey.parent);
    expect((await room.ask(`/room/media/${everyKey.nodes.layout.params.file}`)).text).toBe(
      'x,y,z\n-1,0,0\n0,1,0\n1,0,0\n',
    );
  });
});

test('a shelf that a newer Fieldwork saved is refused', async () => {
  await expect(started((shelf) => writeFileSync(join(shelf, 'version'), '99'))).rejects.toThrow(/newer Fieldwork/);
});

test('a shelf finds any of its patches by hash, and nothing else', async () => {
  const room = await started();
  const patch = patchOf({}, { title: 'Elder' });
  await room.put(patch);
  const found = (hash) => room.json(`/room/parent/${hash}`);
  expect([await found(hashOfPatch(patch)), await found('0'.repeat(64)), await found('version')]).toEqual([
    patch,
    null,
    null,
  ]);
});
