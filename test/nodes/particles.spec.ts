import { AS_GPU, expect, glsl, glslPoints, keep, test } from '../support/lab';
import { NO_PUSH, particles, push } from './crowd';
import { STEP, largest, mean, mix } from './grids';

const HILLS = glsl('vec4(vec3(0.3 + 0.5 * p.x * p.y - 0.2 * p.x * p.x + 0.3 * p.y), 1.0)');
const hills = (x, y) => 0.3 + 0.5 * x * y - 0.2 * x * x + 0.3 * y;
const CORNER = [2, 1];

const crowdOf = (lab) => lab.points('particles.crowd');
const stateOf = ({ x, y, vx, vy, life, age }) => [x, y, vx, vy, life, age];
const hues = (crowd) => new Set(crowd.map(({ colour }) => String(colour))).size;

async function start(lab, nodes, options = {}) {
  await lab.picture({ ground: HILLS, ...nodes, keep: keep(1, 'particles.out') }, 'keep.out', options);
  return crowdOf(lab);
}

function stepped({ x, y, vx, vy, life, age }, rules) {
  let heading = Math.atan2(vy, vx);
  let speed = Math.hypot(vx, vy);
  const [front, left, back, right] = [0, 1, 2, 3]
    .map((quarter) => heading + (quarter * Math.PI) / 2)
    .map((way) => hills(x + rules.reach * Math.cos(way), y + rules.reach * Math.sin(way)));
  heading += (left - right) * (left > right ? rules.turnLeft : rules.turnRight);
  speed += (front - back) * (front > back ? rules.speedUp : rules.slowDown);
  speed = Math.min(speed * Math.exp(-rules.drag * STEP), rules.fastest);
  const velocity = [speed * Math.cos(heading), speed * Math.sin(heading)];
  const place = [x + velocity[0] * STEP, y + velocity[1] * STEP];
  if (mean([front, left, back, right]) < rules.lifeAltitude) life -= 1 / rules.lives;
  if (rules.lifetime > 0) life -= STEP / rules.lifetime;
  if (speed < rules.slowest) life = 0;
  for (const axis of [0, 1].filter((at) => Math.abs(place[at]) > CORNER[at])) {
    const across = 2 * Math.sign(place[axis]) * CORNER[axis];
    if (rules.edges === 'restart') life = 0;
    if (rules.edges === 'wrap') place[axis] -= across;
    if (rules.edges === 'bounce') {
      place[axis] = across - place[axis];
      velocity[axis] = -velocity[axis];
    }
  }
  return [...place, ...velocity, life, age + STEP];
}

/** Runs a step. The result says how far it is from the CPU's under the same rules, or under changed ones. */
async function compareStep(lab, rules) {
  const before = await crowdOf(lab);
  await lab.step();
  const after = await crowdOf(lab);
  const errors = (point, index, changes) => {
    const expected = stepped(point, { ...rules, ...changes });
    if (expected[4] <= 0) return [after[index].age, after[index].life - 1];
    return stateOf(after[index]).map((value, at) => value - expected[at]);
  };
  return (changes = {}) => largest(before.flatMap((point, index) => errors(point, index, changes)));
}

for (const [name, device] of [
  ['with relayed uniforms', {}],
  ['as a GPU compiles it', { ...AS_GPU }],
]) {
  test(`a particle’s step agrees with the CPU, ${name}`, async ({ lab }) => {
    const steering = { turnLeft: 2, turnRight: -0.7, speedUp: 0.8, slowDown: 0.2, drag: 2, fastest: 0.8 };
    const living = { lifeAltitude: 0.3, lives: 8, lifetime: 2, slowest: 0.4 };
    const node = particles({ ...steering, ...living }, { altitude: 'ground.out' });
    await start(lab, { particles: node }, { device });
    const error = await compareStep(lab, node.params);
    expect(error()).toBeLessThan(5e-4);
    expect(error({ turnLeft: -0.7, turnRight: 2 })).toBeGreaterThan(0.05);
    expect(error({ speedUp: 0.2, slowDown: 0.8 })).toBeGreaterThan(0.05);
    for (const rule of Object.keys({ ...steering, ...living, reach: 0 })) {
      expect(error({ [rule]: node.params[rule] / 2 }), rule).toBeGreaterThan(5e-3);
    }
  });
}

