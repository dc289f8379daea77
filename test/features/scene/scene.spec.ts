import { readFileSync } from 'node:fs';
import { expect, small, test } from '../../support/editor-page';

const screen = { type: 'output/screen', at: [500, 0] };

test('a dropped model shows at once, and the loader and Rapier are fetched only when used', async ({
  editor,
  page,
  context,
}) => {
  const fetched = new Set();
  context.on('request', (request) => fetched.add(/assets\/(gltf|simulation)-/.exec(request.url())?.[1]));
  const heavy = () => [...fetched].filter(Boolean);
  await editor.open(small({ screen }));
  const precached = await (await page.request.get(`${editor.url}sw.js`)).text();
  expect(precached.match(/assets\/(gltf|simulation|renderer)-/g).toSorted()).toEqual([
    'assets/gltf-',
    'assets/renderer-',
  ]);
  const black = await editor.picture();
  expect(heavy()).toEqual([]);

  await page
    .locator('canvas')
    .first()
    .evaluate(
      (graph, text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], 'Gem.GLTF'));
        graph.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, clientX: 100, clientY: 500 }));
      },
      readFileSync('src/editor/help/examples/media/gem.gltf', 'utf8'),
    );
  await expect(editor.inspector).toContainText('32 triangles, 1 animation.');
  await expect.poll(() => editor.change(black)).toBeGreaterThan(3);
  expect(heavy()).toEqual(['gltf']);

  // The fixture fails on any breach of the content security policy, which WebAssembly could be.
  const nodes = {
    world: { type: 'scene/physics', at: [0, 0] },
    screen: { ...screen, inputs: { source: 'world.seconds' } },
  };
  await editor.offer(small(nodes));
  await expect.poll(() => editor.change(black)).toBeGreaterThan(60);
  expect(heavy()).toEqual(['gltf', 'simulation']);
});

test('a model that is dropped while the patch is paused shows', { tag: '@slow' }, async ({ editor, page }) => {
  await editor.open(small({ screen }));
  await page.getByRole('button', { name: 'Pause' }).click();
  const black = await editor.picture();
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'gem.gltf'));
      return transfer;
    },
    readFileSync('src/editor/help/examples/media/gem.gltf', 'utf8'),
  );
  await page.dispatchEvent('.graph', 'drop', { dataTransfer, clientX: 100, clientY: 500 });
  await expect.poll(() => editor.change(black)).toBeGreaterThan(3);
});
