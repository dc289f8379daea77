// Bundle adjustment: moves cameras, lenses and LEDs together until the sightings fit.
// It is Levenberg-Marquardt with a Cauchy loss. Each LED is eliminated first (the Schur complement), so the time grows
// in step with their number.
import { mat3, quat, vec3 } from 'gl-matrix';
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import {
  USUAL_LENS,
  missOf,
  triple,
  type Reconstruction,
  type ScanCamera,
  type LedSighting,
  type SolvedLed,
  type Triple,
  toWorld,
} from './camera';

export interface Adjustment {
  /** Misses beyond this count for less and less. */
  scale: number;
  rounds: number;
  /** The lenses stay as they are, are one pinhole, are one lens that distorts, or differ from view to view. */
  lenses: 'fixed' | 'pinhole' | 'shared' | 'separate';
  holdsLeds?: boolean;
}

/** Rotation, translation and lens. */
const UNKNOWNS = 10;
const LENS = 6;
/** How far each term of a lens is expected to be from the usual one's. */
const LENS_SPREAD = [0.5, 0.05, 0.005, 0.005];
const SHARED_SPREAD = 1e-4;
const FIXED_WEIGHT = 1e9;

/** A belief that an unknown, or its difference from another, is `miss` too large. */
interface Prior {
  unknown: number;
  other?: number;
  miss: number;
  weight: number;
}

function priorsOf({ cameras }: Reconstruction, { scale, lenses }: Adjustment): Prior[] {
  const all = [...cameras.values()];
  return all.flatMap(({ lens }, camera) =>
    lens.map((value, term): Prior => {
      const unknown = camera * UNKNOWNS + LENS + term;
      if (lenses === 'fixed') return { unknown, miss: 0, weight: FIXED_WEIGHT };
      const spread = lenses === 'pinhole' && term > 0 ? SHARED_SPREAD : (LENS_SPREAD[term] as number);
      return lenses !== 'separate' && camera > 0
        ? {
            unknown,
            other: LENS + term,
            miss: value - (all[0]?.lens[term] as number),
            weight: (scale / SHARED_SPREAD) ** 2,
          }
        : { unknown, miss: value - (USUAL_LENS[term] as number), weight: (scale / spread) ** 2 };
    }),
  );
}

export function costOf(scene: Reconstruction, adjustment: Adjustment): number {
  const { scale } = adjustment;
  let cost = priorsOf(scene, adjustment).reduce((sum, { miss, weight }) => sum + weight * miss * miss, 0);
  for (const { at, sightings } of scene.leds)
    for (const sighting of sightings)
      cost +=
        scale *
        scale *
        Math.log1p((Math.min(1, missOf(scene.cameras.get(sighting.view) as ScanCamera, at, sighting)) / scale) ** 2);
  return cost;
}

/** For u and for v: the miss, and its slopes by the camera's unknowns and by the LED's place, all weighted. */
function slopesOf(
  camera: ScanCamera,
  at: Triple,
  { u, v }: LedSighting,
  lossScale: number,
): { miss: number; byCamera: number[]; byLed: Triple }[] {
  const { rotation, translation, lens } = camera;
  const turned = vec3.transformQuat(triple(), at, rotation);
  const depth = turned[2] + translation[2];
  if (!(depth > 0)) return [];
  const x = (turned[0] + translation[0]) / depth;
  const y = (turned[1] + translation[1]) / depth;
  const focal = Math.exp(lens[0]);
  const radius = x * x + y * y;
  const scale = focal * (1 + lens[1] * radius);
  const misses = [0.5 + lens[2] + scale * x - u, 0.5 + lens[3] + scale * y - v] as const;
  const weight = 1 / Math.sqrt(1 + (misses[0] ** 2 + misses[1] ** 2) / lossScale ** 2);
  return [x, y].map((own, axis) => {
    const byX = (weight * (scale * (1 - axis) + 2 * focal * lens[1] * own * x)) / depth;
    const byY = (weight * (scale * axis + 2 * focal * lens[1] * own * y)) / depth;
    const byPlace: Triple = [byX, byY, -byX * x - byY * y];
    const byTurn = vec3.cross(triple(), turned, byPlace);
    return {
      miss: weight * (misses[axis] as number),
      byCamera: [
        byTurn[0],
        byTurn[1],
        byTurn[2],
        byX,
        byY,
        byPlace[2],
        weight * scale * own,
        weight * focal * radius * own,
        weight * (1 - axis),
        weight * axis,
      ],
      byLed: toWorld(camera, byPlace),
    };
  });
}

