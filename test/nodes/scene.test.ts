import { expect, test } from 'vitest';
import garden from '../../patches/garden.json';
import { catalog } from '../../src/apps/catalog';
import { compile } from '../../src/core/compile/compile';
import { checkGltf } from '../../src/features/scene/gltf-check';
import { readPoints } from '../../src/features/scene/path';
import { boundsAround, boundsOf } from '../../src/features/scene/rays';
import { SHAPES, commonMesh, shapeMesh } from '../../src/features/scene/shapes';
import { patchOf } from '../support/rig';
import { group, node, shape, staged } from '../support/scene';

const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));
const placeOf = ({ matrix }) => Array.from(matrix).slice(12, 15);
async function worldOf(nodes) {
  const scene = await staged(nodes);
  scene.run();
  return scene.world();
}

test.each(SHAPES)('a %s is a unit wide, and its triangles face the way of its normals', (name) => {
  for (const mesh of [
    shapeMesh({ shape: name, detail: 24, thickness: 0.3, bevel: [0.1, 0.1, 0.1] }),
    commonMesh(name, 0.3),
  ]) {
    const [low, high] = boundsOf(mesh);
    expect([low[0], low[1], high[0], high[1]]).toEqual(near([-0.5, -0.5, 0.5, 0.5], 1));
    let wrong = 0;
    for (let at = 0; at < mesh.indices.length; at += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => mesh.positions.subarray(3 * mesh.indices[at + corner]));
      const cross = (i, j) => (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
      const [x, y, z] = mesh.normals.subarray(3 * mesh.indices[at]);
      wrong += Number(!(x * cross(1, 2) + y * cross(2, 0) + z * cross(0, 1) > -1e-7));
    }
    expect(wrong).toBe(0);
  }
});

test('a transform stretches, spins, turns and moves, about its pivot', async () => {
  const solid = shape({ centre: [1, 0, 0] });
  const moved = async (params) =>
    placeOf((await worldOf({ solid, it: node('scene/transform', params, { source: 'solid' }) })).solids[0]);
  expect(await moved({ scale: 2, rotate: [0, 0, 90], move: [0, 0, 3] })).toEqual(near([0, 2, 3]));
  expect(await moved({ rotate: [90, 90, 0] })).toEqual(near([0, 0, -1]));
  expect(await moved({ turns: 0.5, pivot: [2, 0, 0] })).toEqual(near([3, 0, 0]));
});

test('a switch shows one scene, and a bypassed node hands its own on', async () => {
  const far = { ...node('scene/transform', { move: [9, 9, 9] }, { source: 'a' }), bypass: true };
  const scene = await staged({ a: shape({ centre: [1, 0, 0] }), far, it: node('scene/switch', {}, { a: 'far' }) });
  const shown = (index) => (scene.set('it', { index }), scene.run(), scene.world().solids.map(placeOf));
  expect([0, 1, 2].map(shown)).toEqual([[[1, 0, 0]], [], [[1, 0, 0]]]);
});

test('copies follow one from another, and unfold in turn', async () => {
  const scene = await staged({
    a: shape(),
    it: node('scene/repeat', { count: 8, move: [1, 0, 0], rotate: [0, 0, 90], last: '#000' }, { source: 'a' }),
  });
  scene.run();
  expect(scene.world().solids.slice(0, 3).map(placeOf)).toEqual([near([0, 0, 0]), near([1, 0, 0]), near([1, 1, 0])]);
  expect([0, 7].map((at) => scene.world().solids[at].tint[0])).toEqual([1, 0]);
  const grown = (progress) => (scene.set('it', { progress }), scene.run(), scene.world().solids.length);
  expect([0, 0.3, 0.99].map(grown)).toEqual([0, 4, 8]);
});

test('a ladder of groups is refused at the rung that passes a limit, and so is a deep chain', async () => {
  for (const [rung, message] of [
    [(below) => group(below, below), 'This makes 32,767 parts, and a scene may have 20,000.'],
    [(below) => group(below), 'This makes 101 levels of nesting, and a scene may have 100.'],
  ]) {
    const rungs = Array.from({ length: 120 }, (_, at) => [`n${at + 1}`, rung(`n${at}`)]);
    const scene = await staged({ n0: shape(), ...Object.fromEntries(rungs), it: group('n120') });
    expect(scene.scheduler.notices().map((notice) => notice.message)).toContain(message);
  }
});

