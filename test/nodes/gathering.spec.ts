// Points from fields and solids, the forces that gather them, and the lines and pictures that are drawn from them.
import { expect, glsl, glslPoints, keep, node, patchOf, SLOW, test } from '../support/lab';
import { twoToneSquare } from '../support/models';

const pointsOf = async (lab, nodes, count, options?) => {
  await lab.open(patchOf({ ...nodes, kept: keep(count, 'it.out') }, 'kept.out'), options);
  return (await lab.points('kept.kept')).slice(0, count);
};
const shareOf = (points, isIn) => points.filter(isIn).length / points.length;
const stage = [256, 128];

test('points scatter in proportion to brightness, in its colours, and nowhere else', async ({ lab }) => {
  const from = glsl('vec4(abs(p.y) > 0.02 ? vec3(0.0) : p.x < 0.0 ? vec3(0.25, 0.0, 0.0) : vec3(0.0, 0.75, 0.0), 1.0)');
  const points = await pointsOf(
    lab,
    { from, it: node('points/scatter', { count: 4000, threshold: 0 }, { source: 'from' }) },
    4000,
  );
  expect(shareOf(points, ({ y, life }) => life > 0 && Math.abs(y) < 0.025)).toBe(1);
  expect([shareOf(points, ({ x, colour }) => x < 0 && colour[0] === 0.25), shareOf(points, ({ x }) => x > 1)]).toBeNear(
    [0.25, 0.375],
    0.005,
  );
  await lab.set('from', { code: 'vec4(0.0)' });
  await lab.step();
  expect(shareOf(await lab.points('kept.kept'), ({ life }) => life > 0)).toBe(0);
});

test('points fill a solid in space', SLOW, async ({ lab }) => {
  const it = node('points/scatter', { count: 4000, within: 'space', threshold: 0.5, contrast: 0 }, { source: 'ball' });
  const radii = (await pointsOf(lab, { ball: node('distance/solid', { radius: 0.8 }), it }, 4000)).map(({ x, y, z }) =>
    Math.hypot(x, y, z),
  );
  expect([shareOf(radii, (radius) => radius < 0.83), shareOf(radii, (radius) => radius < 0.4)]).toBeNear(
    [1, 1 / 8],
    0.015,
  );
});

test('points cover solids by area, in their colours, and stay on them as they move', SLOW, async ({ lab }) => {
  const nodes = {
    big: node('scene/shape', { size: [2, 2, 2], colour: '#f00' }),
    small: node('scene/shape', { centre: [5, 0, 0], colour: '#00f' }),
    both: node('scene/group', {}, { a: 'big', b: 'small' }),
    moved: node('scene/transform', { scale: 0 }, { source: 'both' }),
    it: node('scene/scatter', { count: 2000 }, { source: 'moved' }),
  };
  await pointsOf(lab, nodes, 2000);
  await lab.set('moved', { scale: 1 });
  await lab.step();
  const points = (await lab.points('kept.kept')).slice(0, 2000);
  expect(
    shareOf(
      points,
      ({ x, y, z, colour }) => colour[0] === 1 && Math.abs(Math.max(...[x, y, z].map(Math.abs)) - 1) < 1e-4,
    ),
  ).toBeNear(0.8, 0.005);
  expect(shareOf(points.slice(0, 300), ({ colour }) => colour[2] === 1)).toBeNear(0.2, 0.06);
  await lab.set('moved', { move: [0, 3, 0] });
  await lab.step();
  expect((await lab.points('kept.kept')).slice(0, 2000).map(({ y }) => y - 3)).toBeNear(points.map(({ y }) => y));
});

test('points on a model take the colours of its KTX2 texture', SLOW, async ({ lab }) => {
  const assets = { 'm.gltf': Buffer.from(twoToneSquare([255, 128, 0], [0, 64, 255])) };
  const nodes = {
    model: node('scene/model', { file: 'm.gltf', size: 2 }),
    it: node('scene/scatter', { count: 200 }, { source: 'model' }),
  };
  const points = await pointsOf(lab, nodes, 200, { assets, frames: 3 });
  const colourNear = (height) => [...points.find(({ y }) => Math.abs(y - height) < 0.1).colour].slice(0, 3);
  expect([...colourNear(0.5), ...colourNear(-0.5)]).toBeNear([1, 0.5, 0, 0, 0.25, 1], 0.02);
});

test('a spring brings each particle to its own target, in its colour, and on to the next', SLOW, async ({ lab }) => {
  const targets = glslPoints(
    50,
    'point.position = vec3(float(index) / 50.0, t < 3.0 ? 0.5 : -0.5, 0.2); point.colour = vec4(0.0, 1.0, 0.0, 1.0);',
  );
  const nodes = {
    targets,
    spring: node('force/spring', { strength: 60 }, { targets: 'targets' }),
    it: node('points/emitter', { count: 50, rate: 3000, lifetime: 100 }, { rules: 'spring' }),
  };
  await pointsOf(lab, nodes, 50);
  await lab.set('it', { rate: 0 });
  for (const height of [0.5, -0.5]) {
    await lab.step(175);
    const points = (await lab.points('kept.kept')).slice(0, 50);
    expect(points.map(({ x, y, z, colour }) => [x, y, z, colour[1]])).toBeNear(
      points.map((_, at) => [at / 50, height, 0.2, 1]),
      0.02,
    );
  }
});

