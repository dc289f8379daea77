// Every example, and the walk of docs/first-patch.md, in the two other engines and on a second GL driver.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { launchBrowser } from '../../../src/core/host/browser';
import { withMedia } from '../../../src/core/host/media';
import { folder, listen } from '../../../src/core/host/server';
import { EXAMPLE_ASSETS, EXAMPLE_FILES } from '../../support/examples';
import { OTHER_BROWSERS, openOther } from '../../support/other-browsers';

const eventually = (check) => vi.waitFor(check, { timeout: 45_000, interval: 200 });
const jobOf = (name) => {
  const patch = { ...JSON.parse(readFileSync(`patches/${name}`, 'utf8')), stage: [128, 64] };
  return { patch, frames: 6, fps: 60, seed: 0, assets: [...EXAMPLE_ASSETS.keys()] };
};
const pixelsOf = (base64) => PNG.sync.read(Buffer.from(base64, 'base64'));

/** These run in the page. */
const render = (job) => ((window.progress = () => {}), window.call('render', job));
const readCards = () => {
  const canvas = document.querySelector('.graph');
  const { graph, ds } = canvas.data;
  const { left, top } = canvas.getBoundingClientRect();
  return graph.nodes.map(({ pos, card, inputs, outputs }) => {
    const place = ([x, y]) => [
      left + (pos[0] + x + ds.offset[0]) * ds.scale,
      top + (pos[1] + y + ds.offset[1]) * ds.scale,
    ];
    const sockets = [...inputs, ...outputs].map((slot) => [slot.name, place(slot.pos)]);
    return { title: card.title, fault: card.notice?.severity === 'error', ...Object.fromEntries(sockets) };
  });
};
const findControl = (words) => {
  const controls = [...document.querySelectorAll('button, [role=slider], [role=menuitem], input')];
  const control = controls.find((each) =>
    (each.getAttribute('aria-label') ?? each.textContent).trim().startsWith(words),
  );
  if (!control) throw new Error(`Nothing is called ${words}.`);
  control.scrollIntoView({ block: 'nearest' });
  const { left, top, width, height } = control.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
};

let site;
const inChromium = new Map();
beforeAll(async () => {
  site = await listen(withMedia(EXAMPLE_ASSETS, folder('dist/app')), 0);
  const browser = await launchBrowser();
  for (const name of EXAMPLE_FILES) {
    const page = await browser.newPage();
    await page.goto(`${site.url}headless.html`);
    inChromium.set(name, pixelsOf((await page.evaluate(render, jobOf(name))).result.pngBase64).data);
    await page.close();
  }
  await browser.close();
}, 300_000);
afterAll(() => site.close());

describe.each(Object.keys(OTHER_BROWSERS))('%s', (engine) => {
  let browser;
  beforeAll(async () => void (browser = await openOther(engine)), 120_000);
  afterAll(() => browser?.close());

  test.each(EXAMPLE_FILES)('%s looks as it does in Chromium', async (name) => {
    await browser.goto(`${site.url}headless.html`);
    await eventually(async () => expect(await browser.run(() => typeof window.call)).toBe('function'));
    const { result, refusal } = await browser.run(render, jobOf(name));
    expect(refusal ?? result.diagnostics).toEqual([]);
    const { data } = pixelsOf(result.pngBase64);
    const expected = inChromium.get(name);
    const difference = data.reduce((sum, byte, at) => sum + Math.abs(byte - expected[at]), 0);
    const light = expected.reduce((sum, byte, at) => sum + (at % 4 < 3 ? byte : 0), 0);
    // Where thousands of particles start on a few pixels, their sum in half floats depends on how the driver rounds.
    expect(difference).toBeLessThanOrEqual(0.1 * light + (0.15 * data.length) / 4);
  });

  test('the first patch can be made, shows trails, and is there after a reload', { timeout: 240_000 }, async () => {
    const card = (title) =>
      eventually(async () => {
        const found = (await browser.run(readCards)).find((each) => each.title === title);
        expect(found, title).toBeDefined();
        return found;
      });
    const press = async (words) => {
      await browser.click(await eventually(() => browser.run(findControl, words)));
      await sleep(600);
    };
    const choose = async (query, title) => {
      await eventually(async () => expect(await browser.run(() => document.activeElement.role)).toBe('combobox'));
      await browser.type(query);
      await card(title);
      await sleep(600);
    };
    const add = async (query, title) => (await browser.press('Control', 'j'), choose(query, title));
    const wire = async (from, to, input) => browser.drag((await card(from)).out, (await card(to))[input]);
    const set = async (label, value) => (await press(label), browser.type(value));
    const fit = async () => {
      await browser.run(() => document.querySelector('.graph').focus());
      await browser.press('Home');
      await sleep(600);
    };

    await browser.goto(`${site.url}headless.html`);
    await browser.run(() => (localStorage['fieldwork/open'] = '{"id":"1","template":"wled"}'));
    await browser.goto(site.url);
    await press('Patches');
    await press('New patch');
    const [x, y] = (await card('Screen')).source;
    await browser.doubleClick([x - 260, y - 30]);
    await choose('camera', 'Camera');
    await wire('Camera', 'Screen', 'source');
    await sleep(600);
    const from = (await card('Camera')).out;
    const to = (await card('Screen')).source;
    await browser.doubleClick([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
    await choose('difference', 'Difference');
    await add('blend', 'Blend');
    await browser.run(() => {
      const mode = document.querySelector('select[aria-label=Mode]');
      mode.value = 'lighten';
      mode.dispatchEvent(new Event('change', { bubbles: true }));
    });
    await add('palette', 'Palette');
    await fit();
    const { out } = await card('Blend');
    await browser.drag(out, [out[0], out[1] + 190]);
    await choose('feedback', 'Feedback');
    await wire('Feedback', 'Blend', 'layer');
    await set('Zoom', '1.02');
    await press('Wiring of Rotate');
    await press('Wire from a new node');
    await choose('lfo', 'LFO');
    await set('Low', '-1');
    await browser.press('Control', 'l');
    await set('Title', 'trails');
    await eventually(async () =>
      expect(await browser.run(() => document.querySelector('.saved').textContent)).toContain('Saved'),
    );

    await browser.goto(site.url);
    await card('LFO');
    const cards = await browser.run(readCards);
    expect([cards.length, cards.filter(({ fault }) => fault), await browser.run(() => document.title)]).toEqual([
      7,
      [],
      'trails · Fieldwork',
    ]);
    const box = await browser.run(() => document.querySelector('.picture canvas').getBoundingClientRect());
    await eventually(async () => {
      const shot = await browser.screenshot();
      const { data, width } = pixelsOf(shot);
      let coloured = 0;
      for (let row = Math.ceil(box.top); row < box.bottom - 50; row++) {
        for (let column = Math.ceil(box.left); column < box.right - 1; column++) {
          const [red, green, blue] = data.subarray(4 * (row * width + column));
          if (Math.max(red, green, blue) - Math.min(red, green, blue) > 40) coloured++;
        }
      }
      expect(coloured).toBeGreaterThan(500);
    });
  });
});
