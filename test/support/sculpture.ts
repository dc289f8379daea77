// Sculptures, and cameras that stand round them, for testing a scan.
import Alea from 'alea';
import { Matrix, SingularValueDecomposition, determinant } from 'ml-matrix';

/** LEDs thrown on a tree 2 high: a wire that winds up a cone, wandering in and out. */
export function treeOf(count, seed = 'tree') {
  const random = Alea(seed);
  const step = 0.06 * Math.sqrt(1500 / count);
  let angle = 0;
  let height = 0;
  let depth = 0;
  let climb = 0;
  return Array.from({ length: count }, (_, led) => {
    depth = 0.9 * depth + 0.05 * (random() - 0.5);
    climb = 0.8 * climb + 0.5 * step * (random() - 0.5);
    height = 1 - Math.sqrt(1 - (0.98 * led) / count);
    const radius = 0.75 * (1 - height) * (1 + 2 * depth) + 0.03;
    angle += step / radius;
    return [radius * Math.sin(angle), 2.3 * height - 1 + climb, radius * Math.cos(angle)];
  });
}

/** Angles are in degrees. `see` gives u and v. */
export function cameraAt(
  bearing,
  { distance = 3.6, height = 0.3, focal = 0.62, distortion = -0.04, roll = 0, pan = 0, tilt = 0, side = 0 } = {},
) {
  const radians = Math.PI / 180;
  const place = [distance * Math.sin(bearing * radians) + side, height, distance * Math.cos(bearing * radians)];
  const turn = ([a, b], angle) => [
    a * Math.cos(angle) - b * Math.sin(angle),
    a * Math.sin(angle) + b * Math.cos(angle),
  ];
  return {
    place,
    see(at) {
      const [right, back] = turn([at[0] - place[0], at[2] - place[2]], (bearing + pan) * radians);
      const [up, behind] = turn([at[1] - place[1], back], Math.atan2(height, distance) + tilt * radians);
      const [x, y] = turn([right / -behind, up / behind], roll * radians);
      const scale = focal * (1 + distortion * (x * x + y * y));
      return [0.5 + scale * x, 0.5 + scale * y];
    },
  };
}

/** Whether the tree's own branches leave the LED in sight. */
export function isInSight(at, { place }, random) {
  const facing = (at[0] * place[0] + at[2] * place[2]) / Math.hypot(at[0], at[2]) / Math.hypot(place[0], place[2]);
  return random() < 0.55 + 0.5 * facing;
}

/** What a detector would give. `strays` is the share of sightings that lie anywhere. */
export function viewOf(leds, camera, { noise = 0.0004, strays = 0, seed = 0, sees = isInSight } = {}) {
  const random = Alea(String(camera.place), seed);
  const shake = () => noise * 2 * (random() + random() + random() - 1.5);
  return {
    name: `view ${seed}`,
    leds: leds.flatMap((at, index) => {
      if (!sees(at, camera, random)) return [];
      const [u, v] = random() < strays ? [0.3 + 0.4 * random(), 0.3 + 0.4 * random()] : camera.see(at);
      return [[index, u + shake(), v + shake()]];
    }),
  };
}

/** Each LED's distance from the truth, after the best turn, shift and scale, with no mirroring. */
export function errorsOf(leds, truth) {
  let fitted = leds;
  let errors = [];
  for (let round = 0; round < 3; round++) {
    const [from, to] = [fitted.map(({ at }) => at), fitted.map(({ index }) => truth[index])].map(
      (rows) => new Matrix(rows),
    );
    const fromMean = from.mean('column');
    const toMean = to.mean('column');
    const svd = new SingularValueDecomposition(from.subRowVector(fromMean).transpose().mmul(to.subRowVector(toMean)));
    const u = svd.leftSingularVectors;
    const v = svd.rightSingularVectors.transpose();
    const signs = [1, 1, Math.sign(determinant(u.mmul(v)))];
    const scale = svd.diagonal.reduce((sum, value, at) => sum + value * signs[at], 0) / from.norm() ** 2;
    const moved = new Matrix(leds.map(({ at }) => at))
      .subRowVector(fromMean)
      .mmul(u.mmul(Matrix.diag(signs)).mmul(v))
      .mul(scale)
      .addRowVector(toMean);
    errors = leds.map(({ index }, row) =>
      Math.hypot(...moved.getRow(row).map((part, axis) => part - truth[index][axis])),
    );
    const limit = errors.toSorted((a, b) => a - b)[Math.floor(0.9 * errors.length)];
    fitted = leds.filter((_, row) => errors[row] <= limit);
  }
  return errors;
}
