import { expect, glsl, test } from '../support/lab';

/** The palette's colours for these brightnesses. */
function colours(lab, params, tones, alpha = 1) {
  const it = { type: 'colour/palette', params, inputs: { source: 'x.out' } };
  const points = tones.map((tone) => [tone, 0]);
  return lab.sample({ x: glsl(`vec4(p.xxx, ${alpha})`), it }, 'it.out', points);
}

const rgba = (hex) => [...Buffer.from(hex.slice(1), 'hex')].map((byte) => byte / 255).concat(1);
const EVENLY = Array.from({ length: 129 }, (_, index) => index / 128);
const GREYS = { ramp: 'custom', colours: 2, colour1: '#000', colour2: '#fff' };

/** The sharpest change of slope in any channel, where a slope of 1 runs from black to white. */
function crease(ramp) {
  const bends = ramp.slice(2).flatMap((next, at) => next.map((value, i) => value - 2 * ramp[at + 1][i] + ramp[at][i]));
  return Math.max(...bends.map(Math.abs)) * 128;
}

for (const [ramp, ...stops] of [
  ['dusk', '#090a22', '#b0407c', '#fff3d6'],
  ['ember', '#050204', '#d23c14', '#fffbe6'],
  ['lagoon', '#020a1a', '#109298', '#f8fdec'],
  ['aurora', '#050414', '#217f9c', '#f4ffc0'],
  ['glacier', '#05070f', '#5888c2', '#ffffff'],
  ['neon', '#06021a', '#ea2fb4', '#c8fffa'],
  ['moss', '#060b09', '#62883a', '#fcf8e3'],
  ['patina', '#0a2838', '#ebe3c6', '#5c1a1e'],
  ['pearl', '#e9a2cf', '#9fe2d6', '#e9a2cf'],
  ['spectrum', '#e84670', '#34d6a0', '#e84670'],
]) {
  test(`${ramp} runs through its colours without a crease or clipping`, async ({ lab }) => {
    const seen = await colours(lab, { ramp }, EVENLY);
    expect([seen[0], seen[64], seen[128]]).toBeNear(stops.map(rgba));
    expect(crease(seen)).toBeLessThan(1);
    // Near its ends, a ramp may level off at full brightness.
    const clipped = seen.slice(9, -9).filter((colour) => colour.slice(0, 3).some((value) => value % 1 === 0));
    expect(clipped).toEqual([]);
  });
}

test('a custom ramp of any length meets each of its colours', async ({ lab }) => {
  const stops = ['#102040', '#ff0000', '#ffffff', '#00c080', '#000000'];
  const params = Object.fromEntries(stops.map((hex, at) => [`colour${at + 1}`, hex]));
  for (const length of [2, 3, 4, 5]) {
    const tones = Array.from({ length }, (_, at) => at / (length - 1));
    const seen = await colours(lab, { ...params, ramp: 'custom', colours: length }, tones);
    expect(seen).toBeNear(stops.slice(0, length).map(rgba));
  }
});

test('a custom ramp turns without a crease or an overshoot', async ({ lab }) => {
  // Straight lines through these would change slope by 4.
  const peak = await colours(lab, { ...GREYS, colours: 3, colour3: '#000' }, EVENLY);
  expect(crease(peak)).toBeLessThan(0.2);
  const shelf = await colours(lab, { ...GREYS, colours: 3, colour3: '#fff' }, EVENLY);
  expect(Math.max(...shelf.flat())).toBeNear(1);
});

test('a custom ramp stays bright between red and green, and takes no colour from a transparent end', async ({
  lab,
}) => {
  const [[red, green]] = await colours(lab, { ...GREYS, colour1: '#f00', colour2: '#0f0' }, [0.5]);
  expect(Math.min(red, green)).toBeGreaterThan(0.6);
  expect(await colours(lab, { ...GREYS, colour1: '#00f0', colour2: '#f00' }, [0.5], 0.5)).toBeNear([1, 0, 0, 0.25]);
});

test('scale, shift and edges place the tones on the ramp', async ({ lab }) => {
  const places = async (params, tones) => (await colours(lab, { ...GREYS, ...params }, tones)).map(([red]) => red);
  expect(await places({ scale: 2, shift: -0.25 }, [0, 0.25, 0.5, 1])).toBeNear([0, 0.25, 0.75, 1]);
  expect(await places({ edges: 'repeat' }, [-0.25, 0, 1, 1.25])).toBeNear([0.75, 0, 1, 0.25]);
  expect(await places({ edges: 'repeat', shift: 0.5 }, [0.25, 0.75])).toBeNear([0.75, 0.25]);
  expect(await places({ edges: 'mirror', shift: 1 }, [0, 1 / 3, 1, 4 / 3])).toBeNear([1, 0.75, 0, 0.25]);
});
