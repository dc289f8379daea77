// A seeded walk over the editor's commands: neutral edits change no pixel, and what is shared is what is seen.
import { readFile } from 'node:fs/promises';
import alea from 'alea';
import { Editor, expect, small, test } from '../../support/editor-page';
import { press } from '../../support/library-rig';

const at = (column, row = 0) => [200 * column, 170 * row];
const preset = (name, order, values) => ({ name, order, values });

/** Nothing moves until a speed is set. The patch has format version 1, so that earlier builds can be tested too. */
const PIECE = small(
  {
    noise: { type: 'generator/noise', at: at(0, 1), params: { speed: 0, channels: 'colour' }, exposed: ['scale'] },
    bars: { type: 'generator/oscillator', at: at(0), params: { speed: 0 }, exposed: ['frequency'] },
    dice: { type: 'value/random', at: at(1, 2), params: { speed: 0 } },
    displace: { type: 'space/displace', at: at(1), inputs: { by: 'noise.out', source: 'bars.out' } },
    mix: {
      type: 'colour/mix',
      at: at(2, 1),
      params: { amount: 0.1 },
      inputs: { a: 'displace.out', b: 'noise.out', amount: 'dice.out' },
      depths: { amount: 0.7 },
    },
    screen: { type: 'output/screen', at: at(3), inputs: { source: 'mix.out' } },
  },
  {
    version: 1,
    presetFade: 0,
    presets: {
      a: preset('Fine', 1, { 'noise.scale': 5, 'bars.frequency': 7 }),
      b: preset('Broad', 2, { 'noise.scale': 1, 'bars.frequency': 1.5 }),
    },
  },
);

/** The stage's own pixels, which are the same in any view. */
async function stage({ page }) {
  await expect(page.locator('.meter')).toContainText(/[1-9]\d* pass/);
  return page.locator('.picture canvas').evaluate(async (canvas) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    const grab = () => (copy.drawImage(canvas, 0, 0), [...copy.getImageData(0, 0, canvas.width, canvas.height).data]);
    // The canvas can be read only in a frame that drew it, and an edit takes a few to arrive.
    for (let drawn = 0; ;) {
      await new Promise(requestAnimationFrame);
      copy.reset();
      const pixels = grab();
      if (pixels.some((byte, place) => byte && place % 4 < 3) && ++drawn === 4) return pixels.join();
    }
  });
}

