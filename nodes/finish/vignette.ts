import { colour, defineField, field, number, vector } from '../../src/core/node';

export default defineField({
  doc: 'Darkens a field away from its middle, to draw the eye inwards.',
  aliases: ['darken corners', 'falloff', 'iris', 'lens'],
  inputs: {
    source: field('What to darken.'),
    amount: number('How dark it gets.', { default: 0.6, min: 0, max: 1 }),
    radius: number('Where it is half way dark. The top of the stage is at 1.', {
      default: 1.1,
      min: 0,
      slider: [0, 2],
    }),
    softness: number('How far to either side of that it fades.', { default: 0.7, min: 0, slider: [0, 1.5] }),
    roundness: number('From the shape of the stage, at 0, to a circle.', { default: 0.2, min: 0, max: 1 }),
    centre: vector('Its middle.', { default: [0, 0, 0] }),
    colour: colour('What it fades to.', { default: '#000000' }),
  },
  glsl: ({ source, amount, radius, softness, roundness, centre, colour: outer }, { once }) => `
    float away = length((p - ${centre}) * vec3(${once('float', `mix(1.0 / STAGE.x, 1.0, ${roundness})`)}, 1.0, 1.0));
    float faded = ${amount} * smoothstep(-1.0, 1.0, (away - ${radius}) * ${once('float', `1.0 / max(${softness}, PIXEL)`)});
    return vec4(mix(${source('p')}.rgb, ${outer}.rgb, faded * ${outer}.a), ${source('p')}.a);`,
});
