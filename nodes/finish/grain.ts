import chance from '../../shaders/chance.glsl?raw';
import { defineField, field, motion, number } from '../../src/core/node';

const GRAIN_GLSL = `
// Four numbers from -0.5 to 0.5 for each cell of space, new in each frame of the film.
vec4 grainIn(vec3 at, uint frame) {
  uvec3 cell = uvec3(ivec3(floor(at))) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
  uint bits = scramble(cell.x + cell.y + cell.z + frame * 0x632be5abu);
  return vec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) / 255.0 - 0.5;
}`;

export default defineField({
  doc: 'The grain of film: strongest in the middle tones, and absent from black.',
  aliases: ['film grain', 'noise overlay', 'analogue', 'texture'],
  inputs: {
    source: field('What to roughen.'),
    amount: number('How far middle grey typically strays.', { default: 0.03, min: 0, slider: [0, 0.2] }),
    size: number('The width of a grain, which is never less than a pixel.', {
      default: 0.002,
      min: 0,
      slider: [0.001, 0.02],
      curve: 'log',
    }),
    saturation: number('How much the grains differ in colour.', { default: 0.3, min: 0, max: 1 }),
    ...motion({ speed: 24, period: 4096, loops: 'restart', slider: [0, 60] }),
  },
  uses: [chance, GRAIN_GLSL],
  cost: 2,
  glsl: ({ source, amount, size, saturation, phase }, { once }) => `
    vec3 at = p * ${once('float', `1.0 / max(${size}, PIXEL)`)};
    uint frame = uint(${once('float', `mod(${phase}, 4096.0)`)});
    // A second grid at a slant hides the squares of the first.
    vec4 grains = grainIn(at, frame) + grainIn(vec3(mat2(0.8, 0.6, -0.6, 0.8) * at.xy, at.z), ~frame);
    vec3 tone = clamp(${source('p')}.rgb, 0.0, 1.0);
    vec3 strays = mix(grains.aaa, grains.rgb, ${saturation}) * ${once('float', `4.9 * ${amount} / length(vec2(${saturation}, 1.0 - ${saturation}))`)};
    return vec4(${source('p')}.rgb + strays * sqrt(tone * (1.0 - tone)), ${source('p')}.a);`,
});
