// What displays show, pixel by pixel.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { fromSquare, invert, project } from '../../../src/features/venue/geometry/homography';
import { remesh } from '../../../src/features/venue/geometry/mesh';
import { between } from '../../../src/features/venue/geometry/polygon';
import { rectangle } from '../../../src/features/venue/venue';
import { AS_GPU, SLOW, expect, glsl, node, test } from '../../support/lab';

const SIZE = [320, 200];
const FULL = rectangle(-1, -1, 1, 1);
const GAMMA = 2.2;

const venueOf = (...displays) => ({
  format: 'fieldwork-venue',
  version: 1,
  displays: displays.map((display) => ({ size: SIZE, ...(Array.isArray(display) ? { surfaces: display } : display) })),
});
const screen = (source, more = {}) => ({ ...node('output/screen', {}, { source }), ...more });
const patchOf = (nodes) => ({ format: 'fieldwork', version: 3, stage: [400, 200], nodes });
const showing = (code) => patchOf({ field: glsl(code), screen: screen('field') });
const WHITE = showing('vec4(1.0)');
/** Red, green and blue say where in the field a pixel is. */
const POSITIONS = showing('vec4(0.5 + 0.5 * p, 1.0)');

async function render(lab, patch, venue, display = 0, options = {}) {
  await lab.open(patch, { shows: { venue, display }, ...options });
  return lab.screen();
}

function pixelAt(picture, [x, y]) {
  const column = Math.floor(((x + 1) * picture.width) / 2);
  const row = Math.floor(((y + 1) * picture.height) / 2);
  return picture.pixel(column, row).slice(0, 3);
}

/** The light that a projector throws at a place, between its pixels. */
function lightAt(picture, [x, y], channel, black) {
  if (Math.max(Math.abs(x), Math.abs(y)) > 1) return 0;
  const [column, row] = [x, y].map((part, axis) =>
    Math.max(0, Math.min(SIZE[axis] - 1.001, ((part + 1) * SIZE[axis]) / 2 - 0.5)),
  );
  const of = (right, up) => picture.pixel(Math.floor(column) + right, Math.floor(row) + up)[channel] ** GAMMA;
  const across = (up) => of(0, up) + (column % 1) * (of(1, up) - of(0, up));
  return black + (1 - black) * (across(0) + (row % 1) * (across(1) - across(0)));
}

/** Projectors, each by where its picture falls on the stage, from 0 to 1. */
const WALLS = {
  'three askew in a row': [
    [
      [-0.04, -0.1],
      [0.42, -0.05],
      [0.44, 1.08],
      [-0.03, 1.05],
    ],
    [
      [0.3, -0.06],
      [0.71, -0.12],
      [0.73, 1.1],
      [0.27, 1.04],
    ],
    [
      [0.58, -0.03],
      [1.05, -0.08],
      [1.02, 1.06],
      [0.61, 1.12],
    ],
  ],
  'two whose tops and bottoms coincide': [rectangle(0, 0, 0.6, 1), rectangle(0.4, 0, 1, 1)],
  'four in a square': [
    rectangle(0, 0, 0.6, 0.65),
    rectangle(0.4, 0, 1, 0.65),
    rectangle(0, 0.35, 0.6, 1),
    rectangle(0.4, 0.35, 1, 1),
  ],
};

/** Renders each projector, and returns the light on the wall at a grid of points, with the point. */
async function onWall(lab, patch, frames, { black = 0, device, ...surface } = {}) {
  const toPlaces = frames.map(
    (frame) => (point) => project(invert(fromSquare(frame)), point).map((share) => 2 * share - 1),
  );
  const venue = venueOf(
    ...toPlaces.map((toPlace) => ({ black, surfaces: [{ corners: rectangle(0, 0, 1, 1).map(toPlace), ...surface }] })),
  );
  const pictures = [];
  for (const display of frames.keys()) pictures.push(await render(lab, patch, venue, display, { device }));
  const points = Array.from({ length: 97 * 23 }, (_, at) => [
    0.02 + (at % 97) / 100.3,
    0.03 + Math.floor(at / 97) / 23.4,
  ]);
  return points.flatMap((point) => {
    const places = toPlaces.map((toPlace) => toPlace(point));
    // The lifted black changes in a step at a picture's edge, which no pixel can follow exactly.
    if (black > 0 && places.flat().some((part) => Math.abs(Math.abs(part) - 1) < 0.02)) return [];
    return {
      point,
      light: [0, 1, 2].map((channel) =>
        pictures.reduce((sum, picture, at) => sum + lightAt(picture, places[at], channel, black), 0),
      ),
    };
  });
}

