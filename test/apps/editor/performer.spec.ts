// Whatever a performer does in show mode, the LEDs and the projector show what the desk says, from one page alone.
import alea from 'alea';
import { PNG } from 'pngjs';
import { writeLink } from '../../../src/core/patch/link';
import { Editor, expect, small, test } from '../../support/editor-page';
import { fakeMidi } from '../../support/midi-rig';
import { receiver } from '../../support/receiver';

/** The red at the top of the list, and of each cue. */
const REDS = [240, 200, 160, 120, 80];
const STEPS = 36;
const hex = (red) => `#${red.toString(16)}0000`;

function showPatch(port) {
  const looks = REDS.slice(1).map((red, at) => [`c${at + 1}`, at + 1, red]);
  return small(
    {
      wash: { type: 'generator/constant', at: [0, 0], params: { colour: hex(REDS[0]) } },
      screen: { type: 'output/screen', at: [400, 0], inputs: { source: 'wash.out' } },
      strip: { type: 'layout/strip', at: [0, 200], params: { count: 3 } },
      leds: {
        type: 'output/leds',
        at: [400, 200],
        params: { address: `127.0.0.1:${port}`, gamma: 1, supply: 5 },
        inputs: { source: 'wash.out', layout: 'strip.out' },
      },
    },
    {
      presets: Object.fromEntries(
        looks.map(([id, order, red]) => [id, { name: id, order, values: { 'wash.colour': hex(red) } }]),
      ),
      cues: Object.fromEntries(looks.map(([id, order]) => [id, { order, preset: id, key: String(order) }])),
      mappings: { pad: { target: '/blackout', kind: 'note', number: 36, mode: 'toggle' } },
      tempo: { clock: 'Desk' },
    },
  );
}

const STRANGER = small(
  { wash: { type: 'generator/constant' }, screen: { type: 'output/screen', inputs: { source: 'wash.out' } } },
  { title: 'Stranger' },
);

async function redOf(page) {
  const { width, height, data } = PNG.sync.read(await page.screenshot());
  return data[4 * (Math.floor(height / 2) * width + Math.floor(width / 2))];
}

async function setUpShow(page, editor, context) {
  const ddp = await receiver();
  await context.addInitScript(() => (localStorage['fieldwork/projection'] = '{"resolution":"stage"}'));
  const midi = await fakeMidi(page);
  await editor.open(showPatch(ddp.port));
  await midi.enable();
  await page.mouse.click(...(await editor.card('leds')).foot);
  await page.getByRole('tab', { name: 'Output' }).click();
  const opening = page.waitForEvent('popup');
  await page.getByRole('button', { name: 'Open an output window' }).click();
  const output = await opening;
  await output.setViewportSize({ width: 200, height: 100 });
  await output.locator('.hint').evaluate((hint) => hint.remove());
  await page.getByRole('button', { name: 'Show mode' }).click();
  const near = (red) => expect.closeTo(red, -0.5);
  /** The LEDs reach that red, and then every packet for a while has it, in an unbroken count from one sender. */
  const shows = async (red, screen = output, description = '') => {
    const seen = async () => [await redOf(screen), ...[10, 13, 16].map((at) => ddp.packets.at(-1)?.[at])];
    await expect.poll(seen, description).toEqual([red, red, red, red].map(near));
    await page.waitForTimeout(200);
    const from = ddp.packets.length;
    await expect.poll(() => ddp.packets.length, description).toBeGreaterThan(from + 8);
    const packets = ddp.packets.slice(from);
    expect(
      packets.map((packet) => packet[10]),
      description,
    ).toEqual(packets.map(() => near(red)));
    expect(
      packets.slice(1).filter((packet, at) => packet[1] !== (packets[at][1] % 15) + 1),
      description,
    ).toEqual([]);
  };
  await shows(REDS[0]);
  return { ddp, midi, output, shows };
}

