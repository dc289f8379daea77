// The textures that an ISF shader reads besides its own targets: wired fields, sound, and imported files.
import type { Sample } from '../../../core/node/define';
import type { Body, BufferSpec, Size, Kernel } from '../../../core/node/definition';
import { float } from '../../../core/node/glsl';
import { clamp, type Values } from '../../../core/node/values';
import { RATE } from '../../sound';
import { SPECTRUM_COLUMNS, linearSpectrumGlsl } from '../../sound/devices';
import { panoramaPosition, faceKernels, CUBE_FACES, PANORAMA_FACE } from '../cube-maps';
import type { IsfInput, IsfHeader } from './header';
import type { IsfShader } from './parsed';

interface IsfImage {
  /** The image's name in the shader. */
  name: string;
  spec(size: Size, needs: Values): BufferSpec;
  kernels(writes: string): Kernel[];
}

const MAX_COLUMNS = 4096;

/** An FFT reaches to half of the sample rate. */
const TOP_HERTZ = RATE / 2;

export function imagesOf({ inputs, imported, ports, dialect }: IsfShader): IsfImage[] {
  const wired = inputs.flatMap((input): IsfImage | never[] => {
    const name = input.NAME;
    const port = ports.get(input.NAME) as string;
    const bodyAt =
      (position: string): Body =>
      (args) =>
        `clamp(${(args[port] as Sample)(position)}, 0.0, 1.0)`;
    if (input.TYPE === 'audio' || input.TYPE === 'audioFFT') return soundImageOf(input, port);
    if (input.TYPE === 'cube') {
      const spec: BufferSpec = { size: [PANORAMA_FACE, PANORAMA_FACE], precision: 'half', layers: CUBE_FACES };
      return {
        name,
        spec: () => spec,
        kernels: (writes) => faceKernels(writes, (face) => bodyAt(panoramaPosition(face))),
      };
    }
    if (input.TYPE !== 'image') return [];
    return {
      name,
      spec: (size) => ({ size, precision: 'half', edge: dialect.repeatsImages ? 'repeat' : 'clamp' }),
      kernels: (writes) => [{ writes, glsl: bodyAt('p') }],
    };
  });
  const files = [...new Set(imported.map(({ image }) => image))].map((name): IsfImage => {
    const own = imported.flatMap(({ NAME, image }) => (image === name ? (ports.get(NAME) as string) : []));
    const isCube = own.length > 1;
    const bodyOf =
      (index: number, uv: string): Body =>
      (_, { pictures }) =>
        pictures[own[index] as string]?.(uv) ?? '';
    return {
      name,
      spec: (size, needs) => ({
        size: (needs[own[0] as string] as Size | undefined) ?? size,
        precision: 'byte',
        layers: isCube ? CUBE_FACES : undefined,
      }),
      // A face of a cube map has its top row first.
      kernels: (writes) =>
        isCube
          ? faceKernels(writes, (face) => bodyOf(face, 'stageUv(vec3(p.x, -p.y, 0.0))'))
          : [{ writes, glsl: bodyOf(0, 'stageUv(p)') }],
    };
  });
  return [...wired, ...files];
}

export function hasCubes({ inputs, imported }: IsfHeader): boolean {
  return inputs.some(({ TYPE }) => TYPE === 'cube') || imported.some(({ NAME, image }) => NAME !== image);
}

/**
 * A sound as one row of pixels, each the mean of the columns that it covers. A waveform of one pixel holds the volume.
 */
function soundImageOf({ NAME: name, TYPE, MAX: [requested = SPECTRUM_COLUMNS] }: IsfInput, port: string): IsfImage {
  const columns = clamp(Math.round(requested), 1, MAX_COLUMNS);
  const taps = Math.ceil(SPECTRUM_COLUMNS / columns);
  const isVolume = TYPE === 'audio' && columns === 1;
  const glsl: Body = (args) => {
    if (TYPE === 'audioFFT' && args.reading !== 'legacy')
      return linearSpectrumGlsl(args[port] as Sample, columns, TOP_HERTZ);
    const across = `(floor(gl_FragCoord.x) + (float(tap) + 0.5) / ${float(taps)}) / ${float(columns)}`;
    const level = `level(${(args[port] as Sample)(`vec3((2.0 * ${across} - 1.0) * STAGE.x, 0.0, 0.0)`)})`;
    return `
        float sum = 0.0;
        for (int tap = 0; tap < ${taps}; tap++) sum += ${isVolume ? `0.5 + abs(${level} - 0.5)` : level};
        return vec4(vec3(sum / ${float(taps)}), 1.0);`;
  };
  return { name, spec: () => ({ size: [columns, 1], precision: 'half' }), kernels: (writes) => [{ writes, glsl }] };
}
