// Runs sets in the whole runtime, frame by frame, and reports what is on the canvas.
import { openExact } from '../../../../src/apps/headless/exact';
import { load } from '../../../../src/apps/headless/load';
import { assetFileOf } from '../../../../src/core/browser/asset-file';
import { numberedClip, readNumbers } from '../../../support/numbered-clips';
import { decoders, meterOf } from '../../../support/page-meter';

const files = new Map();
const assets = async (name) => {
  if (!files.has(name)) throw new Error(`There is no ${name}.`);
  return assetFileOf(name, files.get(name));
};
const pause = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));
let running;

async function decoded() {
  const isBusy = () =>
    running.features.deck.runner.holders.some(({ slots }) => [...slots].some(({ player }) => player?.isBusy));
  do await pause(2);
  while (isBusy());
}

function pixelsOf(canvas) {
  const { width, height } = canvas;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, width, height).data;
}

window.lab = {
  async addClip(name, id, options) {
    files.set(name, await numberedClip(id, options));
  },
  addFile(name, base64) {
    files.set(name, new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]));
  },

  /** Opens a patch live, as the player does, and waits until its slots have been rehearsed. */
  async open(patch, keptBytes = 0) {
    running?.scheduler.dispose();
    running?.gpu.dispose();
    running = await load({ patch, seed: 0, assets: [] }, { exact: false, assets });
    running.features.deck.page.counts.keptBytes = keptBytes;
    running.meter = meterOf(running.gpu.renderer.getContext());
    await this.prepare();
    decoders.most = decoders.open;
  },
  /** Lets frames pass in which the clock stands still. */
  async prepare() {
    const { scheduler, features } = running;
    for (let calm = 0; calm < 5; calm = features.deck.runner?.unprepared === 0 && !scheduler.busy ? calm + 1 : 0) {
      scheduler.frame(0);
      await pause(5);
    }
    await decoded();
    scheduler.frame(0);
  },
  /** Returns `[clip, frame]` for each frame. Unless it `hurries`, the decoders get the time that they need before each. */
  async frames(count, hurries = false) {
    const shown = [];
    for (let frame = 0; frame < count; frame++) {
      if (!hurries) await decoded();
      running.scheduler.frame(1 / 60);
      shown.push(readNumbers(running.gpu.renderer.getContext()));
    }
    return shown;
  },
  /** Presses a target, and draws the next frame without letting anything else happen in between. */
  async pressAndDraw(target) {
    running.show.press(target, 1);
    return (await this.frames(1, true))[0];
  },
  /** The same, for the canvas's pixels. */
  pressAndRead(target) {
    running.show.press(target, 1);
    running.scheduler.frame(1 / 60);
    return [...pixelsOf(running.gpu.renderer.domElement)];
  },
  press: (target, value = 1) => running.show.press(target, value),
  preview: (id) => void (running.features.deck.runner.previewed = id),
  loseContext: () => running.gpu.renderer.getContext().getExtension('WEBGL_lose_context').loseContext(),
  status: () => ({
    beat: running.show.tempo.beat,
    links: running.meter.links,
    textureBytes: running.meter.textureBytes,
    decoders: decoders.open,
    mostDecoders: decoders.most,
    notices: running.scheduler.notices().map(({ node, message }) => `${node}: ${message}`),
  }),

  /** An exact run. Returns `[clip, frame]` for each frame, the last picture, and the bytes of each LED output. */
  async render(patch, count, { fps = 60, keeps = 'numbers' } = {}) {
    const run = await openExact({ patch, seed: 3, assets: [] }, assets);
    const shown = [];
    for (let frame = 0; frame < count; frame++) {
      await run.runTo(frame / fps, true);
      const canvas = run.picture();
      if (keeps === 'numbers') shown.push(readNumbers(canvas.getContext('webgl2')));
      else if (frame === count - 1) shown.push([...pixelsOf(canvas)]);
    }
    const faults = run.diagnostics().map(({ node, message }) => `${node}: ${message}`);
    run.dispose();
    return { shown, faults };
  },

  /** The bytes that an LED output is given in the last frame of an exact run. */
  async lights(patch, count) {
    const { scheduler, gpu, pending } = await load({ patch, seed: 3, assets: [] }, { exact: true, assets });
    let bytes;
    scheduler.instance('leds').process.receive = (_, data) => (bytes = [...data]);
    for (let frame = 0; frame < count; frame++) await scheduler.exactFrame(() => pending.settled());
    scheduler.dispose();
    gpu.dispose();
    return bytes;
  },
};
