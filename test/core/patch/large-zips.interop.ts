// Zips far larger than the memory that may be spent on them.
import { spawnSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { launchOptions } from '../../../src/core/host/browser';
import { folder as serveFolder, listen } from '../../../src/core/host/server';
import { MEGABYTE } from '../../../src/core/patch/limits';
import { residentMegabytes } from '../../support/resident-memory';

const folder = mkdtempSync(join(tmpdir(), 'fieldwork-zips-'));
afterAll(() => rmSync(folder, { recursive: true }));

const patchWith = (hashes) => ({
  format: 'fieldwork',
  version: 3,
  nodes: Object.fromEntries(hashes.map((file, at) => [`clip${at}`, { type: 'input/video', params: { file } }])),
  assets: Object.fromEntries(hashes.map((hash) => [hash, { name: 'clip.mp4', type: 'video/mp4' }])),
});

/** Writes a media file into the folder's `assets`, and returns its hash. */
async function writeMedia(source, megabytes) {
  const block = randomBytes(MEGABYTE);
  const digest = createHash('sha256');
  const blocks = Array.from({ length: megabytes }, () => (digest.update(block), block));
  const hash = digest.digest('hex');
  mkdirSync(join(folder, source, 'assets'), { recursive: true });
  await writeFile(join(folder, source, 'assets', hash), blocks);
  return hash;
}

/** By Info-ZIP, which deletes the folder. */
function zipped(source, level) {
  expect(spawnSync('zip', ['-qrm', level, `${source}.zip`, source], { cwd: folder }).status).toBe(0);
  return join(folder, `${source}.zip`);
}

test.each(['-0', '-1'])('`check` of a 600 MB patch that zip packed with %s takes under 300 MB', async (level) => {
  const hash = await writeMedia('patch', 600);
  writeFileSync(join(folder, 'patch', 'patch.json'), JSON.stringify(patchWith([hash])));
  const zip = zipped('patch', level);
  const report = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';
  const { status, stdout } = spawnSync(process.execPath, ['--import', report, 'bin/fieldwork.js', 'check', zip]);
  rmSync(zip);
  expect(status).toBe(0);
  expect(Number(/(\d+)\s*$/.exec(stdout)[1]) / 1024).toBeLessThan(300);
});

// FIELDWORK_LIBRARY_MB=4500 takes it past the 4 GB at which a zip needs its 64-bit fields.
test.runIf(process.platform === 'linux')(
  'a browser imports a large library and exports it whole, and grows by under 300 MB',
  { timeout: 900_000 },
  async ({ onTestFinished }) => {
    const hashes = [];
    for (const _ of [1, 2, 3])
      hashes.push(await writeMedia('library', Number(process.env.FIELDWORK_LIBRARY_MB ?? 1200) / 3));
    for (const hash of hashes)
      writeFileSync(join(folder, 'library', `${hash}.json`), JSON.stringify(patchWith([hash])));
    const patches = hashes.map((hash) => ({ file: `${hash}.json`, savedAt: 1, versions: [] }));
    writeFileSync(
      join(folder, 'library', 'library.json'),
      JSON.stringify({ format: 'fieldwork-library', version: 1, patches }),
    );
    const zip = zipped('library', '-0');

    // A profile that is not kept on disk would hold its storage in memory.
    const options = { ...launchOptions(), serviceWorkers: 'block', downloadsPath: join(folder, 'downloads') };
    const site = await listen(serveFolder('dist/app'), 0);
    const context = await chromium.launchPersistentContext(join(folder, 'profile'), options);
    onTestFinished(() => Promise.all([site.close(), context.close()]));
    const page = await context.newPage();
    const cdp = await context.browser().newBrowserCDPSession();
    page.setDefaultTimeout(400_000);
    await page.addInitScript(() => (localStorage['fieldwork/open'] ??= '{"id":"1","template":"blank"}'));
    await page.goto(site.url);
    await page.getByRole('button', { name: 'Patches' }).click();
    await page.getByText('Lessons').waitFor();
    const before = await residentMegabytes(cdp);
    let most = before;
    const watch = setInterval(async () => (most = Math.max(most, await residentMegabytes(cdp).catch(() => 0))), 200);
    onTestFinished(() => clearInterval(watch));

    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByRole('button', { name: 'Import…' }).click(),
    ]);
    await chooser.setFiles(zip);
    await page.getByText('Imported 3 patches').waitFor();
    rmSync(zip);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Export library' }).click(),
    ]);
    const report = String(spawnSync('unzip', ['-t', await download.path()]).stdout);
    console.log(`The browser grew by ${Math.round(most - before)} MB.`);
    for (const hash of hashes) expect(report).toMatch(new RegExp(`assets/${hash} +OK`));
    expect(report).toContain('No errors detected');
    expect(most - before).toBeLessThan(300);
  },
);
