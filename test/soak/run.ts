// `npm run soak [-- --frames N --changes N]`: works the built editor hard, and checks that it ends as it began.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { launchBrowser } from '../../src/core/host/browser';
import { folder, listen } from '../../src/core/host/server';
import { EXAMPLE_FILES } from '../support/examples';
import { residentMegabytes } from '../support/resident-memory';

const { values } = parseArgs({ options: { frames: { type: 'string' }, changes: { type: 'string' } } });
const frames = Number(values.frames ?? 20_000);
const changes = Number(values.changes ?? 200);
/**
 * How many times larger each measure may be at the end. The library grows by a patch at each switch, and the browser keeps
 * compiled code and freed pages for later.
 */
const ALLOWED = {
  textures: 1,
  programs: 1,
  framebuffers: 1,
  buffers: 1,
  listeners: 1,
  'heap kB': 1.1,
  'array buffers kB': 1.1,
  'resident MB': 1.25,
};
const REST = {
  format: 'fieldwork',
  version: 3,
  title: 'Rest',
  stage: [64, 32],
  nodes: { screen: { type: 'output/screen', at: [0, 0] } },
};

/** The examples, small enough to run at the display's rate without a GPU. A short soak takes a few, spread over all. */
function examples() {
  const names = EXAMPLE_FILES;
  const count = Math.min(names.length, Math.ceil(changes / 3));
  return Array.from({ length: count }, (_, index) => {
    const patch = JSON.parse(readFileSync(`patches/${names[Math.floor((index * names.length) / count)]}`, 'utf8'));
    for (const node of [patch, ...Object.values(patch.subpatches ?? {})].flatMap(({ nodes }) => Object.values(nodes))) {
      if (node.type === 'points/particles' || node.params?.count > 500) node.params = { ...node.params, count: 500 };
      if (node.params?.resolution?.endsWith('rows')) node.params.resolution = 'full';
    }
    return { ...patch, stage: [64, 32] };
  });
}

/** Runs in the page. It counts what is alive in the picture's context, and the frames that it draws. */
function countGl() {
  const gl = WebGL2RenderingContext.prototype;
  window.alive = { frames: 0 };
  const count = (method, kind, step) => {
    const real = gl[method];
    gl[method] = function (...all) {
      if (this.canvas.ariaLabel === 'The picture' && all[0] !== null) alive[kind] = (alive[kind] ?? 0) + step;
      return real.apply(this, all);
    };
  };
  for (const kind of ['Texture', 'Program', 'Framebuffer', 'Buffer']) {
    count(`create${kind}`, `${kind.toLowerCase()}s`, 1);
    count(`delete${kind}`, `${kind.toLowerCase()}s`, -1);
  }
  const { flush } = gl;
  let flushed = 0;
  gl.flush = function () {
    if (flushed !== document.timeline.currentTime) alive.frames++;
    flushed = document.timeline.currentTime;
    flush.call(this);
  };
}

/**
 * The bytes of the page's own objects and strings. The engine's compiled code is left out, since it goes on growing for a
 * long time. So are that code's constants, which come and go with it: one of Rapier's is larger than all the rest of the heap.
 */
async function heapOf(cdp) {
  let text = '';
  const add = ({ chunk }) => (text += chunk);
  cdp.on('HeapProfiler.addHeapSnapshotChunk', add);
  await cdp.send('HeapProfiler.takeHeapSnapshot');
  cdp.off('HeapProfiler.addHeapSnapshotChunk', add);
  const { snapshot, nodes, edges, strings } = JSON.parse(text);
  const fields = snapshot.meta.node_fields;
  const [types] = snapshot.meta.node_types;
  const edgeFields = snapshot.meta.edge_fields;
  const read = (at, field) => nodes[at + fields.indexOf(field)];
  const own = new Set();
  const constants = new Set();
  for (let at = 0, edge = 0; at < nodes.length; at += fields.length) {
    if (!['code', 'hidden', 'native', 'object shape'].includes(types[read(at, 'type')])) own.add(at);
    const isPool = strings[read(at, 'name')] === '(constant pool)';
    for (let left = read(at, 'edge_count'); left > 0; left--, edge += edgeFields.length)
      if (isPool) constants.add(edges[edge + edgeFields.indexOf('to_node')]);
  }
  return [...own].reduce((bytes, at) => bytes + (constants.has(at) ? 0 : read(at, 'self_size')), 0);
}

