// What tracking adds to the main thread's time for a frame, in the built editor.
import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { folder, listen } from '../../src/core/host/server';
import { Editor } from '../support/editor-page';
import { COUNT_FRAMES, frameCost } from './main-thread';
import { atMost, median } from './rows';

const SECONDS = 6;

/** The same patch with a threshold for the mask, a turning ring of points for the joints, and a drawing of it for the bones. */
function withoutTracking(patch) {
  const { body, ...others } = patch.nodes;
  const ring = (count) => ({ type: 'points/pattern', params: { count, speed: 0.2 } });
  const mask = { type: 'colour/threshold', inputs: body.inputs };
  const bones = { type: 'points/draw', params: { mode: 'solid' }, inputs: { points: 'joints.out' } };
  const nodes = JSON.stringify(others).replaceAll(/"body\.(mask|bones|joints|hands)"/g, '"$1.out"');
  return { ...patch, nodes: { ...JSON.parse(nodes), mask, bones, joints: ring(30), hands: ring(4) } };
}

async function millisecondsAFrame(browser, url, patch) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
  // The model takes a core from the renderer, which then runs more steps in a frame. So a core is kept busy without it too.
  const busy = patch.nodes.body ? undefined : new Worker('for (;;);', { eval: true });
  try {
    await page.addInitScript(COUNT_FRAMES);
    const editor = new Editor(page, url);
    await editor.visitBlank();
    await editor.offer(patch);
    await page.locator(`.picture canvas[width="${patch.stage[0]}"]`).waitFor({ timeout: 120_000 });
    await page.waitForTimeout(8000);
    if (patch.nodes.body && !/p\w+\. Looking/.test((await editor.card('body')).words))
      throw new Error('Nobody is being tracked.');
    const { milliseconds, rate } = await frameCost(page, SECONDS);
    console.error(
      `${patch.title}${busy ? ', without' : ''}: ${milliseconds.toFixed(2)} ms, at ${Math.round(rate)} fps`,
    );
    return milliseconds;
  } finally {
    await busy?.terminate();
    await page.close();
  }
}

export async function tracking(browser) {
  const site = await listen(folder('dist/app'), 0);
  const rows = [];
  try {
    for (const name of ['duet', 'lesson-6']) {
      const patch = { ...JSON.parse(readFileSync(`patches/${name}.json`, 'utf8')), stage: [128, 72] };
      const ratios = [];
      for (let round = 0; round < 5; round++)
        ratios.push(
          (await millisecondsAFrame(browser, site.url, patch)) /
            (await millisecondsAFrame(browser, site.url, withoutTracking(patch))),
        );
      rows.push(
        atMost(`tracking: the main thread’s time for a frame of ${patch.title}, with / without`, median(ratios), 1.1),
      );
    }
  } finally {
    await site.close();
  }
  return rows;
}
