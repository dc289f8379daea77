import { expect, glsl, glslPoints, test } from '../support/lab';
import { particles } from './crowd';
import { STEP, centroid, gridOf, luma, total } from './grids';

const PLAIN = {
  onto: [0, 0, 0, 0],
  style: 'dots',
  size: 0.3,
  length: 0.5,
  brightness: 1,
  trails: 0,
  resolution: 'full',
  bySpeed: 0,
  fullSpeed: 1,
  byLife: 0,
  byAltitude: 0,
  invert: false,
};
const MOVER = 'point.position.xy = vec2(0.43, -0.21); point.velocity.xy = vec2(1.2, 0.5); point.age = 9.0;';

/** The light that the marks leave, before it is made a picture. */
async function lightOf(lab, points, params = {}, options = {}) {
  const nodes = {
    points,
    ground: glsl('vec4(vec3(p.x), 1.0)'),
    draw: {
      type: 'points/draw',
      params: { ...PLAIN, ...params },
      inputs: { points: 'points.out', altitude: 'ground.out' },
    },
  };
  await lab.picture(nodes, 'draw.out', options);
  return lab.read('draw.light');
}

async function relit(lab, params) {
  await lab.set('draw', params);
  await lab.step();
  return lab.read('draw.light');
}

const STYLES = {
  dots: { area: (size) => (Math.PI * size ** 2) / 4, middle: [0.43, -0.21] },
  sprites: { area: (size) => (Math.PI * size ** 2) / 12, middle: [0.43, -0.21] },
  streaks: { area: (size) => size * 1.3 * 0.5, middle: [0.43 - 0.3, -0.21 - 0.125] },
};

for (const [style, { area, middle }] of Object.entries(STYLES)) {
  test(`${style} lie at their points and give the light of their area, at any resolution`, async ({ lab }) => {
    await lightOf(lab, glslPoints(1, MOVER), { style });
    for (const resolution of ['full', 'double']) {
      for (const size of [0.3, 0.01]) {
        const light = await relit(lab, { resolution, size });
        expect.soft(total(light) / area(size), `${size} at ${resolution}`).toBeNear(1, 0.08);
        expect.soft(centroid(light), `${size} at ${resolution}`).toBeNear(middle, 0.012);
      }
    }
  });

  test(`small, still ${style} give the same light at any resolution`, async ({ lab }) => {
    const still = glslPoints(100, 'point.position.xy = vec2(index % 10, index / 10) * 0.0817;');
    const coarse = total(await lightOf(lab, still, { style, size: 0.05 }));
    expect(total(await relit(lab, { resolution: 'double' })) / coarse).toBeNear(1, 0.04);
  });
}

test('a mark gives the same light on either side of a pixel’s centre', async ({ lab }) => {
  const pair = glslPoints(2, 'point.position.xy = (index == 0 ? 1.0 : -1.0) * vec2(8.53, 4.53) * PIXEL;');
  expect(centroid(await lightOf(lab, pair, { size: 0.05 }))).toBeNear([0, 0], 1e-4);
});

test('a dot is flat, and a sprite is a bell', async ({ lab }) => {
  const profiles = {
    dots: (distance) => Math.min(Math.max(16 * (0.4 - distance) + 0.5, 0), 1),
    sprites: (distance) => Math.max(1 - (distance / 0.4) ** 2, 0) ** 2,
  };
  for (const style of Object.keys(profiles)) {
    const light = await lightOf(lab, glslPoints(1, MOVER), { style, size: 0.8 });
    for (const [name, profile] of Object.entries(profiles)) {
      const expected = gridOf(light, (column, row) => {
        const [x, y] = light.position(column, row);
        return Array(4).fill(profile(Math.hypot(x - 0.43, y + 0.21)));
      });
      expect(light.maxDifference(expected) < 0.03, `${style} against ${name}`).toBe(name === style);
    }
  }
});

test('a streak reaches no further back than its birth, and the dead are not drawn', async ({ lab }) => {
  const pair = glslPoints(2, `${MOVER} point.age = 0.25; point.life = float(index);`);
  expect(total(await lightOf(lab, pair, { style: 'streaks', size: 0.1 })) / (0.1 * 1.3 * 0.25)).toBeNear(1, 0.03);
});

test('more particles give the same light, and more plain points give more', async ({ lab }) => {
  const light = async (points) => total(await lightOf(lab, points, { size: 0.02 }));
  const few = await light(particles({ count: 2000 }));
  expect((await light(particles({ count: 20_000 }))) / few).toBeNear(1, 0.01);
  expect((await light(glslPoints(2000, MOVER))) / few).toBeNear(0.2, 0.01);
});

test('trails fade by their time, and a reset wipes them', async ({ lab }) => {
  const flash = glslPoints(1, 'point.life = float(t < 0.01);');
  const first = total(await lightOf(lab, flash, { trails: 0.2 }));
  await lab.step(6);
  expect(total(await lab.read('draw.light')) / first).toBeNear(Math.exp((-6 * STEP) / 0.2));
  await lab.fire('draw', 'reset');
  await lab.step();
  expect(total(await lab.read('draw.light'))).toBe(0);
  expect(total(await lightOf(lab, flash, { trails: 0 }, { frames: 2 }))).toBeNear(0, 1e-9);
});

test('brightness follows speed, life and altitude, or their opposites', async ({ lab }) => {
  const full = total(await lightOf(lab, glslPoints(1, `${MOVER} point.life = 0.2;`), { fullSpeed: 2 }));
  const share = async (params) => total(await relit(lab, { ...PLAIN, fullSpeed: 2, ...params })) / full;
  for (const [by, measure] of Object.entries({ bySpeed: 0.65, byLife: 0.2, byAltitude: 0.43 })) {
    expect(await share({ [by]: 1 }), by).toBeNear(measure);
    expect(await share({ [by]: 0.5 }), by).toBeNear(0.5 + 0.5 * measure);
    expect(await share({ [by]: 1, invert: true }), by).toBeNear(1 - measure);
  }
  expect(await share({ bySpeed: 1, byLife: 1, byAltitude: 1 })).toBeNear(0.65 * 0.2 * 0.43);
  expect(await share({ invert: true })).toBeNear(1);
});

test('light keeps its hue, burns towards white, and lies over what is under it', async ({ lab }) => {
  await lightOf(lab, glslPoints(1, 'point.colour = vec4(1.0, 0.5, 0.0, 1.0);'), { brightness: 0.1 });
  const seen = async (params) => (await relit(lab, params), lab.read());
  const dim = await seen({});
  const [red, green, blue, alpha] = dim.at(0, 0);
  expect([red, green, blue]).toBeNear([1, 0.5, 0], 0.1);
  expect([alpha, dim.at(1, 0)[3]]).toBeNear([0.1, 0], 0.02);
  expect(luma((await seen({ brightness: 1000 })).at(0, 0))).toBeNear(1, 0.01);
  const over = await seen({ brightness: 0.1, onto: '#0000ff' });
  expect([over.at(0, 0), over.at(1, 0)]).toBeNear([red * alpha, green * alpha, 1, 1, 0, 0, 1, 1]);
});

test('one seed gives one picture, and another seed another', async ({ lab }) => {
  const picture = (seed) => lightOf(lab, particles({ wander: 1 }), { size: 0.05, trails: 0.1 }, { seed, frames: 5 });
  const first = await picture(1);
  expect(first.maxDifference(await picture(1))).toBe(0);
  expect(first.maxDifference(await picture(2))).toBeGreaterThan(1);
});
