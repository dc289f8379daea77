import { expect, glsl, test } from '../support/lab';

const CORNERS = [
  [1, 1, 1],
  [-1, -1, 1],
  [1, -1, -1],
  [-1, 1, -1],
];

const range = (length) => Array.from({ length }, (_, index) => index);
const times = (a, factor) => a.map((part) => part * factor);
const plus = (...all) => all[0].map((_, axis) => all.reduce((sum, a) => sum + a[axis], 0));
const minus = (a, b) => plus(a, times(b, -1));
const dot = (a, b) => a.reduce((sum, part, axis) => sum + part * b[axis], 0);
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
const unit = (a) => times(a, 1 / Math.hypot(...a));
const blend = (corners, weights) => plus(...corners.map((corner, at) => times(corner, weights[at])));
const fade = (gap, width = 0.1) => 1 - 3 * Math.min(gap / width, 1) ** 2 + 2 * Math.min(gap / width, 1) ** 3;
const alphas = (colours) => colours.map((colour) => colour[3]);
const places = (colours) => colours.map((colour) => colour.slice(0, 3));

/** Weights of a triangle's corners, for places inside it. */
const INSIDE = [
  [1 / 3, 1 / 3, 1 / 3],
  [0.8, 0.1, 0.1],
  [0.1, 0.7, 0.2],
  [0.05, 0.35, 0.6],
];

function faceOf(index, size = 1) {
  const corners = CORNERS.filter((_, at) => at !== index).map((corner) => times(corner, size));
  const middle = blend(corners, INSIDE[0]);
  return { corners, middle, normal: unit(middle) };
}

/** The node over a source whose colour is its position, so that it gives where it looked, and its fade as alpha. */
const over = (type, params) => ({
  place: glsl('vec4(p, 1.0)'),
  it: { type, params, inputs: { source: 'place.out' } },
});

async function resample(lab, node, params) {
  await lab.set(node, params);
  await lab.step();
  const picture = await lab.read();
  return range(picture.width).map((index) => picture.pixel(index, 0));
}

test('near-plane is white on z = 0, and fades once to either side', async ({ lab }) => {
  const depths = [0, 0.025, -0.05, 0.1, -3];
  const points = depths.map((z) => [5, -2, z]);
  const colours = await lab.sample({ it: { type: 'space/near-plane' } }, 'it.out', points);
  expect(colours.map(([red, , , alpha]) => red * alpha)).toBeNear(depths.map((z) => fade(Math.abs(z))));
  expect(alphas(await resample(lab, 'it', { width: 0 }))).toEqual([1, 0, 0, 0, 0]);
});

test.describe('affine', () => {
  test('lands the paper’s plane on the tetrahedron’s face, at the same width', async ({ lab }) => {
    const nodes = {
      plane: { type: 'space/near-plane' },
      it: { type: 'space/affine', inputs: { source: 'plane.out' } },
    };
    const { corners, middle, normal } = faceOf(0);
    const on = [...corners, ...INSIDE.map((weights) => blend(corners, weights))];
    const beside = [0.05, -0.05, 0.11].map((gap) => plus(middle, times(normal, gap)));
    const elsewhere = [[0, 0, 0], CORNERS[0], ...[1, 2, 3].map((face) => faceOf(face).middle)];
    const lit = alphas(await lab.sample(nodes, 'it.out', [...on, ...beside, ...elsewhere]));
    expect(lit).toBeNear([on.map(() => 1), [0.5, 0.5, 0], elsewhere.map(() => 0)]);
  });

  test('carries any triangle to another, and what is above it stays above it', async ({ lab }) => {
    const params = {
      fromA: [0.3, -1, 2],
      fromB: [1, 0.5, 0],
      fromC: [-2, 0.1, 0.4],
      toA: [0.1, 0.2, 0.3],
      toB: [-0.4, 0.9, 0],
      toC: [0.5, 0.6, -3],
    };
    const around = (a, b, c) =>
      INSIDE.map((weights, at) =>
        plus(blend([a, b, c], weights), times(unit(cross(minus(b, a), minus(c, a))), 0.4 * (at - 1))),
      );
    const found = await lab.sample(over('space/affine', params), 'it.out', around(params.toA, params.toB, params.toC));
    expect(places(found)).toBeNear(around(params.fromA, params.fromB, params.fromC));
  });

  for (const [side, params] of [
    ['from', { fromC: [0, 0, 0] }],
    ['to', { toB: [-1, -1, 1] }],
  ]) {
    test(`reports a degenerate ${side} triangle, and hands its source through`, async ({ lab }) => {
      const found = await lab.sample(over('space/affine', params), 'it.out', [[0.1, 0.2, 0.3]], { faulty: true });
      expect(found).toBeNear([0.1, 0.2, 0.3, 1]);
      const message = expect.stringContaining(`${side}A, ${side}B and ${side}C lie on one line`);
      expect((await lab.status()).diagnostics).toContainEqual(expect.objectContaining({ node: 'it', message }));
    });
  }

  test('is found degenerate by the compiler, without running', async ({ lab }) => {
    const nodes = { white: glsl('vec4(1.0)'), idle: { type: 'space/affine', params: { toC: [0, -1, 0] } } };
    await lab.picture(nodes, 'white.out', { faulty: true });
    const message = expect.stringContaining('toA, toB and toC lie on one line');
    expect((await lab.status()).diagnostics).toMatchObject([{ node: 'idle', severity: 'error', message }]);
  });

  test('keeps its last good map while a wire flattens a triangle, and then recovers', async ({ lab }) => {
    const nodes = { ...over('space/affine'), corner: { type: 'value/vector', params: { x: 1, y: -1 } } };
    nodes.it.inputs.fromC = 'corner.out';
    expect(await lab.sample(nodes, 'it.out', [CORNERS[3]])).toBeNear([1, -1, 0, 1]);
    expect(await resample(lab, 'corner', { y: 1 })).toBeNear([1, -1, 0, 1]);
    expect((await lab.status()).diagnostics).toMatchObject([{ node: 'it', severity: 'error' }]);
    expect(await resample(lab, 'corner', { y: 0 })).toBeNear([1, 0, 0, 1]);
    expect((await lab.status()).diagnostics).toEqual([]);
  });
});

