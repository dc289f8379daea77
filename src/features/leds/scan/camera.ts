// The model of a camera: a pinhole with one term of distortion. It looks along z, with x to the right and y down.
import { quat, vec3 } from 'gl-matrix';

export type Triple = [number, number, number];

export interface ScanCamera {
  /** These take a place in the world to the camera's own axes. */
  rotation: quat;
  translation: Triple;
  /** Lengths are in widths of the picture, and the centre is measured from its middle. */
  lens: readonly [logFocal: number, distortion: number, centreU: number, centreV: number];
}

export interface LedSighting {
  view: number;
  u: number;
  v: number;
}

export interface SightedLed {
  index: number;
  sightings: LedSighting[];
}

export interface SolvedLed extends SightedLed {
  at: Triple;
}

/** The cameras are by view. */
export interface Reconstruction {
  cameras: ReadonlyMap<number, ScanCamera>;
  leds: readonly SolvedLed[];
}

export interface SightLine {
  from: Triple;
  direction: Triple;
}

/** About 60 degrees wide. */
export const USUAL_LENS: ScanCamera['lens'] = [Math.log(0.85), 0, 0, 0];

/** gl-matrix would make single-precision vectors. */
export const triple = (): Triple => [0, 0, 0];

export function toWorld({ rotation }: ScanCamera, direction: Triple): Triple {
  return vec3.transformQuat(triple(), direction, quat.conjugate([0, 0, 0, 0], rotation)) as Triple;
}

export function placeOf(camera: ScanCamera): Triple {
  return vec3.negate(triple(), toWorld(camera, camera.translation)) as Triple;
}

/** How far from the sighting the camera would see that place. */
export function missOf({ rotation, translation, lens }: ScanCamera, at: Triple, { u, v }: LedSighting): number {
  const turned = vec3.transformQuat(triple(), at, rotation);
  const depth = turned[2] + translation[2];
  const x = (turned[0] + translation[0]) / depth;
  const y = (turned[1] + translation[1]) / depth;
  const scale = Math.exp(lens[0]) * (1 + lens[1] * (x * x + y * y));
  return depth > 0 ? Math.sqrt((0.5 + lens[2] + scale * x - u) ** 2 + (0.5 + lens[3] + scale * y - v) ** 2) : Infinity;
}

export function lineOf(camera: ScanCamera, { u, v }: LedSighting): SightLine {
  const [logFocal, distortion, centreU, centreV] = camera.lens;
  const x = (u - 0.5 - centreU) / Math.exp(logFocal);
  const y = (v - 0.5 - centreV) / Math.exp(logFocal);
  let scale = 1;
  for (let round = 0; round < 6; round++) scale = 1 / (1 + distortion * scale * scale * (x * x + y * y));
  const direction = toWorld(camera, [scale * x, scale * y, 1]);
  return { from: placeOf(camera), direction: vec3.normalize(direction, direction) as Triple };
}

/** The place on a line that is nearest to `target`. */
export function nearestOn({ from, direction }: SightLine, target: Triple): Triple {
  return vec3.scaleAndAdd(triple(), from, direction, vec3.dot(vec3.sub(triple(), target, from), direction)) as Triple;
}

/** Midway between two lines, where they pass closest. */
export function crossingOf(first: SightLine, second: SightLine): Triple {
  const cosine = vec3.dot(first.direction, second.direction);
  const between = vec3.sub(triple(), second.from, first.from);
  const along =
    (vec3.dot(between, first.direction) - cosine * vec3.dot(between, second.direction)) / (1 - cosine * cosine + 1e-12);
  const onFirst = vec3.scaleAndAdd(triple(), first.from, first.direction, along) as Triple;
  return vec3.lerp(triple(), onFirst, nearestOn(second, onFirst), 0.5) as Triple;
}

/** The widest angle between the cameras that saw the LED, in degrees. */
export function parallaxOf(cameras: Reconstruction['cameras'], { at, sightings }: SolvedLed): number {
  const towards = sightings.map(({ view }) => vec3.sub(triple(), placeOf(cameras.get(view) as ScanCamera), at));
  const angles = towards.flatMap((one, first) => towards.slice(first + 1).map((other) => vec3.angle(one, other)));
  return (Math.max(0, ...angles) * 180) / Math.PI;
}
