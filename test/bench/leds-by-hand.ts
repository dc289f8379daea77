// Four octaves of our gradient noise at each LED, to bytes, as a plain loop that allocates nothing.
const X = 0x9e3779b1 | 0;
const Y = 0x85ebca77 | 0;
const Z = 0xc2b2ae3d | 0;

function hash(key) {
  key = Math.imul(key ^ (key >>> 16), 0x7feb352d);
  key = Math.imul(key ^ (key >>> 15), 0x846ca68b);
  return key ^ (key >>> 16);
}

/** How far the noise is through its period, in 2^-32. */
let moment = 0;

function swing(byte) {
  const along = (((byte << 24) + Math.imul((byte & 31) + 16, moment) + 0x80000000) | 0) / 2 ** 32;
  return along * (8 - 16 * Math.abs(along));
}

function corner(key, x, y, z) {
  const bits = hash(key | 0);
  return (
    swing(bits & 255) * x + swing((bits >>> 8) & 255) * y + swing((bits >>> 16) & 255) * z + swing(bits >>> 24) * 0.3
  );
}

const mix = (a, b, share) => a + (b - a) * share;
const ease = (t) => t * t * t * (t * (t * 6 - 15) + 10);

function octave(px, py, pz, seed) {
  const sx = (145 * px - 140 * py + 100 * pz) / 225 + 0.37;
  const sy = (52 * px - 89 * py - 200 * pz) / 225 + 0.37;
  const sz = (164 * px + 152 * py - 25 * pz) / 225 + 0.37;
  const cx = Math.floor(sx),
    cy = Math.floor(sy),
    cz = Math.floor(sz);
  const x = sx - cx,
    y = sy - cy,
    z = sz - cz;
  const key = (Math.imul(cx, X) + Math.imul(cy, Y) + Math.imul(cz, Z) + seed) | 0;
  const u = ease(x),
    v = ease(y);
  const back = mix(
    mix(corner(key, x, y, z), corner(key + X, x - 1, y, z), u),
    mix(corner(key + Y, x, y - 1, z), corner(key + Y + X, x - 1, y - 1, z), u),
    v,
  );
  const front = mix(
    mix(corner(key + Z, x, y, z - 1), corner(key + Z + X, x - 1, y, z - 1), u),
    mix(corner(key + Z + Y, x, y - 1, z - 1), corner(key + Z + Y + X, x - 1, y - 1, z - 1), u),
    v,
  );
  return mix(back, front, ease(z));
}

/** `loop` is how far the noise is through its period, from 0 to 1. */
export function noiseToBytes(positions, bytes, loop) {
  moment = (loop * 2 ** 24) << 8;
  const seeds = Int32Array.from([0, 1, 2, 3], (index) => hash(65536 * index));
  for (let led = 0; led < bytes.length / 3; led++) {
    let x = 2 * positions[4 * led],
      y = 2 * positions[4 * led + 1],
      z = 2 * positions[4 * led + 2];
    let sum = 0;
    for (let index = 0, weight = 1; index < 4; index++, weight /= 2) {
      sum += weight * octave(x, y, z, seeds[index]);
      const first = x;
      x = 2 * y + 0.19;
      y = 2 * z + 0.19;
      z = 2 * first + 0.19;
    }
    const wide = (1.4 * sum) / Math.sqrt(85 / 64);
    const level = 0.5 + (0.5 * wide) / Math.sqrt(Math.sqrt(1 + wide * wide * wide * wide));
    bytes[3 * led] = bytes[3 * led + 1] = bytes[3 * led + 2] = Math.round(255 * level ** 2.2);
  }
}
