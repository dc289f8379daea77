// Everyday patches, each as our nodes and as a sketch for hydra.
import { node } from '../support/nodes';
import { CHAIN_RACE } from './chain';

/** hydra stretches its unit square over the canvas, so only on a square can the two draw the same picture. */
const SQUARE = [724, 724];
const WIDE = [1024, 512];
const DEGREES = 180 / Math.PI;

const wave = node('generator/oscillator', { frequency: 2 });

/** Draws what hydra's `osc(frequency, sync, offset).rotate(radians)` does. */
const bandsOf = (frequency, sync, offset, radians = 0) =>
  node('generator/oscillator', {
    frequency: frequency / (4 * Math.PI),
    speed: (-sync * frequency) / (2 * Math.PI),
    colourSpread: -offset / (2 * Math.PI),
    phase: 8 - (frequency / 2 + Math.PI / 2) / (2 * Math.PI),
    angle: -radians * DEGREES,
  });

/** Moves a source as hydra's `modulate(by, amount)` does, whose y points down and whose stage is 1 across. */
const modulate = (source, by, amount) =>
  node('space/displace', { amount: 2 * amount, mid: 0, axes: [-1, 1, 0] }, { source, by });

/** Where there is a `tolerance`, the two pictures must agree within it: a mean difference, in 255ths. */
export const RACES = {
  'an oscillator and eight colour nodes': { ...CHAIN_RACE, target: 0.6 },
  'noise displacing an oscillator': {
    stage: WIDE,
    nodes: { wave, noise: node('generator/noise'), last: node('space/displace', {}, { source: 'wave', by: 'noise' }) },
    sketch: ({ osc, noise }) => osc(50, 0.25, 0.75).modulate(noise(4, 0.25), 0.25).out(),
  },
  'a kaleidoscope with feedback': {
    stage: WIDE,
    nodes: {
      wave,
      mirrors: node('space/kaleidoscope', {}, { source: 'wave' }),
      before: node('image/feedback', { keep: 1, zoom: 1.01, rotate: 0.5 }, { next: 'last' }),
      last: node('colour/mix', { amount: 0.8 }, { a: 'mirrors', b: 'before' }),
    },
    sketch: ({ osc, src, o0 }) => osc(50, 0.25, 0.75).kaleid(6).blend(src(o0).scale(1.01).rotate(0.009), 0.8).out(),
  },
  'a camera through key and blend': {
    stage: WIDE,
    nodes: {
      wave,
      camera: node('input/camera'),
      key: node('colour/key', { mode: 'luma' }, { source: 'camera' }),
      last: node('colour/blend', {}, { base: 'wave', layer: 'key' }),
    },
    sketch: ({ osc, src, s0 }, camera) => {
      s0.init({ src: camera, dynamic: true });
      osc(50, 0.25, 0.75).layer(src(s0).luma(0.25, 0.1)).out();
    },
  },
  'oscillators that modulate one another': {
    stage: SQUARE,
    tolerance: 1,
    nodes: {
      bands: bandsOf(30, 0.1, 1.2, 0.8),
      sway: bandsOf(8, 0.05, 2, -0.5),
      bent: modulate('bands', 'sway', 0.2),
      shade: bandsOf(12, -0.1, 0.4, 2),
      last: node('colour/maths', {}, { a: 'bent', b: 'shade' }),
    },
    sketch: ({ osc }) =>
      osc(30, 0.1, 1.2)
        .rotate(0.8)
        .modulate(osc(8, 0.05, 2).rotate(-0.5), 0.2)
        .mult(osc(12, -0.1, 0.4).rotate(2))
        .out(),
  },
  'an oscillator modulated by its own output': {
    stage: SQUARE,
    tolerance: 1,
    nodes: {
      bands: bandsOf(15, 0.1, 1.5, 0.6),
      before: node('image/feedback', { keep: 1, edges: 'repeat' }, { next: 'last' }),
      last: modulate('bands', 'before', 0.1),
    },
    sketch: ({ osc, o0 }) => osc(15, 0.1, 1.5).rotate(0.6).modulate(o0, 0.1).out(),
  },
  'trails that zoom and turn': {
    stage: SQUARE,
    // hydra reads the nearest pixel of its last frame, and we read between four.
    tolerance: 2,
    nodes: {
      bands: bandsOf(25, 0.2, 1, 0.3),
      before: node('image/feedback', { keep: 1, zoom: 1.04, rotate: -0.02 * DEGREES }, { next: 'last' }),
      last: node('colour/mix', { amount: 0.15 }, { a: 'before', b: 'bands' }),
    },
    sketch: ({ osc, src, o0 }) =>
      src(o0)
        .scale(1.04)
        .rotate(0.02)
        .blend(osc(25, 0.2, 1).rotate(0.3), 0.15)
        .out(),
  },
  'feedback smeared by noise': {
    stage: SQUARE,
    nodes: {
      bands: bandsOf(20, 0.1, 0.8),
      noise: node('generator/noise', { scale: 1.5, speed: 0.1 }),
      before: node('image/feedback', { keep: 1, edges: 'repeat' }, { next: 'last' }),
      smear: node('space/displace', { amount: 0.04 }, { source: 'before', by: 'noise' }),
      last: node('colour/mix', { amount: 0.05 }, { a: 'smear', b: 'bands' }),
    },
    sketch: ({ osc, noise, src, o0 }) =>
      src(o0)
        .modulate(noise(3), 0.01)
        .blend(osc(20, 0.1, 0.8), 0.05)
        .out(),
  },
};
