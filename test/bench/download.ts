// The script that a first visit downloads, up to a running picture, as gzip compresses it.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { folder, listen } from '../../src/core/host/server';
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
    await page.addInitScript(`{
      const { fenceSync } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.fenceSync = function (...given) {
        if (this.canvas.isConnected && this.canvas.width !== 300) window.drawn = (window.drawn ?? 0) + 1;
        return fenceSync.apply(this, given);
      };
    }`);
    await page.goto(site.url + query);
    await page.waitForFunction(() => window.drawn > 5, undefined, { timeout: 120_000 });
    return sizes;
  } finally {
    await page.close();
    await site.close();
  }
}

export async function download(browser) {
  const rows = [];
  for (const [name, query, target] of [
    ['the player, with Crossings', '?play=crossings', 300],
    ['the editor', '', 650],
  ]) {
    const sizes = Object.entries(await scriptsOf(browser, query)).toSorted((a, b) => b[1] - a[1]);
    const largest = sizes.slice(0, 12).map(([file, size]) => `${file.slice(8, -12)} ${(size / 1000).toFixed(0)}`);
    console.error(`${name}: ${sizes.length} files, of which the largest in kB are ${largest.join(', ')}`);
    rows.push(atMost(`download: ${name}, in kB`, sizes.reduce((sum, [, size]) => sum + size, 0) / 1000, target));
  }
  return rows;
}
