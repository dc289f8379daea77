import { PNG } from 'pngjs';
import { Editor, PAIR, expect, small, test } from '../../support/editor-page';
import { press, tiles } from '../../support/library-rig';

test('a bad file gives one message and leaves the open patch as it was', async ({ page, editor }) => {
  await editor.open(PAIR);
  for (const [content, message] of [
    [JSON.stringify(PAIR).slice(0, 90), 'bad.json is cut short'],
    ['{"last_node_id": 3}', 'bad.json is JSON of an unknown kind'],
    [{ ...PAIR, version: 99 }, 'bad.json was saved by a newer Fieldwork'],
  ]) {
    await editor.offer(content, 'bad.json');
    await expect(page.getByRole('alert')).toContainText(message);
    await page.getByRole('button', { name: 'Dismiss' }).click();
  }
  expect(await editor.exported()).toEqual(PAIR);
});

test('an unknown node keeps its data through edits and a reload, and markup stays text', async ({ page, editor }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const odd = {
    type: markup,
    label: markup,
    at: [0, 140],
    params: { [markup]: [1] },
    inputs: { [markup]: 'rings.out' },
    more: true,
  };
  const note = { type: 'canvas/note', at: [400, 140], params: { text: markup } };
  await editor.open(small({ ...PAIR.nodes, odd, note }, { title: markup, future: [1] }));
  expect(await editor.card('odd')).toMatchObject({ severity: 'error', title: markup });
  await editor.select('note');
  await expect(editor.inspector.getByRole('textbox').last()).toHaveValue(markup);
  await editor.select('odd');
  await expect(editor.inspector).toContainText('has no node of type');
  await page.getByRole('button', { name: 'Patches' }).click();
  await expect(tiles(page, 'Yours')).toHaveText([markup]);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await editor.select('invert');
  await page.keyboard.press('Delete');
  await editor.visit();
  const { nodes, future } = await editor.exported();
  expect([nodes.odd, nodes.invert, future]).toEqual([odd, undefined, [1]]);
});

test('an image is kept across a reload, and travels in the export', async ({ page, editor, browser }) => {
  const png = new PNG({ width: 2, height: 1 });
  png.data.set([255, 0, 0, 255, 255, 0, 0, 255]);
  const isRed = async (shown) => [...(await shown.picture()).subarray(40_000, 40_003)].join() === '255,0,0';
  await editor.open(
    small({
      image: { type: 'input/image', at: [0, 0] },
      screen: { ...PAIR.nodes.screen, inputs: { source: 'image.out' } },
    }),
  );
  await editor.select('image');
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'File: choose' }).click();
  await (await chooser).setFiles({ name: 'red.png', mimeType: 'image/png', buffer: PNG.sync.write(png) });
  await expect.poll(() => isRed(editor)).toBe(true);
  await editor.saved();
  await editor.visit();
  await expect.poll(() => isRed(editor)).toBe(true);

  const zip = await editor.download();
  const elsewhere = new Editor(await browser.newPage(), editor.url);
  await elsewhere.visitBlank();
  await elsewhere.offer(zip, 'Small.zip');
  await expect.poll(() => isRed(elsewhere)).toBe(true);
  await elsewhere.page.close();
});

test('two tabs on one patch lose neither’s edits', { tag: '@slow' }, async ({ page, editor, context }) => {
  await editor.open(PAIR);
  await editor.saved();
  const other = new Editor(await context.newPage(), editor.url);
  await other.visit();
  await other.page.getByLabel('Title').fill('Theirs');
  await other.saved();
  await page.bringToFront();
  await page.getByLabel('Title').fill('Mine');
  await expect(page.getByRole('alert')).toContainText('saved as a copy');
  await editor.saved();
  await page.getByRole('button', { name: 'Patches' }).click();
  await expect(tiles(page, 'Yours')).toHaveText(['Mine', 'Theirs']);
});

test(
  'a full store gives a standing warning, and saving resumes when there is room',
  { tag: '@slow' },
  async ({ page, editor, context }) => {
    await editor.visitBlank();
    const tab = await context.newCDPSession(page);
    const { origin } = new URL(editor.url);
    await tab.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
    await page.getByLabel('Title').fill('Kept');
    await expect(page.getByRole('alert')).toContainText('storage is full');
    await expect(page.getByRole('alert').getByRole('button', { name: 'Export file' })).toBeVisible();
    await tab.send('Storage.overrideQuotaForOrigin', { origin });
    await editor.saved();
    await expect(page.getByRole('alert')).toHaveCount(0);

    // The browser remembers for a while that there was room, so the quota cannot be taken away again.
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('', 'QuotaExceededError');
      };
    });
    await page.getByLabel('Title').fill('Last words');
    page.on('dialog', (dialog) => dialog.accept());
    await page.reload();
    await expect(page.getByLabel('Title')).toHaveValue('Last words');
  },
);