const RAMPS = showing('vec4(0.5 + 0.24 * p.x, 0.5 - 0.45 * p.y, 1.0, 1.0)');
const worstOnRamps = (wall) =>
  255 *
  Math.max(
    ...wall.flatMap(({ point: [u, v], light }) =>
      [0.5 + 0.48 * (2 * u - 1), 0.5 - 0.45 * (2 * v - 1), 1].map((wanted, channel) =>
        Math.abs(light[channel] ** (1 / GAMMA) - wanted),
      ),
    ),
  );

for (const [name, frames] of Object.entries(WALLS))
  test(`${name} add up to the stage within 2 in 255`, async ({ lab }) => {
    expect(worstOnRamps(await onWall(lab, RAMPS, frames))).toBeLessThan(2);
  });

test(
  'they do so with a GPU’s half floats, as meshes and in the field, and do not without blending',
  SLOW,
  async ({ lab }) => {
    const [frames] = Object.values(WALLS);
    const field = rectangle(-2, -1, 2, 1).map((corner) => [...corner, 0.5]);
    for (const options of [{ device: AS_GPU }, { mesh: remesh(undefined, 3, 3) }, { field }])
      expect(worstOnRamps(await onWall(lab, RAMPS, frames, options))).toBeLessThan(2);
    expect(worstOnRamps(await onWall(lab, RAMPS, frames, { blends: false }))).toBeGreaterThan(50);
  },
);

test('black is as bright where one projector lights the wall as where four do', SLOW, async ({ lab }) => {
  const lights = (await onWall(lab, showing('vec4(0.0)'), WALLS['four in a square'], { black: 0.005 })).map(
    ({ light }) => light[0],
  );
  expect(lights.length).toBeGreaterThan(1000);
  expect([Math.min(...lights), Math.max(...lights)]).toBeNear([0.02, 0.02], 0.001);
});

test('surfaces blend if they show the same screen, by whatever name', async ({ lab }) => {
  const middleOf = async (name) => {
    const venue = venueOf(
      [{ part: [0, 0, 0.6, 1], corners: FULL }],
      [{ screen: name, part: [0.4, 0, 1, 1], corners: FULL }],
    );
    return pixelAt(await render(lab, patchOf({ ...WHITE.nodes, side: screen('field') }), venue), [2 / 3, 0])[0];
  };
  const half = 0.5 ** (1 / GAMMA);
  expect([await middleOf('Screen'), await middleOf('Missing'), await middleOf('side')]).toBeNear([half, half, 1], 0.02);
});

test('a second display that shows the whole screen is a copy, and dims nothing', async ({ lab }) => {
  const venue = venueOf([{ part: [0, 0, 0.6, 1], corners: FULL }], [{ corners: FULL }]);
  for (const display of [0, 1]) expect((await render(lab, WHITE, venue, display)).mean()).toBe(1);
});

// The corner of a box, dragged by hand, so that the three faces' perspectives disagree.
const NEAR = [0.03, 0.11];
const RIM = [
  [0.07, -0.9],
  [0.6, -0.31],
  [0.71, 0.5],
  [-0.05, 0.83],
  [-0.55, 0.62],
  [-0.68, -0.47],
];
const BOX = [
  {
    corners: [RIM[5], RIM[0], NEAR, RIM[4]],
    field: [
      [-1, -1, 1],
      [1, -1, 1],
      [1, 1, 1],
      [-1, 1, 1],
    ],
  },
  {
    corners: [RIM[0], RIM[1], RIM[2], NEAR],
    field: [
      [1, -1, 1],
      [1, -1, -1],
      [1, 1, -1],
      [1, 1, 1],
    ],
  },
  {
    corners: [RIM[4], NEAR, RIM[2], RIM[3]],
    field: [
      [-1, 1, 1],
      [1, 1, 1],
      [1, 1, -1],
      [-1, 1, -1],
    ],
  },
];

