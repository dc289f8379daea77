// A rig that runs scene nodes.
import { defineProcess, scene, SCREEN } from '../../src/core/node';
import { worldOf } from '../../src/features/scene/world';
import { node } from './nodes';
import { rig } from './rig';

export { group, node, shape } from './nodes';

const watcher = defineProcess({
  doc: 'Needs a scene.',
  shows: 'field',
  inputs: { source: scene('It.') },
  outputs: {},
  kernels: [{ writes: SCREEN, glsl: () => 'vec4(0.0)' }],
});

/** Runs the node `it`. `held` is the keys that are down. */
export async function staged(nodes, sections = {}, more = {}) {
  const loading = [];
  const held = new Set();
  const devices = {
    waitFor: (work) => loading.push(work),
    keyboard: () => ({ read: (key) => ({ held: held.has(key) }), dispose: () => {} }),
    pointer: () => ({ read: () => ({ x: 0, y: 0, held: false }), dispose: () => {} }),
    ...more,
  };
  const running = rig(
    { ...nodes, watcher: node('test/watcher', {}, { source: 'it' }) },
    { devices, sections, extra: { 'test/watcher': watcher } },
  );
  running.gpu.reader = () => ({ request: () => {}, take: () => undefined, dispose: () => {} });
  await running.scheduler.preload(
    () => Promise.all(loading),
    async () => {},
  );
  const results = (id = 'it') => running.scheduler.instance(id).results;
  /** Gives a surface the heights that the GPU would, from x and y on its field. */
  const raise = (id, height) => {
    const side = running.scheduler.instance(id).inputs.detail + 1;
    const at = (index) => (2 * index) / (side - 1) - 1;
    const pixels = Float32Array.from({ length: 4 * side ** 2 }, (_, index) =>
      height(at((index >> 2) % side), at(Math.floor(index / 4 / side))),
    );
    running.scheduler.instance(id).process.receive('heights', pixels);
  };
  return {
    ...running,
    held,
    raise,
    results,
    world: () => worldOf(results().out),
    /** What `read` gives after each of some steps. */
    steps: (count, read = results) => Array.from({ length: count }, () => (running.run(), read())),
  };
}
