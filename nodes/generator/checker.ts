import geometry from '../../shaders/geometry.glsl?raw';
import waves from '../../shaders/waves.glsl?raw';
import { angle, colour, defineField, motion, number, vector } from '../../src/core/node';

export default defineField({
  doc: 'A chessboard: squares on a screen, cubes in space.',
  aliases: ['checkerboard', 'chequer', 'chessboard', 'grid', 'squares'],
  inputs: {
    frequency: number('How many pairs of squares there are in one unit, where the stage is 2 tall.', {
      default: 2,
      min: 0,
      max: 10000,
      slider: [0.1, 32],
      curve: 'log',
    }),
    softness: number('How wide the blur at an edge is, where the stage is 2 tall.', {
      default: 0,
      min: 0,
      slider: [0, 0.2],
    }),
    angle: angle('Which way its rows run and slide, anticlockwise from the right.'),
    centre: vector('Where four squares meet.', { default: [0, 0, 0] }),
    colour: colour('The colour of half of the squares.', { default: '#ffffff' }),
    background: colour('The colour of the others.', { default: '#000000' }),
    ...motion({ speed: 0 }),
  },
  uses: [geometry, waves],
  cost: 2,
  // The quarter of a cycle in z puts the screen through the middle of a layer of cubes, not between two.
  glsl: (inputs, { once }) => `
    vec3 at = unrotated(p - ${inputs.centre}, ${inputs.angleTurn}) * ${inputs.frequency} + vec3(-${inputs.phase}, 0.0, 0.25);
    vec2 blur = ${once('vec2', `waveBlur((PIXEL + ${inputs.softness}) * ${inputs.frequency})`)};
    vec3 side = vec3(squareWave(at.x, 0.5, blur), squareWave(at.y, 0.5, blur), squareWave(at.z, 0.5, blur)) - 0.5;
    float amount = 0.5 + 4.0 * side.x * side.y * side.z;
    return unpremultiply(mix(premultiply(${inputs.background}), premultiply(${inputs.colour}), amount));`,
});
