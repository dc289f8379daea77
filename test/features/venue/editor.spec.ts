// A venue of several displays in the editor and the player, with real windows.
import { readFileSync } from 'node:fs';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { PNG } from 'pngjs';
import { rectangle } from '../../../src/features/venue/venue';
import { Editor, expect, small, test } from '../../support/editor-page';
import { SLOW } from '../../support/lab';

const FULL = rectangle(-1, -1, 1, 1);
const RED = [255, 0, 0];
const BLUE = [0, 0, 255];
const BLACK = [0, 0, 0];

const PATCH = small({
  red: { type: 'generator/constant', at: [0, 0], params: { colour: '#ff0000' } },
  blue: { type: 'generator/constant', at: [0, 200], params: { colour: '#0000ff' } },
  screen: { type: 'output/screen', at: [400, 0], inputs: { source: 'red.out' } },
  floor: {
    type: 'output/screen',
    label: 'Floor',
    at: [400, 200],
    params: { order: 1 },
    inputs: { source: 'blue.out' },
  },
});
const HALL = {
  format: 'fieldwork-venue',
  version: 1,
  name: 'Hall',
  displays: [
    { name: 'Wall', size: [160, 90], surfaces: [{ corners: FULL }] },
    {
      name: 'Ground',
      size: [96, 64],
      surfaces: [
        { name: 'Left', screen: 'Floor', corners: rectangle(-0.8, -0.8, 0, 0.8) },
        { name: 'Right', corners: rectangle(0, -0.8, 0.8, 0.8) },
      ],
    },
  ],
};

const button = (page, name) => page.getByRole('button', { name, exact: true });
const press = (page, name) => button(page, name).click();
const stored = (page) =>
  page.evaluate(() => JSON.parse(localStorage[`fieldwork/venues/${JSON.parse(localStorage['fieldwork/venue'])}`]));

/** At a place from -1 to 1, with y up. */
async function colourOf(target, [x, y]) {
  const { width, height, data } = PNG.sync.read(await target.screenshot());
  const at = 4 * (Math.floor(((1 - y) * height) / 2) * width + Math.floor(((x + 1) * width) / 2));
  return [...data.subarray(at, at + 3)];
}

const shows = (target, colour, place = [-0.4, 0.4]) =>
  expect.poll(() => colourOf(target, place)).toEqual(colour.map((part) => expect.closeTo(part, -0.6)));

async function windowsOf(page, count) {
  const outputs = () =>
    page
      .context()
      .pages()
      .filter((each) => each.url().includes('output.html'))
      .toSorted((a, b) => a.url().localeCompare(b.url()));
  await expect.poll(() => outputs().length).toBe(count);
  for (const output of outputs()) {
    await output.setViewportSize({ width: 320, height: 200 });
    await output.locator('.hint').evaluate((hint) => (hint.hidden = true));
  }
  return outputs();
}

async function openHall({ page, editor }, venue = HALL, count = venue.displays.length, patch = PATCH) {
  await editor.open(patch);
  await editor.offer(venue, 'hall.venue.json');
  await press(page, 'Use it');
  await page.getByRole('tab', { name: 'Output' }).click();
  await page.getByRole('button', { name: /^Open (an|the) output window/ }).click();
  const outputs = await windowsOf(page, count);
  for (const output of outputs) await expect(output.locator('canvas').first()).toHaveAttribute('height', '200');
  return outputs;
}

async function recolour({ page, editor }, id, hex) {
  await editor.select(id);
  await page.getByRole('textbox', { name: 'Colour as hex' }).fill(hex);
  await page.keyboard.press('Tab');
}

async function fade(page, level) {
  await page.getByRole('slider', { name: 'Master' }).press('Enter');
  await page.getByRole('textbox', { name: 'Master' }).fill(level);
  await page.keyboard.press('Enter');
}

