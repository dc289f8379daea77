import { expect, glsl, node, SLOW, test } from '../support/lab';

const solid = (params) => node('distance/solid', { rounding: 0, ...params });
const gaps = async (lab, nodes, places, options?) =>
  (await lab.sample(nodes, 'it.out', places, options)).map(([red]) => 0.5 - red);
const toLight = (shown) => (shown < 0.04045 ? shown / 12.92 : ((shown + 0.055) / 1.055) ** 2.4);
const EYE = 1 / Math.tan(Math.PI / 9);

test('each solid gives its true distance, outside and in', async ({ lab }) => {
  for (const [params, ...cases] of [
    [{ shape: 'sphere', radius: 1, centre: [1, 0, 0] }, [1, 3, 4, 4], [1, 0, 0, -1]],
    [{ shape: 'box', sides: [2, 4, 6] }, [4, 6, 0, 5], [0, 1.5, 0, -0.5]],
    [{ shape: 'box', sides: [2, 2, 2], rounding: 0.5 }, [2, 0, 0, 1], [1, 1, 0, Math.SQRT1_2 - 0.5]],
    [{ shape: 'torus', radius: 3, thickness: 1 }, [0, 0, 4, 4.5], [0, 3, 0, -0.5]],
    [{ shape: 'cylinder', radius: 1, height: 2 }, [0, 5, 4, 5], [0.75, 0, 0, -0.25]],
    [{ shape: 'capsule', radius: 1, height: 2 }, [3, 5, 0, 4], [0, 1, 0, -1]],
    [{ shape: 'cone', radius: 3, height: 4 }, [0, 5, 0, 3], [5.5, 3, 0, 5], [0, 0, 0, -1.2], [1, -4, 0, 2]],
    [
      { shape: 'octahedron', radius: 1 },
      [3, 0, 0, 2],
      [1, 1, 0, Math.SQRT1_2],
      [1, 1, 1, 2 / Math.sqrt(3)],
      [0, 0, 0, -1 / Math.sqrt(3)],
    ],
    [{ shape: 'floor', centre: [0, -1, 0] }, [7, 1, 7, 2]],
  ])
    expect(
      await gaps(
        lab,
        { it: solid(params) },
        cases.map((each) => each.slice(0, 3)),
      ),
      params.shape,
    ).toBeNear(cases.map((each) => each[3]));
});

test('solids combine and hollow out', SLOW, async ({ lab }) => {
  const pair = { a: solid({ radius: 1, centre: [-0.5, 0, 0] }), b: solid({ radius: 1, centre: [0.5, 0, 0] }) };
  const places = [
    [-1, 0, 0],
    [0, 0, 0],
    [1, 0, 0],
  ];
  const combined = (params, wires = { a: 'a', b: 'b' }) =>
    gaps(lab, { ...pair, it: node('distance/combine', { softness: 0, ...params }, wires) }, places);
  expect(await combined({})).toBeNear([-0.5, -0.5, -0.5]);
  expect(await combined({ softness: 0.4 })).toBeNear([-0.5, -0.6, -0.5]);
  expect(await combined({ mode: 'cut' })).toBeNear([-0.5, 0.5, 0.5]);
  expect(await combined({ mode: 'intersection' })).toBeNear([0.5, -0.5, 0.5]);
  expect(await combined({ mode: 'intersection' }, { a: 'a' })).toBeNear([-0.5, -0.5, 0.5]);
  expect(
    await gaps(lab, { ...pair, it: node('distance/shell', { margin: 0.25, thickness: 0.1 }, { source: 'a' }) }, places),
  ).toBeNear([0.7, 0.7, 0.2]);
});

test('a scaled solid keeps true distances, and any other field its values', async ({ lab }) => {
  const it = node('space/transform', { scale: 0.25 }, { source: 'a' });
  expect(await gaps(lab, { a: solid({ radius: 1 }), it }, [[1, 0, 0]])).toBeNear([0.75]);
  expect(await gaps(lab, { a: glsl('vec4(vec3(1.5 - length(p)), 1.0)'), it }, [[1, 0, 0]])).toBeNear([3]);
});

const BENDS = {
  twist: node('space/rotate', { speed: 0 }, { source: 'a', angle: 'ramp' }, { angle: 720 }),
  bend: node('space/transform', {}, { source: 'a', rotate: 'ramp' }, { rotate: 400 }),
  noise: node('space/displace', { amount: 0.6 }, { source: 'a', by: 'noise' }),
  repeat: node('space/repeat', { mirror: true }, { source: 'a' }),
  polar: node('space/polar', { radius: 0.5 }, { source: 'a' }),
  affine: node('space/affine', { toB: [-0.5, -1, 0.5] }, { source: 'a' }),
  relief: node('distance/shell', {}, { source: 'a', margin: 'noise' }, { margin: 0.6 }),
};

