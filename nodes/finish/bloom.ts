import finite from '../../shaders/finite.glsl?raw';
import light from '../../shaders/light.glsl?raw';
import srgb from '../../shaders/srgb.glsl?raw';
import {
  colour,
  defineProcess,
  field,
  number,
  output,
  vec,
  type BufferGlsl,
  type BufferSpec,
  type InputGlsl,
  type Size,
} from '../../src/core/node';

/** Each level is half the size of the one before, and level 1 half the stage. Twelve cover the largest stage. */
const LEVELS = Array.from({ length: 12 }, (_, index) => index + 1);
const FEWEST_ROWS = 6;

const ports = {
  source: field('What glows. Light above 1 glows most.'),
  amount: number('The share of the light that is scattered.', { default: 0.15, min: 0, max: 1 }),
  radius: number('How far the widest of the glow reaches.', { default: 0.6, min: 0, slider: [0.02, 2], curve: 'log' }),
  threshold: number('Light that is darker than this is left alone.', { default: 0, min: 0, slider: [0, 2] }),
  boost: number('Multiplies the scattered light. At 1, the picture has as much light as before.', {
    default: 1,
    min: 0,
    slider: [0, 8],
  }),
  colour: colour('Tints the scattered light.', { default: '#ffffff' }),
};

type Inputs = InputGlsl<typeof ports>;
type Resources = { buffers: Record<string, BufferGlsl> };

const ABOVE_GLSL = `
// The part of some light that lies above a threshold. It sets in smoothly, so that nothing flickers as it crosses.
vec3 lightAbove(vec3 light, float threshold) {
  float strength = largest(light), knee = clamp(strength - 0.5 * threshold, 0.0, threshold);
  return light * (max(0.5 * knee * knee / max(threshold, 1e-9), strength - threshold) / max(strength, 1e-9));
}`;

/** Each pixel counts fully in exactly one cell, wherever it moves, which is why a small point does not flicker. */
function firstLevel({ amount, threshold }: Inputs, { buffers: { held } }: Resources): string {
  return `
    float least = toLight(vec3(${threshold})).x;
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
      vec3 shown = ${held?.texel('2 * ivec2(gl_FragCoord.xy) + ivec2(corner & 1, corner >> 1)')}.rgb;
      sum += lightAbove(toLight(clamp(finite(vec4(shown, 0.0)).rgb, 0.0, 60.0)), least);
    }
    return vec4(0.25 * ${amount} * sum, 1.0);`;
}

/**
 * The mean of four reads round this pixel, each `reach` of the buffer's pixels away along both axes. `scale` is the size
 * of this pixel in those. Levels are laid on one another pixel by pixel, since only an exact half keeps the light.
 */
function softened(buffer: BufferGlsl, scale: string, reach: string): string {
  const corners = ['-1.0, -1.0', '1.0, -1.0', '-1.0, 1.0', '1.0, 1.0'];
  const reads = corners.map(
    (corner) =>
      `read(${buffer.sampler}, (${scale} * gl_FragCoord.xy + ${reach} * vec2(${corner})) / ${vec(buffer.size)})`,
  );
  return `0.25 * (${reads.join(' + ')})`;
}

/** The glow at `p`. A level of an odd stage reaches a little beyond it. */
function glowAt({ buffers }: Resources): string {
  const { size } = buffers.held as BufferGlsl;
  const glow = buffers.up1 as BufferGlsl;
  return `read(${glow.sampler}, stageUv(p) * ${vec([size[0] / (2 * glow.size[0]), size[1] / (2 * glow.size[1])])}).rgb`;
}

/** Mixes a level with the wider ones. The five octaves up to the radius count equally, whatever the stage's size. */
function gathered(level: number, { radius }: Inputs, { buffers }: Resources): string {
  const own = buffers[`down${level}`] as BufferGlsl;
  const wider = (buffers[`up${level + 1}`] ?? buffers[`down${level + 1}`]) as BufferGlsl;
  return `
    float octaves = log2(max(0.5 * ${radius} / ${own.pixel}.y, 1.0));
    float share = mix(octaves / (octaves + 1.0), 1.0, clamp(octaves - 4.0, 0.0, 1.0));
    return mix(${own('p')}, ${softened(wider, '0.5', '0.6')}, share);`;
}

function levelsOf(stage: Size): Record<string, BufferSpec> {
  const specOf = (level: number): BufferSpec => ({
    size: [Math.ceil(stage[0] / 2 ** level), Math.ceil(stage[1] / 2 ** level)],
    precision: 'half',
  });
  const levels = LEVELS.filter((level) => level <= 2 || stage[1] / 2 ** (level - 1) > FEWEST_ROWS);
  return Object.fromEntries([
    ['held', specOf(0)],
    ...levels.map((level) => [`down${level}`, specOf(level)]),
    ...levels.slice(0, -1).map((level) => [`up${level}`, specOf(level)]),
  ]);
}

export default defineProcess({
  doc: 'Scatters light into a wide, soft glow, as a lens does. Put it before a tone map.',
  aliases: ['glow', 'glare', 'halation', 'halo', 'flare', 'neon', 'haze'],
  inputs: ports,
  outputs: { out: output('field', 'The source, with the glow of its plane z = 0.') },
  uses: [finite, srgb, light, ABOVE_GLSL],
  cost: 3,
  buffers: (_, stage) => levelsOf(stage),
  kernels: [
    { writes: 'held', copies: 'source', glsl: ({ source }) => `premultiply(${source('p')})` },
    { writes: 'down1', glsl: firstLevel },
    ...LEVELS.slice(1).map((level) => ({
      writes: `down${level}`,
      optional: true,
      glsl: (_: Inputs, { buffers }: Resources) => softened(buffers[`down${level - 1}`] as BufferGlsl, '2.0', '0.75'),
    })),
    ...LEVELS.toReversed().map((level) => ({
      writes: `up${level}`,
      optional: true,
      glsl: (inputs: Inputs, resources: Resources) => gathered(level, inputs, resources),
    })),
  ],
  bodies: {
    out: ({ source, amount, threshold, boost, colour: tint }, { buffers, once }) => `
      vec3 own = toLight(${source('p')}.rgb * ${source('p')}.a);
      own -= ${amount} * lightAbove(max(own, 0.0), ${once('float', `toLight(vec3(${threshold})).x`)});
      vec3 glow = ${glowAt({ buffers })} * ${once('vec3', `${boost} * toLight(${tint}.rgb)`)};
      return litUp(${source('p')}, toShown(own + glow));`,
  },
});
