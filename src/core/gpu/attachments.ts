// Drawing into other sets of textures than three's own framebuffers hold: part of a target, or two targets at once.
import type { Target } from '../runtime/gpu';
import type { WebGLRenderer, WebGLRenderTarget } from './three';

export interface ThreeTarget extends Target {
  readonly renderTarget: WebGLRenderTarget;
  /** The groups of its textures that are drawn into one after the other, if the device cannot take them all at once. */
  readonly parts?: readonly (readonly number[])[];
}

/** By first and second target. Each lasts until either of its targets is disposed of. */
const pairFramebuffers = new WeakMap<WebGLRenderTarget, Map<WebGLRenderTarget, WebGLFramebuffer>>();

/**
 * Calls `draw` once for each of the target's `parts`, or just once if it has none. The target must be bound already.
 */
export function drawInParts(renderer: WebGLRenderer, target: Target | undefined, draw: () => void): void {
  const { parts, renderTarget } = (target ?? {}) as Partial<ThreeTarget>;
  if (!parts || !renderTarget) return draw();
  for (const part of parts) {
    for (const [at, texture] of renderTarget.textures.entries())
      attach(renderer, at, part.includes(at) ? texture : undefined);
    draw();
  }
}

/** Binds a framebuffer that holds the textures of both targets, in place of the first's own, which must be bound. */
export function bindPair(renderer: WebGLRenderer, first: WebGLRenderTarget, second: WebGLRenderTarget): void {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const bySecond = pairFramebuffers.get(first) ?? new Map<WebGLRenderTarget, WebGLFramebuffer>();
  const framebuffer = bySecond.get(second) ?? gl.createFramebuffer();
  renderer.state.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  if (bySecond.has(second)) return;

  pairFramebuffers.set(first, bySecond.set(second, framebuffer));
  const release = (): void => {
    bySecond.delete(second);
    gl.deleteFramebuffer(framebuffer);
    for (const target of [first, second]) target.removeEventListener('dispose', release);
  };
  for (const [at, target] of [first, second].entries()) {
    attach(renderer, at, target.texture);
    target.addEventListener('dispose', release);
  }
  gl.drawBuffers([gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1]);
}

function attach(renderer: WebGLRenderer, at: number, texture: unknown): void {
  const gl = renderer.getContext();
  const { __webglTexture: handle = null } = (texture ? renderer.properties.get(texture) : {}) as {
    __webglTexture?: WebGLTexture;
  };
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + at, gl.TEXTURE_2D, handle, 0);
}
