import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { folder, listen } from '../../../src/core/host/server';
import { expect, small, test } from '../../support/editor-page';
import { receiver } from '../../support/receiver';

test.use({ permissions: ['camera'] });

async function middle(page) {
  const { data } = PNG.sync.read(await page.screenshot({ clip: { x: 640, y: 200, width: 1, height: 1 } }));
  return [...data].slice(0, 3);
}

test(
  'the player boots into its patch with its camera, its LEDs and its last cue, and loads no editor',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const ddp = await receiver();
    const nodes = {
      camera: { type: 'input/camera', at: [0, 0], params: { resolution: '360p' } },
      screen: { type: 'output/screen', at: [400, 0], inputs: { source: 'camera.out' } },
      wash: { type: 'generator/constant', at: [0, 200] },
      one: { type: 'layout/strip', at: [0, 300], params: { count: 1 } },
      leds: {
        type: 'output/leds',
        at: [400, 200],
        params: { address: `127.0.0.1:${ddp.port}`, supply: 5 },
        inputs: { source: 'wash.out', layout: 'one.out' },
      },
    };
    const presets = { red: { name: 'Red', order: 1, values: { 'wash.colour': '#ff0000' } } };
    await page.addInitScript(() => (localStorage['fieldwork/projection'] = '{"resolution":"stage"}'));
    await editor.open(small(nodes, { presets, cues: { red: { order: 1, preset: 'red', key: 'r' } } }));
    for (const id of ['camera', 'leds']) await page.mouse.click(...(await editor.card(id)).foot);
    await expect.poll(async () => (await editor.card('camera')).words).toContain('640');
    const scripts = [];
    page.on('request', (request) => request.url().endsWith('.js') && scripts.push(request.url().replace(/.*\//, '')));
    await editor.command('open in the player');
    await expect(page).toHaveTitle('Small');
    await page.keyboard.press('r');
    const sends = (colour) => expect.poll(() => [...(ddp.packets.at(-1)?.subarray(10) ?? [])]).toEqual(colour);
    await sends([255, 0, 0]);
    await page.waitForFunction(() => Object.keys(localStorage).some((key) => key.endsWith('/cue')));

    await page.goto(`${editor.url}icon.svg`);
    await sends([0, 0, 0]);
    await page.goto(`${editor.url}?play`);
    await sends([255, 0, 0]);
    // Chromium's own camera shows green.
    await expect.poll(() => middle(page).then(([red, green]) => green - red)).toBeGreaterThan(80);
    await page
      .getByRole('img', { name: 'The picture' })
      .evaluate((canvas) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
    await sends([0, 0, 0]);
    await sends([255, 0, 0]);
    await expect.poll(() => middle(page).then(([red, green]) => green - red)).toBeGreaterThan(80);
    await page.keyboard.press('ControlOrMeta+b');
    await expect.poll(() => middle(page)).toEqual([0, 0, 0]);
    const hasEditor = (name) =>
      name.endsWith('.js') && /LGraphCanvas|Search nodes/.test(readFileSync(`dist/app/assets/${name}`, 'utf8'));
    expect([scripts.length > 2, scripts.filter(hasEditor), readdirSync('dist/app/assets').some(hasEditor)]).toEqual([
      true,
      [],
      true,
    ]);

    await page.goto(`${editor.url}?play=<b>nothing`);
    await expect(page.getByRole('alert')).toContainText('is called "<b>nothing"');
  },
);

test(
  'an exported site plays, with its media, from a folder of any static host',
  { tag: '@slow' },
  async ({ page, editor }) => {
    await page.addInitScript(() => (localStorage['fieldwork/projection'] = '{"resolution":"stage"}'));
    await editor.open(
      small({
        image: { type: 'input/image', at: [0, 0] },
        screen: { type: 'output/screen', at: [300, 0], inputs: { source: 'image.out' } },
      }),
    );
    await editor.select('image');
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'File: choose' }).click();
    const svg =
      '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" fill="#20c040"/></svg>';
    await (await chooser).setFiles({ name: 'green.svg', mimeType: 'image/svg+xml', buffer: Buffer.from(svg) });
    await expect(page.getByRole('button', { name: 'File: green.svg' })).toBeVisible();
    const download = page.waitForEvent('download');
    await editor.command('export as a site');
    for (const [path, bytes] of Object.entries(unzipSync(readFileSync(await (await download).path())))) {
      const file = test.info().outputPath(`host/some/where/${path}`);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, bytes);
    }
    await page.goto(`${editor.url}icon.svg`);
    const host = await listen(folder(test.info().outputPath('host')), 0);
    const missing = [];
    page.on('response', (response) => response.ok() || missing.push(response.url()));
    await page.goto((editor.url = `${host.url}some/where/`));
    await expect.poll(() => middle(page)).toEqual([32, 192, 64]);
    expect(missing).toEqual([]);
    await host.close();
  },
);

test(
  'an exported site tells visitors nothing of its controller, and says why it cannot play from a disk',
  { tag: '@slow' },
  async ({ page, editor, context }) => {
    await editor.open(
      small({
        camera: { type: 'input/camera', at: [0, 0] },
        one: { type: 'layout/strip', at: [0, 300] },
        leds: {
          type: 'output/leds',
          at: [400, 200],
          params: { protocol: 'wled', address: '127.0.0.1:9' },
          inputs: { source: 'camera.out', layout: 'one.out' },
        },
      }),
    );
    const exported = async (answer) => {
      const download = page.waitForEvent('download');
      await editor.command('export as a site');
      await page.getByRole('button', { name: answer }).click();
      return unzipSync(readFileSync(await (await download).path()));
    };
    await editor.command('export as a site');
    await expect(page.getByRole('dialog', { name: 'Export as a site' })).toContainText('127.0.0.1:9');
    await page.keyboard.press('Escape');
    const published = Buffer.from((await exported('Leave the addresses out'))['patch.json']).toString();
    expect(JSON.parse(published).nodes.leds.params).toEqual({ protocol: 'wled' });
    const files = await exported('Keep the addresses');
    for (const [path, bytes] of Object.entries(files)) {
      const file = test.info().outputPath(`site/${path}`);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, bytes);
    }
    const linked = [
      ...Buffer.from(files['index.html'])
        .toString()
        .matchAll(/(?:href|src)="(?:\.\/)?([^"]+)"/g),
    ];
    expect(linked.filter(([, path]) => !files[path])).toEqual([]);
    const host = await listen(folder(test.info().outputPath('site')), 0);
    const visitor = await context.newPage();
    await visitor.goto(host.url);
    await expect(visitor.locator('.prompts')).toContainText('Use camera');
    await expect(visitor.locator('.prompts')).not.toContainText('127.0.0.1');
    await visitor.goto(`${host.url}?outputs`);
    await expect(visitor.locator('.prompts')).toContainText('Not sending to wled://127.0.0.1:9');
    await visitor.goto(pathToFileURL(test.info().outputPath('site/index.html')).href);
    await expect(visitor.locator('body')).toContainText('cannot play from a disk');
    await host.close();
  },
);

test('the player finds an example by its title', { tag: '@slow' }, async ({ page, editor }) => {
  for (const title of ['Tumbling blocks', 'WLED matrix']) {
    await page.goto(`${editor.url}?play=${title}`);
    await expect(page).toHaveTitle(title);
  }
});
