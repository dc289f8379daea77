import { expect, test } from '../../support/editor-page';
import { PATCH, says } from './studio';

test(
  'a GPU whose worker fails leaves the models on the CPU, with no message',
  { tag: '@slow' },
  async ({ editor, page }) => {
    await page.addInitScript(() => {
      Object.defineProperty(navigator, 'gpu', {
        value: { requestAdapter: async () => ({ info: { isFallbackAdapter: false } }) },
      });
    });
    const gpuWorker = page.waitForEvent('worker', {
      predicate: (worker) => worker.url().includes('tracking-gpu'),
      timeout: 90_000,
    });
    // The worker asks for a device of its own, and there is none.
    await editor.open(PATCH);
    await gpuWorker;
    await expect.poll(() => page.workers().filter((worker) => worker.url().includes('tracking-gpu'))).toEqual([]);
    await says(editor, /1 person.*on the CPU/);
  },
);
