// One stay in a headset, through WebXR. It paces the page's frames, and shows each eye's picture after each.
import { BufferGeometry, Camera, GLSL3, Mesh, RawShaderMaterial, WebGLRenderTarget, type WebGLRenderer } from 'three';
import type { PacingDisplay } from '../../../core/browser/ticker';
import type { ThreeGpu } from '../../../core/gpu/three-gpu';
import type { Matrix } from '../../../core/node/scene';
import type { Master } from '../../../core/show/master';
import { FAR_PLANE, NEAR_PLANE } from '../cameras';
import type { SceneCamera, Wand } from '../description';
import type { Tracking } from '../devices';
import { column, addScaled, multiply, transformMatrix, unscaled } from '../matrices';
import { firstHit } from '../rays';
import { shapeMesh } from '../shapes';
import type { PlacedSolid, World } from '../world';

export interface Eye {
  target: WebGLRenderTarget;
  matrix: Matrix;
  projection: Matrix;
}

/** The places of the buttons in WebXR's "xr-standard" gamepad layout. The thumbstick is axes 2 and 3. */
const BUTTONS = { trigger: 0, grip: 1, stick: 3, lower: 4, upper: 5 };
/** How long a wand's ray is drawn where it meets nothing. */
const RAY_LENGTH = 30;
const RAY_MESH = shapeMesh({ shape: 'box', detail: 1, thickness: 0, bevel: [0, 0, 0] });
const RAY_MATERIAL: PlacedSolid['material'] = {
  is: 'material',
  key: '/ray',
  finish: 'unlit',
  blend: 'over',
  sides: 'outside',
  colour: [1, 1, 1, 0.7],
  buffer: '',
  plain: [1, 1, 1, 1],
  tiles: 1,
  glow: 0,
  roughness: 1,
  metal: 0,
};

const VERTEX = `out vec2 uv;
void main() {
  uv = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
  gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}`;

const FRAGMENT = `precision highp float;
uniform sampler2D picture;
uniform float level;
in vec2 uv;
out vec4 result;
void main() {
  result = vec4(texture(picture, uv).rgb * level, 1.0);
}`;

export async function startVr(session: XRSession, gpu: ThreeGpu, master: Master): Promise<VrSession> {
  const gl = gpu.renderer.getContext();
  // Where the headset hangs on another GPU, this loses the context, which comes back on that one.
  await gl.makeXRCompatible();
  while (gpu.lost) await new Promise((resolve) => setTimeout(resolve, 50));
  // The eyes are drawn into targets of their own, which have depth and several samples.
  const layer = new XRWebGLLayer(session, gl, { antialias: false, depth: false, alpha: false });
  await session.updateRenderState({ baseLayer: layer, depthNear: NEAR_PLANE, depthFar: FAR_PLANE });
  return new VrSession(session, layer, await session.requestReferenceSpace('local'), gpu.renderer, master);
}

