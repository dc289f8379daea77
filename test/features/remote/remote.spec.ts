import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, small, test } from '../../support/editor-page';
import { freePort } from '../../support/ports';
import { receiver } from '../../support/receiver';
import { withRemote } from '../../support/remote';

const SLOW = { tag: '@slow' };
const PHONE = { viewport: { width: 390, height: 780 }, ignoreHTTPSErrors: true, hasTouch: true };
const PATCH = small(
  {
    paint: { type: 'generator/constant', params: { colour: '#ff0000' }, exposed: ['colour'] },
    strip: { type: 'layout/strip', params: { count: 1 } },
    leds: {
      type: 'output/leds',
      params: { supply: 5, gamma: 1 },
      inputs: { source: 'paint.out', layout: 'strip.out' },
    },
  },
  {
    presets: { green: { name: 'Green', order: 1, values: { 'paint.colour': '#00ff00' } } },
    cues: { first: { name: 'Opening', order: 1, preset: 'green', fade: 0 } },
  },
);

async function playing() {
  const info = test.info();
  const ddp = await receiver();
  writeFileSync(info.outputPath('piece.json'), JSON.stringify(PATCH));
  const remote = await withRemote('play', info.outputPath('piece.json'), '--send', `ddp://127.0.0.1:${ddp.port}`);
  const colour = () => [...(ddp.packets.at(-1)?.subarray(10) ?? [])];
  await expect.poll(colour, { timeout: 60_000 }).toEqual([255, 0, 0]);
  return { remote, ddp, colour };
}

async function phoneAt(browser, link) {
  const phone = await (await browser.newContext(PHONE)).newPage();
  await phone.goto(link);
  await phone.getByRole('link', { name: 'Continue to the remote' }).click();
  return phone;
}

test('without the key the remote gives and takes nothing, and with it only what it lists', async () => {
  const { remote, colour } = await playing();
  try {
    const move = { target: '/blackout', value: 1 };
    for (const authorization of ['', 'Bearer', `Bearer ${remote.key.slice(1)}`])
      expect(await remote.ask({ move }, { headers: { authorization } })).toEqual({ status: 403, text: '' });
    for (const path of [
      '/bridge',
      '/index.html',
      '/headless.html',
      '/media/a',
      '/assets/../index.html',
      '/remote/patch',
    ])
      expect(await remote.ask({}, { path, method: 'GET' })).toEqual({ status: 404, text: '' });
    expect((await remote.ask({ move: { target: 'a'.repeat(3000), value: 1 } })).status).toBe(413);
    expect((await remote.ask({ move: { target: '/master', value: 'x' } })).status).toBe(400);
    expect((await fetch(`http://127.0.0.1:${remote.port}/remote/`, { method: 'POST' })).status).toBe(404);
    await expect(fetch(`http://127.0.0.2:${remote.port}/`)).rejects.toThrow();
    for (const target of ['leds.brightness', 'leds.supply', '/freeze'])
      await remote.state({ target, value: target === '/freeze' ? 1 : 0 });
    await remote.state({ target: 'paint.colour', value: 0x0000ff });
    await expect.poll(colour).toEqual([0, 0, 255]);
  } finally {
    await remote.stop();
  }
});

test('a phone plays an installation, whose blackout outlasts its browser', SLOW, async ({ browser }) => {
  test.setTimeout(120_000);
  const { remote, ddp, colour } = await playing();
  try {
    const phone = await phoneAt(browser, remote.link);
    await expect(phone.getByRole('img', { name: 'The show, live' })).toBeVisible();
    await phone.getByLabel('Colour').fill('#0000ff');
    await expect.poll(colour).toEqual([0, 0, 255]);
    await phone.getByRole('button', { name: 'Cues' }).click();
    await phone.getByRole('button', { name: 'Go' }).click();
    await expect(phone.getByRole('button', { name: 'Opening' })).toHaveAttribute('aria-current', 'true');
    await phone.getByLabel('Master').fill('0.5');
    await expect.poll(colour).toEqual([0, 127, 0]);
    await phone.getByRole('button', { name: 'Health' }).click();
    await expect(phone.getByRole('region', { name: 'Health' })).toContainText(/Up for.*ddp:.*frames a second/);
    await phone.getByRole('button', { name: 'Blackout' }).click();
    await expect.poll(colour).toEqual([0, 0, 0]);
    expect(
      (await new AxeBuilder({ page: phone }).analyze()).violations.filter(({ impact }) =>
        /serious|critical/.test(impact),
      ),
    ).toEqual([]);

    ddp.packets.length = 0;
    // The command's only child is its browser.
    process.kill(Number(execFileSync('pgrep', ['-P', String(remote.child.pid)])), 'SIGKILL');
    await expect(phone.getByRole('region', { name: 'Health' })).toContainText(/has closed.*and over/, {
      timeout: 60_000,
    });
    await expect(phone.getByRole('button', { name: 'Blackout' })).toHaveAttribute('aria-pressed', 'true');
    expect(ddp.packets.filter((packet) => packet.subarray(10).some(Boolean))).toEqual([]);
  } finally {
    await remote.stop();
  }
});

test('Blackout stays in its place when the picture goes and the remote says why', SLOW, async ({ browser }) => {
  const { remote } = await playing();
  try {
    const phone = await phoneAt(browser, remote.link);
    const blackout = phone.getByRole('button', { name: 'Blackout' });
    await expect(phone.getByRole('img', { name: 'The show, live' })).toBeVisible();
    const before = await blackout.boundingBox();
    await phone.context().setOffline(true);
    await expect(phone.getByRole('alert')).toBeVisible();
    expect(await blackout.boundingBox()).toEqual(before);
    await phone.context().close();
  } finally {
    await remote.stop();
  }
});

test('beside a projector, a phone launches the deck of the player', SLOW, async ({ browser, page }) => {
  test.setTimeout(120_000);
  const port = await freePort();
  const remote = await withRemote('serve', '--no-open', '--port', port);
  try {
    const phone = await phoneAt(browser, remote.link);
    await expect(phone.getByRole('alert')).toContainText('No page is running the show');
    await page.setViewportSize({ width: 320, height: 180 });
    await page.goto(`http://localhost:${port}/?play=set`);
    await phone.getByRole('button', { name: 'Deck' }).click({ timeout: 60_000 });
    const slot = phone.locator('[data-target$=".slot1.2"]');
    await slot.click();
    await expect(slot).toHaveAttribute('aria-current', 'true', { timeout: 60_000 });
    await phone.goto(phone.url().replace(remote.key, 'another'));
    await expect(phone.getByRole('alert')).toContainText('lacks the right key');
    await expect(phone.getByRole('button')).toHaveCount(0);
  } finally {
    await remote.stop();
  }
});

test('the key in the link never crosses the network in the clear', SLOW, async ({ browser }) => {
  const { remote, ddp } = await playing();
  let overheard = '';
  const relay = createServer((fromPhone) => {
    const toRemote = connect(remote.port, '127.0.0.1');
    for (const socket of [fromPhone, toRemote])
      socket.on('error', () => {}).on('data', (bytes) => (overheard += bytes.toString('latin1')));
    fromPhone.pipe(toRemote).pipe(fromPhone);
  });
  try {
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    const phone = await phoneAt(browser, remote.link.replace(`:${remote.port}/`, `:${relay.address().port}/`));
    await expect(phone.getByLabel('Colour')).toHaveValue('#ff0000');
    await phone.context().close();
    expect([overheard.includes('GET / HTTP/1.1'), overheard.includes(remote.key)]).toEqual([true, false]);
  } finally {
    relay.close();
    ddp.close();
    await remote.stop();
  }
});
