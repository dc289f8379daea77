// The goal for a real GPU: four million particles with altitude and pressure, at 1920 × 1080 and 60 frames a second.
import patch from './particles.json';
import { atLeast, ours } from './race';

const WARM_UP = 30;
const FRAMES = 240;

export async function goal() {
  const full = { ...structuredClone(patch), stage: [1920, 1080] };
  full.nodes.particles.params.count = 4_000_000;
  const { gl, frame } = await ours(full);
  const run = (frames) => {
    const start = performance.now();
    for (let count = 0; count < frames; count++) frame();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return (1000 * frames) / (performance.now() - start);
  };
  run(WARM_UP);
  return [atLeast('goal: frames a second, 4,000,000 particles at 1920 × 1080', run(FRAMES), 60)];
}
