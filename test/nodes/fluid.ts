// The kernels of the pressure node on the CPU. The grid's cells are square, and lengths are in cells.
import { STEP, bilinear, clamp, gridOf, meanAround, mix, texel } from './grids';

const cellsPerUnit = (grid) => grid.height / 2;

/** Sums of velocity and of weight, to which a point of weight 1 adds a twentieth. */
export function gathered(grid, points, weight) {
  const cells = gridOf(grid, () => [0, 0, 0, 0]);
  const mass = weight / 20;
  for (const { x, y, vx, vy } of points) {
    const across = clamp(x * cellsPerUnit(grid) + (grid.width - 1) / 2, 0, grid.width - 1);
    const up = clamp(y * cellsPerUnit(grid) + (grid.height - 1) / 2, 0, grid.height - 1);
    for (const row of new Set([Math.floor(up), Math.ceil(up)])) {
      for (const column of new Set([Math.floor(across), Math.ceil(across)])) {
        const share = mass * (1 - Math.abs(column - across)) * (1 - Math.abs(row - up));
        for (const [at, value] of [vx, vy, 1].entries())
          cells.data[4 * (row * grid.width + column) + at] += share * value;
      }
    }
  }
  return cells;
}

/** Those sums as momentum and density, where 10,000 points of weight 1 spread evenly give a density of 1. */
function densities(sums) {
  const scale = (20 * sums.width * sums.height) / 10_000;
  return gridOf(sums, (column, row) => sums.pixel(column, row).map((value) => value * scale));
}

export function drifted({ crowd, velocity }, sums, { advect, disperse, memory }) {
  const fresh = densities(sums);
  return gridOf(crowd, (column, row) => {
    const [dx, dy] = velocity.pixel(column, row).map((speed) => speed * advect * STEP * cellsPerUnit(crowd));
    const [here, around] = [bilinear, meanAround].map((read) => read(crowd, column - dx, row - dy));
    return fresh.pixel(column, row).map((value, at) => {
      const moved = mix(here[at], around[at], 1 - Math.exp(-disperse * STEP));
      return mix(moved, value, 1 - Math.exp(-STEP / memory));
    });
  });
}

/** The flow through a cell's right side and top. The walls let nothing through. */
function through(sides, column, row) {
  const [right, top] = texel(sides, column, row);
  return [column < 0 || column >= sides.width - 1 ? 0 : right, row < 0 || row >= sides.height - 1 ? 0 : top];
}

/** With x and y counted from the bottom left corner. */
export function flowAt(sides, x, y) {
  return [bilinear(sides, x - 1, y - 0.5)[0] * clamp(x, 0, 1), bilinear(sides, x - 0.5, y - 1)[1] * clamp(y, 0, 1)];
}

function eddyForce(sides, x, y) {
  const flow = (right, up) => flowAt(sides, x + right, y + up);
  const spin = (a, b) => flow(a + 0.5, b)[1] - flow(a - 0.5, b)[1] - flow(a, b + 0.5)[0] + flow(a, b - 0.5)[0];
  const inward = [Math.abs(spin(1, 0)) - Math.abs(spin(-1, 0)), Math.abs(spin(0, 1)) - Math.abs(spin(0, -1))];
  return [inward[1], -inward[0]].map((part) => (part * spin(0, 0)) / (Math.hypot(...inward) + 0.01));
}

/** Carries the flow along itself, and adds every force. `stir` gives a velocity at a position, in field units. */
export function forced(sides, sums, stir, { eddies, stirring, pull, drag }) {
  const fresh = densities(sums);
  const scale = cellsPerUnit(sides);
  const side = (x, y, axis) => {
    const [dx, dy] = flowAt(sides, x, y);
    const changedNodes = stir((x - sides.width / 2) / scale, y / scale - 1)[axis] * scale;
    const force = eddies * eddyForce(sides, x, y)[axis] + stirring * changedNodes;
    const flow = flowAt(sides, x - STEP * dx, y - STEP * dy)[axis] + STEP * force;
    const points = bilinear(fresh, x - 0.5, y - 0.5);
    const dragged = 1 - Math.exp(-pull * STEP * Math.min(points[2], 8));
    return mix(flow, (scale * points[axis]) / (points[2] + 1e-4), dragged) * Math.exp(-drag * STEP);
  };
  return gridOf(sides, (column, row) => [side(column + 1, row + 0.5, 0), side(column + 0.5, row + 1, 1), 0, 0]);
}

export function divergence(sides) {
  return gridOf(sides, (column, row) => {
    const [right, top] = through(sides, column, row);
    return Array(4).fill(right - through(sides, column - 1, row)[0] + top - through(sides, column, row - 1)[1]);
  });
}

export function solved(start, sides, iterations) {
  const outflow = divergence(sides);
  const round = (pressures) =>
    gridOf(pressures, (column, row) => {
      const balanced = meanAround(pressures, column, row)[0] - outflow.pixel(column, row)[0] / 4;
      return Array(4).fill(mix(pressures.pixel(column, row)[0], balanced, 0.9));
    });
  return Array.from({ length: iterations }).reduce(round, start);
}

export function projected(sides, pressures) {
  return gridOf(sides, (column, row) => {
    const rise = (right, up) => texel(pressures, column + right, row + up)[0] - pressures.pixel(column, row)[0];
    const [right, top] = through(sides, column, row);
    return [right - rise(1, 0), top - rise(0, 1), 0, 0];
  });
}
