// What the tests of the library do again and again.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';

export function press(page, name) {
  return page.getByRole('button', { name, exact: true }).click();
}

export async function pick(page, button, item) {
  await press(page, button);
  await page.getByRole('menuitem', { name: item }).click();
}

/** The titles in one group of the gallery. */
export function tiles(page, group) {
  return page.getByRole('region', { name: group }).locator('.tile strong');
}

export async function downloaded(page, button) {
  const download = page.waitForEvent('download');
  await press(page, button);
  return readFileSync(await (await download).path());
}

export async function drop(page, content, name, type = '') {
  const dataTransfer = await page.evaluateHandle(
    ([base64, ...named]) => {
      const transfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (one) => one.charCodeAt(0));
      transfer.items.add(new File([bytes], named[0], { type: named[1] }));
      return transfer;
    },
    [Buffer.from(content).toString('base64'), name, type],
  );
  await page.dispatchEvent('.graph', 'drop', { dataTransfer, clientX: 100, clientY: 560 });
}

/** The link of the open patch. Share stays open. */
export async function linkOf(page) {
  if (!(await page.getByRole('dialog', { name: 'Share' }).count())) await press(page, 'Share');
  const box = page.getByLabel('Link', { exact: true });
  await expect(box).toHaveValue(/#patch=/);
  return box.inputValue();
}

/** The keys in one of the library's stores. */
export function storedKeys(page, name) {
  return page.evaluate(async (store) => {
    const answer = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const db = await answer(indexedDB.open(`fieldwork-1-${store}`));
    return answer(db.transaction(store).objectStore(store).getAllKeys()).finally(() => db.close());
  }, name);
}

/** A PNG of one colour. */
export function swatch(red) {
  const png = new PNG({ width: 1, height: 1 });
  png.data.set([red, 0, 0, 255]);
  return PNG.sync.write(png);
}
