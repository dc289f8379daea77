import { launchOptions } from '../../../src/core/host/browser';
import { Editor, PAIR, expect, test } from '../../support/editor-page';
import { PATCH, PATIENT, TRACKING_FILE, says, watchedSite } from './studio';

test.use({ serviceWorkers: 'allow', launchOptions: launchOptions() });

test('a patch without the node fetches none of it, even for starting offline', { tag: '@slow' }, async ({ page }) => {
  const site = await watchedSite();
  try {
    await new Editor(page, site.url).open(PAIR);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    expect(site.paths.filter((path) => TRACKING_FILE.test(path))).toEqual([]);
  } finally {
    await site.close();
  }
});

test('once used it works offline, even if it came before the service worker', { tag: '@slow' }, async ({ page }) => {
  const site = await watchedSite();
  const editor = new Editor(page, site.url);
  site.refuses = (path) => path.includes('sw.js');
  try {
    await editor.open(PATCH);
    await says(editor, /1 person/);
    await editor.saved();
    // The next visit is to another patch, which does not ask for the model.
    await editor.offer({ ...PAIR, title: 'Other' });
    await expect(page.getByLabel('Title')).toHaveValue('Other');
    await editor.saved();
    site.refuses = () => false;
    await editor.visit();
    await page.getByRole('button', { name: 'Patches' }).click();
    await expect(page.getByRole('dialog').locator('footer')).toContainText(
      'needed for physics and hand tracking',
      PATIENT,
    );
  } finally {
    await site.close();
  }
  await editor.visit();
  await editor.offer(PATCH);
  await expect(page.getByLabel('Title')).toHaveValue(PATCH.title);
  await says(editor, /1 person/);
});
