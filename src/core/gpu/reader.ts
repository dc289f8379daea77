// Reads a target back through a ring of pixel buffers, which the caller polls. three's own asynchronous read stalls in
// a hidden tab.
import type { Readback } from '../node/definition';
import type { Reader } from '../runtime/gpu';
import { UnsignedByteType, type WebGLRenderer, type WebGLRenderTarget } from './three';

const RING_SIZE = 3;

const unflushed = new WeakSet<WebGL2RenderingContext>();

/** One flush serves all the requests of a frame. */
function flushSoon(gl: WebGL2RenderingContext): void {
  if (unflushed.has(gl)) return;
  unflushed.add(gl);
  queueMicrotask(() => {
    unflushed.delete(gl);
    gl.flush();
  });
}

export class RingReader implements Reader {
  readonly #renderer: WebGLRenderer;
  readonly #gl: WebGL2RenderingContext;
  readonly #target: WebGLRenderTarget;
  readonly #data: Readback;
  readonly #free: WebGLBuffer[];
  readonly #inFlight: { buffer: WebGLBuffer; fence: WebGLSync }[] = [];

  constructor(renderer: WebGLRenderer, target: WebGLRenderTarget) {
    const gl = (this.#gl = renderer.getContext() as WebGL2RenderingContext);
    this.#renderer = renderer;
    this.#target = target;
    this.#data = new (target.texture.type === UnsignedByteType ? Uint8Array : Float32Array)(
      4 * target.width * target.height,
    );
    this.#free = Array.from({ length: RING_SIZE }, () => gl.createBuffer());
  }

  /** While the GPU is a whole ring behind, a request is dropped rather than queued. */
  request(): void {
    const gl = this.#gl;
    const buffer = this.#free.pop();
    if (!buffer) return;
    this.#renderer.setRenderTarget(this.#target);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, this.#data.byteLength, gl.STREAM_READ);
    gl.readPixels(
      0,
      0,
      this.#target.width,
      this.#target.height,
      gl.RGBA,
      this.#data instanceof Uint8Array ? gl.UNSIGNED_BYTE : gl.FLOAT,
      0,
    );
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    this.#inFlight.push({ buffer, fence: gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0) as WebGLSync });
    flushSoon(gl);
  }

  take(waits: boolean): Readback | undefined {
    const gl = this.#gl;
    const last = this.#inFlight.findLastIndex(
      ({ fence }) => waits || gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED,
    );
    const done = this.#inFlight.splice(0, last + 1);
    const newest = done.at(-1);
    if (!newest) return undefined;
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, newest.buffer);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, this.#data);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    for (const { buffer, fence } of done) {
      gl.deleteSync(fence);
      this.#free.push(buffer);
    }
    return this.#data;
  }

  dispose(): void {
    for (const { fence } of this.#inFlight) this.#gl.deleteSync(fence);
    for (const buffer of [...this.#free, ...this.#inFlight.map((read) => read.buffer)]) this.#gl.deleteBuffer(buffer);
  }
}
