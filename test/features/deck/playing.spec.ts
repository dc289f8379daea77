// What a deck puts on the screen and on LEDs, and what it holds meanwhile, with real decoders and textures.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test as base } from '@playwright/test';
import { EXAMPLE_ASSETS, EXAMPLE_FILES } from '../../support/examples';
import { node } from '../../support/nodes';
import { buildSite } from '../../support/site';
import { clip, flat, held, inSlot, patchOf, screen, setOf } from './sets';

const test = base.extend({
  lab: [
    async ({ browser }, use) => {
      const site = await buildSite(`${import.meta.dirname}/lab`);
      const page = await browser.newPage();
      const faults = [];
      page.on('pageerror', (error) => faults.push(error.stack));
      page.on(
        'console',
        (message) => /GL_INVALID|garbage collected/.test(message.text()) && faults.push(message.text()),
      );
      await page.goto(site.url);
      const call =
        (name) =>
        async (...given) => {
          const result = await page.evaluate(([method, values]) => window.lab[method](...values), [name, given]);
          expect(faults.splice(0)).toEqual([]);
          return result;
        };
      const lab = new Proxy({}, { get: (_, name) => (name === 'then' ? undefined : call(name)) });
      for (const [index, name] of ['a', 'b', 'c'].entries()) await lab.addClip(name, index + 1);
      await use(lab);
      await page.close();
      site.close();
    },
    { scope: 'worker' },
  ],
});
test.describe.configure({ mode: 'parallel' });

const SLOW = { tag: '@slow' };
const THREE = { a: clip('a', 1), b: clip('b', 2), c: clip('c', 3) };
const range = (from, to) =>
  Array.from({ length: Math.abs(to - from) + 1 }, (_, at) => from + Math.sign(to - from) * at);
const everyOther = (list) => list.filter((_, at) => at % 2 === 0);
const framesOf = ({ shown }) => shown.map(([, frame]) => frame);
const lastPicture = async (lab, patch, frames = 1) => {
  const { shown, faults } = await lab.render(patch, frames, { keeps: 'picture' });
  expect(faults).toEqual([]);
  return shown[0];
};
const colourAt = (pixels, x, y = 32) => pixels.slice(4 * (128 * y + x), 4 * (128 * y + x) + 3);
const largestDifference = (a, b) => a.reduce((most, byte, at) => Math.max(most, Math.abs(byte - b[at])), 0);

test(
  'a quantised launch shows the first frame in the frame of its beat, with nothing between',
  SLOW,
  async ({ lab }) => {
    await lab.open(setOf(THREE, { slot1: 1, quantise: 'beat' }));
    await lab.frames(10);
    await lab.press('deck.slot1.2');
    // At 120 bpm, frame 30 is the beat.
    const shown = await lab.frames(26);
    expect(shown.slice(0, 19).map(([id]) => id)).toEqual(Array(19).fill(1));
    expect(shown[18]).toEqual([1, 14]);
    expect(shown.slice(19)).toEqual([0, 0, 1, 1, 2, 2, 3].map((frame) => [2, frame]));
  },
);

test(
  'a launch at once shows the first frame in the very next frame, and so does a clip that starts again',
  SLOW,
  async ({ lab }) => {
    await lab.open(setOf({ ...THREE, late: clip('c', 4, { inPoint: 0.7 }) }, { slot1: 1 }));
    for (const [column, first] of [
      [2, [2, 0]],
      [4, [3, 21]],
      [1, [1, 0]],
      [1, [1, 0]],
    ]) {
      await lab.frames(12);
      expect(await lab.pressAndDraw(`deck.slot1.${column}`)).toEqual(first);
    }
    expect(await lab.pressAndDraw('deck.slot1.0')).toEqual([0, 0]);
  },
);