test(
  'master, freeze and blackout act on every display, through a pause, a reload and a lost context',
  SLOW,
  async ({ page, editor }) => {
    const [wall, ground] = await openHall({ page, editor });
    const picture = page.locator('.frame');
    const all = async (first, second) => {
      await shows(wall, first);
      await shows(ground, second);
      await shows(ground, first, [0.4, 0.4]);
    };
    await all(RED, BLUE);
    await shows(picture, RED);
    await press(page, 'Pause');
    await fade(page, '0.2');
    await all([51, 0, 0], [0, 0, 51]);
    await press(page, 'Play');

    await ground.keyboard.press('ControlOrMeta+.');
    await recolour({ page, editor }, 'red', '#00ff00');
    await fade(page, '1');
    await shows(picture, [0, 255, 0]);
    await all(RED, BLUE);
    await editor.saved();
    await page.reload();
    await shows(picture, [0, 255, 0]);
    await all(RED, BLUE);
    await press(page, 'Blackout');
    await all(BLACK, BLACK);
    for (const name of ['Freeze', 'Blackout']) await press(page, name);
    await all([0, 255, 0], BLUE);

    await page
      .locator('.picture canvas')
      .evaluate((canvas) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
    await recolour({ page, editor }, 'blue', '#ffff00');
    await all([0, 255, 0], [255, 255, 0]);
  },
);

test(
  'a surface follows its screen through renaming, collapsing, bypass and another patch',
  SLOW,
  async ({ page, editor }) => {
    const [, ground] = await openHall({ page, editor });
    await shows(ground, BLUE);
    await editor.select('floor');
    await editor.command('Bypass');
    await shows(ground, RED);
    await page.keyboard.press('ControlOrMeta+z');
    await shows(ground, BLUE);
    await page.getByLabel('The screen in this picture').selectOption('Floor');
    await shows(page.locator('.frame'), BLUE);
    await page.getByLabel('Label', { exact: true }).fill('Ceiling');
    await page.keyboard.press('Enter');
    await shows(ground, RED);
    await press(page, 'Undo');
    await editor.select('blue');
    await editor.command('Collapse');
    await editor.settled();
    await shows(ground, BLUE);
    await editor.offer(
      small({ screen: { type: 'output/screen', at: [0, 0], params: { source: '#00ff00' } } }, { title: 'Green' }),
    );
    await shows(ground, [0, 255, 0]);
    await editor.offer(small({}, { title: 'Nothing' }));
    await shows(ground, BLACK);
  },
);

test(
  'corners are dragged on the projector and in the editor, stay shared, and undo apart from the patch',
  SLOW,
  async ({ page, editor }) => {
    const [, ground] = await openHall({ page, editor });
    await press(page, 'Test card');
    await expect(ground.locator('.name')).toHaveText(['Ground: Left', 'Right']);
    await press(page, 'Test card');
    await press(page, 'On the projector');
    await ground.evaluate(() => (Element.prototype.requestFullscreen = undefined));
    await ground.locator('.surface').first().click();
    const corner = button(ground, 'Top right corner');
    await corner.hover();
    await ground.mouse.down();
    await ground.mouse.move(200, 10, { steps: 4 });
    await ground.mouse.up();
    await corner.press('ArrowDown');
    await expect(ground.locator('.crosshair')).toHaveCount(1);
    const tops = async () => (await stored(page)).displays[1].surfaces.map(({ corners }, at) => corners[2 + at]);
    expect(await tops()).toEqual([
      [0.25, 0.89],
      [0.25, 0.89],
    ]);
    await shows(ground, BLUE, [0.1, 0.6]);
    await ground.keyboard.press('ControlOrMeta+b');
    await expect(ground.locator('.mapping')).toHaveCount(0);
    await ground.keyboard.press('ControlOrMeta+b');

    await press(page, 'Edit…');
    const sheet = page.getByRole('dialog', { name: 'Venue' });
    await button(sheet, 'Top right corner').press('Alt+Shift+ArrowLeft');
    expect(await tops()).toEqual([
      [0.1875, 0.89],
      [0.25, 0.89],
    ]);
    for (let step = 0; step < 3; step++) await page.keyboard.press('ControlOrMeta+z');
    expect(await tops()).toEqual([
      [0, 0.8],
      [0, 0.8],
    ]);
    await press(sheet, 'Add a surface to Ground');
    await page.getByRole('menuitem', { name: 'Box' }).click();
    expect(await editor.seriousFaults()).toEqual([]);
    await press(sheet, 'Venues');
    const download = page.waitForEvent('download');
    await page.getByRole('menuitem', { name: 'Export' }).click();
    const exported = JSON.parse(readFileSync(await (await download).path(), 'utf8'));
    expect(exported.displays[1].surfaces.map(({ name }) => name)).toEqual([
      'Left',
      'Right',
      'Box front',
      'Box top',
      'Box side',
    ]);
    await press(sheet, 'Close');
    expect(JSON.stringify(await editor.exported())).not.toContain('corners');
  },
);

test(
  'a damaged venue is refused and changes nothing, and a good one waits to be chosen',
  SLOW,
  async ({ page, editor }) => {
    const [wall] = await openHall({ page, editor });
    const before = await page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes('venue')));
    await editor.offer(JSON.stringify(HALL).replace('[-1,-1]', '[-1,"low"]'), 'bad.json');
    await expect(page.locator('.toast', { hasText: 'bad.json' })).toContainText(
      'displays.0.surfaces.0.corners.0.1 must be a number',
    );
    expect(await page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes('venue')))).toEqual(
      before,
    );
    await editor.offer({ ...HALL, displays: [{ surfaces: [{ screen: 'Floor', corners: FULL }] }] }, 'good.json');
    await button(page, 'Use it').waitFor();
    await shows(wall, RED);
    await press(page, 'Use it');
    await shows(wall, BLUE);
    await shows((await windowsOf(page, 2))[1], BLACK);
  },
);