export class VrSession implements PacingDisplay {
  readonly document: PacingDisplay['document'];
  readonly performance = performance;
  /** The key of the viewer through which the headset last looked. */
  viewer: string | undefined;
  #tracking: Tracking | undefined;
  readonly #session: XRSession;
  readonly #layer: XRWebGLLayer;
  readonly #space: XRReferenceSpace;
  readonly #renderer: WebGLRenderer;
  readonly #master: Master;
  readonly #targets: WebGLRenderTarget[] = [];
  /** Stands for the headset's own framebuffer. */
  readonly #output = Object.assign(new WebGLRenderTarget(1, 1), { isXRRenderTarget: true });
  readonly #uniforms = { picture: { value: null as unknown }, level: { value: 1 } };
  readonly #copy = new Mesh(
    new BufferGeometry(),
    new RawShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      glslVersion: GLSL3,
      uniforms: this.#uniforms,
      depthTest: false,
    }),
  );
  readonly #camera = new Camera();
  /** The eyes of the frame that is under way, until they have been drawn. */
  #dueViews: readonly XRView[] = [];

  constructor(
    session: XRSession,
    layer: XRWebGLLayer,
    space: XRReferenceSpace,
    renderer: WebGLRenderer,
    master: Master,
  ) {
    this.#session = session;
    this.#layer = layer;
    this.#space = space;
    this.#renderer = renderer;
    this.#master = master;
    // A headset that is put down asks for no frames, and the show must go on.
    this.document = {
      get hidden(): boolean {
        return session.visibilityState === 'hidden';
      },
    };
    this.#copy.frustumCulled = false;
    this.#copy.geometry.setDrawRange(0, 3);
  }

  /** Wands count only while the wearer sees the scene, or a stick that was pushed would walk on for ever. */
  get tracking(): Tracking | undefined {
    const tracking = this.#tracking;
    return tracking && this.#session.visibilityState !== 'visible' ? { ...tracking, wands: [] } : tracking;
  }

  /** If the scene is not drawn in a frame, nothing is handed over, and the headset turns the last one with the head. */
  requestAnimationFrame(callback: (now: number) => void): void {
    this.#session.requestAnimationFrame((_, frame) => {
      const pose = frame.getViewerPose(this.#space);
      const head = pose ? [...pose.transform.matrix] : this.#tracking?.head;
      this.#tracking = head && { head, wands: pose ? this.#readWands(frame) : [] };
      this.#dueViews = pose?.views ?? [];
      callback(performance.now());
      if (pose && this.#dueViews.length === 0) this.#present(pose.views);
      this.#dueViews = [];
    });
  }

  /** Returns the eyes that are to be drawn now, once in each frame, and the wands' rays to add to the world. */
  takeEyes(camera: SceneCamera, world: World): { eyes: Eye[]; rays: PlacedSolid[] } {
    const views = this.#dueViews;
    this.#dueViews = [];
    this.viewer = camera.viewer?.key;
    // The viewer has the head as of its last step, and the eyes are newer than that.
    const origin = multiply(unscaled(camera.matrix), camera.viewer?.tracking);
    const eyes = views.map((view, index) => {
      const { width = 1, height = 1 } = this.#layer.getViewport(view) ?? {};
      const target = (this.#targets[index] ??= new WebGLRenderTarget(1, 1, {
        samples: 4,
        stencilBuffer: true,
        resolveDepthBuffer: false,
      }));
      target.setSize(Math.max(1, width), Math.max(1, height));
      return { target, matrix: multiply(origin, view.transform.matrix), projection: view.projectionMatrix };
    });
    const wands = views.length > 0 ? (this.tracking?.wands ?? []) : [];
    return { eyes, rays: wands.map(({ matrix }) => rayOf(multiply(origin, matrix), world)) };
  }

  end(): void {
    this.#session.end().catch(() => {});
  }

  dispose(): void {
    for (const owned of [...this.#targets, this.#copy.geometry, this.#copy.material]) owned.dispose();
  }

  #readWands(frame: XRFrame): Wand[] {
    return [...this.#session.inputSources].flatMap(({ targetRaySpace, handedness, gamepad }) => {
      const pose = frame.getPose(targetRaySpace, this.#space);
      if (!pose) return [];
      const held = Object.entries(BUTTONS).map(([name, index]) => [name, gamepad?.buttons[index]?.pressed === true]);
      const [, , right = 0, back = 0] = gamepad?.axes ?? [];
      return {
        side: handedness === 'left' ? 'left' : 'right',
        matrix: [...pose.transform.matrix],
        held: Object.fromEntries(held) as Wand['held'],
        stick: [right ?? 0, -(back ?? 0)],
      };
    });
  }

  #present(views: readonly XRView[]): void {
    // three.js leaves the method out of its types, though its own WebXR code depends on it.
    const renderer = this.#renderer as WebGLRenderer & {
      setRenderTargetFramebuffer(target: WebGLRenderTarget, framebuffer: unknown): void;
    };
    const {
      level,
      state: { blackout },
    } = this.#master;
    this.#uniforms.level.value = blackout ? 0 : level;
    renderer.setRenderTargetFramebuffer(this.#output, this.#layer.framebuffer);
    for (const [index, view] of views.entries()) {
      const { x = 0, y = 0, width = 0, height = 0 } = this.#layer.getViewport(view) ?? {};
      this.#output.viewport.set(x, y, width, height);
      this.#uniforms.picture.value = this.#targets[index]?.texture;
      renderer.setRenderTarget(this.#output);
      renderer.render(this.#copy, this.#camera);
    }
    renderer.setRenderTarget(null);
  }
}

function rayOf(wand: Matrix, { solids }: World): PlacedSolid {
  const from = column(wand, 3);
  const length = RAY_LENGTH * (firstHit(solids, from, addScaled(from, column(wand, 2), -RAY_LENGTH)) ?? 1);
  return {
    part: { is: 'solid', key: '/ray', mesh: RAY_MESH, colour: [1, 1, 1, 1] },
    matrix: multiply(wand, transformMatrix([0, 0, -length / 2], [0, 0, 0], [0.004, 0.004, length])),
    material: RAY_MATERIAL,
    clips: [],
  };
}
