// Tracking in the editor: what it fetches and from where, and how it fails and recovers.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { Editor, PAIR, expect, test } from '../../support/editor-page';
import { press } from '../../support/library-rig';
import { node } from '../../support/nodes';
import { PATCH, PATIENT, TRACKING_FILE, says, watchedSite } from './studio';

const SLOW = { tag: '@slow' };

test(
  'no request leaves the origin, from the workers either, and none carries anything',
  SLOW,
  async ({ editor, page, context }) => {
    const requests = [];
    context.on('request', (request) => requests.push(request));
    await editor.open({
      ...PATCH,
      nodes: {
        ...PATCH.nodes,
        hands: node('vision/hands', { rate: 2 }, { source: 'camera' }),
        out: node('control/osc-out', {}, { value: 'hands.pinch' }),
      },
    });
    await says(editor, /1 person\. Looking \d/);
    await expect.poll(() => requests.some((request) => request.url().includes('handlandmark'))).toBe(true);
    // The models are fetched by workers, so their requests are being seen.
    expect(requests.filter((request) => /movenet.*\.bin$/.test(request.url()))).toHaveLength(1);
    const unusual = requests.filter(
      (request) =>
        !request.url().replace('blob:', '').startsWith(editor.url) ||
        request.method() !== 'GET' ||
        request.url().includes('?'),
    );
    expect(unusual.map((request) => request.url())).toEqual([]);

    // Even a worker that tried could not reach another origin.
    const other = await watchedSite();
    const workers = page.workers().filter((worker) => worker.url().includes('tracking-'));
    const attempts = workers.map((worker) =>
      worker.evaluate(
        (url) =>
          fetch(url, { mode: 'no-cors' }).then(
            () => 'sent',
            () => 'refused',
          ),
        other.url,
      ),
    );
    const results = await Promise.all(attempts);
    await other.close();
    expect([results, other.paths]).toEqual([['refused', 'refused'], []]);
    page.removeAllListeners('console');
  },
);

test('a model that cannot be fetched is a message on the node, and is tried again', SLOW, async ({ page }) => {
  const site = await watchedSite();
  site.refuses = (path) => path.includes('movenet');
  const editor = new Editor(page, site.url);
  try {
    await editor.open(PATCH);
    await says(editor, /could not be fetched/);
    await expect(page.locator('.meter')).toContainText(/[1-9]\d* fps/);
    site.refuses = () => false;
    await says(editor, /1 person/);
  } finally {
    await site.close();
  }
});

test('a device without WebAssembly gets a message on the node', SLOW, async ({ editor, context }) => {
  await context.route(/tracking-cpu/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `delete self.WebAssembly;${await response.text()}` });
  });
  await editor.open(PATCH);
  await says(editor, /cannot run the model/);
});

test(
  'it goes on after a lost context, a deletion and its undo, and its worker ends with it',
  SLOW,
  async ({ editor, page }) => {
    const workers = () => page.workers().filter((worker) => worker.url().includes('tracking-')).length;
    const isLit = async () => (await editor.picture()).some((byte, at) => at % 4 === 0 && byte > 200);
    await editor.open(PATCH);
    await says(editor, /1 person/);
    await page.locator('.picture canvas').evaluate(async (canvas) => {
      const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      extension.loseContext();
      await new Promise((resolve) => setTimeout(resolve, 500));
      extension.restoreContext();
    });
    await expect.poll(isLit).toBe(true);
    // Only a model that gets new pictures can find that the dancer has gone.
    await editor.select('camera');
    await editor.inspector.getByLabel('Stand in', { exact: true }).selectOption('hand');
    await says(editor, /Nobody/);
    await press(page, 'Undo');
    await says(editor, /1 person/);
    await editor.select('body');
    await page.keyboard.press('Delete');
    await expect.poll(workers).toBe(0);
    await page.keyboard.press('ControlOrMeta+z');
    await expect.poll(workers).toBe(1);
    await expect.poll(isLit, PATIENT).toBe(true);
  },
);

test('an exported site carries the models only if it uses them, and they run there', SLOW, async ({ editor, page }) => {
  const exported = async () => {
    await page.getByRole('tab', { name: 'Output' }).click();
    const download = page.waitForEvent('download', PATIENT);
    await press(page, 'Export as a site');
    return unzipSync(readFileSync(await (await download).path()));
  };
  await editor.open(PAIR);
  expect(
    Object.keys(await exported()).filter((path) => TRACKING_FILE.test(path) || path.includes('simulation-')),
  ).toEqual([]);
  await editor.offer({ ...PATCH, title: 'Tracked' });
  await expect(page.getByLabel('Title')).toHaveValue('Tracked');
  // Without a GPU, the models would leave little of the machine for packing them.
  await press(page, 'Pause');
  const files = await exported();
  expect(Object.keys(files).filter((path) => /handdetect|handlandmark/.test(path))).toEqual([]);
  for (const [path, bytes] of Object.entries(files)) {
    const target = test.info().outputPath('site', path);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, bytes);
  }
  const site = await watchedSite(test.info().outputPath('site'));
  const visitor = await page.context().newPage();
  await page.close();
  try {
    await visitor.goto(site.url);
    const whitePixels = async () =>
      PNG.sync.read(await visitor.screenshot()).data.filter((byte, at) => at % 4 === 0 && byte > 250).length;
    await expect.poll(whitePixels, PATIENT).toBeGreaterThan(10_000);
  } finally {
    await site.close();
  }
});

test('leaving a patch frees its models’ worker, and what it had found', SLOW, async ({ editor, page }) => {
  const cdp = await page.context().newCDPSession(page);
  const countWorkers = async () => {
    const objectGroup = 'count';
    const { result } = await cdp.send('Runtime.evaluate', { expression: 'Worker.prototype', objectGroup });
    const { objects } = await cdp.send('Runtime.queryObjects', { prototypeObjectId: result.objectId, objectGroup });
    await cdp.send('Runtime.releaseObjectGroup', { objectGroup });
    return objects.description;
  };
  await editor.open(PAIR);
  const before = await countWorkers();
  await editor.offer({ ...PATCH, title: 'Tracking' });
  await expect(page.getByLabel('Title')).toHaveValue('Tracking');
  await editor.settled();
  await says(editor, /1 person/);
  expect(await countWorkers()).not.toBe(before);
  await editor.offer({ ...PAIR, title: 'Other' });
  await expect.poll(countWorkers, { timeout: 30_000 }).toBe(before);
});