for (const seed of [1, 2, 3]) {
  test(
    `nothing brightens, moves or goes out by itself (seed ${seed})`,
    { tag: '@slow' },
    async ({ page, editor, context }) => {
      test.slow();
      const { ddp, midi, output, shows } = await setUpShow(page, editor, context);
      const random = alea(seed);
      const pick = (list) => list[Math.floor(random() * list.length)];
      const desk = { cue: 0, level: 1, blackout: false, frozen: undefined };
      const red = () => (desk.blackout ? 0 : desk.level * (desk.frozen ?? REDS[desk.cue]));
      const link = `${editor.url}${await writeLink(STRANGER)}`;
      const dismissReplacePrompt = async () => {
        await expect(page.locator('.toast', { hasText: 'Replace the running show' })).toBeVisible();
        await page.locator('.toast', { hasText: 'Replace the running show' }).getByRole('button').last().click();
      };
      const toggleBlackout = () => (desk.blackout = !desk.blackout);
      const withOtherPage = async (address, use) => {
        const other = await context.newPage();
        await other.goto(editor.url + address);
        if (address) await expect(other.getByText('in another tab took it').first()).toBeAttached();
        else await expect.poll(async () => (await new Editor(other, '').card('leds'))?.words).toContain('took it');
        await use(other);
        await shows(red(), output, 'with another page open');
        await other.close();
      };
      const actions = {
        go: () => ((desk.cue = Math.min(4, desk.cue + 1)), page.keyboard.press('PageDown')),
        back: () => ((desk.cue = Math.max(0, desk.cue - 1)), page.keyboard.press('PageUp')),
        'cue key after a slider': async () => {
          await page.getByRole('slider', { name: 'Master' }).click();
          await page.keyboard.press(String((desk.cue = pick([1, 2, 3, 4]))));
        },
        blackout: () => (toggleBlackout(), pick([page, output]).keyboard.press('ControlOrMeta+b')),
        pad: () => (toggleBlackout(), midi.play([0x90, 36, 127], [0x80, 36, 0])),
        freeze: () => (
          (desk.frozen = desk.frozen ? undefined : REDS[desk.cue]),
          page.keyboard.press('ControlOrMeta+.')
        ),
        master: async () => {
          await page.getByRole('slider', { name: 'Master' }).press('Enter');
          await page.getByRole('textbox', { name: 'Master' }).fill(String((desk.level = pick([1, 0.75, 0.5]))));
          await page.keyboard.press('Enter');
        },
        clock: () => midi.play([pick([0xfa, 0xfb, 0xfc])], [0xf8], [0xf8]),
        twin: async () => {
          await page.getByRole('button', { name: 'Twin' }).click();
          await page.locator('.twin canvas').click();
          await page.getByRole('button', { name: 'Twin' }).click();
        },
        paste: async () => {
          await page.evaluate((text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData('text/plain', text);
            document.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
          }, link);
          await dismissReplacePrompt();
        },
        drop: async () => {
          await page.evaluate((text) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], 'stranger.json'));
            dispatchEvent(new DragEvent('drop', { dataTransfer }));
          }, JSON.stringify(STRANGER));
          await dismissReplacePrompt();
        },
        'second tab': () => withOtherPage('', (other) => (toggleBlackout(), other.keyboard.press('ControlOrMeta+b'))),
        player: () => withOtherPage('?play', (other) => other.keyboard.press('PageDown')),
        reload: async () => {
          await page.reload();
          await expect(page.locator('.meter')).toContainText('pass');
        },
      };
      const bag = [];
      for (let step = 0; step < STEPS; step++) {
        if (bag.length === 0) bag.push(...Object.keys(actions), 'freeze', 'go');
        const [name] = bag.splice(Math.floor(random() * bag.length), 1);
        const before = red();
        const from = ddp.packets.length;
        await actions[name]();
        await shows(red(), output, `step ${step}, ${name}`);
        const sent = ddp.packets.slice(from).map((packet) => packet[10]);
        expect(Math.max(...sent), `step ${step}, ${name}`).toBeLessThanOrEqual(Math.max(before, red()) + 2);
        // A page that is reloaded leaves its LEDs black until the next has started.
        if (name !== 'reload')
          expect(Math.min(...sent), `step ${step}, ${name}`).toBeGreaterThanOrEqual(Math.min(before, red()) - 2);
      }
    },
  );
}

test(
  'a second editor says who sends, takes over, and disarms for both',
  { tag: '@slow' },
  async ({ page, editor, context }) => {
    const { ddp, shows } = await setUpShow(page, editor, context);
    const second = new Editor(await context.newPage(), editor.url);
    await second.visit();
    const says = (one, words) => expect.poll(async () => (await one.card('leds')).words).toContain(words);
    await second.select('leds');
    await expect(second.inspector).toContainText('the editor of “Small” in another tab took it');
    await second.page.keyboard.press('2');
    await shows(REDS[0]);
    await second.inspector.getByRole('button', { name: 'Take over' }).click();
    await expect.poll(() => ddp.packets.at(-1)[10]).toBe(REDS[2]);
    await says(editor, 'Not sending');
    await page.getByRole('tab', { name: 'Inspector' }).click();
    await editor.select('leds');
    await page.getByRole('button', { name: /^Disarm/ }).click();
    await says(second, 'Not sending');
    await expect.poll(() => ddp.packets.at(-1)[10]).toBe(0);
  },
);

test(
  'the player and another patch keep the master, the frozen frame and the blackout',
  { tag: '@slow' },
  async ({ page, editor, context }) => {
    const { ddp, shows } = await setUpShow(page, editor, context);
    await page.getByRole('slider', { name: 'Master' }).press('Enter');
    await page.keyboard.type('0.5\n');
    await page.keyboard.press('2');
    await shows(REDS[2] / 2);
    await page.keyboard.press('ControlOrMeta+.');
    await shows(REDS[2] / 2);
    await page.keyboard.press('ControlOrMeta+b');
    await shows(0);
    ddp.packets.length = 0;
    await editor.command('open in the player');
    await expect(page).toHaveTitle('Small');
    await expect(page.locator('.prompts')).toContainText('Blackout is on');
    await shows(0, page);
    expect(ddp.packets.filter((packet) => packet[10] > 0)).toEqual([]);
    await page.keyboard.press('ControlOrMeta+b');
    await shows(REDS[2] / 2, page);

    await editor.visit();
    await shows(REDS[2] / 2);
    ddp.packets.length = 0;
    await editor.offer(STRANGER);
    await page.getByRole('button', { name: 'Replace it' }).click();
    await expect(page).toHaveTitle(/Stranger/);
    await shows(REDS[2] / 2);
    expect(ddp.packets.filter((packet) => packet[10] === 0)).toEqual([]);
    await page.keyboard.press('ControlOrMeta+.');
    await expect.poll(() => ddp.packets.at(-1)[10]).toBe(0);
  },
);
