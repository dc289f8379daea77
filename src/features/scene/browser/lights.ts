// The lights of one world, as three's own.
import { DirectionalLight, HemisphereLight, Matrix4, PointLight, SpotLight, Vector3, type Object3D } from 'three';
import type { Light } from '../description';
import { IDENTITY, RADIANS } from '../matrices';
import type { Placed } from '../world';
import { linear } from './material';
import { ResourceCache } from './resource-cache';

const MOST_SHADOWS = 4;
const SPOT_REACH = 200;
const KINDS = { sun: DirectionalLight, ambient: HemisphereLight, point: PointLight, spot: SpotLight };
const MATRIX = new Matrix4();

const KEY: Light = {
  is: 'light',
  kind: 'sun',
  colour: [1, 0.96, 0.9, 1],
  ground: [0.42, 0.38, 0.38, 1],
  brightness: 0.75,
  position: [-2, 4, 3],
  target: [0, 0, 0],
  spread: 0,
  shadows: false,
  reach: 1,
  softness: 0,
};
/** For a scene that brings no light of its own. */
const STUDIO: Placed<Light>[] = [
  KEY,
  { ...KEY, kind: 'ambient', colour: [0.82, 0.88, 1, 1], brightness: 0.4 } as const,
].map((part) => ({ part, matrix: IDENTITY }));

export class SceneLights {
  /** Towards the first sun. */
  readonly sun = new Vector3();
  readonly #kept = new ResourceCache<InstanceType<(typeof KINDS)[Light['kind']]>>();

  /** `texels` is the side of a shadow's picture. */
  light(lights: readonly Placed<Light>[], texels: number): Object3D[] {
    let shadows = 0;
    this.sun.set(0, 0, 0);
    const lamps = (lights.length > 0 ? lights : STUDIO).map(({ part, matrix }, index) => {
      const lamp = this.#kept.get(`${index} ${part.kind} ${texels}`, () => new KINDS[part.kind]());
      linear(part.colour, lamp.color);
      // three divides by π on the way from light to colour.
      lamp.intensity = Math.PI * part.brightness;
      if (lamp instanceof HemisphereLight) linear(part.ground, lamp.groundColor);
      else lamp.position.set(...part.position).applyMatrix4(MATRIX.fromArray(matrix));
      if (lamp instanceof DirectionalLight || lamp instanceof SpotLight) {
        lamp.target.position.set(...part.target).applyMatrix4(MATRIX);
        lamp.target.updateMatrixWorld();
        lamp.castShadow = part.shadows && ++shadows <= MOST_SHADOWS;
        lamp.shadow.mapSize.setScalar(texels);
        lamp.shadow.radius = 1 + (6 * part.softness * texels) / 2048;
        if (lamp instanceof SpotLight) aimSpot(lamp, part);
        else this.#aimSun(lamp, part, texels);
      }
      lamp.updateMatrixWorld();
      return lamp;
    });
    this.#kept.sweep();
    return lamps;
  }

  dispose(): void {
    this.#kept.dispose();
  }

  #aimSun({ position, target, shadow }: DirectionalLight, { reach }: Light, texels: number): void {
    position.sub(target.position).normalize();
    if (this.sun.lengthSq() === 0) this.sun.copy(position);
    position.multiplyScalar(2 * reach).add(target.position);
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, near: 0, far: 4 * reach });
    shadow.camera.updateProjectionMatrix();
    // A surface must not shade itself, however far its samples are spread.
    shadow.normalBias = (2 * reach * (shadow.radius + 0.5)) / texels;
  }
}

function aimSpot(lamp: SpotLight, { spread, softness }: Light): void {
  Object.assign(lamp, { angle: (spread / 2) * RADIANS, penumbra: softness });
  Object.assign(lamp.shadow.camera, { near: 0.1, far: SPOT_REACH });
  lamp.shadow.camera.updateProjectionMatrix();
  const width = 2 * Math.tan(lamp.angle) * lamp.position.distanceTo(lamp.target.position);
  lamp.shadow.normalBias = (width * (lamp.shadow.radius + 0.5)) / lamp.shadow.mapSize.x;
}