function walkSteps(editor, browser, seed) {
  const { page } = editor;
  const { keyboard } = page;
  const random = alea(seed);
  const pick = (options) => options[Math.floor(random() * options.length)];
  const cards = async (wanted) => (await editor.cards()).filter(wanted);
  // Selects as dragging a box round the cards would, but also works where cards overlap.
  const select = async (chosen) => {
    await page.locator('.graph').evaluate(
      ({ data: view }, ids) =>
        view.selectNodes(
          ids.map((id) => view.graph.node(id)),
          false,
        ),
      chosen.map(({ id }) => id),
    );
    await page.locator('.graph').focus();
  };
  const type = async (label, value) => {
    await page.getByRole('slider', { name: label, exact: true }).press('Enter');
    await keyboard.type(`${value}\n`);
  };
  const isMember = ({ id }) => id !== 'screen';
  const isSubpatch = ({ title }) => title.startsWith('Subpatch');
  /** Selects a generator, going into subpatches for it. False if it finds none. */
  const reachGenerator = async () => {
    const [card] = await cards(({ title }) => /^(Noise|Oscillator)$/.test(title));
    if (card) return (await select([card]), true);
    const [inner] = await cards(isSubpatch);
    if (inner) await select([inner]).then(() => keyboard.press('Enter'));
    return inner !== undefined && reachGenerator();
  };
  const toTop = async () => {
    const crumb = page.getByRole('navigation').getByRole('button', { name: 'Small' });
    if (await crumb.count()) await crumb.click();
  };
  const expectSame = async (before, other = editor) => expect((await stage(other)) === before).toBe(true);
  const undoAndExpectSame = async (before) => (await press(page, 'Undo'), expectSame(before));
  const expectSameInNewPage = async (before, open) => {
    const other = new Editor(await browser.newPage({ serviceWorkers: 'block' }), editor.url);
    await open(other);
    await expectSame(before, other);
    await other.page.close();
  };

  return {
    async 'edit, and undo it'(before) {
      if (await reachGenerator()) await type('Phase', random().toFixed(2)).then(() => undoAndExpectSame(before));
      await toTop();
    },
    async 'turn a speed and stop it'(before) {
      if (await reachGenerator()) {
        await type('Speed', (0.5 + random()).toFixed(1));
        await page.waitForTimeout(200);
        await type('Speed', 0);
        expect((await stage(editor)) === before).toBe(false);
      }
      await toTop();
    },
    async 'recall a preset'() {
      await page.getByRole('tab', { name: 'Presets' }).click();
      await press(page, `Recall ${pick(['Fine', 'Broad'])}`);
      await page.getByRole('tab', { name: 'Inspector' }).click();
    },
    async collapse(before) {
      const members = await cards(isMember);
      await select(
        [pick(members), ...members.filter(() => random() < 0.3)].filter((one, nth, all) => all.indexOf(one) === nth),
      );
      await keyboard.press('ControlOrMeta+g');
      await expectSame(before);
      if (random() < 0.3) await undoAndExpectSame(before);
    },
    async unpack(before) {
      const [subpatch] = await cards(isSubpatch);
      if (subpatch) await select([subpatch]).then(() => keyboard.press('ControlOrMeta+Shift+g'));
      await expectSame(before);
    },
    async 'delete, and undo it'(before) {
      await select([pick(await cards(isMember))]);
      await keyboard.press('Delete');
      await editor.settled();
      await undoAndExpectSame(before);
    },
    async reload(before) {
      await page.reload();
      await expectSame(before);
    },
    async 'mutate in Controls, and undo it'(before) {
      await press(page, 'Controls');
      await expectSame(before);
      await press(page, 'Mutate');
      await undoAndExpectSame(before);
      await press(page, 'Graph');
      await expectSame(before);
      expect(await page.locator('.graph').evaluate(({ data }) => data.ds.scale)).toBeGreaterThan(0.2);
    },
    async 'share a link'(before) {
      await press(page, 'Share');
      await expect(page.getByLabel('Link', { exact: true })).toHaveValue(/#patch=/);
      const url = await page.getByLabel('Link', { exact: true }).inputValue();
      await press(page, 'Close');
      await expectSameInNewPage(before, (other) => Object.assign(other, { url }).visitBlank());
    },
    async 'share a picture'(before) {
      const download = page.waitForEvent('download');
      await editor.command('Export picture');
      const png = await readFile(await (await download).path());
      await expectSameInNewPage(before, async (other) => {
        await other.visitBlank();
        await other.offer(png, 'Small.png');
        await expect(other.page.getByLabel('Title')).toHaveValue('Small');
      });
    },
    shuffled: (names) =>
      names
        .map((name) => [random(), name])
        .toSorted(([a], [b]) => a - b)
        .map(([, name]) => name),
  };
}

for (const [seed, rounds] of [
  [1, 1],
  [2, 3],
  [3, 3],
]) {
  test(`what you see is what you keep, on a walk with seed ${seed}`, { tag: '@slow' }, async ({ editor, browser }) => {
    test.slow();
    await editor.open(PIECE);
    const { shuffled, ...steps } = walkSteps(editor, browser, seed);
    const opening = ['turn a speed and stop it', 'recall a preset', 'collapse'];
    const walk = [...opening, ...Array.from({ length: rounds }, () => shuffled(Object.keys(steps))).flat()];
    for (const [number, name] of walk.entries())
      await test.step(`${number + 1}: ${name}`, async () => steps[name](await stage(editor)));
  });
}
