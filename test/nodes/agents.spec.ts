// How agents behave. Each statistic has a control that fails it.
import { expect, glsl, glslPoints, keep, test } from '../support/lab';

const CENTRE = glslPoints(1, '');
const DISC = 'length(p.xy) < 0.45';
/** Quick and blind to one another, so that a short run is many separate trials. */
const TRIALS = { count: 64, size: 0, speed: 1.2, agility: 900, resolution: 'full' };

const at = (x, y) => glslPoints(1, `point.position.xy = vec2(${x}, ${y});`);
const radius = ({ x, y }) => Math.hypot(x, y);
const share = (list, holds) => list.filter(holds).length / list.length;

/** `world` is a GLSL condition that is true where the picture is white. */
function start(lab, world, params = {}, wired = {}, options = {}) {
  const sources = { sees: glsl(`vec4(vec3(${world}), 1.0)`), ...wired };
  const inputs = Object.fromEntries(Object.keys(sources).map((name) => [name, `${name}.out`]));
  const agents = { type: 'points/agents', params: { ...TRIALS, ...params }, inputs };
  return lab.picture({ ...sources, agents }, 'agents.view', { stage: [64, 64], ...options });
}

/** The agents at each of several moments, some steps apart. */
async function film(lab, moments, steps) {
  const frames = [];
  for (let moment = 0; moment < moments; moment++) {
    await lab.step(steps);
    frames.push(await lab.points('agents.walkers'));
  }
  return frames;
}

for (const [name, wall, inside, speed] of [
  ['a round wall', 'abs(length(p.xy) - 0.4) < 0.05', (agent) => radius(agent) < 0.4, 1.2],
  // One pixel thick, so its pixels touch only at their corners.
  [
    'a thin slanting wall, at high speed,',
    'abs(abs(p.x) + abs(p.y) - 0.5) < 0.01',
    ({ x, y }) => Math.abs(x) + Math.abs(y) < 0.5,
    20,
  ],
]) {
  test(`agents enclosed by ${name} stay inside and keep moving, and leave when it goes`, async ({ lab }) => {
    await start(lab, `t < 2.0 && ${wall}`, { speed }, { origins: CENTRE });
    const frames = await film(lab, 11, 10);
    expect(share(frames.flat(), inside)).toBe(1);
    const moved = ({ x, y }, index) => Math.hypot(x - frames[9][index].x, y - frames[9][index].y) > 0.02;
    expect(share(frames[10], moved)).toBeGreaterThan(0.7);
    expect(share((await film(lab, 1, 50))[0], inside)).toBeLessThan(0.4);
  });
}

test('a wall holds even agents that cannot see it coming', async ({ lab }) => {
  const params = { speed: 20, viewDistance: 0.01, agility: 0 };
  await start(lab, 't < 0.5 && abs(abs(p.x) + abs(p.y) - 0.5) < 0.01', params, { origins: CENTRE });
  const inside = ({ x, y }) => Math.abs(x) + Math.abs(y) < 0.5;
  expect(share((await film(lab, 1, 27))[0], inside)).toBe(1);
  expect(share((await film(lab, 1, 15))[0], inside)).toBe(0);
});

test('they keep clear of an obstacle, bright or dark, and with seek they gather on it', async ({ lab }) => {
  const onDisc = async () => {
    await lab.fire('agents', 'reset');
    await lab.step(70);
    return share((await film(lab, 3, 10)).flat(), (agent) => radius(agent) < 0.52);
  };
  await start(lab, DISC, { viewDistance: 0.7 });
  expect(await onDisc()).toBeLessThan(0.04);
  await lab.set('agents', { seek: true });
  expect(await onDisc()).toBeGreaterThan(0.85);
  await lab.set('agents', { seek: false, threshold: 2 });
  expect(await onDisc()).toBeNear(0.3, 0.22);
  await lab.set('agents', { threshold: 0.5, obstacle: 'dark' });
  expect(await onDisc()).toBeGreaterThan(0.97);
});

test('a wall that moves faster than they walk pushes them ahead of it', async ({ lab }) => {
  const ahead = async () => share((await film(lab, 1, 70))[0], ({ x }) => x > 0.5);
  await start(lab, 'abs(p.x + 0.7 - t) < 0.12', { speed: 0.1 }, { origins: CENTRE });
  expect(await ahead()).toBe(1);
  await lab.set('agents', { threshold: 2 });
  await lab.call('restart');
  expect(await ahead()).toBe(0);
});

