// A step of a flock, against ten times as many boids in ten times the room.
import { atMost, ours, profile, race } from './race';

/** Boids to a cubic field unit, which gives each about fourteen neighbours while they are evenly spread. */
const DENSITY = 1000;

function flockOf(count) {
  const half = Math.cbrt(count / DENSITY) / 2;
  // The stage is tiny, so that no fixed cost of drawing it flatters the ratio.
  return ours({
    format: 'fieldwork',
    version: 3,
    stage: [32, 32],
    nodes: {
      boids: { type: 'points/boids', params: { count, bounds: [half, half, half], viewDistance: 0.15, speed: 0.1 } },
      draw: { type: 'points/draw', inputs: { points: 'boids.out' } },
      screen: { type: 'output/screen', inputs: { source: 'draw.out' } },
    },
  });
}

export async function boids() {
  const few = await flockOf(1000);
  const many = await flockOf(10_000);
  const most = await flockOf(100_000);
  const ratio = await race({ few, many, most }, { rounds: 9, frames: 3 });
  await profile('10,000 boids', many, 3);
  await profile('100,000 boids', most, 3);
  return [
    atMost('boids: time at 10,000 / at 1,000', ratio('many', 'few'), 12),
    atMost('boids: time at 100,000 / at 10,000', ratio('most', 'many'), 12),
  ];
}
