// A simulated hand-held camera that films LEDs, with room light, bloom, a shiny floor, noise and automatic exposure.
import Alea from 'alea';
import { cameraAt, isInSight } from './sculpture';

/** `levelsAt(milliseconds)` gives each LED's power, from 0 to 1. */
export function film(
  leds,
  bearing,
  levelsAt,
  { size = [1280, 720], from = 0, milliseconds = 5750, interval = 66.7, sway = 1, ...lens } = {},
) {
  const [width, height] = size;
  const random = Alea('film', bearing);
  const still = cameraAt(bearing, lens);
  // An LED points one way or another, and a hidden one may still show in the floor.
  const lights = leds.flatMap((at, led) => [
    ...(isInSight(at, still, random) ? [{ led, at, power: 1.2 + 5 * random() ** 2 }] : []),
    ...(at[1] < -0.8 && random() < 0.3 ? [{ led, at: [at[0], -2.2 - at[1], at[2]], power: 0.25 }] : []),
  ]);
  for (let lamp = 0; lamp < 40; lamp++) lights.push({ at: [0, 1, 2].map(() => 3 * random() - 1.5), power: 0.5 });
  const noise = Float32Array.from({ length: 65_521 }, () => 5 * (random() + random() - 1));
  const encoded = Float32Array.from({ length: 4097 }, (_, step) => 255 * (step / 4096) ** (1 / 2.2));
  const phases = Array.from({ length: 8 }, () => 7 * random());
  const pictures = [];
  let gain = 1;
  for (let time = from; time <= from + milliseconds; time += interval) {
    const wave = (axis) => sway * (Math.sin(time / 700 + phases[axis]) + 0.3 * Math.sin(time / 130 + phases[axis + 4]));
    const camera = cameraAt(bearing, {
      ...lens,
      pan: 0.6 * wave(0),
      tilt: 0.5 * wave(1),
      roll: 0.5 * wave(2),
      side: 0.006 * wave(3),
    });
    // The shutter is open for 16 ms, and may span a change.
    const opening = levelsAt(time - 8);
    const closing = levelsAt(time + 8);
    const light = new Float32Array(width * height);
    let total = 0;
    for (const { led, at, power } of lights) {
      const level = power * (led === undefined ? 1 : (opening[led] + closing[led]) / 2);
      const [u, v] = camera.see(at);
      const x = u * width - 0.5;
      const y = (v - 0.5) * width + height / 2 - 0.5;
      total += level / lights.length;
      if (level === 0 || x < 7 || y < 7 || x > width - 8 || y > height - 8) continue;
      for (let row = Math.round(y) - 6; row <= Math.round(y) + 6; row++) {
        for (let column = Math.round(x) - 6; column <= Math.round(x) + 6; column++) {
          const squared = (column - x) ** 2 + (row - y) ** 2;
          light[row * width + column] += level * (Math.exp(-squared / 1.6) + 0.015 * Math.exp(-squared / 14));
        }
      }
    }
    gain += 0.15 * (1 / (1 + 0.2 * total) - gain);
    const room = 0.04 * (1 + 0.1 * Math.sin(time / 31)) + 0.01 * total;
    const shift = (0.5 - camera.see([0, 0, 0])[0]) * width;
    const wall = Float32Array.from(
      { length: width },
      (_, x) => room * (1 + 0.6 * Math.sign(Math.sin((x + shift) / 70))),
    );
    const grey = new Uint8ClampedArray(light.length);
    const offset = Math.floor(random() * noise.length);
    for (let at = 0; at < grey.length; at++)
      grey[at] =
        encoded[Math.min(4096, Math.floor(4096 * gain * (light[at] + wall[at % width])))] +
        noise[(at + offset) % noise.length];
    pictures.push({ time, grey: new Uint8Array(grey.buffer) });
  }
  return { size, pictures, inSight: lights.filter(({ power }) => power > 1).map(({ led }) => led) };
}
