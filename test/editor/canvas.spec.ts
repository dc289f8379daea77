import { PAIR, expect, small, test } from '../support/editor-page';

for (const ratio of [1, 1.5, 2]) {
  test.describe(`at pixel ratio ${ratio}`, () => {
    test.use({ deviceScaleFactor: ratio });

    test('the graph is sharp, zooms about the pointer, and wires where it is drawn', async ({ page, editor }) => {
      await editor.open(PAIR);
      const canvas = page.locator('.graph');
      expect(await canvas.evaluate(({ width }) => width)).toBe(Math.round((await canvas.boundingBox()).width * ratio));
      const anchor = (await editor.card('invert')).source.map(Math.round);
      await page.mouse.move(...anchor);
      for (let notch = 0; notch < 3; notch++) await page.mouse.wheel(0, 120);
      await editor.settled();
      const rings = await editor.card('rings');
      const invert = await editor.card('invert');
      expect(invert.out[0] - invert.source[0]).toBeLessThan(130);
      expect(Math.hypot(invert.source[0] - anchor[0], invert.source[1] - anchor[1])).toBeLessThan(1);
      const blue = await canvas.evaluate((element, [x, y]) => {
        const top = element.getBoundingClientRect().top;
        return element.getContext('2d').getImageData(x * devicePixelRatio, (y - top) * devicePixelRatio, 1, 1).data[2];
      }, rings.out);
      expect(blue).toBeGreaterThan(240);
      await editor.drag(invert.source, rings.out);
      expect((await editor.exported()).nodes.invert.inputs).toEqual({ source: 'rings.out' });
    });
  });
}

test('moving a wire is one undo step, dropping it on nothing removes it, and a click leaves it', async ({
  page,
  editor,
}) => {
  await editor.open(PAIR);
  const screen = await editor.card('screen');
  const invert = await editor.card('invert');
  await page.mouse.click(...screen.source);
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
  await editor.drag(screen.source, invert.head);
  const { nodes } = await editor.exported();
  expect([nodes.screen.inputs, nodes.invert.inputs]).toEqual([undefined, { source: 'rings.out' }]);
  await page.keyboard.press('ControlOrMeta+z');
  expect(await editor.exported()).toEqual(PAIR);
  await editor.drag(screen.source, [400, 600]);
  expect((await editor.exported()).nodes.screen.inputs).toBeUndefined();
});

test('a wire that would close a loop is refused, with the way out', async ({ page, editor }) => {
  const patch = small({
    ...PAIR.nodes,
    tint: { type: 'colour/tint', at: [400, 140], inputs: { source: 'invert.out' } },
  });
  await editor.open(patch);
  await editor.drag((await editor.card('tint')).out, (await editor.card('invert')).source);
  await expect(page.getByRole('alert')).toContainText('feedback');
  expect(await editor.exported()).toEqual(patch);
});

test('a value dropped on a node asks which parameter, and can add to it', async ({ page, editor }) => {
  await editor.open(small({ ...PAIR.nodes, lfo: { type: 'value/lfo', at: [-200, 0] } }));
  await editor.drag((await editor.card('lfo')).out, (await editor.card('rings')).head);
  await page.getByRole('menuitem', { name: 'Frequency' }).click();
  await editor.select('rings');
  await page.getByRole('button', { name: 'Wiring of Frequency' }).click();
  await page.getByRole('menuitem', { name: 'Add the wire' }).click();
  expect((await editor.exported()).nodes.rings).toMatchObject({
    inputs: { frequency: 'lfo.out' },
    depths: { frequency: expect.any(Number) },
  });
});

