// Three browsers in Garden: from a step in which one walker sets off, to the step of each other page that shows it.
import { readFileSync } from 'node:fs';
import { TestRoom } from '../support/room';
import { atMost } from './rows';

const TURNS = 20;

/**
 * Notes when anyone's speed in the Visitors node's table goes from nothing to something. Nothing is drawn, since three
 * software renderers on one machine would take seconds over a frame.
 */
function watchVisitors() {
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ['drawArrays', 'drawElements', 'drawElementsInstanced', 'blitFramebuffer', 'clear'])
    gl[name] = () => {};
  const { texSubImage2D } = gl;
  let wasMoving = false;
  window.starts = [];
  gl.texSubImage2D = function (...given) {
    const table = given.at(-1);
    if (table instanceof Float32Array && table.length === 768) {
      const isMoving = [0, 1, 2].some((slot) => Math.hypot(table[12 * slot + 4], table[12 * slot + 6]) > 1e-3);
      if (isMoving && !wasMoving) starts.push(performance.timeOrigin + performance.now());
      wasMoving = isMoving;
    }
    return texSubImage2D.apply(this, given);
  };
}

export async function visitors(browser) {
  const room = await new TestRoom().start();
  const pages = [];
  try {
    const garden = JSON.parse(readFileSync('patches/garden.json', 'utf8'));
    delete garden.nodes.viewer.inputs.guide;
    await room.put({ ...garden, stage: [64, 32] });
    for (let count = 0; count < 3; count++) {
      const page = await browser.newPage({ ignoreHTTPSErrors: true, serviceWorkers: 'block' });
      pages.push(page);
      await page.addInitScript(watchVisitors);
      await page.addInitScript(() =>
        Object.assign(localStorage, {
          'fieldwork/previews-hidden': 'true',
          'fieldwork/open': '{"id":"1","template":"blank"}',
        }),
      );
      await page.goto(`https://127.0.0.1:${room.port}/#room=${room.key}`);
      await page
        .getByRole('list', { name: 'Shelf' })
        .getByRole('button', { name: /^Garden/ })
        .click({ timeout: 120_000 });
      await page.getByRole('list', { name: 'On this patch' }).waitFor();
    }
    await pages[0].waitForTimeout(8000);
    const delays = [];
    for (let turn = 0; turn < TURNS; turn++) {
      const walker = turn % 3;
      for (const page of pages) await page.evaluate(() => (starts.length = 0));
      await pages[walker].keyboard.press('ad'[turn % 2], { delay: 150 });
      await pages[0].waitForTimeout(1200);
      const times = await Promise.all(pages.map((page) => page.evaluate(() => starts[0])));
      delays.push(...times.toSpliced(walker, 1).map((time) => time - times[walker]));
    }
    if (delays.some(Number.isNaN)) throw new Error('A page did not see a step.');
    delays.sort((a, b) => a - b);
    return [
      atMost('visitors: until a step is seen, median, in ms', delays[TURNS], 100),
      atMost('visitors: until a step is seen, longest, in ms', delays.at(-1), 100),
    ];
  } finally {
    await Promise.all(pages.map((page) => page.close()));
    await room.dispose();
  }
}
