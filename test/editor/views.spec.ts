import { expect, small, test } from '../support/editor-page';

const blur = (source, x) => ({ type: 'image/convolution', at: [x, 0], inputs: { source } });

test(
  'previews show each node, wired or not, and the large view reads its values',
  { tag: '@slow' },
  async ({ page, editor }) => {
    // The two blurs share their textures, and neither colour reaches the screen.
    const patch = small({
      red: { type: 'generator/constant', at: [0, 0], params: { colour: [2, 0, 0] } },
      first: blur('red.out', 170),
      cyan: { type: 'colour/invert', at: [0, 180], inputs: { source: 'first.out' } },
      second: { ...blur('cyan.out', 170), at: [170, 180] },
      third: { ...blur('second.out', 340), at: [340, 180] },
      screen: { type: 'output/screen', at: [340, 0], inputs: { source: 'third.out' } },
      tone: { type: 'value/colour', at: [0, 360], params: { colour: '#0000ff' } },
      idle: { type: 'image/raster', at: [170, 360], inputs: { source: 'tone.out' } },
    });
    await editor.open(patch, { previews: true });
    const shows = (id, colour) =>
      expect.poll(async () => editor.ink((await editor.card(id)).preview), id).toEqual(colour);
    await shows('first', [255, 0, 0]);
    await shows('third', [0, 255, 255]);
    await shows('idle', [0, 0, 255]);
    // Cards are measured in the editor's own font, so it must have come with the page.
    expect(
      await page.evaluate(() =>
        [...document.fonts].some(({ family, status }) => /Inter/.test(family) && status === 'loaded'),
      ),
    ).toBe(true);

    await editor.select('cyan');
    await page.keyboard.press('F2');
    const large = page.getByRole('region', { name: 'Large view' });
    await large.getByRole('img').hover();
    await expect(large.getByRole('status')).toContainText('r -1.000 g 1.000 b 1.000 a 1.000');

    await page.getByRole('tab', { name: 'Plan' }).click();
    const last = page.getByRole('button', { name: /Screen draws an output/ });
    await expect(last).toContainText(/\d ms/);
    await last.click();
    await expect(page.getByRole('group', { name: 'Its GLSL' })).toContainText('void main()');
    expect(await editor.seriousFaults()).toEqual([]);
    await editor.command('shortcuts');
    await expect(page.getByRole('dialog', { name: 'Shortcuts' })).toContainText('Delete and heal');
    expect(await editor.seriousFaults()).toEqual([]);
    await page.keyboard.press('Escape');
    await page.getByRole('tab', { name: 'Inspector' }).click();
    await page.keyboard.press('ControlOrMeta+k');
    expect(await editor.seriousFaults()).toEqual([]);
    await page.keyboard.press('Escape');
    expect(await editor.seriousFaults()).toEqual([]);
  },
);
