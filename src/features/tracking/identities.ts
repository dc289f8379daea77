// Decides who is who from one picture to the next, as people cross, leave and return. It does the same for hands.
import { munkres } from 'munkres';
import { SEEN_SCORE, meanPlace, swapped, type Detection, type Skeleton } from './detection';
import { between, distance, type Xy } from './image';

export interface Identity {
  /** From 1. It is kept for someone who has left, until it is needed for someone else or is forgotten. */
  readonly number: number;
  /** Counts everyone's entrances, so someone who returns has a new one. */
  entrance: number;
  isPresent: boolean;
  /** The last sighting, and when that was. */
  detection: Detection;
  seenAt: number;
  /** Running means, which one bad sighting changes little. */
  size: number;
  appearance: number[];
}

interface Followed extends Identity {
  velocity: Xy;
  misses: number;
  /** They were last seen overlapping another, who may now be hiding them. */
  isHidden: boolean;
  /** For each group of sides: for how many more seconds the model has had left and right the other way round than not. */
  disputes: number[];
}

/** Someone has left after going unseen for this many seconds, or for the second time if another may be hiding them. */
const LEAVES_AFTER = { open: 0.5, hidden: 3 };
const FORGOTTEN_AFTER = 120;
/** The cost above which a sighting is taken for someone new. Costs are negative logarithms of likelihoods. */
const NEWCOMER_COST = 4.5;
/** How much the same person's appearance differs from one sighting to another. */
const APPEARANCE_SPREAD = 0.1;
/** A newcomer whose joints score less than this on average must be seen twice. */
const SURE_SCORE = 0.5;
/** Two whose middles are closer than this share of their size overlap. */
const OVERLAP = 0.25;
/** After this many seconds, the model's left and right prevail over those that followed from the last picture. */
const DISPUTE_SECONDS = 0.2;

export class Identities {
  readonly #skeleton: Skeleton;
  readonly #most: number;
  #tracks: Followed[] = [];
  #unconfirmed: Detection[] = [];
  #entrances = 0;

  constructor(skeleton: Skeleton, most: number) {
    this.#skeleton = skeleton;
    this.#most = most;
  }

  /** Those who are present, in the order in which they came. */
  get present(): Identity[] {
    return this.#tracks.filter(({ isPresent }) => isPresent).toSorted((a, b) => a.entrance - b.entrance);
  }

