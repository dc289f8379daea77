import { readFileSync } from 'node:fs';
import { format } from '../../../src/apps/format';
import { readLink } from '../../../src/core/patch/link';
import { readArchive } from '../../support/archive';
import { expect, test } from '../../support/editor-page';
import { downloaded, linkOf, press, storedKeys } from '../../support/library-rig';

const stored = (name) => readFileSync(`test/fixtures/version-1/${name}`);

async function contentsOf(zip) {
  const { patches, assets } = await readArchive(zip, 'It');
  return {
    patches: patches.map(({ thumbnail, ...rest }) => ({ ...rest, pictured: Boolean(thumbnail) })),
    assets: await Promise.all([...assets].map(async ([hash, content]) => [hash, await content.text()])),
  };
}

async function seedStorage({ page, url }) {
  await page.goto(`${url}icon.svg`);
  await page.evaluate(
    async (dump) => {
      Object.assign(localStorage, dump.localStorage);
      for (const [name, { store, entries }] of Object.entries(dump.indexedDB)) {
        const request = indexedDB.open(name);
        request.addEventListener('upgradeneeded', () => {
          const records = request.result.createObjectStore(store);
          for (const [key, value] of entries)
            records.put(value.blob ? new Blob([Uint8Array.fromBase64(value.blob)], value) : value, key);
        });
        await new Promise((resolve) => request.addEventListener('success', resolve));
        request.result.close();
      }
    },
    JSON.parse(stored('browser.json')),
  );
}

test('a browser’s storage from version 1 opens where it was left, and holds all that it did', async ({
  editor,
  page,
}) => {
  await seedStorage(editor);
  await editor.visit();
  await expect(page.getByLabel('Title')).toHaveValue('A remix');
  await press(page, 'Patches');
  expect(await contentsOf(await downloaded(page, 'Export library'))).toEqual(await contentsOf(stored('library.zip')));
});

test(
  'its remixes are still compared with their parents, which no longer leave in a link',
  { tag: '@slow' },
  async ({ editor, page }) => {
    await seedStorage(editor);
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
