// How a flock behaves. Each statistic has a control that fails it.
import { expect, glsl, glslPoints, keep, test } from '../support/lab';
import { LEAST, mean } from './crowd';

const IDLE = { avoidance: 0, separation: 0, alignment: 0, cohesion: 0, wander: 0 };
const placeOf = ({ x, y, z }) => [x, y, z];
const velocityOf = ({ vx, vy, vz }) => [vx, vy, vz];
const minus = (a, b) => a.map((part, axis) => part - b[axis]);
const dot = (a, b) => a.reduce((sum, part, axis) => sum + part * b[axis], 0);
const unit = (way) => way.map((part) => part / Math.hypot(...way));
const middle = (ways) => [0, 1, 2].map((axis) => mean(ways.map((way) => way[axis])));
const gap = (a, b) => Math.hypot(...minus(placeOf(a), placeOf(b)));

async function flock(lab, params, frames, wired = {}) {
  const inputs = Object.fromEntries(Object.keys(wired).map((name) => [name, `${name}.out`]));
  const boids = { type: 'points/boids', params: { count: 100, ...params }, inputs };
  await lab.picture({ ...wired, boids, keep: keep(1, 'boids.out') }, 'keep.out', {
    frames,
    stage: [32, 32],
    device: LEAST,
  });
  return lab.points('boids.flock');
}

for (const [space, viewDistance, viewAngle] of [
  ['3D', 0.24, 360],
  ['flat', 0.09, 200],
]) {
  test(`in ${space}, the grid finds the neighbours that a search of every pair does`, async ({ lab }) => {
    const before = await flock(
      lab,
      { ...IDLE, alignment: 1, agility: 1e5, count: 500, space, viewDistance, viewAngle },
      1,
    );
    await lab.step();
    const after = await lab.points('boids.flock');
    const inView = (boid, other) =>
      dot(unit(minus(placeOf(other), placeOf(boid))), unit(velocityOf(boid))) >= Math.cos((viewAngle * Math.PI) / 360);
    const neighbours = before.map((boid) =>
      before.filter((other) => other !== boid && gap(boid, other) < viewDistance && inView(boid, other)),
    );
    expect(mean(neighbours.map(({ length }) => length))).toBeGreaterThan(1.5);
    expect(after.map(({ size }) => size)).toEqual(neighbours.map(({ length }) => length));
    // Each has turned to the mean velocity of those very neighbours.
    const turned = before.map((boid, index) => {
      const theirs = middle((neighbours[index].length > 0 ? neighbours[index] : [boid]).map(velocityOf));
      return unit(velocityOf(boid).map((part, axis) => part + (4 / 60) * (theirs[axis] - part)));
    });
    expect(after.map((boid) => unit(velocityOf(boid)))).toBeNear(turned, 1e-4);
  });
}

test('a full cell lists eight boids, and others in the next step', async ({ lab }) => {
  const origins = glslPoints(20, 'point.position = vec3(0.01 + 0.001 * float(index));');
  await flock(lab, { ...IDLE, count: 20, speed: 0, viewAngle: 360 }, 1, { origins });
  const everListed = new Set();
  for (let step = 0; step < 15; step++) {
    await lab.step();
    const seen = (await lab.points('boids.flock')).map(({ size }) => size);
    expect(seen.toSorted()).toEqual([...Array(8).fill(7), ...Array(12).fill(8)]);
    for (const [index, count] of seen.entries()) if (count === 7) everListed.add(index);
  }
  expect(everListed.size).toBe(20);
});

test('alignment raises a flock’s order, cohesion gathers it, and separation keeps it apart', async ({ lab }) => {
  const after = (params) =>
    flock(
      lab,
      { ...IDLE, count: 48, speed: 0.4, viewDistance: 0.7, agility: 900, bounds: [0.5, 0.5, 0.5], ...params },
      36,
    );
  const order = (boids) => Math.hypot(...middle(boids.map((boid) => unit(velocityOf(boid)))));
  const nearest = (boids) => mean(boids.map((boid) => Math.min(...boids.map((other) => gap(boid, other) || 9))));
  const control = await after({});
  expect(order(control)).toBeLessThan(0.25);
  expect(order(await after({ alignment: 4 }))).toBeGreaterThan(0.8);
  const gathered = nearest(await after({ cohesion: 4 }));
  expect(gathered).toBeLessThan(0.7 * nearest(control));
  expect(nearest(await after({ cohesion: 4, separation: 4 }))).toBeGreaterThan(1.4 * gathered);
});

test('avoiding an obstacle comes before a destination within it, however hard that calls', async ({ lab }) => {
  const wired = {
    sees: glsl('vec4(vec3(length(p) < 0.4), 1.0)'),
    origins: glslPoints(25, 'point.position.xy = 0.9 * turnOf(14.4 * float(index));'),
    destinations: glslPoints(1, ''),
  };
  const within = async (avoidance) => {
    const boids = await flock(
      lab,
      { ...IDLE, count: 25, avoidance, follow: 60, speed: 1.6, agility: 600, bounds: [9, 9, 9] },
      35,
      wired,
    );
    return boids.filter((boid) => Math.hypot(...placeOf(boid)) < 0.4).length;
  };
  expect(await within(0)).toBeGreaterThan(20);
  expect(await within(2)).toBe(0);
});

test('those that start within an obstacle leave it', async ({ lab }) => {
  const wired = { sees: glsl('vec4(vec3(length(p) < 0.4), 1.0)'), origins: glslPoints(1, '') };
  const boids = await flock(lab, { count: 16, space: 'flat', speed: 1, agility: 900, bounds: [9, 9, 9] }, 35, wired);
  expect(Math.min(...boids.map((boid) => Math.hypot(...placeOf(boid))))).toBeGreaterThan(0.4);
});
