import { expect, glsl, glslPoints, patchOf, test } from '../support/lab';

/** Makes a number needed, by showing it. */
const showing = (wire) => ({ type: 'generator/shape', inputs: { radius: wire } });

/** Points in a zone, and a count of each of its events. */
function watched(count, code, params = {}) {
  return {
    crowd: glslPoints(count, code),
    zone: { type: 'logic/zone', params: { watch: 'points', ...params }, inputs: { points: 'crowd.out' } },
    entered: { type: 'logic/counter', inputs: { up: 'zone.enter' } },
    left: { type: 'logic/counter', inputs: { up: 'zone.leave' } },
    shown: { type: 'generator/shape', inputs: { radius: 'entered.out', softness: 'left.out' } },
  };
}

async function totals(lab) {
  const [zone, entered, left] = await Promise.all(['zone', 'entered', 'left'].map((id) => lab.call('results', id)));
  return [zone.count, entered.out, left.out];
}

test('a zone tells of each point, also when one enters as another leaves', async ({ lab }) => {
  const row = 'point.position.x = float(index); point.life = float(index != 3);';
  await lab.open(patchOf(watched(8, row, { radius: 1.2, margin: 0.2 }), 'shown.out'), { frames: 4 });
  expect(await totals(lab)).toEqual([2, 2, 0]);
  const moveTo = async (x) => {
    await lab.set('zone', { centre: [x, 0, 0] });
    await lab.step(4);
    return totals(lab);
  };
  expect(await moveTo(-0.3)).toEqual([2, 2, 0]);
  expect(await moveTo(1.5)).toEqual([2, 3, 1]);
  expect(await moveTo(20)).toEqual([0, 3, 3]);

  // Live, in and out again within one task, so that no reading of it inside can have come back.
  await lab.page.evaluate(
    async (patch) => {
      for (const x of [20, 20, 20, 6, 20]) {
        patch.nodes.zone.params = { watch: 'points', radius: 1.2, centre: [x, 0, 0] };
        await window.lab.update(structuredClone(patch));
        window.lab.play(1, 60);
      }
    },
    patchOf(watched(8, row), 'shown.out'),
  );
  await lab.step(6);
  expect(await totals(lab)).toEqual([0, 6, 6]);

  await moveTo(0);
  await lab.call('restart');
  await lab.step(4);
  expect(await totals(lab)).toEqual([2, 2, 0]);
});

test('a zone counts millions exactly, and shows where it is', async ({ lab }) => {
  const nodes = watched(2_500_000, 'point.position.y = index % 1000 == 7 ? 0.2 : 0.4;', { shape: 'box', height: 0.5 });
  await lab.open(patchOf(nodes, 'shown.out'), { frames: 3 });
  expect(await totals(lab)).toEqual([2500, 2500, 0]);
  const area = await lab.picture({ zone: { type: 'logic/zone', params: { shape: 'box', height: 0.5 } } }, 'zone.area');
  expect([area.at(0.4, 0.1)[3], area.at(0.4, 0.4)[3], area.at(0.6, 0.1)[3]]).toEqual([1, 0, 0]);
});

test('a probe reads a field at a place, and the living of a population', async ({ lab }) => {
  const nodes = {
    field: glsl('vec4(p + 1.0, 0.5)'),
    crowd: glslPoints(
      3000,
      `point.life = float(index < 2000);
       point.position = vec3(index % 2, -0.25, index >= 2000);
       point.velocity = vec3(3.0, 4.0, 0.0) * float(index % 2);`,
    ),
    reader: {
      type: 'logic/probe',
      params: { position: [2, -0.5, 0.25] },
      inputs: { source: 'field.out', points: 'crowd.out' },
    },
    shown: showing('reader.brightness'),
  };
  await lab.open(patchOf(nodes, 'shown.out'), { frames: 2 });
  const { colour, brightness, count, centre, speed } = await lab.call('results', 'reader');
  expect(colour).toBeNear([3, 0.5, 1.25, 0.5]);
  expect(brightness).toBeNear(0.5 * (0.2126 * 3 + 0.7152 * 0.5 + 0.0722 * 1.25));
  expect([count, centre, speed]).toBeNear([2000, [0.5, -0.25, 0], 2.5]);

  await lab.edit((patch) => delete patch.nodes.reader.inputs.points);
  await lab.step(2);
  expect(await lab.call('results', 'reader')).toMatchObject({ count: 0, speed: 0, centre });
});

test('a scope plots the past from the right, and a long plot keeps a spike of one step', async ({ lab }) => {
  const nodes = {
    ramp: { type: 'logic/timer', params: { duration: 1 } },
    scope: { type: 'logic/scope', params: { length: 1, thickness: 0.1 }, inputs: { value: 'ramp.progress' } },
  };
  const plot = await lab.picture(nodes, 'scope.out', { frames: 31, stage: [64, 64] });
  const ink = (x, y) => plot.at(x, y)[3];
  expect([ink(0.9, -0.1), ink(0.5, -0.48), ink(0.1, -0.86)]).toBeNear([1, 1, 1], 0.1);
  expect([ink(0.5, 0), ink(0.5, -0.9), ink(-0.5, -0.95)]).toEqual([0, 0, 0]);

  const scope = { type: 'logic/scope', params: { length: 600, thickness: 0.1 } };
  await lab.picture({ scope }, 'scope.out', { frames: 2 });
  for (const value of [1, 0]) {
    await lab.set('scope', { value });
    await lab.step();
  }
  expect((await lab.read()).at(1.99, 0.5)[3]).toBeGreaterThan(0.5);
});
