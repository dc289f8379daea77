// The `lab` fixture: runs patches in a real browser and reads their pixels as floats.
import { test as base, expect as baseExpect } from '@playwright/test';
import { buildSite } from '../site';
import { Picture } from './picture';

export interface Options {
  /** 64 by 32 unless stated. */
  stage?: [number, number];
  /** How many steps to run. The first is at `startSeconds`. */
  frames?: number;
  startSeconds?: number;
  seed?: number;
  /** Node ids after which to force a cut. */
  cut?: 'all' | string[];
  /** Abilities and limits to impose. */
  device?: object;
  /** File contents, by the name that a parameter gives. */
  assets?: Record<string, Buffer>;
  /** Videos play by themselves, as in the editor, instead of being sought to every frame. */
  live?: boolean;
  /** Another screen, or a display of a venue as a file has it. */
  shows?: object;
  /** Diagnostics fail the test, unless it expects them. */
  faulty?: boolean;
}

export function glsl(code) {
  return { type: 'test/glsl', params: { code } };
}

export { node } from '../nodes';

/** For a test that `npm test` leaves to `npm run test:interop`. */
export const SLOW = { tag: '@slow' };

/** `count` points, each made by statements that change `point`, which starts alive at the origin. */
export function glslPoints(count, code, weight = 1) {
  return { type: 'test/points', params: { count, code, weight: String(weight) } };
}

/** Keeps `count` points of a wire in its buffer `kept`, after a rule if one is named. Probe its `out` to run it. */
export function keep(count, points, rules?) {
  return { type: 'test/keep', params: { count }, inputs: { points, ...(rules && { rules }) } };
}

/** The nodes as a patch, with a probe on the field `wire` if one is named. */
export function patchOf(nodes, wire?, stage = [64, 32], points?) {
  const probe = {
    type: 'test/probe',
    inputs: { source: wire },
    params: points ? { points: JSON.stringify(points) } : {},
  };
  return { format: 'fieldwork', version: 3, stage, nodes: wire ? { ...nodes, probe } : nodes };
}

class Lab {
  #patch;

  constructor(readonly page) {}

  call(method, ...args) {
    return this.page.evaluate(([name, values]) => window.lab[name](...values), [method, args]);
  }

  async open(patch, { frames = 1, faulty, assets = {}, ...options }: Options = {}) {
    this.#patch = patch;
    const encoded = Object.fromEntries(Object.entries(assets).map(([name, bytes]) => [name, bytes.toString('base64')]));
    await this.call('open', patch, { ...options, assets: encoded });
    await this.step(frames);
    if (!faulty) baseExpect((await this.status()).diagnostics).toEqual([]);
  }

  /** Every pixel of a field, unclamped. The patch stays open. */
  async picture(nodes, wire, options: Options = {}) {
    await this.open(patchOf(nodes, wire, options.stage), options);
    return this.read();
  }

  /** A field's colours at points `[x, y]` or `[x, y, z]`. */
  async sample(nodes, wire, points, options: Options = {}) {
    await this.open(patchOf(nodes, wire, options.stage, points), options);
    const picture = await this.read();
    return points.map((_, index) => picture.pixel(index, 0));
  }

  /** Edits the running patch. It shows after the next `step`. */
  async edit(change) {
    this.#patch = structuredClone(this.#patch);
    change(this.#patch);
    await this.call('update', this.#patch);
  }

  set(id, params) {
    return this.edit(({ nodes }) => (nodes[id].params = { ...nodes[id].params, ...params }));
  }

  step(frames = 1) {
    return this.call('step', frames);
  }

  /** Waits for the patch's files, and goes back to its start. */
  preload() {
    return this.call('preload');
  }

  fire(id, input) {
    return this.call('fire', id, input);
  }

  status() {
    return this.call('status');
  }

  /** What the probe holds, or any float buffer by its key. */
  async read(key = 'probe.floats') {
    const { width, height, base64 } = await this.call('buffer', key);
    return new Picture(width, height, new Float32Array(Uint8Array.from(Buffer.from(base64, 'base64')).buffer));
  }

  /** The members of a population, by the key of its buffer, such as `particles.crowd`. */
  async points(key) {
    const [look, motion, place] = (await this.call('points', key)).map((base64) => Buffer.from(base64, 'base64'));
    const half = (bits) =>
      (bits >> 15 ? -1 : 1) * 2 ** (Math.max((bits >> 10) & 31, 1) - 25) * ((bits & 1023) + (bits & 0x7c00 ? 1024 : 0));
    return Array.from({ length: place.length / 16 }, (_, index) => {
      const floats = (bytes) => [0, 4, 8, 12].map((offset) => bytes.readFloatLE(16 * index + offset));
      const [x, y, z, life] = floats(place);
      const [vx, vy, vz, age] = floats(motion);
      const colour = [0, 2, 4, 6].map((offset) => half(look.readUInt16LE(16 * index + offset)));
      return {
        x,
        y,
        z,
        vx,
        vy,
        vz,
        life,
        age,
        colour,
        size: floats(look)[2],
        emitter: look.readInt32LE(16 * index + 12),
      };
    });
  }

  /** The canvas itself, in steps of 1/255. */
  async screen() {
    const { width, height, base64 } = await this.call('screen');
    return new Picture(
      width,
      height,
      Float32Array.from(Buffer.from(base64, 'base64'), (byte) => byte / 255),
    );
  }
}

export const test = base.extend({
  lab: [
    async ({ browser }, use) => {
      const site = await buildSite(import.meta.dirname);
      const page = await browser.newPage();
      const errors = [];
      page.on('pageerror', (error) => errors.push(error));
      await page.goto(site.url);
      if (errors.length > 0) throw errors[0];
      await use(new Lab(page));
      await page.close();
      site.close();
    },
    { scope: 'worker' },
  ],
});

export const expect = baseExpect.extend({
  /** For a number, or arrays of them to any depth. */
  toBeNear(received, expected, tolerance = 1e-3) {
    const [got, wanted] = [received, expected].map((value) => [value].flat(Infinity));
    const pass =
      got.length === wanted.length && got.every((value, index) => Math.abs(value - wanted[index]) <= tolerance);
    const message = () =>
      `expected ${JSON.stringify(received)}\n${pass ? 'not ' : ''}to be within ${tolerance} of ${JSON.stringify(expected)}`;
    return { pass, message };
  },
});

/** A `device` without the adjustments that are made for a renderer on the CPU. */
export const AS_GPU = { relayVectors: 0, avoidsHalves: false, anisotropy: 8 };
