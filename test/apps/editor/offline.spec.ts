import { appendFileSync, cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchOptions } from '../../../src/core/host/browser';
import { folder, listen } from '../../../src/core/host/server';
import { Editor, expect, test } from '../../support/editor-page';
import { press } from '../../support/library-rig';

// While it composites in software, Chromium puts off a new page's first look for an update by a minute.
test.use({ serviceWorkers: 'allow', launchOptions: launchOptions() });

test('start offline, and take an update only at a start', { tag: '@slow' }, async ({ page }) => {
  const root = mkdtempSync(join(tmpdir(), 'fieldwork-host-'));
  const app = join(root, 'workshop');
  cpSync(process.env.FIELDWORK_APP ?? 'dist/app', app, { recursive: true });
  const site = await listen(folder(root), 0);
  const editor = new Editor(page, `${site.url}workshop/`);
  try {
    await editor.visitBlank();
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    appendFileSync(join(app, 'index.html'), '<meta name="build" content="next">');
    const worker = readFileSync(join(app, 'sw.js'), 'utf8');
    writeFileSync(join(app, 'sw.js'), worker.replace(/(url:"index.html",revision:")/, '$1next'));
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(page.getByRole('alert')).toContainText('A new version');
    await expect(page.locator('meta[name=build]')).toHaveCount(0);
  } finally {
    await site.close();
    rmSync(root, { recursive: true });
  }

  await page.goto(`${editor.url}?anything`, { waitUntil: 'commit' });
  await expect(page.locator('meta[name=build]')).toHaveCount(1);
  // Its twin is in a file that has not been needed until now.
  await press(page, 'Patches');
  await page.getByRole('button', { name: /^WLED matrix/ }).click();
  await expect(page.getByRole('img', { name: 'The LEDs' })).toBeVisible();
  await page.getByLabel('Title').fill('Offline');
  await press(page, 'Patches');
  await expect(page.getByRole('button', { name: /^Offline .* Remix of WLED matrix/ })).toBeVisible();
  await expect(page.getByRole('button', { name: /^WLED matrix/ }).locator('img')).toHaveJSProperty('naturalWidth', 448);
});

test(
  'it says that it is ready only once physics and tracking are kept too, and then has every file',
  { tag: '@slow' },
  async ({ page }) => {
    const site = await listen(folder('dist/app'), 0);
    const editor = new Editor(page, site.url);
    const foot = page.getByRole('dialog').locator('footer');
    try {
      await editor.visitBlank();
      await press(page, 'Patches');
      await expect(foot).toContainText(/still needed for physics, body tracking and hand tracking \(\d+ MB\)/);
      await expect(foot).not.toContainText('Ready');
      await press(page, 'Keep offline');
      await expect(foot).toContainText('Ready to start offline');
    } finally {
      await site.close();
    }
    await editor.visit();
    const wanted = readdirSync('dist/app/assets').filter((name) => !/^(headless|room)-/.test(name));
    const missing = await page.evaluate(
      async (names) =>
        (
          await Promise.all(
            names.map((name) =>
              fetch(`assets/${name}`).then(
                () => [],
                () => name,
              ),
            ),
          )
        ).flat(),
      wanted,
    );
    expect(missing).toEqual([]);
  },
);
