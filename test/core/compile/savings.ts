// Patches on which the compiler saves work.
import { node } from '../../support/nodes';

const screen = (source) => node('output/screen', {}, { source });

export const overClouds = () => ({
  clouds: node('generator/noise', { kind: 'fractal', speed: 0 }),
  wave: node('generator/oscillator'),
  both: node('colour/blend', { mode: 'screen', opacity: 0.5 }, { base: 'clouds.out', layer: 'wave.out' }),
  screen: screen('both.out'),
});

export const trails = () => ({
  wave: node('generator/oscillator'),
  before: node('image/feedback', { zoom: 0.97, rotate: 3 }, { next: 'both.out' }),
  both: node('colour/mix', { amount: 0.3 }, { a: 'before.out', b: 'wave.out' }),
  screen: screen('both.out'),
});

export const trodden = (size = 0.005) => ({
  dots: node('points/pattern', { count: 60, speed: 0.3 }),
  prints: node(
    'surface/footprint',
    { height: 0.5, size: 0.8 * size, resolution: 'full' },
    { points: 'dots.out', onto: 'ground.held' },
  ),
  ground: node('surface/altitude', { resolution: 'full' }, { next: 'prints.out' }),
  draw: node('points/draw', { size }, { points: 'dots.out', onto: 'ground.out' }),
  screen: screen('draw.out'),
});