  /** Everyone has left. Unless they are `forgotten`, they can return to their numbers. */
  clear(forgotten: boolean): void {
    for (const track of this.#tracks) track.isPresent = false;
    if (forgotten) this.#tracks = [];
    this.#unconfirmed = [];
  }

  /** Takes what was found in the picture of this time. */
  update(detections: readonly Detection[], seconds: number): void {
    const tracks = (this.#tracks = this.#tracks.filter(({ seenAt }) => seconds - seenAt < FORGOTTEN_AFTER));
    const costs = detections.map((detection) => [
      ...tracks.map((track) => this.#cost(track, detection, seconds)),
      ...detections.map(() => NEWCOMER_COST),
    ]);
    const matches = new Map(munkres(costs).map(([row, column]) => [detections[row], tracks[column]]));
    const crowded = new Set(tracks.filter((track) => this.#overlapsAnother(track, seconds)));
    for (const track of tracks) track.misses++;
    for (const [detection, track] of matches)
      if (detection && track) this.#follow(track, detection, seconds, crowded.has(track));
    for (const track of tracks) {
      track.isHidden = track.misses > 0 && (track.isHidden || crowded.has(track));
      const patience = track.isHidden ? LEAVES_AFTER.hidden : LEAVES_AFTER.open;
      if (track.misses > 1 && seconds - track.seenAt > patience) track.isPresent = false;
    }

    // Those who come in together are numbered from the left.
    const newcomers = detections.filter((detection) => !matches.get(detection));
    for (const detection of newcomers.toSorted((a, b) => this.#middleOf(a)[0] - this.#middleOf(b)[0]))
      if (this.#isConfirmed(detection)) this.#admit(detection, seconds);
    this.#unconfirmed = newcomers;
  }

  #middleOf({ places }: Detection): Xy {
    return meanPlace(places, this.#skeleton.middle);
  }

  #expectedMiddle({ detection, velocity, seenAt }: Followed, seconds: number): Xy {
    const [x, y] = this.#middleOf(detection);
    const ahead = Math.min(seconds - seenAt, 1.5);
    return [x + velocity[0] * ahead, y + velocity[1] * ahead];
  }

  #overlapsAnother(track: Followed, seconds: number): boolean {
    const middle = this.#expectedMiddle(track, seconds);
    return this.#tracks.some(
      (other) =>
        other !== track &&
        other.isPresent &&
        distance(middle, this.#expectedMiddle(other, seconds)) < OVERLAP * other.size,
    );
  }

  #cost(track: Followed, detection: Detection, seconds: number): number {
    const spread = Math.min(2, 0.1 + 0.4 * (seconds - track.seenAt));
    const moved = distance(this.#expectedMiddle(track, seconds), this.#middleOf(detection)) / track.size;
    const differences = detection.appearance.map((value, at) => value - (track.appearance[at] as number));
    const changed = Math.hypot(...differences) / Math.sqrt(differences.length);
    const grown = Math.log(detection.size / track.size);
    return (
      2 * Math.log(spread) +
      costOf(moved / spread) +
      costOf(changed / APPEARANCE_SPREAD) +
      costOf(grown / (0.3 + spread))
    );
  }

  /** While two overlap, their colours and movement are mixed up, so little is learnt from them. */
  #follow(track: Followed, detection: Detection, seconds: number, isCrowded: boolean): void {
    const interval = Math.max(1e-3, seconds - track.seenAt);
    const learnt = (overSeconds: number): number => 1 - Math.exp(-interval / (overSeconds * (isCrowded ? 8 : 1)));
    const from = this.#middleOf(track.detection);
    const to = this.#middleOf(detection);
    const moved: Xy = [to[0] - from[0], to[1] - from[1]];
    track.velocity = track.isPresent
      ? between(track.velocity, [moved[0] / interval, moved[1] / interval], learnt(0.3))
      : [0, 0];
    track.size += learnt(0.3) * (detection.size - track.size);
    track.appearance = track.appearance.map(
      (value, at) => value + Math.min(0.3, learnt(2)) * ((detection.appearance[at] as number) - value),
    );
    track.detection = track.isPresent ? this.#withSteadySides(track, detection, moved, interval) : detection;
    if (!track.isPresent) Object.assign(track, { isPresent: true, entrance: ++this.#entrances, disputes: [] });
    track.seenAt = seconds;
    track.misses = 0;
  }

  /** Models now and then take a front for a back, for a picture or two. That exchange of left and right is undone. */
  #withSteadySides(track: Followed, detection: Detection, moved: Xy, interval: number): Detection {
    let { places, scores } = detection;
    for (const [group, pairs] of this.#skeleton.sides.entries()) {
      const seen = pairs.flat().filter((joint) => (track.detection.scores[joint] as number) > SEEN_SCORE);
      const travel = (tried: readonly Xy[]): number =>
        seen.reduce((sum, joint) => {
          const [x, y] = track.detection.places[joint] as Xy;
          return sum + distance([x + moved[0], y + moved[1]], tried[joint] as Xy);
        }, 0);
      const isExchanged = travel(swapped(places, pairs)) < 0.5 * travel(places);
      const before = track.disputes[group] ?? 0;
      const isUndone = isExchanged && before < DISPUTE_SECONDS;
      track.disputes[group] = isUndone ? before + interval : isExchanged ? 0 : Math.max(0, before - 0.3 * interval);
      if (!isUndone) continue;
      places = swapped(places, pairs);
      scores = swapped(scores, pairs);
    }
    return { ...detection, places, scores };
  }

  #isConfirmed(detection: Detection): boolean {
    const { scores, size } = detection;
    return (
      scores.reduce((sum, score) => sum + score, 0) / scores.length > SURE_SCORE ||
      this.#unconfirmed.some((earlier) => distance(this.#middleOf(earlier), this.#middleOf(detection)) < 0.5 * size)
    );
  }

  /** Gives a newcomer the lowest number that nobody has, or else that of whoever has been gone longest. */
  #admit(detection: Detection, seconds: number): void {
    const numbers = Array.from({ length: this.#most }, (_, index) => index + 1);
    const gone = this.#tracks.filter(({ isPresent }) => !isPresent).toSorted((a, b) => a.seenAt - b.seenAt);
    const number = numbers.find((free) => this.#tracks.every((track) => track.number !== free)) ?? gone[0]?.number;
    if (number === undefined) return;
    const { size, appearance } = detection;
    const track: Followed = {
      number,
      entrance: ++this.#entrances,
      isPresent: true,
      detection,
      seenAt: seconds,
      size,
      appearance,
      velocity: [0, 0],
      misses: 0,
      isHidden: false,
      disputes: [],
    };
    this.#tracks = [...this.#tracks.filter((other) => other.number !== number), track];
  }
}

/** The cost of lying this many spreads from what was expected. It grows slowly, so that no one clue decides alone. */
function costOf(spreads: number): number {
  return 2 * Math.log(1 + spreads ** 2);
}
