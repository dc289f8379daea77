// Draws a scene: first what is seen through each portal, inside its stencil, and then the world around them.
import {
  UnsignedByteType,
  Frustum,
  Matrix4,
  PerspectiveCamera,
  Scene as ThreeScene,
  type Mesh,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import type { Matrix, Scene } from '../../../core/node/scene';
import { clamp } from '../../../core/node/values';
import type { Target } from '../../../core/runtime/gpu';
import { FAR_PLANE, NEAR_PLANE, cameraIn } from '../cameras';
import type { SceneCamera } from '../description';
import { poseOf } from '../matrices';
import { worldOf, worldWithin, type World } from '../world';
import type { GpuGeometry } from './geometry';
import { SceneGraph, type GraphResources } from './graph';
import { MaterialCompiler } from './material-compiler';
import { overviewOf } from './overview';
import { ResourceCache } from './resource-cache';
import type { VrSession } from './vr-session';

interface RenderRequest {
  source: Scene;
  camera: Scene;
  overview: boolean;
  headset: VrSession | undefined;
  buffer(key: string): Target | undefined;
}

const EMPTY_SCENE = new ThreeScene();

export class SceneRenderer {
  readonly #renderer: WebGLRenderer;
  readonly #camera = new PerspectiveCamera(1, 1, NEAR_PLANE, FAR_PLANE);
  readonly #geometries = new ResourceCache<GpuGeometry>();
  /**
   * Keyed by the path of portals to each world, so that it keeps its materials and shadows when the viewer goes
   * through.
   */
  readonly #graphs = new ResourceCache<SceneGraph>();

  readonly #compiler: MaterialCompiler;
  /** The last request that was drawn, and the buffers that it read. */
  #shown: { request: RenderRequest; buffers: Set<string> } | undefined;
  /** Whether the draw under way may be given up for want of a program, and whether it has been. */
  #attempt: 'must finish' | 'may give up' | 'given up' = 'must finish';

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.#compiler = new MaterialCompiler(renderer);
    renderer.shadowMap.enabled = renderer.localClippingEnabled = true;
  }

  get isCompiling(): boolean {
    return this.#compiler.isBusy;
  }

  /**
   * Returns whether it drew the request. While that needs programs that are not ready, it draws the last one again if it
   * `mayLag`, or nothing if there was none.
   */
  draw(target: WebGLRenderTarget, request: RenderRequest, mayLag: boolean): boolean {
    const shown = this.#shown;
    const canLag = mayLag && [...(shown?.buffers ?? [])].every((key) => request.buffer(key));
    if (!(canLag && this.#compiler.isBusy)) {
      // It gives up only once in a row, so that a scene which keeps changing is still shown.
      const hasWaited = this.#compiler.finish();
      if (this.#tryDraw(target, request, canLag && !hasWaited)) return true;
    }
    if (shown) this.#tryDraw(target, { ...shown.request, headset: request.headset, buffer: request.buffer }, false);
    else {
      this.#clear(target);
      // Only a render resolves a multisampled target into its texture.
      this.#renderer.render(EMPTY_SCENE, this.#camera);
    }
    return false;
  }

  dispose(): void {
    this.#graphs.dispose();
    this.#geometries.dispose();
  }

  #tryDraw(target: WebGLRenderTarget, request: RenderRequest, mayGiveUp: boolean): boolean {
    const { source, camera: cameraScene, overview, headset } = request;
    const buffers = new Set<string>();
    const buffer = (key: string): Target | undefined => {
      const found = request.buffer(key);
      if (found) buffers.add(key);
      return found;
    };
    const outer = worldOf(source);
    const seen = overview ? overviewOf(outer) : { world: outer, camera: cameraIn(cameraScene, source) };
    const { world, within } = worldWithin(seen.world, seen.camera.within);
    this.#updateCamera(seen.camera, target.width / target.height);
    const shadowMapSize = clamp(2 ** Math.ceil(Math.log2(2.5 * target.height)), 256, 4096);
    const resources: GraphResources = {
      geometries: this.#geometries,
      buffer,
      camera: this.#camera,
      shadowMapSize,
      hasFullLight: target.texture.type !== UnsignedByteType,
    };
    this.#attempt = mayGiveUp ? 'may give up' : 'must finish';
    this.#drawWorld(target, world, within, resources);
    if (this.#hasGivenUp) return false;

    this.#attempt = 'must finish';
    const { eyes = [], rays = [] } = headset?.takeEyes(seen.camera, world) ?? {};
    for (const eye of eyes) {
      this.#placeCamera(eye.matrix);
      this.#camera.projectionMatrixInverse.copy(this.#camera.projectionMatrix.fromArray(eye.projection)).invert();
      this.#drawWorld(eye.target, { ...world, solids: [...world.solids, ...rays] }, within, resources);
    }
    this.#graphs.sweep();
    this.#geometries.sweep();
    this.#shown = { request, buffers };
    return true;
  }

  get #hasGivenUp(): boolean {
    return this.#attempt === 'given up';
  }

  #clear(target: WebGLRenderTarget): void {
    this.#renderer.setRenderTarget(target);
    this.#renderer.setClearColor(0, 0);
    this.#renderer.clear();
  }

  /** Once the draw has been given up, this goes on compiling, so that all the programs are made together. */
  #render(graph: SceneGraph): void {
    const mustCompile = graph.takeMayNeedPrograms() && this.#attempt !== 'must finish';
    if (mustCompile && this.#compiler.start(graph.scene, this.#camera)) this.#attempt = 'given up';
    if (!this.#hasGivenUp) this.#renderer.render(graph.scene, this.#camera);
  }

  #drawWorld(target: WebGLRenderTarget, world: World, within: readonly string[], resources: GraphResources): void {
    const renderer = this.#renderer;
    this.#clear(target);
    renderer.sortObjects = true;
    try {
      this.#drawThroughPortals(world, within, resources);
      const graph = this.#graphAt(within);
      graph.update(
        world,
        world.portals.flatMap(({ mask }) => mask),
        resources,
      );
      this.#render(graph);
    } finally {
      renderer.sortObjects = false;
    }
  }

  #graphAt(path: readonly string[]): SceneGraph {
    return this.#graphs.get(path.join('\n'), () => new SceneGraph());
  }

  #updateCamera({ matrix, lens }: SceneCamera, aspect: number): void {
    Object.assign(this.#camera, { fov: lens, aspect }).updateProjectionMatrix();
    this.#placeCamera(matrix);
  }

  #placeCamera(matrix: Matrix): void {
    const camera = this.#camera;
    const { position, rotation } = poseOf(matrix);
    camera.position.set(...position);
    camera.quaternion.fromArray(rotation);
    camera.updateMatrixWorld();
  }

  #drawThroughPortals({ portals }: World, within: readonly string[], resources: GraphResources): void {
    const renderer = this.#renderer;
    const camera = this.#camera;
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    const visible = portals.flatMap(({ key, mask, beyond }) => {
      const masks = this.#graphAt([...within, key, '/mask']);
      masks.update(undefined, mask, resources);
      const isVisible = masks.scene.children.some(
        (mesh) => !mesh.frustumCulled || frustum.intersectsObject(mesh as Mesh),
      );
      return isVisible ? { masks, beyond, path: key === within.at(-1) ? within.slice(0, -1) : [...within, key] } : [];
    });
    if (visible.length === 0) return;

    const gl = renderer.getContext();
    const { stencil } = renderer.state.buffers;
    stencil.setTest(true);
    stencil.setMask(0xff);
    // Locked, so that no material turns the test off again.
    stencil.setLocked(true);
    try {
      stencil.setOp(gl.KEEP, gl.KEEP, gl.REPLACE);
      for (const [index, { masks }] of visible.entries()) {
        stencil.setFunc(gl.ALWAYS, index + 1, 0xff);
        this.#render(masks);
      }
      renderer.clearDepth();
      stencil.setOp(gl.KEEP, gl.KEEP, gl.KEEP);
      for (const [index, { beyond, path }] of visible.entries()) {
        const graph = this.#graphAt(path);
        graph.update(beyond, [], resources);
        stencil.setFunc(gl.EQUAL, index + 1, 0xff);
        this.#render(graph);
      }
      renderer.clearDepth();
    } finally {
      stencil.setLocked(false);
      stencil.setTest(false);
    }
  }
}