test(
  'with no memory left for first frames, a previewed clip still starts on its first, on the beat',
  SLOW,
  async ({ lab }) => {
    await lab.open(setOf(THREE, { slot1: 1, quantise: 'beat' }), 2 ** 30);
    await lab.preview('deck/b');
    await lab.frames(20);
    await lab.press('deck.slot1.2');
    expect((await lab.frames(10)).slice(-2)).toEqual([
      [1, 14],
      [2, 0],
    ]);
  },
);

test('a live clip loops and bounces without a gap, and never shows a frame out of turn', SLOW, async ({ lab }) => {
  await lab.open(
    setOf({ a: clip('a', 1, { mode: 'bounce' }), b: clip('b', 2, { inPoint: 0.3, outPoint: 0.6 }) }, { slot1: 1 }),
  );
  expect(everyOther((await lab.frames(126)).slice(1)).map(([, frame]) => frame)).toEqual([
    ...range(1, 29),
    ...range(29, 0),
    ...range(0, 3),
  ]);
  await lab.press('deck.slot1.2');
  expect(everyOther(await lab.frames(40)).map(([, frame]) => frame)).toEqual([...range(9, 17), ...range(9, 17), 9, 10]);
});

test('a render plays clips once, backwards, at a speed and stretched to beats', SLOW, async ({ lab }) => {
  const play = async (params, count, more) =>
    framesOf(await lab.render(setOf({ a: clip('a', 1, params) }, { slot1: 1 }, more), count, { fps: 30 }));
  expect(await play({ mode: 'once', inPoint: 0.1, outPoint: 0.2 }, 6)).toEqual([3, 4, 5, 5, 5, 5]);
  expect(await play({ speed: -1 }, 32)).toEqual([...range(29, 0), 29, 28]);
  expect(await play({ speed: 4 }, 9)).toEqual([0, 4, 8, 12, 16, 20, 24, 28, 2]);
  // One beat at 180 bpm is ten frames.
  expect(await play({ beats: 1 }, 12, { tempo: { bpm: 180 } })).toEqual([0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 0, 3]);
});

for (const [name, ...encoding] of [
  ['h264.mp4', '-c:v', 'libx264', '-bf', '3', '-g', '25', '-pix_fmt', 'yuv420p'],
  ['h264.mkv', '-c:v', 'libx264', '-bf', '3', '-pix_fmt', 'yuv420p'],
  ['alpha.webm', '-c:v', 'libvpx-vp9', '-pix_fmt', 'yuva420p'],
  ['hap.mov', '-c:v', 'hap'],
  ['jpeg.mov', '-c:v', 'mjpeg'],
  ['loop.gif'],
])
  test(`ffmpeg’s ${name} plays every frame, there and back, and launches with no compile`, SLOW, async ({ lab }) => {
    const numbered =
      'color=s=128x64:r=25:d=1.6,format=gray,geq=255*mod(floor(if(lt(Y\\,32)\\,N\\,9)/pow(2\\,floor(X/16)))\\,2)';
    const path = test.info().outputPath(name);
    execFileSync('ffmpeg', ['-nostdin', '-v', 'error', '-f', 'lavfi', '-i', numbered, ...encoding, path]);
    await lab.addFile(name, readFileSync(path).toString('base64'));
    const slots = { it: clip(name, 1, { mode: 'bounce' }) };
    const { shown } = await lab.render(setOf(slots, { slot1: 1 }), 82, { fps: 25 });
    // A frame's time is the start of that frame, which on the way back belongs to the one before.
    expect(shown).toEqual([...range(0, 39), ...range(39, 0), 0, 1].map((frame) => [9, frame]));
    await lab.open(setOf(slots));
    const { links } = await lab.status();
    expect(await lab.pressAndDraw('deck.slot1.1')).toEqual([9, 0]);
    await lab.frames(5);
    expect(await lab.status()).toMatchObject({ links, notices: [] });
  });

