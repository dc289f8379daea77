// Joints, hands and what bodies report, against closed forms.
import { describe, expect, test } from 'vitest';
import { column, transformPoint } from '../../src/features/scene/matrices';
import { group, node, shape, staged } from '../support/scene';

const G = 9.8;
const body = (source, params = {}) => node('scene/body', params, { source });
const joint = (params, wires = {}) => node('scene/joint', params, wires);
const physics = (params = {}, wires = {}) => node('scene/physics', { drop: 0, ...params }, { source: 'all', ...wires });
const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));

/** A rod in the plane z = 0. */
function rod([ax, ay], [bx, by]) {
  const rotate = [0, 0, (Math.atan2(by - ay, bx - ax) * 180) / Math.PI];
  return shape({ size: [Math.hypot(bx - ax, by - ay), 0.06, 0.06], centre: [(ax + bx) / 2, (ay + by) / 2, 0], rotate });
}

/** The mean time between upward crossings of zero. */
function periodOf(values) {
  const times = values.flatMap((value, at) =>
    values[at - 1] < 0 && value >= 0 ? (at - value / (value - values[at - 1])) / 60 : [],
  );
  expect(times.length).toBeGreaterThan(2);
  return (times.at(-1) - times[0]) / (times.length - 1);
}

/** One rod that reaches to the right from a joint at the origin. */
function arm(params, settings = {}, more = {}) {
  return staged({
    rod: rod([0, 0], [1, 0]),
    arm: body('rod'),
    pin: joint(params),
    all: group('arm', 'pin', ...Object.keys(more)),
    ...more,
    it: physics(settings),
  });
}

