// From the dots that a camera saw to an aligned venue.
import { vec2 } from 'gl-matrix';
import type { Size } from '../../../core/node/definition';
import { quote } from '../../../core/node/params';
import { clamp } from '../../../core/node/values';
import { Refusal } from '../../../core/patch/refusal';
import type { Pair } from '../../../core/patch/schema';
import { median } from '../../../core/statistics';
import {
  chain,
  fromSquare,
  project,
  UNIT_SQUARE,
  projectCorners,
  invert,
  type Homography,
} from '../geometry/homography';
import { gridOf } from '../geometry/mesh';
import { boundsOf, between, clip, areaOf, sidesOf } from '../geometry/polygon';
import { rectangle, type Surface, type Corners, type Display, PLAIN_SURFACE, type Venue } from '../venue';
import type { Sighting } from './find-dots';
import { minimise, fitHomography, consensus, type Match } from './fit';
import { type Lens, toIdeal, fromIdeal } from './lens';
import { CODES, dotsOn } from './patterns';
import { type SeenDisplay, largestRectangle, wallOf } from './square-wall';

export interface DisplaySighting extends Sighting {
  /** Of the display, in its venue. */
  index: number;
  name: string;
  /** In the projector's pixels. */
  size: Size;
}

export interface AlignedDisplay extends SeenDisplay {
  index: number;
  /** How many dots were used. */
  dots: number;
  /** The median distance of those from where the solution puts them, in the projector's pixels. */
  error: number;
}

export interface Alignment {
  lens: Lens;
  displays: AlignedDisplay[];
  /** From ideal points to the wall, as seen from straight in front. */
  toWall: Homography;
  /** The largest rectangle that the projectors cover, in the camera's picture. */
  corners: Corners;
}

const FRAME = rectangle(-1, -1, 1, 1);
const LEAST_DOTS = 24;
/** The dots that were seen must span this share of the display, or the rest would be a guess. */
const LEAST_SPAN = 0.4;
/** In places. It leaves room for a lens's bulge, and is a quarter of the way to the next dot. */
const ROUGH_TOLERANCE = 0.03;
const LEAST_AGREEING = 0.75;
/** As a share of the display's height. */
const MOST_ERROR = 0.004;
const DARK_LEVEL = 24;

/** Throws a `Refusal` that says what the camera could not see. */
export function checkSighting({ name, size, dots, blinking, brightness }: DisplaySighting): void {
  const refuse = (problem: string): never => {
    throw new Refusal(`The camera could not see ${quote(name)}: ${problem} Nothing has changed.`);
  };
  if (dots.length < LEAST_DOTS) {
    if (brightness < DARK_LEVEL) refuse('its picture is black. Is it covered?');
    if (dots.length + blinking < 4) refuse('nothing in its picture blinked. Point it at the wall, or dim the room.');
    refuse(
      `it could read only ${dots.length} of ${CODES.length} dots. Keep it still, bring it closer or into focus, or dim the room.`,
    );
  }
  const { places } = dotsOn(size);
  const [left, bottom, right, top] = boundsOf(dots.map(({ dot }) => places[dot] as Pair));
  if ((right - left) * (top - bottom) < 4 * LEAST_SPAN)
    refuse('most of that picture lies outside its view. Move it back.');
}

/** Fits one display, leaving out the dots that lie much further off than the rest. */
function fitDisplay(
  lens: Lens,
  seen: readonly Match[],
  [width, height]: Size,
): { toPlace: Homography; errors: number[] } {
  const matches = seen.map(({ from, to }) => ({ from: toIdeal(lens, from), to }));
  const errorsOf = (h: Homography): number[] =>
    matches.map(({ from, to }) => {
      const [x, y] = project(h, from);
      return Math.hypot((x - to[0]) * width, (y - to[1]) * height) / 2;
    });
  const rough = errorsOf(fitHomography(matches));
  const limit = 3 * median(rough);
  const toPlace = fitHomography(matches.filter((_, at) => (rough[at] as number) <= limit));
  return { toPlace, errors: errorsOf(toPlace) };
}

