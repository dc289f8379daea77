import { expect, glsl, glslPoints, test } from '../support/lab';
import { particles } from './crowd';
import { STEP, bilinear, centroid, clamp, gridOf, luma, meanAround, mix, total } from './grids';

const FOOTPRINT = { onto: 0, mode: 'add', height: 0.5, size: 0.5, shape: 'disc', colour: 0, resolution: 'full' };
const ALTITUDE = {
  amount: 1,
  channel: 'brightness',
  background: 0,
  relax: 0,
  floor: -100,
  ceiling: 100,
  tilt: [0, 0, 0],
  mirror: 'none',
  resolution: 'full',
  edges: 'clamp',
};
const WALKER = glslPoints(1, 'point.position.xy = vec2(0.43, -0.21);');

const footprint = (params, inputs = {}) => ({
  type: 'surface/footprint',
  params: { ...FOOTPRINT, ...params },
  inputs: { points: 'points.out', ...inputs },
});
const altitude = (params, inputs) => ({ type: 'surface/altitude', params: { ...ALTITUDE, ...params }, inputs });
const tread = (lab, points, params = {}) => lab.picture({ points, prints: footprint(params) }, 'prints.out');
const grey = (height) => [height, height, height, 1];

async function changed(lab, node, params, steps = 1) {
  await lab.set(node, params);
  await lab.step(steps);
  return lab.read();
}

test('footprints add to a surface or set it, with either sign', async ({ lab }) => {
  const three = glslPoints(3, 'point.position.x = index == 0 ? -1.0 : 1.0;');
  await tread(lab, three, { onto: 0.25 });
  const heights = async (params) => {
    const surface = await changed(lab, 'prints', params);
    return [-1, 0, 1].map((x) => surface.at(x, 0)[0]);
  };
  expect(await heights({ height: 0.5 })).toBeNear([0.75, 0.25, 1.25]);
  expect(await heights({ height: -0.5 })).toBeNear([-0.25, 0.25, -0.75]);
  expect(await heights({ mode: 'set' })).toBeNear([-0.5, 0.25, -0.5]);
  expect(await heights({ height: 0.1 })).toBeNear([0.1, 0.25, 0.1]);
});

test('a footprint has the volume of its size and shape, at any resolution', async ({ lab }) => {
  await tread(lab, WALKER);
  for (const [shape, fill] of Object.entries({ disc: 1, soft: 1 / 3 })) {
    for (const resolution of ['full', 'half']) {
      for (const size of [0.6, 0.02]) {
        const surface = await changed(lab, 'prints', { shape, resolution, size });
        const name = `${shape} of ${size} at ${resolution}`;
        expect.soft(total(surface) / (0.5 * fill * Math.PI * (size / 2) ** 2), name).toBeNear(1, 0.08);
        expect.soft(centroid(surface), name).toBeNear([0.43, -0.21], 0.015);
      }
    }
  }
});

test('a footprint’s colour leaves its height the same', async ({ lab }) => {
  const colours = 'vec3[](vec3(1.0, 0.5, 0.0), vec3(0.0, 0.0, 1.0), vec3(0.0))';
  const three = glslPoints(3, `point.position.x = float(index - 1); point.colour.rgb = ${colours}[index];`);
  const stained = await tread(lab, three, { colour: 1 });
  expect([-1, 0, 1].map((x) => luma(stained.at(x, 0)))).toBeNear([0.5, 0.5, 0.5]);
  expect(stained.at(-1, 0).slice(0, 3)).toBeNear([1, 0.5, 0].map((part) => (0.5 * part) / luma([1, 0.5, 0])));
  expect((await changed(lab, 'prints', { colour: 0 })).at(-1, 0)).toBeNear(grey(0.5));
});

test('more particles leave the same volume', async ({ lab }) => {
  for (const count of [2000, 20_000]) {
    const surface = await tread(lab, particles({ count }), { size: 0.02 });
    expect(total(surface) / (10_000 * 0.5 * Math.PI * 0.01 ** 2)).toBeNear(1, 0.01);
  }
});

