// Each kernel of the agents against the same step taken on the CPU.
import { expect, glsl, test } from '../support/lab';

const ROWS = 64;
const SAMPLES = 12;
const STEP = 1 / 60;
const FAR = 0.5;
const FAN = 2;
const SPEED = 0.6;
const AGILITY = 5;
const SIZE = 0.15;
const PATIENCE = 0.4;
const NOTHING = 0;
const BOUND = 1;
const AGENT = 2;
const EDGE = 3;
const PIXEL = 2 / ROWS;

const degrees = (radians) => (radians * 180) / Math.PI;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const mix = (a, b, share) => a + (b - a) * share;
const ease = (low, high, value) => ((t) => t * t * (3 - 2 * t))(clamp((value - low) / (high - low), 0, 1));
const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);
const aside = (agent, x, y) => Math.atan2(agent.vx * y - agent.vy * x, agent.vx * x + agent.vy * y);

/** One step, with what went into it and what came out. */
async function step(lab, frames, patience = 0) {
  const params = {
    count: 24,
    resolution: 'full',
    bounds: [0.9, 0.9, 1],
    wander: 0,
    viewAngle: degrees(FAN),
    agility: degrees(AGILITY),
    speed: SPEED,
    size: SIZE,
    patience,
  };
  const agents = { type: 'points/agents', params, inputs: { sees: 'disc.out' } };
  const disc = glsl('vec4(vec3(length(p.xy) < 0.3), 1.0)');
  await lab.picture({ disc, agents }, 'agents.view', { stage: [ROWS, ROWS], frames });
  const before = await lab.points('agents.walkers');
  await lab.step();
  const lines = await lab.points('agents.lines');
  const fans = before.map((_, who) => lines.slice(who * SAMPLES, (who + 1) * SAMPLES));
  return { before, fans, after: await lab.points('agents.walkers'), view: await lab.read() };
}

/** The world's pixels: how much of each the obstacle covers, and how much the agents do. */
function worldOf(agents) {
  return (column, row) => {
    const [x, y] = [column, row].map((index) => (index + 0.5) * PIXEL - 1);
    const covers = agents.map((agent) =>
      clamp(Math.sqrt((SIZE / 2 / PIXEL) ** 2 - 1 / 12) - Math.hypot(x - agent.x, y - agent.y) / PIXEL + 0.5, 0, 1),
    );
    return [
      Number(Math.hypot(x, y) < 0.3),
      clamp(
        covers.reduce((sum, cover) => sum + cover),
        0,
        1,
      ),
    ];
  };
}

const solidAt = (...place) => coverAt(...place) > 0.24;

function coverAt(world, x, y, channel) {
  const [u, v] = [x, y].map((part) => (part + 1) / PIXEL - 0.5);
  const column = Math.floor(u);
  const row = Math.floor(v);
  const across = (line) => mix(world(column, line)[channel], world(column + 1, line)[channel], u - column);
  return mix(across(row), across(row + 1), v - row);
}

function march(world, agent, line) {
  for (let reached = PIXEL; reached <= FAR; reached += PIXEL) {
    const x = agent.x + (reached * line.vx) / speedOf(line);
    const y = agent.y + (reached * line.vy) / speedOf(line);
    if (Math.max(Math.abs(x), Math.abs(y)) > 0.9) return [reached, BOUND];
    if (solidAt(world, x, y, 0)) return [reached, EDGE];
    if (solidAt(world, x, y, 1) && reached > SIZE / 2 + 2 * PIXEL) return [reached, AGENT];
  }
  return [FAR, NOTHING];
}

/** The velocity of a roaming agent after one step. Its `size` holds its rate of turn. */
function steer(agent, fan) {
  const wish = 0.3 * ease(0.6, 1.2, Math.hypot(agent.x, agent.y) / 0.9) * aside(agent, -agent.x, -agent.y);
  const lines = fan.map((line) => ({ ...line, angle: aside(agent, line.vx, line.vy), open: speedOf(line) / FAR }));
  const score = ({ open, angle }) => Math.sqrt(open) - 0.2 * Math.abs(angle - wish);
  const [best] = lines.toSorted((a, b) => score(b) - score(a));
  const weight = ({ emitter, angle }) =>
    emitter === AGENT ? (10 * Math.sign(angle)) / (1 + angle ** 2) : Math.sin(angle);
  const shy = lines.reduce((sum, line) => sum - weight(line) * (1 - line.open) ** 2, 0) / SAMPLES;
  const widest = Math.max(...lines.map(({ open }) => open));
  const turn = mix(Math.sign(agent.size), best.angle + 1.5 * shy, ease(0.3, 0.6, widest));
  const spin = mix(agent.size, clamp(3 * turn * (1 + Math.abs(turn)), -AGILITY, AGILITY), 0.15);
  const room = Math.min(...lines.filter(({ open, angle }) => open < 0.999 && Math.abs(angle) < 0.5).map(speedOf));
  const speed = mix(speedOf(agent), clamp(0.4 * AGILITY * room, 0.2 * SPEED, SPEED), 0.15);
  const heading = Math.atan2(agent.vy, agent.vx) + spin * STEP;
  return [speed * Math.cos(heading), speed * Math.sin(heading)];
}

