// What does not change should cost nothing: a still field under a moving one, and a scene at rest.
import { node } from '../support/nodes';
import { patchOf } from './nodes';
import { atMost, ours, pictureOf, race } from './race';

const clouds = node('generator/noise', { kind: 'fractal', octaves: 6, channels: 'colour', speed: 0 });
const wave = node('generator/oscillator');
const over = (base) => node('colour/blend', { mode: 'screen', opacity: 0.5 }, { base, layer: 'wave' });

async function stillField() {
  const automatic = await ours(patchOf({ clouds, wave, last: over('clouds') }));
  const held = node('image/raster', {}, { source: 'clouds' });
  const byHand = await ours(patchOf({ clouds, held, wave, last: over('held') }));
  const [first, second] = [automatic, byHand].map(pictureOf);
  const difference = first.reduce((most, byte, at) => Math.max(most, Math.abs(byte - second[at])), 0);
  const ratio = await race({ automatic, byHand }, { rounds: 15, frames: 8 });
  return [
    atMost('still: a costly field under a moving one / with a Raster by hand', ratio('automatic', 'byHand'), 1.1),
    atMost('still: the largest difference between those, in 255ths', difference, 1),
  ];
}

async function stillScene() {
  const { gpu, frame } = await ours(
    patchOf({
      shape: node('scene/shape'),
      light: node('scene/light'),
      all: node('scene/group', {}, { a: 'shape', b: 'light' }),
      last: node('scene/render', {}, { source: 'all' }),
    }),
  );
  for (let count = 0; count < 5; count++) frame();
  const { info } = gpu.renderer;
  info.autoReset = false;
  info.reset();
  for (let count = 0; count < 10; count++) frame();
  return [atMost('still: draw calls in ten frames of an unchanged scene', info.render.calls, 0)];
}

export const still = async () => [...(await stillField()), ...(await stillScene())];
