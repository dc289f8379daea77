// The examples that redraw the agents paper's figures, each held to a statistic that its control fails.
import { readFileSync } from 'node:fs';
import { expect, test } from '../support/lab';

const NO_TURNS = { turnLeft: 0, turnRight: 0 };
const mean = (values) => values.reduce((sum, value) => sum + Number(value), 0) / values.length;
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const example = (name) => JSON.parse(readFileSync(`patches/${name}.json`, 'utf8'));

/** Runs an example with few particles on a small stage, which should not change what it does. */
async function run(lab, patch, frames, changes = {}) {
  const changed = structuredClone(patch);
  changed.stage = [32, 16];
  changed.nodes.particles.params.count = 3000;
  for (const [id, params] of Object.entries(changes))
    changed.nodes[id].params = { ...changed.nodes[id].params, ...params };
  await lab.open(changed, { frames });
  return living(lab);
}

async function living(lab) {
  return (await lab.points('particles.crowd')).filter(({ life }) => life > 0);
}

/** How unevenly particles lie around a ring: the variance of their counts in 90 sectors, where chance gives 1. */
function clumping(particles) {
  const counts = Array(90).fill(0);
  for (const { x, y } of particles) {
    if (Math.abs(Math.hypot(x, y) - 0.4) < 0.15) counts[Math.floor(45 * (Math.atan2(y, x) / Math.PI + 1)) % 90]++;
  }
  return mean(counts.map((count) => (count - mean(counts)) ** 2)) / mean(counts);
}

/** From -1 to 1, for particles that all circle a centre clockwise or anticlockwise. */
function circling(particles, centreOf = () => ({ x: 0, y: 0 })) {
  return mean(
    particles.map((particle) => {
      const centre = centreOf(particle);
      return Math.sin(Math.atan2(particle.vy, particle.vx) - Math.atan2(particle.y - centre.y, particle.x - centre.x));
    }),
  );
}

test('rivers run in channels', async ({ lab }) => {
  const plain = clumping(await run(lab, example('rivers'), 120, { particles: NO_TURNS }));
  expect(plain).toBeLessThan(1.6);
  expect(clumping(await run(lab, example('rivers'), 160))).toBeGreaterThan(4);
});

test('with repulsion no channel forms, where turning the other way makes them', { tag: '@slow' }, async ({ lab }) => {
  // At frame 140 the start still shows, and one reading is noisy. So this is the mean of five, from frame 200 to 240.
  const settled = async (changes) => {
    const readings = [clumping(await run(lab, example('repulsion'), 200, changes))];
    while (readings.length < 5) {
      await lab.step(10);
      readings.push(clumping(await living(lab)));
    }
    return mean(readings);
  };
  const repelled = await settled({});
  const drawn = await settled({ particles: { turnLeft: 0.2, turnRight: 0.2 } });
  // Over seeds 0 to 23, the first runs from 0.97 to 1.36, and the second from 3.14 to 5.33. Half of those are under the
  // 4 that Rivers is held to, so this control cannot be.
  expect(repelled).toBeLessThan(1.6);
  expect(drawn).toBeGreaterThan(2.5);
});

test('the spiral winds the other way when its turns are swapped', { tag: '@slow' }, async ({ lab }) => {
  const { turnLeft, turnRight } = example('spiral').nodes.particles.params;
  expect(circling(await run(lab, example('spiral'), 120))).toBeGreaterThan(0.2);
  const swapped = { particles: { turnLeft: turnRight, turnRight: turnLeft } };
  expect(circling(await run(lab, example('spiral'), 120, swapped))).toBeLessThan(-0.2);
});

test('several balls live on, far from any emitter', { tag: '@slow' }, async ({ lab }) => {
  const balls = async (changes) => {
    const particles = await run(lab, example('balls'), 420, changes);
    const agents = await lab.points('agents.walkers');
    let old = particles.filter((particle) => particle.age > 4 && agents.every((agent) => apart(agent, particle) > 0.3));
    let found = 0;
    for (const seed of old) {
      const near = old.filter((other) => apart(seed, other) < 0.2);
      if (near.length < 200) continue;
      old = old.filter((other) => apart(seed, other) > 0.4);
      found++;
    }
    return found;
  };
  expect(await balls({})).toBeGreaterThanOrEqual(3);
  expect(await balls({ particles: NO_TURNS })).toBe(0);
});

