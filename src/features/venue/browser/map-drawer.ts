// Rasterises a layer's surfaces into its maps. Its three programs read everything from a table, so no edit compiles.
import finishGlsl from '../../../../shaders/finish.glsl?raw';
import surfaceMapGlsl from '../../../../shaders/surface-map.glsl?raw';
import type { ThreeTarget } from '../../../core/gpu/attachments';
import { floatsTexture } from '../../../core/gpu/pictures';
import {
  BufferGeometry,
  Camera,
  CustomBlending,
  DoubleSide,
  GLSL3,
  Mesh,
  NoBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  RawShaderMaterial,
  ZeroFactor,
} from '../../../core/gpu/three';
import type { ThreeGpu } from '../../../core/gpu/three-gpu';
import type { Size } from '../../../core/node/definition';
import type { Target } from '../../../core/runtime/gpu';
import type { SurfaceLayer } from '../geometry/layers';
import { type SurfaceTable, cellsAcross, COLUMNS } from '../geometry/surface-table';

const CAMERA = new Camera();
const HEADER = [
  'precision highp float;',
  'precision highp int;',
  'precision highp sampler2D;',
  ...Object.entries(COLUMNS).map(([name, column]) => `const int ${name} = ${column};`),
];

export interface Maps {
  positions: Target;
  weights: Target;
}

export class MapDrawer {
  readonly #gpu: ThreeGpu;
  readonly #texture = floatsTexture();
  readonly #uniforms = { table: { value: this.#texture.handle }, surface: { value: 0 } };
  readonly #geometry = new BufferGeometry();
  readonly #positions = this.#mesh('POSITIONS', { blending: NoBlending, depthTest: true });
  readonly #weights = this.#mesh('WEIGHTS', { blendSrc: OneFactor, blendDst: OneFactor });
  /** Dims the weights that a surface covers. */
  readonly #cover = this.#mesh('COVER', { blendSrc: ZeroFactor, blendDst: OneMinusSrcAlphaFactor });
  #uploaded: SurfaceTable | undefined;

  constructor(gpu: ThreeGpu) {
    this.#gpu = gpu;
    for (const mesh of [this.#positions, this.#weights, this.#cover]) gpu.renderer.compile(mesh, CAMERA);
  }

  createMaps(size: Size): Maps {
    return {
      positions: this.#gpu.target({ size, precision: 'float', filter: 'nearest', depth: true }),
      weights: this.#gpu.target({ size, precision: 'half', filter: 'nearest', blended: true }),
    };
  }

  draw(table: SurfaceTable, parts: SurfaceLayer['parts'], { positions, weights }: Maps): void {
    if (table !== this.#uploaded) this.#texture.upload({ source: (this.#uploaded = table), still: false, version: 0 });
    const { renderer } = this.#gpu;
    for (const target of [positions, weights]) this.#gpu.clear(target);
    for (const { shape, isOwn, covers } of parts) {
      const drawInto = (target: Target, mesh: Mesh<BufferGeometry, RawShaderMaterial>): void => {
        mesh.material.uniformsNeedUpdate = true;
        renderer.setRenderTarget((target as ThreeTarget).renderTarget);
        renderer.render(mesh, CAMERA);
      };
      this.#uniforms.surface.value = table.shapes.indexOf(shape);
      this.#geometry.setDrawRange(0, 6 * (cellsAcross(shape) + 2) ** 2);
      if (covers) drawInto(weights, this.#cover);
      if (isOwn) drawInto(weights, this.#weights);
      if (isOwn) drawInto(positions, this.#positions);
    }
  }

  #mesh(result: string, settings: Partial<RawShaderMaterial>): Mesh<BufferGeometry, RawShaderMaterial> {
    const source = [`#define ${result}`, ...HEADER, finishGlsl, surfaceMapGlsl].join('\n');
    const material = new RawShaderMaterial({
      glslVersion: GLSL3,
      vertexShader: `#define VERTEX\n${source}`,
      fragmentShader: source,
      uniforms: this.#uniforms,
      side: DoubleSide,
      blending: CustomBlending,
      depthTest: false,
    });
    return Object.assign(new Mesh(this.#geometry, Object.assign(material, settings)), { frustumCulled: false });
  }
}
