// From views to a layout: upright, facing the first camera, and with the LEDs that no two views saw filled in.
import { mat3, vec3 } from 'gl-matrix';
import { Refusal } from '../../../core/patch/refusal';
import { median } from '../../../core/statistics';
import {
  lineOf,
  nearestOn,
  parallaxOf,
  placeOf,
  toWorld,
  triple,
  type Reconstruction,
  type ScanCamera,
  type SightedLed,
  type Triple,
} from './camera';
import { reconstruct, sightedLeds } from './reconstruct';
import { missesOf } from './triangulate';
import { MOST_VIEWS, type ScanView } from './view';
import { eachGap, longSpacingOf, withoutStrays, type LedOnWire } from './wire';

export interface ScannedLed extends LedOnWire {
  /** Whether views agree on its place. If not, it has been filled in along the wire. */
  isMeasured: boolean;
}

export interface ScanResult {
  /** In order of index, within the cube from -1 to 1. */
  leds: ScannedLed[];
  /** Where each view was taken from, in the same space. Undefined for one that does not fit, and for a single view. */
  cameras: (Triple | undefined)[];
  /** The median distance between a sighting and where the result would be seen, in widths of the picture. */
  error: number;
}

/** With less between its lines of sight, an LED's depth is a guess. */
const LEAST_DEGREES = 2;
/** People tilt a camera up and down, and seldom sideways. This is how much its own up counts beside that. */
const TILT_WEIGHT = 0.02;

/** Right, up and towards the first camera. They are right-handed as the cameras' axes are, so nothing is mirrored. */
function uprightAxes(cameras: readonly ScanCamera[]): Triple[] {
  const levels = cameras.map((camera) => toWorld(camera, [1, 0, 0]));
  const system = Array.from({ length: 9 }, (_, cell) =>
    levels.reduce(
      (sum, level) =>
        sum + (level[cell % 3] as number) * (level[Math.floor(cell / 3)] as number) + (cell % 4 ? 0 : TILT_WEIGHT),
      0,
    ),
  ) as mat3;
  const up = cameras.reduce((sum, camera) => vec3.add(sum, sum, toWorld(camera, [0, -1, 0])) as Triple, triple());
  vec3.normalize(up, vec3.transformMat3(up, up, mat3.invert(system, system) as mat3));
  const front = vec3.cross(triple(), levels[0] as Triple, up);
  vec3.normalize(front, front);
  return [vec3.cross(triple(), up, front), up, front] as Triple[];
}

/** An LED that one view saw is put on that line of sight, if the wire passes near. */
function filledIn(
  measured: readonly LedOnWire[],
  sighted: readonly SightedLed[],
  cameras: Reconstruction['cameras'],
): ScannedLed[] {
  const sightingsOf = new Map(sighted.map(({ index, sightings }) => [index, sightings]));
  const spacing = longSpacingOf(measured);
  const leds = measured.map(({ index, at }) => ({ index, at, isMeasured: true }));
  eachGap(measured, ({ index, at }, steps) => {
    const [nearest = at] = (sightingsOf.get(index) ?? [])
      .flatMap((sighting) =>
        cameras.has(sighting.view) ? [nearestOn(lineOf(cameras.get(sighting.view) as ScanCamera, sighting), at)] : [],
      )
      .filter((place) => vec3.distance(place, at) < 1.5 * spacing * steps)
      .toSorted((a, b) => vec3.distance(a, at) - vec3.distance(b, at));
    leds.push({ index, at: nearest, isMeasured: false });
  });
  return leds.toSorted((a, b) => a.index - b.index);
}

function fitted({ leds, cameras, error }: ScanResult, axes: readonly Triple[]): ScanResult {
  const turned = (at: Triple): Triple => axes.map((axis) => vec3.dot(axis, at)) as Triple;
  const [low, high] = [vec3.min, vec3.max].map((pick) =>
    leds.reduce((corner, { at }) => pick(corner, corner, turned(at)) as Triple, turned((leds[0] as ScannedLed).at)),
  ) as [Triple, Triple];
  const scale = 2 / (Math.max(...(vec3.sub(triple(), high, low) as Triple)) || 1);
  const fit = (at: Triple): Triple =>
    turned(at).map((part, axis) => scale * (part - ((low[axis] as number) + (high[axis] as number)) / 2)) as Triple;
  return { error, leds: leds.map((led) => ({ ...led, at: fit(led.at) })), cameras: cameras.map((at) => at && fit(at)) };
}

/** One view gives a flat layout. `progress` is told the share that is done. */
export function solveScan(views: readonly ScanView[], progress: (done: number) => void = () => {}): ScanResult {
  if (views.length > MOST_VIEWS)
    throw new Refusal(`That is ${views.length} views, and a scan takes ${MOST_VIEWS} at most.`);
  const sighted = sightedLeds(views);
  if (views.length === 1) {
    const flat = sighted.map(({ index, sightings: [seen] }): LedOnWire => ({
      index,
      at: [seen?.u ?? 0, seen?.v ?? 0, 0],
    }));
    const leds = filledIn(withoutStrays(flat), [], new Map());
    return fitted({ leds, cameras: [undefined], error: 0 }, [
      [1, 0, 0],
      [0, -1, 0],
      [0, 0, 1],
    ]);
  }
  const { cameras, leds } = reconstruct(views, sighted, progress);
  const deep = leds.filter((led) => parallaxOf(cameras, led) > LEAST_DEGREES);
  if (2 * deep.length <= leds.length)
    throw new Refusal(
      'The views were taken from nearly one place, which gives no depth. Walk further round between them.',
    );
  // Any number of views agree on a reflection in a flat floor, so only the wire can tell it from its LED.
  const measured = withoutStrays(deep);
  const inOrder = views.map((_, view) => cameras.get(view));
  return fitted(
    {
      leds: filledIn(measured, sighted, cameras),
      cameras: inOrder.map((camera) => camera && placeOf(camera)),
      error: median(missesOf({ cameras, leds: measured })),
    },
    uprightAxes(inOrder.filter((camera) => camera !== undefined)),
  );
}
