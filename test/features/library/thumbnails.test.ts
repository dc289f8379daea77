import { signal } from '@preact/signals';
import { expect, test, vi } from 'vitest';
import { collectPatches } from '../../../src/features/library/browser/backup';
import { Snapshots } from '../../../src/features/library/ui/snapshots';
import { editorOf } from '../../support/editor';
import { patchOf } from '../../support/rig';

vi.mock('../../../src/features/library/ui/still', () => ({ takeThumbnail: async () => picture() }));
vi.mock('../../../src/editor/file-io', () => ({}));

const picture = () => new Blob(['pixels'], { type: 'image/jpeg' });
const noise = { type: 'generator/noise', at: [0, 0] };
const camera = { type: 'input/camera', at: [0, 0] };

async function isInBackup(session, title) {
  session.edit((patch) => void (patch.title = title));
  await session.library.flushed();
  expect(await session.library.thumbnail(session.bookmark.value.id)).toBeDefined();
  for await (const { patch, thumbnail } of collectPatches(session, () => {}))
    if (patch.title === title) return thumbnail !== undefined;
  throw new Error(`${title} is not in the backup.`);
}

test.each([
  ['noise', { noise }, {}, true],
  ['a camera', { camera }, {}, false],
  ['a captured screen', { shared: { type: 'input/screen-capture' } }, {}, false],
  [
    'a camera in a subpatch',
    { inner: { type: 'subpatch/own' } },
    { subpatches: { own: { nodes: { camera } } } },
    false,
  ],
])('a backup has the thumbnail of %s only if it is not private', async (title, nodes, sections, expected) => {
  const { session } = editorOf(nodes, sections);
  await session.library.saveThumbnail(session.bookmark.value.id, picture());
  expect(await isInBackup(session, title)).toBe(expected);
});

test('a thumbnail stays private after the camera is deleted, and the next patch’s is not', async () => {
  const { session } = editorOf({ noise, camera });
  const monitor = { master: signal({ frozen: false }), compiling: signal(false), lost: signal(false) };
  const snapshots = new Snapshots({ session, monitor });
  const take = async () => {
    const before = snapshots.thumbnailRevision.value;
    snapshots.refresh();
    await vi.waitUntil(() => snapshots.thumbnailRevision.value > before);
  };
  session.edit((patch) => void delete patch.nodes.camera);
  await take();
  expect(await isInBackup(session, 'Deleted')).toBe(false);
  session.open(patchOf({ noise }), { bookmark: { id: 'next' }, borrowed: false });
  await take();
  expect(await isInBackup(session, 'Next')).toBe(true);
});
