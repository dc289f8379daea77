// Holds a field as the light all round a scene: a sharp panorama, and blurred ones for rough surfaces.
import srgb from '../../../shaders/srgb.glsl?raw';
import surroundings from '../../../shaders/surroundings.glsl?raw';
import { choice, float, type BufferGlsl, type BufferSpec } from '../../core/node';
import type { ChoicePort } from '../../core/node/ports';

export const SURROUNDINGS_GLSL = [srgb, surroundings];
const BLUR_SAMPLES = 64;

export type SkyMapping = 'sphere' | 'panorama';

export function mapping(input: string): ChoicePort<SkyMapping> {
  const doc = 'Whether the field is read on a sphere of radius 1, or its stage is a panorama of 360° by 180°.';
  return choice(doc, ['sphere', 'panorama'], { with: input });
}

export function surroundingsBuffers(rows: number): Record<'sharp' | 'blurred', BufferSpec> {
  return {
    sharp: { size: [2 * rows, rows], precision: 'half', filter: 'mipmap', edge: 'repeat' },
    blurred: { size: [96, 4 * 48], precision: 'half', edge: 'repeat' },
  };
}

export function sharpKernel(source: (position: string) => string, how: SkyMapping): string {
  return `
    vec4 seen = ${source(how === 'sphere' ? 'panoramaWay(stageUv(p))' : 'p')};
    return vec4(toLight(clamp(seen.rgb * seen.a, 0.0, 60.0)), 1.0);`;
}

/** Averages a lobe round each direction, from a smaller copy whose pixels are about as far apart as the samples. */
export function blurredKernel(sharp: BufferGlsl): string {
  return `
    vec2 uv = stageUv(p) * vec2(1.0, 4.0);
    float roughness = 0.25 * ceil(uv.y), width = roughness * roughness;
    vec3 way = panoramaWay(fract(uv)), across = normalize(vec3(way.z, 0.0, -way.x)), sum = vec3(0.0);
    for (float index = 0.0; index < ${float(BLUR_SAMPLES)}; index++) {
      // At a width of 1, this spreads the samples by the cosine, as a matte surface weighs its light.
      float share = (index + 0.5) / ${float(BLUR_SAMPLES)}, slope = min(1.6 * width, 1.0) * sqrt(share / (1.0 - share));
      vec2 aside = slope * turnOf(137.5078 * index);
      vec3 seen = normalize(way + aside.x * across + aside.y * cross(way, across));
      float detail = log2(${float(sharp.size[1] / 8)} * min(1.6 * width + 0.5 * slope, 1.0));
      float margin = 0.5 * exp2(detail) / ${float(sharp.size[1])};
      sum += textureLod(${sharp.sampler}, clamp(panoramaUv(seen), vec2(0.0, margin), vec2(1.0, 1.0 - margin)), detail).rgb;
    }
    return vec4(sum / ${float(BLUR_SAMPLES)}, 1.0);`;
}
