// A build step that lists the files which the player needs, so that the editor can export them with a patch.
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { byDownload, isDownload } from './downloads.ts';

export function siteFiles(): Plugin {
  return {
    name: 'site-files',
    writeBundle({ dir = '' }) {
      const page = join(dir, 'site.html');
      // An exported site must not be installable as the editor, so it drops the manifest.
      writeFileSync(page, readFileSync(page, 'utf8').replace(/<link rel="manifest"[^>]*>/, ''));
      // A site brings its patch's own media, and needs that of no example.
      const built = readdirSync(join(dir, 'assets')).filter((name) => !/^example-.*\.bin$/.test(name));
      const needed = new Set(['site.html', 'icon.svg', 'from-disk.js']);
      // The bundler does not list workers, so search the text. Names are hashed, so any match is a real reference.
      for (const path of needed) {
        const text = /\.(html|css|js)$/.test(path) ? readFileSync(join(dir, path), 'utf8') : '';
        for (const name of built) if (text.includes(name)) needed.add(`assets/${name}`);
      }
      const groups = byDownload([...needed]);
      // The models' credits go wherever they do.
      for (const group of [groups.bodies, groups.hands]) group.push('assets/tracking-models.txt');
      const files = { always: [...needed].filter((path) => !isDownload(path)), ...groups };
      writeFileSync(join(dir, 'site-files.json'), JSON.stringify(files));
    },
  };
}
