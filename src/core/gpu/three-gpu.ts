// The GPU, through three's WebGL2 renderer.
import type { DeviceLimits } from '../compile/plan';
import type { BufferSpec, Size, Framing } from '../node/definition';
import type { Picture } from '../node/devices';
import { Refusal } from '../patch/refusal';
import type { Gpu, PictureTexture, Program, ProgramSpec, Reader, Target, Timing } from '../runtime/gpu';
import { drawInParts, type ThreeTarget } from './attachments';
import { fenceIn, whenFinished } from './fence';
import { capabilitiesOf, createRenderTarget, type Capabilities } from './formats';
import { floatsTexture, imageTexture } from './pictures';
import { ThreeProgram } from './program';
import { RingReader } from './reader';
import { WebGLRenderer } from './three';

const RESTORE_MILLISECONDS = 500;

export class ThreeGpu implements Gpu {
  generation = 0;
  readonly renderer: WebGLRenderer;
  readonly capabilities: Capabilities;
  /** A feature sets this. The core does not know how a scene is drawn. */
  sceneProgram = (_framing: Framing, _identity: string): Program => {
    throw new Error('This page cannot draw scenes.');
  };
  readonly #gl: WebGL2RenderingContext;
  /** True from the loss of the context until three has set itself up in the restored one. */
  #awaitsRestore = false;
  #disposed = false;
  #lastTimed: Promise<number> | undefined;

  constructor(canvas: HTMLCanvasElement, keepsAlpha = false) {
    const gl = canvas.getContext('webgl2', {
      alpha: keepsAlpha,
      antialias: false,
      depth: false,
      powerPreference: 'high-performance',
    });
    if (!gl) {
      throw new Refusal(
        'Fieldwork needs WebGL2, and this browser does not offer it. Turn on hardware acceleration in its settings, or use a current Chrome, Edge, Firefox or Safari.',
      );
    }
    this.#gl = gl;
    this.capabilities = capabilitiesOf(gl);
    this.renderer = new WebGLRenderer({ canvas, context: gl, depth: false, alpha: true });
    this.renderer.autoClear = false;
    this.renderer.sortObjects = false;
    const loseContext = gl.getExtension('WEBGL_lose_context');
    canvas.addEventListener('webglcontextlost', () => {
      this.#awaitsRestore = true;
      this.generation++;
      // A browser brings back a context that the driver took, but not one that it was told to drop.
      setTimeout(() => this.#awaitsRestore && !this.#disposed && loseContext?.restoreContext(), RESTORE_MILLISECONDS);
    });
    canvas.addEventListener('webglcontextrestored', () => {
      // Asking for the extensions is what turns them on again.
      capabilitiesOf(gl);
      this.#awaitsRestore = false;
    });
  }

  dispose(): void {
    this.#disposed = true;
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  get limits(): DeviceLimits {
    return this.capabilities.limits;
  }

  get lost(): boolean {
    return this.#awaitsRestore || this.#gl.isContextLost();
  }

  resize([width, height]: Size): void {
    const canvas = this.renderer.domElement;
    if (canvas.width !== width || canvas.height !== height) this.renderer.setSize(width, height, false);
  }

  program(spec: ProgramSpec): Program {
    if (spec.drawing.kind === 'scene') return this.sceneProgram(spec.drawing.framing, spec.drawing.identity);
    const createScratch = (like: BufferSpec | undefined): Target =>
      this.target({ precision: 'byte', ...like, size: [1, 1], layers: like?.layers && 1 });
    return new ThreeProgram(this.renderer, createScratch, spec, this.capabilities.relayVectors);
  }

  reader(target: Target): Reader {
    return new RingReader(this.renderer, (target as ThreeTarget).renderTarget);
  }

  target(spec: BufferSpec): ThreeTarget {
    const renderTarget = createRenderTarget(spec, this.capabilities);
    this.renderer.initRenderTarget(renderTarget);
    return {
      spec,
      renderTarget,
      parts: spec.points && !this.capabilities.drawsWholePoints ? [[0, 1], [2]] : undefined,
      handle: spec.points ? renderTarget.textures : renderTarget.texture,
      dispose: () => renderTarget.dispose(),
    };
  }

  picture({ source }: Picture): PictureTexture {
    return 'floats' in source ? floatsTexture() : imageTexture(this.renderer);
  }

  /** Waits until everything asked for has been drawn. A live frame waits only while a pass is being timed. */
  finish(): void {
    const gl = this.#gl;
    this.renderer.setRenderTarget(null);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }

  fence(): () => boolean {
    return fenceIn(this.renderer);
  }

  time(draw: () => void, mayWait: boolean): Timing {
    const gl = this.#gl;
    const timer = gl.getExtension('EXT_disjoint_timer_query_webgl2');
    if (!timer && !mayWait) return this.#timeByFences(draw);
    if (!timer) {
      this.finish();
      const start = performance.now();
      draw();
      this.finish();
      const taken = performance.now() - start;
      return () => taken;
    }
    const query = gl.createQuery();
    gl.beginQuery(timer.TIME_ELAPSED_EXT, query);
    draw();
    gl.endQuery(timer.TIME_ELAPSED_EXT);
    return () => {
      if (gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE) === false) return undefined;
      const nanoseconds = gl.getParameter(timer.GPU_DISJOINT_EXT) ? null : gl.getQueryParameter(query, gl.QUERY_RESULT);
      gl.deleteQuery(query);
      return nanoseconds === null ? NaN : nanoseconds / 1e6;
    };
  }

  /** This is good only to a few milliseconds. */
  #timeByFences(draw: () => void): Timing {
    const start = whenFinished(this.renderer, this.#lastTimed);
    draw();
    const end = (this.#lastTimed = whenFinished(this.renderer, start));
    let taken: number | undefined;
    void Promise.all([start, end]).then(([from, to]) => (taken = to - from));
    return () => taken;
  }

  show(target: Target): void {
    const gl = this.#gl;
    const [width, height] = target.spec.size;
    // Chromium does not count a blit as drawing, and would wipe it before anyone could copy the canvas.
    this.clear(undefined);
    this.renderer.setRenderTarget((target as ThreeTarget).renderTarget);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    this.renderer.setRenderTarget(null);
  }

  clear(target: Target | undefined): void {
    this.renderer.setClearColor(0, target ? 0 : 1);
    for (let layer = 0; layer < (target?.spec.layers ?? 1); layer++) {
      this.renderer.setRenderTarget((target as ThreeTarget | undefined)?.renderTarget ?? null, layer);
      if (!target?.spec.points) this.renderer.clear(true, target?.spec.depth === true, false);
      else
        drawInParts(this.renderer, target, () =>
          [0, 1, 2].forEach((at) => this.#gl.clearBufferuiv(this.#gl.COLOR, at, [0, 0, 0, 0])),
        );
    }
  }
}
