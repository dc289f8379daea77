// A person's joints as one model sees them, and how two such opinions are combined.
import { BODY, BODY_JOINT, SEEN_SCORE, swapped, type Detection } from '../detection';
import { UP, between, direction, distance, type Crop, type Xy } from '../image';

export type Pose = Pick<Detection, 'places' | 'scores'>;

export interface Keypoint {
  place: Xy;
  score: number;
}

const { head, neck, pelvis, leftShoulder, rightShoulder, leftHip, rightHip } = BODY_JOINT;
/** An adult's height, in lengths of the trunk and in widths of the shoulders. */
const TRUNKS_TALL = 3.3;
const SHOULDERS_TALL = 4.2;
/** For the head, and each pair of joints from the shoulders down: how much the close look counts, where both are sure. */
const CLOSE_SHARES = { head: 0.5, limbs: [0.75, 0.3, 0.4, 0.75, 0.2, 0.2] };
/** Two opinions that lie further apart than this share of the person's height are not averaged. */
const DISAGREEMENT = 0.1;

/** `face` has points on the nose, eyes and ears. `limbs` runs from the left shoulder to the right foot. */
export function poseOf(face: readonly Keypoint[], limbs: readonly Keypoint[]): Pose {
  const weight = face.reduce((sum, { score }) => sum + score, 0) || 1;
  const mean = (axis: 0 | 1): number => face.reduce((sum, { place, score }) => sum + place[axis] * score, 0) / weight;
  const top = { place: [mean(0), mean(1)] as const, score: Math.max(...face.map(({ score }) => score)) };
  const all = [top, top, top, ...limbs];
  return withSpine({ places: all.map(({ place }) => place), scores: all.map(({ score }) => score) });
}

function withSpine({ places, scores }: Pose): Pose {
  for (const [joint, left, right] of [
    [neck, leftShoulder, rightShoulder],
    [pelvis, leftHip, rightHip],
  ] as const) {
    places[joint] = between(places[left] as Xy, places[right] as Xy);
    scores[joint] = ((scores[left] as number) + (scores[right] as number)) / 2;
  }
  return { places, scores };
}

/** Returns how tall the person would stand, from parts whose length a pose changes little. */
export function heightOf({ places, scores }: Pose): number {
  const length = (from: number, to: number): number => distance(places[from] as Xy, places[to] as Xy);
  const trunk = (scores[pelvis] as number) > SEEN_SCORE ? length(neck, pelvis) : 0;
  return Math.max(
    TRUNKS_TALL * trunk,
    SHOULDERS_TALL * length(leftShoulder, rightShoulder),
    4.5 * length(head, neck),
    0.05,
  );
}

/** Returns the square that the close look wants: centred on the hips, upright along the trunk, and with room all round. */
export function cropAround(pose: Pose): Crop {
  const { places, scores } = pose;
  const height = heightOf(pose);
  const shoulders = places[neck] as Xy;
  const seesHips = (scores[pelvis] as number) > SEEN_SCORE;
  // Someone close to the camera has hips below the picture.
  const centre: Xy = seesHips ? (places[pelvis] as Xy) : [shoulders[0], shoulders[1] - height / TRUNKS_TALL];
  const seen = places.filter((_, joint) => (scores[joint] as number) > SEEN_SCORE);
  const side = 2.8 * Math.max(0.42 * height, ...seen.map((place) => distance(place, centre)));
  return { centre, width: side, height: side, up: seesHips ? direction(centre, shoulders) : UP };
}

/** Returns the median distance between the joints that both poses have seen, or Infinity if there are none. */
export function gapBetween(a: Pose, b: Pose): number {
  const gaps = [...a.places.keys()]
    .filter((joint) => Math.min(a.scores[joint] as number, b.scores[joint] as number) > SEEN_SCORE)
    .map((joint) => distance(a.places[joint] as Xy, b.places[joint] as Xy));
  return gaps.toSorted((x, y) => x - y)[gaps.length >> 1] ?? Infinity;
}

/** Returns the pose with its arms, its legs, both or neither exchanged, whichever lies nearest to `other`. */
export function sidedLike(pose: Pose, other: Pose): Pose {
  let { places, scores } = pose;
  for (const pairs of BODY.sides) {
    const cost = (tried: readonly Xy[]): number =>
      pairs
        .flat()
        .reduce((sum, at) => sum + (other.scores[at] as number) * distance(tried[at] as Xy, other.places[at] as Xy), 0);
    if (cost(swapped(places, pairs)) >= cost(places)) continue;
    places = swapped(places, pairs);
    scores = swapped(scores, pairs);
  }
  return { places, scores };
}

/** Combines the look at the whole picture, which counts for `trust` from 0 to 1, with the close look at one person. */
export function combined(whole: Pose, close: Pose, trust: number): Pose {
  const height = heightOf(close);
  const joints = whole.places.map((place, joint) => {
    const other = close.places[joint] as Xy;
    const share = CLOSE_SHARES.limbs[(joint - leftShoulder) >> 1] ?? CLOSE_SHARES.head;
    const wholeScore = whole.scores[joint] as number;
    const closeScore = close.scores[joint] as number;
    // The first model seldom scores a joint above 0.7, and the second seldom below 0.9.
    const ratio = ((1 - share) * trust * Math.min(1, wholeScore / 0.6) ** 2) / (share * closeScore ** 2 + 1e-6);
    const sharpness = 1 + (distance(place, other) / (DISAGREEMENT * height)) ** 2;
    return {
      place: between(place, other, 1 / (1 + ratio ** sharpness)),
      score: Math.max(wholeScore, 0.5 * closeScore ** 2),
    };
  });
  return withSpine({ places: joints.map(({ place }) => place), scores: joints.map(({ score }) => score) });
}
