import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { format } from '../../../src/apps/format';
import { readBundle } from '../../../src/core/patch/bundle';
import { Editor, PAIR, expect, small, test } from '../../support/editor-page';
import { downloaded, drop, pick, press, tiles } from '../../support/library-rig';

const changes = (page) => page.getByRole('list', { name: 'Changes' }).getByRole('listitem');

async function share(page, name) {
  await press(page, 'Share');
  await page.getByLabel('Your name').fill(name);
  const box = page.getByLabel('Link', { exact: true });
  await expect(box).toHaveValue(/#patch=/);
  return box.inputValue();
}

test(
  'share a link, remix it in a fresh profile, and bring it back',
  { tag: '@slow' },
  async ({ page, editor, browser }) => {
    const ada = 'Ada <img src=x>';
    await editor.open(PAIR);
    const link = await share(page, ada);
    await expect(page.getByRole('note')).toHaveText([/this machine alone/]);
    expect(await editor.seriousFaults('.sheet')).toEqual([]);
    await press(page, 'Close');

    const bo = new Editor(await browser.newPage({ serviceWorkers: 'block' }), link);
    await bo.visitBlank();
    expect(await bo.exported()).toEqual({ ...PAIR, author: ada });
    await bo.drag((await bo.card('rings')).out, (await bo.card('invert')).source);
    await bo.drag((await bo.card('invert')).out, (await bo.card('screen')).source);
    await bo.page.reload();
    const remix = await share(bo.page, 'Bo');
    await bo.page.close();

    await page.goto(remix);
    await press(page, 'Remix');
    await expect(page.locator('.lineage small')).toHaveText(['This patch, by Bo', `Its parent, by ${ada}`]);
    await expect(changes(page)).toHaveText([/Invert.*nothing.*Rings/, /Screen.*Rings.*Invert/]);
    expect(await editor.seriousFaults('.sheet')).toEqual([]);
    await press(page, 'Close');
    await page.goto(link.slice(0, -9));
    await expect(page.getByRole('alert')).toContainText('cut short');
    await page.goto(remix);
    await press(page, 'Patches');
    for (const group of ['Yours', 'Shared with you']) await expect(tiles(page, group)).toHaveText(['Small']);
    await expect(page.locator('img[src=x]')).toHaveCount(0);
  },
);

test(
  'the gallery and versions keep everything, and the library travels as one zip',
  { tag: '@slow' },
  async ({ page, editor }) => {
    await editor.open(PAIR);
    await pick(page, 'More', 'Versions');
    await page.getByLabel('Name this version').fill('Whole');
    await press(page, 'Keep');
    await press(page, 'Close');
    await editor.select('invert');
    await page.keyboard.press('Delete');
    await pick(page, 'More', 'Versions');
    await expect(changes(page)).toHaveText(['RemovedInvert']);
    expect(await editor.seriousFaults('.sheet')).toEqual([]);
    await press(page, 'Restore');
    expect(await editor.exported()).toEqual(PAIR);

    await press(page, 'Patches');
    await expect(page.getByRole('region', { name: 'Yours' }).locator('img')).toHaveJSProperty('naturalWidth', 448);
    await expect(tiles(page, 'Lessons')).toHaveText([1, 2, 3, 4, 5, 6].map((nth) => new RegExp(`^Lesson ${nth}`)));
    await pick(page, 'Actions for Small', 'Duplicate');
    await pick(page, 'Actions for Small copy', 'Rename');
    await expect(page.getByLabel('New name')).toBeFocused();
    await page.keyboard.type('Spare\n');
    await pick(page, 'Actions for Spare', 'Move to the bin');
    await expect(tiles(page, 'Yours')).toHaveText(['Small']);
    await page.getByLabel('Search patches').fill('spare');
    await press(page, 'Bin');
    await pick(page, 'Actions for Spare', 'Restore');
    await press(page, 'All');
    await expect(page.locator('.tile strong').first()).toHaveText('Spare');
    expect(await editor.seriousFaults('.sheet')).toEqual([]);
    await page.getByLabel('Search patches').fill('');

    const zip = await downloaded(page, 'Export library');
    await pick(page, 'Actions for Small', 'Move to the bin');
    await press(page, 'Bin');
    await pick(page, 'Empty the bin', 'Delete 1 patch for good');
    await expect(page.getByText('The bin is empty.')).toBeVisible();
    await press(page, 'All');
    await drop(page, zip, 'library.zip');
    await expect(page.getByRole('alert').last()).toContainText('Imported 1 patch from library.zip. 1 other was here');
    await expect(tiles(page, 'Yours')).toHaveText(['Spare', 'Small']);
    await tiles(page, 'Yours').last().click();
    await pick(page, 'More', 'Versions');
    await expect(page.locator('.version')).toHaveText([/^Automatic/, /^Whole/]);
  },
);

test('each dropped file becomes the right thing, and an exported picture opens as its patch', async ({
  page,
  editor,
}) => {
  const red = new PNG({ width: 2, height: 1 });
  red.data.set([255, 0, 0, 255, 255, 0, 0, 255]);
  await editor.open(
    small({ screen: { type: 'output/screen', at: [400, 0] }, leds: { type: 'output/leds', at: [400, 200] } }),
  );
  for (const [content, name, type] of [
    [PNG.sync.write(red), 'red.png', 'image/png'],
    [readFileSync('test/fixtures/counter.webm'), 'counter.webm', 'video/webm'],
    [readFileSync('src/editor/help/examples/media/loop.mp3'), 'song.mp3', 'audio/mpeg'],
    ['x,y,z\n0,0,0\n1,0,0\n', 'pair.csv', 'text/csv'],
  ]) {
    await drop(page, content, name, type);
    await expect.poll(() => editor.card(name.split('.')[0])).toBeDefined();
  }
  await editor.settled();
  await press(page, 'Share');
  await expect(page.getByRole('note').first()).toContainText('leaves out “red.png”');
  const png = await downloaded(page, 'Export picture');
  const { width, data } = PNG.sync.read(png);
  expect([width, ...data.subarray(0, 4)]).toEqual([128, 255, 0, 0, 255]);
  const { patch, assets } = await readBundle(new Blob([png]), 'Small.png', format);
  const typeOf = (wire) => patch.nodes[wire.split('.')[0]].type;
  expect([typeOf(patch.nodes.screen.inputs.source), typeOf(patch.nodes.leds.inputs.layout)]).toEqual([
    'input/image',
    'layout/file',
  ]);
  expect(Object.values(patch.nodes).map(({ type }) => type)).toEqual(
    expect.arrayContaining(['input/video', 'input/sound-file']),
  );
  expect(assets.size).toBe(4);

  await press(page, 'Close');
  await page.getByLabel('Title').fill('Another');
  await drop(page, png, 'Small.png', 'image/png');
  await expect(page.getByLabel('Title')).toHaveValue('Small');
});

test(
  'a camera’s thumbnail shows in the gallery, and stays out of the zip',
  { tag: '@slow' },
  async ({ page, editor }) => {
    await editor.open(
      small({
        camera: { type: 'input/camera', at: [0, 0] },
        screen: { type: 'output/screen', at: [400, 0], inputs: { source: 'camera.out' } },
      }),
    );
    await press(page, 'Patches');
    await expect(page.getByRole('region', { name: 'Yours' }).locator('img')).toHaveJSProperty('naturalWidth', 448);
    const paths = Object.keys(unzipSync(await downloaded(page, 'Export library')));
    expect(paths).toContain('patches/1 Small.json');
    expect(paths.filter((path) => path.startsWith('thumbnails/'))).toEqual([]);
  },
);

test(
  'a large stage’s thumbnail is upright and smooth, and the page does not wait for it',
  { tag: '@slow' },
  async ({ page, editor }) => {
    await page.addInitScript(() => {
      const { drawImage } = CanvasRenderingContext2D.prototype;
      window.waits = 0;
      CanvasRenderingContext2D.prototype.drawImage = function (source, ...rest) {
        if (source.closest?.('.picture')) window.waits++;
        drawImage.call(this, source, ...rest);
      };
    });
    // Red in the top half, and blue in one row of every four.
    const code = 'vec3(step(0, y), 0, step(0.75, fract(256 * y)))';
    const nodes = {
      lines: { type: 'code/expression', at: [0, 0], params: { code } },
      screen: { type: 'output/screen', at: [400, 0], inputs: { source: 'lines.out' } },
    };
    await editor.open(small(nodes, { stage: [4096, 2048] }));
    await press(page, 'Patches');
    const image = page.getByRole('region', { name: 'Yours' }).locator('img');
    await expect(image).toHaveJSProperty('naturalWidth', 448);
    const column = await image.evaluate((element) => {
      const context = new OffscreenCanvas(448, 224).getContext('2d');
      context.drawImage(element, 0, 0);
      return [...context.getImageData(200, 0, 1, 224).data];
    });
    for (const row of [10, 11, 12, 50, 170, 171, 172, 210]) {
      const expected = [row < 112 ? 255 : 0, 0, 64];
      expect(column.slice(4 * row, 4 * row + 3)).toEqual(expected.map((level) => expect.closeTo(level, -1.2)));
    }
    expect(await page.evaluate(() => window.waits)).toBe(0);
  },
);
