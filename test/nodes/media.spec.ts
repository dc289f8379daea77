import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from '../support/lab';

/** Red and green above blue and half-transparent white. */
function quarters(side) {
  const png = new PNG({ width: side, height: side });
  const colours = [
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
    [255, 255, 255, 128],
  ];
  for (let at = 0; at < side * side; at++)
    png.data.set(colours[Number(at % side >= side / 2) + 2 * Number(at >= (side * side) / 2)], 4 * at);
  return PNG.sync.write(png);
}

/** Two seconds at 30 frames a second. The lower half of each frame is its number, in eight bars from the lowest bit. */
const counter = readFileSync(new URL('../fixtures/counter.webm', import.meta.url));

const assets = {
  'quarters.png': quarters(16),
  'wide.svg': Buffer.from(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 1"><path d="M0 0h4v1H0z" fill="#808080"/></svg>',
  ),
  'counter.webm': counter,
  'cut.webm': counter.subarray(0, 100),
  'notes.txt': Buffer.from('Not a picture.'),
};

const RED = [1, 0, 0, 1];
const GREEN = [0, 1, 0, 1];
const BLUE = [0, 0, 1, 1];
const NOTHING = [0, 0, 0, 0];

const show = (lab, type, params, options = {}) =>
  lab.picture({ media: { type, params } }, 'media.out', { assets, ...options });

async function after(lab, steps) {
  await lab.step(steps);
  return lab.read();
}

test('an image is upright and whole, with its transparency', async ({ lab }) => {
  const picture = await show(lab, 'input/image', { file: 'quarters.png' });
  expect([picture.at(-0.5, 0.5), picture.at(0.5, 0.5), picture.at(-0.5, -0.5)]).toBeNear([RED, GREEN, BLUE]);
  expect([picture.at(0.5, -0.5), picture.at(1.5, 0.5)]).toBeNear([[1, 1, 1, 0.5], NOTHING], 0.01);
  await lab.set('media', { fit: 'cover' });
  expect((await after(lab, 1)).at(1.5, 0.5)).toBeNear(GREEN);
});

test('an image follows its file to one of another shape, and to none', async ({ lab }) => {
  await show(lab, 'input/image', { file: 'quarters.png' });
  await lab.set('media', { file: 'wide.svg' });
  const wide = await after(lab, 1);
  expect([wide.at(1.8, 0.4), wide.at(0, 0.6)]).toBeNear([[0.502, 0.502, 0.502, 1], NOTHING]);
  await lab.set('media', { file: '' });
  expect((await after(lab, 1)).mean(3)).toBe(0);
  expect(await lab.call('notice', 'media')).toEqual({ severity: 'info', message: 'Choose an image file.' });
});

for (const [type, good, file, message] of [
  ['input/image', 'quarters.png', 'notes.txt', '"notes.txt" is damaged, or is not an image'],
  ['input/image', 'quarters.png', 'lost.png', 'no asset lost.png'],
  ['input/video', 'counter.webm', 'cut.webm', '"cut.webm" is damaged, or is not a video'],
  ['input/video', 'counter.webm', 'lost.webm', 'no asset lost.webm'],
]) {
  test(`${file} is a message on ${type}, until a good file is chosen`, async ({ lab }) => {
    await show(lab, type, { file: good });
    await lab.set('media', { file });
    expect((await after(lab, 1)).mean(3)).toBe(0);
    expect((await lab.status()).diagnostics).toEqual([
      { node: 'media', severity: 'error', message: expect.stringContaining(message) },
    ]);
    await lab.set('media', { file: good });
    expect((await after(lab, 1)).at(-0.5, 0.5)).toBeNear(RED, 0.03);
    expect((await lab.status()).diagnostics).toEqual([]);
  });
}

test('a missing file appears once it is supplied, with no edit', async ({ lab }) => {
  await show(lab, 'input/image', { file: 'late.png' }, { faulty: true });
  await lab.call('provide', 'late.png', assets['quarters.png'].toString('base64'));
  await expect.poll(async () => (await after(lab, 1)).at(-0.5, 0.5)).toEqual(RED);
  expect((await lab.status()).diagnostics).toEqual([]);
});