test('a clip that was filmed upside down is turned the right way up', SLOW, async ({ lab }) => {
  await lab.addClip('turned', 1, { codec: 'vp9', rotation: 180 });
  const { shown } = await lab.render(setOf({ a: clip('turned', 1) }, { slot1: 1 }), 4, { fps: 30 });
  expect(shown.at(-1)).toEqual([0b11000000, 0b10000000]);
});

test('a cued set renders the same twice, each launch on its bar', SLOW, async ({ lab }) => {
  const cues = {
    one: { order: 1, fire: 'deck.slot1.2', follow: 0.3 },
    two: { order: 2, fire: 'deck.column.3', follow: 4, beats: true },
    three: { order: 3, fire: 'deck.slot1.4' },
  };
  const sparks = patchOf({
    points: node('points/emitter', { count: 500 }),
    draw: node('points/draw', {}, { points: 'points' }),
    screen: screen('draw'),
  });
  const set = setOf(
    { ...THREE, d: held(sparks, 4) },
    { quantise: 'bar' },
    { cues, cueList: { start: true }, tempo: { bpm: 240 } },
  );
  const first = await lab.render(set, 60, { fps: 30 });
  const second = await lab.render(set, 60, { fps: 30 });
  expect(first.shown).toEqual([...range(0, 29).map((frame) => [2, frame]), ...range(0, 29).map((frame) => [3, frame])]);
  expect(second).toEqual(first);
  const picture = await lastPicture(lab, set, 150);
  expect(new Set(picture).size).toBeGreaterThan(10);
  expect(await lastPicture(lab, set, 150)).toEqual(picture);
});

test('a layer goes on by itself when each clip ends, past one that is missing', SLOW, async ({ lab }) => {
  const slots = { a: clip('a', 1, { outPoint: 0.1 }), gone: clip('gone', 2), c: clip('c', 5, { outPoint: 0.2 }) };
  const { shown, faults } = await lab.render(setOf(slots, { slot1: 1, advance1: 'in order' }), 11, { fps: 30 });
  expect(shown.map(String)).toEqual(['1,0', '1,1', '1,2', '3,0', '3,1', '3,2', '3,3', '3,4', '3,5', '1,0', '1,1']);
  expect(faults).toEqual(['deck/gone: There is no gone.']);
});

test(
  'launching each slot in turn compiles nothing, and what is idle holds no texture and no decoder',
  SLOW,
  async ({ lab }) => {
    const example = (name) => ({ ...JSON.parse(readFileSync(`patches/${name}.json`, 'utf8')), stage: [128, 64] });
    const shader = patchOf({ isf: node('code/isf'), screen: screen('isf') });
    const patches = [example('tide'), example('carousel'), shader].map((patch, at) => [`p${at}`, held(patch, 4 + at)]);
    const subpatches = example('carousel').subpatches;
    await lab.open(
      setOf({ ...THREE, ...Object.fromEntries(patches) }, { transition: 'fade', duration: 0.05 }, { subpatches }),
    );
    await expect.poll(lab.status).toMatchObject({ decoders: 0, notices: [] });
    const idle = await lab.status();
    for (const column of [1, 2, 3, 4, 5, 6, 1]) {
      await lab.press(`deck.slot1.${column}`);
      await lab.frames(8);
      expect((await lab.status()).textureBytes).toBeGreaterThan(idle.textureBytes);
    }
    await lab.press('deck.column.0');
    await lab.frames(8);
    await expect.poll(lab.status).toMatchObject({ links: idle.links, decoders: 0, textureBytes: idle.textureBytes });
    // One that plays and one that comes in, and for a moment a third, where a clip starts its decoder afresh.
    expect((await lab.status()).mostDecoders).toBeLessThanOrEqual(3);
  },
);

