// Each adjustment that is made only for a renderer on the CPU has to gain a tenth there.
import chain from '../../patches/chain.json';
import garden from '../../patches/garden.json';
import spiral from '../../patches/spiral.json';
import { atLeast, ours, race } from './race';

const ADJUSTMENTS = [
  ['uniforms passed as varyings', chain, { relayVectors: 0 }],
  ['floats for half floats', spiral, { avoidsHalves: false }],
  ['no anisotropic filtering', garden, { anisotropy: 8 }],
];

export async function software() {
  const rows = [];
  for (const [name, patch, capabilities] of ADJUSTMENTS) {
    const contenders = { adjusted: await ours(patch), plain: await ours(patch, { capabilities }) };
    const ratio = await race(contenders, { rounds: 7, frames: patch === garden ? 1 : 4 });
    rows.push(atLeast(`software: without / with ${name}, on ${patch.title}`, ratio('plain', 'adjusted'), 1.1));
  }
  return rows;
}
