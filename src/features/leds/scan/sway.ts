// Follows a hand-held camera, by matching each picture's spots to those of the picture in which every LED is lit.
import { Matrix, solve } from 'ml-matrix';
import type { Size } from '../../../core/node/definition';
import type { BrightSpot } from './spots';

/**
 * How far a place of the reference picture has moved in another picture. It is a polynomial, whose second degree
 * follows the perspective of a camera that turns. There is a factor for each of `termsOf`, across and then down.
 */
export type Sway = readonly number[];

const TERMS = 6;
export const NO_SWAY: Sway = Array.from({ length: 2 * TERMS }, () => 0);
/** How far the picture may move from one symbol to the next, as a share of its longer side. */
const REACH = 0.04;
const VOTERS = 400;
/** In degrees. */
const ROLLS = [0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75, -1, 1];
/** In pixels, for each round of matching. */
const MATCH_DISTANCES = [3, 3, 2, 1.5, 1];
/** Holds back each term but the shift, so that a few spots, or spots in a line, do not bend the picture. */
const STIFFNESS = Matrix.diag([1e-3, 0.003, 0.003, 0.001, 0.001, 0.001]);

/** The place is measured from the picture's middle, in widths. */
export function termsOf(column: number, row: number, [width, height]: Size): number[] {
  const x = column / width - 0.5;
  const y = (row - height / 2) / width;
  return [1, x, y, x * x, x * y, y * y];
}

export function moveOf(sway: Sway, terms: readonly number[], axis: 0 | 1): number {
  let sum = 0;
  for (let term = 0; term < TERMS; term++) sum += (terms[term] as number) * (sway[axis * TERMS + term] as number);
  return sum;
}

/** Every pair of spots votes for the shift between them, at each of a few rolls. Returns the change that wins. */
function mostVotedChange(from: readonly BrightSpot[], to: readonly BrightSpot[], size: Size): Sway {
  const reach = Math.round(REACH * Math.max(...size));
  const side = 2 * reach + 1;
  const around = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((column) => row * side + column));
  const voters = to.slice(0, VOTERS).map((voter) => ({
    voter,
    terms: termsOf(voter.x, voter.y, size),
    near: from.filter(({ x, y }) => Math.abs(x - voter.x) < reach && Math.abs(y - voter.y) < reach),
  }));
  const outcomes = ROLLS.map((degrees) => {
    const roll = (size[0] * degrees * Math.PI) / 180;
    const rolled = [0, 0, -roll, 0, 0, 0, 0, roll, 0, 0, 0, 0];
    const votes = new Int32Array(side * side);
    for (const { voter, terms, near } of voters) {
      const column = voter.x - moveOf(rolled, terms, 0);
      const row = voter.y - moveOf(rolled, terms, 1);
      for (const spot of near) {
        const x = Math.round(column - spot.x);
        const y = Math.round(row - spot.y);
        if (Math.abs(x) >= reach || Math.abs(y) >= reach) continue;
        for (const step of around) (votes[(y + reach) * side + x + reach + step] as number) += step === 0 ? 2 : 1;
      }
    }
    const best = votes.reduce((most, count, at) => (count > (votes[most] as number) ? at : most), reach * side + reach);
    return {
      votes: votes[best] as number,
      change: rolled.with(0, (best % side) - reach).with(TERMS, Math.floor(best / side) - reach),
    };
  });
  return outcomes.reduce((best, outcome) => (outcome.votes > best.votes ? outcome : best)).change;
}

/** `before` is the sway of the picture that is next to this one in time. */
export function swayOf(reference: readonly BrightSpot[], spots: readonly BrightSpot[], before: Sway, size: Size): Sway {
  const [width] = size;
  const byPixel = new Map(spots.map((spot) => [Math.round(spot.y) * width + Math.round(spot.x), spot]));
  const nearest = ({ x, y }: BrightSpot, distance: number): BrightSpot | undefined => {
    let found: BrightSpot | undefined;
    let least = distance;
    for (let row = Math.round(y - distance); row <= Math.round(y + distance); row++) {
      for (let column = Math.round(x - distance); column <= Math.round(x + distance); column++) {
        const spot = byPixel.get(row * width + column);
        if (spot && Math.hypot(spot.x - x, spot.y - y) < least) {
          found = spot;
          least = Math.hypot(spot.x - x, spot.y - y);
        }
      }
    }
    return found;
  };
  const places = reference.map((spot) => ({ spot, terms: termsOf(spot.x, spot.y, size) }));
  const movedBy = (sway: Sway): BrightSpot[] =>
    places.map(({ spot: { x, y, strength }, terms }) => ({
      x: x + moveOf(sway, terms, 0),
      y: y + moveOf(sway, terms, 1),
      strength,
    }));
  let sway = mostVotedChange(movedBy(before), spots, size).map((change, at) => change + (before[at] as number));
  for (const distance of MATCH_DISTANCES) {
    const pairs = movedBy(sway).flatMap((now, at) => {
      const to = nearest(now, distance);
      return to ? { terms: places[at]?.terms as number[], miss: [to.x - now.x, to.y - now.y] } : [];
    });
    if (pairs.length === 0) break;
    const terms = new Matrix(pairs.map((pair) => pair.terms)).transpose();
    const normal = terms.mmul(terms.transpose()).add(STIFFNESS);
    const change = solve(normal, terms.mmul(new Matrix(pairs.map(({ miss }) => miss))))
      .transpose()
      .to1DArray();
    sway = sway.map((factor, at) => factor + (change[at] as number));
  }
  return sway;
}
