// Carries the LEDs that the user has dragged from one solution of a scan to the next, which has a space of its own.
import { vec3, type quat } from 'gl-matrix';
import { EigenvalueDecomposition } from 'ml-matrix';
import { median } from '../../../core/statistics';
import { triple, type Triple } from './camera';
import type { ScannedLed } from './solve';

/** Places by the LED's index. */
export type MovedLeds = Readonly<Record<number, Triple>>;

export interface Corrections {
  moved: MovedLeds;
  /** The solution in whose space they were made. */
  leds: readonly ScannedLed[];
}

interface Match {
  index: number;
  from: Triple;
  to: Triple;
}

/** So many LEDs, the nearest on the wire, say how the two solutions differ around a dragged one. */
const NEIGHBOURS = 4;
/** Fewer LEDs than this do not fix a rotation. */
const LEAST_MATCHES = 3;
/** LEDs in a straight line fit at any turn about it. This picks the least. */
const UNTURNED_BIAS = 1e-6;

/** Returns the dragged places in the space of `leds`. */
export function carryCorrections({ moved, leds: before }: Corrections, leds: readonly ScannedLed[]): MovedLeds {
  const measured = matchesOf(before, leds, ({ index, isMeasured }) => isMeasured && !moved[index]);
  const matches = measured.length >= LEAST_MATCHES ? measured : matchesOf(before, leds, () => true);
  if (matches.length === 0) return moved;
  const fit = similarityOf(matches);
  const isEitherFlat = [before, leds].some((solution) => solution.every(({ at }) => at[2] === 0));
  const carry = (index: number, at: Triple): Triple => {
    // No similarity takes a flat solution to one with depth, so what the fit misses nearby is added.
    const misses = matches
      .toSorted((a, b) => Math.abs(a.index - index) - Math.abs(b.index - index))
      .slice(0, NEIGHBOURS)
      .map(({ from, to }) => vec3.sub(triple(), to, fit(from)) as Triple);
    const [x, y, z] = fit(at).map((part, axis) => part + median(misses.map((miss) => miss[axis] as number))) as Triple;
    // A flat scan knows no depth, so the new solution's stands.
    const solved = isEitherFlat ? leds.find((led) => led.index === index) : undefined;
    return [x, y, solved?.at[2] ?? z];
  };
  return Object.fromEntries(Object.entries(moved).map(([index, at]) => [index, carry(Number(index), at)]));
}

function matchesOf(
  before: readonly ScannedLed[],
  after: readonly ScannedLed[],
  isWanted: (led: ScannedLed) => boolean,
): Match[] {
  const places = new Map(after.filter(isWanted).map(({ index, at }) => [index, at]));
  return before.filter(isWanted).flatMap(({ index, at }) => {
    const to = places.get(index);
    return to ? [{ index, from: at, to }] : [];
  });
}

/** The rotation, scale and shift that take each `from` nearest to its `to`, by least squares. */
function similarityOf(matches: readonly Match[]): (at: Triple) => Triple {
  const [fromCentre, toCentre] = (['from', 'to'] as const).map((side) =>
    matches.reduce((sum, match) => vec3.scaleAndAdd(sum, sum, match[side], 1 / matches.length) as Triple, triple()),
  ) as [Triple, Triple];
  const centred = matches.map(({ index, from, to }) => ({
    index,
    from: vec3.sub(triple(), from, fromCentre) as Triple,
    to: vec3.sub(triple(), to, toCentre) as Triple,
  }));
  const rotation = rotationOf(centred);
  const turned = (at: Triple): Triple => vec3.transformQuat(triple(), at, rotation) as Triple;
  const spread = centred.reduce((sum, { from }) => sum + vec3.squaredLength(from), 0);
  const scale = centred.reduce((sum, { from, to }) => sum + vec3.dot(turned(from), to), 0) / spread || 1;
  return (at) =>
    vec3.scaleAndAdd(triple(), toCentre, turned(vec3.sub(triple(), at, fromCentre) as Triple), scale) as Triple;
}

/** Horn's method: the best rotation is the quaternion that is the leading eigenvector of this matrix. */
function rotationOf(centred: readonly Match[]): quat {
  const sums = ([0, 1, 2] as const).map((axis) =>
    centred.reduce((sum, { from, to }) => vec3.scaleAndAdd(sum, sum, to, from[axis]) as Triple, triple()),
  );
  const [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] = sums as [Triple, Triple, Triple];
  const bias = UNTURNED_BIAS * (2 * Math.hypot(...sums.flat()) || 1);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition([
    [xx - yy - zz, xy + yx, zx + xz, yz - zy],
    [xy + yx, yy - xx - zz, yz + zy, zx - xz],
    [zx + xz, yz + zy, zz - xx - yy, xy - yx],
    [yz - zy, zx - xz, xy - yx, xx + yy + zz + bias],
  ]);
  return eigenvectorMatrix.getColumn(realEigenvalues.indexOf(Math.max(...realEigenvalues)));
}