test('particles restart, bounce or wrap at the edge', async ({ lab }) => {
  const modes = ['restart', 'bounce', 'wrap'];
  const corners = glslPoints(2, 'point.position.xy = (index == 0 ? 1.0 : -1.0) * (STAGE - 0.07);');
  for (const edges of modes) {
    const node = particles({ edges, speed: 3, speedSpread: 0, radius: 0 }, { emitters: 'corners.out' });
    await start(lab, { corners, particles: node });
    const error = await compareStep(lab, node.params);
    expect(error(), edges).toBeLessThan(2e-3);
    for (const other of modes.filter((mode) => mode !== edges)) expect(error({ edges: other })).toBeGreaterThan(0.5);
  }
});

test('a particle on low ground lasts as many steps as it has lives', async ({ lab }) => {
  await start(lab, { particles: particles({ lifeAltitude: 0.5, lives: 7 }) }, { frames: 8 });
  const ages = async (steps) => (await lab.step(steps), (await crowdOf(lab)).map(({ age }) => Math.round(age / STEP)));
  const first = await ages(1);
  expect([...new Set(first)].toSorted()).toEqual([0, 1, 2, 3, 4, 5, 6]);
  expect(await ages(7)).toEqual(first);
});

const SPRINGS = glslPoints(
  4,
  `point.position.xy = vec2(float(index) - 1.5, 0.25);
  point.velocity.x = -0.3;
  point.colour = vec4(0.25 * float(index), 1.0, 0.0, 1.0);
  point.life = float(index != 2);`,
);

test('particles are born around living emitters, in a fan', async ({ lab }) => {
  const params = { count: 600, radius: 0.2, direction: 90, spread: 60, speed: 0.4, speedSpread: 0.25, inherit: 0.5 };
  const born = await start(lab, { springs: SPRINGS, particles: particles(params, { emitters: 'springs.out' }) });
  const alive = born.filter(({ life }) => life > 0);
  const range = (measure) => [Math.min(...alive.map(measure)), Math.max(...alive.map(measure))];
  const shares = [0, 1, 2, 3].map((index) => mean(born.map(({ emitter, life }) => +(life > 0 && emitter === index))));
  expect(shares).toBeNear([0.25, 0.25, 0, 0.25], 0.06);
  expect(range(({ x, y, emitter }) => Math.hypot(x - emitter + 1.5, y - 0.25))).toBeNear([0.01, 0.2], 0.02);
  expect(range(({ vx, vy }) => Math.hypot(vx + 0.15, vy))).toBeNear([0.3, 0.5], 0.005);
  expect(range(({ vx, vy }) => (Math.atan2(vy, vx + 0.15) * 180) / Math.PI)).toBeNear([60, 120], 1);
});

test('births are staggered', async ({ lab }) => {
  const crowd = await start(lab, { particles: particles({ stagger: 20 * STEP }) }, { frames: 5 });
  expect(crowd.filter(({ life }) => life > 0).length).toBeNear(50, 1);
});

test('a particle’s colour is fixed, its own, its family’s or its emitter’s', async ({ lab }) => {
  const nodes = { springs: SPRINGS, particles: particles({}, { emitters: 'springs.out' }) };
  const coloured = async (params) => {
    await lab.set('particles', params);
    await lab.fire('particles', 'reset');
    await lab.step();
    return (await crowdOf(lab)).filter(({ life }) => life > 0);
  };
  await start(lab, nodes);
  for (const { colour } of await coloured({ hueSpread: 0 })) expect(colour).toBeNear([1, 0.5, 0.25, 1]);
  expect(hues(await coloured({ hueSpread: 0.5 }))).toBeGreaterThan(100);
  const families = await coloured({ huePer: 'emitter' });
  expect([hues(families), hues(families.filter(({ emitter }) => emitter === 1))]).toEqual([3, 1]);
  const heirs = await coloured({ emitterColour: 1 });
  expect(heirs.map(({ colour }) => colour)).toBeNear(heirs.map(({ emitter }) => [emitter / 4, 1, 0, 1]));
});

