// A build step that lists the files which the service worker does not fetch at once, and those that a page without a
// service worker preloads.
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import type { OfflineFiles } from '../src/core/browser/offline.ts';
import { byDownload, isDownload } from './downloads.ts';

const ROOM = /^assets\/room-/;

export function offlineFiles(): Plugin {
  return {
    name: 'offline-files',
    writeBundle({ dir = '' }, bundle) {
      const chunks = new Map(
        Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? [[file.fileName, file] as const] : [])),
      );
      const editor = new Set(
        [...chunks.values()].flatMap(({ fileName, moduleIds }) =>
          moduleIds.some((id) => id.endsWith('/src/apps/editor/main.ts')) ? fileName : [],
        ),
      );
      for (const name of editor) {
        const { imports = [], dynamicImports = [], viteMetadata } = chunks.get(name) ?? {};
        for (const next of [...imports, ...dynamicImports, ...(viteMetadata?.importedCss ?? [])]) editor.add(next);
      }
      const large = readdirSync(join(dir, 'assets'))
        .map((name) => `assets/${name}`)
        .filter(isDownload);
      const files: OfflineFiles = {
        editor: [...editor].filter((name) => !isDownload(name)),
        room: [...editor].filter((name) => ROOM.test(name)),
        ...byDownload(large),
        bytes: Object.fromEntries(large.map((name) => [name, statSync(join(dir, name)).size])),
      };
      writeFileSync(join(dir, 'offline-files.json'), JSON.stringify(files));
    },
  };
}
