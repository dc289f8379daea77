// Finds people: one model proposes them from the whole picture, and another takes a close look at each.
import { eased } from '../../../core/node/values';
import { BODY_JOINT, type Detection, type Finder, type Network } from '../detection';
import { between, colourAt, type StageImage, type Xy } from '../image';
import { lookClosely, type BodyOutline } from './blazepose';
import { capsulesOf } from './capsules';
import { MaskBuilder } from './mask';
import { findCandidates, viewOf, type Candidate } from './movenet';
import { combined, cropAround, gapBetween, heightOf, sidedLike, type Pose } from './pose';

/** The first model is best on people who are about 100 pixels tall, so it gets a finer picture of small ones. */
const COARSE_PIXELS = 256 * 160;
const FINE_PIXELS = 384 * 224;
/** The tallest person's height in the coarse picture, below which the fine one is taken up, and above which it is left. */
const FINE_BELOW = [60, 80] as const;
/** A candidate above the first score is a person if the close look agrees, and above the second in any case. */
const CANDIDATE_SCORES = [0.15, 0.35] as const;
/** A candidate between this score and those is doubtful. One of them is checked with two close looks, in one picture of a few. */
const DOUBTFUL_SCORE = 0.01;
const CHECK_EVERY = 3;
/** How sure the close look must be, where the first model is not. */
const SURE = 0.9;
/** Two poses that lie closer than this share of their height are one person. */
const SAME_PERSON = 0.07;
/** The close look has found the candidate, and not a neighbour, if they lie within this share of their height. */
const SAME_IN_BOTH = 0.2;
/** For how many pictures in a row the close look alone may follow someone. */
const MOST_MISSES = 15;

interface Person extends Pose {
  outline: BodyOutline | undefined;
  /** In how many pictures in a row the first model has missed them. */
  misses: number;
}

export function bodyFinder(whole: Network, close: Network): Finder {
  const masks = new MaskBuilder();
  let previous: Person[] = [];
  let isFine = false;
  let pictures = 0;

  return async (image, { most, wantsMask }) => {
    const view = viewOf(image, isFine ? FINE_PIXELS : COARSE_PIXELS);
    const people: Person[] = [];
    const isNew = (pose: Pose, within = SAME_PERSON): boolean => !people.some((person) => liesOn(pose, person, within));

    const confirm = async (candidate: Candidate): Promise<Person | undefined> => {
      const look = await lookClosely(close, image, cropAround(candidate), wantsMask);
      const closer = sidedLike(look, candidate);
      const trust = eased((heightOf(candidate) * view.density - 30) / 40);
      const agrees = look.presence > 0.5 && gapBetween(closer, candidate) < (2 - trust) * SAME_IN_BOTH * heightOf(look);
      if (!agrees && candidate.score < CANDIDATE_SCORES[1]) return undefined;
      const outline = agrees ? look.outline : undefined;
      return { ...(agrees ? combined(candidate, closer, trust) : candidate), outline, misses: 0 };
    };

    const candidates = await findCandidates(whole, image, view);
    for (const candidate of candidates) {
      if (candidate.score < CANDIDATE_SCORES[0] || !isNew(candidate)) continue;
      const person = await confirm(candidate);
      if (person && isNew(person)) people.push(person);
      // One more than is wanted is kept, so that a passer-by does not push out someone who is being followed.
      if (people.length > most) break;
    }
    const doubtful = candidates.filter(({ score }) => score > DOUBTFUL_SCORE).map(withEveryJoint);
    for (const missed of previous) {
      if (people.length > most || missed.misses >= MOST_MISSES || !isNew(missed, SAME_IN_BOTH)) continue;
      const look = await lookClosely(close, image, cropAround(missed), wantsMask);
      const isBacked = doubtful.some((candidate) => liesOn(candidate, look, SAME_IN_BOTH));
      if (look.presence > SURE && isNew(look, SAME_IN_BOTH))
        people.push({ ...look, misses: isBacked ? 0 : missed.misses + 1 });
    }
    const unclaimed = doubtful.filter((candidate) => isNew(candidate, SAME_IN_BOTH));
    const checked = unclaimed[Math.floor(pictures / CHECK_EVERY) % unclaimed.length];
    if (pictures++ % CHECK_EVERY === 0 && checked && people.length < most) {
      const first = await lookClosely(close, image, cropAround(checked), false);
      const second = first.presence > 0.5 && (await lookClosely(close, image, cropAround(first), wantsMask));
      const allAgree = second && liesOn(first, second, SAME_PERSON) && liesOn(checked, second, SAME_IN_BOTH);
      if (allAgree && second.presence > SURE && isNew(second, SAME_IN_BOTH)) people.push({ ...second, misses: 0 });
    }

    const tallest = Math.max(0, ...people.map(heightOf)) * viewOf(image, COARSE_PIXELS).density;
    isFine = people.length === 0 ? !isFine : tallest < FINE_BELOW[isFine ? 1 : 0];
    previous = people;

    return {
      detections: people.map((person) => detectionOf(person, image)),
      mask: wantsMask
        ? masks.build(
            image,
            people.flatMap(({ outline }) => outline ?? []),
            people.flatMap((person) => capsulesOf(person, person.outline !== undefined)),
          )
        : undefined,
    };
  };
}

/** `within` is a share of the person's height. */
function liesOn(pose: Pose, person: Pose, within: number): boolean {
  return gapBetween(sidedLike(pose, person), person) < within * heightOf(person);
}

/** A doubtful candidate scores all its joints low, so its guesses are taken as they are. */
function withEveryJoint({ places }: Pose): Pose {
  return { places, scores: places.map(() => 1) };
}

function detectionOf({ places, scores }: Pose, image: StageImage): Detection {
  const at = (name: keyof typeof BODY_JOINT): Xy => places[BODY_JOINT[name]] as Xy;
  const along = (from: Xy, to: Xy): Xy[] => [0.2, 0.35, 0.5, 0.65, 0.8].map((share) => between(from, to, share));
  const parts = [
    along(at('neck'), at('pelvis')),
    [...along(at('leftHip'), at('leftKnee')), ...along(at('rightHip'), at('rightKnee'))],
    [...along(at('leftShoulder'), at('leftElbow')), ...along(at('rightShoulder'), at('rightElbow'))],
  ];
  // The median leaves out what a misplaced joint takes from the background.
  const appearance = parts.flatMap((spots) =>
    [0, 1, 2].map(
      (channel) =>
        spots.map((spot) => colourAt(image, spot, channel)).toSorted((a, b) => a - b)[spots.length >> 1] as number,
    ),
  );
  return { places, scores, size: heightOf({ places, scores }), appearance };
}
