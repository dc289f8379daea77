// Reads a smaller copy of the canvas without waiting for the GPU, as `drawImage` and `toBlob` would.
import type { Size } from '../node/definition';
import type { PassRenderer } from '../runtime/pass-renderer';
import type { ThreeTarget } from './attachments';
import type { ThreeGpu } from './three-gpu';

/**
 * Call it in the task that drew the frame. The copy is no smaller than `least`, unless the canvas is. It arrives with a
 * later frame of `renderer`, or is undefined if the context has been lost.
 */
export function readCanvas(gpu: ThreeGpu, renderer: PassRenderer, least: Size): Promise<ImageData | undefined> {
  const { generation } = gpu;
  const { width, height } = gpu.renderer.domElement;
  const canHalve = (size: Size): boolean => size[0] >= 2 * least[0] && size[1] >= 2 * least[1];
  const half = (size: Size): Size => [Math.ceil(size[0] / 2), Math.ceil(size[1] / 2)];
  // A blit averages only four pixels, so a larger step would skip some.
  let copy = blit(gpu, undefined, canHalve([width, height]) ? half([width, height]) : [width, height]);
  while (canHalve(copy.spec.size)) {
    const larger = copy;
    copy = blit(gpu, larger, half(larger.spec.size));
    larger.dispose();
  }
  const reader = gpu.reader(copy);
  reader.request();
  return new Promise((resolve) => {
    const collect = (): void => {
      const isLost = gpu.generation !== generation;
      const bytes = isLost ? undefined : reader.take(false);
      if (!bytes && !isLost) return;
      renderer.collectors.delete(collect);
      if (!isLost) reader.dispose();
      copy.dispose();
      resolve(bytes && new ImageData(new Uint8ClampedArray(bytes), ...copy.spec.size));
    };
    renderer.collectors.add(collect);
  });
}

/** Without a `source` it copies the canvas, and turns it over, so that rows run downwards as in an image. */
function blit(gpu: ThreeGpu, source: ThreeTarget | undefined, size: Size): ThreeTarget {
  const { renderer } = gpu;
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const target = gpu.target({ size, precision: 'byte' });
  const [width, height] = source?.spec.size ?? [gl.drawingBufferWidth, gl.drawingBufferHeight];
  renderer.setRenderTarget(source?.renderTarget ?? null);
  const from = gl.getParameter(gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  renderer.setRenderTarget(target.renderTarget);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
  const bottom = source ? 0 : size[1];
  gl.blitFramebuffer(0, 0, width, height, 0, bottom, size[0], size[1] - bottom, gl.COLOR_BUFFER_BIT, gl.LINEAR);
  renderer.setRenderTarget(null);
  return target;
}
