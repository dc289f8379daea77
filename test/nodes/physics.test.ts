import { expect, test } from 'vitest';
import { group, node, shape, staged } from '../support/scene';

const G = 9.8;
const floor = shape({ size: [200, 1, 200], centre: [0, -0.5, 0] });
const body = (params, source = 'solid') => node('scene/body', params, { source });
const physics = (params = {}, source = 'all') => node('scene/physics', params, { source });
const places = (scene, steps) => scene.steps(steps, () => scene.world().visitors[0].position);

test.each([30, 45, 60])('a projectile at %i° lands at v² sin 2θ / g', async (degrees) => {
  const speed = 12;
  const angle = (degrees * Math.PI) / 180;
  const velocity = [speed * Math.cos(angle), speed * Math.sin(angle), 0];
  const flight = places(
    await staged({ solid: shape({ shape: 'sphere' }), all: body({ velocity }), it: physics() }),
    150,
  );
  const at = flight.findIndex(([, y]) => y < 0);
  const [x0, y0] = flight[at - 1];
  const [x1, y1] = flight[at];
  const range = x0 + ((x1 - x0) * y0) / (y0 - y1);
  expect(Math.abs(range / ((speed ** 2 * Math.sin(2 * angle)) / G) - 1)).toBeLessThan(0.005);
});

async function slide(degrees, params) {
  const scene = await staged({
    floor,
    solid: shape({ size: [1, 0.2, 1], centre: [0, 0.1, 0] }),
    block: body({ bounce: 0, ...params }),
    level: group('floor', 'block'),
    all: node('scene/transform', { rotate: [0, 0, -degrees] }, { source: 'level' }),
    it: physics(),
  });
  return places(scene, 121).map(([x]) => x / Math.cos((degrees * Math.PI) / 180));
}

test.each([0.3, 0.6, 1])(
  'with a static friction of %f, a block starts to slide within 1° of its arctangent',
  async (grip) => {
    const critical = (Math.atan(grip) * 180) / Math.PI;
    const friction = { grip, friction: 0.7 * grip };
    const held = await slide(critical - 1, friction);
    const slid = await slide(critical + 1, friction);
    expect(held[120] - held[0]).toBeLessThan(0.005);
    expect(slid[120] - slid[0]).toBeGreaterThan(0.5);
  },
);

test('a sliding block gains speed at g (sin θ - μ cos θ), by its kinetic friction', async () => {
  const way = await slide(40, { grip: 0.6, friction: 0.3 });
  const angle = (40 * Math.PI) / 180;
  expect((way[120] - 2 * way[90] + way[60]) / 0.25).toBeCloseTo(G * (Math.sin(angle) - 0.3 * Math.cos(angle)), 1);
});

const dropped = (params = {}) => ({
  floor,
  solid: shape({ shape: 'sphere', centre: [0, 2.5, 0] }),
  ball: body({ id: 7, ...params }),
  all: group('floor', 'ball'),
  it: physics(),
});

test('a collision names the body and its speed, and a bounce keeps its share of that', async () => {
  const scene = await staged(dropped({ bounce: 0.5 }));
  const steps = scene.steps(70, () => ({ ...scene.results(), y: scene.world().visitors[0].position[1] }));
  const hit = steps.findIndex(({ collided }) => collided.length > 0);
  expect(steps[hit].collided).toEqual([7]);
  expect(steps[hit].impact / Math.sqrt(2 * G * 2)).toBeCloseTo(1, 1);
  const heights = steps.slice(hit - 1).map(({ y }) => y);
  expect(Math.max(...heights) - Math.min(...heights)).toBeCloseTo(0.5 ** 2 * 2, 1);
});

test('a knob does not restart a fall; a reset and a rewind do, and the same fall follows', async () => {
  const scene = await staged(dropped());
  const first = places(scene, 20);
  scene.set('solid', { colour: '#f00' });
  expect(places(scene, 1)[0][1]).toBeLessThan(first[19][1]);
  scene.fire('it', 'reset');
  expect(places(scene, 20)).toEqual(first);
  expect(scene.results().seconds).toBeCloseTo(20 / 60);
  scene.set('it', { rewind: 1 });
  expect(places(scene, 2)[1]).toEqual([0, 2.5, 0]);
  scene.set('it', { rewind: 0 });
  expect(places(scene, 20)[19][1]).toBeCloseTo(first[19][1], 4);
});

test('a body with nothing under it starts again after its drop, unless that is 0', async () => {
  const lowest = async (drop) => {
    const scene = await staged({ solid: shape({ centre: [0, 3, 0] }), all: body({}), it: physics({ drop }) });
    return Math.min(...places(scene, 120).map(([, y]) => y));
  };
  expect(await lowest(5)).toBeCloseTo(3 - 5, 0);
  expect(await lowest(0)).toBeCloseTo(3 - 2 * G, 0);
});

