// Nodes that prepare and measure a camera's picture.
import { expect, glsl, test } from '../support/lab';

const through = (type, code, params = {}) => ({
  source: glsl(code),
  node: { type, params, inputs: { source: 'source.out' } },
});
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const ease = (share) => ((t) => t * t * (3 - 2 * t))(clamp(share, 0, 1));
const sum = (list) => list.reduce((total, value) => total + value, 0);
const cells = (width, height) =>
  Array.from({ length: width * height }, (_, at) => [at % width, Math.floor(at / width)]);

const ROOM = '(0.45 + 0.2 * sin(7.0 * p.xyx + 3.0 * p.yxy + vec3(0.0, 1.0, 2.0)))';
const figure = (x, room = ROOM) => `vec4(distance(p.xy, vec2(${x}, 0.0)) < 0.4 ? vec3(1.0, 0.9, 0.1) : ${room}, 1.0)`;
const background = (code, params = {}) => through('vision/background', code, { resolution: 'full', ...params });

test('background shows a figure that crosses a textured room, and nothing else', async ({ lab }) => {
  const mask = await lab.picture(background(figure('6.0 * t - 3.0')), 'node.out', { frames: 41 });
  const wrong = cells(64, 32).filter((cell) => {
    const [x, y] = mask.position(...cell);
    const outside = Math.hypot(x - 1, y) - 0.4;
    return Math.abs(outside) > 0.09 && Math.abs(mask.pixel(...cell)[0] - Number(outside < 0)) > 0.02;
  });
  expect(wrong).toEqual([]);
  await lab.edit(({ nodes }) => (nodes.probe.inputs.source = 'node.cutout'));
  await lab.step();
  const cutout = await lab.read();
  expect([cutout.at(1.1, 0), cutout.at(-1, 0)[3]]).toBeNear([1, 0.9, 0.1, 1, 0]);
});

test('background creeps towards the picture, and masks the difference, as the CPU does', async ({ lab }) => {
  const nodes = background('vec4(0.3 + float(t > 0.0) * 0.15 * (p.x + 2.0), 0.3, 0.3, 1.0)', { memory: 1, shadows: 0 });
  const mask = await lab.picture(nodes, 'node.out', { frames: 13 });
  const room = await lab.read('node.room');
  for (let column = 12; column < 63; column++) {
    const change = 0.15 * (mask.position(column, 0)[0] + 2);
    expect(room.pixel(column, 9)).toBeNear([0.3 + Math.min(change, 12 / 60), 0.3, 0.3, 1]);
    expect(mask.pixel(column, 9)[0]).toBeNear(ease((change - 12 / 60 - 0.14) / 0.08 + 0.5), 0.01);
  }
});

test('background soon forgets someone who was in its first picture, but holds to a capture', async ({ lab }) => {
  const nodes = background(`vec4(vec3(t < 0.1 && p.x < 0.0 ? 0.6 : 0.2), 1.0)`);
  const options = { stage: [16, 8], frames: 100 };
  expect((await lab.picture(nodes, 'node.out', options)).at(-1, 0)[0]).toBe(0);
  await lab.call('restart');
  await lab.fire('node', 'capture');
  await lab.step(100);
  expect((await lab.read()).at(-1, 0)[0]).toBeGreaterThan(0.8);
  await lab.fire('node', 'capture');
  await lab.step();
  expect((await lab.read()).mean()).toBe(0);
});

test('background overlooks a shadow, as far as it is told to', async ({ lab }) => {
  const nodes = background('vec4(vec3(0.9, 0.8, 0.7) * (t > 0.0 && p.x > 0.0 ? 0.72 : 1.0), 1.0)');
  expect((await lab.picture(nodes, 'node.out', { frames: 3 })).mean()).toBe(0);
  await lab.set('node', { shadows: 0 });
  await lab.step();
  expect((await lab.read()).mean()).toBeNear(0.5, 0.02);
});

test('background starts again when the whole scene changes, unless its memory is 0', async ({ lab }) => {
  const changed = async (memory) =>
    (
      await lab.picture(background(`vec4(${ROOM} + 0.3 * float(t > 0.0), 1.0)`, { memory }), 'node.out', { frames: 4 })
    ).mean();
  expect([await changed(20), await changed(0)]).toBeNear([0, 1]);
});

const texture = (place) =>
  `vec4(vec3(0.5 + 0.2 * sin(dot(${place}, vec2(11.0, 4.0))) + 0.2 * sin(dot(${place}, vec2(-5.0, 12.0)))), 1.0)`;

