// Finds where cameras stood, knowing nothing: from many guesses, of which the best fit wins.
// Unlike the closed forms, this works as well for a flat sculpture as for a solid one.
import { quat, vec3 } from 'gl-matrix';
import { median } from '../../../core/statistics';
import { adjust } from './adjust';
import {
  USUAL_LENS,
  crossingOf,
  lineOf,
  triple,
  type Reconstruction,
  type ScanCamera,
  type SightLine,
  type SightedLed,
  type LedSighting,
  type SolvedLed,
  type Triple,
} from './camera';
import { scoreOf, missesOf } from './triangulate';

/** Misses up to this, in widths of the picture, are put down to a lens that is not known yet. */
export const ROUGH_TOLERANCE = 0.008;
const SAMPLE = 48;
/** The loss narrows in these steps, so that a guess first comes near and then sheds the strays. */
const SCALES = [0.03, 0.008, 0.002];
/** How many guesses go on after each step. */
const SURVIVORS = [16, 8, 8];
const DISTINCT_RADIANS = 0.15;
const FOCAL_LENGTHS = [0.4, 0.5, 0.62, 0.77, 0.95, 1.2, 1.5, 2];
const FAR = 1e12;
const DEGREES = Math.PI / 180;

export function evenSample<Item>(items: readonly Item[], count: number): Item[] {
  return items.length <= count
    ? [...items]
    : Array.from({ length: count }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / count)] as Item);
}

/** Turns of a camera round the sculpture, by each angle in six directions, held upright and on its sides. */
function turnsBy(angles: readonly number[]): quat[] {
  return [0, 90, 180, 270].flatMap((roll) =>
    angles.flatMap((angle) =>
      (roll === 0 ? [0, 60, 120, 180, 240, 300] : [0, 90, 180, 270]).map((direction) => {
        const axis: Triple = [Math.sin(direction * DEGREES), Math.cos(direction * DEGREES), 0];
        const turn = quat.setAxisAngle([0, 0, 0, 1], axis, angle * DEGREES);
        return quat.multiply(turn, quat.setAxisAngle([0, 0, 0, 1], [0, 0, 1], roll * DEGREES), turn);
      }),
    ),
  );
}

/** A camera that sees a ball at `centre` where the sightings are, and as large. */
function facing(
  rotation: quat,
  lens: ScanCamera['lens'],
  sightings: LedSighting[],
  centre: Triple,
  radius: number,
): ScanCamera {
  const u = median(sightings.map((each) => each.u));
  const v = median(sightings.map((each) => each.v));
  const focal = Math.exp(lens[0]);
  const distance = (radius * focal) / (median(sightings.map((each) => Math.hypot(each.u - u, each.v - v))) || 1);
  const seenAt: Triple = [((u - 0.5) / focal) * distance, ((v - 0.5) / focal) * distance, distance];
  return {
    rotation,
    lens,
    translation: vec3.sub(seenAt, seenAt, vec3.transformQuat(triple(), centre, rotation)) as Triple,
  };
}

/** The best of what the guesses settle into, without repeats. */
function settle(guesses: Reconstruction[], holdsLeds: boolean): Reconstruction[] {
  const turnOf = ({ cameras }: Reconstruction): quat => {
    const [first, second] = [...cameras.values()] as [ScanCamera, ScanCamera?];
    return second
      ? quat.multiply([0, 0, 0, 1], second.rotation, quat.conjugate([0, 0, 0, 1], first.rotation))
      : first.rotation;
  };
  return SCALES.reduce((scenes, scale, step) => {
    const ranked = scenes
      .map((scene) =>
        adjust(scene, {
          scale,
          rounds: step === 0 ? 10 : 20,
          lenses: holdsLeds && step > 0 ? 'separate' : 'fixed',
          holdsLeds,
        }),
      )
      .map((scene) => ({ scene, score: scoreOf(scene, 2 * scale), turn: turnOf(scene) }))
      .toSorted((a, b) => b.score - a.score);
    return ranked
      .filter(
        ({ turn }, at) => !ranked.slice(0, at).some((better) => quat.getAngle(turn, better.turn) < DISTINCT_RADIANS),
      )
      .slice(0, SURVIVORS[step])
      .map(({ scene }) => scene);
  }, guesses);
}

/** Whether a camera that only turned, with any lens, would have seen this. LEDs that are far away show no parallax. */
export function isTurnOnly([first, second]: readonly [number, number], shared: readonly SightedLed[]): boolean {
  return FOCAL_LENGTHS.some((focal) => {
    const camera: ScanCamera = { rotation: [0, 0, 0, 1], translation: triple(), lens: [Math.log(focal), 0, 0, 0] };
    const leds = evenSample(shared, SAMPLE).map(({ index, sightings }): SolvedLed => {
      const { direction } = lineOf(camera, sightings.find(({ view }) => view === first) as LedSighting);
      return {
        index,
        sightings: sightings.filter(({ view }) => view === second),
        at: vec3.scale(direction, direction, FAR) as Triple,
      };
    });
    const start: Reconstruction = { cameras: new Map([[second, camera]]), leds };
    const fitted = SCALES.reduce(
      (scene, scale) => adjust(scene, { scale, rounds: 6, lenses: 'fixed', holdsLeds: true }),
      start,
    );
    return median(missesOf(fitted)) < ROUGH_TOLERANCE / 4;
  });
}

/** The ways in which two cameras may have stood, the best first. `shared` are the LEDs that both saw. */
export function cameraPairs(views: readonly [number, number], shared: readonly SightedLed[]): Reconstruction[] {
  const sample = evenSample(shared, SAMPLE).map(({ index, sightings }) => ({
    index,
    sightings: sightings.filter(({ view }) => views.includes(view)),
  }));
  const guesses = turnsBy([30, 80, 130]).map((turn): Reconstruction => {
    const cameras = new Map(
      views.map((own, at) => {
        const seen = sample.flatMap(({ sightings }) => sightings.filter(({ view }) => view === own));
        return [own, facing(at ? turn : [0, 0, 0, 1], USUAL_LENS, seen, triple(), 1)];
      }),
    );
    const leds = sample.map((led) => {
      const [first, second] = led.sightings.map((sighting) =>
        lineOf(cameras.get(sighting.view) as ScanCamera, sighting),
      ) as [SightLine, SightLine];
      const at = crossingOf(first, second);
      return { ...led, at: vec3.scale(at, at, Math.min(1, 2 / vec3.length(at))) as Triple };
    });
    return { cameras, leds };
  });
  return settle(guesses, false);
}

/** The camera of a view, from LEDs that have been placed. Each has its sighting in that view alone. */
export function resect(view: number, known: readonly SolvedLed[], lens: ScanCamera['lens']): Reconstruction {
  const leds = evenSample(known, SAMPLE);
  const centre = ([0, 1, 2] as const).map((axis) => median(leds.map(({ at }) => at[axis]))) as Triple;
  const radius = 0.8 * median(leds.map(({ at }) => vec3.distance(at, centre)));
  const seen = leds.flatMap(({ sightings }) => sightings);
  const guesses = turnsBy([30, 90, 150]).map((turn) => ({
    cameras: new Map([[view, facing(turn, lens, seen, centre, radius)]]),
    leds,
  }));
  return { cameras: (settle(guesses, true)[0] as Reconstruction).cameras, leds: known };
}