test('a body is grasped off its middle, carried and let go, and never jumps', async () => {
  const scene = await staged({
    solid: shape({ rotate: [0, 0, 20] }),
    all: body({}),
    it: physics({ gravity: 0, hand: [0.3, 0.2, 0] }),
  });
  const matrix = () => [...scene.world().solids[0].matrix];
  const expectAt = (wanted) => matrix().forEach((value, at) => expect(value).toBeCloseTo(wanted[at], 3));
  scene.run(2);
  const before = matrix();
  scene.set('it', { grasp: true });
  scene.run(10);
  expect(scene.results().holding).toBe(true);
  expectAt(before);
  scene.set('it', { hand: [1.3, 0.2, 0] });
  scene.run(40);
  // Its face is half a unit nearer than the plane on which the stage lies.
  const carried = before.with(12, 1 - 0.5 * Math.tan(Math.PI / 9));
  expectAt(carried);
  scene.set('it', { grasp: false });
  scene.run(1);
  expect(scene.results().holding).toBe(false);
  expectAt(carried);
  scene.set('it', { hand: [-1, 0, 0], grasp: true });
  scene.run(2);
  expect(scene.results().holding).toBe(false);
});

test('a ball rolls down a surface, and a moving solid pushes it', async () => {
  const hill = await staged({ ...dropped(), floor: node('scene/surface', { size: 20, height: 1, detail: 8 }) });
  hill.raise('floor', (x, y) => 2 * x + y);
  const [x, , z] = places(hill, 120).at(-1);
  expect(x).toBeLessThan(-1);
  expect(z / x).toBeCloseTo(-0.5, 1);

  const wall = shape({ centre: [-2, 0, 0] });
  const scene = await staged({
    wall,
    solid: shape({ shape: 'sphere' }),
    ball: body({}),
    all: group('wall', 'ball'),
    it: physics({ gravity: 0 }),
  });
  for (let step = 0; step <= 40; step++) {
    scene.set('wall', { centre: [step / 20 - 2, 0, 0] });
    scene.run();
  }
  expect(scene.world().visitors[0].position[0]).toBeGreaterThan(0.9);
});

test('every shape, however flat, mirrored or far away, is a body that lands or is left alone', async () => {
  for (const name of ['box', 'sphere', 'cylinder', 'cone', 'dome', 'torus', 'plane', 'disc', 'frame']) {
    const scene = await staged({
      ...dropped(),
      solid: shape({ shape: name, size: [1, 0.6, 0.8], centre: [0, 1, 0], detail: 12 }),
      mirrored: node('scene/transform', { stretch: [-1, 1, 1] }, { source: 'ball' }),
      none: node('scene/transform', { scale: 0 }, { source: 'ball' }),
      far: node('scene/transform', { scale: 1e12 }, { source: 'ball' }),
      all: group('floor', 'mirrored', 'none', 'far'),
    });
    const [, y] = places(scene, 90).at(-1);
    expect([name, y > -0.02 && y < 0.55, scene.scheduler.notices()]).toEqual([name, true, []]);
  }
});

test('a trigger names each copy of a body that falls through it, and a teleport sends one back', async () => {
  const scene = await staged({
    solid: shape({ size: [0.2, 0.2, 0.2] }),
    one: body({}),
    row: node('scene/repeat', { count: 2, move: [0, 3, 0] }, { source: 'one' }),
    gate: node('scene/trigger', { centre: [0, -2, 0] }, { visitors: 'it' }),
    later: node('logic/delay', { delay: 0 }, { trigger: 'gate.enter' }),
    back: node('scene/teleport', { who: 'named', destination: [5, 50, 0] }, { trigger: 'later.fired' }),
    all: group('row', 'back'),
    it: physics(),
  });
  expect(scene.scheduler.diagnostics).toEqual([]);
  expect(scene.steps(40, () => scene.results('gate').enter).flat()).toEqual([10]);
  expect(scene.world().visitors.map(({ position }) => position[0])).toEqual([5, expect.closeTo(0)]);
  expect(scene.steps(30, () => scene.results('gate').enter).flat()).toEqual([11]);
});

test('a body that is too thin for a hull does not stop the others', async () => {
  const scene = await staged({
    sliver: shape({ shape: 'cone', size: [1e5, 0, 0] }),
    thin: node('scene/body', {}, { source: 'sliver' }),
    box: shape({ centre: [0, 0, 5] }),
    sound: node('scene/body', {}, { source: 'box' }),
    all: group('thin', 'sound'),
    it: node('scene/physics', {}, { source: 'all' }),
  });
  scene.run(30);
  expect(scene.scheduler.notices()).toEqual([]);
  expect(scene.results('sound').position[1]).toBeLessThan(-1);
});