function frameNumber(picture) {
  if (picture.at(0, 0)[3] === 0) return undefined;
  return [0, 1, 2, 3, 4, 5].reduce((sum, bit) => sum + (Math.round(picture.pixel(8 * bit + 4, 6)[1]) << bit), 0);
}

const play = async (lab, params, options?) =>
  frameNumber(await show(lab, 'input/video', { file: 'counter.webm', fit: 'stretch', ...params }, options));

/** The frame shown after each further step, and how often the video ended meanwhile. */
async function follow(lab, steps) {
  const seen = { frames: [], ends: 0 };
  for (let step = 0; step < steps; step++) {
    seen.frames.push(frameNumber(await after(lab, 1)));
    seen.ends += (await lab.call('results', 'media')).ended.length;
  }
  return seen;
}

test('a video plays in step with the clock, and pauses', async ({ lab }) => {
  expect(await play(lab, {})).toBe(0);
  expect(await follow(lab, 5)).toEqual({ frames: [0, 1, 1, 2, 2], ends: 0 });
  await lab.set('media', { playing: false });
  expect((await follow(lab, 4)).frames).toEqual([3, 3, 3, 3]);
  await lab.set('media', { playing: true, speed: 4 });
  expect((await follow(lab, 3)).frames).toEqual([3, 5, 7]);
});

test('a video loops, either way, or rests at its end', async ({ lab }) => {
  expect(await play(lab, { position: 1.9, speed: 2 })).toBe(57);
  expect(await follow(lab, 5)).toEqual({ frames: [58, 59, 0, 1, 2], ends: 1 });
  await play(lab, { position: 0.05, speed: -2 });
  expect(await follow(lab, 3)).toEqual({ frames: [0, 59, 58], ends: 1 });
  await play(lab, { position: 1.9, speed: 2, loop: false });
  expect(await follow(lab, 5)).toEqual({ frames: [58, 59, 59, 59, 59], ends: 1 });
});

test('a video seeks and scrubs', async ({ lab }) => {
  await play(lab, { playing: false });
  await lab.set('media', { position: 1.5 });
  expect((await follow(lab, 1)).frames).toEqual([0]);
  await lab.fire('media', 'seek');
  expect((await follow(lab, 1)).frames).toEqual([45]);
  expect(await lab.call('results', 'media')).toMatchObject({ position: 1.5, progress: 0.75 });
  for (const [scrub, frame] of [
    [0.25, 15],
    [1, 59],
    [0, 0],
  ]) {
    await lab.set('media', { scrub });
    expect(await follow(lab, 1)).toEqual({ frames: [frame], ends: 0 });
  }
});

test('a live video plays by itself, and comes to rest on the exact frame', async ({ lab }) => {
  const now = async () => (await follow(lab, 1)).frames[0];
  await play(lab, {}, { live: true });
  const withoutStepping = async () => {
    await lab.call('play', 1, Infinity);
    return frameNumber(await lab.read()) ?? 0;
  };
  await expect.poll(withoutStepping).toBeGreaterThan(2);
  await lab.set('media', { playing: false, position: 1.5 });
  await lab.fire('media', 'seek');
  await expect.poll(now).toBe(45);
  expect((await follow(lab, 3)).frames).toEqual([45, 45, 45]);
});

/** The box around the ink, in field units. */
function inked(picture, within = (_y) => true) {
  const places = [...picture.channel(3).entries()]
    .filter(([, alpha]) => alpha > 0.5)
    .map(([at]) => picture.position(at % picture.width, Math.floor(at / picture.width)))
    .filter(([, y]) => within(y));
  const [xs, ys] = [0, 1].map((axis) => places.map((place) => place[axis]));
  return { left: Math.min(...xs), right: Math.max(...xs), bottom: Math.min(...ys), top: Math.max(...ys) };
}