test('they see one another, and so meet less often than when they have no size', async ({ lab }) => {
  const meetings = async (size) => {
    await lab.set('agents', { size });
    await lab.step(20);
    const near = (crowd) =>
      crowd.flatMap((a) => crowd.filter((b) => a !== b && Math.hypot(a.x - b.x, a.y - b.y) < 0.06));
    return (await film(lab, 30, 6)).flatMap(near).length;
  };
  await start(lab, 'false', { count: 32, speed: 0.6 }, {}, { stage: [128, 64] });
  expect(await meetings(0.12)).toBeLessThan(0.5 * (await meetings(0)));
});

test('they stay within their bounds, and use the whole of them', async ({ lab }) => {
  const reach = async () => {
    const all = (await film(lab, 5, 10)).flat();
    return ['x', 'y'].map((axis) => Math.max(...all.map((agent) => Math.abs(agent[axis]))));
  };
  await start(lab, 'false', { bounds: [0.3, 0.6, 1] });
  expect(await reach()).toBeNear([0.25, 0.53], 0.0701);
  await lab.set('agents', { bounds: [1, 1, 1] });
  expect((await reach())[0]).toBeGreaterThan(0.6);
});

test('their paths are curves: the rate of turn changes little from step to step', async ({ lab }) => {
  await start(lab, DISC, { count: 16, speed: 0.3, agility: 300 }, {}, { frames: 60 });
  const headings = (await film(lab, 30, 1)).map((crowd) => crowd.map(({ vx, vy }) => Math.atan2(vy, vx)));
  const changes = (rows) => rows.slice(1).map((row, step) => row.map((now, who) => Math.sin(now - rows[step][who])));
  const typical = (rows) => Math.hypot(...rows.flat());
  // Were each turn independent of the last, the ratio would be 1.4.
  expect(typical(changes(changes(headings))) / typical(changes(headings))).toBeLessThan(0.2);
});

test('they start at their origins, and on arriving go on to the next destination or restart', async ({ lab }) => {
  const origins = glslPoints(2, 'point.position.xy = vec2(-0.5, float(index) - 0.5);');
  const destinations = glslPoints(2, 'point.position.xy = vec2(0.5, float(index) - 0.5);');
  const visits = async () => {
    const frames = await film(lab, 50, 3);
    const place = ({ x, y }) =>
      Math.hypot(Math.abs(x) - 0.5, Math.abs(y) - 0.5) < 0.12 ? `${x < 0 ? 'from' : 'to'} ${Number(y > 0)}` : [];
    const route = (who) => frames.flatMap((crowd) => place(crowd[who])).filter((name, n, all) => name !== all[n - 1]);
    return [0, 1, 2].map((who) => route(who).slice(0, 3).join(', '));
  };
  await start(lab, 'false', { count: 3 }, { origins, destinations });
  expect(await visits()).toEqual(['from 0, to 0, to 1', 'from 1, to 1, to 0', 'from 0, to 0, to 1']);
  await lab.set('agents', { arrival: 'restart' });
  await lab.fire('agents', 'reset');
  expect(await visits()).toEqual(['from 0, to 0, from 0', 'from 1, to 1, from 1', 'from 0, to 0, from 0']);
});

test('stuck in a pocket, they change their habits and get round, unless their patience is endless', async ({ lab }) => {
  const pocket = 'abs(max(p.x + 0.45, abs(p.y)) - 0.45) < 0.04 && p.x > -0.4';
  const outcome = async (patience) => {
    await lab.set('agents', { patience });
    await lab.fire('agents', 'reset');
    const frames = await film(lab, 20, 20);
    const round = share(frames[0], (_, who) => frames.some((crowd) => crowd[who].x > 0.3));
    return { round, changed: share([...(await lab.read('agents.minds')).channel(3)], (changes) => changes >= 1) };
  };
  const wired = { origins: at(-0.3, 0), destinations: at(0.6, 0) };
  await start(lab, pocket, { count: 32, speed: 0.8, viewDistance: 0.3 }, wired, { stage: [48, 32] });
  const adapting = await outcome(0.5);
  const stubborn = await outcome(0);
  expect([adapting.changed, stubborn.changed]).toEqual([1, 0]);
  expect(adapting.round).toBeGreaterThan(0.6);
  expect(stubborn.round).toBeLessThan(0.2);
});

test('1,000 agents run without float blending, and one seed gives one outcome', async ({ lab }) => {
  const device = { blendsFloat: false, filtersFloat: false };
  const run = async (seed) => {
    await start(lab, DISC, { count: 1000, size: 0.02 }, {}, { frames: 15, seed, device });
    return lab.points('agents.walkers');
  };
  const crowd = await run(1);
  expect(share(crowd, ({ life, age }) => life === 1 && age > 0.2)).toBe(1);
  expect(share(crowd, (agent) => radius(agent) < 0.4)).toBeLessThan(0.01);
  expect(await run(1)).toEqual(crowd);
  expect((await run(2))[0]).not.toEqual(crowd[0]);
});

