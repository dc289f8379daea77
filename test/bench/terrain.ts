// A terrain of 24 animations with 2 in range, against those 2 alone, fused into one pass.
import { atMost, ours, pictureOf, race, requireSame } from './race';

const COUNT = 24;
const patchOf = (nodes, source) => ({
  format: 'fieldwork',
  version: 3,
  nodes: { ...nodes, screen: { type: 'output/screen', inputs: { source } } },
});

/** Noise through a palette. Each has its own octaves or ramp, so that no two share a program. */
function animation(index) {
  const ramp = ['dusk', 'ember', 'lagoon', 'aurora', 'glacier', 'neon', 'moss', 'patina'][index % 8];
  return {
    [`noise${index}`]: { type: 'generator/noise', params: { kind: 'fractal', octaves: 3 + (index >> 3), seed: index } },
    [`colour${index}`]: { type: 'colour/palette', params: { ramp }, inputs: { source: `noise${index}.out` } },
  };
}

export async function terrain() {
  const numbers = Array.from({ length: COUNT }, (_, index) => index + 1);
  const each = (entry) => Object.fromEntries(numbers.map(entry));
  // They stand in a row, 0.08 apart, and the cursor is between the first two.
  const params = { x: -0.92, softness: 1, ...each((index) => [`place${index}`, [-1.04 + 0.08 * index, 0, 0.08]]) };
  const map = { type: 'control/terrain', params, inputs: each((index) => [`animation${index}`, `colour${index}.out`]) };
  const all = await ours(patchOf(Object.assign({ map }, ...numbers.map(animation)), 'map.out'));
  const mix = { type: 'colour/mix', inputs: { a: 'colour1.out', b: 'colour2.out' } };
  const two = await ours(patchOf({ ...animation(1), ...animation(2), mix }, 'mix.out'));
  requireSame('The pair alone', pictureOf(all), pictureOf(two), 0.1);
  const ratio = await race({ all, two }, { rounds: 11, frames: 5 });

  const { programs } = all.scheduler.renderer;
  const compiled = programs.compiled;
  for (let x = -1; x <= 1; x += 0.05) {
    all.show.press('map.x', x);
    all.frame();
  }
  return [
    atMost('terrain: 24 with 2 in range / those 2 alone', ratio('all', 'two'), 1.25),
    atMost('terrain: programs compiled by moving the cursor', programs.compiled - compiled, 0),
  ];
}