test('changing the count restarts particles, and turning a knob does not', async ({ lab }) => {
  await start(lab, { particles: particles() }, { frames: 4 });
  const agesAfter = async (params) => {
    await lab.set('particles', params);
    await lab.step();
    return [...new Set((await crowdOf(lab)).map(({ age }) => Math.round(age / STEP)))];
  };
  expect(await agesAfter({ turnLeft: 1, drag: 1 })).toEqual([4]);
  expect(await agesAfter({ edges: 'bounce' })).toEqual([5]);
  expect(await agesAfter({ count: 201 })).toEqual([0]);
});

test('one seed gives one crowd, and another seed another', async ({ lab }) => {
  const nodes = { particles: particles({ wander: 1, turnLeft: 1, lifeAltitude: 0.3 }, { altitude: 'ground.out' }) };
  const first = await start(lab, nodes, { seed: 1, frames: 12 });
  expect(await start(lab, nodes, { seed: 1, frames: 12 })).toEqual(first);
  const other = await start(lab, nodes, { seed: 2, frames: 12 });
  expect(other.filter(({ x }, index) => x === first[index].x)).toEqual([]);
});

for (const input of ['altitude', 'turnLeft', 'drag', 'colour']) {
  test(`particles recover from a NaN in ${input}`, async ({ lab }) => {
    const bad = glsl('vec4(vec3(t < 0.04 ? uintBitsToFloat(0x7fc00000u) : 0.5), 1.0)');
    const node = particles({ turnLeft: 1 }, { altitude: 'ground.out', [input]: 'bad.out' });
    const crowd = await start(lab, { bad, particles: node }, { frames: 8 });
    expect(crowd.flatMap((point) => [...stateOf(point), ...point.colour]).every(Number.isFinite)).toBe(true);
    expect(crowd.filter(({ life, age, vx, vy }) => life > 0 && age > 0 && Math.hypot(vx, vy) > 0.1).length).toBe(200);
  });
}

test('a count past the limit is an error on the node', async ({ lab }) => {
  await start(lab, { particles: particles({ count: 4_000_001 }) }, { faulty: true });
  expect((await lab.status()).diagnostics).toEqual([
    { node: 'particles', severity: 'error', message: expect.stringContaining('count must be at most 4000000') },
  ]);
});

test('a million particles run', async ({ lab }) => {
  await lab.picture({ particles: particles({ count: 1e6 }), keep: keep(1, 'particles.out') }, 'keep.out', {
    frames: 2,
  });
  // They are counted in the page, since carrying them out of it takes longer than running them.
  const living = await lab.page.evaluate(() => {
    const [, motion, place] = window.lab.points('particles.crowd');
    const [ages, lives] = [motion, place].map((base64) => new Float32Array(Uint8Array.fromBase64(base64).buffer));
    return lives.filter((life, at) => at % 4 === 3 && life > 0 && ages[at] > 0).length;
  });
  expect(living).toBe(1e6);
});

async function layout(lab, params, options = {}) {
  const pattern = { type: 'points/pattern', params: { radius: 0.5, ...params } };
  await lab.picture({ pattern, keep: keep(params.count, 'pattern.out') }, 'keep.out', options);
  return lab.points('keep.kept');
}

test('a pattern is a ring, a line, a grid or a scatter', async ({ lab }) => {
  const places = async (shape, count) => (await layout(lab, { shape, count })).flatMap(({ x, y }) => [x, y]);
  expect(await places('ring', 4)).toBeNear([0.5, 0, 0, 0.5, -0.5, 0, 0, -0.5]);
  expect(await places('line', 3)).toBeNear([-0.5, 0, 0, 0, 0.5, 0]);
  expect(await places('grid', 5)).toBeNear([-0.5, -0.5, 0, -0.5, 0.5, -0.5, -0.5, 0.5, 0, 0.5]);
  const scatter = await places('scatter', 500);
  expect([largest(scatter), mean(scatter), mean(scatter.map(Math.abs))]).toBeNear([0.5, 0, 0.25], 0.03);
  for (const shape of ['ring', 'line', 'grid', 'scatter']) expect(await places(shape, 1), shape).toBeNear([0, 0]);
});

