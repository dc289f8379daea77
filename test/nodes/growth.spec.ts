import { expect, glsl, node, patchOf, SLOW, test } from '../support/lab';

const SIDE = 48;

/** The Gray–Scott equations, by Euler's method. */
function react([u, v], feedAt, kill) {
  const spread = (values, at) => {
    const beside = (right, up) =>
      values[
        Math.min(SIDE - 1, Math.max(0, Math.floor(at / SIDE) + up)) * SIDE +
          Math.min(SIDE - 1, Math.max(0, (at % SIDE) + right))
      ];
    return (
      0.2 * (beside(1, 0) + beside(-1, 0) + beside(0, 1) + beside(0, -1)) +
      0.05 * (beside(1, 1) + beside(-1, 1) + beside(1, -1) + beside(-1, -1)) -
      values[at]
    );
  };
  return [
    u.map((own, at) => own + spread(u, at) - own * v[at] ** 2 + feedAt(at) * (1 - own)),
    v.map((own, at) => own + 0.5 * spread(v, at) + u[at] * own ** 2 - (feedAt(at) + kill) * own),
  ];
}

test('reaction-diffusion follows a reference, with a field in its feed', async ({ lab }) => {
  const nodes = {
    start: glsl('vec4(vec3(t == 0.0 && length(p.xy - 0.1) < 0.3), 1.0)'),
    ramp: glsl('vec4(p.xxx, 1.0)'),
    it: node(
      'growth/reaction-diffusion',
      { specks: 0, iterations: 20, resolution: 'full' },
      { source: 'start', feed: 'ramp' },
      { feed: 8 },
    ),
  };
  await lab.open(patchOf(nodes, 'it.out', [SIDE, SIDE]));
  const first = await lab.read('it.chemicals');
  let state = [Array.from(first.channel(0), (used) => 1 - used), Array.from(first.channel(1))];
  for (let step = 0; step < 400; step++)
    state = react(state, (at) => 0.0545 + 0.008 * first.position(at % SIDE, 0)[0], 0.062);
  await lab.step(20);
  const last = await lab.read('it.chemicals');
  expect([...last.channel(1)]).toBeNear(state[1], 1e-3);
  expect(last.maxDifference(first)).toBeGreaterThan(0.2);
});

for (const regime of ['coral', 'maze', 'spots', 'mitosis', 'holes', 'worms', 'chaos', 'waves'])
  test(`${regime} grows by itself into a pattern, inside its habitat only`, SLOW, async ({ lab }) => {
    const nodes = {
      left: glsl('vec4(vec3(p.x < 1.0), 1.0)'),
      it: node('growth/reaction-diffusion', { regime, iterations: 64, resolution: 'full' }, { habitat: 'left' }),
    };
    const picture = await lab.picture(nodes, 'it.out', { stage: [192, 96], frames: 50 });
    const litShare = (isIn) => picture.channel(0).filter((red, at) => red > 0.45 && isIn(at % 192)).length / 192 / 96;
    expect(litShare((column) => column < 144)).toBeNear(0.35, 0.33);
    expect(litShare((column) => column > 156)).toBe(0);
  });

/** The share of the lit pixels that hang together, and how many dark cells those enclose. */
function networkOf({ width, height, data }) {
  const regions = (isIn) => {
    const seen = new Uint8Array(width * height);
    const sizes = [];
    for (let start = 0; start < seen.length; start++) {
      const found = seen[start] || !isIn(data[4 * start]) ? [] : [start];
      seen[start] ||= found.length;
      for (const at of found)
        for (const next of [at + 1, at - 1, at + width, at - width].map((each) => (each + seen.length) % seen.length))
          if (!seen[next] && isIn(data[4 * next])) seen[next] = found.push(next) && 1;
      if (found.length > 0) sizes.push(found.length);
    }
    return sizes;
  };
  const veins = regions((red) => red > 0.28);
  return {
    joined: Math.max(0, ...veins) / veins.reduce((all, size) => all + size, 1),
    cells: regions((red) => red <= 0.28).filter((size) => size > 60).length,
  };
}

test('slime grows one network with many cells, which a crowd that does not steer does not', SLOW, async ({ lab }) => {
  const grown = async (params) =>
    networkOf(
      await lab.picture({ it: node('growth/slime', { count: 20_000, resolution: 'full', ...params }) }, 'it.out', {
        stage: [256, 256],
        frames: 150,
      }),
    );
  const network = await grown({});
  const control = await grown({ steer: 0 });
  expect(network.joined).toBeGreaterThan(0.7);
  expect(network.cells).toBeGreaterThan(10);
  expect(control.joined).toBeLessThan(0.1);
});

test('a million cells run, and gather on food', SLOW, async ({ lab }) => {
  const nodes = {
    food: glsl('vec4(vec3(p.x > 0.0), 1.0)'),
    it: node('growth/slime', { count: 1_000_000, resolution: 'full', lifetime: 0.1, trails: 0.01 }, { food: 'food' }),
  };
  await lab.open(patchOf(nodes, 'it.out', [256, 128]), { frames: 14 });
  const trail = (await lab.read('it.trail')).channel(0);
  const meanOf = (side) =>
    trail.reduce((all, strength, at) => all + (at % 256 >= 128 === side ? strength : 0), 0) / 128 / 128;
  expect((meanOf(true) + meanOf(false)) / 2).toBeNear(1, 0.05);
  expect(meanOf(true) / meanOf(false)).toBeGreaterThan(2);
});

test('a ripple is round, travels at its speed, and stops at a wall', SLOW, async ({ lab }) => {
  const nodes = {
    wall: glsl('vec4(vec3(abs(p.x + 0.3) < 0.03), 1.0)'),
    it: node('growth/ripples', { rain: 0, speed: 1.2, radius: 0.05 }, { walls: 'wall' }),
  };
  await lab.open(patchOf(nodes, 'it.out', [256, 256]));
  await lab.fire('it', 'trigger');
  await lab.step(30);
  const picture = await lab.read();
  const heights = (x, y) =>
    Array.from({ length: 50 }, (_, at) => Math.abs(picture.at(x * (0.4 + at / 100), y * (0.4 + at / 100))[0] - 0.5));
  const crest = (along) =>
    along.reduce((sum, height, at) => sum + height ** 2 * (0.4 + at / 100), 0) /
    along.reduce((sum, height) => sum + height ** 2, 0);
  expect([crest(heights(1, 0)), crest(heights(Math.SQRT1_2, Math.SQRT1_2))]).toBeNear([0.6, 0.6], 0.04);
  expect(Math.max(...heights(-1, 0))).toBeLessThan(1e-4);
});
