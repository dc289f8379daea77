import { format } from '../../../src/apps/format';
import { readLink } from '../../../src/core/patch/link';
import { expect, test } from '../../support/editor-page';
import { contentsOf, frozenFiles, seedStorage } from '../../support/frozen';
import { downloaded, linkOf, press, storedKeys } from '../../support/library-rig';

const stored = frozenFiles(1);

test('a browser’s storage from version 1 opens where it was left, and holds all that it did', async ({
  editor,
  page,
}) => {
  await seedStorage(editor, stored('browser.json'));
  await editor.visit();
  await expect(page.getByLabel('Title')).toHaveValue('A remix');
  await press(page, 'Patches');
  expect(await contentsOf(await downloaded(page, 'Export library'))).toEqual(await contentsOf(stored('library.zip')));
});

test(
  'its remixes are still compared with their parents, which no longer leave in a link',
  { tag: '@slow' },
  async ({ editor, page }) => {
    await seedStorage(editor, stored('browser.json'));
    await editor.visit();
    await press(page, 'Remix');
    await expect(page.getByRole('list', { name: 'Changes' })).toContainText('A remix');
    await press(page, 'Close');
    expect(await storedKeys(page, 'parents')).not.toEqual([]);
    expect(await readLink(await linkOf(page), format)).not.toHaveProperty('parent');
  },
);

test('a library that a newer Fieldwork has migrated is not written to', { tag: '@slow' }, async ({ editor, page }) => {
  await page.addInitScript(() => (localStorage['fieldwork/store-version'] = '99'));
  await editor.visitBlank();
  await page.getByLabel('Title').fill('Mine');
  await expect(page.getByRole('alert')).toContainText('A newer Fieldwork has used this library');
  expect(await storedKeys(page, 'patches')).toEqual([]);
});