/** The velocity at which an agent edges away from those that touch it. */
function elbow(world, { x, y }) {
  const rim = SIZE / 2 + 2 * PIXEL;
  const ways = Array.from({ length: 8 }, (_, at) => [Math.cos((at * Math.PI) / 4), Math.sin((at * Math.PI) / 4)]);
  const felt = ([dx, dy]) => coverAt(world, x + rim * dx, y + rim * dy, 1);
  return [0, 1].map((axis) => ways.reduce((sum, way) => sum - 0.3 * SPEED * way[axis] * felt(way), 0));
}

test('the world holds the obstacle and a disc for each agent', async ({ lab }) => {
  const { before, view } = await step(lab, 30);
  const world = worldOf(before);
  const errors = [...view.channel(2)].map((blue, index) => {
    const [obstacle, agents] = world(index % ROWS, Math.floor(index / ROWS));
    return Math.abs(blue - mix(obstacle, 0.25, agents));
  });
  expect(Math.max(...errors)).toBeLessThan(0.02);
});

test('sight lines fan out at random over the field of view, and stop at the first thing that they meet', async ({
  lab,
}) => {
  const { before, fans } = await step(lab, 30);
  const world = worldOf(before);
  const lines = fans.flatMap((fan, who) =>
    fan.map((line, slot) => {
      const [length, met] = march(world, before[who], line);
      const inSlot = (aside(before[who], line.vx, line.vy) / FAN + 0.5) * SAMPLES - slot;
      return { ...line, inSlot, agrees: Math.abs(speedOf(line) - length) < 1e-3 && line.emitter === met };
    }),
  );
  const places = lines.map(({ inSlot }) => inSlot);
  expect([Math.min(...places), Math.max(...places)]).toBeNear([0.02, 0.98], 0.025);
  expect(Math.max(...lines.map(speedOf))).toBeNear(FAR);
  // The GPU blends pixels with 8-bit weights, which can tip a line that grazes something.
  expect(lines.filter(({ agrees }) => !agrees).length).toBeLessThan(4);
  expect(new Set(lines.map(({ emitter }) => emitter))).toEqual(new Set([NOTHING, BOUND, AGENT, EDGE]));
});

test('a step of steering turns, paces and moves each agent as the CPU does', async ({ lab }) => {
  const { before, fans, after } = await step(lab, 30);
  const world = worldOf(before);
  const expected = before.map((agent, who) => {
    const [vx, vy] = steer(agent, fans[who]);
    const [dx, dy] = elbow(world, agent);
    const [x, y] = [agent.x + (vx + dx) * STEP, agent.y + (vy + dy) * STEP].map((part) => clamp(part, -0.9, 0.9));
    return solidAt(world, x, y, 0) ? [0, 0, agent.x, agent.y] : [vx, vy, x, y];
  });
  expect(after.map(({ vx, vy, x, y }) => [vx, vy, x, y])).toBeNear(expected, 5e-4);
  expect(before.map(({ vx, vy, x, y }) => [vx, vy, x, y])).not.toBeNear(expected, 0.01);
});

test('a mind notes progress, counts the time without it, and then changes its habits', async ({ lab }) => {
  await step(lab, 22, PATIENCE + STEP / 2);
  const cases = new Set();
  for (let round = 0; round < 6; round++) {
    const minds = await lab.read('agents.minds');
    await lab.step();
    const expected = (await lab.points('agents.walkers')).map(({ x, y }, who) => {
      const [lastX, lastY, waited, changes] = minds.pixel(who, 0);
      const outcomes = {
        wilful: changes % 1 > 0 && [x, y, 0, changes - STEP / 6],
        progress: Math.hypot(x - lastX, y - lastY) > 0.15 && [x, y, 0, changes],
        stuck: waited > PATIENCE - STEP / 2 && [lastX, lastY, 0, changes + 1.99],
        waiting: [lastX, lastY, waited + STEP, changes],
      };
      const [name, mind] = Object.entries(outcomes).find(([, outcome]) => outcome);
      cases.add(name);
      return mind;
    });
    expect([...(await lab.read('agents.minds')).data]).toBeNear(expected, 1e-4);
  }
  expect(cases.size).toBe(4);
});
