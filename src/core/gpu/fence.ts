// Tells when the GPU has caught up, without waiting for it.
import type { WebGLRenderer } from './three';

/** Returns a function that tells whether everything submitted so far has finished, or been lost with its context. */
export function fenceIn(renderer: WebGLRenderer): () => boolean {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  let sync = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  return () => {
    if (!sync || !gl.isSync(sync)) return true;
    if (gl.getSyncParameter(sync, gl.SYNC_STATUS) === gl.UNSIGNALED) return false;
    gl.deleteSync(sync);
    sync = null;
    return true;
  };
}

/** How often a fence is looked at while a pass is being timed by it. */
const POLL_MILLISECONDS = 2;

/** Resolves to the time at which the GPU finished everything submitted so far. It starts to look once `earlier` has. */
export async function whenFinished(renderer: WebGLRenderer, earlier: Promise<unknown> | undefined): Promise<number> {
  const isDone = fenceIn(renderer);
  await earlier;
  while (!isDone()) await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  return performance.now();
}
