// Lamps' beams, for a 3D view.
import {
  AdditiveBlending,
  Color,
  CylinderGeometry,
  DoubleSide,
  InstancedMesh,
  Object3D,
  ShaderMaterial,
  Vector3,
  type Camera,
  type WebGLRenderer,
} from 'three';
import beamGlsl from '../../../../shaders/beam.glsl?raw';
import type { Beam } from '../wired-strips';

/** In the units of the field. */
const LENGTH = 3;

export class Beams {
  /** It runs along z, from 0 to 1. */
  readonly #cone = new CylinderGeometry(0.09, 0.004, 1, 24, 1, true).translate(0, 0.5, 0).rotateX(Math.PI / 2);
  readonly #material = new ShaderMaterial({
    vertexShader: `#define VERTEX\n${beamGlsl}`,
    fragmentShader: beamGlsl,
    blending: AdditiveBlending,
    side: DoubleSide,
    depthWrite: false,
  });
  #mesh: InstancedMesh | undefined;

  draw(renderer: WebGLRenderer, camera: Camera, beams: readonly Beam[]): void {
    if (beams.length === 0) return;
    if (this.#mesh?.count !== beams.length) {
      this.#mesh?.dispose();
      this.#mesh = Object.assign(new InstancedMesh(this.#cone, this.#material, beams.length), { frustumCulled: false });
    }
    const mesh = this.#mesh;
    const lamp = new Object3D();
    lamp.scale.setScalar(LENGTH);
    for (const [at, { from, direction, colour }] of beams.entries()) {
      lamp.position.set(...from);
      lamp.lookAt(new Vector3(...direction).add(lamp.position));
      lamp.updateMatrix();
      mesh.setMatrixAt(at, lamp.matrix);
      mesh.setColorAt(at, new Color(...colour));
    }
    for (const attribute of [mesh.instanceMatrix, mesh.instanceColor]) if (attribute) attribute.needsUpdate = true;
    renderer.render(mesh, camera);
  }

  dispose(): void {
    for (const part of [this.#mesh, this.#cone, this.#material]) part?.dispose();
  }
}
