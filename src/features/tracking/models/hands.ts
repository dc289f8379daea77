// Finds hands: one model finds palms, and another the joints round each. A hand is then followed by the second alone.
import { HAND, WRIST, meanPlace, type Detection, type Finder, type Network } from '../detection';
import {
  UP,
  direction,
  distance,
  fromCrop,
  intoCrop,
  sampleCrop,
  sigmoid,
  type Crop,
  type StageImage,
  type Xy,
} from '../image';

const PALM_SIDE = 256;
const HAND_SIDE = 224;
/** The palm model proposes boxes from three grids: the cells along a side of each, and the boxes in a cell. */
const PALM_GRIDS = [
  [32, 2],
  [16, 2],
  [8, 6],
] as const;
/** A box is a score's logit, its centre and size, and seven keypoints. Places are in pixels from the middle of its cell. */
const FLOATS_A_BOX = 19;
const PALM_SCORE = 0.5;
/** While some hands are being followed, more are looked for in one picture of this many. */
const SEARCH_EVERY = 4;
const MIDDLE_KNUCKLE = 9;

export function handFinder(palms: Network, joints: Network): Finder {
  let previous: Detection[] = [];
  let pictures = 0;

  return async (image, { most }) => {
    const hands: Detection[] = [];
    const isNew = (place: Xy): boolean =>
      hands.every(({ places, size }) => distance(place, meanPlace(places, HAND.middle)) > 0.35 * size);
    const keep = (hand: Detection | undefined): void => {
      if (hand && isNew(meanPlace(hand.places, HAND.middle))) hands.push(hand);
    };
    for (const hand of previous.slice(0, most)) keep(await findJoints(joints, image, cropAround(hand)));
    const searches = hands.length === 0 || hands.length < previous.length || pictures++ % SEARCH_EVERY === 0;
    const tried: Palm[] = [];
    for (const palm of searches && hands.length < most ? await findPalms(palms, image) : []) {
      if (hands.length >= most || tried.length > most) break;
      if (!isNew(palm.centre) || tried.some(({ centre }) => distance(centre, palm.centre) < 0.7 * palm.side)) continue;
      tried.push(palm);
      const rough = await findJoints(
        joints,
        image,
        squareAhead(palm.centre, palm.up, 0.5 * palm.side, 2.6 * palm.side),
      );
      keep(rough && (await findJoints(joints, image, cropAround(rough))));
    }
    previous = hands;
    return { detections: hands };
  };
}

interface Palm {
  score: number;
  centre: Xy;
  side: number;
  up: Xy;
}

/** Returns every likely box, the likeliest first. One palm has several. */
async function findPalms(network: Network, image: StageImage): Promise<Palm[]> {
  const side = 2 * Math.max(1, image.width / image.height);
  const crop: Crop = { centre: [0, 0], width: side, height: side, up: UP };
  const size = [PALM_SIDE, PALM_SIDE] as const;
  const [floats = new Float32Array()] = await network(sampleCrop(image, crop, size, -1, 1), size, ['Identity']);
  const found: Palm[] = [];
  let start = 0;
  for (const [cells, boxes] of PALM_GRIDS) {
    for (let box = 0; box < cells * cells * boxes; box++, start += FLOATS_A_BOX) {
      const score = sigmoid(floats[start] as number);
      if (score < PALM_SCORE) continue;
      const cell = Math.floor(box / boxes);
      const at = (index: number): number => (floats[start + index] as number) / PALM_SIDE;
      const placeAt = (index: number): Xy =>
        fromCrop(
          crop,
          ((cell % cells) + 0.5) / cells + at(index),
          (Math.floor(cell / cells) + 0.5) / cells + at(index + 1),
        );
      // The first keypoint is the wrist, and the third the middle finger's knuckle.
      found.push({
        score,
        centre: placeAt(1),
        side: side * Math.max(at(3), at(4)),
        up: direction(placeAt(5), placeAt(9)),
      });
    }
  }
  return found.toSorted((a, b) => b.score - a.score);
}

async function findJoints(network: Network, image: StageImage, crop: Crop): Promise<Detection | undefined> {
  const size = [HAND_SIDE, HAND_SIDE] as const;
  const rgb = sampleCrop(image, crop, size, 0, 1);
  const [landmarks, presence, side] = await network(rgb, size, ['Identity', 'Identity_1', 'Identity_2']);
  if (!landmarks || !((presence?.[0] ?? 0) > 0.5)) return undefined;
  const inCrop = (joint: number): number[] =>
    [0, 1, 2].map((axis) => (landmarks[3 * joint + axis] as number) / HAND_SIDE);
  const places = Array.from({ length: HAND.joints }, (_, joint) =>
    fromCrop(crop, ...(inCrop(joint) as [number, number])),
  );
  // With depth, so that tilting the hand does not shrink it. The palm is about half of the hand.
  const palm = Math.hypot(...inCrop(MIDDLE_KNUCKLE).map((part, axis) => part - (inCrop(WRIST)[axis] as number)));
  return { places, scores: places.map(() => 1), size: 2 * palm * crop.width, appearance: [1 - (side?.[0] ?? 0.5)] };
}

function squareAhead([x, y]: Xy, up: Xy, ahead: number, side: number): Crop {
  return { centre: [x + ahead * up[0], y + ahead * up[1]], width: side, height: side, up };
}

/** Returns the square in which to look for the hand next: upright along the palm, with room for the fingers to open. */
function cropAround({ places }: Detection): Crop {
  const up = direction(places[WRIST] as Xy, places[MIDDLE_KNUCKLE] as Xy);
  const frame: Crop = { centre: [0, 0], width: 1, height: 1, up };
  // The outer two joints of each finger are left out, so that the square does not change as they bend.
  const steady = places.filter((_, joint) => joint === WRIST || joint === 3 || joint % 4 === 1 || joint % 4 === 2);
  const [[left, right], [top, bottom]] = ([0, 1] as const).map((axis) => {
    const along = steady.map((place) => intoCrop(frame, ...place)[axis]);
    return [Math.min(...along), Math.max(...along)];
  }) as [[number, number], [number, number]];
  const centre = fromCrop(frame, (left + right) / 2, (top + bottom) / 2);
  return squareAhead(centre, up, 0.1 * (bottom - top), 2 * Math.max(right - left, bottom - top));
}