for (const within of ['stage', 'space'])
  test(`curl noise within the ${within} swirls, and has no sources or sinks`, SLOW, async ({ lab }) => {
    const crowd = glslPoints(
      400,
      'point.position = fract(float(index / 4) * vec3(0.7549, 0.5698, 0.3028)) * 3.0 + 0.004 * vec3(equal(ivec3(index % 4), ivec3(1, 2, 3)));',
    );
    const nodes = {
      crowd,
      air: node('force/curl', { within, strength: 1, drag: 1e4 }),
      kept: keep(400, 'crowd.out', 'air.out'),
    };
    await lab.open(patchOf(nodes, 'kept.out'));
    const points = await lab.points('kept.kept');
    const meanOf = (measure) =>
      Array.from({ length: 100 }, (_, at) =>
        Math.abs(measure((part, axis) => points[4 * at + axis][part] - points[4 * at][part])),
      ).reduce((all, each) => all + each) / 100;
    const swirl = meanOf((rise) => rise('vy', 1) - rise('vx', 2));
    expect(swirl).toBeGreaterThan(0.004);
    expect(meanOf((rise) => rise('vx', 1) + rise('vy', 2) + rise('vz', 3))).toBeLessThan(0.05 * swirl);
  });

test('a plexus joins neighbours within reach, in three dimensions, and no dead ones', SLOW, async ({ lab }) => {
  const crowd = glslPoints(
    5,
    'point.position = vec3[](vec3(0.0), vec3(0.5, 0.0, 0.0), vec3(-1.5, 0.0, 0.0), vec3(0.0, 0.5, 2.0), vec3(0.0, -0.5, 0.0))[index]; point.life = float(index < 4);',
  );
  const picture = await lab.picture(
    { crowd, it: node('points/plexus', { reach: 1, size: 0.06 }, { points: 'crowd' }) },
    'it.out',
    { stage },
  );
  expect(
    [
      [0.25, 0],
      [-0.75, 0],
      [0, 0.25],
      [0, -0.25],
    ].map((at) => picture.at(...at)[0]),
  ).toBeNear([0.5, 0, 0, 0]);
});

test('a ribbon follows the last of a path evenly, and breaks where its point jumps', SLOW, async ({ lab }) => {
  const ribbon = (code) =>
    lab.picture(
      {
        crowd: glslPoints(1, code),
        it: node('points/ribbons', { length: 0.5, size: 0.15, taper: 0, fading: 0, pieces: 15 }, { points: 'crowd' }),
      },
      'it.out',
      { stage, frames: 46 },
    );
  const circle = await ribbon('point.position.xy = 0.7 * turnOf(360.0 * t);');
  const along = (from, to, radius) =>
    Array.from({ length: 60 }, (_, at) => 2 * Math.PI * (from + ((to - from) * at) / 59)).map(
      (angle) => circle.at(radius * Math.cos(angle), radius * Math.sin(angle))[0],
    );
  expect([along(0.26, 0.74, 0.7), along(0.26, 0.74, 0.74)]).toBeNear(Array(120).fill(1), 0.02);
  expect([along(-0.23, 0.23, 0.7), along(0, 1, 0.82)]).toBeNear(Array(120).fill(0));
  const jump = await ribbon('point.position.xy = vec2(t, t < 0.5 ? -0.6 : 0.6);');
  expect(
    [
      [0.4, -0.6],
      [0.5, 0],
      [0.6, 0.6],
    ].map((at) => jump.at(...at)[0]),
  ).toBeNear([1, 0, 1]);
});

test('a picture is drawn at each point, upright or turned', SLOW, async ({ lab }) => {
  const corner = glsl('vec4(step(0.0, p.xy), 1.0, step(length(p.xy), 1.0))');
  const drawn = (angle) =>
    lab.picture(
      {
        corner,
        crowd: glslPoints(1, 'point.position.x = 1.0;'),
        it: node(
          'points/draw',
          { style: 'pictures', mode: 'solid', size: 1, angle },
          { points: 'crowd', picture: 'corner' },
        ),
      },
      'it.out',
      { stage },
    );
  const upright = await drawn(0);
  expect([upright.at(1.2, -0.2), upright.at(0.8, 0.2), upright.at(1.45, 0.45)]).toBeNear([
    [1, 0, 1, 1],
    [0, 1, 1, 1],
    [0, 0, 0, 1],
  ]);
  expect((await drawn(90)).at(0.8, 0.2)).toBeNear([1, 1, 1, 1]);
});