for (const [name, velocity, clock, tolerance] of [
  ['a slow pattern', [0.3, -0.15], 't', 0.01],
  ['a pattern that moves three of its pixels a frame', [-2, 2], 't', 0.02],
  ['a camera that gives a picture every second step', [0.6, 0.4], 'floor(30.0 * t + 0.01) / 30.0', 0.015],
  ['a still picture', [0, 0], 't', 1e-4],
]) {
  test(`optical-flow finds the velocity of ${name}`, async ({ lab }) => {
    const nodes = through('vision/optical-flow', texture(`p.xy - vec2(${velocity}) * ${clock}`), { smoothing: 0.01 });
    await lab.picture(nodes, 'node.out', { stage: [16, 16], frames: 8 });
    for (let step = 0; step < 2; step++) {
      await lab.step();
      const flow = await lab.read();
      const found = cells(10, 10).map(([column, row]) => flow.pixel(column + 3, row + 3));
      expect(Math.max(...found.map(([x, y]) => Math.hypot(x - velocity[0], y - velocity[1])))).toBeLessThan(tolerance);
    }
  });
}

test('optical-flow takes a camera’s noise for stillness, unless it is told to heed faint detail', async ({ lab }) => {
  const noise = 'vec4(vec3(0.3 + 0.1 * fract(437.5 * sin(dot(vec3(p.xy, t), vec3(129.9, 782.3, 377.1))))), 1.0)';
  const options = { stage: [16, 16], frames: 12 };
  const speed = async (params) =>
    (await lab.picture(through('vision/optical-flow', noise, params), 'node.speed', options)).mean();
  expect(await speed({})).toBeLessThan(0.02);
  expect(await speed({ quiet: 0.0005 })).toBeGreaterThan(0.1);
});

/** Reads a grid between its cells. */
function between(grid, x, y) {
  const corners = cells(2, 2).map(([dx, dy]) => [Math.floor(x) + dx, Math.floor(y) + dy]);
  return sum(corners.map(([u, v]) => (1 - Math.abs(u - x)) * (1 - Math.abs(v - y)) * grid(u, v)));
}

function table(valueAt) {
  const values = cells(16, 16).map((cell) => valueAt(...cell));
  return (x, y) => values[16 * y + x];
}

test('optical-flow blurs, solves and smooths as the CPU does', async ({ lab }) => {
  const nodes = through('vision/optical-flow', texture('0.4 * p.xy - vec2(0.3, 0.1) * t'), { rows: 16, gain: 2 });
  await lab.picture(nodes, 'node.speed', { stage: [16, 16], frames: 5 });
  const start = await lab.read('node.shift');
  const earlier = await lab.read('node.flow');
  await lab.step();
  const picture = (column, row, t) => {
    const x = 0.4 * ((column + 0.5) / 8 - 1) - 0.3 * t;
    const y = 0.4 * ((row + 0.5) / 8 - 1) - 0.1 * t;
    return 0.5 + 0.2 * Math.sin(11 * x + 4 * y) + 0.2 * Math.sin(12 * y - 5 * x);
  };
  // Six weights along each axis, each over two of the fine pixels.
  const tap = (at) => [(at - 5.5) / 4, [1, 3, 5, 5, 3, 1][at >> 1] / 36];
  const taps = cells(12, 12).map((cell) => cell.map(tap));
  const soft = (x, y, t) => sum(taps.map(([[dx, a], [dy, b]]) => a * b * picture(x + dx, y + dy, t)));
  const [present, past] = [5, 3].map((step) => table((x, y) => soft(x, y, step / 60)));
  const solve = (shifts, [cx, cy]) => {
    const [gx, gy] = shifts(cx, cy);
    const terms = cells(3, 3).map(([column, row]) => {
      const x = cx + 1.5 * (column - 1);
      const y = cy + 1.5 * (row - 1);
      const now = (dx, dy) => between(present, x + dx + gx / 2, y + dy + gy / 2);
      const then = (dx, dy) => between(past, x + dx - gx / 2, y + dy - gy / 2);
      const slope = (dx, dy) => (now(dx, dy) - now(-dx, -dy) + then(dx, dy) - then(-dx, -dy)) / 4;
      const sx = slope(1, 0);
      const sy = slope(0, 1);
      const rest = sx * gx + sy * gy - now(0, 0) + then(0, 0);
      const around = [0, 1].map((axis) => between((u, v) => shifts(u, v)[axis], x, y) / 9);
      return [sx * sx, sx * sy, sy * sy, sx * rest, sy * rest, ...around];
    });
    const [xx, b, yy, xt, yt, ax, ay] = terms[0].map((_, part) => sum(terms.map((term) => term[part])));
    const trust = (9e-4 * (xx + yy)) / (xx + yy + 9e-4 / 4);
    const a = xx + 9e-4;
    const c = yy + 9e-4;
    const u = xt + trust * ax;
    const v = yt + trust * ay;
    return [(c * u - b * v) / (a * c - b * b), (a * v - b * u) / (a * c - b * b)];
  };
  const shift = solve((...cell) => solve((x, y) => start.pixel(x, y), cell), [8, 7]);
  expect((await lab.read('node.shift')).pixel(8, 7).slice(0, 2)).toBeNear(shift, 0.005);
  const kept = Math.exp(-1 / 60 / 0.08);
  const flow = shift.map((part, axis) => (1 - kept) * part * (30 / 8) + kept * earlier.pixel(8, 7)[axis]);
  expect((await lab.read()).pixel(8, 7)[0]).toBeNear(2 * Math.hypot(...flow), 0.01);
});

