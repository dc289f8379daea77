// A world's sky, drawn wherever nothing else is, and the uniforms by which its materials fade into it.
import { BufferGeometry, Matrix4, Mesh, ShaderMaterial, Vector3, type Camera } from 'three';
import skyGlsl from '../../../../shaders/scene-sky.glsl?raw';
import type { Sky } from '../description';

const VERTEX = `
uniform mat4 outwards;
varying vec3 way;

void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0, 1.0);
  way = (outwards * gl_Position).xyz;
}`;

const FRAGMENT = `${skyGlsl}
varying vec3 way;

void main() {
  gl_FragColor = vec4(skyAt(normalize(way)) + grain(), 1.0);
}`;

export class SkyRenderer {
  readonly uniforms = {
    skyZenith: { value: new Vector3() },
    skyHorizon: { value: new Vector3() },
    skyGlow: { value: new Vector3() },
    skySun: { value: new Vector3() },
    skyFog: { value: 0 },
  };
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

  update(sky: Sky | undefined, sun: Vector3, camera: Camera): void {
    const { skyZenith, skyHorizon, skyGlow, skySun, skyFog } = this.uniforms;
    this.mesh.visible = sky !== undefined;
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
