import { zipSync } from 'fflate';
import { expect, small, test } from '../../support/editor-page';
import { receiver } from '../../support/receiver';
import { decode, levels } from '../../support/tshark';

const SLOW = { tag: '@slow' };
const SACN_HEADER = 126;

function rig(address) {
  const to = { protocol: 'sacn', address, universe: 1 };
  return small({
    red: { type: 'generator/constant', at: [0, 0], params: { colour: '#ff0000' } },
    strip: { type: 'layout/strip', at: [0, 120], params: { count: 2 } },
    leds: {
      type: 'output/leds',
      at: [250, 0],
      params: { ...to, supply: 5, strips: '2 channel 11' },
      inputs: { source: 'red.out', layout: 'strip.out' },
    },
    head: {
      type: 'output/lamps',
      at: [250, 200],
      params: { ...to, aim: [1, 0, 0.3], channels: 'pan, tilt, dimmer, red, green, blue, gobo at 9' },
      inputs: { source: 'red.out' },
    },
  });
}

test(
  'tshark sees a head hold still through the master, a blackout and a closed page, in one packet with a strip',
  SLOW,
  async ({ page, editor }) => {
    const node = await receiver();
    const light = () => [2, 10].map((channel) => node.packets.at(-1)?.[SACN_HEADER + channel]);
    await editor.open(rig(`127.0.0.1:${node.port}`));
    for (const id of ['head', 'leds']) {
      await editor.select(id);
      await page.getByRole('button', { name: /^Arm sacn/ }).click();
    }
    await expect.poll(light).toEqual([255, 255]);
    await page.getByRole('button', { name: 'Monitor' }).click();
    await expect(page.getByRole('list', { name: 'Channels' }).getByRole('listitem').nth(10)).toHaveText('11255');
    expect(await editor.seriousFaults('.sheet')).toEqual([]);
    await page.keyboard.press('Escape');
    node.packets.length = 0;

    await page.getByRole('slider', { name: 'Master' }).focus();
    for (let press = 0; press < 10; press++) await page.keyboard.press('ArrowLeft');
    await expect.poll(() => light().every((level) => level > 0 && level < 250)).toBe(true);
    await page.keyboard.press('ControlOrMeta+b');
    await expect.poll(light).toEqual([0, 0]);
    await page.keyboard.press('ControlOrMeta+b');
    await expect.poll(() => light().every(Boolean)).toBe(true);
    await page.close();
    await expect.poll(light).toEqual([0, 0]);

    const decoded = decode(
      node.packets.map((bytes) => ({ bytes })),
      5568,
      ['acn.dmx.data', 'acn.cid', 'acn.dmx.universe'],
    );
    const distinct = (of) => [...new Set(decoded.map((fields) => String(of(fields))))];
    // 73 degrees of pan of 540, and 46 of tilt of 270, from the middle.
    expect(distinct(([data]) => [0, 1, 6].map((channel) => levels(data)[channel]))).toEqual(['162,171,9']);
    expect(distinct(([, ...source]) => source)).toHaveLength(1);
  },
);

test(
  'a kind of lamp brings its knobs and undoes, an overlap is an error, and GDTF is refused',
  SLOW,
  async ({ page, editor }) => {
    await editor.open(rig('127.0.0.1:9'));
    await editor.select('head');
    await expect(editor.inspector.getByRole('slider', { name: 'Gobo' })).toBeVisible();
    await page.getByLabel('Kind of lamp').selectOption('Moving head');
    await expect(editor.inspector).toContainText('1 lamp, from 1.1 to 1.10');
    await expect(editor.inspector.getByRole('slider', { name: 'Gobo' })).toBeHidden();
    await editor.inspector.getByRole('slider', { name: 'First channel' }).press('ArrowRight');
    await expect(editor.inspector).toContainText(/overlaps its channels.*channel 11/);
    for (let undo = 0; undo < 2; undo++) await page.keyboard.press('ControlOrMeta+z');
    await expect(editor.inspector.getByRole('slider', { name: 'Gobo' })).toBeVisible();
    await editor.offer(
      Buffer.from(zipSync({ 'description.xml': Buffer.from('<GDTF DataVersion="1.2"></GDTF>') })),
      'spot.gdtf',
    );
    await expect(page.getByRole('alert')).toContainText('a GDTF fixture');
  },
);
