// Four octaves of our gradient noise at each LED, to bytes, in the fastest JavaScript that we can write. Whatever depends
// only on the layout is worked out beforehand, and a frame allocates nothing.
const X = 0x9e3779b1 | 0;
const Y = 0x85ebca77 | 0;
const Z = 0xc2b2ae3d | 0;
const OCTAVES = 4;
/** The table of gamma has this many entries for each unit of the sum of the octaves, from -2 to 2. */
const STEPS = 4096;

function hash(key) {
  key = Math.imul(key ^ (key >>> 16), 0x7feb352d);
  key = Math.imul(key ^ (key >>> 15), 0x846ca68b);
  return key ^ (key >>> 16);
}

const ease = (t) => t * t * t * (t * (t * 6 - 15) + 10);

/** Sorts the LEDs by their cell of one octave's lattice, so that a cell's corners are looked up once for all in it. */
function octaveOf(places, index) {
  const cells = new Map();
  for (const [led, [x, y, z]] of places.entries()) {
    const skewed = [145 * x - 140 * y + 100 * z, 52 * x - 89 * y - 200 * z, 164 * x + 152 * y - 25 * z].map(
      (part) => part / 225 + 0.37,
    );
    const [cx, cy, cz] = skewed.map(Math.floor);
    const key = (Math.imul(cx, X) + Math.imul(cy, Y) + Math.imul(cz, Z) + hash(65536 * index)) | 0;
    const within = skewed.map((part) => part - Math.floor(part));
    if (!cells.has(key)) cells.set(key, []);
    cells.get(key).push({ led, numbers: [...within, ...within.map(ease)] });
  }
  const corners = [0, X, Y, X + Y, Z, X + Z, Y + Z, X + Y + Z];
  const members = [...cells.values()].flat();
  return {
    weight: 0.5 ** index,
    hashes: Int32Array.from([...cells.keys()].flatMap((key) => corners.map((stride) => hash((key + stride) | 0)))),
    counts: Int32Array.from(cells.values(), ({ length }) => length),
    leds: Int32Array.from(members, ({ led }) => led),
    numbers: Float64Array.from(members.flatMap(({ numbers }) => numbers)),
  };
}

/** For each corner of a cell: its slopes along x, y and z, and its height at the cell's origin. */
const planes = new Float64Array(32);

function addOctave({ weight, hashes, counts, leds, numbers }, swings, sums) {
  for (let cell = 0, at = 0; cell < counts.length; cell++) {
    for (let corner = 0; corner < 8; corner++) {
      const bits = hashes[8 * cell + corner];
      const x = (planes[4 * corner] = weight * swings[bits & 255]);
      const y = (planes[4 * corner + 1] = weight * swings[(bits >>> 8) & 255]);
      const z = (planes[4 * corner + 2] = weight * swings[(bits >>> 16) & 255]);
      planes[4 * corner + 3] =
        0.3 * weight * swings[bits >>> 24] - x * (corner & 1) - y * ((corner >> 1) & 1) - z * (corner >> 2);
    }
    for (const end = at + counts[cell]; at < end; at++) {
      const x = numbers[6 * at];
      const y = numbers[6 * at + 1];
      const z = numbers[6 * at + 2];
      const u = numbers[6 * at + 3];
      const v = numbers[6 * at + 4];
      const a = planes[0] * x + planes[1] * y + planes[2] * z + planes[3];
      const b = planes[4] * x + planes[5] * y + planes[6] * z + planes[7];
      const c = planes[8] * x + planes[9] * y + planes[10] * z + planes[11];
      const d = planes[12] * x + planes[13] * y + planes[14] * z + planes[15];
      const e = planes[16] * x + planes[17] * y + planes[18] * z + planes[19];
      const f = planes[20] * x + planes[21] * y + planes[22] * z + planes[23];
      const g = planes[24] * x + planes[25] * y + planes[26] * z + planes[27];
      const h = planes[28] * x + planes[29] * y + planes[30] * z + planes[31];
      const ab = a + (b - a) * u;
      const ef = e + (f - e) * u;
      const back = ab + (c + (d - c) * u - ab) * v;
      const front = ef + (g + (h - g) * u - ef) * v;
      sums[leds[at]] += back + (front - back) * numbers[6 * at + 5];
    }
  }
}

/** Returns a function that gives the bytes of a frame, for how far the noise is through its period, from 0 to 1. */
export function noiseByHand(positions, count) {
  let places = Array.from({ length: count }, (_, led) => [0, 1, 2].map((axis) => 2 * positions[4 * led + axis]));
  const octaves = Array.from({ length: OCTAVES }, (_, index) => {
    const octave = octaveOf(places, index);
    places = places.map(([x, y, z]) => [y, z, x].map((part) => 2 * part + 0.19));
    return octave;
  });
  const gamma = Uint8Array.from({ length: 4 * STEPS }, (_, step) => {
    const wide = (1.4 * ((step + 0.5) / STEPS - 2)) / Math.sqrt(85 / 64);
    return Math.round(255 * (0.5 + (0.5 * wide) / (1 + wide ** 4) ** 0.25) ** 2.2);
  });
  const swings = new Float64Array(256);
  const sums = new Float32Array(count);
  const bytes = new Uint8Array(3 * count);
  return (loop) => {
    const moment = (loop * 2 ** 24) << 8;
    for (let byte = 0; byte < 256; byte++) {
      const along = (((byte << 24) + Math.imul((byte & 31) + 16, moment) + 0x80000000) | 0) / 2 ** 32;
      swings[byte] = along * (8 - 16 * Math.abs(along));
    }
    sums.fill(2);
    for (const octave of octaves) addOctave(octave, swings, sums);
    for (let led = 0; led < count; led++)
      bytes[3 * led] = bytes[3 * led + 1] = bytes[3 * led + 2] = gamma[(sums[led] * STEPS) | 0];
    return bytes;
  };
}