export function solveAlignment(sightings: readonly DisplaySighting[], cameraSize: Size): Alignment {
  const notFlat = (name: string): Refusal =>
    new Refusal(`The dots of ${quote(name)} do not lie on one flat wall, or the camera moved. Nothing has changed.`);
  const seen = sightings.map((sighting) => {
    checkSighting(sighting);
    const { places } = dotsOn(sighting.size);
    const all = sighting.dots.map(({ dot, at }) => ({ from: at, to: places[dot] as Pair }));
    const matches = consensus(all, ROUGH_TOLERANCE);
    // A shiny floor shows some dots twice.
    if (matches.length < LEAST_AGREEING * new Set(sighting.dots.map(({ dot }) => dot)).size)
      throw notFlat(sighting.name);
    return { ...sighting, matches };
  });
  const residualsOf = ([distortion = 0]: readonly number[]): number[] =>
    seen.flatMap(({ matches }) => {
      const ideal = matches.map(({ from, to }) => ({ from: toIdeal({ size: cameraSize, distortion }, from), to }));
      const h = fitHomography(ideal);
      return ideal.flatMap(({ from, to }) => [...vec2.subtract([], project(h, from), to)]);
    });
  const lens = { size: cameraSize, distortion: minimise(residualsOf, [0])[0] ?? 0 };
  const displays = seen.map(({ index, name, size, matches }) => {
    const { toPlace, errors } = fitDisplay(lens, matches, size);
    if (!(median(errors) < MOST_ERROR * size[1])) throw notFlat(name);
    return { index, size, toPlace, dots: errors.length, error: median(errors) };
  });
  const fromWall = wallOf(displays);
  const lit = displays.map(({ toPlace }) => projectCorners(invert(chain(fromWall, toPlace)), FRAME));
  const corners = projectCorners(fromWall, largestRectangle(lit)).map((corner) => fromIdeal(lens, corner));
  return { lens, displays, toWall: invert(fromWall), corners: corners as unknown as Corners };
}

/** The edge of a display's picture, in the camera's. */
export function outlineInCamera({ lens }: Alignment, { toPlace }: AlignedDisplay): Pair[] {
  return FRAME.flatMap((from, side) =>
    Array.from({ length: 8 }, (_, step) =>
      fromIdeal(lens, project(invert(toPlace), between(from, FRAME[(side + 1) % 4] as Pair, step / 8))),
    ),
  );
}

/** Gives each aligned display one surface, which shows its own part of the wall between the alignment's corners. */
export function alignedVenue(
  venue: Venue,
  { lens, displays: aligned, toWall, corners }: Alignment,
  label: string,
): Venue {
  const ideal = corners.map((corner) => toIdeal(lens, corner)) as unknown as Corners;
  const [a, b, c, d] = projectCorners(toWall, ideal);
  const toCamera = fromSquare(ideal);
  const { screen } = venue.displays[aligned[0]?.index ?? 0]?.surfaces[0] ?? PLAIN_SURFACE;
  const displays = venue.displays.map((display, index): Display => {
    const own = aligned.find((each) => each.index === index);
    if (!own) return display;
    const toPlace = chain(toCamera, own.toPlace);
    const lit = clip(projectCorners(invert(toPlace), FRAME), sidesOf(UNIT_SQUARE));
    if (areaOf(lit) < 1e-4) return { ...display, size: own.size, surfaces: [] };
    const part = boundsOf(lit).map((share) => clamp(share, 0, 1)) as unknown as Surface['part'];
    const { brightness, colour } = display.surfaces[0] ?? PLAIN_SURFACE;
    const surface = {
      ...PLAIN_SURFACE,
      name: 'Wall',
      screen,
      brightness,
      colour,
      part,
      corners: projectCorners(toPlace, rectangle(...part)),
    };
    return { ...display, size: own.size, surfaces: [surface] };
  });
  // A Camera node knows no lens, so it gets the perspective that fits the whole wall best.
  const toPicture = fitHomography(
    gridOf(7, 7, (uv) => uv).map((from) => ({ from, to: fromIdeal(lens, project(toCamera, from)) })),
  );
  const aspect = (vec2.distance(a, b) + vec2.distance(d, c)) / (vec2.distance(a, d) + vec2.distance(b, c));
  return { ...venue, displays, aspect, camera: { label, corners: projectCorners(toPicture, UNIT_SQUARE) } };
}