/** Heckbert's mapping from the unit square to a quadrilateral: the node solves the opposite way. */
function homography([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const sx = x0 - x1 + x2 - x3;
  const sy = y0 - y1 + y2 - y3;
  const det = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (sx * (y3 - y2) - sy * (x3 - x2)) / det;
  const h = (sy * (x1 - x2) - sx * (y1 - y2)) / det;
  const axis = (a, b, d, u, v) => ((b - a + g * b) * u + (d - a + h * d) * v + a) / (g * u + h * v + 1);
  return (u, v) => [axis(x0, x1, x3, u, v), axis(y0, y1, y3, u, v)];
}

const UV = 'vec4(0.5 + 0.5 * p.xy / STAGE, 0.0, 1.0)';
const KEYSTONE = [
  [-0.8, -0.7],
  [0.9, -0.9],
  [0.4, 0.8],
  [-0.5, 0.5],
];
const pins = (corners) =>
  Object.fromEntries(
    ['bottomLeft', 'bottomRight', 'topRight', 'topLeft'].map((name, at) => [name, [...corners[at], 0]]),
  );

for (const [name, corners] of [
  ['a keystone', KEYSTONE],
  ['mirrored corners', KEYSTONE.map(([x, y]) => [-x, y])],
]) {
  test(`align crops a picture and pins it to ${name}, in perspective`, async ({ lab }) => {
    const crops = { cropLeft: 0.1, cropRight: 0.2, cropBottom: 0.3, cropTop: 0.05 };
    const inner = cells(4, 4).map((cell) => cell.map((part) => part / 3));
    const places = [...inner, [-0.1, 0.5], [1.1, 0.5], [0.5, -0.1], [0.5, 1.1]]
      .map(([u, v]) => homography(corners)(u, v))
      .map(([x, y]) => [2 * x, y]);
    const found = await lab.sample(through('vision/align', UV, { ...pins(corners), ...crops }), 'node.out', places);
    expect(found.slice(0, 16).map(([u, v]) => [u, v])).toBeNear(inner.map(([u, v]) => [0.1 + 0.7 * u, 0.3 + 0.65 * v]));
    // A corner covers a quarter of its pixel, a side half, and beyond them there is nothing.
    expect([0, 1, 5, 16, 17, 18, 19].map((at) => found[at][3])).toBeNear([0.25, 0.5, 1, 0, 0, 0, 0]);
  });
}

test('align changes nothing at first, and keeps its last good shape when its corners cross', async ({ lab }) => {
  const plain = await lab.picture({ source: glsl(UV) }, 'source.out');
  expect((await lab.picture(through('vision/align', UV), 'node.out')).maxDifference(plain)).toBeLessThan(1e-4);
  for (const [params, message] of [
    [{ topLeft: [1.2, 0, 0] }, 'corners cross'],
    [{ topLeft: [-1, 1, 0], cropLeft: 0.6, cropRight: 0.4 }, 'leave nothing'],
  ]) {
    await lab.set('node', params);
    await lab.step();
    expect((await lab.status()).diagnostics).toMatchObject([
      { node: 'node', message: expect.stringContaining(message) },
    ]);
    if (!params.cropLeft) expect((await lab.read()).maxDifference(plain)).toBeLessThan(1e-4);
  }
});

test('camera-mix mixes in the camera where the chosen channel is above the threshold', async ({ lab }) => {
  const weights = { brightness: [0.2126, 0.7152, 0.0722], red: [1, 0, 0], green: [0, 1, 0], blue: [0, 0, 1] };
  const colours = [
    [0.9, 0.1, 0.1],
    [0.1, 0.9, 0.1],
    [0.1, 0.1, 0.9],
    [0.45, 0.5, 0.55],
  ];
  for (const [channel, weight] of Object.entries(weights)) {
    const params = { channel, amount: 0.6, threshold: 0.5, softness: 0.2 };
    const node = { type: 'vision/camera-mix', params, inputs: { source: 'grey.out', camera: 'camera.out' } };
    const nodes = { grey: glsl('vec4(vec3(0.2), 1.0)'), camera: glsl('vec4(p, 1.0)'), node };
    const expected = colours.map((colour) => {
      const share = 0.6 * ease((sum(colour.map((part, at) => part * weight[at])) - 0.4) / 0.2);
      return [...colour.map((part) => 0.2 + share * (part - 0.2)), 1];
    });
    expect(await lab.sample(nodes, 'node.out', colours)).toBeNear(expected);
  }
});

/** A disc that moves right and vanishes after half a second. Its centre moves a shape, so that it is needed. */
const MEASURED = {
  ...through('vision/silhouette', 'vec4(vec3(t < 0.5 && distance(p.xy, vec2(2.0 * t - 1.0, 0.3)) < 0.41), 1.0)'),
  moved: { type: 'generator/constant', inputs: { colour: 'node.centre' } },
};

test('silhouette gives the centre, area and motion that the CPU counts, one exact frame later', async ({ lab }) => {
  const grid = cells(128, 64).map(([column, row]) => [(column + 0.5) / 32 - 2, (row + 0.5) / 32 - 1]);
  const within = ([x, y], step) => Math.hypot(x - (step / 30 - 1), y - 0.3) < 0.41;
  const lit = grid.filter((place) => within(place, 8));
  const [x, y] = [0, 1].map((axis) => sum(lit.map((place) => place[axis])) / lit.length);
  const motion = (15 * grid.filter((place) => within(place, 8) !== within(place, 4)).length) / grid.length;
  await lab.picture(MEASURED, 'moved.out');
  const first = await lab.call('results', 'node');
  await lab.step(9);
  const found = await lab.call('results', 'node');
  expect([found.centre, found.x, found.y, found.area]).toBeNear([x, y, 0, x, y, lit.length / grid.length]);
  expect([found.motion, found.present]).toBeNear([motion, true], 0.005);

  await lab.call('restart');
  await lab.step();
  expect(await lab.call('results', 'node')).toEqual(first);
  await lab.step(9);
  expect(await lab.call('results', 'node')).toEqual(found);
  await lab.step(30);
  const gone = await lab.call('results', 'node');
  expect([gone.x, gone.area, gone.motion, gone.present]).toBeNear([29 / 30 - 1, 0, 0, false], 0.005);
});

test('in live frames the silhouette’s values arrive without a read that waits', async ({ lab }) => {
  const watch = (method) =>
    lab.page.evaluate(async (name) => {
      const gl = window.lab.gpu.renderer.getContext();
      const real = Object.getPrototypeOf(gl);
      const fences = new Map();
      const seen = { reads: 0, waits: 0 };
      let written;
      const spies = {
        readPixels: (...args) => {
          written = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING);
          // The lab's own look at the screen is in bytes.
          if (!written && args[5] === gl.FLOAT) seen.waits++;
          if (written) real.readPixels.apply(gl, args);
        },
        fenceSync: (...args) => fences.set(written, real.fenceSync.apply(gl, args)).get(written),
        getBufferSubData: (...args) => {
          const fence = fences.get(gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING));
          seen[fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED ? 'reads' : 'waits']++;
          real.getBufferSubData.apply(gl, args);
        },
      };
      Object.assign(gl, spies);
      for (let round = 0; round < 3; round++) {
        // More frames at a stretch than there are buffers to read into.
        await window.lab[name](5, 60);
        const fence = real.fenceSync.call(gl, gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
        gl.flush();
        while (gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.SIGNALED)
          await new Promise((next) => setTimeout(next));
      }
      for (const spy of Object.keys(spies)) delete gl[spy];
      return seen;
    }, method);
  await lab.picture(MEASURED, 'moved.out', { frames: 0, live: true });
  expect(await watch('play')).toEqual({ reads: 2, waits: 0 });
  expect((await lab.call('results', 'node')).area).toBeNear((Math.PI * 0.41 ** 2) / 8, 0.002);
  expect((await watch('step')).waits).toBeGreaterThan(0);
});
