import { expect, glsl, glslPoints, keep, patchOf, test } from '../support/lab';
import { particles, push } from './crowd';
import { divergence, drifted, flowAt, forced, gathered, projected, solved } from './fluid';
import { gridOf, largest, mean } from './grids';

/** Cells of 64 make a grid of 16 by 8. */
const CROWD = { mode: 'crowd', cell: 64, memory: 0.1, advect: 2, disperse: 10 };
const FLUID = { ...CROWD, mode: 'fluid', stirring: 6, pull: 5, eddies: 4, drag: 2, iterations: 6 };
const HALVES = [{ blendsFloat: false }, { drawsFloat: false }];

const pressure = (params, inputs = {}) => ({
  type: 'surface/pressure',
  params,
  inputs: { points: 'points.out', ...inputs },
});

/** Strewn over the whole stage, up to its walls, and each moving its own way. */
const STREWN = `
  point.position.xy = (2.0 * fract(float(index + 1) * vec2(0.7548777, 0.5698403)) - 1.0) * STAGE;
  point.velocity.xy = vec2(1.0 - 2.0 * point.position.y, point.position.x * point.position.y + 0.5);`;
const STIR = glsl('vec4(1.0 - p.y + 0.5 * p.x, p.x * p.y * p.y, 0.0, 1.0)');
const stir = (x, y) => [1 - y + 0.5 * x, x * y * y];

async function buffersOf(lab, { mode }) {
  const names = ['gathered', 'crowd', 'velocity', ...(mode === 'fluid' ? ['sides', 'pressures'] : [])];
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await lab.read(`pressure.${name}`)])));
}

/** The buffers on either side of a step, once they have filled. */
async function aroundStep(lab, params, inputs = {}) {
  const nodes = { points: glslPoints(60, STREWN, 150), stir: STIR, pressure: pressure(params, inputs) };
  await lab.picture(nodes, 'pressure.out', { frames: 12 });
  const before = await buffersOf(lab, params);
  await lab.step();
  return [before, await buffersOf(lab, params)];
}

/**
 * The pressure and velocity at each of some still points, which take them up whole through a push.
 * Points can be read back exactly even where pictures hold half floats.
 */
async function felt(lab, points, params, feelers, options) {
  const nodes = {
    points,
    feelers,
    pressure: pressure(params),
    byLevel: push({ follow: 60 }, { flow: 'pressure.out' }),
    byFlow: push({ follow: 60 }, { flow: 'pressure.velocity' }),
    levels: keep(feelers.params.count, 'feelers.out', 'byLevel.out'),
    flows: keep(feelers.params.count, 'feelers.out', 'byFlow.out'),
    both: { type: 'colour/mix', inputs: { a: 'levels.out', b: 'flows.out' } },
  };
  await lab.open(patchOf(nodes, 'both.out'), options);
  const levels = await lab.points('levels.kept');
  const flows = await lab.points('flows.kept');
  return flows.map(({ vx, vy }, index) => [levels[index].vx, vx, vy]);
}

/** The largest difference, as a share of the largest value. */
const error = (got, expected) => got.maxDifference(expected) / largest(expected.data);

test('pressure gathers the momentum and density of points', async ({ lab }) => {
  const points = glslPoints(60, STREWN, 150);
  await lab.picture({ points, keep: keep(60, 'points.out') }, 'keep.out');
  const strewn = await lab.points('keep.kept');
  await lab.picture({ points, pressure: pressure(CROWD) }, 'pressure.out', { frames: 2 });
  const grid = await lab.read('pressure.gathered');
  expect([grid.width, grid.height]).toEqual([16, 8]);
  expect(error(grid, gathered(grid, strewn, 150))).toBeLessThan(0.02);
  const shifted = strewn.map((point) => ({ ...point, x: point.x + 0.125 }));
  expect(error(grid, gathered(grid, shifted, 150))).toBeGreaterThan(0.2);
});

test('points beyond the stage are not gathered', async ({ lab }) => {
  const nodes = { points: glslPoints(1, 'point.position.x = STAGE.x + 0.5;', 10_000), pressure: pressure(CROWD) };
  expect((await lab.picture(nodes, 'pressure.out', { frames: 2 })).mean()).toBe(0);
});

