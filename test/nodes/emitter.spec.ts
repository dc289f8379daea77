// The emitter and the forces, against closed forms.
import { expect, glsl, glslPoints, keep, test } from '../support/lab';
import { LEAST, mean, spreadOf } from './crowd';

const EXACT = { radius: 0, spread: 0, speedSpread: 0, lifetimeSpread: 0, sizeSpread: 0, hueSpread: 0, lifetime: 100 };
const gravity = (strength) => ({ type: 'force/gravity', params: { strength } });
const alive = async (lab) => (await lab.points('emitter.crowd')).filter(({ life }) => life > 0);
const speedOf = ({ vx, vy, vz }) => Math.hypot(vx, vy, vz);

/** `wired` nodes go to the inputs of their names. */
function start(lab, params, wired = {}, frames = 1, more = {}) {
  const inputs = Object.fromEntries(Object.keys(wired).map((name) => [name, `${name}.out`]));
  const emitter = { type: 'points/emitter', params: { count: 4000, ...EXACT, ...params }, inputs };
  const nodes = { ...wired, ...more, emitter, keep: keep(4000, 'emitter.out') };
  return lab.picture(nodes, 'keep.out', { frames, device: LEAST });
}

/** The points after one step of a rule. */
async function ruled(lab, count, code, rule, more = {}) {
  await lab.picture(
    { ...more, points: glslPoints(count, code), rule, keep: keep(count, 'points.out', 'rule.out') },
    'keep.out',
  );
  return lab.points('keep.kept');
}

test('a projectile’s range is v² sin 2θ / g, and a waterfall lands at sqrt(2gh)', async ({ lab }) => {
  const flight = { count: 200, rate: 1e6, speed: 1.5, ground: -1e-6 };
  const once = async (params, steps) => {
    await start(lab, { ...flight, ...params }, { rules: gravity(2) });
    await lab.set('emitter', { rate: 0 });
    await lab.step(steps);
    return lab.points('emitter.crowd');
  };
  for (const direction of [30, 60]) {
    const landed = await once({ direction }, 85);
    expect(landed.filter(({ life }) => life > 0)).toEqual([]);
    expect(mean(landed.map(({ x }) => x))).toBeNear((1.5 ** 2 * Math.sin((direction * Math.PI) / 90)) / 2, 0.015);
  }
  const fallen = await once({ direction: 0, speed: 0.4, ground: -1 }, 65);
  expect(mean(fallen.map(({ vy }) => -vy))).toBeNear(Math.sqrt(2 * 2 * 1), 0.02);
  expect(mean(fallen.map(({ vx }) => vx))).toBeNear(0.4);
});

test('a point starts to slide where the slope passes its grip, and then gains g (sin θ - μ cos θ)', async ({ lab }) => {
  const slope = async (degrees) => {
    const params = { centre: [0, 0, 0], direction: 90 - degrees, grip: 0.6, friction: 0.4 };
    const rules = { type: 'force/bounce', params, inputs: { rules: 'gravity.out' } };
    await start(lab, { count: 1, rate: 60, speed: 0 }, { rules }, 1, { gravity: gravity(2) });
    await lab.set('emitter', { rate: 0 });
    await lab.step(30);
    return (await alive(lab))[0];
  };
  const critical = (Math.atan(0.6) * 180) / Math.PI;
  const held = await slope(critical - 0.2);
  expect([speedOf(held), held.x, held.y]).toBeNear([0, 0, 0], 1e-4);
  const angle = ((critical + 0.2) * Math.PI) / 180;
  expect(speedOf(await slope(critical + 0.2))).toBeNear(2 * (Math.sin(angle) - 0.4 * Math.cos(angle)) * 0.5, 2e-3);
});

test('a sphere and a bowl give back a share of the speed into them, however high', async ({ lab }) => {
  const code =
    'point.position.z = index == 2 ? 0.4 : 0.501; point.velocity = vec3(0.0, 0.0, index == 0 ? -300.0 : 1.0);';
  const bounce = (shape) => ({ type: 'force/bounce', params: { shape, centre: [0, 0, 0], radius: 0.5, bounce: 0.25 } });
  const [fast, leaving, inside] = await ruled(lab, 3, code, bounce('sphere'));
  expect([fast.vz, leaving.vz, inside.z]).toBeNear([75, 1, 0.5]);
  const [, stopped, free] = await ruled(lab, 3, code, bounce('bowl'));
  expect([stopped.z, stopped.vz, free.vz]).toBeNear([0.5, -0.25, 1]);
});

test('drag, attraction and a field each change velocity by their own law', async ({ lab }) => {
  const after = async (type, params, inputs?, more?) => {
    const code = 'point.position = vec3(0.0, 0.0, 2.0); point.velocity.x = 1.0;';
    const [{ vx, vy, vz }] = await ruled(lab, 1, code, { type, params, inputs }, more);
    return [vx, vy, vz];
  };
  expect(await after('force/drag', { drag: 60 * Math.LN2, wind: [0, 2, 0] })).toBeNear([0.5, 1, 0]);
  expect(await after('force/attract', { strength: 60, radius: 0.001 })).toBeNear([1, 0, -1 / 4]);
  const magnets = glslPoints(2, 'point.position = vec3(0.0, 0.5, 2.0); point.life = float(index);');
  expect(
    await after('force/attract', { strength: 60, radius: 0.001 }, { towards: 'magnets.out' }, { magnets }),
  ).toBeNear([1, 2, 0]);
  const field = (mode, code) =>
    after('force/field', { mode, strength: 60 }, { source: 'field.out' }, { field: glsl(code) });
  expect(await field('channels', 'vec4(0.5, 1.0, p.z, 1.0)')).toBeNear([1, 0.5, 1.5]);
  expect(await field('slope', 'vec4(vec3(p.y - 3.0 * p.z), 1.0)')).toBeNear([1, 1, -3]);
  expect(await field('curl', 'vec4(2.0 * p.z, 3.0 * p.x, p.y, 1.0)')).toBeNear([2, 2, 3]);
});

