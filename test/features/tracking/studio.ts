// A small patch that tracks the stand-in, and a server that notes what it fetches.
import { folder, listen } from '../../../src/core/host/server';
import { expect, small } from '../../support/editor-page';
import { node } from '../../support/nodes';

export const TRACKING_FILE = /tracking-|tfjs-|movenet|blazepose|handdetect|handlandmark/;

export const PATIENT = { timeout: 60_000 };

export const PATCH = small({
  camera: { ...node('input/camera'), at: [0, 0] },
  body: { ...node('vision/body', { rate: 5 }, { source: 'camera' }), at: [200, 0] },
  screen: { ...node('output/screen', {}, { source: 'body.mask' }), at: [400, 0] },
});

export const says = (editor, words) =>
  expect.poll(async () => (await editor.card('body')).words, PATIENT).toMatch(words);

/** Serves a folder, notes each path that is asked for, and lets the test refuse some. */
export async function watchedSite(root = 'dist/app') {
  const serve = folder(root);
  const watch = { paths: [], refuses: () => false };
  const site = await listen((request, response) => {
    watch.paths.push(request.url);
    if (watch.refuses(request.url)) response.writeHead(503).end();
    else serve(request, response);
  }, 0);
  return Object.assign(watch, site);
}