test('a pattern is stretched, turned and moved, and reports the velocity at which it circles', async ({ lab }) => {
  const params = { count: 3, centre: [0.3, -0.2], stretch: [2, 1], angle: 90, speed: 0.25, colour: '#ff0000' };
  const ring = await layout(lab, { ...params, hueSpread: 1 }, { frames: 11 });
  const place = (index, seconds) => {
    const turn = 2 * Math.PI * (index / 3 + 0.25 * seconds);
    return [0.3 - 0.5 * Math.sin(turn), -0.2 + Math.cos(turn)];
  };
  for (const [index, { x, y, vx, vy }] of ring.entries()) {
    const now = place(index, 10 * STEP);
    const soon = place(index, 10 * STEP + 1e-6);
    expect([x, y, vx, vy]).toBeNear([...now, ...soon.map((value, axis) => (value - now[axis]) / 1e-6)], 2e-3);
  }
  expect([ring[0].colour, hues(ring)]).toBeNear([[1, 0, 0, 1], 3]);
});

const MOVERS = glslPoints(
  8,
  `point.position.xy = 0.5 * turnOf(45.0 * float(index));
  point.velocity.xy = 0.3 * turnOf(100.0 * float(index));`,
);
const FIELDS = { peak: glsl('vec4(vec3(1.0 - dot(p, p)), 1.0)'), wind: glsl('vec4(p.y, 0.7, 0.0, 0.5)') };
const WIRES = { pressure: 'peak.out', flow: 'wind.out' };

/** Pressure falls by 2p from its peak, so positive strength points outwards and positive swirl anticlockwise. */
function pushed({ x, y, vx, vy }, settings) {
  const { strength, attract, swirl, follow, speed, bend } = { ...NO_PUSH, ...settings };
  const slope = attract ? -2 : 2;
  const dx = STEP * (slope * (strength * x - swirl * y) + 0.5 * follow * (y - vx));
  const dy = STEP * (slope * (strength * y + swirl * x) + 0.5 * follow * (0.7 - vy));
  const heading = Math.atan2(vy + bend * dy, vx + bend * dx);
  const pace = mix(Math.hypot(vx, vy), Math.hypot(vx + dx, vy + dy), speed);
  return { x, y, vx: pace * Math.cos(heading), vy: pace * Math.sin(heading) };
}

const velocities = (points) => points.map(({ vx, vy }) => [vx, vy]);

test('a push repels, attracts, swirls and carries, by its shares of speed and bend', async ({ lab }) => {
  const nodes = { ...FIELDS, movers: MOVERS, push: push({}, WIRES), keep: keep(8, 'movers.out', 'push.out') };
  await lab.picture(nodes, 'keep.out');
  const before = await lab.points('keep.kept');
  expect(velocities(before)[0]).toBeNear([0.3, 0]);
  const all = { strength: 6, swirl: 3, follow: 10 };
  const cases = [
    [{ strength: 6 }, { swirl: 6 }, { follow: 20 }, all],
    [{ attract: true }, { speed: 0 }, { bend: 0 }, { speed: 0.3, bend: 0.6 }].map((change) => ({ ...all, ...change })),
  ].flat();
  for (const settings of cases) {
    await lab.set('push', { ...NO_PUSH, ...settings });
    await lab.step();
    const after = velocities(await lab.points('keep.kept'));
    const expected = (rules) => velocities(before.map((point) => pushed(point, rules)));
    expect(after).toBeNear(expected(settings), 1e-4);
    for (const other of cases.filter((one) => one !== settings)) expect(after).not.toBeNear(expected(other), 0.01);
  }
});

test('rules chain, the one upstream first, and act on particles', async ({ lab }) => {
  const first = { strength: 8, swirl: 4 };
  const second = { follow: 50 };
  const before = await start(lab, {
    ...FIELDS,
    first: push(first, WIRES),
    second: push(second, { ...WIRES, rules: 'first.out' }),
    particles: particles({}, { rules: 'second.out' }),
  });
  await lab.step();
  const after = velocities(await crowdOf(lab));
  expect(after).toBeNear(velocities(before.map((point) => pushed(pushed(point, first), second))));
  expect(after).not.toBeNear(velocities(before.map((point) => pushed(pushed(point, second), first))), 0.02);
});