test('the player opens every display, and one window can hold them all', SLOW, async ({ page, editor }) => {
  await openHall({ page, editor });
  await press(page, 'Close the output windows');
  await editor.saved();
  await press(page, 'Open in the player');
  await page.setViewportSize({ width: 512, height: 180 });
  const [ground] = await windowsOf(page, 1);
  await shows(page, RED);
  await shows(ground, BLUE);
  await page.keyboard.press('ControlOrMeta+b');
  for (const each of [page, ground]) await shows(each, BLACK);
  await ground.keyboard.press('ControlOrMeta+b');
  await shows(page, RED);

  // The second tab is an editor, which the player follows.
  const beside = await page.context().newPage();
  await beside.goto(editor.url);
  await beside.getByRole('tab', { name: 'Output' }).click();
  await press(beside, 'Edit…');
  await beside.getByLabel('Windows').selectOption('One window, in a row');
  await beside.close();
  await shows(page, BLUE, [0.5, 0.3]);
  await shows(page, RED, [0.1, -0.9]);
  await shows(page, BLACK, [0.8, -0.8]);
  await shows(ground, BLACK);
});

test(
  'a recording and a render take a chosen display or screen, and a snapshot the first screen',
  SLOW,
  async ({ page, editor }) => {
    await page.addInitScript(() => delete window.showSaveFilePicker);
    await editor.open(PATCH);
    await editor.offer(HALL, 'hall.json');
    await press(page, 'Use it');
    await page.getByRole('tab', { name: 'Output' }).click();
    const downloaded = async (start) => {
      const download = page.waitForEvent('download');
      await start();
      return readFileSync(await (await download).path());
    };
    /** Its size, and the colour left of its middle. */
    const looksOf = async (bytes) => {
      const track = await new Input({ source: new BufferSource(bytes), formats: ALL_FORMATS }).getPrimaryVideoTrack();
      const colour = await page.evaluate(async (base64) => {
        const video = Object.assign(document.createElement('video'), {
          muted: true,
          src: URL.createObjectURL(new Blob([Uint8Array.fromBase64(base64)])),
        });
        await video.play();
        await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
        const context = new OffscreenCanvas(8, 8).getContext('2d');
        context.drawImage(video, 0, 0, 8, 8);
        return [...context.getImageData(2, 4, 1, 1).data.subarray(0, 3)].map((part) => 255 * Math.round(part / 255));
      }, bytes.toString('base64'));
      return [track.displayWidth, track.displayHeight, colour];
    };
    const record = async () => {
      await press(page, 'Record');
      await page.waitForTimeout(2500);
      await press(page, 'Stop');
    };
    await page.getByLabel('Format of the video').selectOption('WebM');
    await page.getByRole('checkbox', { name: 'Sound' }).uncheck();
    await page.getByRole('slider', { name: 'Length of the render' }).press('1');
    await page.keyboard.press('Enter');
    for (const [choice, size] of [
      ['Display: Ground', [96, 64]],
      ['Screen: Floor', [128, 64]],
    ]) {
      await page.getByLabel('What is recorded and rendered').selectOption(choice);
      for (const start of [record, () => press(page, 'Render')])
        expect(await looksOf(await downloaded(() => start().then(() => press(page, 'Save the video'))))).toEqual([
          ...size,
          BLUE,
        ]);
    }
    await page.getByLabel('The screen in this picture').selectOption('Floor');
    await shows(page.locator('.frame'), BLUE);
    expect([...PNG.sync.read(await downloaded(() => press(page, 'Snapshot'))).data.subarray(0, 3)]).toEqual(RED);
  },
);

