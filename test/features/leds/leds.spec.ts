import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { folder, listen } from '../../../src/core/host/server';
import { expect, small, test } from '../../support/editor-page';
import { receiver } from '../../support/receiver';
import { fakeWled } from '../../support/wled';

function strip(params) {
  return small({
    orange: { type: 'generator/constant', at: [0, 0], params: { colour: '#ff8000' } },
    strip: { type: 'layout/strip', at: [0, 100], params: { count: 3 } },
    leds: {
      type: 'output/leds',
      at: [250, 0],
      params: { supply: 5, ...params },
      inputs: { source: 'orange.out', layout: 'strip.out' },
    },
  });
}

const ORANGE = [255, 56, 0];
const BLACK = [0, 0, 0];
const receives = ({ packets }, ...leds) =>
  expect.poll(() => [...(packets.at(-1)?.subarray(10) ?? [])]).toEqual(leds.flat());

async function armed(editor) {
  const ddp = await receiver();
  await editor.open(strip({ address: `127.0.0.1:${ddp.port}` }));
  await editor.select('leds');
  expect(ddp.packets).toEqual([]);
  await editor.page.getByRole('button', { name: `Arm ddp://127.0.0.1:${ddp.port}` }).click();
  await receives(ddp, ORANGE, ORANGE, ORANGE);
  return ddp;
}

/** Where the twin shows the left, the middle and the right LED. */
async function inTwin(page) {
  const { x, y, width, height } = await page.locator('.twin canvas').boundingBox();
  return [-1, 0, 1].map((side) => [x + (width / 2) * (1 + side / 1.2), y + height / 2]);
}

test('once armed, the page lights LEDs through the bridge, blacks out, resumes after a reload, and ends black', async ({
  page,
  editor,
}) => {
  const ddp = await armed(editor);
  await page.keyboard.press('ControlOrMeta+g');
  await expect.poll(async () => (await editor.card('Subpatch'))?.words).toContain('Sending to');
  await page.keyboard.press('ControlOrMeta+b');
  await receives(ddp, BLACK, BLACK, BLACK);
  await page.reload();
  await expect(page.getByRole('button', { name: 'Blackout' })).toHaveAttribute('aria-pressed', 'true');
  await page.keyboard.press('ControlOrMeta+b');
  await receives(ddp, ORANGE, ORANGE, ORANGE);
  await editor.offer(strip({ address: `127.0.0.1:${ddp.port}` }));
  await receives(ddp, BLACK, BLACK, BLACK);
  await expect.poll(async () => (await editor.card('leds')).words).toContain('Not sending');
  await page.mouse.click(...(await editor.card('leds')).foot);
  await receives(ddp, ORANGE, ORANGE, ORANGE);
  await page.close();
  await receives(ddp, BLACK, BLACK, BLACK);
});

test('the twin names an LED and lights it alone, and the wiring can be learned there', async ({ page, editor }) => {
  const ddp = await armed(editor);
  const [left, middle, right] = await inTwin(page);
  const lit = [128, 128, 128];
  await page.mouse.move(...right);
  await expect(page.locator('.twin')).toHaveText('LED 2 · strip 0, offset 2 · channel 7');
  await page.mouse.click(...right);
  await receives(ddp, BLACK, BLACK, lit);

  await page.getByRole('button', { name: 'Learn wiring' }).click();
  for (const [offset, place] of [middle, right, left].entries()) {
    await receives(ddp, ...[0, 1, 2].map((pixel) => (pixel === offset ? lit : BLACK)));
    await page.mouse.dblclick(...place);
  }
  await receives(ddp, ORANGE, ORANGE, ORANGE);
  const { table } = (await editor.exported()).nodes.leds.params;
  expect(table.trim().split('\n').toSorted()).toEqual(['0,0,2', '1,0,0', '2,0,1', 'led,strip,offset']);
});

