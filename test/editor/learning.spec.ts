import { AxeBuilder } from '@axe-core/playwright';
import { PNG } from 'pngjs';
import { PAIR, expect, small, test } from '../support/editor-page';

async function seriousFaults(page, within) {
  const axe = new AxeBuilder({ page }).include(within).setLegacyMode();
  const { violations } = await axe.options({ resultTypes: ['violations'] }).analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

async function brightness(page, selector) {
  const { data } = PNG.sync.read(await page.screenshot({ clip: await page.locator(selector).boundingBox() }));
  return data.reduce((sum, byte, at) => sum + (at % 4 < 3 ? byte : 0), 0) / (0.75 * data.length);
}

test('help runs an example, and pastes it in with its file as one undo step', async ({ editor, page }) => {
  await editor.open(PAIR);
  await editor.select('rings');
  await page.keyboard.press('F1');
  const sheet = page.getByRole('dialog', { name: 'Rings' });
  await expect(sheet.getByRole('img', { name: /Vector to centre of Rings/ })).toBeVisible();
  await expect(sheet).toContainText('default 3');
  expect(await seriousFaults(page, '.sheet')).toEqual([]);
  await page.keyboard.press('Escape');
  await expect(sheet).toBeHidden();
  await page.keyboard.press('Escape');

  await page.keyboard.press('F1');
  await page.getByRole('combobox', { name: 'Search help' }).fill('video');
  await page.keyboard.press('Enter');
  await expect.poll(() => brightness(page, '.running')).toBeGreaterThan(20);
  await page.getByRole('button', { name: 'Paste it in' }).click();
  const cards = async () => (await editor.cards()).map(({ title, words }) => title + words).toSorted();
  await expect.poll(cards).toEqual(['Invert', 'Rings', 'Screen', 'Video']);
  expect((await editor.download()).includes('assets/')).toBe(true);
  await page.keyboard.press('ControlOrMeta+z');
  expect((await editor.exported()).nodes).toEqual(PAIR.nodes);
});

test(
  'a phone opens on the controls, where a mutation is one step back, in show mode too',
  { tag: '@slow' },
  async ({ editor, page }) => {
    const exposed = ['colour', 'frequency'];
    const patch = small({ ...PAIR.nodes, rings: { ...PAIR.nodes.rings, label: '<b>Rings</b>', exposed } });
    await editor.open(patch);
    await page.setViewportSize({ width: 390, height: 844 });
    await page.reload();
    const frequency = page.getByRole('slider', { name: 'Frequency' });
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    await expect(page.getByRole('heading', { name: '<b>Rings</b>' })).toBeVisible();
    await expect(page.locator('.graph')).toHaveCount(0);
    expect(await seriousFaults(page, '.editor')).toEqual([]);

    await press('Mutate');
    await expect(frequency).not.toHaveText(/^3\D*$/);
    await press('Undo');
    await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
    expect((await editor.exported()).nodes).toEqual(patch.nodes);

    await page.setViewportSize({ width: 1280, height: 720 });
    await press('Graph');
    await press('Show mode');
    await editor.select('invert');
    await expect(editor.inspector.getByRole('slider', { name: 'Amount' })).toBeVisible();
    await press('Controls');
    await expect.poll(() => brightness(page, '.picture canvas')).toBeGreaterThan(60);
    await press('Mutate');
    await expect(frequency).not.toHaveText(/^3\D*$/);
    expect((await editor.exported()).nodes).toEqual(patch.nodes);
    await press('Undo');
    await expect(frequency).toHaveText(/^3\D*$/);

    // No node is edited out of sight.
    await page.keyboard.press('ControlOrMeta+a');
    await expect(page.locator('.graph')).toBeVisible();
    await page.goto(`${editor.url}?controls`);
    await expect(frequency).toBeVisible();
  },
);