test(
  'the 3D view shows surfaces and LEDs lit by the patch, and Align has handles on the picture',
  SLOW,
  async ({ page, editor }) => {
    const nodes = {
      ...PATCH.nodes,
      ball: { type: 'layout/sphere', at: [0, 400] },
      leds: {
        type: 'output/leds',
        at: [400, 400],
        params: { centre: [0, 0, 1], scale: 0.4 },
        inputs: { source: 'blue.out', layout: 'ball.out' },
      },
      align: { type: 'vision/align', at: [200, -200], inputs: { source: 'red.out' } },
    };
    await editor.open(small(nodes));
    await editor.offer(readFileSync('patches/venues/wall-floor-and-tree.json'), 'venue.json');
    await press(page, 'Use it');
    await press(page, 'Venue in 3D');
    const counts = async () => {
      const { data } = PNG.sync.read(await page.getByRole('img', { name: 'The venue in 3D' }).screenshot());
      return [0, 2].map((channel) => data.filter((byte, at) => at % 4 === channel && byte > 200).length > 300);
    };
    await expect.poll(counts).toEqual([true, true]);
    await press(page, 'Venue in 3D');

    await editor.select('align');
    const box = await page.getByRole('group', { name: 'Corners of Align' }).boundingBox();
    await editor.drag([box.x + 4, box.y + 4], [box.x + 4 + box.width / 4, box.y + 4 + box.height / 4]);
    expect((await editor.exported()).nodes.align.params.topLeft).toEqual(
      [-0.5, 0.5, 0].map((part) => expect.closeTo(part, 2)),
    );
    await press(page, 'Undo');
    expect((await editor.exported()).nodes.align.params).toBeUndefined();
  },
);

/** A camera that sees the two output windows on a wall, askew and overlapping, 200 ms late. */
function watchWall() {
  const opened = [];
  const open = window.open.bind(window);
  window.open = (...given) => opened[opened.push(open(...given)) - 1];
  navigator.mediaDevices.getUserMedia = async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 360 });
    const places = [
      [0.98, 0.04, -0.04, 0.98, 40, 60],
      [0.98, -0.03, 0.03, 0.98, 280, 75],
    ];
    setInterval(() => {
      const wall = new OffscreenCanvas(640, 360).getContext('2d');
      wall.fillStyle = window.isCovered ? '#020202' : '#404040';
      wall.fillRect(0, 0, 640, 360);
      Object.assign(wall, { globalCompositeOperation: 'lighter', globalAlpha: window.isCovered ? 0 : 0.5 });
      for (const [index, view] of opened.entries()) {
        wall.setTransform(...places[index]);
        if (view.document.querySelector('canvas'))
          wall.drawImage(view.document.querySelector('canvas'), 0, 0, 320, 200);
      }
      // Someone in green stands at the bottom left of the wall.
      Object.assign(wall, {
        globalCompositeOperation: 'source-over',
        globalAlpha: window.hasDancer ? 1 : 0,
        fillStyle: '#00ff00',
      }).resetTransform();
      wall.fillRect(100, 190, 40, 40);
      setTimeout(() => canvas.getContext('2d').drawImage(wall.canvas, 0, 0), 200);
    }, 50);
    const stream = canvas.captureStream();
    Object.defineProperty(stream.getTracks()[0], 'label', { value: 'Wall camera' });
    return stream;
  };
}