test.describe('fold', () => {
  for (const edge of ['1-2', '1-3', '1-4', '2-3', '2-4', '3-4']) {
    test(`lays the whole square over edge ${edge}, unbroken, on the tetrahedron and its dual`, async ({ lab }) => {
      const ends = edge.split('-').map((corner) => corner - 1);
      const others = range(4).filter((corner) => !ends.includes(corner));
      for (const size of [1, -0.6]) {
        const [a, b, c, d] = [...ends, ...others].map((corner) => times(CORNERS[corner], size));
        const halves = (...quad) =>
          [2, 3].flatMap((tip) => INSIDE.map((at) => blend([quad[0], quad[1], quad[tip]], at)));
        // Pairs on either side of the crease: on it, above it and below it.
        const crease = [1, 1.05, 0.93].flatMap((height) =>
          [1e-4, -1e-4].map((aside) => plus(times(blend([a, b], [0.3, 0.7]), height), times(minus(c, d), aside))),
        );
        const { middle, normal } = faceOf(others[0], size);
        const away = [plus(middle, times(normal, 0.05)), ...ends.map((end) => faceOf(end, size).middle), [0, 0, 0]];
        // In the plane of a face, but beyond its triangle.
        away.push(blend([a, b, c], [0.6, 0.6, -0.2]));
        const points = [a, b, c, d, ...halves(a, b, c, d), ...crease, ...away];
        const found = await lab.sample(over('space/fold', { edge, size }), 'it.out', points);

        const square = places(found.splice(0, 4));
        const named = square.map((corner) => corner.map((part) => Math.round(part)).join());
        expect(named.toSorted()).toEqual(['-1,-1,0', '-1,1,0', '1,-1,0', '1,1,0']);
        expect(plus(square[0], square[1])).toBeNear([0, 0, 0]);
        expect(found.splice(0, 8)).toBeNear(halves(...square).map((place) => [...place, 1]));
        for (const [left, right] of range(3).map(() => found.splice(0, 2))) {
          expect(left).toBeNear(right);
          expect(left[3]).toBeGreaterThan(0.3);
        }
        expect(alphas(found)).toBeNear([0.5, 0, 0, 0, 0]);
        const winding = ([p, q, r], towards) => Math.sign(dot(cross(minus(q, p), minus(r, p)), towards));
        expect(winding(square, [0, 0, 1])).toBe(winding([a, b, c], plus(a, b)));
      }
    });
  }
});

