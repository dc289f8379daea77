// The `editor` fixture: the production build, in a fresh profile, driven by mouse and keyboard.
import { readFileSync } from 'node:fs';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { bridgeRoutes } from '../../src/apps/cli/features';
import { folder, listen } from '../../src/core/host/server';

export { expect };

/** A small stage keeps the picture from slowing the panels on a machine without a GPU. */
export function small(nodes, more = {}) {
  return { format: 'fieldwork', version: 3, title: 'Small', stage: [128, 64], nodes, ...more };
}

export const PAIR = small({
  rings: { type: 'generator/rings', at: [0, 0], params: { speed: 0 } },
  invert: { type: 'colour/invert', at: [200, 140] },
  screen: { type: 'output/screen', at: [400, 0], inputs: { source: 'rings.out' } },
});

export class Editor {
  constructor(
    readonly page,
    readonly url,
  ) {
    // Listening from the start keeps a key press from outrunning the interception.
    page.on('filechooser', () => {});
    this.inspector = page.getByRole('region', { name: 'Inspector' });
  }

  async visit() {
    await this.page.goto(this.url);
    await expect(this.page.locator('.meter')).toContainText(/[1-9]\d* pass/);
  }

  /** Opens a patch, or any text, through the file dialog. */
  async offer(content, name = 'patch.json') {
    const chooser = this.page.waitForEvent('filechooser');
    await this.page.keyboard.press('ControlOrMeta+o');
    const buffer = Buffer.isBuffer(content)
      ? content
      : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
    await (await chooser).setFiles({ name, mimeType: 'application/json', buffer });
  }

  /** Starts from a blank, since the first example and previews are heavy work without a GPU. */
  async visitBlank({ previews = false } = {}) {
    if (!previews) await this.page.addInitScript(() => (localStorage['fieldwork/previews-hidden'] = 'true'));
    await this.page.addInitScript(() => (localStorage['fieldwork/open'] ??= '{"id":"1","template":"blank"}'));
    await this.visit();
  }

  async open(patch, options = {}) {
    await this.visitBlank(options);
    await this.offer(patch);
    await expect(this.page.getByLabel('Title')).toHaveValue(patch.title);
    await expect(this.page.locator('.picture canvas')).toHaveAttribute('width', String(patch.stage[0]));
    await this.settled();
  }

  /** The panels have caught up with the running patch. */
  async settled() {
    await this.page.waitForTimeout(300);
    await this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
  }

  saved() {
    return expect(this.page.locator('.saved')).toHaveText('Saved');
  }

  async download() {
    const download = this.page.waitForEvent('download');
    await this.page.keyboard.press('ControlOrMeta+s');
    return readFileSync(await (await download).path());
  }

  async exported() {
    const file = await this.download();
    // A patch that has media comes in a zip.
    return JSON.parse(file.toString('latin1', 0, 2) === 'PK' ? Buffer.from(unzipSync(file)['patch.json']) : file);
  }

  /** The cards on the canvas, with their middles and sockets in the window's pixels. */
  cards() {
    return this.page.locator('.graph').evaluate((canvas) => {
      const { graph, ds } = canvas.data;
      const { left, top } = canvas.getBoundingClientRect();
      return graph.nodes.map(({ id, pos, size, card, inputs, outputs, is_selected: selected }) => {
        const point = ([x, y]) => [
          left + (pos[0] + x + ds.offset[0]) * ds.scale,
          top + (pos[1] + y + ds.offset[1]) * ds.scale,
        ];
        const sockets = Object.fromEntries([...inputs, ...outputs].map((slot) => [slot.name, point(slot.pos)]));
        const head = point([size[0] / 2, 14]);
        const foot = point([size[0] / 2, size[1] - 22]);
        return {
          id,
          title: card.title,
          words: card.lines.join(' '),
          severity: card.notice?.severity,
          selected,
          preview: card.preview && point([card.preview.box[0] + card.preview.box[2] / 2, card.preview.box[1] + 8]),
          foot,
          ...sockets,
          // Body has a socket of this name.
          head,
        };
      });
    });
  }

  /** By id or by title. */
  async card(name) {
    return (await this.cards()).find(({ id, title }) => id === name || title === name);
  }

  async select(name) {
    await this.page.mouse.click(...(await this.card(name)).head);
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 4 });
    await mouse.up();
  }

  async choose(query) {
    await expect(this.page.getByRole('combobox', { name: 'Search nodes' })).toBeFocused();
    await this.page.keyboard.type(query);
    await this.page.keyboard.press('Enter');
  }

  async command(query) {
    await this.page.keyboard.press('ControlOrMeta+p');
    await expect(this.page.getByRole('combobox', { name: 'Search commands' })).toBeFocused();
    await this.page.keyboard.type(`${query}\n`);
  }

  /** The colour of the graph's canvas at a point of the window. */
  ink([x, y]) {
    return this.page.locator('.graph').evaluate(
      (canvas, [left, top]) => {
        const [across, down] = [left, top - canvas.getBoundingClientRect().top].map((part) => part * devicePixelRatio);
        return [...canvas.getContext('2d').getImageData(across, down, 1, 1).data].slice(0, 3);
      },
      [x, y],
    );
  }

  async seriousFaults(within = 'html') {
    const { violations } = await new AxeBuilder({ page: this.page }).include(within).analyze();
    return violations.flatMap(({ id, impact, nodes }) =>
      ['serious', 'critical'].includes(impact) ? `${id}: ${nodes[0].html}` : [],
    );
  }

  /** The picture as the user sees it. */
  async picture() {
    await this.page.locator('.remarks').evaluate((chips) => (chips.style.opacity = '0'));
    const clip = await this.page.locator('.picture canvas').boundingBox();
    return PNG.sync.read(await this.page.screenshot({ clip })).data;
  }

  /** The mean difference from an earlier picture, in 255ths. */
  async change(before) {
    return (await this.picture()).reduce((sum, byte, at) => sum + Math.abs(byte - before[at]), 0) / before.length;
  }
}

export const test = base.extend({
  site: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await listen(folder(process.env.FIELDWORK_APP ?? 'dist/app'), 0, { routes: await bridgeRoutes() });
      await use(site);
      await site.close();
    },
    { scope: 'worker' },
  ],
  editor: async ({ page, site }, use) => {
    const editor = new Editor(page, site.url);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on(
      'console',
      (message) => /Content Security Policy|GL_INVALID/.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      'request',
      (request) =>
        /^(blob:|data:)/.test(request.url()) || request.url().startsWith(editor.url) || faults.push(request.url()),
    );
    await use(editor);
    expect(faults).toEqual([]);
  },
});
