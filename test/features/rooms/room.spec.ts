// The editor in a real room on loopback, under a certificate that was clicked through.
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { readArchive } from '../../support/archive';
import { Editor, PAIR, expect, small, test as base } from '../../support/editor-page';
import { downloaded, pick, press, tiles } from '../../support/library-rig';
import { node } from '../../support/nodes';
import { TestRoom } from '../../support/room';

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  room: async ({}, use) => {
    const room = await new TestRoom().start();
    await use(room);
    await room.dispose();
  },
  /** Opens a participant's page, with the room's sheet up. */
  guest: async ({ browser, room }, use) => {
    const contexts = [];
    const faults = [];
    await use(async (given) => {
      const context = given ?? (await browser.newContext({ ignoreHTTPSErrors: true, serviceWorkers: 'block' }));
      const editor = new Editor(await context.newPage(), `https://127.0.0.1:${room.port}/#room=${room.key}`);
      editor.page.on('pageerror', (error) => faults.push(error.stack));
      contexts.push(context);
      await editor.visitBlank();
      return editor;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

const SLOW = { tag: '@slow' };
const captions = (page, group) => page.getByRole('region', { name: group }).locator('.tile small');

async function join({ page }, title) {
  await page
    .getByRole('list', { name: 'Shelf' })
    .getByRole('button', { name: new RegExp(`^${title}`) })
    .click();
  await page.getByRole('list', { name: 'On this patch' }).waitFor();
}

test('two people type into one shader and one note at once, and all of it stands', SLOW, async ({ room, guest }) => {
  const nodes = {
    ...PAIR.nodes,
    own: { type: 'code/glsl', at: [0, 200] },
    note: { type: 'canvas/note', at: [200, 300], params: { text: 'one\ntwo' } },
  };
  const id = await room.put(small(nodes));
  const editors = [await guest(), await guest()];
  for (const editor of editors) await join(editor, 'Small');
  const typeTogether = async (title, box, ...typing) => {
    for (const editor of editors) await editor.select(title);
    await Promise.all(
      editors.map(async ({ page }, at) => {
        await box(page).click();
        await page.keyboard.press(at ? 'ControlOrMeta+End' : 'ControlOrMeta+Home');
        // Word by word, with pauses both shorter and longer than the one after which code runs.
        for (const [nth, word] of typing[at].entries()) {
          await page.keyboard.type(word, { delay: 30 });
          await page.waitForTimeout(((nth + at) % 3) * 250);
        }
      }),
    );
  };
  const stored = async (nodeId, name) => (await room.json(`/room/patch/${id}`)).nodes[nodeId].params?.[name];

  await typeTogether(
    'own',
    (page) => page.locator('.cm-content'),
    ['// Ana ', 'was ', 'here ', 'first '],
    ['// Ben ', 'came ', 'after ', 'her'],
  );
  await expect
    .poll(() => stored('own', 'code'))
    .toMatch(/^\/\/ Ana was here first \/\/ Each uniform[^]*}\n\/\/ Ben came after her$/);
  await expect(editors[0].page.locator('.cm-content')).toContainText('Ben came after her');
  await typeTogether(
    'note',
    (page) => page.getByRole('textbox', { name: 'Text' }),
    ['a ', 'b ', 'c '],
    [' x', ' y', ' z'],
  );
  await expect.poll(() => stored('note', 'text')).toBe('a b c one\ntwo x y z');
  for (const { page } of editors)
    await expect(page.getByRole('textbox', { name: 'Text' })).toHaveValue('a b c one\ntwo x y z');
});

test(
  'off the network, every panel opens, and an edit outlives a tab that closes at once',
  SLOW,
  async ({ room, guest }) => {
    const id = await room.put(PAIR);
    let editor = await guest();
    const context = editor.page.context();
    await join(editor, 'Small');
    await editor.page.waitForLoadState('networkidle');
    for (const frequency of [7, 8, 9]) {
      const { page } = editor;
      await room.stop();
      await page.getByText('Your edits merge when you are back').waitFor();
      if (frequency === 7) {
        for (const [button, content] of [
          ['Patches', 'Lessons'],
          ['Share', 'Copy link'],
        ]) {
          await press(page, button);
          await expect(page.getByRole('dialog')).toContainText(content);
          await press(page, 'Close');
        }
        await page.getByRole('tab', { name: 'OSC' }).click();
        await page.getByRole('tab', { name: 'Inspector' }).click();
        await expect(page.getByRole('alert')).toHaveCount(0);
      }
      await editor.select('rings');
      await page.getByRole('slider', { name: 'Frequency' }).press('Enter');
      // In the first round, no more writes can reach IndexedDB.
      if (frequency === 7)
        await page.evaluate(() => {
          const { transaction } = IDBDatabase.prototype;
          IDBDatabase.prototype.transaction = function (...given) {
            const made = transaction.apply(this, given);
            queueMicrotask(() => made.abort());
            return made;
          };
          addEventListener('unhandledrejection', (event) => event.preventDefault());
        });
      await page.keyboard.type(String(frequency));
      await Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);
      await room.start();
      editor = await guest(context);
      await press(editor.page, 'Close');
      await expect
        .poll(async () => (await room.json(`/room/patch/${id}`)).nodes.rings.params.frequency)
        .toBe(frequency);
    }
  },
);

test(
  'shelving leaves one tile with its versions, and names, titles and credit reach the shelf',
  SLOW,
  async ({ room, guest }) => {
    const shelf = async () =>
      (await room.json('/room/shelf')).entries.map(({ title, author }) => `${title} by ${author}`);
    const ana = await guest();
    await press(ana.page, 'Close');
    await ana.offer(PAIR);
    await expect(ana.page.getByLabel('Title')).toHaveValue('Small');
    await ana.page.getByLabel('Title').fill('Tide');
    await press(ana.page, 'Room');
    await press(ana.page, 'Put mine on the shelf');
    await ana.page.getByText('The open patch is on the shelf').waitFor();
    await ana.page.getByLabel('Your name').fill('Ana');
    await expect.poll(shelf).toEqual(['Tide by Ana']);
    await press(ana.page, 'Close');
    await ana.command('Versions');
    await expect(ana.page.locator('.version')).toContainText(['Before it went on the shelf', 'Automatic']);
    await press(ana.page, 'Close');
    await press(ana.page, 'Patches');
    await expect(captions(ana.page, 'Yours')).toHaveText([/^In a room/]);
    await press(ana.page, 'New patch');
    await press(ana.page, 'Patches');
    await pick(ana.page, 'Actions for Tide', 'Rename');
    await expect(ana.page.getByLabel('New name')).toBeFocused();
    await ana.page.keyboard.type('Ebb\n');
    await tiles(ana.page, 'Yours').getByText('Ebb').click();
    await expect.poll(shelf).toEqual(['Ebb by Ana']);

    const ben = await guest();
    await ben.page.getByLabel('Your name').fill('Ben');
    await join(ben, 'Ebb');
    await press(ben.page, 'Patches');
    await expect(captions(ben.page, 'Shared with you')).toHaveText([/^In a room.*By Ana/]);
    await press(ben.page, 'Close');
    await press(ben.page, 'Room');
    await pick(ben.page, 'Actions for Ebb', 'Remix');
    await expect(ben.page.getByRole('list', { name: 'On this patch' })).toHaveCount(0);
    await ben.page.getByLabel('Title').fill('Flow');
    await press(ben.page, 'Room');
    await press(ben.page, 'Put mine on the shelf');
    await ana.page.getByLabel('Title').fill('Ebb again');
    await expect.poll(shelf).toEqual(['Ebb again by Ana', 'Flow by Ben']);

    await press(ana.page, 'Room');
    const { patches } = await readArchive(await downloaded(ana.page, 'Export shelf'));
    expect(patches.map(({ received, patch }) => [received, patch.parent?.title])).toEqual([
      [true, undefined],
      [true, 'Ebb'],
    ]);
    await join(ana, 'Flow');
    await press(ana.page, 'Remix');
    await expect(ana.page.getByRole('list', { name: 'Changes' })).toContainText(/Ebb.*Flow/);
  },
);

test(
  'a page whose sockets are refused says why, and offers the certificate without its key',
  SLOW,
  async ({ browser, room, guest }) => {
    const context = await browser.newContext({ ignoreHTTPSErrors: true, serviceWorkers: 'block' });
    await context.routeWebSocket(/./, (socket) => socket.close());
    const { page } = await guest(context);
    await press(page, 'Close');
    await expect(page.locator('.toast')).toContainText('until it trusts the certificate');
    const answer = await context.request.get(`https://127.0.0.1:${room.port}/fieldwork-room.crt`);
    expect(await answer.body()).toEqual(new X509Certificate(room.ca).raw);
  },
);

/** Garden without its tour, showing how far each tree has grown as red, green and blue. The last is out of reach. */
function gardenAsColours() {
  const garden = JSON.parse(readFileSync('patches/garden.json', 'utf8'));
  const { nodes } = garden;
  delete nodes.viewer.inputs.guide;
  nodes.viewer.params.speed = 1;
  nodes.b.params.place = [0, 0, -9];
  nodes.c.params.place = [0, 0, -90];
  nodes.grown = { type: 'colour/pack', at: [0, -200], inputs: { red: 'a.grown', green: 'b.grown', blue: 'c.grown' } };
  nodes.screen.inputs.source = 'grown.out';
  return { ...garden, stage: [32, 16] };
}

test(
  'three browsers in Garden agree on its trees, though one joins late and one drops off',
  SLOW,
  async ({ browser, room, guest }) => {
    test.slow();
    await room.put(gardenAsColours());
    const context = await browser.newContext({ ignoreHTTPSErrors: true, serviceWorkers: 'block' });
    const line = { isDown: false, sockets: [] };
    await context.routeWebSocket(/./, (socket) =>
      line.isDown ? socket.close() : line.sockets.push(socket, socket.connectToServer()),
    );
    const walker = await guest();
    const dropper = await guest(context);
    for (const editor of [walker, dropper]) await join(editor, 'Garden');
    const grown = async (editor) => {
      const picture = await editor.picture();
      const { width } = await editor.page.locator('.picture canvas').boundingBox();
      const at = 4 * Math.round(20.5 * width);
      return [...picture.subarray(at, at + 3)];
    };
    const walkUntil = async (tree) => {
      await walker.page.keyboard.down('w');
      await expect
        .poll(async () => (await grown(walker))[tree], { intervals: [50], timeout: 60_000 })
        .toBeGreaterThan(0);
      await walker.page.keyboard.up('w');
    };
    await walkUntil(0);
    await expect.poll(() => grown(dropper)).toEqual([255, 0, 0]);

    line.isDown = true;
    for (const socket of line.sockets) await socket.close();
    await walkUntil(1);
    await expect.poll(() => grown(walker)).toEqual([255, 255, 0]);
    expect(await grown(dropper)).toEqual([255, 0, 0]);
    const late = await guest();
    await join(late, 'Garden');
    line.isDown = false;
    for (const editor of [late, dropper, walker]) await expect.poll(() => grown(editor)).toEqual([255, 255, 0]);
  },
);

test(
  'a phone walks by touch, and the others see its avatar come into view, and fade',
  SLOW,
  async ({ browser, room, guest }) => {
    await room.put(
      small({
        viewer: node('scene/viewer', { speed: 1 }),
        people: node('scene/visitors', { fade: 0.5 }, { viewer: 'viewer' }),
        render: node('scene/render', {}, { source: 'people', camera: 'viewer' }),
        screen: node('output/screen', {}, { source: 'render' }),
      }),
    );
    const touch = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 780 } };
    const context = await browser.newContext({ ignoreHTTPSErrors: true, serviceWorkers: 'block', ...touch });
    const watcher = await guest();
    const phone = await guest(context);
    await join(watcher, 'Small');
    await phone.page
      .getByRole('list', { name: 'Shelf' })
      .getByRole('button', { name: /^Small/ })
      .click();
    await expect(watcher.page.getByRole('list', { name: 'On this patch' })).toContainText('Guest');
    await watcher.settled();
    const empty = await watcher.picture();
    const { x, y, width, height } = await phone.page.locator('.picture canvas').boundingBox();
    const fingers = await context.newCDPSession(phone.page);
    await fingers.send('Input.dispatchTouchEvent', {
      type: 'touchStart',
      touchPoints: [{ x: x + width / 2, y: y + height / 2 }],
    });
    await expect.poll(() => watcher.change(empty), { intervals: [100] }).toBeGreaterThan(1);
    await fingers.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await phone.page.close();
    await expect.poll(() => watcher.change(empty)).toBe(0);
  },
);