const LAND = glsl('vec4(vec3(0.5 * p.x + 0.3 * p.y + 0.4 * p.x * p.y + 0.2 * p.y * p.y), 1.0)');
const land = (x, y) => 0.5 * x + 0.3 * y + 0.4 * x * y + 0.2 * y * y;

/** How far a grey picture is from a height at each position. */
const distance = (picture, height) =>
  picture.maxDifference(gridOf(picture, (column, row) => grey(height(...picture.position(column, row)))));

function openLand(lab, params = {}, inputs = {}) {
  const wind = glsl('vec4(6.0 * p.y, -3.0, 0.0, 1.0)');
  const nodes = { land: LAND, wind, altitude: altitude(params, { next: 'land.out', ...inputs }) };
  return lab.picture(nodes, 'altitude.out', { frames: 2 });
}

test('altitude relaxes towards its background, between its floor and ceiling', async ({ lab }) => {
  const surface = await openLand(lab, { relax: 0.25, background: 0.4 });
  const relaxed = (x, y) => mix(land(x, y), 0.4, 0.25);
  expect(distance(surface, relaxed)).toBeLessThan(2e-3);
  expect(distance(surface, land)).toBeGreaterThan(0.1);
  for (const [floor, ceiling] of [
    [-0.2, 0.6],
    [0.3, 0.6],
    [-0.5, -0.1],
  ]) {
    const held = await changed(lab, 'altitude', { floor, ceiling }, 2);
    expect(distance(held, (x, y) => clamp(relaxed(x, y), floor, ceiling))).toBeLessThan(2e-3);
  }
});

test('the ceiling keeps a place’s hue', async ({ lab }) => {
  const nodes = { high: glsl('vec4(4.0, 2.0, 0.0, 1.0)'), altitude: altitude({ ceiling: 1 }, { next: 'high.out' }) };
  const [colour] = await lab.sample(nodes, 'altitude.out', [[0, 0]], { frames: 2 });
  expect(colour.slice(0, 3)).toBeNear([4, 2, 0].map((part) => part / luma([4, 2, 0])));
});

test('a channel of a field is added to altitude without piling up', async ({ lab }) => {
  const nodes = {
    camera: glsl('vec4(0.8, 0.4, 0.2, 0.5)'),
    altitude: altitude({ amount: -2 }, { next: 'altitude.held', add: 'camera.out' }),
  };
  await lab.picture(nodes, 'altitude.out', { frames: 5 });
  const channels = { brightness: luma([0.8, 0.4, 0.2]), red: 0.8, green: 0.4, blue: 0.2 };
  for (const [channel, value] of Object.entries(channels)) {
    expect((await changed(lab, 'altitude', { channel })).at(0, 0)).toBeNear(grey(-value));
  }
  await lab.edit((patch) => (patch.nodes.altitude.inputs.next = 'altitude.out'));
  await lab.step(4);
  expect((await lab.read()).at(0, 0)[0]).toBeLessThan(-0.7);
});

test('altitude streams along its tilt, which a field can vary', async ({ lab }) => {
  const even = await openLand(lab, { tilt: [6, -3] });
  const varied = await openLand(lab, {}, { tilt: 'wind.out' });
  const evenly = (x, y) => land(x - 6 * STEP, y + 3 * STEP);
  const sheared = (x, y) => land(x - 6 * y * STEP, y + 3 * STEP);
  expect([distance(even, evenly), distance(varied, sheared)]).toBeNear([0, 0], 2e-3);
  expect(Math.min(distance(even, land), distance(varied, evenly))).toBeGreaterThan(0.02);
});

test('each mirror takes the mean of its reflections', async ({ lab }) => {
  const mirrors = {
    none: land,
    'left and right': (x, y) => (land(x, y) + land(-x, y)) / 2,
    'top and bottom': (x, y) => (land(x, y) + land(x, -y)) / 2,
    both: (x, y) => (land(x, y) + land(-x, y) + land(x, -y) + land(-x, -y)) / 4,
    'half turn': (x, y) => (land(x, y) + land(-x, -y)) / 2,
  };
  await openLand(lab);
  for (const mirror of Object.keys(mirrors)) {
    const surface = await changed(lab, 'altitude', { mirror }, 2);
    expect(Object.keys(mirrors).filter((name) => distance(surface, mirrors[name]) < 2e-3)).toEqual([mirror]);
  }
});

