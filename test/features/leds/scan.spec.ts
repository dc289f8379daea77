import { execFileSync } from 'node:child_process';
import { unzipSync } from 'fflate';
import { expect, small, test } from '../../support/editor-page';
import { receiver } from '../../support/receiver';
import { film } from '../../support/scan-camera';
import { errorsOf, treeOf } from '../../support/sculpture';

const SLOW = { tag: '@slow' };

/** Opens the sheet for LEDs that have no layout yet, and arms them. `frames` gets each frame's levels, with its time. */
async function scanning({ page, editor }, count, supply) {
  const frames = [];
  const bytes = Buffer.alloc(3 * count);
  const ddp = await receiver((packet) => {
    packet.copy(bytes, packet.readUint32BE(4), 10);
    if (packet[0] & 1) frames.push({ time: performance.now(), levels: bytes.filter((_, at) => at % 3 === 0) });
  });
  await editor.open(
    small({
      black: { type: 'generator/constant', at: [0, 0], params: { colour: '#000000' } },
      leds: {
        type: 'output/leds',
        at: [300, 0],
        params: { supply, address: `127.0.0.1:${ddp.port}` },
        inputs: { source: 'black.out' },
      },
    }),
  );
  await editor.select('leds');
  await page.getByRole('button', { name: 'Scan…' }).click();
  const sheet = page.getByRole('dialog', { name: 'Scan the LEDs' });
  await sheet.getByLabel('LEDs', { exact: true }).fill(String(count));
  await page.keyboard.press('Tab');
  await expect(sheet.getByRole('button', { name: 'Blink for a phone' })).toBeDisabled();
  await sheet.getByRole('button', { name: /^Arm/ }).click();
  return { sheet, frames };
}

async function acceptedLayout({ page, editor }) {
  await page.getByRole('button', { name: 'Use this layout' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(editor.inspector).toContainText(/LEDs on 1 strip/);
  const [, table] = Object.entries(unzipSync(await editor.download())).find(([name]) => name !== 'patch.json');
  return Buffer.from(table)
    .toString()
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => {
      const [index, ...at] = row.split(',').map(Number);
      return { index, at };
    });
}

test(
  '1,500 LEDs are found in 3D from four videos of what a receiver got, across a reload',
  SLOW,
  async ({ page, editor }, info) => {
    test.setTimeout(300_000);
    const tree = treeOf(1500);
    const { sheet, frames } = await scanning({ page, editor }, 1500, 10);
    await sheet.getByLabel('Brightness').fill('1');
    await sheet.getByRole('button', { name: 'Blink for a phone' }).click();
    const start = performance.now();
    await page.waitForTimeout(9000);
    await sheet.getByRole('button', { name: 'Stop blinking' }).click();
    const amps = frames.map(({ levels }) => 1.5 + (levels.reduce((sum, level) => sum + level, 0) * 3 * 0.02) / 255);
    expect(Math.max(...amps)).toBeGreaterThan(8);
    expect(Math.max(...amps)).toBeLessThanOrEqual(10);

    const brightest = Math.max(...frames.map(({ levels }) => levels[0]));
    const levelsAt = (time) =>
      Array.from(frames.findLast((frame) => frame.time <= start + time).levels, (level) => level / brightest);
    const sights = tree.map(() => 0);
    const videos = [0, 90, 180, 270].map((bearing) => {
      const { size, pictures, inSight } = film(tree, bearing, levelsAt, {
        from: 500 + 7 * bearing,
        milliseconds: 5700,
        size: [1920, 1080],
      });
      const path = info.outputPath(`from ${bearing}.webm`);
      const flags = `-v error -f rawvideo -pix_fmt gray -s ${size.join('x')} -r 15 -i - -pix_fmt yuv420p -c:v libvpx -deadline realtime -b:v 8M`;
      execFileSync('ffmpeg', [...flags.split(' '), path], { input: Buffer.concat(pictures.map(({ grey }) => grey)) });
      for (const led of inSight) sights[led]++;
      return path;
    });
    const add = async (files, views) => {
      const chooser = page.waitForEvent('filechooser');
      await sheet.getByRole('button', { name: 'Add videos…' }).click();
      await (await chooser).setFiles(files);
      await expect(sheet.getByRole('listitem')).toHaveCount(views, { timeout: 120_000 });
      await expect(sheet.getByRole('button', { name: 'Use this layout' })).toBeEnabled({ timeout: 60_000 });
    };
    await add(videos.slice(0, 1), 1);
    await expect(sheet).toContainText(/placed, flat.*Next, stand 45° round to the right/);
    await editor.saved();
    await page.reload();
    await editor.settled();
    await expect.poll(() => editor.card('leds').catch(() => {})).toBeDefined();
    await editor.select('leds');
    await page.getByRole('button', { name: 'Scan…' }).click();
    await add([...videos.slice(1), 'package.json'], 4);
    await expect(sheet.getByRole('alert')).toHaveText('package.json is not a video, or is damaged.');
    expect(await editor.seriousFaults('.sheet')).toEqual([]);

    const errors = errorsOf(await acceptedLayout({ page, editor }), tree);
    const twice = errors.filter((_, led) => sights[led] > 1);
    expect(twice.filter((error) => error < 0.02).length / twice.length).toBeGreaterThan(0.95);
    // An LED with another's number would be far away.
    expect(Math.max(...errors)).toBeLessThan(0.2);
  },
);

test(
  'a live camera gives a flat layout, in which a stray can be moved, and a blackout stops a scan',
  SLOW,
  async ({ page, editor }) => {
    await page.addInitScript(() => {
      const context = Object.assign(document.createElement('canvas'), { width: 640, height: 360 }).getContext('2d');
      window.showLevels = (levels) => {
        Object.assign(context, { fillStyle: '#222' }).fillRect(0, 0, 640, 360);
        for (const [led, level] of levels.entries())
          if (level)
            Object.assign(context, { fillStyle: '#eee' }).fillRect(
              120 + 40 * (led % 10),
              90 + 40 * Math.floor(led / 10),
              4,
              4,
            );
      };
      navigator.mediaDevices.getUserMedia = async () => context.canvas.captureStream();
    });
    const { sheet, frames } = await scanning({ page, editor }, 50, 5);
    const timer = setInterval(
      () => page.evaluate((levels) => window.showLevels(levels), [...(frames.at(-1)?.levels ?? [])]).catch(() => {}),
      30,
    );
    await sheet.getByRole('button', { name: 'Use camera' }).click();
    const scan = sheet.getByRole('button', { name: 'Scan', exact: true });
    await scan.click();
    await expect(sheet).toContainText('50 of 50 placed, flat.', { timeout: 30_000 });
    await scan.click();
    await page.keyboard.press('ControlOrMeta+b');
    await expect(sheet.getByRole('alert')).toContainText('Stopped');
    clearInterval(timer);
    await sheet.getByLabel('LED', { exact: true }).fill('22');
    for (let press = 0; press < 10; press++) await sheet.getByRole('application').press('Shift+ArrowUp');
    const places = (await acceptedLayout({ page, editor })).map(({ at }) =>
      at.map((part) => Number(part.toFixed(1)) + 0),
    );
    expect([places[0], places[22], places[49]]).toEqual([
      [-1, 0.4, 0],
      [-0.6, 0.1, 0],
      [1, -0.4, 0],
    ]);
    await page.keyboard.press('ControlOrMeta+z');
    await expect(editor.inspector).toContainText('Wire a layout, or let a camera find the LEDs.');
  },
);