test.describe('face', () => {
  /** The axes of someone who stands upright outside a face. */
  function viewOf({ normal }) {
    const up = unit(minus([0, 1, 0], times(normal, normal[1])));
    return [cross(up, normal), up];
  }

  for (const size of [1, -0.5]) {
    test(`covers the chosen faces at size ${size}, upright, undistorted and unmirrored`, async ({ lab }) => {
      const faces = range(4).map((index) => faceOf(index, size));
      const pointsOn = ({ corners }) => INSIDE.map((weights) => blend(corners, weights));
      for (const face of ['1', '2', '3', '4', 'all']) {
        const found = await lab.sample(over('space/face', { face, size }), 'it.out', faces.flatMap(pointsOn));
        const expected = faces.flatMap((each, index) =>
          pointsOn(each).map((point) => {
            if (face !== 'all' && face - 1 !== index) return undefined;
            // The face's point just reaches the top or bottom of the stage.
            const reach = Math.hypot(...minus(each.corners[0], each.middle));
            return [...viewOf(each).map((axis) => dot(axis, minus(point, each.middle)) / reach), 0, 1];
          }),
        );
        expect(found.filter((_, at) => expected[at])).toBeNear(expected.filter(Boolean));
        expect(Math.max(0, ...alphas(found.filter((_, at) => !expected[at])))).toBeLessThan(0.5);
      }
    });
  }

  test('fades with the distance from its triangle', async ({ lab }) => {
    const { corners, middle, normal } = faceOf(0);
    const rims = [...corners, ...corners.map((corner) => blend([middle, corner], [1.5, -0.5]))];
    const points = rims.map((rim) => plus(rim, times(unit(minus(rim, middle)), 0.03), times(normal, -0.04)));
    expect(alphas(await lab.sample(over('space/face'), 'it.out', points))).toBeNear(points.map(() => 0.5));
  });

  test('contains the whole stage, with its corners on the face’s edges', async ({ lab }) => {
    for (const index of [0, 1]) {
      const { corners } = faceOf(index);
      const tip = corners.find(([, y]) => y === CORNERS[index][1]);
      const base = corners.filter((corner) => corner !== tip);
      // A rectangle twice as wide as tall, in an equilateral triangle, reaches this share of the way to its tip.
      const share = 1 / (1 + Math.sqrt(3));
      const points = base.flatMap((end, at) => [
        blend([end, tip], [1 - share, share]),
        blend([end, base[1 - at]], [1 - share / 2, share / 2]),
      ]);
      const params = { face: String(index + 1), fit: 'contain' };
      const [atTip, ...found] = await lab.sample(over('space/face', params), 'it.out', [tip, ...points]);
      expect(found.map((colour) => colour.map(Math.abs))).toBeNear(points.map(() => [2, 1, 0, 1]));
      expect(new Set(found.map(([x, y]) => `${x > 0} ${y > 0}`)).size).toBe(4);
      expect(atTip[3]).toBe(0);
    }
  });
});

test.describe('rotate', () => {
  for (const [behaviour, params, point, origin, startSeconds] of [
    ['turns z towards x about y', { angle: 90 }, [1, 0.5, 0], [0, 0.5, 1]],
    ['turns anticlockwise on the screen about z', { axis: [0, 0, 3], angle: 90 }, [0, 1, 0.5], [1, 0, 0.5]],
    ['cycles the axes about a diagonal', { axis: [1, 1, 1], angle: 120 }, [3, 1, 2], [1, 2, 3]],
    ['turns about its pivot', { angle: 180, pivot: [1, 0, 1] }, [0, 2, 0], [2, 2, 2]],
    ['goes round in ten seconds, even after a day', {}, [1, 0.5, 0], [0, 0.5, 1], 86_402.5],
    ['stays still with no axis', { axis: [0, 0, 0], angle: 70 }, [1, 2, 3], [1, 2, 3]],
  ]) {
    test(behaviour, async ({ lab }) => {
      expect(places(await lab.sample(over('space/rotate', params), 'it.out', [point], { startSeconds }))).toBeNear(
        origin,
      );
    });
  }
});

