import { PAIR, expect, small, test } from '../../support/editor-page';

const tab = (page, name) => page.getByRole('tab', { name }).click();
const frequency = (page) => page.getByRole('slider', { name: 'Frequency' });

async function type(page, text) {
  await frequency(page).click();
  await expect(page.getByRole('textbox', { name: 'Frequency' })).toBeFocused();
  await page.keyboard.type(`${text}\n`);
}

test('looks are captured, made into cues, and run from the keyboard', { tag: '@slow' }, async ({ page, editor }) => {
  await editor.open(PAIR);
  await editor.select('rings');
  for (const value of [2, 8]) {
    await tab(page, 'Inspector');
    await type(page, value);
    await tab(page, 'Presets');
    await page.getByRole('button', { name: 'Capture 1 selected' }).click();
  }
  await tab(page, 'Cues');
  for (const key of ['q', 'w']) {
    await page.getByRole('button', { name: 'Add a cue' }).click();
    await page.getByLabel('Key').fill(key);
  }
  await tab(page, 'Inspector');
  await page.keyboard.press('PageDown');
  await expect(frequency(page)).toHaveAttribute('aria-valuenow', '2');
  await page.getByRole('button', { name: 'Release Frequency from Cue' }).click();
  await expect(frequency(page)).toHaveAttribute('aria-valuenow', '8');
  await page.keyboard.press('q');
  await expect(frequency(page)).toHaveAttribute('aria-valuenow', '2');
  const { presets, cues, nodes } = await editor.exported();
  expect([Object.keys(presets).length, Object.keys(cues).length, nodes.rings.params.frequency]).toEqual([2, 2, 8]);
});

test('show mode locks the graph, and leaves the piece as it was until asked', async ({ page, editor }) => {
  await editor.open(PAIR);
  await page.getByRole('button', { name: 'Show mode' }).click();
  await editor.select('rings');
  await page.keyboard.press('Delete');
  const before = await editor.picture();
  await type(page, 1);
  await expect.poll(() => editor.change(before)).toBeGreaterThan(10);
  expect(await editor.exported()).toEqual(PAIR);
  await page.getByRole('button', { name: '1 live' }).click();
  await page.getByRole('menuitem', { name: 'Store them' }).click();
  expect((await editor.exported()).nodes.rings.params.frequency).toBe(1);
});

test('dragging the metasurface blends its presets, and a timed sequence imports', async ({ page, editor }) => {
  const look = (order, value, x) => ({
    name: `Look ${order}`,
    order,
    values: { 'rings.frequency': value },
    places: { pad: [x, 0] },
  });
  const presets = { a: look(1, 2, -0.5), b: look(2, 6, 0.5) };
  await editor.open(small({ ...PAIR.nodes, pad: { type: 'control/metasurface', at: [0, 140] } }, { presets }));
  await editor.select('pad');
  const { x, y, width, height } = await page.locator('.pad svg').boundingBox();
  await editor.drag([x + width / 2, y + height / 2], [x + width * 0.95, y + height / 2]);
  await editor.select('rings');
  await expect(frequency(page)).toHaveAttribute('aria-valuenow', '6');

  await tab(page, 'Cues');
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Import a timed sequence' }).click();
  await (
    await chooser
  ).setFiles({ name: 'evening.txt', mimeType: 'text/plain', buffer: Buffer.from('look 2\r\n5\r\nLook 1\r\n7\r\n') });
  await expect(page.locator('.entry')).toHaveText([/look 2.*next after 5 s/, /Look 1.*next after 7 s/]);
});

test(
  'cue keys work after a slider is touched, and the list’s boxes follow Undo',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const cues = Object.fromEntries([1, 2, 3, 4, 5].map((order) => [`c${order}`, { order, key: String(order) }]));
    await editor.open(
      small(
        {
          noise: { type: 'generator/noise', at: [0, 0] },
          screen: { type: 'output/screen', at: [300, 0], inputs: { source: 'noise.out' } },
        },
        { cues },
      ),
    );
    await page.getByRole('tab', { name: 'Cues' }).click();
    await page.getByLabel('Loop').check();
    await page.getByRole('button', { name: 'Undo' }).click();
    await expect(page.getByLabel('Loop')).not.toBeChecked();

    const tempo = page.getByRole('slider', { name: 'Tempo' });
    const isAt = (cue) => expect(page.locator('.transport-cues')).toContainText(`Cue ${cue} of`);
    await tempo.click();
    await page.keyboard.press('PageDown');
    await isAt(1);
    await tempo.press('3');
    await isAt(3);
    await page.getByRole('button', { name: 'Show mode' }).click();
    await tempo.click();
    await page.keyboard.press('5');
    await isAt(5);
    await expect(tempo).toHaveAttribute('aria-valuenow', '120');
    await tempo.dblclick();
    await page.keyboard.type('95\n');
    await page.getByRole('button', { name: '1 live' }).click();
    await page.getByRole('menuitem', { name: 'Store them in the patch' }).click();
    expect((await editor.exported()).tempo).toEqual({ bpm: 95 });
  },
);

test('a key that runs a command is not taken by a cue', { tag: '@slow' }, async ({ page, editor }) => {
  const cues = { c1: { order: 1 }, c2: { order: 2 }, c3: { order: 3, key: 'pagedown' } };
  await editor.open({ ...PAIR, cues });
  await page.getByRole('tab', { name: 'Cues' }).click();
  await page.keyboard.press('PageDown');
  await expect(page.locator('.transport-cues')).toContainText('Cue 1 of');
});