test('speed, size, opacity and lifetime have the stated mean, and an even spread about it', async ({ lab }) => {
  const spreads = { speedSpread: 0.5, sizeSpread: 0.25, opacitySpread: 0.2, lifetimeSpread: 0.4 };
  const params = { rate: 1e6, speed: 2, size: 4, opacity: 0.5, lifetime: 3, spread: 60, direction: 0, tilt: 90 };
  await start(lab, { ...params, ...spreads, radius: 0.5 });
  const born = await alive(lab);
  const older = born.filter(({ age }) => age > 0.002);
  for (const [values, middle, share] of [
    [born.map(speedOf), 2, 0.5],
    [born.map(({ size }) => size), 4, 0.25],
    [born.map(({ colour }) => colour[3]), 0.5, 0.2],
    [older.map(({ age, life }) => age / (1 - life)), 3, 0.4],
  ]) {
    expect([mean(values) / middle, spreadOf(values) / middle]).toBeNear([1, share / Math.sqrt(3)], 0.012);
  }
  const cosines = born.map((point) => point.vz / speedOf(point));
  expect([Math.min(...cosines), mean(cosines)]).toBeNear([Math.sqrt(3) / 2, 0.5 + Math.sqrt(3) / 4], 2e-3);
  expect(mean(born.map(({ x, y, vx, vy, age }) => Math.hypot(x - vx * age, y - vy * age)))).toBeNear(
    0.5 * (2 / 3),
    0.01,
  );
});

test('births follow the rate, its spread, the area and the bursts', async ({ lab }) => {
  await start(lab, { rate: 3000, rateSpread: 0.5 }, {}, 60);
  const steps = Array(60).fill(0);
  for (const { age } of await alive(lab)) steps[Math.floor(age * 60)]++;
  expect([mean(steps), spreadOf(steps)]).toBeNear([50, 25 / Math.sqrt(3)], 4);
  await start(lab, { rate: 3000, ratePer: 'area', shape: 'square', radius: 0.25, burst: 70 }, {}, 6);
  expect(await alive(lab)).toHaveLength(75);
  await lab.set('emitter', { rate: 0 });
  await lab.fire('emitter', 'trigger');
  await lab.step(3);
  expect(await alive(lab)).toHaveLength(145);
});

test('they change at their rates, and die of age, bounds or dimness', async ({ lab }) => {
  const steady = { rate: 600, speed: 1, colour: [1, 1, 1, 1] };
  await start(
    lab,
    { ...steady, lifetime: 0.4, colourChange: [0, -0.01, -2], opacityChange: -1, sizeChange: 3 },
    {},
    40,
  );
  const seen = (await lab.points('keep.kept')).filter(({ life }) => life > 0);
  expect(seen.length).toBeNear(240, 5);
  expect(seen.map(({ colour, size }) => [colour, size])).toBeNear(
    seen.map(({ age }) => [[1, 1 - 0.01 * age, 1 - 2 * age, 1 - age], 1 + 3 * age]),
  );
  for (const params of [{ bounds: [1, 0.25, 1] }, { opacityChange: -2, dimmest: 0.5 }]) {
    await start(lab, { ...steady, ...params }, {}, 30);
    expect(Math.max(...(await alive(lab)).map(({ age }) => age))).toBeNear(0.25, 0.005);
  }
});

test('a death lets off one burst, where it happened and in its colour', async ({ lab }) => {
  const code = `point.position.x = float(index); point.colour.r = 0.5; point.age = 1.0;
    if (index == 1) point.life = float(t < 0.1 || (t > 0.2 && t < 0.3));
    if (index == 2 && t > 0.2) point.age = t - 0.21;`;
  await start(lab, { when: 'on death', burst: 40, speed: 0, emitterColour: 1 }, { emitters: glslPoints(3, code) }, 5);
  expect(await alive(lab)).toEqual([]);
  await lab.step(25);
  const sparks = await alive(lab);
  expect([0, 1, 2].map((from) => sparks.filter(({ emitter }) => emitter === from).length)).toEqual([0, 80, 40]);
  expect(sparks.map(({ x, colour }) => [x, colour[0]])).toBeNear(sparks.map(({ emitter }) => [emitter, 0.5]));
});

test('the same rules act on the dancers’ particles, on agents and on boids', async ({ lab }) => {
  const floor = { type: 'force/bounce', params: { centre: [0, 0.2, 0], bounce: 0 }, inputs: { rules: 'gravity.out' } };
  for (const [type, params] of [
    ['points/particles', { stagger: 0, lifeAltitude: -1, edges: 'wrap' }],
    ['points/agents', { size: 0, resolution: 'full' }],
    ['points/boids', {}],
  ]) {
    const crowd = { type, params: { count: 16, ...params }, inputs: { rules: 'floor.out' } };
    await lab.picture({ gravity: gravity(300), floor, crowd, keep: keep(16, 'crowd.out') }, 'keep.out', { frames: 15 });
    expect(
      (await lab.points('keep.kept')).map(({ y }) => y),
      type,
    ).toBeNear(Array(16).fill(0.2), 0.01);
  }
});
