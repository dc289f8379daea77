// The scheduler's own time for 200 parameters on tracks of 500 keys, against the same parameters on LFOs.
import { node } from '../support/nodes';
import { rig } from '../support/rig';
import { track } from '../support/tracks';
import { atMost, race } from './race';
import { IdleGpu } from './scheduler';

const EASES = ['linear', 'smooth', [0.3, 0.1, 0.6, 0.9], 'linear'];

/** A chain of nodes, on each of which two parameters move. */
export function movingChain(by, keyCount = 500, count = 200) {
  const nodes = {
    n: node('generator/rings', { speed: 0 }),
    screen: node('output/screen', {}, { source: `n${count / 2 - 1}` }),
  };
  const tracks = {};
  for (let index = 0; index < count / 2; index++) {
    const id = `n${index}`;
    nodes[id] = node('colour/brightness-contrast', {}, { source: `n${index === 0 ? '' : index - 1}` });
    for (const param of ['brightness', 'contrast']) {
      const keys = Array.from({ length: keyCount }, (_, key) => [
        0.6 * key,
        Number((0.5 + 0.4 * Math.sin(key + index)).toFixed(3)),
        EASES[key % 4],
      ]);
      if (by === 'tracks') tracks[`${id}.${param}`] = track(...keys);
      else {
        nodes[id + param] = node('value/lfo');
        nodes[id].inputs[param] = `${id + param}.out`;
      }
    }
  }
  return { nodes, ...(by === 'tracks' && { timeline: { tracks } }) };
}

function running(by) {
  const { nodes, ...sections } = movingChain(by);
  const { scheduler } = rig(nodes, { gpu: new IdleGpu(), sections });
  const brightness = () => (scheduler.frame(1 / 60), scheduler.instance('n50').inputs.brightness);
  if (brightness() === brightness() || scheduler.diagnostics.length > 0) throw new Error(`The ${by} move nothing.`);
  return { frame: () => scheduler.frame(1 / 60) };
}

export async function timeline() {
  const ratio = await race({ tracks: running('tracks'), lfos: running('LFOs') }, { rounds: 11, frames: 300 });
  return [atMost('timeline: 200 tracks of 500 keys / 200 LFOs', ratio('tracks', 'lfos'), 1.2)];
}
