import geometry from '../../shaders/geometry.glsl?raw';
import waves from '../../shaders/waves.glsl?raw';
import { angle, choice, defineField, motion, number } from '../../src/core/node';

export default defineField({
  doc: 'Travelling bands of colour.',
  aliases: ['osc', 'stripes', 'bands', 'bars', 'waves', 'sine'],
  inputs: {
    wave: choice('The shape of one band.', ['sine', 'triangle', 'saw', 'square']),
    frequency: number('How many bands there are in one unit, where the stage is 2 tall.', {
      default: 1,
      min: 0,
      max: 10000,
      slider: [0.1, 32],
      curve: 'log',
    }),
    width: number('The share of a band spent rising, or high.', {
      default: 0.5,
      min: 0,
      max: 1,
      only: { wave: ['triangle', 'square'] },
    }),
    colourSpread: number('How far red and blue part from green, in cycles: 0 is grey and a third is a rainbow.', {
      default: 0.12,
      slider: [-0.5, 0.5],
    }),
    angle: angle('Which way the bands travel, anticlockwise from the right.'),
    tilt: angle('How far they travel out of the screen, along z at 90.', { slider: [-90, 90] }),
    ...motion({ speed: 0.25 }),
  },
  uses: [geometry, waves],
  cost: 2,
  slope: ({ frequency }) => Math.PI * Math.abs(frequency),
  glsl: (inputs, { once }) => {
    const { wave, frequency, width, colourSpread, phase } = inputs;
    const channel = (at: string): string => `${wave}Wave(${at}, ${width}, blur)`;
    return `
      float at = dot(p, ${once('vec3', `heading(${inputs.angleTurn}, ${inputs.tiltTurn}) * ${frequency}`)}) - ${once('float', phase)};
      vec2 blur = ${once('vec2', `waveBlur(PIXEL * ${frequency})`)};
      return vec4(${channel(`at + ${colourSpread}`)}, ${channel('at')}, ${channel(`at - ${colourSpread}`)}, 1.0);`;
  },
});