test('the colour test leads to the order of the strip', async ({ page, editor }) => {
  const ddp = await armed(editor);
  await page.getByLabel('Test pattern').selectOption('colour order');
  await receives(ddp, [128, 0, 0], [0, 128, 0], [0, 128, 0]);
  await page.getByLabel('What you see').selectOption({ label: '1 green, 2 red, 3 blue' });
  await receives(ddp, [0, 128, 0], [128, 0, 0], [128, 0, 0]);
});

test('a dropped layout file becomes a node, and a layout is dragged into place over the picture', async ({
  page,
  editor,
}) => {
  const patch = strip({});
  patch.nodes.screen = { type: 'output/screen', at: [250, 200], inputs: { source: 'orange.out' } };
  await editor.open(patch);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['x,y\n0,0\n1,1\n'], 'pair.csv'));
    return transfer;
  });
  await page.dispatchEvent('.graph', 'drop', { dataTransfer, clientX: 100, clientY: 560 });
  await expect.poll(() => editor.card('pair')).toBeDefined();
  await editor.drag((await editor.card('pair')).out, (await editor.card('leds')).layout);
  await editor.select('leds');
  await expect(editor.inspector).toContainText('2 LEDs on 1 strip');
  const { x, y, height } = await page.locator('.placement').boundingBox();
  await editor.drag([x + 100, y + 100], [x + 100 + height / 2, y + 100]);
  await expect(page.getByRole('slider', { name: 'Centre x' })).toHaveAttribute('aria-valuenow', /^(1|0\.99|1\.00)\d*$/);
});

test('the bitmap window has one pixel for each LED', async ({ page, editor }) => {
  await editor.open(strip({ protocol: 'bitmap', strips: '2\n1' }));
  const popup = page.waitForEvent('popup');
  await page.mouse.click(...(await editor.card('leds')).foot);
  const canvas = (await popup).locator('canvas');
  const pixels = () => canvas.evaluate((element) => [...element.getContext('2d').getImageData(0, 0, 2, 2).data]);
  await expect.poll(pixels).toEqual([ORANGE, ORANGE, ORANGE, BLACK].flatMap((colour) => [...colour, 255]));
  expect(await canvas.boundingBox()).toEqual({ x: 0, y: 0, width: 2, height: 2 });
});

test('without the bridge, the node says how to start it, and the twin still shines', async ({ page, editor }) => {
  const site = await listen(folder('dist/app'), 0);
  editor.url = site.url;
  await editor.open(strip({ address: '127.0.0.1:9' }));
  await page.mouse.click(...(await editor.card('leds')).foot);
  await expect(editor.inspector).toContainText('fieldwork serve');
  expect((await editor.picture()).some((byte, at) => at % 4 === 0 && byte > 240)).toBe(true);
  await site.close();
});

test(
  'arming LEDs that have no limit asks for the supply, and no frame passes it',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const ddp = await receiver();
    await editor.open(strip({ address: `127.0.0.1:${ddp.port}`, supply: 0 }));
    const arm = async () => page.mouse.click(...(await editor.card('leds')).foot);
    await arm();
    await expect(page.getByRole('dialog')).toContainText('Nothing limits the current of 3 LEDs');
    await page.keyboard.press('Escape');
    await editor.settled();
    expect(ddp.packets).toEqual([]);
    await arm();
    await expect(page.getByLabel('Amps')).toBeFocused();
    await page.keyboard.type('0,04 A');
    await page.keyboard.press('Enter');
    await expect.poll(() => ddp.packets.length).toBeGreaterThan(10);
    expect(Math.max(...ddp.packets.map((packet) => packet[10]))).toBeLessThan(140);
    expect((await editor.exported()).nodes.leds.params.supply).toBe(0.04);
  },
);

