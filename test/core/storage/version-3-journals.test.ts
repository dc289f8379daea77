// The edits that a killed tab left in its journals, with format version 3.
import { setMany } from 'idb-keyval';
import { beforeAll, expect, test } from 'vitest';
import * as Y from 'yjs';
import { format } from '../../../src/apps/format';
import { Library } from '../../../src/core/storage/library';
import { rawStore } from '../../../src/core/storage/stores';
import { PatchDocument } from '../../../src/features/rooms/document';
import { persistDocument } from '../../../src/features/rooms/ui/stored-document';
import '../../support/editor';
import { frozenFiles } from '../../support/frozen';

const dump = JSON.parse(frozenFiles(3)('browser-killed.json'));
const textsOf = ({ nodes }) => Object.fromEntries(Object.entries(nodes).map(([id, { params }]) => [id, params.text]));

beforeAll(async () => {
  Object.assign(localStorage, dump.localStorage);
  await setMany(dump.indexedDB['fieldwork-1-patches'].entries, rawStore('patches'));
});

test('the changes to a large patch are made', async () => {
  const library = new Library({ state() {}, forked() {} });
  await library.recover();
  expect((await library.list()).map(({ patch }) => textsOf(patch))).toEqual([{ long: 'a', b: 'edited', d: 'new' }]);
});

test('the edits to a shared patch are in its document', async () => {
  const doc = new Y.Doc();
  await persistDocument('cb869345d0a202b5', doc);
  expect(textsOf(new PatchDocument(doc, format).read())).toEqual({ n: 'unsent' });
});