test('a selection is dragged, duplicated, cut, pasted and deleted together', async ({ page, editor }) => {
  const { keyboard, mouse } = page;
  await editor.open(PAIR);
  const rings = await editor.card('rings');
  const screen = await editor.card('screen');
  await keyboard.down('Shift');
  await editor.drag([rings.head[0], rings.head[1] - 50], [screen.head[0], screen.head[1] + 10]);
  await keyboard.up('Shift');
  await editor.drag(rings.head, [rings.head[0] + 10, rings.head[1] - 100]);
  expect(Object.values((await editor.exported()).nodes).map(({ at }) => at)).toEqual([
    [200, 140],
    [10, -100],
    [410, -100],
  ]);

  await keyboard.press('ControlOrMeta+d');
  await keyboard.press('ControlOrMeta+x');
  expect(await editor.cards()).toHaveLength(3);
  await mouse.move(100, 560);
  await keyboard.press('ControlOrMeta+v');
  const [copy, copyScreen] = (await editor.cards()).filter(({ selected }) => selected);
  expect((await editor.exported()).nodes[copyScreen.id].inputs).toEqual({ source: `${copy.id}.out` });
  await keyboard.press('Delete');
  expect(await editor.cards()).toHaveLength(3);
  for (let step = 0; step < 5; step++) await keyboard.press('ControlOrMeta+z');
  expect(await editor.exported()).toEqual(PAIR);
  await keyboard.press('ControlOrMeta+Shift+z');
  expect((await editor.exported()).nodes.rings.at).toEqual([10, -100]);
});

test('two fingers pinch the view, and a cancelled touch moves nothing', async ({ page, editor }) => {
  await editor.open(PAIR);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  const before = await editor.card('invert');
  await touch('touchStart', before.head);
  await touch('touchMove', [100, 600]);
  await touch('touchCancel');
  await editor.settled();
  expect((await editor.card('invert')).head).toEqual(before.head);
  await touch('touchStart', [200, 600], [400, 600]);
  await touch('touchMove', [250, 600], [350, 600]);
  await touch('touchEnd');
  await editor.settled();
  const after = await editor.card('invert');
  expect((after.out[0] - after.source[0]) / (before.out[0] - before.source[0])).toBeCloseTo(0.5);
  expect(await editor.exported()).toEqual(PAIR);
});

test('a number is typed as people type it, and anything else is refused', async ({ page, editor }) => {
  await editor.open(PAIR);
  await editor.select('rings');
  const slider = page.getByRole('slider', { name: 'Frequency' });
  const type = async (text) => {
    await slider.click();
    await expect(page.getByRole('textbox', { name: 'Frequency' })).toBeFocused();
    await page.keyboard.type(`${text}\n`);
  };
  await type(' 2,5');
  await expect(slider).toHaveAttribute('aria-valuenow', '2.5');
  await type('1;alert(1)');
  await expect(page.getByRole('alert')).toContainText('takes a number');
  await page.keyboard.press('Backspace');
  expect((await editor.exported()).nodes.rings.params).toEqual({ frequency: 2.5, speed: 0 });
});

test('what is still being typed goes into an export, and a half-typed colour is never taken', async ({
  page,
  editor,
}) => {
  await editor.open(PAIR);
  await editor.select('rings');
  await page.getByRole('textbox', { name: 'Colour as hex' }).fill('#ff88');
  await page.waitForTimeout(900);
  await page.keyboard.type('00');
  await page.getByRole('slider', { name: 'Frequency' }).click();
  await page.getByRole('textbox', { name: 'Frequency' }).fill('0.55');
  expect((await editor.exported()).nodes.rings.params).toEqual({ colour: '#ff8800', frequency: 0.55, speed: 0 });
});

test('a clicked button hands the keyboard back to the graph', async ({ page, editor }) => {
  await editor.open(PAIR);
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.keyboard.press('Space');
  await expect(page.getByRole('button', { name: 'Play' })).toBeVisible();
  await page.getByRole('button', { name: 'Add node' }).click();
  await editor.choose('noise');
  await expect(page.locator('.graph')).toBeFocused();
  await page.keyboard.press('Delete');
  expect(await editor.exported()).toEqual(PAIR);
});