test('faces that share an edge show no gap along it, nor where three meet, whatever screens they show', async ({
  lab,
}) => {
  const darkest = async (surfaces) => {
    const picture = await render(lab, WHITE, venueOf(surfaces));
    const inside = RIM.flatMap((corner) => Array.from({ length: 200 }, (_, step) => between(NEAR, corner, step / 220)));
    return Math.min(...inside.map((place) => pixelAt(picture, place)[0]));
  };
  expect(await darkest(BOX)).toBeGreaterThanOrEqual(253 / 255);
  // Each screen is a layer of its own, which is dithered and rounded apart, and so may lose one step.
  expect(await darkest(BOX.map((face, index) => ({ ...face, screen: `Screen ${index}` })))).toBeGreaterThan(
    251.5 / 255,
  );
  expect(
    await darkest(BOX.with(1, { ...BOX[1], corners: BOX[1].corners.map(([x, y]) => [x + 0.004, y]) })),
  ).toBeLessThan(0.6);
});

test('in the field, they have the same colour along that edge', async ({ lab }) => {
  const worstStep = async (surfaces) => {
    const picture = await render(lab, POSITIONS, venueOf({ size: [1200, 800], surfaces }));
    const steps = [RIM[0], RIM[2], RIM[4]].flatMap((corner) =>
      [0.2, 0.35, 0.5, 0.65, 0.8].flatMap((share) => {
        const [x, y] = between(NEAR, corner, share);
        const [first, second] = [1, -1].map((side) =>
          pixelAt(picture, corner === RIM[0] ? [x + side / 600, y] : [x, y + side / 400]),
        );
        return first.map((part, channel) => 255 * Math.abs(part - second[channel]));
      }),
    );
    return Math.max(...steps);
  };
  expect(await worstStep(BOX)).toBeLessThan(3.1);
  // Faces that do not quite share their corners each keep their own perspective.
  expect(
    await worstStep(
      BOX.map((face, index) => ({ ...face, field: face.field.map(([x, y, z]) => [x + index / 1e4, y, z]) })),
    ),
  ).toBeGreaterThan(6);
});

test('a quad is in true perspective, on the display and in the field', async ({ lab }) => {
  const corners = [
    [-0.9, -0.8],
    [0.9, -0.8],
    [0.3, 0.8],
    [-0.3, 0.8],
  ];
  const floor = [
    [-1, -1, 1],
    [1, -1, 1],
    [1, -1, -1],
    [-1, -1, -1],
  ];
  // The diagonals cross three quarters of the way up.
  expect(pixelAt(await render(lab, POSITIONS, venueOf([{ corners, field: floor }])), [0, 0.4])).toBeNear(
    [0.5, 0, 0.5],
    0.012,
  );
  const trapezium = corners.map((corner) => [...corner, 0]);
  expect(pixelAt(await render(lab, POSITIONS, venueOf([{ corners, field: trapezium }])), [0.2, -0.3])).toBeNear(
    [0.6, 0.35, 0.5],
    0.006,
  );
});

