// Least squares: a perspective through pairs of points, and the minimum of any few residuals.
import Alea from 'alea';
import { vec2 } from 'gl-matrix';
import { Matrix, solve } from 'ml-matrix';
import type { Pair } from '../../../core/patch/schema';
import { type Homography, project } from '../geometry/homography';

export interface Match {
  from: Pair;
  to: Pair;
}

const TRIALS = 200;

export function fitHomography(matches: readonly Match[]): Homography {
  const rows = matches.flatMap(({ from: [x, y], to: [u, v] }) => [
    [x, y, 1, 0, 0, 0, -u * x, -u * y],
    [0, 0, 0, x, y, 1, -v * x, -v * y],
  ]);
  return [...solve(new Matrix(rows), Matrix.columnVector(matches.flatMap(({ to }) => to)), true).to1DArray(), 1];
}

/** The largest set of matches that one perspective explains within `tolerance`, by random sample consensus. */
export function consensus<Item extends Match>(matches: readonly Item[], tolerance: number): Item[] {
  const random = Alea('consensus');
  const explainedBy = (some: readonly Match[]): Item[] => {
    const h = fitHomography(some);
    return matches.filter(({ from, to }) => vec2.distance(project(h, from), to) < tolerance);
  };
  let best: Item[] = [];
  for (let trial = 0; trial < TRIALS && best.length < matches.length; trial++) {
    const agreeing = explainedBy(
      Array.from({ length: 4 }, () => matches[Math.floor(random() * matches.length)] as Item),
    );
    if (agreeing.length > Math.max(4, best.length)) best = explainedBy(agreeing);
  }
  return best;
}

/** Levenberg-Marquardt, with derivatives by differences. */
export function minimise(
  residualsOf: (values: readonly number[]) => number[],
  start: readonly number[],
): readonly number[] {
  const step = 1e-6;
  let values = start;
  let residuals = residualsOf(values);
  let damping = 1e-3;
  for (let round = 0; round < 200 && damping < 1e6; round++) {
    const here = residuals;
    const slopes = new Matrix(
      values.map((value, at, all) =>
        residualsOf(all.with(at, value + step)).map((moved, row) => (moved - (here[row] as number)) / step),
      ),
    );
    const normal = slopes.mmul(slopes.transpose()).add(Matrix.eye(values.length).mul(damping));
    const change = solve(normal, slopes.mmul(Matrix.columnVector(here)), true).to1DArray();
    const tried = values.map((value, at) => value - (change[at] as number));
    const next = residualsOf(tried);
    const isBetter = Math.hypot(...next) < Math.hypot(...here) * (1 - 1e-7);
    damping *= isBetter ? 0.3 : 10;
    if (!isBetter) continue;
    values = tried;
    residuals = next;
  }
  return values;
}