test(
  'a camera joins two projectors and lays its own picture on the wall, and says so when it is covered',
  SLOW,
  async ({ page, editor }) => {
    test.slow();
    await page.addInitScript(watchWall);
    const patch = small({
      camera: { type: 'input/camera', at: [0, 0] },
      screen: { type: 'output/screen', at: [400, 0], inputs: { source: 'camera.out' } },
    });
    const [left] = await openHall({ page, editor }, HALL, 2, patch);
    const before = await stored(page);
    await press(page, 'Edit…');
    await press(page, 'Align with a camera…');
    const sheet = page.getByRole('dialog', { name: 'Venue' });
    await expect(sheet).toContainText('sensitive to flashing light');
    await press(sheet, 'Use camera');
    await page.evaluate(() => (window.isCovered = true));
    await press(page, 'Start the patterns');
    await expect(sheet.getByRole('alert')).toHaveText(/could not see "Wall": its picture is black/, {
      timeout: 60_000,
    });

    await page.evaluate(() => (window.isCovered = false));
    await press(page, 'Start the patterns');
    await expect(sheet.getByRole('listitem')).toHaveText([/Wall: within 0\.[0-4]/, /Ground: within 0\.[0-4]/], {
      timeout: 90_000,
    });
    expect(await stored(page)).toEqual(before);

    await press(page, 'Accept');
    const { displays, aspect } = await stored(page);
    expect(displays.map(({ surfaces: [{ part }] }) => [part[0], part[2]])).toEqual([
      [0, expect.closeTo(0.57, 1)],
      [expect.closeTo(0.43, 1), 1],
    ]);
    expect(aspect).toBeCloseTo(2.95, 0);
    expect(displays.map(({ surfaces }) => surfaces[0].screen)).toEqual([undefined, undefined]);
    await press(sheet, 'Close');

    // The camera's picture of the dancer lands on the dancer, who is at (87, 150) of the first projector's pixels.
    await page.evaluate(() => (window.hasDancer = true));
    await editor.select('camera');
    await press(editor.inspector, 'Use camera');
    await shows(left, [0, 255, 0], [87 / 160 - 1, 1 - 150 / 100]);
  },
);

test(
  'where the browser lists its monitors, each window goes to its own, and returns there',
  SLOW,
  async ({ site, launchOptions, playwright }) => {
    const monitors = '{0,0 1280x800 label=Laptop}{1280,0 640x480 label=Left}{1920,0 800x600 label=Right}';
    const browser = await playwright.chromium.launch({
      ...launchOptions,
      args: [...launchOptions.args, `--screen-info=${monitors}`, '--window-size=1280,800'],
    });
    try {
      const context = await browser.newContext({ viewport: null, serviceWorkers: 'block' });
      const page = await context.newPage();
      const {
        targetInfo: { browserContextId },
      } = await (await context.newCDPSession(page)).send('Target.getTargetInfo');
      await (
        await browser.newBrowserCDPSession()
      ).send('Browser.grantPermissions', { permissions: ['windowManagement'], browserContextId });
      const editor = new Editor(page, site.url);
      await editor.open(PATCH);
      await editor.offer(HALL, 'hall.json');
      await press(page, 'Use it');
      await page.getByRole('tab', { name: 'Output' }).click();
      const places = async () => {
        const outputs = context.pages().filter((each) => each.url().includes('output.html'));
        return Object.fromEntries(
          await Promise.all(outputs.map((each) => each.evaluate(() => [location.hash, [screenX, outerWidth]]))),
        );
      };
      await press(page, 'Open the output windows');
      await expect.poll(places).toEqual({ '#1': [1280, 640], '#2': [1920, 800] });
      await press(page, 'Edit…');
      await page.getByLabel('The monitor that its window is on').selectOption('Right, 800 × 600');
      const swapped = { '#1': [1920, 800], '#2': [1280, 640] };
      await expect.poll(places).toEqual(swapped);
      await press(page.getByRole('dialog'), 'Close the output windows');
      await page.goto(`${site.url}?play`);
      await expect.poll(places).toEqual(swapped);
    } finally {
      await browser.close();
    }
  },
);