test('view shows obstacles in white and agents in orange', async ({ lab }) => {
  const view = await start(lab, 'p.x > 0.5', { count: 1, size: 0.3 }, { origins: at(-0.5, 0.5) }, { frames: 2 });
  expect([view.at(0.7, 0), view.at(-0.5, 0.5), view.at(-0.5, 0.25)]).toBeNear(
    [
      [1, 1, 1, 1],
      [1, 0.58, 0.25, 1],
      [0, 0, 0, 1],
    ],
    0.01,
  );
});

test('sight gives lines that reach back to their agents, and out gives the agents at full size', async ({ lab }) => {
  const agents = { type: 'points/agents', params: { ...TRIALS, count: 3, samples: 4 } };
  await lab.picture({ agents, kept: keep(12, 'agents.sight') }, 'kept.out', { frames: 4 });
  const walkers = await lab.points('agents.walkers');
  await lab.step();
  const lines = await lab.points('kept.kept');
  expect(lines.map(({ x, y, vx, vy, emitter }) => [x - vx, y - vy, emitter])).toBeNear(
    walkers.flatMap(({ x, y }, who) => Array.from({ length: 4 }, () => [x, y, who])),
  );
  await lab.edit(({ nodes }) => (nodes.kept = keep(3, 'agents.out')));
  await lab.step();
  expect((await lab.points('kept.kept')).map(({ x, y, size }) => [x, y, size])).toBeNear(
    (await lab.points('agents.walkers')).map(({ x, y }) => [x, y, 1]),
  );
});

test('they make for a goal and flee a threat, but only one that they can see', async ({ lab }) => {
  const params = { viewDistance: 3, viewAngle: 360, speed: 0.6, fear: 1.5 };
  const progress = async (input, wall) => {
    await start(
      lab,
      `${wall} && abs(p.x - 0.6) < 0.04`,
      params,
      { origins: CENTRE, [input]: at(0.8, 0) },
      { frames: 50 },
    );
    const agents = await lab.points('agents.walkers');
    return agents.reduce((sum, { x }) => sum + x, 0) / agents.length;
  };
  expect(await progress('goals', false)).toBeGreaterThan(0.25);
  expect(await progress('threats', false)).toBeLessThan(-0.3);
  for (const input of ['goals', 'threats']) expect(await progress(input, true)).toBeNear(0, 0.12);
});

test('hunters and their prey may each be wired to the other', async ({ lab }) => {
  const params = { ...TRIALS, count: 1, viewDistance: 4, viewAngle: 360 };
  const hunter = { type: 'points/agents', params, inputs: { goals: 'prey.out' } };
  const prey = { type: 'points/agents', params, inputs: { threats: 'hunter.out' } };
  await lab.picture({ hunter, prey, keep: keep(8, 'hunter.beliefs') }, 'keep.out', { stage: [32, 32], frames: 4 });
  const [belief] = await lab.points('keep.kept');
  const [truth] = await lab.points('prey.walkers');
  expect([belief.life, belief.x, belief.y]).toBeNear([1, truth.x, truth.y], 0.03);
});

test('a belief stays where its goal was last seen, until it is forgotten or the place is seen empty', async ({
  lab,
}) => {
  // The goal leaves at 0.2 s, behind a wall that rises at 0.1 s and falls at `falls`.
  const beliefs = async (falls, frames) => {
    const sees = glsl(`vec4(vec3(t > 0.1 && t < ${falls} && abs(p.x - 0.4) < 0.04), 1.0)`);
    const goals = glslPoints(1, 'point.position.xy = t < 0.2 ? vec2(0.8, 0.1) : vec2(9.0);');
    const params = { ...TRIALS, count: 1, speed: 0, viewDistance: 3, viewAngle: 360, memory: 0.5 };
    const agents = {
      type: 'points/agents',
      params,
      inputs: { sees: 'sees.out', goals: 'goals.out', origins: 'origins.out' },
    };
    await lab.picture({ sees, goals, origins: CENTRE, agents, keep: keep(8, 'agents.beliefs') }, 'keep.out', {
      frames,
    });
    return (await lab.points('keep.kept')).filter(({ life }) => life > 0).map(({ x, y }) => [x, y]);
  };
  expect(await beliefs('9.0', 30)).toBeNear([[0.8, 0.1]]);
  expect(await beliefs('9.0', 40)).toEqual([]);
  expect(await beliefs('0.3', 30)).toEqual([]);
});
