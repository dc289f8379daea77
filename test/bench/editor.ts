// The built editor with twelve previews, against the player, on one patch in windows of one size.
import { folder, listen } from '../../src/core/host/server';
import { atMost, median } from './rows';

const PREVIEWS = 12;
const FRAMES = 90;
const EFFECTS = [
  'space/kaleidoscope',
  'space/transform',
  'colour/levels',
  'colour/palette',
  'colour/hue-saturation',
  'colour/brightness-contrast',
  'colour/tint',
  'colour/invert',
  'colour/posterise',
  'space/mirror',
  'space/repeat',
];

/** Heavy enough without a GPU that the display's own rate hides nothing. */
function patch() {
  const types = ['generator/noise', ...EFFECTS, 'output/screen'];
  const nodes = types.map((type, index) => {
    const rest = index > 0 ? { inputs: { source: `n${index - 1}.out` } } : { params: { kind: 'fractal' } };
    return [`n${index}`, { type, at: [170 * (index % 4), 160 * Math.floor(index / 4)], ...rest }];
  });
  return { format: 'fieldwork', version: 3, title: 'Bench', nodes: Object.fromEntries(nodes) };
}

/** Runs in the page. It notes when the screen is drawn, and in which frames each preview is read back. */
function listenToGl() {
  const gl = WebGL2RenderingContext.prototype;
  const { bindFramebuffer, drawArrays, readPixels } = gl;
  const seen = (window.seen = { frames: [], reads: new Map() });
  let bound = null;
  gl.bindFramebuffer = function (target, buffer) {
    bindFramebuffer.call(this, target, (bound = buffer));
  };
  gl.drawArrays = function (...all) {
    if (!bound) seen.frames.push(performance.now());
    drawArrays.apply(this, all);
  };
  gl.readPixels = function (...all) {
    if (bound) seen.reads.set(bound, [...(seen.reads.get(bound) ?? []), seen.frames.length]);
    readPixels.apply(this, all);
  };
}

async function measure(page, url, previews) {
  await page.evaluate((hidden) => (localStorage['fieldwork/previews-hidden'] = hidden), previews === 0);
  await page.goto(url);
  return page.evaluate(
    async ([wanted, count]) => {
      const { frames, reads } = window.seen;
      const until = async (done) => {
        while (!done()) await new Promise((resolve) => setTimeout(resolve, 200));
      };
      await until(() => frames.length > 20 && [...reads.values()].filter(({ length }) => length > 1).length >= wanted);
      const from = frames.length;
      await until(() => frames.length > from + count);
      const gaps = [...reads.values()].flatMap((at) =>
        [...at, frames.length].flatMap((frame, index) => (frame > from && index > 0 ? frame - at[index - 1] : [])),
      );
      return { milliseconds: (frames[from + count] - frames[from]) / count, longestGap: Math.max(0, ...gaps) };
    },
    [previews, FRAMES],
  );
}

export async function editor(browser) {
  const site = await listen(folder('dist/app'), 0);
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
  // Listening from the start keeps a key press from outrunning the interception.
  page.on('filechooser', () => {});
  try {
    await page.addInitScript(`window.__name = (it) => it; (${listenToGl})()`);
    await page.addInitScript(() => {
      localStorage['fieldwork/open'] ??= '{"id":"1","template":"blank"}';
      // So that the player draws as many pixels as the editor does.
      localStorage['fieldwork/projection'] = '{"resolution":"stage"}';
    });
    await page.goto(site.url);
    await page.locator('.graph').waitFor();
    const chooser = page.waitForEvent('filechooser');
    await page.keyboard.press('ControlOrMeta+o');
    await (
      await chooser
    ).setFiles({
      name: 'bench.json',
      mimeType: 'application/json',
      buffer: Buffer.from(JSON.stringify({ ...patch(), stage: [1024, 576] })),
    });
    await page.waitForFunction(() => document.title.startsWith('Bench'));
    const rounds = [];
    for (let round = 0; round < 5; round++) {
      const player = await measure(page, `${site.url}?play`, 0);
      const shown = await measure(page, site.url, PREVIEWS);
      rounds.push({ player, shown, hidden: await measure(page, site.url, 0) });
    }
    console.error(
      Object.keys(rounds[0])
        .map((name) => `${name} ${median(rounds.map((round) => round[name].milliseconds)).toFixed(1)} ms`)
        .join(', '),
    );
    const ratio = (other) => median(rounds.map((round) => round.shown.milliseconds / round[other].milliseconds));
    return [
      atMost('editor: frame with 12 previews / the player’s', ratio('player'), 1.15),
      atMost('editor: frame with 12 previews / with none', ratio('hidden'), 1.15),
      atMost(
        'editor: most frames between two refreshes of a preview',
        Math.max(...rounds.map(({ shown }) => shown.longestGap)),
        15,
      ),
    ];
  } finally {
    await page.close();
    await site.close();
  }
}
