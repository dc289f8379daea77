// A build step that lists the files which the service worker does not fetch at once, and those that a page without a
// service worker preloads.
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import type { OfflineFiles } from '../src/core/browser/offline.ts';

const PHYSICS = /^assets\/simulation-/;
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
      const physics = [...editor].filter((name) => PHYSICS.test(name));
      const files: OfflineFiles = {
        editor: [...editor].filter((name) => !PHYSICS.test(name)),
        room: [...editor].filter((name) => ROOM.test(name)),
        physics,
        physicsBytes: physics.reduce((sum, name) => sum + statSync(join(dir, name)).size, 0),
      };
      writeFileSync(join(dir, 'offline-files.json'), JSON.stringify(files));
    },
  };
}