test('points spread evenly give a pressure of 0.2 up to the walls, whatever their count and the cell', async ({
  lab,
}) => {
  for (const [columns, rows, cell] of [
    [64, 32, 64],
    [204, 104, 20],
  ]) {
    const code = `point.position.xy = ((2.0 * vec2(index % ${columns}, index / ${columns}) + 1.0) / vec2(${columns}, ${rows}) - 1.0) * STAGE;`;
    const points = glslPoints(columns * rows, code, 10_000 / (columns * rows));
    const nodes = { points, pressure: pressure({ ...CROWD, cell, memory: 0.001 }) };
    const levels = (await lab.picture(nodes, 'pressure.out', { frames: 2 })).channel(0);
    expect([Math.min(...levels), Math.max(...levels)]).toBeNear([0.2, 0.2], 0.006);
  }
});

test('the grid drifts, disperses and follows the points as on the CPU', async ({ lab }) => {
  const [before, after] = await aroundStep(lab, CROWD);
  const off = (changes) => error(after.crowd, drifted(before, after.gathered, { ...CROWD, ...changes }));
  expect(off({})).toBeLessThan(5e-4);
  for (const changes of [{ advect: 0 }, { disperse: 0 }, { memory: 0.2 }]) expect(off(changes)).toBeGreaterThan(0.01);
  const velocity = gridOf(after.crowd, (column, row) => {
    const [x, y, density] = after.crowd.pixel(column, row);
    return [x / (density + 0.02), y / (density + 0.02), 0, 1];
  });
  expect(error(after.velocity, velocity)).toBeLessThan(1e-4);
});

test('each kernel of the fluid agrees with the CPU', async ({ lab }) => {
  const [before, after] = await aroundStep(lab, FLUID, { stir: 'stir.out' });
  const off = (changes) => {
    const rules = { ...FLUID, ...changes };
    const sides = forced(before.sides, after.gathered, stir, rules);
    const pressures = solved(before.pressures, sides, rules.iterations);
    return Math.max(error(after.pressures, pressures), error(after.sides, projected(sides, pressures)));
  };
  expect(off({})).toBeLessThan(3e-4);
  for (const rule of ['stirring', 'pull', 'eddies', 'drag', 'iterations']) {
    expect(off({ [rule]: FLUID[rule] / 2 }), rule).toBeGreaterThan(2e-3);
  }
  const velocity = gridOf(after.sides, (column, row) => {
    const [x, y] = flowAt(after.sides, column + 0.5, row + 0.5);
    return [x / 4, y / 4, 0, 1];
  });
  expect(error(after.velocity, velocity)).toBeLessThan(1e-3);
  expect(error(after.crowd, drifted(before, after.gathered, FLUID))).toBeLessThan(5e-4);
});

test('the fluid’s divergence falls with its iterations', async ({ lab }) => {
  const jet = glsl('vec4(max(1.0 - 4.0 * dot(p, p), 0.0), 0.0, 0.0, 1.0)');
  const nodes = { jet, pressure: { type: 'surface/pressure', params: FLUID, inputs: { stir: 'jet.out' } } };
  await lab.picture(nodes, 'pressure.velocity');
  const left = [];
  for (const iterations of [0, 4, 16, 60]) {
    await lab.set('pressure', { iterations });
    await lab.fire('pressure', 'reset');
    await lab.step(10);
    const sides = await lab.read('pressure.sides');
    expect(largest(sides.data)).toBeGreaterThan(1);
    left.push(Math.hypot(...divergence(sides).channel(0)));
  }
  for (const at of [1, 2, 3]) expect(left[at]).toBeLessThan(left[at - 1] / 2);
  expect(left[3]).toBeLessThan(left[0] / 100);
});

test('with its iterations turned down to 0, the fluid is not driven by its last pressure', async ({ lab }) => {
  await aroundStep(lab, FLUID, { stir: 'stir.out' });
  await lab.set('pressure', { iterations: 0, stirring: 0, pull: 0, drag: 60 });
  await lab.step(12);
  expect(largest((await lab.read('pressure.sides')).data)).toBeLessThan(1e-3);
});