const write = (lab, params) => show(lab, 'input/text', params, { stage: [256, 128] });

test('text is upright, in its colour, size and place', async ({ lab }) => {
  const picture = await write(lab, { text: 'L', size: 1, centre: [1, 0.25], colour: '#ff0000' });
  const { left, right, bottom, top } = inked(picture);
  // The capitals of Inter are 0.73 of its size.
  expect(top - bottom).toBeNear(0.73, 0.03);
  expect([(left + right) / 2, (top + bottom) / 2]).toBeNear([1, 0.25], 0.1);
  expect([picture.at(left + 0.04, top - 0.04), picture.at(right - 0.04, bottom + 0.04)]).toBeNear([RED, RED]);
  expect(picture.at(right - 0.04, top - 0.04)[3]).toBe(0);
});

test('text follows its words, weight and alignment', async ({ lab }) => {
  const lines = (picture) => [inked(picture, (y) => y > 0), inked(picture, (y) => y < 0)];
  await write(lab, { text: 'H' });
  await lab.set('media', { text: 'HHHH\nH', align: 'left' });
  const bold = await after(lab, 1);
  const [long, short] = lines(bold);
  expect(short.left).toBeNear(long.left, 0.02);
  expect(long.right - short.right).toBeGreaterThan(1);
  await lab.set('media', { align: 'right' });
  expect(lines(await after(lab, 1))[1].right).toBeNear(long.right, 0.02);
  await lab.set('media', { weight: 200 });
  expect((await after(lab, 1)).mean(3)).toBeLessThan(0.6 * bold.mean(3));
  await lab.set('media', { text: '' });
  expect((await after(lab, 1)).mean(3)).toBe(0);
});

/** Stands in for the browser's picker, with a green canvas as the screen. */
function mockPicker(lab, refuses) {
  return lab.page.evaluate((refusing) => {
    window.picker = { asked: 0 };
    navigator.mediaDevices.getDisplayMedia = async () => {
      window.picker.asked++;
      if (refusing) throw new DOMException('Permission denied', 'NotAllowedError');
      const context = document.createElement('canvas').getContext('2d');
      const stream = context.canvas.captureStream();
      const [track] = stream.getTracks();
      context.fillStyle = '#0f0';
      const paint = () => {
        context.fillRect(0, 0, 300, 150);
        if (track.readyState === 'live') setTimeout(paint, 50);
      };
      paint();
      window.picker.track = track;
      return stream;
    };
  }, refuses);
}

const clickNotice = (lab) => lab.page.evaluate(() => window.lab.notice('media').action.run());
const picker = (lab) => lab.page.evaluate(() => [window.picker.asked, window.picker.track?.readyState]);

test('a screen is asked for only on a click, and let go on another or with its node', async ({ lab }) => {
  await mockPicker(lab, false);
  expect((await show(lab, 'input/screen-capture', {}, { frames: 3 })).mean(3)).toBe(0);
  expect(await picker(lab)).toEqual([0, undefined]);
  await clickNotice(lab);
  await expect.poll(async () => (await after(lab, 1)).at(0, 0)).toBeNear(GREEN, 0.03);
  await clickNotice(lab);
  expect(await picker(lab)).toEqual([1, 'ended']);
  expect((await after(lab, 1)).at(0, 0)).toBeNear(GREEN, 0.03);
  await clickNotice(lab);
  expect(await picker(lab)).toEqual([2, 'live']);
  await lab.edit(({ nodes }) => (nodes.media.type = 'input/text'));
  expect(await picker(lab)).toEqual([2, 'ended']);
});

test('a refused screen is a message, with a way to ask again', async ({ lab }) => {
  await mockPicker(lab, true);
  await show(lab, 'input/screen-capture', {});
  await clickNotice(lab);
  expect(await lab.call('notice', 'media')).toMatchObject({
    severity: 'error',
    message: 'Sharing was cancelled or refused.',
    action: { label: 'Choose a screen' },
  });
});