test('a mesh passes smoothly through its points, and is a quad until one is moved', async ({ lab }) => {
  const surface = {
    corners: [
      [-0.9, -0.8],
      [0.8, -0.9],
      [0.7, 0.8],
      [-0.8, 0.6],
    ],
    part: [0.25, 0, 0.75, 1],
  };
  const flat = remesh(undefined, 3, 3);
  const quad = await render(lab, POSITIONS, venueOf([surface]));
  expect((await render(lab, POSITIONS, venueOf([{ ...surface, mesh: flat }]))).maxDifference(quad)).toBeLessThan(
    1.1 / 255,
  );
  const mesh = { ...flat, points: flat.points.with(4, [0.62, 0.4]).with(7, [0.5, 1.15]) };
  const bent = await render(lab, POSITIONS, venueOf([{ ...surface, mesh }]));
  const placeOf = (uv) => project(fromSquare(surface.corners), uv);
  expect(pixelAt(bent, placeOf([0.62, 0.4]))).toBeNear([0.5, 0.5, 0.5], 0.01);
  // A straight line from that point to the corner would leave this one out.
  expect([bent, quad].map((picture) => pixelAt(picture, placeOf([0.25, 1.08]))[2])).toBeNear([0.5, 0], 0.01);
});

test('a later surface covers an earlier one, through its feather and mask, with its own trim', async ({ lab }) => {
  const patch = patchOf({
    red: glsl('vec4(1.0, 0.0, 0.0, 1.0)'),
    white: glsl('vec4(1.0)'),
    screen: screen('red'),
    screen2: screen('white', { label: 'Top' }),
  });
  const top = {
    screen: ' top',
    corners: rectangle(-0.5, -0.5, 0.5, 0.5),
    edges: [0.5, 0, 0, 0],
    brightness: 0.8,
    colour: [0, 1, 0.5],
    mask: rectangle(0.2, 0.2, 0.4, 0.4),
    cutOut: true,
  };
  const picture = await render(lab, patch, venueOf([{ corners: FULL }, top]));
  const half = 0.5 ** (1 / GAMMA);
  const places = [
    [-0.8, 0],
    [0.3, -0.2],
    [-0.25, 0],
    [0.3, 0.3],
  ];
  expect(places.map((place) => pixelAt(picture, place))).toBeNear(
    [
      [1, 0, 0],
      [0, 0.8, 0.4],
      [1 - half, 0.8 * half, 0.4 * half],
      [1, 0, 0],
    ],
    0.01,
  );
  expect((await lab.status()).passes).toHaveLength(2);
});

test('six surfaces that lie on one another still show the topmost', SLOW, async ({ lab }) => {
  const stack = Array.from({ length: 6 }, (_, at) => ({
    corners: rectangle(-1, -1, 1 - at / 4, 1),
    brightness: (at + 1) / 6,
  }));
  const picture = await render(lab, WHITE, venueOf(stack));
  expect(stack.map((_, at) => pixelAt(picture, [0.9 - at / 4, 0])[0])).toBeNear(
    stack.map(({ brightness }) => brightness),
    0.005,
  );
});

test('a surface whose screen is missing shows the first, which is the one of the lowest order', async ({ lab }) => {
  const nodes = {
    a: glsl('vec4(1.0)'),
    b: glsl('vec4(0.0, 1.0, 0.0, 1.0)'),
    added: { ...screen('a'), params: { order: 1 } },
    old: screen('b'),
    plain: node('output/screen', { source: '#0000ff' }),
  };
  const surfaces = ['', 'Floor', 'added', 'plain'].map((name, at) => ({
    screen: name,
    corners: rectangle(at / 2 - 1, -1, at / 2 - 0.5, 1),
  }));
  const picture = await render(lab, patchOf(nodes), venueOf(surfaces));
  expect([-0.75, -0.25, 0.25, 0.75].map((x) => pixelAt(picture, [x, 0]))).toEqual([
    [0, 1, 0],
    [0, 1, 0],
    [1, 1, 1],
    [0, 0, 1],
  ]);
  await lab.set('plain', { source: '#ff0000' });
  await lab.edit((patch) => (patch.nodes.added.label = 'Floor'));
  await lab.step();
  const edited = await lab.screen();
  expect([-0.25, 0.25, 0.75].map((x) => pixelAt(edited, [x, 0]))).toEqual([
    [1, 1, 1],
    [0, 1, 0],
    [1, 0, 0],
  ]);
});

