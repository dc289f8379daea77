// Times contenders against one another. A contender is `{ gl, frame }`, and each frame ends with a readback.
// One without `gl` has finished when its frame returns.
import { FloatType, HalfFloatType, UnsignedByteType, UnsignedIntType } from 'three';
import { catalog } from '../../src/apps/catalog';
import { format } from '../../src/apps/format';
import { assemble } from '../../src/apps/runtime';
import { PendingLoads } from '../../src/core/browser/assets';
import { ThreeGpu } from '../../src/core/gpu/three-gpu';
import { acceptPatch } from '../../src/core/patch/read';
import { standInCamera } from '../../src/features/media/runtime';
import { median } from './rows';

export { atLeast, atMost } from './rows';

const CHANNEL_BYTES = { [UnsignedByteType]: 1, [HalfFloatType]: 2, [FloatType]: 4, [UnsignedIntType]: 4 };
export const pause = () => new Promise((resolve) => setTimeout(resolve));

/** Those that have raced. A browser has room for only a few. */
const contexts = new Set();

export function releaseContexts() {
  for (const gl of contexts) gl?.getExtension('WEBGL_lose_context')?.loseContext();
  contexts.clear();
}

/** A patch in our runtime, driven as the editor drives it. */
export async function ours(patch, { capabilities, before, ...options } = {}) {
  const picture = document.createElement('canvas');
  const gpu = new ThreeGpu(picture);
  Object.assign(gpu.capabilities, capabilities);
  before?.(gpu.renderer.getContext());
  const targets = [];
  const create = gpu.target.bind(gpu);
  gpu.target = (spec) => targets[targets.push(create(spec)) - 1];
  /** What its textures take. Every one has four channels. */
  const bytes = () =>
    targets.reduce(
      (sum, { renderTarget: { width, height, textures } }) =>
        sum + width * height * textures.length * 4 * CHANNEL_BYTES[textures[0].type],
      0,
    );
  const pending = new PendingLoads();
  const parts = { catalog, gpu, picture, pending, camera: () => standInCamera(pending), exact: false };
  const { scheduler, show, features } = assemble({ ...parts, ...options });
  const { ledOutputs } = features.leds;
  // Many frames are drawn in one task, in which a scene would never see its programs finish, and so would stay empty.
  const { sceneProgram } = gpu;
  gpu.sceneProgram = (...given) => Object.assign(sceneProgram(...given), { drawWithoutWaiting: undefined });
  show.open(acceptPatch(patch, 'The benchmark', format));
  await scheduler.preload(() => pending.settled(), pause);
  if (scheduler.diagnostics.length > 0) throw new Error(JSON.stringify(scheduler.diagnostics));
  // It would otherwise bring back a context that has been released.
  picture.addEventListener('webglcontextlost', () => gpu.dispose());
  return {
    gl: gpu.renderer.getContext(),
    gpu,
    scheduler,
    show,
    features,
    ledOutputs,
    bytes,
    frame: () => scheduler.frame(1 / 60),
  };
}

/** Draws a frame, and returns its bytes. */
export function pictureOf({ gl, frame }) {
  frame();
  const bytes = new Uint8Array(gl.drawingBufferWidth * gl.drawingBufferHeight * 4);
  gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return bytes;
}

/** A race between different pictures would mean nothing. `tolerance` is the mean difference, in 255ths. */
export function requireSame(what, a, b, tolerance) {
  const difference = a.reduce((sum, byte, at) => sum + Math.abs(byte - b[at]), 0) / a.length;
  console.info(`${what} differs by ${difference.toFixed(3)} in 255`);
  if (!(difference <= tolerance)) throw new Error(`${what} draws another picture: it differs by ${difference}.`);
}

/** Nor would a race with a blank picture, or with a still one, which we do not draw twice. */
export function requireMoving(what, contender, frames = 5) {
  const first = pictureOf(contender);
  for (let frame = 0; frame < frames; frame++) contender.frame();
  const later = pictureOf(contender);
  if (new Set(later).size < 10 || later.every((byte, at) => byte === first[at]))
    throw new Error(`${what} draws no moving picture.`);
}

/**
 * Contenders take turns, in an order that changes from round to round. Returns a function that gives the median,
 * over the rounds, of one's frame time divided by another's.
 */
export async function race(contenders, { rounds = 21, frames = 20 } = {}) {
  const names = Object.keys(contenders);
  const times = Object.fromEntries(names.map((name) => [name, []]));
  const pixel = new Uint8Array(4);
  for (const { gl } of Object.values(contenders)) contexts.add(gl);
  for (let round = -1; round < rounds; round++) {
    for (const name of round % 2 ? names : names.toReversed()) {
      const { gl, frame } = contenders[name];
      await pause();
      const start = performance.now();
      for (let count = 0; count < frames; count++) {
        frame();
        gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      }
      if (round >= 0) times[name].push((performance.now() - start) / frames);
      if (gl?.isContextLost() || gl?.getError()) throw new Error(`${name} made a WebGL error.`);
    }
  }
  console.info(names.map((name) => `${name} ${median(times[name]).toFixed(2)} ms`).join(', '));
  return (a, b) => median(times[a].map((time, round) => time / times[b][round]));
}

/** Says where one of our frames goes, pass by pass. */
export async function profile(name, { scheduler: { renderer }, frame, gpu }, frames = 7) {
  const timings = new Map();
  renderer.timed = (pass, draw) => timings.set(pass, [...(timings.get(pass) ?? []), gpu.time(draw, true)]);
  for (let count = 0; count < frames; count++) frame();
  renderer.timed = undefined;
  const parts = [];
  for (const [{ target = 'screen' }, waiting] of timings) {
    const times = [];
    for (const timing of waiting) {
      let taken;
      while ((taken = timing()) === undefined) await pause();
      times.push(taken);
    }
    parts.push(`${target} ${median(times).toFixed(1)}`);
  }
  console.info(`${name}, in ms: ${parts.join(', ')}`);
}
