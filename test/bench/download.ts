// The script that a first visit downloads, up to a running picture, as gzip compresses it.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { isDownload } from '../../scripts/downloads';
import { folder, listen } from '../../src/core/host/server';
import { EXAMPLE_FILES } from '../support/examples';
import { COUNT_FRAMES } from './main-thread';
import { atMost } from './rows';

const APP = process.env.FIELDWORK_APP ?? 'dist/app';

/** By file, in bytes. The service worker's later fetching of the whole app, for starting offline, is left out. */
export async function scriptsOf(browser, query) {
  const sizes = {};
  const serve = folder(APP);
  const site = await listen((request, response) => {
    if (request.url.endsWith('.js')) sizes[request.url] = gzipSync(readFileSync(APP + request.url)).length;
    serve(request, response);
  }, 0);
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
  try {
    await page.addInitScript(COUNT_FRAMES);
    await page.goto(site.url + query);
    await page.waitForFunction(() => window.drawn > 2, undefined, { timeout: 120_000 });
    return sizes;
  } finally {
    await page.close();
    await site.close();
  }
}

/** Physics and tracking are left out, since their engines and weights are fetched only by the patches that use them. */

async function kilobytesOf(browser, name, query) {
  const sizes = Object.entries(await scriptsOf(browser, query))
    .filter(([path]) => !isDownload(path.slice(1)))
    .toSorted((a, b) => b[1] - a[1]);
  const total = sizes.reduce((sum, [, size]) => sum + size, 0) / 1000;
  const largest = sizes.slice(0, 6).map(([file, size]) => `${file.slice(8, -12)} ${(size / 1000).toFixed(0)}`);
  console.error(`${name}: ${total.toFixed(0)} kB in ${sizes.length} files, the largest being ${largest.join(', ')}`);
  return total;
}

export async function download(browser) {
  const players = [];
  for (const file of process.env.FIELDWORK_EXAMPLES?.split(',') ?? EXAMPLE_FILES)
    players.push(await kilobytesOf(browser, file, `?play=${file.replace('.json', '')}`));
  return [
    atMost('download: the player, with the example that takes most, in kB', Math.max(...players), 300),
    atMost('download: the editor, in kB', await kilobytesOf(browser, 'The editor', ''), 650),
  ];
}