test(
  'asking a WLED sets the matrix and the universe in one undo step, and says what will dim it',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const wled = await fakeWled();
    const patch = strip({ protocol: 'artnet', address: `http://127.0.0.1:${wled.port}/`, white: 'last' });
    patch.nodes.strip = { type: 'layout/matrix', at: [0, 100] };
    await editor.open(patch);
    await editor.select('leds');
    await expect(page.getByLabel('Network')).toContainText('127.0.0.1');
    expect(wled.asked).toEqual([]);
    await page.getByRole('button', { name: 'Ask the controller' }).click();
    await expect(page.getByRole('dialog', { name: 'Porch' })).toContainText('850 mA');
    await page.keyboard.press('Escape');
    const { nodes } = await editor.exported();
    expect([nodes.strip.params, nodes.leds.params]).toMatchObject([
      { columns: 8, rows: 4, serpentine: false },
      { white: 'none', universe: 0 },
    ]);
    await page.getByRole('button', { name: 'Undo' }).click();
    expect((await editor.exported()).nodes).toEqual(patch.nodes);
    wled.close();
  },
);

test(
  'a layout that is dropped while the patch is paused is sent at once',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const ddp = await armed(editor);
    await page.getByRole('button', { name: 'Pause' }).click();
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['x,y\n0,0\n1,1\n'], 'pair.csv'));
      return transfer;
    });
    await page.dispatchEvent('.graph', 'drop', { dataTransfer, clientX: 100, clientY: 560 });
    await receives(ddp, ORANGE, ORANGE);
  },
);

test('a click in Learn wiring takes the LED that has the ring', { tag: '@slow' }, async ({ page, editor }) => {
  const patch = strip({});
  patch.nodes.strip.params.count = 60;
  await editor.open(patch);
  await editor.select('leds');
  await page.getByRole('button', { name: 'Learn wiring' }).click();
  const [, [x, y]] = await inTwin(page);
  const ringed = [];
  for (let step = 0; step < 20; step++) {
    await page.mouse.move(x - 190 + 19.37 * step, y + 0.5);
    await editor.settled();
    ringed.push(/LED (\d+)/.exec(await page.locator('.twin small').textContent())[1]);
    await page.mouse.down();
    await page.mouse.up();
  }
  const rows = (await editor.exported()).nodes.leds.params.table.trim().split('\n').slice(1);
  expect(rows.toSorted()).toEqual(ringed.map((led, offset) => `${led},0,${offset}`).toSorted());
});

test('the editor and play drive one destination in turn', { tag: '@slow' }, async ({ page, editor }, info) => {
  test.slow();
  const ddp = await armed(editor);
  const path = info.outputPath('reversed.json');
  writeFileSync(path, JSON.stringify(strip({ address: `127.0.0.1:${ddp.port}`, order: 'BGR', supply: 0 })));
  const player = spawn(process.execPath, ['bin/fieldwork.js', 'play', path, '--arm']);
  let log = '';
  player.stderr.on('data', (text) => (log += text));
  const lights = (colour) => receives(ddp, colour, colour, colour);
  const takeOver = editor.inspector.getByRole('button', { name: 'Take over' });
  try {
    await expect.poll(() => log).toContain('another browser took it');
    expect(log).toContain('leds: nothing limits its current');
    expect(log).not.toContain('leds: sending');
    expect(ddp.packets.filter((packet) => packet[12] > 0)).toEqual([]);

    await page.getByRole('button', { name: /^Disarm ddp/ }).click();
    await lights(ORANGE.toReversed());
    await page.getByRole('button', { name: /^Arm ddp/ }).click();
    await expect(editor.inspector).toContainText(`fieldwork play (process ${player.pid}) took it`);
    await takeOver.click();
    await lights(ORANGE);
    await page.waitForTimeout(500);
    ddp.packets.length = 0;
    await expect.poll(() => ddp.packets.length).toBeGreaterThan(20);
    expect(ddp.packets.filter((packet) => packet[12] > 0)).toEqual([]);

    await page.getByRole('button', { name: /^Disarm ddp/ }).click();
    await lights(ORANGE.toReversed());
  } finally {
    player.kill('SIGINT');
  }
});
