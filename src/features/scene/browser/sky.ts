// A world's sky, drawn wherever nothing else is, and the uniforms by which its materials fade into it.
import { BufferGeometry, Matrix4, Mesh, ShaderMaterial, Vector3, type Camera } from 'three';
import skyGlsl from '../../../../shaders/scene-sky.glsl?raw';
import srgbGlsl from '../../../../shaders/srgb.glsl?raw';
import surroundingsGlsl from '../../../../shaders/surroundings.glsl?raw';
import type { Target } from '../../../core/runtime/gpu';
import type { Sky } from '../description';

const VERTEX = `
uniform mat4 outwards;
varying vec3 way;

void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0, 1.0);
  way = (outwards * gl_Position).xyz;
}`;

/** All that a shader needs to see the sky. */
export const SKY_GLSL = `${srgbGlsl}\n${surroundingsGlsl}\n${skyGlsl}`;

const FRAGMENT = `${SKY_GLSL}
varying vec3 way;

void main() {
  gl_FragColor = vec4(skyAt(normalize(way)) + grain(), 1.0);
}`;

export interface SkyResources {
  buffer(key: string): Target | undefined;
  /** The target holds light above 1. */
  hasFullLight: boolean;
}

export class SkyRenderer {
  readonly uniforms = {
    skyZenith: { value: new Vector3() },
    skyHorizon: { value: new Vector3() },
    skyGlow: { value: new Vector3() },
    skySun: { value: new Vector3() },
    skyFog: { value: 0 },
    skyAmbient: { value: 0 },
    skySharp: { value: null as unknown },
    skyBlurred: { value: null as unknown },
  };
  /** The macros that tell materials what lights them. */
  flags: readonly string[] = [];
  readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;
  readonly #clipToDirection = new Matrix4();

  constructor() {
    const uniforms = { ...this.uniforms, outwards: { value: this.#clipToDirection } };
    const material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms,
      depthWrite: false,
    });
    // Drawn after all opaque solids, so that only the visible pixels are shaded.
    this.mesh = Object.assign(new Mesh(new BufferGeometry(), material), { frustumCulled: false, renderOrder: 1 });
    this.mesh.geometry.setDrawRange(0, 3);
  }

  /** Call this before materials are made. */
  setLighting(sky: Sky | undefined, { buffer, hasFullLight }: SkyResources): void {
    const { skyAmbient, skySharp, skyBlurred } = this.uniforms;
    skyAmbient.value = sky?.ambient ?? 0;
    skySharp.value = sky && buffer(`${sky.key}.sharp`)?.handle;
    skyBlurred.value = sky && buffer(`${sky.key}.blurred`)?.handle;
    const kind = skySharp.value ? 'SKY_FIELD' : hasFullLight && (sky ? 'SKY_FADE' : 'STUDIO');
    const flags = [kind, hasFullLight && 'FULL_LIGHT'].filter((flag) => typeof flag === 'string');
    if (String(flags) === String(this.flags)) return;
    this.flags = flags;
    Object.assign(this.mesh.material, {
      defines: Object.fromEntries(flags.map((flag) => [flag, ''])),
      needsUpdate: true,
    });
  }

  update(sky: Sky | undefined, sun: Vector3, camera: Camera): void {
    const { skyZenith, skyHorizon, skyGlow, skySun, skyFog } = this.uniforms;
    this.mesh.visible = sky?.backdrop ?? false;
    skyFog.value = sky?.fog ?? 0;
    if (!sky) return;
    skyZenith.value.fromArray(sky.zenith);
    skyHorizon.value.fromArray(sky.horizon);
    skyGlow.value.fromArray(sky.glow).multiplyScalar(sun.lengthSq());
    skySun.value.copy(sun);
    this.#clipToDirection.extractRotation(camera.matrixWorld).multiply(camera.projectionMatrixInverse);
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
