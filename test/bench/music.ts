// The built editor: what the timeline's panel takes to draw, and the memory that two hours of sound take. Needs ffmpeg and ps.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { launchBrowser } from '../../src/core/host/browser';
import { folder, listen } from '../../src/core/host/server';
import { Editor, small } from '../support/editor-page';
import { node } from '../support/nodes';
import { track } from '../support/tracks';
import { atMost, median } from './rows';

async function openEditor(browser, url, patch) {
  const page = await (
    await browser.newContext({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' })
  ).newPage();
  const editor = new Editor(page, url);
  await editor.open(patch);
  await page.keyboard.press('F4');
  await page.locator('.lanes canvas').waitFor();
  return editor;
}

/** The time for one redraw, while the view is moved to and fro over the first twenty seconds. */
async function redraw(browser, url, trackCount, keyCount) {
  const ids = Array.from({ length: trackCount }, (_, index) => `n${index}`);
  const keys = Array.from({ length: keyCount }, (_, key) => [0.6 * key, 0.5 + 0.4 * Math.sin(key), 'smooth']);
  const nodes = { ...Object.fromEntries(ids.map((id) => [id, node('value/number')])), screen: node('output/screen') };
  const timeline = {
    paused: true,
    length: 20,
    tracks: Object.fromEntries(ids.map((id) => [`${id}.value`, track(...keys)])),
  };
  const { page } = await openEditor(browser, url, small(nodes, { timeline }));
  // tsx wraps the functions that it names in a call of its own, which the page lacks.
  await page.evaluate('window.__name = (named) => named');
  const times = await page.locator('.lanes canvas').evaluate(async (canvas) => {
    const request = window.requestAnimationFrame;
    const all = [];
    for (let move = 0; move < 200; move++) {
      let spent = 0;
      const timed = (work) => {
        const start = performance.now();
        work();
        spent += performance.now() - start;
      };
      window.requestAnimationFrame = (paint) => request((now) => timed(() => paint(now)));
      timed(() => canvas.dispatchEvent(new WheelEvent('wheel', { deltaX: move % 2 ? -9 : 9, bubbles: true })));
      window.requestAnimationFrame = request;
      await new Promise((resolve) => request(resolve));
      all.push(spent);
    }
    return all;
  });
  await page.close();
  return median(
    Array.from({ length: 10 }, (_, round) => times.slice(20 * round, 20 * round + 20).reduce((a, b) => a + b) / 20),
  );
}

/** The resident megabytes of the page's process, while it plays, seeks and draws the whole waveform, and afterwards. */
async function memory(url, path, seconds) {
  const browser = await launchBrowser({}, ['--autoplay-policy=no-user-gesture-required']);
  try {
    const { page, inspector } = await openEditor(browser, url, small({ screen: node('output/screen') }));
    const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
    const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
    const resident = () =>
      execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' })
        .trim()
        .split(/\s+/)
        .reduce((sum, size) => sum + size / 1024, 0);
    const chooser = page.waitForEvent('filechooser');
    await page.keyboard.press('ControlOrMeta+o');
    await (await chooser).setFiles(path);
    await inspector.getByRole('button', { name: /^File: \d/ }).waitFor({ timeout: 300_000 });
    await page.getByLabel('The timeline’s clock').selectOption({ index: 1 });
    const isDrawn = () =>
      page
        .locator('.ruler canvas')
        .evaluate((canvas) => canvas.getContext('2d').getImageData(canvas.width - 40, 64, 1, 1).data[3] > 0);
    const started = performance.now();
    let most = 0;
    for (let look = 0; look < 20 || !(await isDrawn()); look++) {
      if (look < 20) await page.getByLabel('Playhead').fill(String(seconds * ((0.381 * look) % 0.9)));
      if (look < 20) await page.keyboard.press('Enter');
      await page.waitForTimeout(500);
      most = Math.max(most, resident());
    }
    const place = await page.getByLabel('Playhead').inputValue();
    await page.waitForTimeout(500);
    if (place === (await page.getByLabel('Playhead').inputValue())) throw new Error(`${path} is not playing.`);
    const drawnSeconds = (performance.now() - started) / 1000;
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('HeapProfiler.collectGarbage');
    await page.waitForTimeout(3000);
    const held = resident();
    console.error(
      `${basename(path)}: at most ${most.toFixed(0)} MB, ${held.toFixed(0)} MB after collecting garbage, and drawn within ${drawnSeconds.toFixed(0)} s`,
    );
    return { most, held };
  } finally {
    await browser.close();
  }
}

export async function music(browser) {
  const site = await listen(folder('dist/app'), 0);
  const scratch = mkdtempSync(join(tmpdir(), 'fieldwork-music-'));
  const ffmpeg = (...args) => (execFileSync('ffmpeg', ['-v', 'error', ...args]), args.at(-1));
  try {
    const few = await redraw(browser, site.url, 8, 40);
    const many = await redraw(browser, site.url, 200, 500);
    console.error(`A redraw takes ${few.toFixed(2)} ms with 320 keys, and ${many.toFixed(2)} ms with 100,000.`);
    const rows = [atMost('music: a redraw with 100,000 keys / with only those in view', many / few, 1.5)];
    for (const kind of ['mp3', 'm4a']) {
      const short = ffmpeg(
        '-f',
        'lavfi',
        '-i',
        'anoisesrc=d=20:c=pink:r=44100',
        '-ac',
        '2',
        '-b:a',
        '192k',
        join(scratch, `20.${kind}`),
      );
      const long = ffmpeg('-stream_loop', '359', '-i', short, '-c', 'copy', join(scratch, `7200.${kind}`));
      const baseline = await memory(site.url, short, 20);
      const { most, held } = await memory(site.url, long, 7200);
      rows.push(
        atMost(`music: two hours of ${kind}, in MB more than twenty seconds`, held - baseline.held, 150),
        atMost('music: the same at its peak, with garbage', most - baseline.most, 150),
      );
    }
    return rows;
  } finally {
    rmSync(scratch, { recursive: true });
    await site.close();
  }
}