describe('a joint', () => {
  test.each([
    ['hinge', 1, 10],
    ['hinge', 0.4, 60],
    ['ball', 2, 30],
  ])('makes a pendulum of the right period: %s, %f long, from %i°', async (kind, length, degrees) => {
    const swing = (degrees * Math.PI) / 180;
    const scene = await staged({
      ball: shape({
        shape: 'sphere',
        size: [0.1, 0.1, 0.1],
        centre: [length * Math.sin(swing), -length * Math.cos(swing), 0],
      }),
      bob: body('ball'),
      pivot: joint({ kind }, { a: 'bob' }),
      all: group('bob', 'pivot'),
      it: physics(),
    });
    // The complete elliptic integral, by the arithmetic-geometric mean.
    let means = [1, Math.cos(swing / 2)];
    for (let round = 0; round < 6; round++) means = [(means[0] + means[1]) / 2, Math.sqrt(means[0] * means[1])];
    const expected = (2 * Math.PI * Math.sqrt((length + (0.4 * 0.05 ** 2) / length) / G)) / means[0];
    const period = periodOf(scene.steps(Math.round(60 * 4.2 * expected), () => scene.results('bob').position[0]));
    expect(Math.abs(period / expected - 1)).toBeLessThan(0.01);
  });

  test('keeps a four-bar linkage closed while its crank turns', async () => {
    const corners = [[0, 0], [0, 0.4], [1.2, 0.9], [1.3, 0]]; // prettier-ignore
    const nodes = {};
    for (const at of [0, 1, 2])
      Object.assign(nodes, { [`rod${at}`]: rod(corners[at], corners[at + 1]), [`bar${at}`]: body(`rod${at}`) });
    for (const [at, [x, y]] of corners.entries())
      nodes[`pin${at}`] = joint({ centre: [x, y, 0], ...(at === 0 && { motor: 'speed', spin: 180 }) });
    const scene = await staged({
      ...nodes,
      bars: group('bar0', 'bar1', 'bar2'),
      pins: group('pin0', 'pin1', 'pin2', 'pin3'),
      all: group('bars', 'pins'),
      it: physics(),
    });
    const gaps = scene.steps(360, () => {
      const ends = scene
        .world()
        .solids.flatMap(({ matrix }) => [-0.5, 0.5].map((x) => transformPoint(matrix, [x, 0, 0])));
      const chain = [[0, 0, 0], ...ends, [1.3, 0, 0]];
      return Math.max(...[0, 2, 4, 6].map((at) => distance(chain[at], chain[at + 1])));
    });
    expect(Math.max(...gaps)).toBeLessThan(0.002);
    expect(scene.results('pin0').travel / 1080).toBeCloseTo(1, 1.7);
  });

  test('stops a hinge at its limits, until they are lifted', async () => {
    const scene = await arm({ ends: 'stop', lowAngle: -30 });
    scene.run(90);
    expect(scene.results('pin').travel).toBeCloseTo(-30, 0);
    scene.set('pin', { ends: 'none' });
    expect(Math.min(...scene.steps(60, () => scene.results('pin').travel))).toBeLessThan(-120);
  });

  test('keeps a ball joint within its cone', async () => {
    const scene = await arm({ kind: 'ball', axis: [1, 0, 0], ends: 'stop', limit: 25 });
    scene.run(90);
    expect(scene.results('pin').travel).toBeCloseTo(25, 0);
  });

  test('has a motor that holds an angle, if it is strong enough', async () => {
    const scene = await arm({ motor: 'position', angle: 400 });
    scene.run(90);
    expect(scene.results('pin').travel).toBeCloseTo(400, 0);
    const torque = 0.06 ** 2 * G * 0.5;
    const sag = async (strength) => {
      const weak = await arm({ motor: 'position', strength });
      return (weak.run(60), weak.results('pin').travel);
    };
    expect(await sag(1.2 * torque)).toBeCloseTo(0, 0);
    expect(await sag(0.7 * torque)).toBeLessThan(-20);
  });

  test('lets a slider run down its axis alone, to its stop', async () => {
    const scene = await arm({ kind: 'slider', axis: [1, 1, 0], ends: 'stop', low: -1 });
    scene.run(21);
    expect(scene.results('pin').travel).toBeCloseTo((-0.5 * G * Math.SQRT1_2) / 9, 1.8);
    scene.run(60);
    expect(scene.results('arm').position).toEqual(near([0.5 - Math.SQRT1_2, -Math.SQRT1_2, 0]));
    scene.set('pin', { motor: 'position', distance: 0.3 });
    scene.run(90);
    expect(scene.results('pin').travel).toBeCloseTo(0.3, 2);
  });

  test('holds a fixed body still', async () => {
    const scene = await arm({ kind: 'fixed' });
    scene.run(60);
    expect(scene.results('arm').position).toEqual(near([0.5, 0, 0]));
  });

  test('makes a spring swing with the period 2π sqrt(m / k)', async () => {
    const scene = await staged({
      box: shape(),
      weight: body('box', { density: 2 }),
      coil: joint({ kind: 'spring', end: [0, 3, 0], stiffness: 40, damping: 0 }),
      all: group('weight', 'coil'),
      it: physics(),
    });
    const period = periodOf(scene.steps(330, () => scene.results('weight').position[1] + (2 * G) / 40));
    expect(period / (2 * Math.PI * Math.sqrt(2 / 40))).toBeCloseTo(1, 1.7);
  });

  test('that is repeated with its link makes a chain, which starts again as one when it is edited', async () => {
    const scene = await staged({
      rod: rod([0, 0], [0.3, 0]),
      link: body('rod'),
      pin: joint({}),
      one: group('link', 'pin'),
      all: node('scene/repeat', { count: 10, move: [0.3, 0, 0] }, { source: 'one' }),
      it: physics(),
    });
    const tip = () => transformPoint(scene.world().solids[9].matrix, [0.5, 0, 0]);
    const reaches = scene.steps(120, tip);
    expect(Math.max(...reaches.map((place) => Math.hypot(...place)))).toBeLessThan(3.01);
    expect(Math.min(...reaches.map(([, y]) => y))).toBeLessThan(-2.7);
    scene.set('all', { count: 11 });
    scene.run();
    expect(tip()).toEqual(near([3, 0, 0]));
  });

  test('follows a solid that moves', async () => {
    const scene = await arm({ kind: 'fixed' }, {}, { post: shape({ size: [0.1, 0.1, 0.1] }) });
    for (let step = 0; step <= 60; step++) {
      scene.set('post', { centre: [0, step / 60, 0] });
      scene.run();
    }
    scene.run(5);
    expect(scene.results('arm').position).toEqual(near([0.5, 1, 0]));
    // Another setting, or another body elsewhere, leaves it where it has got to.
    scene.set('pin', { ends: 'stop' });
    scene.edit(({ nodes }) =>
      Object.assign(nodes, { far: shape({ centre: [9, 9, 9] }), all: group('arm', 'pin', 'post', 'far') }),
    );
    scene.run(5);
    expect(scene.results('arm').position).toEqual(near([0.5, 1, 0]));
  });

  test('goes along when one of its bodies is teleported', async () => {
    const scene = await staged({
      left: rod([-1, 0], [0, 0]),
      right: rod([0, 0], [1, 0]),
      one: body('left', { id: 1 }),
      other: body('right'),
      pin: joint({}),
      lift: node('scene/teleport', { who: 'named', destination: [0, 20, 0] }),
      all: group('one', 'other', 'pin', 'lift'),
      it: physics({ gravity: 0 }),
    });
    scene.run(2);
    scene.fire('lift', 'trigger');
    scene.run(10);
    expect(['one', 'other'].map((id) => scene.results(id).position)).toEqual([near([0, 20, 0]), near([1, 20, 0])]);
  });

  test('forgets its turns when it is rewound', async () => {
    const scene = await arm({ motor: 'speed', spin: 720 });
    scene.run(70);
    scene.set('it', { rewind: 1 });
    scene.run(3);
    expect(scene.results('pin').travel).toBeCloseTo(0);
  });

  test('says when it holds nothing, and outlives its body', async () => {
    const scene = await arm({});
    scene.run(5);
    expect(scene.scheduler.notices()).toEqual([]);
    scene.edit(({ nodes }) => delete nodes.all.inputs.a);
    scene.run(2);
    expect(scene.scheduler.notices()).toMatchObject([{ node: 'pin', message: /no body/ }]);
  });
});