test('a path is followed at an even speed, facing forwards, through its points', async () => {
  const scene = await staged({
    eye: node('scene/camera', { position: [0, 0, 0], target: [0, 0, -1] }),
    it: node('scene/path', { through: '0 0 0\r\n1, 0, 0; (4 0)\n', ends: 'open' }, { source: 'eye' }),
  });
  const at = (progress) => (scene.set('it', { progress }), scene.run(), scene.results().position[0]);
  expect([0, 0.25, 0.5, 1, 2].map(at)).toEqual(near([0, 1, 2, 4, 4], 2));
  expect(Array.from(scene.world().camera.matrix).slice(8, 11)).toEqual(near([-1, 0, 0]));
  expect(() => readPoints('0 0 0\n1 x 2')).toThrow('not "1 x 2"');
});

test('a morph moves vertices in proportion, and says when they have no partners', async () => {
  const a = shape({ shape: 'sphere' });
  const b = shape({ size: [3, 1, 1], centre: [0, 4, 0] });
  const { solids } = await worldOf({ a, b, it: node('scene/morph', { amount: 0.25 }, { a: 'a', b: 'b' }) });
  expect(boundsAround(solids).flat()).toEqual(near([-0.75, 0.5, -0.5, 0.75, 1.5, 0.5]));
  const odd = await staged({ a, b, both: group('a', 'b'), it: node('scene/morph', {}, { a: 'a', b: 'both' }) });
  expect(odd.scheduler.notices()).toMatchObject([{ node: 'it', message: expect.stringContaining('needs a partner') }]);
});

const viewer = (params, wires = { world: 'world' }) => node('scene/viewer', params, wires);

test('a walker keeps its eye above uneven ground, and a flier goes where it looks', async () => {
  const hills = (x, y) => Math.sin(3 * y) + 0.5 * x;
  const scene = await staged({
    world: node('scene/surface', { size: 40, height: 2, detail: 128 }),
    it: viewer({ start: [4, -9, 15] }),
  });
  scene.raise('world', hills);
  scene.held.add('w');
  const walk = scene.steps(600).slice(30);
  expect(walk.at(-1).position[2]).toBeCloseTo(15 - 25, 0);
  expect(
    Math.max(...walk.map(({ position: [x, y, z] }) => Math.abs(y - 1.6 - 2 * hills(x / 20, -z / 20)))),
  ).toBeLessThan(0.04);

  const flier = await staged({
    it: viewer({ mode: 'fly', start: [0, 0, 0], heading: 90, move: [0, 1, -1], speed: 1 }, {}),
  });
  expect(flier.steps(64).at(-1).position).toEqual(near([-1, 1, 0]));
});

test('a walker climbs a step, and stops at a wall', async () => {
  const step = shape({ size: [4, 0.8, 6] });
  const wall = shape({ size: [4, 9, 1], centre: [0, 0, -2] });
  const scene = await staged({ step, wall, world: group('step', 'wall'), it: viewer({ move: [0, 0, -1] }) });
  expect(scene.steps(300).at(-1).position).toEqual(near([0, 2, -1.15], 1));
});

test('a trigger says who entered, and its teleport moves that viewer alone', async () => {
  const flier = (id, x) => viewer({ id, mode: 'fly', start: [x, 0, 3], move: [0, 0, -1] });
  const scene = await staged({
    first: flier(1, 9),
    second: flier(2, 0),
    it: group('first', 'second'),
    gate: node('scene/trigger', {}, { visitors: 'it' }),
    world: node('scene/teleport', { who: 'named', destination: [100, 0, 0] }, { trigger: 'gate.enter' }),
  });
  const events = scene.steps(90, () => scene.results('gate'));
  expect([events.flatMap(({ enter }) => enter), events.flatMap(({ leave }) => leave), events.at(-1).who]).toEqual([
    [2],
    [2],
    2,
  ]);
  expect(scene.world().visitors.map(({ position }) => position[0])).toEqual(near([9, 100]));
});

