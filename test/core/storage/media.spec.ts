// Media stays while anything uses it, goes when nothing does, and Safari's users are asked for a backup.
import { Editor, PAIR, expect, small, test } from '../../support/editor-page';
import { downloaded, pick, press, storedKeys, swatch, tiles } from '../../support/library-rig';

const PICTURED = small({
  image: { type: 'input/image', at: [0, 0] },
  screen: { ...PAIR.nodes.screen, inputs: { source: 'image.out' } },
});

async function choose(editor, red) {
  await editor.page.bringToFront();
  await editor.select('image');
  const chooser = editor.page.waitForEvent('filechooser');
  await editor.page.getByRole('button', { name: /^File: / }).click();
  await (await chooser).setFiles({ name: `${red}.png`, mimeType: 'image/png', buffer: swatch(red) });
  await expect(editor.page.getByRole('button', { name: `File: ${red}.png` })).toBeVisible();
  await editor.saved();
}

async function emptyBin(page) {
  await press(page, 'Bin');
  await pick(page, 'Empty the bin', /for good/);
}

test(
  'emptying the bin spares what another tab has open, and frees it once that has closed',
  { tag: '@slow' },
  async ({ page, editor, context }) => {
    await editor.open(PICTURED);
    await choose(editor, 200);
    const other = new Editor(await context.newPage(), editor.url);
    await other.visit();
    await page.bringToFront();
    await press(page, 'Patches');
    await pick(page, 'Actions for Small', 'Move to the bin');
    await emptyBin(page);
    await expect(page.getByRole('alert')).toContainText('open in another tab');
    expect([(await storedKeys(page, 'patches')).length, (await storedKeys(page, 'assets')).length]).toEqual([1, 1]);
    await other.page.close();
    await emptyBin(page);
    await expect(page.getByText('The bin is empty.')).toBeVisible();
    expect(await storedKeys(page, 'assets')).toEqual([]);
  },
);

test(
  'replaced media is freed once neither an undo nor a version can bring it back',
  { tag: '@slow' },
  async ({ page, editor }) => {
    await editor.open(PICTURED);
    for (const red of [100, 200]) await choose(editor, red);
    await editor.command('Versions');
    await expect(page.locator('.version')).toHaveCount(2);
    await pick(page.getByRole('dialog').or(page.getByRole('menu')), 'Delete', /for good/);
    await expect(page.locator('.version')).toHaveCount(1);
    await editor.settled();
    expect(await storedKeys(page, 'assets')).toHaveLength(2);
    await editor.visit();
    await expect.poll(() => storedKeys(page, 'assets')).toHaveLength(1);
    await expect.poll(async () => (await editor.picture())[40_000]).toBe(200);
  },
);

test(
  'Safari’s users are told of its week, and asked for a backup once a day',
  { tag: '@slow' },
  async ({ page, editor }) => {
    await page.addInitScript(() => Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' }));
    await editor.open(PAIR);
    await expect(page.getByRole('alert')).toContainText('after about a week');
    expect(String(await downloaded(page, 'Export library'))).toContain('patches/1 Small.json');
    await editor.visit();
    await page.getByLabel('Title').fill('Again');
    await editor.saved();
    await expect(page.getByRole('alert')).toHaveCount(0);
    await press(page, 'Patches');
    await expect(tiles(page, 'Yours')).toHaveText(['Again']);
    await expect(page.getByRole('dialog').locator('footer')).toContainText('after about a week');
  },
);
