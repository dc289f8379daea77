// The library, with storage that fails and with patches that are not what they claim.
import { signal } from '@preact/signals';
import { strToU8, zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { format } from '../../../src/apps/format';
import { hashOfPatch } from '../../../src/core/patch/hash';
import { LIMITS, MEGABYTE } from '../../../src/core/patch/limits';
import { readPatch } from '../../../src/core/patch/parse';
import { openZip } from '../../../src/core/patch/zip';
import { openBundle } from '../../../src/editor/session/opening';
import { openArchive } from '../../../src/features/library/archive';
import { collectPatches } from '../../../src/features/library/browser/backup';
import { ShelfActions } from '../../../src/features/rooms/ui/shelf-actions';
import { editorOf } from '../../support/editor';
import { patchOf } from '../../support/rig';

const noise = { type: 'generator/noise', at: [0, 0] };
const note = (text) => ({ type: 'canvas/note', at: [0, 0], params: { text } });

async function all(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}

test('versions that cannot be read are told of by a backup, and stop a copy', async () => {
  const { session, turn } = editorOf({ noise });
  turn('noise', 'scale', 3);
  await session.library.flushed();
  const failing = vi.spyOn(IDBObjectStore.prototype, 'getAll').mockImplementation(() => {
    throw new Error('The disk failed.');
  });
  const unread = vi.fn();
  expect(await all(collectPatches(session, unread))).not.toEqual([]);
  expect(unread).toHaveBeenCalled();
  await expect(session.library.versions.copy(session.bookmark.value.id, 'other')).rejects.toThrow('The disk failed.');
  failing.mockRestore();
});

test('a parent that claims another version does not replace the good one', async () => {
  const { parents } = editorOf({}).session.library;
  const parent = patchOf({ noise });
  await parents.keep(parent);
  await parents.takeFrom(patchOf({}, { ancestry: [{}], parent: { ...parent, version: 99 } }));
  expect((await parents.find(hashOfPatch(parent))).patch).toEqual(parent);
});

test('a remix takes its parent to a shelf only if that parent was on the shelf', async () => {
  vi.useFakeTimers({ toFake: ['setInterval'] });
  const { session, turn } = editorOf({});
  session.credit.setName('Ann');
  const theirs = patchOf({ noise, note: note('Not for the room') }, { author: 'Bob' });
  await openBundle(session, { patch: theirs, assets: new Map() }, { received: true });
  session.edit((patch) => void delete patch.nodes.note);
  await session.library.flushed();
  const id = '0123456789abcdef';
  let entry = session.onScreen();
  let sent;
  const client = {
    online: signal(false),
    shelf: signal({ entries: [{ id }] }),
    patch: async () => structuredClone(entry),
    ask: async (_verb, _name, body) => {
      sent = JSON.parse(await body.text());
      throw new Error('Sent');
    },
  };
  const actions = new ShelfActions({ session }, client);
  const remixed = async () => {
    await actions.remix(id);
    turn('noise', 'scale', 5);
    await expect(actions.put({ session })).rejects.toThrow('Sent');
    return sent;
  };
  expect((await remixed()).parent).toBeUndefined();
  entry = patchOf({ noise }, { author: 'Cy' });
  expect((await remixed()).parent).toEqual(entry);
  vi.useRealTimers();
});

test('the versions of one patch in a zip are read only up to their limit, and the rest are named', async () => {
  const file = (patch) => strToU8(JSON.stringify(patch));
  const large = file(patchOf({ note: note('a'.repeat(15 * MEGABYTE)) }));
  const versions = Array.from({ length: 8 }, (_, nth) => ({ file: `${nth}.json`, savedAt: 8 - nth }));
  const index = { format: 'fieldwork-library', version: 1, patches: [{ file: 'p.json', savedAt: 9, versions }] };
  const files = { 'library.json': file(index), 'p.json': file(patchOf({})) };
  for (const version of versions) files[version.file] = large;
  const archive = await openArchive(await openZip(new Blob([zipSync(files, { level: 0 })]), 'large.zip'), format);
  const [archived] = await all(archive.patches);
  expect(archived.versions.map(({ savedAt }) => savedAt)).toEqual([8, 7, 6, 5, 4, 3]);
  expect(archive.faults).toEqual([expect.stringContaining('From 6.json on')]);
}, 30_000);

test('comments are read up to their limit, and past it the refusal says so', () => {
  const commented = (length) => `// A comment\n${JSON.stringify(patchOf({ note: note('a'.repeat(length)) }))}`;
  expect(readPatch(commented(10), 'small.json', format).nodes.note).toBeDefined();
  expect(() => readPatch(commented(LIMITS.json5Bytes), 'large.json', format)).toThrow('read only up to 4 MB');
});
