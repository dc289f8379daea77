// Three real browsers in a room that `fieldwork serve` runs, through an absence, a reload and a kill.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, test, vi } from 'vitest';
import { launchBrowser } from '../../../src/core/host/browser';
import { readArchive } from '../../support/archive';
import { freePort } from '../../support/ports';

const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 100 });
const PATCH = {
  format: 'fieldwork',
  version: 3,
  title: 'Ours',
  stage: [64, 32],
  nodes: {
    rings: { type: 'generator/rings', at: [0, 0], exposed: ['speed', 'phase'] },
    camera: { type: 'input/camera', at: [0, 200] },
    mix: { type: 'colour/mix', at: [220, 0], params: { amount: 0.9 }, inputs: { a: 'rings.out', b: 'camera.out' } },
    screen: { type: 'output/screen', at: [440, 0], inputs: { source: 'mix.out' } },
  },
};

/** A TCP proxy that stands for one participant's Wi-Fi, and can be cut. */
async function wifi(port) {
  const open = new Set();
  const line = { up: true, cut: () => ((line.up = false), open.forEach((socket) => socket.destroy())) };
  const server = createServer((near) => {
    if (!line.up) return near.destroy();
    const far = connect(port, '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      open.add(from);
      from
        .on('error', () => {})
        .on('close', () => (open.delete(from), to.destroy()))
        .pipe(to);
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(line, { port: server.address().port, close: () => (line.cut(), server.close()) });
}

function stored(page, store, key) {
  return page.evaluate(
    async ([name, wanted]) => {
      const answer = (request) =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      // Opening a database that the page has yet to create would create it empty.
      if (!(await indexedDB.databases()).some((known) => known.name === `fieldwork-1-${name}`)) return undefined;
      const db = await answer(indexedDB.open(`fieldwork-1-${name}`));
      return answer(db.transaction(name).objectStore(name).get(wanted)).finally(() => db.close());
    },
    [store, key],
  );
}

/** The library's copy of the shared patch, which is what the editor last showed. */
async function sharedPatch(page) {
  const { id } = JSON.parse(await page.evaluate(() => sessionStorage['fieldwork/open']));
  return id.startsWith('room-') && (await stored(page, 'patches', id))?.patch;
}

async function type(page, label, value) {
  await page.getByLabel(label, { exact: true }).first().focus();
  await page.keyboard.press('Enter');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type(`${value}\n`);
}

async function selectCard(page, id) {
  const at = await page.locator('.graph').evaluate((canvas, wanted) => {
    const { graph, ds } = canvas.data;
    const { left, top } = canvas.getBoundingClientRect();
    const { pos } = graph.node(wanted);
    return [left + (pos[0] + 60 + ds.offset[0]) * ds.scale, top + (pos[1] + 14 + ds.offset[1]) * ds.scale];
  }, id);
  await page.mouse.click(...at);
}

test('three browsers converge, and a participant has a camera', { timeout: 240_000 }, async ({ onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), 'fieldwork-room-'));
  const [port, roomPort] = await Promise.all([freePort(), freePort()]);
  const faults = [];
  const requests = [];
  let server;
  const serve = async (...flags) => {
    server = spawn(process.execPath, ['bin/fieldwork.js', 'serve', '--no-open', '--port', port, ...flags]);
    let log = '';
    server.stdout.on('data', (text) => (log += text));
    server.stderr.on('data', (text) => faults.push(String(text)));
    await eventually(() => expect(log).toMatch(flags.length > 0 ? /#room=/ : /Fieldwork is at/));
    return /http:\S+#room=\S+/.exec(log)?.[0];
  };
  const serveRoom = () => serve('--room', folder, '--host', '127.0.0.1', '--room-port', roomPort);
  const kill = () => server.kill('SIGKILL') && once(server, 'close');
  const line = await wifi(roomPort);
  const flags = ['--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream'];
  const browsers = await Promise.all([0, 1, 2].map(() => launchBrowser({}, flags)));
  onTestFinished(async () => {
    await Promise.all([kill(), line.close(), ...browsers.map((browser) => browser.close())]);
    rmSync(folder, { recursive: true });
  });
  const pages = await Promise.all(
    browsers.map(async (browser, index) => {
      const page = await browser.newPage({
        viewport: index < 2 ? { width: 900, height: 600 } : { width: 390, height: 700 },
      });
      page.setDefaultTimeout(40_000);
      page.on('pageerror', (error) => faults.push(error.stack));
      page.context().on('request', (request) => requests.push(request.url()));
      await page.addInitScript(() => {
        // Neither a blank page nor the browser's warning has storage.
        if (!location.protocol.startsWith('http')) return;
        // Three browsers that draw without a GPU would leave no time for anything else.
        const onFrame = requestAnimationFrame;
        window.requestAnimationFrame = (draw) => setTimeout(() => onFrame(draw), 100);
        window.cancelAnimationFrame = (timer) => clearTimeout(timer);
        localStorage['fieldwork/previews-hidden'] = 'true';
        localStorage['fieldwork/open'] ??= '{"id":"1","template":"blank"}';
      });
      return page;
    }),
  );
  const [leader, ana, phone] = pages;
  const button = (page, name) => page.getByRole('button', { name, exact: true });
  const converge = (params) =>
    eventually(async () => {
      const [first, ...others] = await Promise.all(pages.map(sharedPatch));
      expect(first.nodes.rings.params).toEqual(params);
      expect(others).toEqual([first, first]);
    });

  // Outside a room, neither the page nor its service worker fetches any of this.
  await serve();
  await leader.goto(`http://localhost:${port}/`);
  await leader.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  const chooser = leader.waitForEvent('filechooser');
  await leader.getByLabel('Title').press('ControlOrMeta+o');
  await (
    await chooser
  ).setFiles({ name: 'patch.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(PATCH)) });
  await eventually(async () => expect(await leader.title()).toMatch(/^Ours/));
  expect(requests.filter((url) => /room/.test(url))).toEqual([]);
  await kill();

  const link = await serveRoom();
  await leader.reload();
  expect(await leader.getByLabel('Link', { exact: true }).textContent()).toBe(link);
  await button(leader, 'Put mine on the shelf').click();
  await button(leader, 'Actions for Ours').click();
  const popup = leader.waitForEvent('popup');
  await leader.getByText('Put on the projector').click();
  await (await popup).close();
  await button(leader, 'Close').click();

  // Each passes the browser's own warning, as the join page tells them to.
  await Promise.all(
    [
      [ana, link.replace(`:${roomPort}`, `:${line.port}`)],
      [phone, link],
    ].map(async ([page, address]) => {
      await page.goto(address);
      await page.getByText('Continue to the room').click();
      await page.locator('#details-button').click();
      await page.locator('#proceed-link').click();
    }),
  );
  await ana.getByLabel('Your name').fill('Ana');
  await ana.getByRole('button', { name: /^Ours/ }).click();
  await leader.getByRole('list', { name: 'On this patch' }).getByText('Ana').waitFor();
  expect(ana.url()).not.toContain('#');

  await ana
    .getByRole('button', { name: /use.*camera/i })
    .first()
    .click();
  await eventually(async () => {
    const { data } = PNG.sync.read(await ana.screenshot({ clip: await ana.locator('.picture canvas').boundingBox() }));
    // Chromium's fake camera is green, and the stand-in is not.
    const green = data.filter((red, at) => at % 4 === 0 && data[at + 1] > red + 80 && data[at + 1] > data[at + 2] + 80);
    expect(green.length).toBeGreaterThan(data.length / 16);
  });
  await leader
    .getByRole('button', { name: /use.*camera/i })
    .first()
    .waitFor();

  await Promise.all([leader, ana].map((page) => selectCard(page, 'rings')));
  await Promise.all([type(leader, 'Frequency', 7), type(ana, 'Phase', 0.25), type(phone, 'Speed', 0.3)]);
  await converge({ frequency: 7, phase: 0.25, speed: 0.3 });

  // Ana drops off and works on. Her tab is closed before she is back.
  line.cut();
  await ana.getByText('Your edits merge when you are back').waitFor();
  await Promise.all([type(ana, 'Phase', 0.75), type(leader, 'Frequency', 9)]);
  const png = PNG.sync.write(new PNG({ width: 2, height: 2, fill: true }));
  const hash = createHash('sha256').update(png).digest('hex');
  const hasMedia = (page) => eventually(async () => expect(await stored(page, 'assets', hash)).toBeDefined());
  const dataTransfer = await ana.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], 'dot.png', { type: 'image/png' }));
      return transfer;
    },
    [...png],
  );
  await ana.dispatchEvent('.graph', 'drop', { dataTransfer });
  await eventually(async () => expect((await sharedPatch(ana)).assets).toBeDefined());
  await hasMedia(ana);
  const home = ana.url();
  await ana.goto('about:blank');
  line.up = true;
  await ana.goto(home);
  await converge({ frequency: 9, phase: 0.75, speed: 0.3 });

  await kill();
  await selectCard(ana, 'rings');
  await Promise.all([type(ana, 'Phase', 0.5), type(phone, 'Speed', 0.2)]);
  expect(await serveRoom()).toBe(link);
  await converge({ frequency: 9, phase: 0.5, speed: 0.2 });
  await button(leader, 'Undo').click();
  await converge({ frequency: 7, phase: 0.5, speed: 0.2 });

  await hasMedia(phone);

  // Work can still be taken home once the leader has shut the laptop.
  await kill();
  await button(phone, 'Room').click();
  const [download] = await Promise.all([phone.waitForEvent('download'), button(phone, 'Take my work home').click()]);
  const { patches, assets } = await readArchive(readFileSync(await download.path()), 'It');
  expect(patches.map(({ patch }) => patch.nodes.rings.params.frequency)).toEqual([7]);
  expect([...assets.keys()]).toEqual([hash]);
  expect(requests.filter((url) => url.split('#')[0].includes(link.split('=')[1]))).toEqual([]);
  expect(faults).toEqual([]);
});
