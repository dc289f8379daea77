// Projectors on a flat wall at z = 0, and a poor camera that watches them. Lengths are in metres.
import Alea from 'alea';
import { mat4, vec3 } from 'gl-matrix';
import {
  PATTERNS,
  PATTERN_MILLISECONDS,
  SAMPLES_PER_PATTERN,
  TRAILING_PATTERNS,
  dotsOn,
  isLit,
} from '../../../src/features/venue/alignment/patterns';

/** A pinhole. Its picture runs from -1 to 1 both ways, and `shift` moves its lens up. */
export function device({ at, towards, focal, size, roll = 0, shift = 0, bulge = 0 }) {
  const view = mat4.lookAt([], at, towards, [Math.sin(roll), Math.cos(roll), 0]);
  const world = mat4.invert([], view);
  const aspect = size[0] / size[1];
  return {
    size,
    toWall([x, y]) {
      const stretch = 1 + (bulge * (x * x * aspect * aspect + y * y)) / (1 + aspect * aspect);
      const [farX, farY, farZ] = vec3.transformMat4(
        [],
        [(stretch * x * aspect) / focal, (stretch * y + shift) / focal, -1],
        world,
      );
      const along = at[2] / (at[2] - farZ);
      return [at[0] + along * (farX - at[0]), at[1] + along * (farY - at[1])];
    },
    /** For a device without a bulge. */
    fromWall(point) {
      const [x, y, z] = vec3.transformMat4([], [...point, 0], view);
      return [(focal * x) / -z / aspect, (focal * y) / -z - shift];
    },
  };
}

/** Three that overlap in a row, each a little askew. */
export function threeProjectors(seed) {
  const random = Alea(seed);
  const jitter = (most) => most * (2 * random() - 1);
  return [-2.3, 0, 2.3].map((x) =>
    device({
      at: [0.7 * x + jitter(0.2), -0.7 + jitter(0.1), 4.5],
      towards: [x + jitter(0.05), -0.6 + jitter(0.08), 0],
      roll: jitter(0.03),
      focal: 5.2,
      shift: 0.7,
      size: [1920, 1080],
    }),
  );
}

export function sideCamera(size = [960, 540]) {
  return device({ at: [-1.6, 0.9, 6.6], towards: [-0.3, 0, 0], roll: 0.06, focal: 2.35, bulge: 0.08, size });
}

function blurred(values, width, sigma) {
  const taps = Array.from({ length: 2 * Math.ceil(2.5 * sigma) + 1 }, (_, at) => at - Math.ceil(2.5 * sigma));
  const weights = taps.map((tap) => Math.exp(-((tap / sigma) ** 2) / 2));
  const total = weights.reduce((sum, weight) => sum + weight);
  const along = (from, step) =>
    from.map(
      (_, at) => taps.reduce((sum, tap, index) => sum + weights[index] * (from[at + step * tap] ?? 0), 0) / total,
    );
  return along(along(values, 1), width);
}

/** What the camera records while one projector shows its patterns. `wallOf` may bend the wall, as the camera sees it. */
export function record(
  projector,
  camera,
  {
    seed = 1,
    delay = 200,
    noise = 4,
    roomLight = 0.3,
    blur = 1.3,
    walks = true,
    power = 1,
    wallOf = (point) => point,
  } = {},
) {
  const [width, height] = camera.size;
  const random = Alea(seed);
  const { places, radius } = dotsOn(projector.size);
  const columns = places.filter(([, y]) => y === places[0][1]).length;
  const rows = places.length / columns;
  const dotAt = new Int16Array(width * height).fill(-1);
  const room = new Float32Array(width * height);
  const paint = new Float32Array(width * height);
  let cover = new Float32Array(width * height);
  const wallAt = (x, y) => wallOf(camera.toWall([(2 * x) / width - 1, 1 - (2 * y) / height]));
  for (let pixel = 0; pixel < room.length; pixel++) {
    const x = pixel % width;
    const y = Math.floor(pixel / width);
    const wall = wallAt(x + 0.5, y + 0.5);
    const [u, v] = projector.fromWall(wall);
    paint[pixel] = 0.8 + 0.08 * Math.sin(3 * wall[0]) * Math.cos(2.3 * wall[1]);
    room[pixel] = roomLight * paint[pixel] * (1 + 0.5 * Math.sin(0.6 * wall[0] + wall[1]));
    if (Math.max(Math.abs(u), Math.abs(v)) >= 1) continue;
    const dot = (dotAt[pixel] = Math.floor(((v + 1) * rows) / 2) * columns + Math.floor(((u + 1) * columns) / 2));
    for (let sample = 0; sample < 9; sample++) {
      const [across, up] = projector.fromWall(
        wallAt(x + ((sample % 3) + 0.5) / 3, y + (Math.floor(sample / 3) + 0.5) / 3),
      );
      const away =
        Math.hypot((across - places[dot][0]) * projector.size[0], (up - places[dot][1]) * projector.size[1]) / 2;
      // The picture is dimmer towards its corners.
      if (away < radius) cover[pixel] += (power * paint[pixel] * (1 - 0.2 * (u * u + v * v))) / 9;
    }
  }
  cover = blurred(cover, width, blur);
  const grain = Float32Array.from(
    { length: 65_521 },
    () => noise * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random()),
  );
  const encoded = Float32Array.from({ length: 4096 }, (_, level) => 255 * (level / 4095) ** (1 / 2.2));
  const frames = Array.from({ length: (PATTERNS + TRAILING_PATTERNS) * SAMPLES_PER_PATTERN }, (_, index) => {
    // It gives 30 pictures a second, each exposed for 25 ms, and its exposure hunts.
    const time =
      Math.floor((((index + 0.5) * PATTERN_MILLISECONDS) / SAMPLES_PER_PATTERN + 10 * random()) / 33.3) * 33.3 - delay;
    const gain =
      (0.7 + 0.12 * Math.sin(time / 900) + 0.25 * Math.exp(-Math.max(0, time) / 600)) /
      Math.max(0.3, roomLight + power);
    const lit = places.map((__, dot) =>
      [0, 12, 24].reduce(
        (sum, ago) => sum + (time >= ago && isLit(dot, Math.floor((time - ago) / PATTERN_MILLISECONDS))) / 3,
        0,
      ),
    );
    // Someone in a striped coat crosses the whole picture in 8 s, and comes back. Their shadow falls beside them.
    const walker = walks ? width * Math.abs((((time + 2000 * seed) / 8000) % 2) - 1) : -width;
    const frame = new Uint8Array(width * height);
    let at = Math.floor(random() * grain.length);
    for (let y = 0, pixel = 0; y < height; y++)
      for (let x = 0; x < width; x++, pixel++) {
        const offset = y > 0.3 * height ? (x - walker) / width : 1;
        let light =
          room[pixel] + (dotAt[pixel] < 0 || (offset > 0 && offset < 0.08) ? 0 : lit[dotAt[pixel]] * cover[pixel]);
        if (Math.abs(offset) < 0.04) light = (roomLight + 0.3 * power) * ((y >> 4) & 1 ? 1.2 : 0.1);
        frame[pixel] = Math.max(
          0,
          Math.min(255, encoded[Math.min(4095, (4095 * gain * light) | 0)] + grain[at++ % grain.length] + 0.5),
        );
      }
    return frame;
  });
  return { size: camera.size, frames };
}
