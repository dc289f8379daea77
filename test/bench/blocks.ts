// The main thread's time for a frame of Tumbling blocks, against the same written directly in three and Rapier.
import patch from '../../patches/tumbling-blocks.json';
import { blocksByHand } from './blocks-by-hand';
import { atMost, ours, pause } from './race';
import { median } from './rows';

/** Small, since only the main thread's time counts. */
const STAGE = [128, 64];
/** The tower stands, is hit and falls. After that the patch winds it back. */
const FRAMES = 450;
const WARM_UP = 10;

async function round() {
  const contenders = [await ours({ ...patch, stage: STAGE }), await blocksByHand(STAGE)];
  const times = [0, 0];
  for (let count = 0; count < FRAMES; count++) {
    await pause();
    // They share three and Rapier, so whichever goes second finds their code in the cache.
    for (const at of count % 2 ? [0, 1] : [1, 0]) {
      const { gl, frame } = contenders[at];
      const start = performance.now();
      frame();
      if (count >= WARM_UP) times[at] += (performance.now() - start) / (FRAMES - WARM_UP);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    }
  }
  const [{ scheduler }, direct] = contenders;
  if (scheduler.result('physics.seconds') < 7) throw new Error('Our physics has not run.');
  if (direct.blocks.filter((block) => block.translation().y < 1).length < 100)
    throw new Error('Their tower has not fallen.');
  for (const { gl } of contenders) gl.getExtension('WEBGL_lose_context').loseContext();
  console.info(`blocks: ours ${times[0].toFixed(2)} ms, direct ${times[1].toFixed(2)} ms`);
  return times[0] / times[1];
}

export async function blocks() {
  const ratios = [await round(), await round(), await round()];
  return [atMost('blocks: the main thread’s time for a frame, ours / direct', median(ratios), 1.25)];
}
