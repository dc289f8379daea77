// What the built editor asks of the main thread: its longest task in an edit or an opening, and its time for a frame.
import { readFileSync } from 'node:fs';
import { folder, listen } from '../../src/core/host/server';
import { Editor } from '../support/editor-page';
import { EXAMPLE_FILES } from '../support/examples';
import { COUNT_FRAMES, frameCost, longestTask } from './main-thread';
import { atMost, median } from './rows';

const exampleOf = (file) => JSON.parse(readFileSync(`patches/${file}`, 'utf8'));
const describe = ({ whole, own }) => `${whole.toFixed(0)} ms, or ${own.toFixed(0)} without the wait for the picture`;
const rowsOf = (during, tasks, target) => [
  atMost(`stutter: the longest task ${during}, in ms`, Math.max(...tasks.map(({ whole }) => whole)), target),
  atMost('stutter: the same, without the wait for the picture', Math.max(...tasks.map(({ own }) => own)), target),
];

async function withEditor(browser, use) {
  const site = await listen(folder('dist/app'), 0);
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
  page.setDefaultTimeout(120_000);
  try {
    await page.addInitScript(COUNT_FRAMES);
    const editor = new Editor(page, site.url);
    await editor.visitBlank({ previews: true });
    return await use(editor, page);
  } finally {
    await page.close();
    await site.close();
  }
}

/** Waits until the latest patch has been compiled, and has drawn some frames. */
const running = (page, frames) =>
  page.evaluate(async (count) => {
    let end = drawn + count;
    do {
      await new Promise((resolve) => setTimeout(resolve, 300));
      if (document.querySelector('.meter').textContent.includes('compiling')) end = drawn + count;
    } while (drawn < end);
  }, frames);

async function open(editor, patch, frames) {
  await editor.offer(patch);
  await editor.page.waitForFunction((title) => document.title.startsWith(title), patch.title, { polling: 200 });
  await running(editor.page, frames);
}

/** Wires three nodes, one after another, between the last of Crossings and its screen. */
async function wiring(browser, editor, page) {
  const patch = exampleOf('crossings.json');
  const added = ['colour/invert', 'space/kaleidoscope', 'finish/vignette'];
  for (const [index, type] of added.entries())
    patch.nodes[`added${index}`] = { type, at: [1288, 400 + 160 * index], inputs: { source: 'mix.out' } };
  await open(editor, patch, 30);
  const tasks = [];
  for (const [index, type] of added.entries()) {
    const from = await editor.card(`added${index}`);
    const to = await editor.card('screen');
    const wire = () => editor.drag(from.out, to.source).then(() => running(page, 8));
    tasks.push(await longestTask(browser, page, wire));
    console.error(`Wiring ${type}: ${describe(tasks.at(-1))}`);
    if ((await editor.exported()).nodes.screen.inputs.source !== `added${index}.out`)
      throw new Error('No wire was made.');
  }
  return tasks;
}

export const stutter = (browser) =>
  withEditor(browser, async (editor, page) => {
    const whileWiring = await wiring(browser, editor, page);
    const whileOpening = [];
    for (const file of process.env.FIELDWORK_EXAMPLES?.split(',') ?? EXAMPLE_FILES) {
      await open(editor, { format: 'fieldwork', version: 3, title: 'Between', nodes: {} }, 3);
      const task = await longestTask(browser, page, () => open(editor, exampleOf(file), 4));
      console.error(`Opening ${file}: ${describe(task)}`);
      whileOpening.push(task);
    }
    return [
      ...rowsOf('while wiring a node into Crossings', whileWiring, 50),
      ...rowsOf('while opening any example', whileOpening, 200),
    ];
  });

export const overhead = (browser) =>
  withEditor(browser, async (editor, page) => {
    await open(editor, exampleOf('chain.json'), 30);
    await editor.saved();
    const extra = [];
    for (let round = 0; round < 3; round++) {
      const costs = [];
      for (const query of ['?play', '']) {
        await page.goto(editor.url + query);
        await page.waitForFunction(() => drawn > 200, undefined, { polling: 200 });
        costs.push(await frameCost(page, 5));
      }
      console.error(
        costs.map(({ milliseconds, rate }) => `${milliseconds.toFixed(2)} ms at ${rate.toFixed(0)} fps`).join(', '),
      );
      extra.push(costs[1].milliseconds - costs[0].milliseconds);
    }
    return [atMost('overhead: a frame of Chain in the editor, less the player’s, in ms', median(extra), 1)];
  });
