// A set in the editor, as a VJ makes and plays it.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { folder, listen } from '../../../src/core/host/server';
import { Editor, expect, test } from '../../support/editor-page';
import { downloaded, linkOf, pick, press, swatch } from '../../support/library-rig';
import { fakeMidi } from '../../support/midi-rig';
import { node } from '../../support/nodes';
import { receiver } from '../../support/receiver';
import { TestRoom } from '../../support/room';
import { startServer } from '../../support/serve';
import { flat, held, patchOf, screen, setOf } from './sets';

test.describe.configure({ mode: 'parallel' });

const SLOW = { tag: '@slow' };
const RED = [255, 0, 0];
const GREEN = [0, 255, 0];
const BLUE = [0, 0, 255];
const BLACK = [0, 0, 0];
const SLOTS = {
  red: held(flat('#ff0000', 'Red'), 1),
  green: held(flat('#00ff00', 'Green'), 2),
  blue: held(flat('#0000ff', 'Blue'), 1, 2),
};
const SET = setOf(SLOTS, { slot1: 1, layers: 2 });
const RIBBON = readFileSync('src/editor/help/examples/media/ribbon.webm');

const slot = (page, layer, column) => page.getByRole('button', { name: `Layer ${layer}, slot ${column}:` });
const nameOf = (page, name) => page.getByRole('grid').getByText(name, { exact: true });
async function middleOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const clip = { x: x + width / 2, y: y + height / 3, width: 1, height: 1 };
  return [...PNG.sync.read(await page.screenshot({ clip })).data].slice(0, 3);
}
const shows = (page, colour, selector = '.picture canvas') =>
  expect.poll(() => middleOf(page, selector)).toEqual(colour);
const previews = (page, colour) => shows(page, colour, '.preview canvas');

