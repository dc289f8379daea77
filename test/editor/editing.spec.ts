import { PAIR, expect, small, test } from '../support/editor-page';

const middle = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const wires = ({ nodes }) =>
  Object.values(nodes)
    .flatMap(({ type, inputs = {} }) =>
      Object.entries(inputs).map(([name, wire]) => `${nodes[wire.split('.')[0]].type} > ${type}.${name}`),
    )
    .map((text) => text.replaceAll(/\w+\//g, ''))
    .toSorted();

test(
  'a camera-and-particles piece is built from an empty canvas, by keyboard alone',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const { keyboard } = page;
    const after = async (query) => {
      await keyboard.press('ControlOrMeta+j');
      await editor.choose(query);
    };
    const tabTo = async (name) => {
      const target = page.getByRole('button', { name });
      await keyboard.press('Enter');
      await expect(editor.inspector.locator(':focus')).toHaveCount(1);
      while (!(await target.evaluate((element) => element === document.activeElement))) await keyboard.press('Tab');
      await keyboard.press('Enter');
    };
    await editor.open(small({}, { stage: [256, 128] }));
    await keyboard.press('ControlOrMeta+k');
    await editor.choose('particles');
    await after('draw');
    await after('screen');
    await keyboard.press('ControlOrMeta+ArrowLeft');
    await keyboard.press('ControlOrMeta+ArrowLeft');
    await tabTo('Wiring of Altitude');
    await expect(page.getByRole('menuitem', { name: 'Wire from a new node' })).toBeFocused();
    await keyboard.press('Enter');
    await editor.choose('camera');
    await after('convolution');
    await keyboard.press('ControlOrMeta+l');
    expect(wires(await editor.exported())).toEqual([
      'camera > convolution.source',
      'convolution > particles.altitude',
      'draw > screen.source',
      'particles > draw.points',
    ]);
    await expect
      .poll(async () => (await editor.picture()).filter((byte, at) => at % 4 < 3 && byte > 80).length)
      .toBeGreaterThan(500);
    const lefts = (await editor.cards()).toSorted((a, b) => a.head[0] - b.head[0]).map(({ title }) => title);
    expect(lefts).toEqual(['Camera', 'Convolution', 'Particles', 'Draw', 'Screen']);
  },
);

test('a node is dropped on a wire, bypassed, replaced, scrubbed, reset, and deleted with its wire healed', async ({
  page,
  editor,
}) => {
  const { keyboard, mouse } = page;
  await editor.open(PAIR);
  const plain = await editor.picture();
  await editor.drag(
    (await editor.card('invert')).head,
    middle((await editor.card('rings')).out, (await editor.card('screen')).source),
  );
  expect(wires(await editor.exported())).toEqual(['invert > screen.source', 'rings > invert.source']);
  await expect.poll(() => editor.change(plain)).toBeGreaterThan(50);
  await keyboard.press('ControlOrMeta+e');
  await expect.poll(() => editor.change(plain)).toBe(0);
  await keyboard.press('ControlOrMeta+e');
  await keyboard.press('ControlOrMeta+i');
  await editor.choose('kaleid');
  expect(wires(await editor.exported())).toEqual(['kaleidoscope > screen.source', 'rings > kaleidoscope.source']);

  const [x, y] = (await editor.card('invert')).sides;
  await editor.drag([x + 50, y], [x + 110, y]);
  expect((await editor.exported()).nodes.invert.params.sides).toBeGreaterThan(7);
  await keyboard.press('ControlOrMeta+z');
  expect((await editor.exported()).nodes.invert.params).toBeUndefined();
  await keyboard.press('ControlOrMeta+y');
  await mouse.dblclick(x + 50, y);
  await expect(page.getByRole('textbox', { name: 'Sides' })).toBeFocused();
  await keyboard.press('Escape');
  expect((await editor.exported()).nodes.invert.params).toEqual({ sides: 9.5 });
  await page.getByRole('button', { name: 'Reset Sides' }).click();
  expect((await editor.exported()).nodes.invert.params).toBeUndefined();
  await keyboard.press('Shift+Delete');
  expect(wires(await editor.exported())).toEqual(['rings > screen.source']);

  await mouse.dblclick(...middle((await editor.card('rings')).out, (await editor.card('screen')).source));
  await editor.choose('tint');
  expect(wires(await editor.exported())).toEqual(['rings > tint.source', 'tint > screen.source']);
});

test('a frame carries what it holds, and a held finger opens the menu', async ({ page, editor }) => {
  await editor.open(PAIR);
  await editor.select('invert');
  await page.keyboard.press('ControlOrMeta+Shift+f');
  await editor.settled();
  const { head } = await editor.card('Frame');
  await editor.drag(head, [head[0] - 40, head[1] + 60]);
  expect((await editor.exported()).nodes.invert.at).toEqual([160, 200]);

  const session = await page.context().newCDPSession(page);
  const [x, y] = (await editor.card('invert')).head;
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] });
  await expect(page.getByRole('menuitem', { name: 'Bypass' })).toBeVisible();
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await page.getByRole('menuitem', { name: 'Bypass' }).click();
  expect((await editor.exported()).nodes.invert.bypass).toBe(true);
});

test('a subpatch is made, given a parameter, used twice, and added to another patch', async ({ page, editor }) => {
  const { keyboard } = page;
  const { rings, invert, screen } = PAIR.nodes;
  const chain = {
    rings,
    invert: { ...invert, inputs: { source: 'rings.out' } },
    screen: { ...screen, at: [600, 0], inputs: { source: 'invert.out' } },
  };
  await editor.open(small(chain));
  const inverted = await editor.picture();
  await editor.select('invert');
  await keyboard.press('ControlOrMeta+g');
  await page.mouse.dblclick(...(await editor.card('Subpatch')).head);
  await page.getByLabel('Title of the subpatch').fill('<i>Flip');
  await editor.select('Invert');
  await page.getByRole('button', { name: 'Wiring of Amount' }).click();
  await page.getByRole('menuitem', { name: 'Make it an input' }).click();
  expect(await editor.change(inverted)).toBe(0);
  await keyboard.press('ControlOrMeta+k');
  await editor.choose('flip');
  await expect(page.getByRole('alert')).toContainText('cannot contain itself');
  await page.getByRole('navigation').getByRole('button', { name: 'Small' }).click();

  await editor.select('<i>Flip');
  await keyboard.press('ControlOrMeta+j');
  await editor.choose('flip');
  await expect.poll(() => editor.change(inverted)).toBeGreaterThan(50);
  await page.getByRole('slider', { name: 'Amount' }).press('Home');
  await expect.poll(() => editor.change(inverted)).toBe(0);
  await expect(page.locator('.meter')).toContainText('1 pass');

  await page.getByRole('button', { name: 'Save to the library' }).click();
  await editor.offer({ ...PAIR, title: 'Other' });
  await expect(page.getByLabel('Title')).toHaveValue('Other');
  await editor.select('rings');
  await keyboard.press('ControlOrMeta+j');
  await expect(page.getByRole('option', { name: '<i>Flip' })).toBeVisible();
  await editor.choose('flip');
  const amount = page.getByRole('slider', { name: 'Amount' });
  await expect(amount).toHaveAttribute('aria-valuenow', '0');
  await amount.press('End');
  await expect.poll(() => editor.change(inverted)).toBe(0);
});
