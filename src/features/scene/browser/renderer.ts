// Draws a scene: first what is seen through each portal, inside its stencil, and then the world around them.
import { Frustum, Matrix4, PerspectiveCamera, type Mesh, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import type { Scene } from '../../../core/node/scene';
import { clamp } from '../../../core/node/values';
import type { Target } from '../../../core/runtime/gpu';
import { FURTHEST, NEAREST, cameraIn } from '../cameras';
import type { SceneCamera } from '../description';
import { poseOf } from '../matrices';
import { worldOf, worldWithin, type World } from '../world';
import type { GpuGeometry } from './geometry';
import { SceneGraph, type GraphResources } from './graph';
import { overviewOf } from './overview';
import { ResourceCache } from './resource-cache';

export interface RenderRequest {
  source: Scene;
  camera: Scene;
  overview: boolean;
  buffer(key: string): Target | undefined;
}

export class SceneRenderer {
  readonly #renderer: WebGLRenderer;
  readonly #camera = new PerspectiveCamera(1, 1, NEAREST, FURTHEST);
  readonly #shapes = new ResourceCache<GpuGeometry>();
  /** By the way to their world, so that each keeps its materials and shadows when the viewer goes through. */
  readonly #sets = new ResourceCache<SceneGraph>();

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    renderer.shadowMap.enabled = renderer.localClippingEnabled = true;
  }

  draw(target: WebGLRenderTarget, { source, camera: eye, overview, buffer }: RenderRequest): void {
    const renderer = this.#renderer;
    const outer = worldOf(source);
    const seen = overview ? overviewOf(outer) : { world: outer, camera: cameraIn(eye, source) };
    const { world, within } = worldWithin(seen.world, seen.camera.within);
    this.#aim(seen.camera, target.width / target.height);
    const texels = clamp(2 ** Math.ceil(Math.log2(2.5 * target.height)), 256, 4096);
    const supplies: GraphResources = { shapes: this.#shapes, buffer, camera: this.#camera, texels };

    renderer.setRenderTarget(target);
    renderer.setClearColor(0, 0);
    renderer.sortObjects = true;
    try {
      renderer.clear();
      this.#drawBeyond(world, within, supplies);
      const set = this.#set(within);
      set.arrange(
        world,
        world.portals.flatMap(({ mask }) => mask),
        supplies,
      );
      renderer.render(set.scene, this.#camera);
    } finally {
      renderer.sortObjects = false;
    }
    this.#sets.sweep();
    this.#shapes.sweep();
  }

  dispose(): void {
    this.#sets.dispose();
    this.#shapes.dispose();
  }

  #set(way: readonly string[]): SceneGraph {
    return this.#sets.get(way.join('\n'), () => new SceneGraph());
  }

  #aim({ matrix, lens }: SceneCamera, aspect: number): void {
    const camera = Object.assign(this.#camera, { fov: lens, aspect });
    const { move, turn } = poseOf(matrix);
    camera.position.set(...move);
    camera.quaternion.fromArray(turn);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  #drawBeyond({ portals }: World, within: readonly string[], supplies: GraphResources): void {
    const renderer = this.#renderer;
    const camera = this.#camera;
    const view = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    const open = portals.flatMap(({ key, mask, beyond }) => {
      const masks = this.#set([...within, key, '/mask']);
      masks.arrange(undefined, mask, supplies);
      const shows = masks.scene.children.some((mesh) => !mesh.frustumCulled || view.intersectsObject(mesh as Mesh));
      return shows ? { masks, beyond, way: key === within.at(-1) ? within.slice(0, -1) : [...within, key] } : [];
    });
    if (open.length === 0) return;

    const gl = renderer.getContext();
    const { stencil } = renderer.state.buffers;
    stencil.setTest(true);
    stencil.setMask(0xff);
    // Locked, so that no material turns the test off again.
    stencil.setLocked(true);
    try {
      stencil.setOp(gl.KEEP, gl.KEEP, gl.REPLACE);
      for (const [index, { masks }] of open.entries()) {
        stencil.setFunc(gl.ALWAYS, index + 1, 0xff);
        renderer.render(masks.scene, camera);
      }
      renderer.clearDepth();
      stencil.setOp(gl.KEEP, gl.KEEP, gl.KEEP);
      for (const [index, { beyond, way }] of open.entries()) {
        const set = this.#set(way);
        set.arrange(beyond, [], supplies);
        stencil.setFunc(gl.EQUAL, index + 1, 0xff);
        renderer.render(set.scene, camera);
      }
      renderer.clearDepth();
    } finally {
      stencil.setLocked(false);
      stencil.setTest(false);
    }
  }
}