test('slots at fault say so, and launching one leaves the last playing', SLOW, async ({ lab }) => {
  await lab.addFile('junk', Buffer.from('not a clip at all').toString('base64'));
  const slots = {
    a: clip('a', 1),
    junk: clip('junk', 2),
    blind: held(patchOf({ noise: node('generator/noise') }), 3),
    broken: held({ ...flat('#ff0000', 'Broken'), cues: { one: 7 } }, 4),
    stray: { type: 'generator/noise', at: [5, 1] },
  };
  await lab.open(setOf(slots, { slot1: 1 }));
  for (const column of [2, 3, 4, 5]) {
    await lab.press(`deck.slot1.${column}`);
    expect((await lab.frames(3)).map(([id]) => id)).toEqual([1, 1, 1]);
  }
  expect((await lab.status()).notices).toEqual([
    'deck/blind: It has no screen and no lights, and so no picture.',
    'deck/broken: “Broken”: cues.one must be an object.',
    expect.stringMatching(/^deck\/junk: "junk" is damaged, or is not an MP4/),
    expect.stringMatching(/^deck\/stray: Only a clip or a patch/),
  ]);
});

test('clips and patches play on after the context is lost', SLOW, async ({ lab }) => {
  await lab.open(setOf({ a: clip('a', 1), white: held(flat('#ffffff'), 2) }, { slot1: 1 }));
  for (const [column, id] of [
    [1, 1],
    [2, 255],
  ]) {
    await lab.press(`deck.slot1.${column}`);
    await lab.frames(3);
    await lab.loseContext();
    await expect.poll(async () => (await lab.frames(2))[1][0]).toBe(id);
  }
});

test('layers blend, and the crossfader mixes its two sides with no dip', SLOW, async ({ lab }) => {
  const slots = {
    red: held(flat('#c80000'), 1, 1),
    blue: held(flat('#0000c8'), 1, 2),
    green: held(flat('#006400'), 1, 3),
  };
  const colour = async (params) =>
    colourAt(await lastPicture(lab, setOf(slots, { slot1: 1, slot2: 1, ...params })), 64);
  expect(await colour({})).toEqual([0, 0, 200]);
  expect(await colour({ opacity2: 0.25 })).toEqual([150, 0, 50]);
  expect(await colour({ blend2: 'add' })).toEqual([200, 0, 200]);
  const sides = { side1: 'A', side2: 'B', slot3: 1, blend3: 'add' };
  expect(await colour({ ...sides, crossfader: 0 })).toEqual([200, 100, 0]);
  expect(await colour({ ...sides, crossfader: 0.5 })).toEqual([100, 100, 100]);
  expect(await colour({ ...sides, crossfader: 1 })).toEqual([0, 100, 200]);
});

test(
  'a fade and a wipe lead from a patch to a wire, also behind a kaleidoscope and a feedback',
  SLOW,
  async ({ lab }) => {
    const timeline = { tracks: { 'deck.slot1': { keys: { one: { at: 0, value: 1 }, two: { at: 0.1, value: 2 } } } } };
    const nodes = {
      blue: node('generator/constant', { colour: '#0000c8' }),
      across: node('code/expression', { code: 'float(p.x < 0.0)' }),
    };
    const setWith = (params, wires = {}, more = {}) =>
      setOf(
        { red: held(flat('#c80000'), 1) },
        { duration: 0.2, ...params },
        { timeline, wires: { wire1: 'blue', ...wires }, nodes: { ...nodes, ...more } },
      );
    /** The transition begins in frame 6, and is half way in frame 11. */
    const halfWay = async (...given) => {
      const pixels = await lastPicture(lab, setWith(...given), 12);
      return [colourAt(pixels, 20), colourAt(pixels, 108)];
    };
    expect(await halfWay({ transition: 'fade' })).toEqual([
      [100, 0, 100],
      [100, 0, 100],
    ]);
    expect(await halfWay({ transition: 'wipe' })).toEqual([
      [0, 0, 200],
      [200, 0, 0],
    ]);
    expect(await halfWay({ transition: 'wipe' }, { wipe: 'across' })).toEqual([
      [200, 0, 0],
      [0, 0, 200],
    ]);
    const folded = { fold: node('space/kaleidoscope', {}, { source: 'deck' }), screen: screen('fold') };
    expect(await halfWay({ transition: 'fade' }, {}, folded)).toEqual([
      [100, 0, 100],
      [100, 0, 100],
    ]);
    const late = { late: node('image/feedback', { keep: 1 }, { next: 'deck' }), screen: screen('late') };
    expect(colourAt(await lastPicture(lab, setWith({ transition: 'fade' }, {}, late), 13), 20)).toEqual([100, 0, 100]);
    expect(colourAt(await lastPicture(lab, setWith({ transition: 'fade' }), 20), 20)).toEqual([0, 0, 200]);
  },
);