function stepped(scene: Reconstruction, adjustment: Adjustment, damping: number): Reconstruction | undefined {
  const starts = new Map([...scene.cameras.keys()].map((view, at) => [view, at * UNKNOWNS]));
  const count = starts.size * UNKNOWNS;
  const normal = new Float64Array(count * count);
  const gradient = new Float64Array(count);
  const diagonal = new Float64Array(count);
  const addProduct = (row: number, left: number[], column: number, right: number[], factor: number): void => {
    for (let down = 0; down < UNKNOWNS; down++) {
      const start = (row + down) * count + column;
      const share = factor * (left[down] as number);
      for (let across = 0; across < UNKNOWNS; across++)
        (normal[start + across] as number) += share * (right[across] as number);
    }
  };
  const eliminated = scene.leds.map(({ at, sightings }) => {
    const rows = sightings.flatMap((sighting) =>
      slopesOf(scene.cameras.get(sighting.view) as ScanCamera, at, sighting, adjustment.scale).map((row) =>
        Object.assign(row, { start: starts.get(sighting.view) as number }),
      ),
    );
    const own = Array.from({ length: 9 }, (_, cell) => {
      const sum = rows.reduce(
        (total, { byLed }) => total + (byLed[cell % 3] as number) * (byLed[Math.floor(cell / 3)] as number),
        0,
      );
      return cell % 4 === 0 ? sum * (1 + damping) + 1e-12 : sum;
    }) as mat3;
    const inverse = (!adjustment.holdsLeds && mat3.invert(own, own)) || ((own as number[]).fill(0) as mat3);
    // How far the LED moves for a unit of each row's miss.
    const moves = rows.map(({ byLed }) => vec3.transformMat3(triple(), byLed, inverse));
    for (const [first, { start, byCamera, byLed, miss }] of rows.entries()) {
      let left = miss;
      for (const [second, other] of rows.entries()) {
        const absorbed = vec3.dot(byLed, moves[second] as Triple);
        left -= absorbed * other.miss;
        if (other.start <= start)
          addProduct(start, byCamera, other.start, other.byCamera, Number(first === second) - absorbed);
      }
      for (let term = 0; term < UNKNOWNS; term++) {
        (gradient[start + term] as number) += (byCamera[term] as number) * left;
        (diagonal[start + term] as number) += (byCamera[term] as number) ** 2;
      }
    }
    return { rows, moves };
  });
  for (const { unknown, other, miss, weight } of priorsOf(scene, adjustment)) {
    (normal[unknown * (count + 1)] as number) += weight;
    (gradient[unknown] as number) += weight * miss;
    if (other === undefined) continue;
    (normal[other * (count + 1)] as number) += weight;
    (normal[unknown * count + other] as number) -= weight;
    (gradient[other] as number) -= weight * miss;
  }
  // Only the lower half has been filled in.
  const system = new Matrix(count, count);
  for (let row = 0; row < count; row++) {
    (normal[row * (count + 1)] as number) += damping * (diagonal[row] as number) + 1e-9;
    for (let column = 0; column <= row; column++)
      system
        .set(row, column, normal[row * count + column] as number)
        .set(column, row, normal[row * count + column] as number);
  }
  if (!normal.every(Number.isFinite)) return undefined;
  const factors = new CholeskyDecomposition(system);
  if (!factors.isPositiveDefinite()) return undefined;
  const change = factors.solve(Matrix.columnVector(gradient)).neg().to1DArray();
  return {
    cameras: new Map(
      Array.from(scene.cameras, ([view, camera]) => [view, changed(camera, change.slice(starts.get(view)))]),
    ),
    leds: scene.leds.map(({ index, sightings, at: before }, led): SolvedLed => {
      const { rows, moves } = eliminated[led] as (typeof eliminated)[0];
      const at: Triple = [...before];
      for (const [row, { miss, byCamera, start }] of rows.entries()) {
        const left = byCamera.reduce((sum, slope, term) => sum + slope * (change[start + term] as number), miss);
        vec3.scaleAndAdd(at, at, moves[row] as Triple, -left);
      }
      return { index, sightings, at };
    }),
  };
}

function changed({ rotation, translation, lens }: ScanCamera, change: number[]): ScanCamera {
  const turn: quat = [...(change.slice(0, 3).map((angle) => angle / 2) as Triple), 1];
  return {
    rotation: quat.normalize(turn, quat.multiply(turn, turn, rotation)),
    translation: vec3.add(triple(), translation, change.slice(3, LENS) as Triple) as Triple,
    lens: lens.map((value, term) => value + (change[LENS + term] as number)) as unknown as ScanCamera['lens'],
  };
}

export function adjust(start: Reconstruction, adjustment: Adjustment): Reconstruction {
  let scene = start;
  let cost = costOf(scene, adjustment);
  let damping = 1e-3;
  for (let round = 0; round < adjustment.rounds && damping < 1e4; round++) {
    const next = stepped(scene, adjustment, damping);
    const nextCost = next ? costOf(next, adjustment) : Infinity;
    const gain = 1 - nextCost / cost;
    damping = gain > 0 ? Math.max(1e-9, damping / 6) : damping * 8;
    if (!next || !(gain > 0)) continue;
    scene = next;
    cost = nextCost;
    if (gain < 1e-4 && damping < 1e-5) break;
  }
  return scene;
}