test('without IndexedDB the editor runs, and says that it cannot save', async ({ page, editor }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Storage is blocked.', 'SecurityError');
    };
  });
  await editor.open(PAIR);
  await expect(page.getByRole('alert')).toContainText('not being saved. Storage is blocked.');
  expect(await editor.exported()).toEqual(PAIR);
});

test('a browser without WebGL2 is told so', async ({ page, site }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(site.url);
  await expect(page.getByRole('alert')).toContainText('needs WebGL2');
});

test('a tab that is killed just after an edit has lost nothing, and persistence was asked for', async ({
  page,
  editor,
  context,
}) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (localStorage.asked = 'yes')));
  await editor.open(PAIR);
  const tab = await context.newCDPSession(page);
  // The second edit falls in the rest between writes, and the page then stops dead without a pagehide.
  await page.evaluate(async () => {
    const title = document.querySelector('.title');
    window.setTimeout = () => {};
    for (const text of ['First', 'Last']) {
      Object.assign(title, { value: text }).dispatchEvent(new Event('input'));
      await new Promise(requestAnimationFrame);
    }
  });
  await Promise.all([page.waitForEvent('crash'), void tab.send('Page.crash').catch(() => {})]);
  const next = await context.newPage();
  await next.goto(editor.url);
  await expect(next.getByLabel('Title')).toHaveValue('Last');
  expect(await next.evaluate(() => localStorage.asked)).toBe('yes');
});

test('a corrupt record hides no other, and opens as its last good version', async ({ page, editor }) => {
  await editor.open(PAIR);
  await page.getByLabel('Title').fill('Spoiled');
  await editor.saved();
  await page.evaluate(async (good) => {
    const opening = indexedDB.open('fieldwork-1-patches');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const store = opening.result.transaction('patches', 'readwrite').objectStore('patches');
    const { id } = JSON.parse(localStorage['fieldwork/open']);
    store.put({ id, patch: { ...good, title: 'Spoiled', nodes: 7 }, savedAt: 2 }, id);
    store.put({ id: 'good', patch: { ...good, title: 'Good' }, savedAt: 3 }, 'good');
    store.put(null, 'rubbish');
    localStorage['fieldwork/unsaved/torn'] = '{"patch":';
    await new Promise((resolve) => store.transaction.addEventListener('complete', resolve));
    sessionStorage['fieldwork/open'] = JSON.stringify({ id, template: 'blank' });
  }, PAIR);
  await editor.visit();
  await expect(page.getByRole('alert')).toContainText('The saved patch: nodes must be an object');
  await press(page, 'Patches');
  await expect(tiles(page, 'Yours')).toHaveText(['Good', 'Spoiled', 'Untitled']);
  await page.getByRole('button', { name: 'Spoiled Damaged' }).click();
  await expect(page.getByRole('alert').last()).toContainText('last good version');
  expect(await editor.exported()).toEqual(PAIR);
});

test(
  'a patch that hangs the GPU as it opens is not run at the next start, until the user says so',
  { tag: '@slow' },
  async ({ page, editor, context }) => {
    await editor.visitBlank();
    const tab = await context.newCDPSession(page);
    const hung = page.waitForEvent('console', (message) => message.text() === 'hung');
    // A hung GPU shows as a draw that never returns, in a tab that is then killed.
    await page.evaluate(() => {
      const { drawArrays } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.drawArrays = function (...given) {
        if (document.querySelector('.title').value !== 'Small') return drawArrays.apply(this, given);
        console.log('hung');
        for (;;);
      };
    });
    await editor.offer(PAIR);
    await hung;
    await Promise.all([page.waitForEvent('crash'), void tab.send('Page.crash').catch(() => {})]);

    const next = await context.newPage();
    await next.goto(editor.url);
    await expect(next.getByRole('alert')).toContainText('opened paused');
    await next.getByLabel('Title').fill('Mended');
    await expect(next.locator('.meter')).toContainText('0 passes · paused');
    await press(next, 'Run it');
    await expect(next.locator('.meter')).toContainText(/1 pass · \d+ fps/);
    await new Editor(next, editor.url).visit();
    await expect(next.getByRole('alert')).toHaveCount(0);
  },
);
