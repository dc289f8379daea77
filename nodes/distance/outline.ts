import distances from '../../shaders/distances.glsl?raw';
import { colour, defineField, field, number } from '../../src/core/node';

export default defineField({
  doc: 'Colours a solid where it is: its inside, a line along its surface, and a glow round it. LEDs show it in the round.',
  aliases: ['sdf', 'stroke', 'contour', 'neon', 'outer glow', 'aura', 'fill'],
  inputs: {
    source: field('A solid, or the Edge distance of a picture.'),
    inside: colour('The colour within.', { default: '#00000000' }),
    colour: colour('The colour of the line and its glow.', { default: '#ff8a3d' }),
    brightness: number('Multiplies that. Above 1, it is light for Bloom and Tone map.', {
      default: 1,
      min: 0,
      slider: [0, 4],
    }),
    thickness: number('The thickness of the line.', { default: 0.015, min: 0, slider: [0, 0.2] }),
    glow: number('How far the glow reaches.', { default: 0.08, min: 0, slider: [0, 0.5] }),
    margin: number('How far outside the surface the line runs.', { default: 0, slider: [-0.3, 0.3] }),
    spacing: number('Above 0, the line repeats this far apart, as contours on a map do.', {
      default: 0,
      min: 0,
      slider: [0, 0.5],
    }),
  },
  uses: [distances],
  cost: 2,
  glsl: ({ source, inside, colour: line, brightness, thickness, glow, margin, spacing }) => `
    float gap = gapOf(${source('p')}), off = gap - ${margin};
    off = abs(${spacing} > 0.0 ? (fract(off / ${spacing} + 0.5) - 0.5) * ${spacing} : off);
    float stroke = clamp((0.5 * ${thickness} - off) / PIXEL + 0.5, 0.0, min(${thickness} / PIXEL, 1.0));
    float halo = ${glow} > 0.0 ? 0.5 * exp(-2.5 * max(off - 0.5 * ${thickness}, 0.0) / ${glow}) : 0.0;
    float cover = max(stroke, halo) * ${line}.a;
    vec4 filled = premultiply(${inside}) * clamp(0.5 - gap / PIXEL, 0.0, 1.0);
    return unpremultiply(mix(filled, vec4(${line}.rgb * ${brightness}, 1.0), cover));`,
});