test('going through a portal leads beyond it and back, and going past it does not', async () => {
  const through = async (x) => {
    const scene = await staged({
      mask: shape({ shape: 'plane' }),
      world: node('scene/portal', {}, { mask: 'mask' }),
      it: viewer({ mode: 'fly', start: [x, 0, 1] }),
    });
    return [-1, 1].map((way) => (scene.set('it', { move: [0, 0, way] }), scene.steps(60).at(-1).beyond));
  };
  expect([await through(0.4), await through(0.6)]).toEqual([
    [true, false],
    [false, false],
  ]);
});

test('a guide leads until someone steers, and again once they have stopped', async () => {
  const scene = await staged({
    eye: node('scene/camera', { position: [3, 2, 1] }),
    it: viewer({ patience: 1 }, { guide: 'eye' }),
  });
  expect(scene.steps(2)[1]).toMatchObject({ guided: true, position: near([3, 2, 1]) });
  scene.held.add('up');
  expect(scene.steps(30).at(-1).position[0]).toBeLessThan(2.5);
  scene.held.clear();
  expect(
    scene
      .steps(70)
      .map(({ guided }) => guided)
      .indexOf(true),
  ).toBeCloseTo(60, -0.5);
});

test('in Garden the trees grow for a walker, stay grown when the tour comes round, and let them through a door', async () => {
  const { render: _render, colour: _colour, screen: _screen, ...nodes } = garden.nodes;
  const scene = await staged({ ...nodes, it: group('island') }, { subpatches: garden.subpatches });
  scene.set('viewer', { start: [0, 1.6, 5] });
  scene.set('tour', { through: '0 1.6 5\n0 1.6 4' });
  scene.set('lap', { duration: 3 });
  scene.run(2);
  scene.held.add('w');
  scene.run(30);
  scene.held.clear();
  expect(scene.results('done').out).toBe(false);
  scene.run(70, 15);
  expect(scene.results('done').out).toBe(true);
  scene.held.add('w').add('shift');
  scene.run(35, 15);
  expect(scene.results('viewer').beyond).toBe(true);
});

test('a scene’s pass comes after the textures that it names, and needs none that is not wired', () => {
  const { passes, diagnostics } = compile(
    patchOf({
      solid: shape(),
      trail: node('image/feedback', {}, { next: 'view' }),
      painted: node('scene/material', {}, { source: 'solid', texture: 'trail' }),
      plain: node('scene/material', {}, { source: 'painted' }),
      view: node('scene/render', {}, { source: 'plain' }),
      screen: node('output/screen', {}, { source: 'view' }),
    }),
    catalog,
  );
  expect(diagnostics).toEqual([]);
  expect(passes.map((pass) => `${pass.node} ${pass.schedule}`)).toEqual([
    'painted step',
    'view step',
    'trail commit',
    'screen frame',
  ]);
  expect(passes[1].needs).toEqual([0]);
});

test.each([
  [{ extensionsRequired: ['KHR_draco_mesh_compression', 'ACME_fur'] }, 'needs the extension "ACME_fur"'],
  [{ asset: { version: '1.0' } }, 'glTF 1'],
  [{ accessors: [{ count: 2e9 }, { count: -2e9 }] }, 'too many'],
  [{ bufferViews: [{ extensions: { EXT_meshopt_compression: { count: 1e9, byteStride: 12 } } }] }, 'may take 256 MB'],
  [{ nodes: [{ children: [1] }, { children: [0] }] }, 'lies within itself'],
  [{ nodes: [{ children: [1, 1] }, {}] }, 'has two parents'],
  [{ accessors: [{ count: 3, type: 'scalar' }] }, 'accessor 0 needs a type'],
  [{ nodes: [{}, { rotation: [0, null, 0, 1] }] }, 'the rotation of its node 1 is not 4 numbers'],
])('a model with %j is refused', (gltf, message) => expect(() => checkGltf(gltf)).toThrow(message));