const site = await listen(folder('dist/app'), 0);
const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 900, height: 500 }, serviceWorkers: 'block' });
  const cdp = await page.context().newCDPSession(page);
  const browserCdp = await browser.newBrowserCDPSession();
  const faults = [];
  page.setDefaultTimeout(180_000);
  page.on('pageerror', (error) => faults.push(error.stack));
  await page.addInitScript(
    `window.__name = (it) => it; (${countGl})(); localStorage['fieldwork/open'] ??= '{"id":"1","template":"blank"}'`,
  );
  await page.goto(site.url);
  await page.locator('.graph').waitFor();

  // Playwright's own locators would hold on to the page's elements, so this keeps to keys and plain scripts.
  const run = (count) =>
    page.evaluate(async (wanted) => {
      const wait = () => new Promise((resolve) => setTimeout(resolve, 150));
      const end = alive.frames + wanted;
      do await wait();
      while (alive.frames < end || document.querySelector('.meter').textContent.includes('compiling'));
    }, count);
  const open = (patch) =>
    page.evaluate(async (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'patch.json'));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
      while (!document.title.startsWith(JSON.parse(text).title))
        await new Promise((resolve) => setTimeout(resolve, 20));
    }, JSON.stringify(patch));
  const EDITS = [['ControlOrMeta+e'], ['ControlOrMeta+d'], ['ControlOrMeta+g'], ['Shift+Delete']];
  const patches = examples();
  /** Every other change opens a patch, and the one after it edits a node of that patch and undoes that. */
  const change = async (index, length) => {
    const turn = index >> 1;
    if (index % 2 === 0) await open(patches[turn % patches.length]);
    else
      for (const key of [
        'ControlOrMeta+ArrowRight',
        'ControlOrMeta+ArrowRight',
        ...EDITS[(turn % patches.length) % EDITS.length],
      ])
        await page.keyboard.press(key);
    await run(length);
    if (index % 2 === 1) await page.keyboard.press('ControlOrMeta+z');
  };
  const measure = async () => {
    await open(REST);
    await run(30);
    const bytes = await heapOf(cdp);
    // A save or a passing message holds a few for a moment.
    let listeners = Infinity;
    for (let sample = 0; sample < 8; sample++) {
      await run(15);
      await cdp.send('HeapProfiler.collectGarbage');
      listeners = Math.min(listeners, (await cdp.send('Memory.getDOMCounters')).jsEventListeners);
    }
    return {
      buffers: 0,
      ...(await page.evaluate(() => alive)),
      listeners,
      'heap kB': Math.round(bytes / 1024),
      'array buffers kB': Math.round((await cdp.send('Runtime.getHeapUsage')).backingStorageSize / 1024),
      'resident MB': Math.round(await residentMegabytes(browserCdp)),
    };
  };

  // What is loaded once, on first use, is no leak.
  for (let index = 0; index < 2 * patches.length; index++) await change(index, 5);
  // The store of thumbnails, which has four listeners, is opened only once the edits pause.
  await page.evaluate(async () => {
    while (!(await indexedDB.databases()).some(({ name }) => name.endsWith('thumbnails')))
      await new Promise((resolve) => setTimeout(resolve, 200));
  });
  const before = await measure();
  for (let index = 0; index < changes; index++) await change(index, frames / changes);
  const after = await measure();
  console.table({ before, after });
  for (const [name, times] of Object.entries(ALLOWED))
    if (!(after[name] <= times * before[name])) faults.push(`The ${name} went from ${before[name]} to ${after[name]}.`);
  for (const fault of faults) console.error(fault);
  process.exitCode = faults.length > 0 ? 1 : 0;
} finally {
  await browser.close();
  await site.close();
}
