// The lights of one world, as three.js lights.
import { DirectionalLight, HemisphereLight, Matrix4, PointLight, SpotLight, Vector3, type Object3D } from 'three';
import type { Light } from '../description';
import { IDENTITY, RADIANS } from '../matrices';
import type { Placed } from '../world';
import { toLinear } from './material';
import { ResourceCache } from './resource-cache';

const MAX_SHADOWS = 4;
const SPOT_REACH = 200;
const KINDS = { sun: DirectionalLight, ambient: HemisphereLight, point: PointLight, spot: SpotLight };
const SCRATCH_MATRIX = new Matrix4();

const KEY_LIGHT: Light = {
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
const DEFAULT_LIGHTS: Placed<Light>[] = [
  KEY_LIGHT,
  { ...KEY_LIGHT, kind: 'ambient', colour: [0.82, 0.88, 1, 1], brightness: 0.4 } as const,
].map((part) => ({ part, matrix: IDENTITY }));

export class SceneLights {
  /** The direction towards the first sun, or zero if there is none. */
  readonly sun = new Vector3();
  /** Changes when a light comes or goes, or starts or stops casting shadows. */
  kinds = '';
  readonly #cache = new ResourceCache<InstanceType<(typeof KINDS)[Light['kind']]>>();

  /** `shadowMapSize` is the side of a shadow map, in texels. */
  update(lights: readonly Placed<Light>[], shadowMapSize: number, isLitBySky: boolean): Object3D[] {
    let shadows = 0;
    this.sun.set(0, 0, 0);
    const objects = (lights.length > 0 || isLitBySky ? lights : DEFAULT_LIGHTS).map(({ part, matrix }, index) => {
      const light = this.#cache.get(`${index} ${part.kind} ${shadowMapSize}`, () => new KINDS[part.kind]());
      toLinear(part.colour, light.color);
      // three divides by π on the way from light to colour.
      light.intensity = Math.PI * part.brightness;
      if (light instanceof HemisphereLight) toLinear(part.ground, light.groundColor);
      else light.position.set(...part.position).applyMatrix4(SCRATCH_MATRIX.fromArray(matrix));
      if (light instanceof DirectionalLight || light instanceof SpotLight) {
        light.target.position.set(...part.target).applyMatrix4(SCRATCH_MATRIX);
        light.target.updateMatrixWorld();
        light.castShadow = part.shadows && ++shadows <= MAX_SHADOWS;
        light.shadow.mapSize.setScalar(shadowMapSize);
        light.shadow.radius = 1 + (6 * part.softness * shadowMapSize) / 2048;
        if (light instanceof SpotLight) aimSpot(light, part);
        else this.#aimSun(light, part, shadowMapSize);
      }
      light.updateMatrixWorld();
      return light;
    });
    this.#cache.sweep();
    this.kinds = objects.map(({ type, castShadow }) => type + castShadow).join();
    return objects;
  }

  dispose(): void {
    this.#cache.dispose();
  }

  #aimSun({ position, target, shadow }: DirectionalLight, { reach }: Light, shadowMapSize: number): void {
    position.sub(target.position).normalize();
    if (this.sun.lengthSq() === 0) this.sun.copy(position);
    position.multiplyScalar(2 * reach).add(target.position);
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, near: 0, far: 4 * reach });
    shadow.camera.updateProjectionMatrix();
    // The bias stops a surface from shadowing itself, however far its samples are spread.
    shadow.normalBias = (2 * reach * (shadow.radius + 0.5)) / shadowMapSize;
  }
}

function aimSpot(light: SpotLight, { spread, softness }: Light): void {
  Object.assign(light, { angle: (spread / 2) * RADIANS, penumbra: softness });
  Object.assign(light.shadow.camera, { near: 0.1, far: SPOT_REACH });
  light.shadow.camera.updateProjectionMatrix();
  const width = 2 * Math.tan(light.angle) * light.position.distanceTo(light.target.position);
  light.shadow.normalBias = (width * (light.shadow.radius + 0.5)) / light.shadow.mapSize.x;
}