for (const [name, it] of Object.entries(BENDS))
  test(`after ${name}, a distance changes no faster than the place does`, SLOW, async ({ lab }) => {
    const steepest = async (a) => {
      const nodes = {
        a,
        it,
        ramp: node('generator/gradient'),
        noise: node('generator/noise', { channels: 'colour', scale: 3 }),
      };
      const places = Array.from({ length: 100 }, (_, at) =>
        [0.7549, 0.5698, 0.3028].map((step) => 1.8 * (((at + 1) * step) % 1) - 0.9),
      );
      const found = await gaps(
        lab,
        nodes,
        places.flatMap((place) =>
          [-1, 0, 1, 2].map((axis) => place.map((part, at) => Number((part + (at === axis ? 0.001 : 0)).toFixed(3)))),
        ),
      );
      return Math.max(
        ...places.map((_, at) => 1000 * Math.hypot(...[1, 2, 3].map((axis) => found[4 * at + axis] - found[4 * at]))),
      );
    };
    expect(await steepest(solid({ shape: 'box' }))).toBeLessThan(1.15);
    if (name !== 'relief') expect(await steepest(glsl('vec4(vec3(largest(abs(p))), 1.0)'))).toBeGreaterThan(1.5);
  });

test('the edge distance of a disc is that of a cylinder', SLOW, async ({ lab }) => {
  const disc = node('generator/shape', { radius: 0.5 });
  const places = [
    [0, 0, 0],
    [0.3, 0.1, 0],
    [0.45, 0.45, 0],
    [-1.8, 0.8, 0],
    [3, 0, 0],
  ];
  const edge = (params) => ({
    disc,
    it: node('distance/edge-distance', { resolution: 'full', ...params }, { source: 'disc' }),
  });
  const stage = [256, 128];
  expect(await gaps(lab, edge({}), places.slice(1, 4), { stage })).toBeNear(
    places.slice(1, 4).map(([x, y]) => Math.hypot(x, y) - 0.5),
    0.005,
  );
  expect(
    await gaps(
      lab,
      edge({ thickness: 0.2 }),
      [
        [0.8, 0, 0.5],
        [0, 0.2, 0],
      ],
      { stage },
    ),
  ).toBeNear([0.5, -0.1], 0.005);
});

test('an outline fills, strokes and glows', SLOW, async ({ lab }) => {
  const nodes = {
    a: solid({ radius: 1 }),
    it: node('distance/outline', { inside: '#00f', colour: '#f00', thickness: 0.2, glow: 0.1 }, { source: 'a' }),
  };
  expect(
    await lab.sample(nodes, 'it.out', [
      [0, 0, 0],
      [0, 0, 1],
      [1.2, 0, 0],
    ]),
  ).toBeNear([
    [0, 0, 1, 1],
    [1, 0, 0, 1],
    [1, 0, 0, 0.5 * Math.exp(-2.5)],
  ]);
});

test('a march finds the true depth and outline, with smooth edges, through a scene’s camera', SLOW, async ({ lab }) => {
  const march = (params, wires = {}) => ({
    a: solid({ radius: 0.6 }),
    camera: node('scene/camera', { position: [5, 0, 0] }),
    it: node('distance/raymarch', { onto: '#0000', ...params }, { source: 'a', ...wires }),
  });
  const depths = (nodes) =>
    lab.sample(
      nodes,
      'it.depth',
      [
        [0, 0],
        [1.5, 0],
      ],
      { stage: [128, 64] },
    );
  expect((await depths(march({}))).map(([red]) => red)).toBeNear([EYE - 0.6, 1000], 0.005);
  expect((await depths(march({}, { camera: 'camera' })))[0][0]).toBeNear(4.4, 0.005);
  const soft = (picture) => picture.channel(3).filter((alpha) => alpha > 0 && alpha < 1).length;
  const picture = await lab.picture(march({}), 'it.out', { stage: [128, 64] });
  expect(Math.sqrt((8 * picture.mean(3)) / Math.PI)).toBeNear((0.6 * EYE) / Math.sqrt(EYE ** 2 - 0.36), 0.015);
  expect(soft(picture)).toBeGreaterThan(60);
  expect(soft(await lab.picture(march({ antialias: 'off' }), 'it.out', { stage: [128, 64] }))).toBe(0);
});

