import waves from '../../shaders/waves.glsl?raw';
import { choice, colour, defineField, motion, number, vector } from '../../src/core/node';

export default defineField({
  doc: 'Ripples that spread from a point: rings on a screen, shells in space.',
  aliases: ['ripple', 'concentric', 'circles', 'shells', 'target'],
  inputs: {
    wave: choice('The shape of one ring.', ['sine', 'triangle', 'saw', 'square']),
    frequency: number('How many rings there are in one unit, where the stage is 2 tall.', {
      default: 3,
      min: 0,
      max: 10000,
      slider: [0.1, 32],
      curve: 'log',
    }),
    width: number('The share of a ring spent rising, or high.', {
      default: 0.5,
      min: 0,
      max: 1,
      only: { wave: ['triangle', 'square'] },
    }),
    softness: number('How wide the blur at an edge is, where the stage is 2 tall.', {
      default: 0,
      min: 0,
      slider: [0, 0.2],
      only: { wave: ['saw', 'square'] },
    }),
    centre: vector('Where they spread from.', { default: [0, 0, 0] }),
    colour: colour('The colour of the rings.', { default: '#ffffff' }),
    background: colour('The colour between them.', { default: '#000000' }),
    ...motion({ speed: 0.5 }),
  },
  uses: [waves],
  cost: 2,
  slope: ({ frequency }) => Math.PI * Math.abs(frequency),
  glsl: (inputs, { once }) => {
    const { wave, frequency, width, centre, background, phase } = inputs;
    const blur = wave === 'saw' || wave === 'square' ? `(PIXEL + ${inputs.softness})` : 'PIXEL';
    return `
      float amount = ${wave}Wave(distance(p, ${centre}) * ${frequency} - ${phase}, ${width}, ${once('vec2', `waveBlur(${blur} * ${frequency})`)});
      return unpremultiply(mix(premultiply(${background}), premultiply(${inputs.colour}), amount));`;
  },
});
