// A build step that serves each app's page at the top of the site, wherever its source lies.
import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Plugin } from 'vite';

/** `sources` are paths from the project's root. A page's address is its file name. */
export function pages(sources: readonly string[]): Plugin {
  const byId = new Map(sources.map((source) => [resolve(basename(source)).replaceAll('\\', '/'), source]));
  return {
    name: 'pages',
    enforce: 'pre',
    config: () => ({ build: { rolldownOptions: { input: ['index.html', ...byId.keys()] } } }),
    resolveId: (id) => (byId.has(id) ? id : undefined),
    load(id) {
      const source = byId.get(id);
      return source && readFileSync(source, 'utf8');
    },
    configureServer({ middlewares }) {
      for (const source of sources) {
        middlewares.use((request, _response, next) => {
          request.url = request.url?.replace(new RegExp(`^/${basename(source)}`), `/${source}`);
          next();
        });
      }
    },
  };
}