test.describe('life', () => {
  const life = (params) => ({ it: { type: 'generator/life', params: { speed: 60, ...params } } });
  const centres = (cells, z = 0) =>
    range(cells ** 2).map((at) => [...[at % cells, Math.floor(at / cells)].map((n) => (2 * n + 1) / cells - 1), z]);
  const reds = (colours) => colours.map(([red]) => red);
  const population = (board) => board.reduce((sum, alive) => sum + alive, 0);

  function moved(board, right, up) {
    const cells = Math.sqrt(board.length);
    const wrapped = (index) => (index + cells) % cells;
    return board.map((_, at) => board[wrapped(Math.floor(at / cells) - up) * cells + wrapped((at % cells) - right)]);
  }

  function after(board, generations) {
    if (generations === 0) return board;
    const around = plus(...[0, 1, 2, 3, 5, 6, 7, 8].map((at) => moved(board, (at % 3) - 1, Math.floor(at / 3) - 1)));
    const next = board.map((alive, at) => Number(around[at] === 3 || (alive === 1 && around[at] === 2)));
    return after(next, generations - 1);
  }

  /** The board at z = 0, on a square stage with a pixel for each cell. */
  const shown = async (lab) => [...(await lab.read()).channel(0)].map((red) => Math.round(red));
  async function begin(lab, params, options?) {
    await lab.picture(life(params), 'it.out', { stage: [params.cells, params.cells], ...options });
    return shown(lab);
  }

  test('equals Life on the CPU, across the wrap', async ({ lab }) => {
    const first = await begin(lab, { cells: 33, revive: false });
    expect(population(first) / first.length).toBeNear(0.35, 0.05);
    await lab.step(40);
    expect(await shown(lab)).toEqual(after(first, 40));
    expect(await shown(lab)).not.toEqual(after(first, 39));
  });

  test('is the same for a seed and after a reset, and starts again with a new start', async ({ lab }) => {
    const other = await begin(lab, { cells: 16 }, { seed: 2 });
    const first = await begin(lab, { cells: 16 }, { seed: 1 });
    expect(first).not.toEqual(other);
    await lab.step(3);
    await lab.fire('it', 'reset');
    await lab.step();
    expect(await shown(lab)).toEqual(first);
    await resample(lab, 'it', { start: 'acorn' });
    expect(population(await shown(lab))).toBe(7);
  });

  for (const [start, right, up] of [
    ['glider', 1, -1],
    ['spaceship', 2, 0],
  ]) {
    test(`moves a ${start} by (${right}, ${up}) in four generations, which take a second`, async ({ lab }) => {
      const first = await begin(lab, { cells: 16, start, speed: 4 });
      await lab.step(60);
      expect(await shown(lab)).toEqual(moved(first, right, up));
      expect(await shown(lab)).not.toEqual(first);
    });
  }

  for (const history of [9, 30]) {
    test(`lays ${history} generations of a glider along z, with the newest at the front`, async ({ lab }) => {
      const now = 20;
      const half = Math.floor(history / 2);
      const offsets = [0, -half, half];
      // A board of 8 has centres that are short to write, and the probe takes only so much text.
      const points = offsets.flatMap((offset) => centres(8, Number(((2 * offset) / history).toFixed(6))));
      const first = await lab.sample(life({ cells: 8, start: 'glider', history }), 'it.out', points);
      const board = reds(first.slice(0, 64)).map((red) => Math.round(red));
      expect(population(board)).toBe(5);
      await lab.step(now);
      expect([...(await lab.read()).channel(0)]).toBeNear(offsets.map((offset) => after(board, now + offset)));
    });
  }

  test('blends cells and scrolls between generations, unless it is not smooth', async ({ lab }) => {
    const aside = centres(9).map(([x, y]) => [x + 0.25 * (2 / 9), y - 0.4 * (2 / 9), 0]);
    const board = reds(await lab.sample(life({ smooth: 0 }), 'it.out', centres(9)));
    const blurred = (sharp) =>
      blend([sharp, moved(sharp, -1, 0), moved(sharp, 0, 1), moved(sharp, -1, 1)], [0.45, 0.15, 0.3, 0.1]);
    const found = await lab.sample(life({ speed: 6 }), 'it.out', aside, { frames: 4 });
    expect(reds(found)).toBeNear(blurred(blend([board, after(board, 1)], [0.7, 0.3])));
    expect(reds(await resample(lab, 'it', { smooth: 0 }))).toEqual(board);
  });

  test('revives a board that has died or settled, and only then', async ({ lab }) => {
    /** The board after a hundred generations, and two later. */
    async function late(params) {
      await lab.set('it', params);
      await lab.fire('it', 'reset');
      await lab.step(101);
      const board = await shown(lab);
      await lab.step(2);
      return [board, await shown(lab)];
    }
    await begin(lab, { cells: 9 });
    for (const params of [{ density: 0.8 }, { start: 'r-pentomino', density: 0.35 }]) {
      const [left, leftLater] = await late({ ...params, revive: false });
      expect(leftLater).toEqual(left);
      const [revived, revivedLater] = await late({ revive: true });
      expect(revivedLater).not.toEqual(revived);
    }
    expect(await late({ start: 'glider' })).toEqual(await late({ revive: false }));
  });
});

test('nothing gives a NaN at zero or extreme values', async ({ lab }) => {
  const points = [[0, 0, 0], CORNERS[0], [1e6, -1e6, 1e6], [1e-20, 0, 0]];
  const sizes = [0, 1e-30, -1e6].flatMap((size) => [0, 1e6].map((width) => ({ size, width })));
  for (const [nodes, settings] of [
    [over('space/fold'), sizes],
    [over('space/face', { face: 'all' }), sizes],
    [over('space/rotate'), [{ axis: [1e-30, 0, 0] }, { axis: [1e6, 1e6, 0], angle: 1e6, pivot: [1e6, 0, 0] }]],
    [over('space/affine'), [{ fromA: [1e5, 0, 0], toB: [-1, -0.9999, 1] }]],
    [{ it: { type: 'generator/life', params: { cells: 512, history: 1 } } }, [{ speed: 60, density: 0, smooth: 0 }]],
  ]) {
    await lab.sample(nodes, 'it.out', points);
    for (const params of settings) {
      expect((await resample(lab, 'it', params)).flat().every(Number.isFinite), JSON.stringify(params)).toBe(true);
    }
  }
});