describe('a hand', () => {
  const block = { box: shape({ size: [0.4, 0.4, 0.4] }), block: body('box') };
  const axesOf = (scene) => column(scene.world().solids[0].matrix, 0).map((value) => value / 0.4);

  test.each([
    ['touches', { position: [0, 0.2, 0] }, [1.2, 1, 0]],
    ['points at', { position: [0, 0, 2], reach: 5 }, [1, 1, -2]],
  ])('carries and turns the body that it %s, and lets it fall', async (_, params, carried) => {
    const scene = await staged({
      ...block,
      hand: node('scene/hand', { grasp: true, ...params }),
      all: group('block', 'hand'),
      it: physics({ gravity: 0 }),
    });
    scene.set('hand', { grasp: false });
    scene.run(2);
    scene.set('hand', { grasp: true });
    scene.run(2);
    scene.set('it', { gravity: G });
    scene.set('hand', { position: [1, 1, 0], rotate: [0, 0, 90] });
    scene.run(40);
    expect(scene.results('block').position).toEqual(near(carried));
    expect(axesOf(scene)).toEqual(near([0, 1, 0]));
    scene.set('hand', { grasp: false });
    scene.run(30);
    expect(scene.results('block').velocity[1]).toBeCloseTo(-G / 2, 0);
  });

  test('grasps nothing beyond its reach', async () => {
    const scene = await staged({
      ...block,
      hand: node('scene/hand', { position: [0, 0, 2], reach: 1 }),
      all: group('block', 'hand'),
      it: physics({ gravity: 0 }),
    });
    scene.run(2);
    scene.set('hand', { grasp: true });
    scene.run(2);
    expect(scene.results().holding).toBe(false);
  });

  test('on the picture pushes a body away, and turns it', async () => {
    const scene = await staged({ ...block, all: group('block'), it: physics({ gravity: 0 }) });
    for (const params of [{}, { grasp: true }, { push: 1 }]) {
      scene.set('it', params);
      scene.run(30);
    }
    expect(scene.results('block').position).toEqual(near([0, 0, -1]));
    scene.set('it', { turning: true, hand: [0.5, 0, 0] });
    scene.run(40);
    expect(axesOf(scene)).toEqual(near([0, 0, -1]));
  });

  test('swings a hinged body without pulling it off', async () => {
    const scene = await arm({}, { gravity: 0 }, { hand: node('scene/hand', { position: [0.9, 0, 0] }) });
    for (const params of [{}, { grasp: true }, { position: [0, 2, 0] }]) {
      scene.set('hand', params);
      scene.run(60);
    }
    expect(scene.results('arm').position).toEqual(near([0, 0.5, 0], 1.5));
  });
});

test('a transform gives its position, which splits into x, y and z', async () => {
  const scene = await staged({
    box: shape({ centre: [1, 0, 0] }),
    moved: node('scene/transform', { rotate: [0, 90, 0], move: [3, 4, 1] }, { source: 'box' }),
    parts: node('value/split', {}, { source: 'moved.position' }),
    it: node('scene/transform', {}, { source: 'moved', scale: 'parts.y' }),
  });
  scene.run();
  expect(Object.values(scene.results('parts'))).toEqual(near([3, 4, 0, 5]));
});
