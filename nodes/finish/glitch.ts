import chance from '../../shaders/chance.glsl?raw';
import { defineField, field, motion, number } from '../../src/core/node';

const share = { min: 0, max: 1 };

export default defineField({
  doc: 'Breaks a field as a bad signal does: torn rows, misplaced blocks and split colours. Wire a sound to its amount.',
  aliases: ['datamosh', 'vhs', 'tear', 'corrupt', 'scanlines', 'broken', 'slice'],
  inputs: {
    source: field('What to break.'),
    amount: number('About how much of it is broken at once. At 0 it is untouched.', {
      default: 0.3,
      ...share,
      socket: true,
    }),
    size: number('The height of a typical tear.', { default: 0.08, min: 0.001, slider: [0.01, 0.5], curve: 'log' }),
    tears: number('How far torn rows slide.', { default: 0.25, slider: [0, 1] }),
    blocks: number('How many blocks are misplaced, coarse and in the wrong colours.', { default: 0.4, ...share }),
    split: number('How far red and blue part in whatever is broken.', { default: 0.025, slider: [0, 0.1] }),
    scanlines: number('How dark the lines across whatever is broken are.', { default: 0.3, ...share }),
    ...motion({ speed: 8, period: 4096, loops: 'restart', slider: [0, 30] }),
  },
  uses: [chance],
  cost: 4,
  samples: () => 3,
  glsl: ({ source, amount, size, tears, blocks, split, scanlines, phase }) => `
    float moment = floor(mod(${phase}, 4096.0));
    vec3 at = p / ${size};
    // Each wide band is cut into rows of a height of its own.
    vec4 band = chances(int(floor(0.25 * at.y + chances(0, moment).x)), moment + 4096.0);
    vec4 row = chances(int(floor(at.y * exp2(floor(4.0 * band.x) - 1.0))) + int(1e4 * band.y), moment);
    float torn = float(row.x < ${amount} * 2.0 * band.z);
    vec4 block = chances(int(dot(floor(at * vec3(0.15 + 0.5 * band.w, 1.0, 0.5)), vec3(1.0, 1021.0, 65537.0))), moment + 8192.0);
    float misplaced = float(block.x < 0.4 * ${amount} * ${blocks});
    vec3 from = p + vec3(torn * ${tears} * (2.0 * row.y - 1.0) * row.z, 0.0, 0.0);
    vec3 coarse = (floor(4.0 * at) + vec3(0.5, 0.5, 0.0)) * 0.25 * ${size};
    from = mix(from, coarse + vec3(4.0 * ${size} * (block.yz - 0.5), 0.0), misplaced);
    float broken = max(torn, misplaced);
    vec4 result = vec4(0.0);
    for (int channel = 0; channel < 3; channel++) {
      vec4 seen = premultiply(${source(`from + vec3(broken * ${split} * (0.5 + row.w) * float(channel - 1), 0.0, 0.0)`)});
      result[channel] = seen[channel];
      result.a = max(result.a, seen.a);
    }
    if (misplaced * block.w > 0.6) result.rgb = result.gbr;
    result.rgb *= 1.0 - broken * ${scanlines} * step(0.5, fract(p.y / max(0.125 * ${size}, 2.0 * PIXEL)));
    return unpremultiply(result);`,
});