test(
  'deleting a display leaves the others on their projectors, and the keys undo that and a dragged surface',
  SLOW,
  async ({ page, editor }) => {
    const [wall, ground] = await openHall({ page, editor });
    await recolour({ page, editor }, 'red', '#00ff00');
    await page.getByRole('tab', { name: 'Output' }).click();
    const { x, y, width, height } = await page.locator('.chosen').boundingBox();
    await editor.drag([x + width / 2, y + height / 2], [x + width, y + height / 2]);
    await shows(wall, BLACK);
    await page.keyboard.press('ControlOrMeta+z');
    await shows(wall, [0, 255, 0]);
    await press(page, 'Edit…');
    await press(page, 'More for Wall');
    await page.getByRole('menuitem', { name: 'Delete the display' }).click();
    await shows(wall, BLACK);
    await shows(ground, BLUE);
    await page.keyboard.press('ControlOrMeta+z');
    await shows(wall, [0, 255, 0]);
  },
);

test(
  'a window that is opened from the sheet during Freeze shows the frozen picture',
  SLOW,
  async ({ page, editor }) => {
    await editor.open(PATCH);
    await press(page, 'Freeze');
    await editor.settled();
    await recolour({ page, editor }, 'red', '#00ff00');
    await editor.command('Edit the venue');
    await press(page, 'Open an output window');
    await shows((await windowsOf(page, 1))[0], RED);
  },
);

test('the player’s displays keep their frozen frames through a reload', SLOW, async ({ page, editor }) => {
  const [, ground] = await openHall({ page, editor });
  await shows(ground, BLUE);
  await press(page, 'Freeze');
  await recolour({ page, editor }, 'red', '#00ff00');
  await editor.saved();
  await page.goto(new URL('?play', page.url()).href);
  await shows(page, RED);
  await shows(ground, RED, [0.4, 0.4]);
  await page.reload();
  await ground.reload();
  await shows(page, RED);
  await shows(ground, RED, [0.4, 0.4]);
});

async function countFrozenFrames() {
  const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const { name } = (await indexedDB.databases()).find((each) => each.name.includes('frozen')) ?? {};
  if (!name) return 0;
  const database = await resultOf(indexedDB.open(name));
  const [store] = database.objectStoreNames;
  return resultOf(database.transaction(store).objectStore(store).count()).finally(() => database.close());
}

test('displays that open during Freeze show the frozen picture', SLOW, async ({ page, editor }) => {
  await editor.open(PATCH);
  await editor.offer(HALL, 'hall.venue.json');
  await press(page, 'Use it');
  await press(page, 'Freeze');
  // The editor's own picture, and one for each display.
  await expect.poll(() => page.evaluate(countFrozenFrames)).toBe(3);
  await recolour({ page, editor }, 'red', '#00ff00');
  await editor.saved();
  await page.reload();
  await page.getByRole('tab', { name: 'Output' }).click();
  await page.getByRole('button', { name: /^Open (an|the) output window/ }).click();
  const [wall, ground] = await windowsOf(page, 2);
  await shows(wall, RED);
  await shows(ground, BLUE);
});
