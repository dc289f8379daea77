// The goals for a real GPU: four million particles with altitude and pressure, at 1920 × 1080 and 60 frames a second, and
// every example under 4 ms.
import patch from './particles.json';
import { atLeast, atMost, ours } from './race';

const WARM_UP = 30;
const FRAMES = 240;
const EXAMPLES = import.meta.glob('../../patches/*.json', { import: 'default' });
const ASSETS = import.meta.glob('../../patches/assets/*', { import: 'default', query: '?url' });

/** Frames are not waited for one by one, as they are not in a show. */
async function millisecondsAFrame(content) {
  const assets = async (name) => ({ name, url: await ASSETS[`../../patches/assets/${name}`](), release() {} });
  const { gl, frame, scheduler } = await ours(content, { assets });
  const run = (count) => {
    const start = performance.now();
    for (let done = 0; done < count; done++) frame();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return (performance.now() - start) / count;
  };
  run(WARM_UP);
  const milliseconds = run(FRAMES);
  scheduler.dispose();
  gl.getExtension('WEBGL_lose_context').loseContext();
  return milliseconds;
}

export async function goal() {
  const full = { ...structuredClone(patch), stage: [1920, 1080] };
  full.nodes.particles.params.count = 4_000_000;
  const rate = 1000 / (await millisecondsAFrame(full));
  const rows = [atLeast('goal: frames a second, 4,000,000 particles at 1920 × 1080', rate, 60)];
  for (const load of Object.values(EXAMPLES)) {
    const example = await load();
    rows.push(atMost(`goal: a frame of ${example.title}, in ms`, await millisecondsAFrame(example), 4));
  }
  return rows;
}
