// The page's side of the HAP suite: reads, unpacks and uploads every frame of a file.
import { assetFileOf } from '../../src/core/browser/asset-file';
import { ThreeGpu } from '../../src/core/gpu/three-gpu';
import { readVideoTrack } from '../../src/features/media/browser/tracks';

/** The GPU's own work is waited for between frames, and is not counted. */
export async function hapMilliseconds(file, isBackwards) {
  const gpu = new ThreeGpu(document.createElement('canvas'));
  const { frames } = await readVideoTrack(assetFileOf(file.name, file), gpu.renderer, false);
  const first = await frames.decode(0);
  const texture = first.createTexture();
  texture.upload({ source: first });
  let total = 0;
  for (const index of isBackwards ? [...frames.starts.keys()].toReversed() : frames.starts.keys()) {
    gpu.finish();
    const start = performance.now();
    texture.upload({ source: await frames.decode(index) });
    total += performance.now() - start;
  }
  frames.close();
  gpu.dispose();
  return total / frames.starts.length;
}