test('a march has shadows, occlusion, reflections and a field as its material', SLOW, async ({ lab }) => {
  const seen = async (params, wires = {}) => {
    const nodes = {
      ball: solid({ radius: 0.3, centre: [0, 0, 0.32] }),
      wall: solid({ shape: 'box', sides: [9, 9, 1], centre: [0, 0, -0.5] }),
      both: node('distance/combine', { softness: 0 }, { a: 'ball', b: 'wall' }),
      paint: glsl('vec4(1.0, vec2(step(p.z, 0.01)), 1.0)'),
      white: glsl('vec4(1.0)'),
      it: node(
        'distance/raymarch',
        { sunlight: '#fff', antialias: 'off', roughness: 1, reflections: 0, ...params },
        { source: 'both', colour: 'paint', sky: 'white', ...wires },
      ),
    };
    const picture = await lab.picture(nodes, 'it.out', { stage: [256, 128] });
    return (x) => picture.at(x, 0).map(toLight);
  };
  const sunlit = await seen({ ambient: 0, brightness: 1, sun: [-1, 0, 0.5] });
  expect([sunlit(-1)[1], sunlit(0.65)[1]]).toBeNear([0.447, 0], 0.03);
  expect([sunlit(-0.1)[0] > 0.5, sunlit(-0.1)[1] < 0.05]).toEqual([true, true]);
  const skylit = await seen({ brightness: 0, occlusion: 1 });
  expect(skylit(1.5)[1]).toBeNear(1, 0.03);
  expect(skylit(0.37)[1]).toBeLessThan(0.7);
  // From beside the ball, the wall mirrors its red back.
  const mirror = { brightness: 0, occlusion: 0, metal: 1, roughness: 0 };
  const camera = { position: [2, 0, 2] };
  for (const [reflections, green] of [
    [0, 1],
    [2, 0],
  ]) {
    await seen({ ...mirror, reflections });
    await lab.edit(({ nodes }) =>
      Object.assign(nodes, {
        eye: node('scene/camera', { ...camera, target: [0.32, 0, 0] }),
        it: { ...nodes.it, inputs: { ...nodes.it.inputs, camera: 'eye.out' } },
      }),
    );
    await lab.step();
    expect(toLight((await lab.read()).at(0.05, 0)[1])).toBeNear(green, 0.1);
  }
});

test('a solid of 30 nodes compiles, and is all there', SLOW, async ({ lab }) => {
  const nodes = { it: node('distance/raymarch', {}, { source: 'join10' }) };
  for (let part = 1; part <= 10; part++) {
    nodes[`box${part}`] = solid({ shape: 'box', sides: [0.2, 0.2, 0.2] });
    nodes[`move${part}`] = node(
      'space/transform',
      { move: [0.3 * part - 1.65, 0, 0], rotate: 9 * part },
      { source: `box${part}` },
    );
    nodes[`join${part}`] = node(
      'distance/combine',
      { softness: 0.02 },
      { a: `move${part}`, ...(part > 1 && { b: `join${part - 1}` }) },
    );
  }
  const depths = await lab.sample(
    nodes,
    'it.depth',
    Array.from({ length: 10 }, (_, at) => [0.3 * at - 1.35, 0]),
    { stage: [128, 64] },
  );
  expect(depths.map(([red]) => red)).toBeNear(Array(10).fill(EYE - 0.1), 0.01);
});

test('a volume absorbs by its depth, and shadows itself', SLOW, async ({ lab }) => {
  const smoke = (params) => ({
    white: glsl('vec4(1.0)'),
    it: node(
      'distance/volume',
      { shape: 'box', softness: 0.001, threshold: 0, cells: 32, sunlight: '#fff', ...params },
      { source: 'white' },
    ),
  });
  const [[red]] = await lab.sample(smoke({ density: 0.5, brightness: 0 }), 'it.out', [[0, 0]]);
  expect(toLight(red)).toBeNear(1 - 1 / Math.E, 0.02);
  const [left, right] = await lab.sample(smoke({ density: 2, glow: 0, sun: [-1, 0, 0] }), 'it.out', [
    [-0.8, 0],
    [0.8, 0],
  ]);
  expect(toLight(left[0]) / toLight(right[0])).toBeGreaterThan(5);
});

test('a ray that runs out of steps in empty space sees nothing', SLOW, async ({ lab }) => {
  const [[depth]] = await lab.sample({ it: node('distance/raymarch', { caution: 8 }) }, 'it.depth', [[0, 0]]);
  expect(depth).toBe(1000);
});
