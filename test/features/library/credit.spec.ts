// What leaves the machine, whose name is on it, and how copies are told apart.
import { format } from '../../../src/apps/format';
import { readLink, writeLink } from '../../../src/core/patch/link';
import { writeArchive } from '../../../src/features/library/archive';
import { Editor, PAIR, expect, small, test } from '../../support/editor-page';
import { drop, linkOf, pick, press, tiles } from '../../support/library-rig';

const NOTED = small({ ...PAIR.nodes, note: { type: 'canvas/note', at: [0, 260], params: { text: 'The door code' } } });
const captions = (page, group) => page.getByRole('region', { name: group }).locator('.tile small');
const sent = async (page) => JSON.stringify(await readLink(await linkOf(page), format));

async function deleteNote(editor) {
  await expect.poll(() => editor.card('note')).toBeDefined();
  await editor.select('note');
  await editor.page.keyboard.press('Delete');
}

test(
  'a deleted note leaves in no link or file, unless the parent is sent along',
  { tag: '@slow' },
  async ({ page, editor, browser }) => {
    await editor.visitBlank();
    await page.goto(editor.url + (await writeLink({ ...NOTED, author: 'Ada' })));
    await deleteNote(editor);
    expect(String(await editor.download())).not.toContain('door code');
    expect(await sent(page)).not.toContain('door code');
    const plain = await linkOf(page);
    await page.getByLabel('Send its parent along').check();
    await expect.poll(() => sent(page)).toContain('door code');

    const other = new Editor(await browser.newPage({ serviceWorkers: 'block' }), plain);
    await other.visitBlank();
    await press(other.page, 'Remix');
    await expect(other.page.getByText('does not have its parent')).toBeVisible();
    await press(other.page, 'Close');
    await other.page.goto(await linkOf(page));
    await press(other.page, 'Remix');
    await expect(other.page.getByRole('list', { name: 'Changes' })).toHaveText('RemovedNote');
    await press(other.page, 'Close');
    // It does not travel on from there.
    expect(await sent(other.page)).not.toContain('door code');
    await other.page.close();
  },
);

test(
  'your own link is yours without a name, and an earlier one says what it is',
  { tag: '@slow' },
  async ({ page, editor }) => {
    await editor.open(NOTED);
    const link = await linkOf(page);
    await press(page, 'Close');
    await page.goto(link);
    await editor.settled();
    await deleteNote(editor);
    expect(await sent(page)).not.toMatch(/door code|ancestry/);
    await press(page, 'Close');
    for (const _ of [1, 2]) await page.goto(link).then(() => editor.settled());
    await press(page, 'Patches');
    await expect(captions(page, 'Yours')).toHaveText([/^As you shared it/, /^\d/]);
    await expect(tiles(page, 'Shared with you')).toHaveCount(0);
  },
);

test(
  'the remix of an example is compared with it anywhere, and its parent opens as that example',
  { tag: '@slow' },
  async ({ page, editor, browser }) => {
    await editor.visitBlank();
    await press(page, 'Patches');
    await page.getByRole('button', { name: /^Lesson 1/ }).click();
    await page.getByLabel('Title').fill('Mine');
    const other = new Editor(await browser.newPage({ serviceWorkers: 'block' }), await linkOf(page));
    await page.close();
    await other.visitBlank();
    await press(other.page, 'Remix');
    await expect(other.page.getByRole('list', { name: 'Changes' })).toContainText(/Lesson 1.*Mine/);
    await press(other.page, 'Open the parent');
    await expect(other.page.locator('.saved')).toContainText('Example');
    await other.page.close();
  },
);

test(
  'a name goes on a file at its first edit or on request, and an imported patch of another’s is remixed',
  { tag: '@slow' },
  async ({ page, editor }) => {
    await page.addInitScript(() => (localStorage['fieldwork/author'] = '"Bo"'));
    await editor.open(PAIR);
    expect(await sent(page)).not.toContain('Bo');
    await press(page, 'Sign it');
    await expect.poll(() => sent(page)).toContain('"author":"Bo"');
    await press(page, 'Close');

    const patches = [{ patch: { ...PAIR, title: 'Hers', author: 'Ada' }, savedAt: 1, versions: [] }];
    await drop(page, await (await writeArchive(patches, async () => undefined, format)).zip.arrayBuffer(), 'room.zip');
    await expect(page.getByRole('alert')).toContainText('Imported 1 patch');
    await press(page, 'Patches');
    await tiles(page, 'Shared with you').click();
    await expect(page.getByLabel('Title')).toHaveValue('Hers');
    await page.getByLabel('Title').fill('His');
    expect(await editor.exported()).toMatchObject({ author: 'Bo', ancestry: [{ title: 'Hers', author: 'Ada' }] });
    await press(page, 'Remix');
    await press(page, 'Open the parent');
    await expect(page.getByLabel('Title')).toHaveValue('Hers');
    await press(page, 'Patches');
    await expect(captions(page, 'Shared with you')).toHaveText([/^Parent of a remix.*By Ada/]);
  },
);

test('Restore says nothing of the kind while the patch is locked', { tag: '@slow' }, async ({ page, editor }) => {
  await editor.open(PAIR);
  await page.getByLabel('Title').fill('Later');
  await press(page, 'Show mode');
  await pick(page, 'More', 'Versions');
  await press(page, 'Restore');
  await expect(page.getByRole('alert')).toHaveText(/locked/);
});
