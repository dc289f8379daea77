// Compiles the programs of new materials in the background. three would compile each in its first draw, and wait.
import { Group, type Camera, type Material, type Mesh, type Scene, type WebGLProgram, type WebGLRenderer } from 'three';
import { fenceIn } from '../../../core/gpu/fence';
import type { LinkedProgram } from '../../../core/gpu/program';

type CompilingProgram = WebGLProgram & LinkedProgram;

const isInUse = ({ usedTimes }: WebGLProgram): boolean => usedTimes > 0;

export class MaterialCompiler {
  readonly #renderer: WebGLRenderer;
  /** The programs that have been started, and not yet drawn with. */
  #programs: CompilingProgram[] = [];
  #isLinked = (): boolean => true;

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
  }

  get isBusy(): boolean {
    if (this.#programs.length === 0) return false;
    return !this.#isLinked() || this.#programs.some((program) => isInUse(program) && !program.isReady());
  }

  /** Returns whether the scene needs a program that is new. The renderer's target must be the one it is drawn into. */
  start(scene: Scene, camera: Camera): boolean {
    const all = (this.#renderer.info.programs ?? []) as CompilingProgram[];
    const known = all.length;
    // three compiles ahead without clipping planes, so a clipped material's program would be of no use.
    const children = scene.children.filter(
      (object) => (object as Mesh).isMesh && !((object as Mesh).material as Material).clippingPlanes?.length,
    );
    this.#renderer.compile(Object.assign(new Group(), { children }), camera, scene);
    if (all.length === known) return false;
    this.#programs.push(...all.slice(known));
    this.#isLinked = fenceIn(this.#renderer);
    return true;
  }

  /**
   * Has three ask the driver about each program now, since a question waits behind whatever has been drawn. Returns
   * whether any had been started.
   */
  finish(): boolean {
    const started = this.#programs.splice(0);
    for (const program of started.filter(isInUse)) program.getUniforms();
    return started.length > 0;
  }
}
