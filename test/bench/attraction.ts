// A step of stars that attract one another, against ten times as many in the same disc.
import { atMost, ours, profile, race } from './race';

function discOf(count) {
  const birth = { count, rate: 0, burst: count, lifetime: 1000, radius: 1, speed: 0, swirl: 0.05 };
  // The stage is tiny, so that no fixed cost of drawing it flatters the ratio.
  return ours({
    format: 'fieldwork',
    version: 3,
    stage: [32, 32],
    nodes: {
      stars: { type: 'points/emitter', params: birth, inputs: { rules: 'mutual.out', trigger: 'start.started' } },
      start: { type: 'logic/timer' },
      mutual: { type: 'force/mutual', params: { strength: 0.01 }, inputs: { points: 'stars.out' } },
      draw: { type: 'points/draw', inputs: { points: 'stars.out' } },
      screen: { type: 'output/screen', inputs: { source: 'draw.out' } },
    },
  });
}

export async function attraction() {
  const many = await discOf(10_000);
  const most = await discOf(100_000);
  const ratio = await race({ many, most }, { rounds: 7, frames: 3 });
  await profile('100,000 stars', most, 3);
  return [atMost('attraction: time at 100,000 / at 10,000', ratio('most', 'many'), 12)];
}
