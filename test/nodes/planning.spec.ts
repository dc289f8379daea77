// Agents that plan, in a U-shaped trap whose closed end faces their goal.
import { expect, glsl, glslPoints, keep, test } from '../support/lab';
import { node } from '../support/nodes';

const TRAP =
  'vec4(vec3((abs(p.x - 0.3) < 0.04 && abs(p.y) < 0.5) || (abs(abs(p.y) - 0.46) < 0.04 && abs(p.x + 0.3) < 0.64)), 1.0)';
const GOAL = [1, 0];
const COUNT = 4;

function patchOf(params, wires) {
  return {
    trap: glsl(TRAP),
    open: glsl('vec4(0.0)'),
    starts: glslPoints(COUNT, 'point.position.xy = vec2(-0.2, 0.1 * float(index) - 0.15);'),
    goal: glslPoints(1, `point.position.xy = vec2(${GOAL});`),
    agents: node(
      'points/agents',
      { count: COUNT, speed: 0.8, size: 0, wander: 0, patience: 0, resolution: '128 rows', ...params },
      { origins: 'starts', ...wires },
    ),
    keep: keep(48, params.planning === 'on' ? 'agents.routes' : 'agents.out'),
  };
}

/** How many agents come to the goal within so many seconds. */
async function arrivals(lab, seconds) {
  const arrived = new Set();
  for (let taken = 0; taken < 60 * seconds && arrived.size < COUNT; taken += 10) {
    await lab.step(10);
    for (const [index, { x, y }] of (await lab.points('agents.walkers')).entries())
      if (Math.hypot(x - GOAL[0], y - GOAL[1]) < 0.2) arrived.add(index);
  }
  return arrived.size;
}

for (const [planning, expected] of [
  ['on', COUNT],
  ['off', 0],
]) {
  test(
    `with planning ${planning}, ${expected} of ${COUNT} leave the trap for a goal that they remember`,
    { tag: planning === 'off' ? '@slow' : [] },
    async ({ lab }) => {
      // They see the goal before the walls go up.
      const seeing = { planning, memory: 60, viewDistance: 2, viewAngle: 360 };
      await lab.picture(patchOf(seeing, { goals: 'goal', sees: 'open' }), 'keep.out', { frames: 4 });
      await lab.edit(({ nodes }) => (nodes.agents.inputs.sees = 'trap.out'));
      await lab.set('agents', { viewDistance: 0.4, viewAngle: 170 });
      expect(await arrivals(lab, 12)).toBe(expected);
    },
  );
}

test('an agent plans only round the walls that it has seen', { tag: '@slow' }, async ({ lab }) => {
  const widest = async (viewDistance) => {
    const params = { planning: 'on', speed: 0, viewDistance, viewAngle: 360 };
    await lab.picture(patchOf(params, { destinations: 'goal', sees: 'trap' }), 'keep.out', { frames: 40 });
    const route = (await lab.points('keep.kept')).filter(({ life }) => life > 0);
    expect([route.at(-1).x, route.at(-1).y]).toBeNear(GOAL, 0.07);
    return Math.max(...route.map(({ y }) => Math.abs(y)));
  };
  expect(await widest(0.1)).toBeLessThan(0.2);
  expect(await widest(2)).toBeGreaterThan(0.5);
});