test('two screens of one simulation run it once', async ({ lab }) => {
  const nodes = {
    life: node('generator/life'),
    invert: node('colour/invert', {}, { source: 'life' }),
    screen: screen('life'),
    other: screen('invert'),
  };
  const passesOf = async (surfaces) => {
    await render(lab, patchOf(nodes), venueOf(surfaces));
    return (await lab.status()).passes.map(({ reason }) => reason);
  };
  const one = await passesOf([{ screen: 'screen' }]);
  expect(one).toContain('state');
  expect(await passesOf([{ screen: 'screen' }, { screen: 'other' }])).toEqual([...one, 'output']);
});

test('corners, mask and soft edges look the same in the screen’s own pass and among other surfaces', async ({
  lab,
}) => {
  const surface = {
    corners: [
      [-1.1, -1.2],
      [1.3, -1.05],
      [1.05, 1.1],
      [-1.2, 1.3],
    ],
    mask: [
      [-0.7, -0.6],
      [0.8, -0.7],
      [0.1, 0],
      [0.6, 0.9],
      [-0.9, 0.5],
    ],
    feather: 0.1,
    edges: [0.3, 0.1, 0, 0.4],
  };
  const own = await render(lab, RAMPS, venueOf([surface]));
  expect(own.mean(2)).toBeGreaterThan(0.2);
  expect((await render(lab, RAMPS, venueOf([{ ...surface, screen: 'screen' }]))).maxDifference(own)).toBeLessThan(
    1.1 / 255,
  );
});

test('a patch that another holds is whole in space on a surface in the field', SLOW, async ({ lab }) => {
  const held = { type: 'set/patch', nodes: POSITIONS.nodes, sections: { stage: POSITIONS.stage } };
  const direct = await render(lab, POSITIONS, venueOf(BOX));
  const picture = await render(lab, patchOf({ held, screen: screen('held') }), venueOf(BOX), 0, { frames: 4 });
  expect(picture.maxDifference(direct)).toBeLessThan(1.1 / 255);
});

test('`render` takes a display or a screen by name, and refuses what it cannot find', SLOW, () => {
  const path = (name, content) => {
    if (content)
      writeFileSync(test.info().outputPath(name), typeof content === 'string' ? content : JSON.stringify(content));
    return test.info().outputPath(name);
  };
  const nodes = {
    screen: node('output/screen', { source: '#ff0000' }),
    side: { ...node('output/screen', { source: '#0000ff' }), label: 'Side' },
  };
  const patch = path('patch.json', patchOf(nodes));
  const given = venueOf(
    { name: 'Left' },
    { name: 'Right', size: [64, 48], surfaces: [{ screen: 'Side', corners: rectangle(0, -1, 1, 1) }] },
  );
  const venue = path('venue.json', given);
  const run = (...args) =>
    spawnSync(process.execPath, ['bin/fieldwork.js', 'render', patch, '--out', path('out.png'), ...args], {
      encoding: 'utf8',
      env: { ...process.env, FORCE_COLOR: undefined },
    });
  const rendered = (...args) => {
    expect(run(...args)).toMatchObject({ status: 0, stderr: '' });
    const { width, height, data } = PNG.sync.read(readFileSync(path('out.png')));
    return [width, height, ...data.subarray(0, 3), ...data.subarray(-4, -1)];
  };
  expect(rendered('--venue', venue, '--display', 'right')).toEqual([64, 48, 0, 0, 0, 0, 0, 255]);
  expect(rendered('--screen', 'side')).toEqual([400, 200, 0, 0, 255, 0, 0, 255]);
  for (const [args, status, message] of [
    [['--venue', venue], 1, 'has several displays, so name one. It has "Left", "Right".'],
    [['--venue', venue, '--display', 'Top'], 1, 'has no display "Top"'],
    [['--venue', path('cut.json', JSON.stringify(given).slice(0, 90))], 1, 'cut.json is cut short'],
    [['--venue', patch], 1, 'is not a Fieldwork venue'],
    [['--screen', 'Floor'], 1, 'has no screen "Floor". It has "screen", "Side".'],
    [['--display', 'Left'], 2, '--display needs --venue'],
  ])
    expect(run(...args)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});
