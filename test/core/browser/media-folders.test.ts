import 'fake-indexeddb/auto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { keepFolder, mediaFolders } from '../../../src/core/browser/media-folders';
import { withMediaFolder } from '../../../src/core/host/media-folder';
import { listen } from '../../../src/core/host/server';

vi.hoisted(() => vi.stubGlobal('window', {}));
vi.mock('../../../src/core/patch/limits', async (original) => {
  const limits = await original();
  return { ...limits, LIMITS: { ...limits.LIMITS, filesTogether: 3 } };
});

async function served(names) {
  const root = mkdtempSync(join(tmpdir(), 'fieldwork-media-'));
  for (const name of names) writeFileSync(join(root, name), '');
  const site = await listen(await withMediaFolder(root, () => {}), 0);
  const realFetch = fetch;
  const fromPage = vi
    .spyOn(globalThis, 'fetch')
    .mockImplementation((path) => realFetch(site.url + path, { headers: { 'sec-fetch-site': 'same-origin' } }));
  onTestFinished(async () => {
    fromPage.mockRestore();
    await site.close();
    rmSync(root, { recursive: true });
  });
  return (await mediaFolders()).at(-1);
}

async function granted(names) {
  await keepFolder({
    name: 'Clips',
    isSameEntry: async () => true,
    values: () => names.map((name) => ({ name, kind: 'file' })),
  });
  return (await mediaFolders())[0];
}

describe.each([
  ['the host’s folder', served, /--media names holds more than 3 files/],
  ['a granted folder', granted, /“Clips” holds more than 3 files/],
])('%s', (_, folderOf, message) => {
  test('at the limit, it is listed whole and without a word', async () => {
    const warn = vi.fn();
    expect(await (await folderOf(['a.png', 'b.png', 'c.png', '.hidden'])).paths(warn)).toHaveLength(3);
    expect(warn).not.toHaveBeenCalled();
  });

  test('past the limit, it says so', async () => {
    const warn = vi.fn();
    expect(await (await folderOf(['a.png', 'b.png', 'c.png', 'd.png'])).paths(warn)).toHaveLength(3);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(message)]]);
  });
});