async function dropOn(target, files) {
  const dataTransfer = await target.page().evaluateHandle(
    (all) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of all)
        transfer.items.add(new File([Uint8Array.from(atob(base64), (one) => one.charCodeAt(0))], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString('base64')]),
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

function write(path, content) {
  const whole = test.info().outputPath(path);
  mkdirSync(dirname(whole), { recursive: true });
  writeFileSync(whole, content);
  return whole;
}

test('a deck is filled with files, a patch and a wire, and travels whole', SLOW, async ({ editor, page, browser }) => {
  await editor.open(
    patchOf({
      noise: { ...node('generator/constant', { colour: '#00ff00' }), label: 'Lawn', at: [0, 200] },
      screen: { type: 'output/screen', at: [300, 0] },
    }),
  );
  await page.keyboard.press('F3');
  await press(page, 'Add a deck');
  await dropOn(slot(page, 1, 1), {
    'a ribbon.webm': RIBBON,
    'b red.png': swatch(255),
    'c blue.frag': 'uniform float u_time;\nvoid main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }',
    'd grade.cube': readFileSync('src/editor/help/examples/media/teal-orange.cube'),
  });
  await expect(page.getByText('d grade.cube has no picture of its own')).toBeVisible();
  await expect(slot(page, 1, 3)).toHaveAccessibleName(/c blue, loaded/);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(slot(page, 1, 1)).toHaveAccessibleName(/empty/);
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await slot(page, 2, 1).click();
  await page.getByRole('menuitem', { name: 'Lawn' }).click();
  await dropOn(slot(page, 2, 2), { 'white.json': JSON.stringify(flat('#ffffff', 'White')) });
  await expect(slot(page, 2, 2)).toHaveAccessibleName(/White, loaded/);
  await expect(page.getByLabel('Title')).toHaveValue('Set');
  await shows(page, BLACK);
  for (const [layer, column, colour] of [
    [1, 3, BLUE],
    [1, 2, RED],
    [2, 1, GREEN],
    [2, 2, [255, 255, 255]],
  ]) {
    await slot(page, layer, column).click();
    await shows(page, colour);
  }
  await press(page, 'Clear layer 2');
  await shows(page, RED);

  expect(await editor.seriousFaults('.deck')).toEqual([]);

  await editor.saved();
  await page.reload();
  await shows(page, RED);
  const zip = await editor.download();
  const other = new Editor(await browser.newPage(), editor.url);
  await other.visitBlank();
  await other.offer(zip, 'Set.zip');
  await shows(other.page, RED);
  await expect(slot(other.page, 1, 1)).toHaveAccessibleName(/a ribbon, loaded/);
  await other.page.close();
});

test('a tile is dragged from Patches onto a slot', SLOW, async ({ editor, page }) => {
  await editor.open(SET);
  const target = await slot(page, 1, 3).boundingBox();
  await press(page, 'Patches');
  await page.getByLabel('Search patches').fill('Tide');
  await page.getByRole('button', { name: /^Tide/ }).hover();
  await page.mouse.down();
  await page.mouse.move(400, 400, { steps: 3 });
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await page.mouse.move(target.x + 20, target.y + 20, { steps: 3 });
  await page.mouse.up();
  await expect(slot(page, 1, 3)).toHaveAccessibleName(/Tide, loaded/);
  await nameOf(page, 'Tide').dragTo(slot(page, 2, 4));
  await expect(slot(page, 2, 4)).toHaveAccessibleName(/Tide, loaded/);
});

test(
  'Preview runs a slot or a node that the audience does not see, and a patch is rewired as it plays',
  SLOW,
  async ({ editor, page }) => {
    const trail = { ...node('image/feedback', { keep: 1 }, { next: 'blue' }), at: [0, 200] };
    await editor.open(
      {
        ...SET,
        nodes: { ...SET.nodes, trail, blue: { ...node('generator/constant', { colour: '#0000ff' }), at: [-200, 200] } },
      },
      { previews: true },
    );
    await nameOf(page, 'Green').click();
    await previews(page, GREEN);
    await shows(page, RED);
    await editor.select('trail');
    await page.keyboard.press('Shift+F3');
    await previews(page, BLUE);
    await shows(page, RED);

    await nameOf(page, 'Red').dblclick();
    await expect.poll(async () => editor.ink((await editor.card('deck/red/flat')).preview)).toEqual(RED);
    await editor.select('deck/red/flat');
    await editor.inspector.getByLabel('Colour as hex').fill('#ff00ff');
    await page.keyboard.press('Enter');
    await shows(page, [255, 0, 255]);
    await editor.select('deck/red/flat');
    await editor.command('Collapse into');
    await expect.poll(async () => (await editor.cards()).map(({ id }) => id).join()).toMatch(/deck\/red\/subpatch/);
    await shows(page, [255, 0, 255]);
    await page.keyboard.press('ControlOrMeta+z');
    await page.keyboard.press('ControlOrMeta+z');
    await shows(page, RED);
    await page.keyboard.press('Escape');
    await page.keyboard.press('Escape');
    await expect.poll(() => editor.card('deck')).toBeDefined();
  },
);

test(
  'it plays on through collapse, duplicate, bypass, pause, freeze and show mode, and by keyboard',
  SLOW,
  async ({ editor, page }) => {
    await editor.open(SET);
    await slot(page, 1, 2).click();
    await editor.select('deck');
    await page.keyboard.press('ControlOrMeta+g');
    await expect.poll(() => editor.card('deck')).toBeUndefined();
    await editor.settled();
    await shows(page, GREEN);
    await slot(page, 2, 1).click();
    await shows(page, BLUE);
    await page.keyboard.press('ControlOrMeta+z');
    await expect.poll(() => editor.card('deck')).toBeDefined();
    await shows(page, BLUE);
    await editor.select('deck');
    await editor.command('Bypass');
    await shows(page, BLACK);
    await page.keyboard.press('ControlOrMeta+z');
    await shows(page, BLUE);
    await editor.command('Duplicate');
    await expect(page.getByRole('combobox', { name: 'Deck' })).toBeVisible();
    await page.keyboard.press('ControlOrMeta+z');

    await press(page, 'Pause');
    await press(page, 'Launch column 2');
    await shows(page, GREEN);
    await press(page, 'Play');
    await press(page, 'Show mode');
    await press(page, 'Freeze');
    await slot(page, 1, 1).focus();
    await page.keyboard.press('ArrowUp');
    await page.keyboard.press('Enter');
    await expect(slot(page, 2, 1)).toHaveAccessibleName(/playing/);
    await shows(page, GREEN);
    await page.keyboard.press('Delete');
    await expect(page.getByText('The patch is locked while Show mode is on.')).toBeVisible();
    await press(page, 'Freeze');
    await shows(page, BLUE);
    await editor.settled();
    await page.reload();
    await shows(page, BLUE);
  },
);

test('a grid of pads is learned from two corners, and its lights follow the slots', SLOW, async ({ editor, page }) => {
  const midi = await fakeMidi(page, { devices: ['APC MINI'] });
  await editor.open(setOf(SLOTS, { slot1: 1, layers: 2, quantise: 'phrase', phrase: 64 }));
  const hit = (number) => midi.playOn('APC MINI', [0x90, number, 127], [0x80, number, 127]);
  const lights = async () =>
    Object.fromEntries((await midi.read('sent')).map(([, number, velocity]) => [number, velocity]));
  await press(page, 'Learn pads');
  await editor.settled();
  await hit(56);
  await expect(page.getByRole('button', { name: 'Press the bottom right pad…' })).toBeVisible();
  await hit(7);
  await expect(
    page.getByText('2 rows of 8 pads now launch slots, and the row below them launches columns.'),
  ).toBeVisible();
  await expect.poll(lights).toMatchObject({ 56: 5, 57: 0, 48: 1, 49: 5 });
  await hit(49);
  await expect.poll(lights).toMatchObject({ 48: 1, 49: 2 });
  await page.getByRole('region', { name: 'Deck' }).getByLabel('Quantise').selectOption('at once');
  await editor.settled();
  await hit(41);
  await shows(page, GREEN);
  await expect.poll(lights).toMatchObject({ 48: 5, 49: 1 });
});

test(
  'the controller set-up plays every patch, and whatever plays in a deck, unless the patch maps that control',
  SLOW,
  async ({ editor, page }) => {
    const midi = await fakeMidi(page);
    const dimmed = (colour, title) => {
      const { nodes, ...rest } = flat(colour, title);
      const level = {
        ...node('colour/mix', { a: '#000000', amount: 1 }, { b: 'flat' }),
        at: [-200, 0],
        exposed: ['amount'],
      };
      return { ...rest, nodes: { flat: nodes.flat, level, screen: screen('level') } };
    };
    const sweepDown = () => midi.play(...[127, 100, 60, 20, 0].map((value) => [0xb0, 20, value]));
    await editor.open(dimmed('#0000ff', 'Alone'));
    await midi.enable();
    await midi.panel.getByText('Controller set-up').click();
    for (const [target, messages] of [
      ['Knob 1', [90, 91, 92, 93, 94, 95, 96, 97].map((value) => [0xb0, 20, value])],
      ['Blackout', [[0x90, 9, 127]]],
    ]) {
      await midi.panel.getByRole('button', { name: `${target} Learn` }).click();
      await editor.settled();
      await midi.play(...messages);
      await midi.panel.getByRole('button', { name: `Unmap ${target}` }).waitFor();
    }
    await sweepDown();
    await shows(page, BLACK);

    await editor.visit();
    const set = setOf(
      { red: held(dimmed('#ff0000', 'Red'), 1), green: held(dimmed('#00ff00', 'Green'), 1, 2) },
      { slot1: 1 },
    );
    await editor.offer(set);
    await shows(page, RED);
    await slot(page, 2, 1).click();
    await shows(page, GREEN);
    await sweepDown();
    await shows(page, BLACK);
    await press(page, 'Clear layer 2');
    await shows(page, RED);

    await editor.offer({
      ...set,
      title: 'Own',
      mappings: { own: { target: 'deck.slot2.1', kind: 'note', number: 9 } },
    });
    await expect(page.getByLabel('Title')).toHaveValue('Own');
    await shows(page, RED);
    await midi.play([0x90, 9, 127]);
    await shows(page, GREEN);
    await editor.offer(SET);
    await shows(page, RED);
    await midi.play([0x90, 9, 127]);
    await expect(page.getByRole('button', { name: 'Blackout', exact: true })).toHaveAttribute('aria-pressed', 'true');
  },
);

test(
  'on a phone, slots are launched by touch, and what plays shows its knobs',
  SLOW,
  async ({ editor, page, browser }) => {
    await editor.open(SET);
    const link = await linkOf(page);
    const phone = await browser.newPage({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });
    await page.close();
    await phone.goto(link);
    await shows(phone, RED);
    await slot(phone, 1, 2).tap();
    await shows(phone, GREEN);
    await expect(phone.getByRole('heading', { name: 'Green › Constant' })).toBeVisible();
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    await phone.close();
  },
);

test('an exported site plays a set, with its keys', SLOW, async ({ editor, page }) => {
  await editor.open(setOf(SLOTS, { slot1: 1, columnKeys: '12' }));
  await page.getByRole('tab', { name: 'Output' }).click();
  for (const [path, bytes] of Object.entries(unzipSync(await downloaded(page, 'Export as a site'))))
    write(`site/${path}`, bytes);
  const site = await listen(folder(test.info().outputPath('site')), 0);
  const visitor = await page.context().newPage();
  await page.close();
  await visitor.goto(site.url);
  await shows(visitor, RED, 'canvas[role=img]');
  await visitor.keyboard.press('2');
  await shows(visitor, GREEN, 'canvas[role=img]');
  await site.close();
});

test(
  'the host’s media folder is played without a copy, found again when it moves, collected, rendered and played',
  SLOW,
  async ({ page }) => {
    const media = dirname(dirname(write('media/loops/a red.png', swatch(255))));
    write('media/loops/b ribbon.webm', RIBBON);
    const server = await startServer({ media, room: test.info().outputPath('room') });
    const lights = await receiver();
    const cli = (...args) =>
      spawnSync(process.execPath, ['bin/fieldwork.js', ...args], {
        encoding: 'utf8',
        env: { ...process.env, FORCE_COLOR: undefined },
      });
    try {
      const editor = new Editor(page, `http://localhost:${server.port}/`);
      await page.addInitScript(() => (sessionStorage['fieldwork/room/greeted'] = 'true'));
      const leds = {
        strip: node('layout/strip', { count: 4 }),
        leds: node('output/leds', { scale: 0.1 }, { source: 'deck', layout: 'strip' }),
      };
      await editor.open(setOf({}, {}, { nodes: leds }));
      await slot(page, 1, 1).click();
      await page.getByRole('menuitem', { name: 'A media folder…' }).click();
      await page.getByRole('option', { name: /loops/ }).click();
      await dropOn(slot(page, 2, 1), { 'b ribbon.webm': RIBBON });
      await expect(slot(page, 2, 1)).toHaveAccessibleName(/b ribbon, loaded/);
      await slot(page, 1, 1).click();
      await shows(page, RED);
      expect(
        Object.values((await editor.exported()).assets)
          .map(({ path }) => path)
          .toSorted(),
      ).toEqual(['loops/a red.png', 'loops/b ribbon.webm']);
      const guest = await page.context().browser().newPage({ ignoreHTTPSErrors: true });
      await guest.goto(`https://127.0.0.1:${server.roomPort}/join.html`);
      expect(await guest.evaluate(async () => (await fetch('media-folder/loops/a%20red.png')).ok)).toBe(false);
      await guest.close();

      await editor.saved();
      renameSync(`${media}/loops`, `${media}/moved`);
      await page.reload();
      await expect(slot(page, 1, 2)).toHaveAccessibleName(/at fault/);
      await press(page, 'Media');
      await expect(page.getByText('2 files, 2 missing')).toBeVisible();

      await press(page, 'Find them');
      await expect(page.getByText('2 files', { exact: true })).toBeVisible();
      const collected = write('collected.zip', await downloaded(page, 'Collect'));
      await page.keyboard.press('Escape');
      await shows(page, RED);
      await expect(slot(page, 1, 2)).toHaveAccessibleName(/loaded/);
      const linked = write('linked.json', JSON.stringify(await editor.exported()));
      await page.close();

      const out = test.info().outputPath('out.png');
      for (const source of [[collected], [linked, '--media', media]]) {
        expect(cli('render', ...source, '--out', out).stderr).toBe('');
        expect([...PNG.sync.read(readFileSync(out)).data.subarray(4 * (128 * 32 + 64))].slice(0, 3)).toEqual(RED);
      }
      expect(cli('render', linked, '--out', out).stderr).toContain('The file "moved/a red.png" is in no media folder');
      cli('play', linked, '--media', media, '--send', `ddp://127.0.0.1:${lights.port}`, '--seconds', '3');
      await expect
        .poll(() => lights.packets.some((packet) => packet[10] > 0 && packet[11] + packet[12] === 0))
        .toBe(true);
    } finally {
      lights.close();
      await server.stop();
    }
  },
);

test(
  'a folder that the browser is granted is played from, and is still known after a reload',
  SLOW,
  async ({ editor, page }) => {
    // The browser's private file system gives the same kind of handle as its picker, which a test cannot operate.
    await page.addInitScript((base64) => {
      window.showDirectoryPicker = async () => {
        const clips = await (await navigator.storage.getDirectory()).getDirectoryHandle('clips', { create: true });
        const file = await (
          await (await clips.getDirectoryHandle('reds', { create: true })).getFileHandle('red.png', { create: true })
        ).createWritable();
        await file.write(Uint8Array.from(atob(base64), (one) => one.charCodeAt(0)));
        await file.close();
        return clips;
      };
    }, swatch(255).toString('base64'));
    const key = 'b'.repeat(64);
    const assets = {
      [key]: { name: 'red.png', type: 'image/png', path: 'elsewhere/red.png', size: swatch(255).length },
    };
    await editor.open(patchOf({ still: node('input/image', { file: key }), screen: screen('still') }, { assets }));
    await expect.poll(async () => (await editor.card('still')).words).toContain('is in no media folder');
    await editor.command('Media');
    await press(page, 'Find them in a folder…');
    await expect(page.getByRole('list', { name: 'Files' })).toHaveText('reds/red.pngin a folder');
    await page.keyboard.press('Escape');
    await shows(page, RED);
    await editor.saved();
    await page.reload();
    await shows(page, RED);
    // A file of the same path in another folder has another size.
    const other = { [key]: { ...assets[key], path: 'reds/red.png', size: 1 } };
    await editor.offer(
      patchOf({ other: node('input/image', { file: key }), screen: screen('other') }, { assets: other }),
    );
    await expect.poll(async () => (await editor.card('other'))?.words).toContain('is in no media folder');
  },
);

test(
  'the leader performs the shelf, on a deck or a terrain, while its authors go on editing',
  SLOW,
  async ({ page }) => {
    const room = await new TestRoom().start();
    try {
      const ids = [
        await room.put({ ...flat('#ff0000', 'Red'), author: 'Ana' }),
        await room.put(flat('#00ff00', 'Green')),
      ];
      await room.put(
        patchOf(Object.fromEntries(Array.from({ length: 1001 }, (_, at) => [`n${at}`, { type: 'value/number' }])), {
          title: 'Huge',
        }),
      );
      const leader = new Editor(page, room.site.url);
      await leader.visitBlank();
      await press(page, 'Shelf');
      await pick(page, 'Perform the shelf', 'On a deck');
      await expect(slot(page, 1, 1)).toHaveAccessibleName(/Ana: Red, playing/);
      await expect(page.getByText('“Huge” is left out. It has more than 1000 nodes.')).toBeVisible();
      await shows(page, RED);
      await press(page, 'Show mode');
      const author = await room.join(ids[0]);
      author.history.edit((patch) => void (patch.nodes.flat.params.colour = '#0000ff'));
      await shows(page, BLUE);
      await slot(page, 1, 2).click();
      await shows(page, GREEN);
      await press(page, 'Show mode');
      await press(page, 'Room');
      await pick(page, 'Perform the shelf', 'On a terrain');
      await expect
        .poll(async () => (await leader.cards()).map(({ title }) => title).toSorted())
        .toEqual(['Ana: Red', 'Green', 'Screen', 'Terrain']);
      // The cursor stands on the first, and just within reach of the second.
      const brightest = async () => (await middleOf(page, '.picture canvas')).findIndex((part) => part > 200);
      await expect.poll(brightest).toBe(2);
      author.history.edit((patch) => void (patch.nodes.flat.params.colour = '#ff0000'));
      await expect.poll(brightest).toBe(0);
    } finally {
      await page.close();
      await room.dispose();
    }
  },
);

test('in a room, a launch shows for everyone, and so does an edit inside a slot', SLOW, async ({ page, browser }) => {
  const room = await new TestRoom().start();
  const phone = await browser.newPage({ ignoreHTTPSErrors: true, serviceWorkers: 'block' });
  try {
    const id = await room.put(SET);
    for (const editor of [
      new Editor(page, room.site.url),
      new Editor(phone, `https://127.0.0.1:${room.port}/#room=${room.key}`),
    ]) {
      await editor.visitBlank();
      await press(editor.page, 'Shelf');
      await editor.page.getByRole('list', { name: 'Shelf' }).getByRole('button', { name: /^Set/ }).click();
      await shows(editor.page, RED);
    }
    await slot(phone, 1, 2).click();
    await shows(page, GREEN);
    (await room.join(id)).history.edit(
      (patch) => void (patch.nodes.deck.nodes.green.nodes.flat.params.colour = '#0000ff'),
    );
    for (const each of [page, phone]) await shows(each, BLUE);
  } finally {
    await Promise.all([page.close(), phone.close()]);
    await room.dispose();
  }
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });
  test(
    'a set goes through a cue, a picture, versions, a second tab, the player and a start offline',
    SLOW,
    async ({ editor, page, context }) => {
      await editor.open({ ...SET, cues: { one: { order: 1, name: 'One' } } });
      await page.getByRole('tab', { name: 'Cues' }).click();
      await page.getByRole('button', { name: /One/ }).first().click();
      await page.getByLabel('Fire').selectOption({ label: 'Deck · Layer 1, slot 2' });
      await page.keyboard.press('PageDown');
      await shows(page, GREEN);
      await slot(page, 2, 1).focus();
      await page.keyboard.press('Delete');
      await editor.saved();
      await editor.command('Versions');
      await expect(page.getByRole('dialog', { name: 'Versions' })).toContainText('Blue');
      await page.keyboard.press('Escape');

      const download = page.waitForEvent('download');
      await editor.command('Export picture');
      const picture = readFileSync(await (await download).path());
      const second = new Editor(await context.newPage(), editor.url);
      await second.visit();
      await second.offer(picture, 'Set.png');
      await shows(second.page, GREEN);
      await press(second.page, 'Blackout');
      await expect(page.getByRole('button', { name: 'Blackout', exact: true })).toHaveAttribute('aria-pressed', 'true');
      await press(second.page, 'Blackout');
      await second.page.close();

      await page.waitForFunction(() => navigator.serviceWorker.controller, undefined, { timeout: 60_000 });
      await context.setOffline(true);
      await page.goto(`${editor.url}?play=Set`);
      await page.locator('canvas[role=img]').waitFor();
      await page.keyboard.press('PageDown');
      await shows(page, GREEN, 'canvas[role=img]');
    },
  );
});
