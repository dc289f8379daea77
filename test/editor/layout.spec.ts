// What is in sight and within reach, on a laptop and on a phone.
import { flat, held, setOf } from '../features/deck/sets';
import { expect, PAIR, test } from '../support/editor-page';
import { SLOW } from '../support/lab';
import { track } from '../support/tracks';

const SET = {
  ...setOf({ red: held(flat('#ff0000', 'Red'), 1), green: held(flat('#00ff00', 'Green'), 2) }, { layers: 2 }),
  timeline: { paused: true, tracks: { '/master': track([0, 0.5], [4, 1]) } },
};

const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Names the controls that are off the screen, lie under something else, or cut off their own text. */
async function outOfReach(area) {
  await area.waitFor();
  return area.locator('button, select, input, [role=slider]').evaluateAll((controls) =>
    controls
      .filter((control) => {
        if (!control.checkVisibility()) return false;
        const { left, right, top, height } = control.getBoundingClientRect();
        const isHit = (x) => control.contains(document.elementFromPoint(x, top + height / 2));
        return !isHit(left + 3) || !isHit(right - 3) || control.scrollWidth > control.clientWidth + 1;
      })
      .map((control) => control.ariaLabel ?? control.textContent),
  );
}

test('a plain patch shows nothing of timelines, decks and loops until it is asked', SLOW, async ({ editor, page }) => {
  await editor.open(PAIR);
  await expect(page.locator('.transport').getByRole('button')).toHaveCount(5);
  await expect(editor.inspector.getByRole('slider')).toHaveCount(2);
  await expect(editor.inspector.getByRole('textbox')).toHaveCount(0);
  for (const name of ['Timeline', 'Deck']) {
    await button(page, 'More').click();
    await page.getByRole('menuitem', { name }).click();
    await expect(page.getByRole('region', { name })).toBeVisible();
  }
});

test('at 720p the picture and the inspector share the room above the deck', SLOW, async ({ editor, page }) => {
  const heightOf = async (part) => (await part.boundingBox()).height;
  await editor.open(SET);
  await page.getByRole('grid').waitFor();
  expect(await heightOf(page.locator('.frame'))).toBeGreaterThan(160);
  expect(await heightOf(editor.inspector)).toBeGreaterThan(200);
  await button(page, 'Timeline').click();
  await page.getByRole('application').waitFor();
  expect(await heightOf(editor.inspector)).toBeGreaterThan(120);
});

test('Controls gives the unit of a speed that is counted in beats', SLOW, async ({ editor, page }) => {
  const rings = { ...PAIR.nodes.rings, beats: ['speed'], exposed: ['speed'] };
  await editor.open({ ...PAIR, nodes: { ...PAIR.nodes, rings } });
  await button(page, 'Controls').click();
  await expect(page.getByRole('slider', { name: 'Speed' })).toContainText('a beat');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test.beforeEach(async ({ editor, page }) => {
    await page.addInitScript(() => (sessionStorage['fieldwork/controls'] = 'false'));
    await editor.open(SET);
  });

  test('the transport and the cue buttons fit', SLOW, async ({ page }) => {
    expect(await outOfReach(page.locator('.transport'))).toEqual([]);
    await page.getByRole('tab', { name: 'Cues' }).tap();
    expect(await outOfReach(page.locator('.transport-cues'))).toEqual([]);
  });

  test('the deck takes the graph’s place, and its slots can be played', SLOW, async ({ page }) => {
    await expect(page.locator('.graph')).toBeVisible();
    await button(page.locator('.transport'), 'Deck').tap();
    expect(await outOfReach(page.locator('.deck .toolbar'))).toEqual([]);
    expect(await outOfReach(page.getByRole('tablist'))).toEqual([]);
    const slot = page.getByRole('button', { name: 'Layer 1, slot 2:' });
    await expect(slot).toBeInViewport({ ratio: 1 });
    await slot.tap();
    await expect(slot).toHaveAccessibleName(/playing/);
    await button(page, 'Timeline').tap();
    await page.getByRole('application').waitFor();
    await expect(button(page, 'Blackout')).toBeInViewport({ ratio: 1 });
  });

  test('the timeline’s buttons fit, and selecting a key moves no track', SLOW, async ({ page }) => {
    await button(page, 'Timeline').tap();
    const toolbar = page.locator('.timeline .toolbar');
    const tracks = page.getByRole('application');
    expect(await outOfReach(toolbar)).toEqual([]);
    const before = await tracks.boundingBox();
    await tracks.press('ControlOrMeta+a');
    await expect(page.getByRole('group', { name: 'Selected keys' })).toBeVisible();
    expect(await outOfReach(toolbar)).toEqual([]);
    expect(await tracks.boundingBox()).toEqual(before);
  });
});
