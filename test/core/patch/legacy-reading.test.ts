import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { catalog } from '../../../src/apps/catalog';
import { format } from '../../../src/apps/format';
import { compile } from '../../../src/core/compile/compile';
import { hashOfPatch } from '../../../src/core/patch/hash';
import { hasHash } from '../../../src/core/patch/migrations';
import { acceptPatch } from '../../../src/core/patch/read';
import { PatchDocument } from '../../../src/features/rooms/document';

const file = 'a'.repeat(64);
const holding = (type) => ({ type, params: { file } });
const spectrum =
  '/*{"INPUTS":[{"NAME":"fft","TYPE":"audioFFT"}]}*/ void main() { gl_FragColor = IMG_THIS_PIXEL(fft); }';
const stored = {
  format: 'fieldwork',
  version: 2,
  assets: { [file]: { name: 'Logo.SVG', type: '' } },
  nodes: {
    image: holding('input/image'),
    video: holding('input/video'),
    model: holding('scene/model'),
    isf: { type: 'code/isf', params: { code: spectrum } },
    sound: holding('input/sound-file'),
    empty: { type: 'layout/file' },
    inner: { type: 'subpatch/s' },
  },
  subpatches: { s: { nodes: { layout: holding('layout/file') } } },
};
const legacyIn = ({ nodes, subpatches }) =>
  Object.entries({ ...nodes, ...subpatches.s.nodes })
    .flatMap(([id, { params }]) => (params?.reading === 'legacy' ? id : []))
    .toSorted();
const LEGACY = ['image', 'isf', 'layout', 'model', 'video'];

test('a node that was stored with a file goes on reading it as it did, and a newer one does not', () => {
  const patch = acceptPatch(stored, 'It', format);
  expect([legacyIn(patch), compile(patch, catalog).diagnostics]).toEqual([LEGACY, []]);
  expect(legacyIn(acceptPatch({ ...stored, version: 3 }, 'It', format))).toEqual([]);
});

test('an older remix still knows its parent once that is migrated', () => {
  const migrated = acceptPatch(stored, 'It', format);
  expect([migrated, { ...migrated, title: 'Other' }].map((patch) => hasHash(patch, hashOfPatch(stored)))).toEqual([
    true,
    false,
  ]);
});

test('a shared document of version 2 is migrated once, so that a file which is added later is read anew', () => {
  const document = new PatchDocument(new Y.Doc(), format);
  document.write({}, stored, catalog);
  const before = document.read();
  document.write(before, { ...before, nodes: { ...before.nodes, later: holding('input/video') } }, catalog);
  expect([legacyIn(before), legacyIn(document.read()), 'later' in document.read().nodes]).toEqual([
    LEGACY,
    LEGACY,
    true,
  ]);
});
