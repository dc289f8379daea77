// One program, drawn over the whole of a target or added into it as marks.
import type { BufferSpec } from '../node/definition';
import type { Value } from '../node/values';
import type { UniformDeclaration, Program, ProgramSpec, ShaderFault, Target, Texture } from '../runtime/gpu';
import { bindPair, drawInParts, type ThreeTarget } from './attachments';
import { fenceIn } from './fence';
import { stagesOf } from './shader-stages';
import {
  BufferGeometry,
  Camera,
  CustomBlending,
  DataTexture,
  DoubleSide,
  GLSL3,
  Mesh,
  NoBlending,
  OneFactor,
  Points,
  RGBAIntegerFormat,
  RawShaderMaterial,
  UnsignedIntType,
  type WebGLRenderer,
} from './three';

/** Has no attributes, since the vertex stage computes its own positions. */
const EMPTY_GEOMETRY = new BufferGeometry();
const ZERO_UINT_TEXTURE = Object.assign(new DataTexture(new Uint32Array(4), 1, 1, RGBAIntegerFormat, UnsignedIntType), {
  needsUpdate: true,
});
/** No pass uses a matrix, so three is told not to update any. */
const CAMERA = Object.assign(new Camera(), { matrixWorldAutoUpdate: false });

/** What a uniform holds until it is given a value. */
const ZEROS: Record<UniformDeclaration['type'], unknown> = {
  float: 0,
  bool: false,
  vec2: [0, 0],
  vec3: [0, 0, 0],
  vec4: [0, 0, 0, 0],
  sampler2D: null,
  sampler2DArray: null,
  depthBuffer: null,
  points: [ZERO_UINT_TEXTURE, ZERO_UINT_TEXTURE, ZERO_UINT_TEXTURE],
  scene: null,
};

/** three's own record of a program. */
export interface LinkedProgram {
  isReady(): boolean;
  getUniforms(): unknown;
}

export class ThreeProgram implements Program {
  readonly #renderer: WebGLRenderer;
  readonly #createScratch: (like: BufferSpec | undefined) => Target;
  readonly #isLinked: () => boolean;
  readonly #mesh: Mesh<BufferGeometry, RawShaderMaterial> | Points<BufferGeometry, RawShaderMaterial>;

  constructor(
    renderer: WebGLRenderer,
    createScratch: (like: BufferSpec | undefined) => Target,
    spec: ProgramSpec,
    relayVectors: number,
  ) {
    const { bindings, drawing } = spec;
    const isSolid = drawing.kind === 'scatter' && drawing.solid;
    const adds = drawing.kind === 'fill' ? drawing.adds : !isSolid;
    this.#renderer = renderer;
    this.#createScratch = createScratch;
    const material = new RawShaderMaterial({
      glslVersion: GLSL3,
      ...stagesOf(spec, relayVectors),
      uniforms: Object.fromEntries(bindings.map(({ uniform, type }) => [uniform, { value: ZEROS[type], kind: type }])),
      blending: adds ? CustomBlending : NoBlending,
      blendSrc: OneFactor,
      blendDst: OneFactor,
      side: DoubleSide,
      depthTest: isSolid,
      depthWrite: isSolid,
    });
    this.#mesh =
      drawing.kind === 'scatter' && drawing.primitive === 'points'
        ? new Points(EMPTY_GEOMETRY, material)
        : new Mesh(EMPTY_GEOMETRY, material);
    this.#mesh.frustumCulled = this.#mesh.matrixWorldAutoUpdate = false;
    renderer.compile(this.#mesh, CAMERA);
    this.#isLinked = fenceIn(renderer);
  }

  compiled(): boolean {
    return this.#isLinked() && (this.#linked?.isReady() ?? true);
  }

  warm(like: BufferSpec | undefined, secondLike?: BufferSpec): ShaderFault | undefined {
    let log: string | undefined;
    this.#renderer.debug.onShaderError = (gl, program, vertex, fragment) => {
      log =
        gl.getShaderInfoLog(fragment) ||
        gl.getShaderInfoLog(vertex) ||
        gl.getProgramInfoLog(program) ||
        'no reason given';
    };
    // This makes three look at the log, and a program that was refused must not be drawn.
    this.#linked?.getUniforms();
    if (log === undefined) {
      const scratch = this.#createScratch(like);
      const second = secondLike && this.#createScratch(secondLike);
      this.draw(scratch, 0, 3, second);
      scratch.dispose();
      second?.dispose();
    }
    this.#renderer.debug.onShaderError = null;
    if (log === undefined) return undefined;
    const [, line, message] = /ERROR: \d+:(\d+): (.*)/.exec(log) ?? [];
    return { line: line ? Number(line) : undefined, message: message ?? log.trim() };
  }

  set(name: string, value: Value | Texture | undefined): void {
    const uniform = this.#mesh.material.uniforms[name] as { value: unknown; kind: UniformDeclaration['type'] };
    if (uniform.kind === 'depthBuffer') uniform.value = (value as ThreeTarget | undefined)?.renderTarget.depthTexture;
    else uniform.value = typeof value === 'object' && 'handle' in value ? value.handle : (value ?? ZEROS[uniform.kind]);
  }

  draw(target: Target | undefined, layer = 0, vertices = 3, second?: Target): void {
    EMPTY_GEOMETRY.setDrawRange(0, vertices);
    this.#mesh.material.uniformsNeedUpdate = true;
    this.#renderer.setRenderTarget((target as ThreeTarget | undefined)?.renderTarget ?? null, layer);
    if (second) bindPair(this.#renderer, (target as ThreeTarget).renderTarget, (second as ThreeTarget).renderTarget);
    drawInParts(this.#renderer, target, () => this.#renderer.render(this.#mesh, CAMERA));
  }

  dispose(): void {
    this.#mesh.material.dispose();
  }

  get #linked(): LinkedProgram | undefined {
    return (this.#renderer.properties.get(this.#mesh.material) as { currentProgram?: LinkedProgram }).currentProgram;
  }
}