test('particles take up residence in the light, and scatter when it moves', { tag: '@slow' }, async ({ lab }) => {
  const patch = example('residence');
  patch.nodes.moment = { type: 'value/number', params: { value: 2 } };
  patch.nodes.camera.inputs = { time: 'moment.out' };
  /** How much denser they are in the light than they would be by chance. */
  const gain = async () => {
    const ground = await lab.read('soft.filtered');
    const particles = await lab.points('particles.crowd');
    const lit = particles.map(({ x, y }) => ground.at(x, y)[1] > 0.3);
    return mean(lit) / mean(Array.from(ground.channel(1), (value) => value > 0.3));
  };
  await run(lab, patch, 60, { particles: { ...NO_TURNS, lifeAltitude: -1 } });
  expect(await gain()).toBeLessThan(1.4);
  await run(lab, patch, 200);
  const settled = await gain();
  expect(settled).toBeGreaterThan(3);
  await lab.set('moment', { value: 9 });
  await lab.step(20);
  expect(await gain()).toBeLessThan(settled / 2);
});

test(
  'the vortices turn the other way without Attract, and neither way without swirl',
  { tag: '@slow' },
  async ({ lab }) => {
    const emitter = ({ emitter: index }) => ({ x: 1.05 * (index - 1), y: 0 });
    const sense = async (push) => circling(await run(lab, example('vortices'), 40, { push }), emitter);
    expect(await sense({})).toBeLessThan(-0.3);
    expect(await sense({ attract: false })).toBeGreaterThan(0.3);
    expect(Math.abs(await sense({ swirl: 0 }))).toBeLessThan(0.15);
  },
);

test(
  'in the handshake, two crowds flare along the line between them instead of crossing it',
  { tag: '@slow' },
  async ({ lab }) => {
    const sidelong = async (push) => {
      const particles = await run(lab, example('handshake'), 220, { push, emitters: { speed: 0 } });
      return mean(particles.filter(({ x }) => Math.abs(x) < 0.08).map(({ vx, vy }) => Math.abs(vy) > 2 * Math.abs(vx)));
    };
    expect(await sidelong({})).toBeGreaterThan(0.25);
    expect(await sidelong({ strength: 0, follow: 0 })).toBeLessThan(0.02);
  },
);

test('worms live in the tracks that agents have left behind', { tag: '@slow' }, async ({ lab }) => {
  const trailing = async (frames, changes) => {
    const particles = await run(lab, example('worms'), frames, changes);
    const agents = await lab.points('agents.walkers');
    const ground = await lab.read('altitude.surface');
    const onTrack = ({ x, y }) => Math.max(...ground.at(x, y).slice(0, 3)) > 0.3;
    return mean(particles.map((particle) => onTrack(particle) && apart(particle, agents[particle.emitter]) > 0.2));
  };
  expect(await trailing(150, {})).toBeGreaterThan(0.4);
  expect(await trailing(150, { altitude: { relax: 0.3 } })).toBeLessThan(0.05);
});

test(
  'in Crossings the dancer stirs the air, and no frame reads anything back or makes a texture',
  { tag: '@slow' },
  async ({ lab }) => {
    const wind = async (stirring) => {
      await run(lab, example('crossings'), 40, { pressure: { stirring, pull: 0 } });
      return mean(Array.from((await lab.read('pressure.velocity')).channel(0), Math.abs));
    };
    expect(await wind(0)).toBe(0);
    expect(await wind(12)).toBeGreaterThan(0.01);
    const calls = await lab.page.evaluate(() => {
      const gl = window.lab.gpu.renderer.getContext();
      const names = ['readPixels', 'getBufferSubData', 'finish', 'createTexture', 'createFramebuffer', 'createProgram'];
      const made = [];
      for (const name of names)
        gl[name] = (...values) => made.push(name) && Object.getPrototypeOf(gl)[name].apply(gl, values);
      window.lab.play(10, 60);
      for (const name of names) delete gl[name];
      return made;
    });
    // The lab's own look at the screen, after the last frame.
    expect(calls).toEqual(['readPixels']);
  },
);