for (const params of [CROWD, FLUID]) {
  test(`mirrored points give a mirrored grid, as a ${params.mode}`, async ({ lab }) => {
    const lopsidedness = async (count) => {
      const code = `${STREWN.replace('index + 1', 'index / 4 + 1')}
        vec2 signs = vec2(index % 2, index / 2 % 2) * 2.0 - 1.0;
        point.position.xy *= signs;
        point.velocity.xy *= signs;`;
      // These cells are not square, and there is a middle column but no middle row.
      const nodes = { points: glslPoints(count, code, 50), pressure: pressure({ ...params, cell: 52, eddies: 1 }) };
      await lab.picture(nodes, 'pressure.out', { frames: 30, stage: [60, 32] });
      const { crowd, velocity } = await buffersOf(lab, params);
      const reflected = (grid, axis) =>
        gridOf(grid, (column, row) =>
          grid
            .pixel(axis === 0 ? grid.width - 1 - column : column, axis === 1 ? grid.height - 1 - row : row)
            .map((value, channel) => (channel === axis ? -value : value)),
        );
      return [crowd, velocity].flatMap((grid) => [0, 1].map((axis) => error(grid, reflected(grid, axis))));
    };
    const even = await lopsidedness(120);
    const odd = await lopsidedness(121);
    expect(largest(even)).toBeLessThan(5e-4);
    expect(Math.min(...odd)).toBeGreaterThan(0.02);
  });

  test(`a ${params.mode} gives particles no drift, and no spin but its swirl`, async ({ lab }) => {
    const birth = { count: 2000, speed: 0, radius: 0.4, edges: 'bounce' };
    const nodes = {
      keep: keep(1, 'points.out'),
      points: particles(birth, { rules: 'push.out' }),
      pressure: pressure({ ...params, cell: 32 }),
      push: push({ strength: 1, follow: 1 }, { pressure: 'pressure.out', flow: 'pressure.velocity' }),
    };
    /** Both as shares of the mean speed. */
    const motion = async (swirl) => {
      await lab.set('push', { swirl });
      for (const node of ['points', 'pressure']) await lab.fire(node, 'reset');
      await lab.step(15);
      const crowd = await lab.points('points.crowd');
      const speed = mean(crowd.map(({ vx, vy }) => Math.hypot(vx, vy)));
      expect(speed).toBeGreaterThan(0.05);
      const drift = Math.hypot(mean(crowd.map(({ vx }) => vx)), mean(crowd.map(({ vy }) => vy)));
      const spin = mean(crowd.map(({ x, y, vx, vy }) => (x * vy - y * vx) / Math.hypot(x, y)));
      return { drift: drift / speed, spin: spin / speed };
    };
    await lab.picture(nodes, 'keep.out');
    const { drift, spin } = await motion(0);
    expect([drift, spin]).toBeNear([0, 0], 0.03);
    expect((await motion(1)).spin).toBeGreaterThan(0.4);
    expect((await motion(-1)).spin).toBeLessThan(-0.4);

    await lab.edit((patch) => {
      patch.nodes.heap = glslPoints(1, 'point.position.x = -0.3;', 10_000);
      patch.nodes.pressure.inputs.points = 'heap.out';
    });
    expect((await motion(0)).drift).toBeGreaterThan(0.3);
  });

  test(`a ${params.mode} in half floats is close to one in full floats`, async ({ lab }) => {
    const outputs = (device) =>
      felt(lab, glslPoints(2000, STREWN, 5), params, glslPoints(40, `${STREWN} point.velocity *= 0.0;`), {
        frames: 8,
        device,
      });
    const full = await outputs({});
    expect(largest(full.flat())).toBeGreaterThan(0.3);
    for (const device of HALVES) {
      const half = await outputs(device);
      expect(half).toBeNear(full, 0.02);
      expect(half).not.toEqual(full);
    }
  });
}

/** Half floats stop adding once a sum is 2,048 times what is added, so a pile's velocity is only roughly right. */
for (const [name, { count, speed, ...grid }, device] of [
  ['100,000 points, without float blending', { count: 1e5, speed: 1, cell: 32, mode: 'crowd' }, HALVES[0]],
  ['100,000 points, in half floats', { count: 1e5, speed: 1, cell: 32, mode: 'fluid' }, HALVES[1]],
  ['more momentum than a half float holds', { count: 1000, speed: 12, cell: 8, mode: 'crowd' }, HALVES[1]],
]) {
  test(`pressure bears a pile of ${name}`, async ({ lab }) => {
    const place = `point.position.xy = vec2(${grid.cell / 512});`;
    const pile = glslPoints(count, `${place} point.velocity.xy = ${speed}.0 * vec2(0.9, -0.3);`, 10_000 / count);
    const params = { ...FLUID, ...grid, memory: 0.001, pull: 100, iterations: 0, drag: 0 };
    const [[level, vx, vy]] = await felt(lab, pile, params, glslPoints(1, place), { frames: 2, device });
    expect(level).toBeNear(0.85, 0.15);
    expect([vx / (0.9 * speed), vy / (-0.3 * speed)].map(Math.log2)).toBeNear([0, 0], 1);
  });
}
