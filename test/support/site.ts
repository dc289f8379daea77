// Builds a folder's index.html and serves it on a free port of loopback.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import send from 'send';
import { build } from 'vite';
import { modelDecoders } from '../../scripts/model-decoders';
import { threeSource } from '../../scripts/three-source';
import { listen } from '../../src/core/host/server';

export async function buildSite(root: string, define = {}) {
  const outDir = mkdtempSync(join(tmpdir(), 'fieldwork-site-'));
  const rolldownOptions = { checks: { eval: false } };
  await build({
    configFile: false,
    root,
    plugins: [threeSource(), modelDecoders()],
    define,
    logLevel: 'error',
    build: { outDir, minify: false, rolldownOptions },
  });
  // Without the app's policy: these pages have inline styles, and hydra needs eval.
  const site = await listen(
    (request, response) => send(request, request.url.split('?')[0], { root: outDir }).pipe(response),
    0,
  );
  const close = () => {
    site.close();
    rmSync(outDir, { recursive: true });
  };
  return { url: site.url, close };
}
