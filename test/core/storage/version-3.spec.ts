// A browser's storage as format version 3 left it: every database, the local and the tab's settings, and private files.
import { cpSync, readFileSync } from 'node:fs';
import { Editor, expect, test } from '../../support/editor-page';
import { contentsOf, frozenFiles, frozenPath, seedStorage } from '../../support/frozen';
import { downloaded, press } from '../../support/library-rig';
import { fakeMidi } from '../../support/midi-rig';
import { receiver } from '../../support/receiver';
import { TestRoom } from '../../support/room';

const SLOW = { tag: '@slow' };
const stored = frozenFiles(3);
const dump = String(stored('browser.json'));

const openTile = (page, title) => page.locator('.tile .open', { has: page.getByText(title, { exact: true }) }).click();

/** The patch called Lights is armed, so its LEDs are moved to a port that the test holds. */
async function seedWithLeds(editor) {
  const leds = await receiver();
  await seedStorage(editor, dump.replaceAll('127.0.0.1:43010', `127.0.0.1:${leds.port}`));
  return leds;
}

test('it opens with the edit that only its journal had, and holds all that it did', SLOW, async ({ editor, page }) => {
  await seedStorage(editor, dump);
  await editor.visit();
  await expect(page.getByLabel('Title')).toHaveValue('Every key, journalled');
  await press(page, 'Remix');
  await expect(page.getByRole('list', { name: 'Changes' })).toContainText('Elder');
  await press(page, 'Close');
  await editor.command('Media');
  await expect(page.getByRole('list', { name: 'Files' })).toContainText('reds/dim.pngin a folder');
  await press(page, 'Close');
  await press(page, 'Patches');
  expect(await contentsOf(await downloaded(page, 'Export library'))).toEqual(await contentsOf(stored('library.zip')));
});

test('its settings, its venues and its recording are as they were', SLOW, async ({ editor, page }) => {
  const midi = await fakeMidi(page);
  await seedStorage(editor, dump);
  await editor.visit();
  await expect(page.getByRole('slider', { name: 'Master' }).first()).toHaveAttribute('aria-valuenow', '0.5');
  await expect(page.getByRole('button', { name: 'Freeze', exact: true })).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByLabel('Width of the picture')).toHaveAttribute('aria-valuenow', '44');
  await press(page, 'Snapping');
  await expect(page.getByRole('menuitem').filter({ hasNot: page.getByLabel('chosen') })).toHaveText(
    'Onsets in the sound',
  );
  await page.keyboard.press('Escape');
  await press(page, 'Share');
  await expect(page.getByPlaceholder('Anonymous')).toHaveValue('Fieldwork');
  await press(page, 'Close');

  await midi.show();
  await midi.panel.getByText('Controller set-up (1)').click();
  await expect(midi.panel.getByRole('button', { name: 'Master CC 20' })).toBeVisible();
  await page.getByRole('tab', { name: 'OSC' }).click();
  await expect(page.getByLabel('OSC port')).toHaveValue('9123');
  await page.getByRole('tab', { name: 'Output' }).click();
  await expect(page.getByLabel('Format of the video')).toHaveValue('webm');
  await expect(page.getByLabel('Frame rate of the video')).toHaveValue('25');
  await expect(page.getByRole('button', { name: 'Save Lights 2027-01-02 02.18.50.webm' })).toBeVisible();

  await editor.command('Edit the venue');
  const sheet = page.getByRole('dialog', { name: 'Venue' });
  await expect(sheet.getByRole('combobox', { name: 'Venue', exact: true }).locator('option')).toHaveText([
    'Hall',
    'My venue',
  ]);
  const download = page.waitForEvent('download');
  await press(sheet, 'Venues');
  await page.getByRole('menuitem', { name: 'Export' }).click();
  expect(JSON.parse(readFileSync(await (await download).path()))).toEqual(JSON.parse(stored('hall.venue.json')));
});

test(
  'its frozen frames still show, its LEDs are still armed, and their scan goes on',
  SLOW,
  async ({ editor, page }) => {
    const leds = await seedWithLeds(editor);
    await editor.visit();
    // The open patch is blue. Lights, which was frozen, is magenta, and the master is at half.
    await expect
      .poll(async () => [...(await editor.picture()).subarray(4000, 4003)])
      .toEqual([128, 0, 128].map((level) => expect.closeTo(level, -0.6)));
    await press(page, 'Patches');
    await openTile(page, 'Lights');
    await expect
      .poll(() => [...(leds.packets.at(-1)?.subarray(10, 13) ?? [])].map(Boolean))
      .toEqual([true, false, true]);
    await editor.settled();
    await editor.select('leds');
    await press(page, 'Scan…');
    await expect(page.getByRole('dialog', { name: 'Scan the LEDs' })).toContainText('20 of 20 placed, flat.');
    await page.close();
    leds.close();
  },
);

test('the player starts with its own patch, at the time that it had reached', SLOW, async ({ editor, page }) => {
  const leds = await seedWithLeds(editor);
  await page.addInitScript(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, text) {
      if (key.endsWith('//time')) window.firstTime ??= JSON.parse(text).seconds;
      setItem.call(this, key, text);
    };
  });
  await page.goto(`${editor.url}?play`);
  await expect(page).toHaveTitle('Lights');
  await page.waitForFunction(() => window.firstTime !== undefined);
  expect(await page.evaluate(() => window.firstTime)).toBeGreaterThan(4.26);
  await page.close();
  leds.close();
});

test('an edit that the room’s shelf never got reaches it from this browser’s copy', SLOW, async ({ page }) => {
  const room = new TestRoom();
  cpSync(frozenPath(3, 'room'), room.folder, { recursive: true });
  await room.start();
  const title = async () => (await room.json('/room/patch/cb869345d0a202b5')).title;
  try {
    const editor = new Editor(page, room.site.url);
    await seedStorage(editor, dump);
    expect(await title()).toBe('Shared and edited');
    await editor.visit();
    await page.getByRole('button', { name: /^Room/ }).click();
    await page.getByRole('dialog', { name: 'Room' }).getByText('Shelf', { exact: true }).click();
    await openTile(page, 'Shared and edited');
    await expect.poll(title).toBe('Edited while apart');
  } finally {
    await page.close();
    await room.dispose();
  }
});
