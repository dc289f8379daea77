// The real runtime on a bare page, driven frame by frame from tests.
import '@fontsource-variable/inter';
import { catalog } from '../../../src/apps/catalog';
import { format } from '../../../src/apps/format';
import { assemble } from '../../../src/apps/runtime';
import { PendingLoads } from '../../../src/core/browser/assets';
import { ThreeGpu } from '../../../src/core/gpu/three-gpu';
import { acceptPatch } from '../../../src/core/patch/read';
import { diagnosticsOf } from '../../../src/core/runtime/scheduler';
import { standInCamera } from '../../../src/features/media/runtime';
import { exactView } from '../../../src/features/venue/browser/exact-view';
import { acceptVenue } from '../../../src/features/venue/format';
import { instruments } from './instruments';

const canvas = document.body.appendChild(document.createElement('canvas'));
const gpu = new ThreeGpu(canvas);
const capabilities = structuredClone(gpu.capabilities);
const pending = new PendingLoads();
const everything = new Map([...catalog, ...Object.entries(instruments)]);
let scheduler;
let show;
let ledOutputs;
let screen;
let files;
let view;

const ready = () => scheduler.ready(() => new Promise((resolve) => setTimeout(resolve)));

function readScreen() {
  view?.show();
  const gl = gpu.renderer.getContext();
  screen = new Uint8Array(canvas.width * canvas.height * 4);
  gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, screen);
  const error = gl.getError();
  if (error) throw new Error(`WebGL error ${error}`);
}

function encode(array) {
  return new Uint8Array(array.buffer).toBase64();
}

const page = {
  gpu,

  headers: () => JSON.stringify([...catalog].map(([type, { inputs, outputs }]) => ({ type, inputs, outputs }))),

  async open(patch, { seed, startSeconds, cut, device = {}, assets = {}, live = false, shows }) {
    scheduler?.dispose();
    files = assets;
    Object.assign(gpu.capabilities, capabilities, device, { limits: { ...capabilities.limits, ...device.limits } });
    const source = async (name) => {
      if (!assets[name]) throw new Error(`There is no asset ${name}.`);
      const type = name.endsWith('.svg') ? 'image/svg+xml' : '';
      const url = URL.createObjectURL(new Blob([Uint8Array.fromBase64(assets[name])], { type }));
      return { name, url, release: () => URL.revokeObjectURL(url) };
    };
    const forceCut = (id) => cut === 'all' || (cut ?? []).includes(id);
    const parts = {
      catalog: everything,
      gpu,
      picture: canvas,
      assets: source,
      pending,
      camera: () => standInCamera(pending),
    };
    const running = assemble({ ...parts, exact: !live, seed, startSeconds, forceCut });
    ({ scheduler, show } = running);
    ({ ledOutputs } = running.features.leds);
    const shown = shows?.venue ? { ...shows, venue: acceptVenue(shows.venue, 'The test venue') } : shows;
    view = shown && exactView(shown, patch.stage, scheduler, gpu, everything);
    view?.apply(1);
    show.open(acceptPatch(patch, 'The test patch', format));
    await ready();
  },

  async update(patch) {
    show.update(acceptPatch(patch, 'The test patch', format));
    await ready();
  },

  async step(frames) {
    for (let frame = 0; frame < frames; frame++) await scheduler.exactFrame(() => pending.settled());
    readScreen();
  },

  play(frames, hertz) {
    for (let frame = 0; frame < frames; frame++) scheduler.frame(1 / hertz);
    readScreen();
  },

  fire: (node, input) => scheduler.instance(node).fire(input, 1),

  provide: (name, base64) => void (files[name] = base64),

  notice: (node) => scheduler.instance(node).notice(),

  /** An LED output's positions, the colours of its twin, and the frame of each stream. */
  leds(node) {
    const output = ledOutputs.outputs.get(node);
    return {
      positions: [...output.layout.positions],
      sent: [...output.sent()],
      frames: output.links.map(({ frame }) => [...frame]),
      current: output.current,
    };
  },

  preload: () =>
    scheduler.preload(
      () => pending.settled(),
      () => new Promise((resolve) => setTimeout(resolve)),
    ),

  press: (target, value = 1) => show.press(target, value),

  restart: () => scheduler.restart(),

  results: (node) => scheduler.instance(node).results,

  screen: () => ({ width: canvas.width, height: canvas.height, base64: encode(screen) }),

  buffer(key) {
    const { renderTarget } = scheduler.renderer.targets.reading(key);
    const { width, height } = renderTarget;
    const floats = new Float32Array(width * height * 4);
    gpu.renderer.readRenderTargetPixels(renderTarget, 0, 0, width, height, floats);
    return { width, height, base64: encode(floats) };
  },

  /** The bits of a population, texture after texture. */
  points(key) {
    const { renderTarget, spec } = scheduler.renderer.targets.reading(key);
    const { width, height } = renderTarget;
    const gl = gpu.renderer.getContext();
    gpu.renderer.setRenderTarget(renderTarget);
    return [2, 1, 0].map((part) => {
      const bits = new Uint32Array(width * height * 4);
      gl.readBuffer(gl.COLOR_ATTACHMENT0 + part);
      gl.readPixels(0, 0, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, bits);
      return encode(bits.slice(0, 4 * spec.points));
    });
  },

  status: () => ({
    diagnostics: diagnosticsOf(scheduler),
    passes: scheduler.plan?.passes.map(({ nodes, reason }) => ({ nodes, reason })),
    compiled: scheduler.renderer.programs.compiled,
    textures: gpu.renderer.info.memory.textures,
    programs: gpu.renderer.info.programs.length,
    draws: gpu.renderer.info.render.frame,
  }),
};

Object.assign(window, { lab: page });
