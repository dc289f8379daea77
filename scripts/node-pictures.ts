// Makes the palette's picture of each node from its example: `npm run pictures`, or `npm run pictures -- finish/bloom`.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'vite';
import { launchBrowser } from '../src/core/host/browser';
import { withMedia } from '../src/core/host/media';
import { folder, listen } from '../src/core/host/server';
import type { Catalog } from '../src/core/node/definition';
import { exampleOf } from '../src/editor/help/example';
import { TILE, TILES_PER_ROW } from '../src/editor/help/picture-sheet';

const HELP = 'src/editor/help';
/** Long enough for particles to have spread, and a plot to have a shape. */
const FRAMES = { usual: 140, slow: 400 };

const vite = await createServer({ server: { middlewareMode: true, ws: false }, logLevel: 'warn' });
const { catalog } = (await vite.ssrLoadModule('/src/apps/catalog.ts')) as { catalog: Catalog };
await vite.close();
const [stock, recipes, earlier] = ['examples/stock', 'examples/examples', 'pictures/nodes'].map((name) =>
  JSON.parse(readFileSync(`${HELP}/${name}.json`, 'utf8')),
);
const media = new Map(
  readdirSync(`${HELP}/examples/media`).map((name) => {
    const type = name.endsWith('.svg') ? 'image/svg+xml' : '';
    return [name, new Blob([readFileSync(`${HELP}/examples/media/${name}`)], { type })];
  }),
);
const types = [...catalog].flatMap(([type, { annotation, boundary }]) => (annotation || boundary ? [] : type));
const named = process.argv.slice(2);

const site = await listen(withMedia(media, folder('dist/app')), 0);
const browser = await launchBrowser({});
try {
  const page = await browser.newPage();
  const tiles: (string | number)[] = [];
  for (const type of types) {
    if (earlier.includes(type) && !named.includes(type)) {
      tiles.push(earlier.indexOf(type));
      continue;
    }
    const patch = { ...exampleOf(type, catalog, stock, recipes[type]), stage: [2 * TILE.width, 2 * TILE.height] };
    const frames = /^growth|background/.test(type) ? FRAMES.slow : FRAMES.usual;
    await page.goto(`${site.url}headless.html`);
    const job = JSON.stringify({ patch, frames, fps: 60, seed: 0, assets: [...media.keys()] });
    const { result, refusal } = await page.evaluate<{ result?: { pngBase64: string }; refusal?: string }>(
      `window.progress = () => {}; window.call('render', ${job})`,
    );
    if (!result) throw new Error(`${type}: ${refusal}`);
    tiles.push(result.pngBase64);
    console.log(type);
  }
  await page.goto('about:blank');
  const url = await page.evaluate(
    async ([all, old, { width, height }, perRow]) => {
      const size = { width: perRow * width, height: Math.ceil(all.length / perRow) * height };
      const context = Object.assign(document.createElement('canvas'), size).getContext(
        '2d',
      ) as CanvasRenderingContext2D;
      const sheet = Object.assign(new Image(), { src: `data:image/webp;base64,${old}` });
      for (const [index, tile] of all.entries()) {
        const image =
          typeof tile === 'number' ? sheet : Object.assign(new Image(), { src: `data:image/png;base64,${tile}` });
        await image.decode();
        const place = [(index % perRow) * width, Math.floor(index / perRow) * height, width, height] as const;
        if (typeof tile === 'string') context.drawImage(image, ...place);
        else
          context.drawImage(
            image,
            (tile % perRow) * width,
            Math.floor(tile / perRow) * height,
            width,
            height,
            ...place,
          );
      }
      return context.canvas.toDataURL('image/webp', 0.8);
    },
    [tiles, readFileSync(`${HELP}/pictures/nodes.webp`, 'base64'), TILE, TILES_PER_ROW] as const,
  );
  writeFileSync(`${HELP}/pictures/nodes.webp`, url.replace(/^.*,/, ''), 'base64');
  writeFileSync(`${HELP}/pictures/nodes.json`, `${JSON.stringify(types, undefined, 2)}\n`);
} finally {
  await browser.close();
  site.close();
}
