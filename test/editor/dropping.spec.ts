// Where things land on the canvas, and where keyboard focus is afterwards.
import { PAIR, expect, small, test } from '../support/editor-page';
import { press } from '../support/library-rig';

const BLENDED = small({
  rings: { type: 'generator/rings', at: [0, 0], params: { speed: 0 } },
  checker: { type: 'generator/checker', at: [0, 170] },
  blend: { type: 'colour/blend', at: [230, 0], inputs: { base: 'rings.out', layer: 'checker.out' } },
  screen: { type: 'output/screen', at: [430, 0], inputs: { source: 'blend.out' } },
  invert: { type: 'colour/invert', at: [230, 400] },
});
const FILTER =
  '/*{"INPUTS":[{"NAME":"inputImage","TYPE":"image"}]}*/ void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage).bgra; }';

const overlaps = (page) =>
  page.locator('.graph').evaluate(({ data: { graph } }) => {
    const meet = (a, b) =>
      [0, 1].every((axis) => a.pos[axis] < b.pos[axis] + b.size[axis] && b.pos[axis] < a.pos[axis] + a.size[axis]);
    const peers = (a, b) => a !== b && (a.card.shape === 'frame') === (b.card.shape === 'frame');
    return graph.nodes.filter((a) => graph.nodes.some((b) => peers(a, b) && meet(a, b))).map(({ id }) => id);
  });

test('zoomed out, a node or a filter goes onto the wire that it is dropped on, and makes room', async ({
  page,
  editor,
}) => {
  await editor.open(BLENDED);
  await page.locator('.graph').focus();
  for (const _ of [1, 2]) await page.keyboard.press('ControlOrMeta+-');
  await editor.settled();
  const { base } = await editor.card('blend');
  await editor.drag((await editor.card('invert')).head, [base[0] - 14, base[1]]);
  await editor.settled();
  const { source } = await editor.card('screen');
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'Swap.fs'));
    return transfer;
  }, FILTER);
  await page.dispatchEvent('.graph', 'drop', { dataTransfer, clientX: source[0] - 14, clientY: source[1] });
  await expect.poll(() => editor.card('Swap')).toBeDefined();
  const { id } = await editor.card('Swap');
  const { nodes } = await editor.exported();
  expect([nodes.blend.inputs, nodes.screen.inputs, Object.values(nodes[id].inputs)]).toEqual([
    { base: 'invert.out', layer: 'checker.out' },
    { source: `${id}.out` },
    ['blend.out'],
  ]);
  expect(await overlaps(page)).toEqual([]);
});

test(
  'a frame’s copy stands clear, Escape closes the large view, and Disconnect keeps the keyboard near',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const { keyboard } = page;
    await editor.open(PAIR);
    await editor.select('rings');
    await keyboard.press('F2');
    await expect(page.getByRole('region', { name: 'Large view' })).toBeVisible();
    await keyboard.press('Escape');
    await expect(page.getByRole('region', { name: 'Large view' })).toHaveCount(0);
    await keyboard.press('ControlOrMeta+Shift+f');
    await keyboard.press('ControlOrMeta+d');
    expect([(await editor.cards()).length, await overlaps(page)]).toEqual([6, []]);

    await editor.select('screen');
    await page.getByRole('button', { name: 'Disconnect Source' }).press('Enter');
    await expect(editor.inspector.locator('[data-input=source] :focus')).toHaveCount(1);
  },
);

test('an input that does nothing says so', { tag: '@slow' }, async ({ page, editor }) => {
  await editor.open(
    small({ ...PAIR.nodes, dust: { type: 'points/particles', at: [0, 240], params: { emitterColour: 1 } } }),
  );
  await editor.select('dust');
  const row = editor.inspector.locator('[data-input=colour]');
  await expect(row).toContainText('Does nothing while Emitter colour is 1.');
  await press(page, 'Reset Emitter colour');
  await expect(row).not.toContainText('Does nothing');
});

test('shortcuts work on a Cyrillic layout, in the player too', async ({ page, editor }) => {
  const chord = (key, code) => page.dispatchEvent('body', 'keydown', { key, code, ctrlKey: true });
  const isBlack = () => page.evaluate(() => JSON.parse(localStorage['fieldwork/master/blackout']));
  await editor.open(PAIR);
  await page.getByLabel('Title').fill('Другой');
  await page.keyboard.press('Enter');
  await chord('я', 'KeyZ');
  await expect(page.getByLabel('Title')).toHaveValue('Small');
  await chord('и', 'KeyB');
  expect(await isBlack()).toBe(true);
  await chord('и', 'KeyB');
  await editor.saved();
  await page.goto(`${editor.url}?play`);
  await page.locator('canvas').first().waitFor();
  await chord('и', 'KeyB');
  expect(await isBlack()).toBe(true);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test('every button is large enough for a finger', { tag: '@slow' }, async ({ page, editor }) => {
    // Found and measured in one step: a button that leaves the page in between would measure 0.
    const tooSmall = () =>
      page.evaluate(() =>
        [...document.querySelectorAll('button')]
          .filter((one) => one.checkVisibility({ visibilityProperty: true }))
          .filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44)
          .map((one) => one.ariaLabel ?? one.textContent),
      );
    await page.addInitScript(() => (localStorage['fieldwork/open'] = '{"id":"1","template":"lesson-1"}'));
    await page.goto(editor.url);
    await page.getByRole('button', { name: 'Mutate' }).waitFor();
    expect(await tooSmall()).toEqual([]);
    for (const view of ['Graph', 'Share', 'Close', 'Patches']) {
      await press(page, view);
      await editor.settled();
      expect(await tooSmall(), view).toEqual([]);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
