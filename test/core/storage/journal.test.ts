// What the next page finds when a tab is killed with a large patch open.
import { produce } from 'immer';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Library } from '../../../src/core/storage/library';
import { newId } from '../../../src/core/storage/stores';
import '../../support/editor';
import { patchOf } from '../../support/rig';

const note = (text) => ({ type: 'canvas/note', params: { text } });
const LARGE = patchOf({ a: note('a'.repeat(200_000)), b: note('b'), c: note('c') }, { title: 'Large' });
const edited = produce(LARGE, (patch) => {
  patch.nodes.b.params.text = 'edited';
  patch.nodes.d = { ...note('new'), at: [1, 2] };
  delete patch.nodes.c;
});
const page = () => new Library({ state() {}, forked() {} });
const journalOf = (id) => localStorage.getItem(`fieldwork/unsaved/${id}`);

/** A page that has the large patch open, and that never gets past the pause after a write. */
async function opened() {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const id = newId();
  const library = page();
  await library.add(id, LARGE, { savedAt: 1 });
  await library.load(id);
  return { id, library };
}

/** Starts another page, with that journal. */
async function recovered(id, journal) {
  if (journal) localStorage.setItem(`fieldwork/unsaved/${id}`, journal);
  const next = page();
  await next.recover();
  return next;
}

test('an edit in the pause between writes is kept, and its journal holds only what changed', async () => {
  const { id, library } = await opened();
  library.save(id, { ...LARGE, title: 'First' });
  await library.flushed();
  library.save(id, edited);
  expect(journalOf(id)?.length).toBeLessThan(1000);
  expect((await (await recovered(id)).load(id)).patch).toEqual(edited);
  expect(journalOf(id)).toBeNull();
});

test.each([true, false])('an edit during a write is kept (that write arrives: %s)', async (arrives) => {
  const { id, library } = await opened();
  if (!arrives) vi.spyOn(IDBDatabase.prototype, 'transaction').mockImplementationOnce(() => hung());
  library.save(id, { ...LARGE, title: 'First' });
  // This takes the title back, which is no change from the first state, and is one from the second.
  library.save(id, edited);
  const journal = journalOf(id);
  for (let turn = 0; turn < 20; turn++) await new Promise((resolve) => setImmediate(resolve));
  expect((await page().load(id)).patch.title).toBe(arrives ? 'First' : 'Large');
  expect((await (await recovered(id, journal)).load(id)).patch).toEqual(edited);
});

function hung() {
  return { objectStore: () => ({ get: () => ({}) }) };
}

test('a patch that has never been stored is kept whole', async () => {
  const { library } = await opened();
  const id = newId();
  vi.spyOn(IDBDatabase.prototype, 'transaction').mockImplementationOnce(() => hung());
  library.save(id, LARGE);
  await new Promise((resolve) => setImmediate(resolve));
  expect((await (await recovered(id)).load(id))?.patch).toEqual(LARGE);
});

test('if another tab has changed the patch since, that stays, and the edit goes into a copy', async () => {
  const { id, library } = await opened();
  const other = page();
  library.save(id, LARGE);
  await library.flushed();
  await other.load(id);
  library.save(
    id,
    produce(edited, (patch) => void (patch.about = 'Mine')),
  );
  const journal = journalOf(id);
  other.save(id, { ...LARGE, title: 'Theirs' });
  await other.flushed();
  const next = await recovered(id, journal);
  expect((await next.load(id)).patch).toEqual({ ...LARGE, title: 'Theirs' });
  expect((await next.list()).find(({ patch }) => patch.about === 'Mine')?.patch.nodes).toEqual(edited.nodes);
});