test('the loop of footprint, convolution and altitude agrees with the CPU, until a reset', async ({ lab }) => {
  const prints = await tread(lab, WALKER, { size: 0.2 });
  const rules = { weight: 2, relax: 0.1, background: -0.1, ceiling: 1.2, across: 0.8 };
  const { weight, across, ...params } = rules;
  const nodes = {
    points: WALKER,
    prints: footprint({ size: 0.2 }, { onto: 'altitude.held' }),
    spread: {
      type: 'image/convolution',
      params: { kernel: 'neighbours', weight, resolution: 'full', edges: 'clamp' },
      inputs: { source: 'prints.out' },
    },
    altitude: altitude({ ...params, tilt: [across, 0] }, { next: 'spread.out' }),
  };
  const surface = await lab.picture(nodes, 'altitude.out', { frames: 9 });
  const step = (held, rule) => {
    const trodden = gridOf(held, (column, row) => grey(held.pixel(column, row)[0] + prints.pixel(column, row)[0]));
    return gridOf(held, (column, row) => {
      const from = [column - rule.across * STEP * 16, row];
      const spread =
        (meanAround(trodden, ...from)[0] + rule.weight * bilinear(trodden, ...from)[0]) / (1 + rule.weight);
      return grey(Math.min(mix(spread, rule.background, rule.relax), rule.ceiling));
    });
  };
  const flat = gridOf(surface, () => grey(0));
  const error = (changes) =>
    surface.maxDifference(Array.from({ length: 8 }).reduce((held) => step(held, { ...rules, ...changes }), flat));
  expect(error({})).toBeLessThan(5e-3);
  for (const changes of [{ weight: 4 }, { across: 0 }]) expect(error(changes)).toBeGreaterThan(0.05);
  await lab.fire('altitude', 'reset');
  await lab.step();
  expect((await lab.read()).maxDifference(flat)).toBe(0);
});

const RELIEF = { depth: 0.5, angle: 130, tilt: 35, colour: [0.3, 0.3, 0.3, 1], stain: 0.2, shine: 0.4, reach: 0.02 };
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const unit = (vector) => vector.map((part) => part / Math.hypot(...vector));

function shaded(x, y, { depth, angle, tilt, stain, shine }) {
  const normal = unit([-depth * (0.5 + 0.4 * y), -depth * (0.3 + 0.4 * x + 0.4 * y), 1]);
  const [around, up] = [angle, tilt].map((degrees) => (degrees * Math.PI) / 180);
  const light = [Math.cos(around) * Math.cos(up), Math.sin(around) * Math.cos(up), Math.sin(up)];
  const halfway = unit([light[0], light[1], light[2] + 1]);
  const lit = (0.2 + Math.max(dot(normal, light), 0)) / (0.2 + light[2]);
  const glint = Math.max(dot(normal, halfway) ** 40 - halfway[2] ** 40, 0);
  return Math.max(0.3 + stain * land(x, y), 0) * lit + shine * glint;
}

test('relief lights the slopes that face the light, and leaves level ground its colour', async ({ lab }) => {
  const nodes = { land: LAND, relief: { type: 'surface/relief', params: RELIEF, inputs: { source: 'land.out' } } };
  const picture = await lab.picture(nodes, 'relief.out');
  const error = (changes) => distance(picture, (x, y) => shaded(x, y, { ...RELIEF, ...changes }));
  expect(error({})).toBeLessThan(5e-3);
  for (const changes of [{ depth: -0.5 }, { angle: -130 }, { tilt: 60 }, { stain: 0 }, { shine: 0 }]) {
    expect(error(changes), JSON.stringify(changes)).toBeGreaterThan(0.05);
  }
  expect(distance(await changed(lab, 'relief', { depth: 0, stain: 0, tilt: 70 }), () => 0.3)).toBeLessThan(1e-3);
});