test('LEDs that read a deck directly see its patches and wires in depth', SLOW, async ({ lab }) => {
  const cloud = node('generator/noise', { scale: 3 });
  const lit = (source) => ({ grid: node('layout/grid'), leds: node('output/leds', {}, { source, layout: 'grid' }) });
  const alone = await lab.lights(patchOf({ cloud, ...lit('cloud') }), 3);
  const inner = patchOf({ cloud, screen: screen('cloud') });
  const sets = {
    patch: setOf({ inner: held(inner, 1) }, { slot1: 1 }, { nodes: lit('deck') }),
    'patch with only lights': setOf(
      { inner: held(patchOf({ cloud, ...lit('cloud') }), 1) },
      { slot1: 1 },
      { nodes: lit('deck') },
    ),
    wire: setOf({}, { slot1: 1 }, { wires: { wire1: 'cloud' }, nodes: { cloud, ...lit('deck') } }),
    'deck in a slot': setOf(
      { inner: held(setOf({ inner: held(inner, 1) }, { slot1: 1 }), 1) },
      { slot1: 1 },
      { nodes: lit('deck') },
    ),
    node: patchOf({ inner: held(inner, 1), ...lit('inner') }),
  };
  for (const [name, set] of Object.entries(sets))
    expect(largestDifference(await lab.lights(set, 3), alone), name).toBeLessThanOrEqual(1);
  const flattened = setOf(
    { inner: held(inner, 1) },
    { slot1: 1 },
    { nodes: { held: node('image/raster', {}, { source: 'deck' }), ...lit('held') } },
  );
  expect(largestDifference(await lab.lights(flattened, 3), alone)).toBeGreaterThan(30);
});

test('a scene shows in the frame of its launch, and links nothing then', SLOW, async ({ lab }) => {
  const ball = patchOf({
    shape: node('scene/shape'),
    paint: node('scene/material', { finish: 'unlit', colour: '#ff0000' }, { source: 'shape' }),
    render: node('scene/render', {}, { source: 'paint' }),
    screen: screen('render'),
  });
  await lab.open(setOf({ ball: held(ball, 1) }, { fade: 0 }));
  const { links } = await lab.status();
  expect(colourAt(await lab.pressAndRead('deck.slot1.1'), 64)).toEqual([255, 0, 0]);
  expect((await lab.status()).links).toBe(links);
});

for (const file of EXAMPLE_FILES) {
  const patch = { ...JSON.parse(readFileSync(`patches/${file}`, 'utf8')), stage: [192, 108] };
  if (!Object.values(patch.nodes).some(({ type }) => type === 'output/screen')) continue;
  test(`${file} gives the same pixels alone and in a slot`, SLOW, async ({ lab }) => {
    for (const hash of Object.keys(patch.assets ?? {}))
      await lab.addFile(hash, Buffer.from(await EXAMPLE_ASSETS.get(hash).arrayBuffer()).toString('base64'));
    const alone = await lastPicture(lab, patch, 8);
    expect(new Set(alone).size).toBeGreaterThan(2);
    expect(largestDifference(await lastPicture(lab, inSlot(patch), 8), alone)).toBe(0);
  });
}
