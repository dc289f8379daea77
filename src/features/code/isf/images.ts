// The textures that an ISF shader reads besides its own targets: wired fields, sound, and imported files.
import type { Sample } from '../../../core/node/define';
import type { Body, BufferSpec, Size } from '../../../core/node/definition';
import { float } from '../../../core/node/glsl';
import { clamp, type Values } from '../../../core/node/values';
import { SPECTRUM_COLUMNS } from '../../sound/devices';
import type { IsfInput } from './header';
import type { IsfShader } from './parsed';

interface IsfImage {
  /** The image's name in the shader. */
  name: string;
  spec(size: Size, needs: Values): BufferSpec;
  glsl: Body;
}

const MAX_COLUMNS = 4096;

export function imagesOf({ inputs, imported, ports, shadertoy }: IsfShader): IsfImage[] {
  const wired = inputs.flatMap((input): IsfImage | never[] => {
    const name = input.NAME;
    const port = ports.get(input.NAME) as string;
    if (input.TYPE === 'audio' || input.TYPE === 'audioFFT') return soundImageOf(input, port);
    if (input.TYPE !== 'image') return [];
    return {
      name,
      spec: (size) => ({ size, precision: 'half', edge: shadertoy ? 'repeat' : 'clamp' }),
      glsl: (args) => `clamp(${(args[port] as Sample)('p')}, 0.0, 1.0)`,
    };
  });
  const files = imported.map(({ NAME: name }): IsfImage => {
    const port = ports.get(name) as string;
    return {
      name,
      spec: (size, needs) => ({ size: (needs[port] as Size | undefined) ?? size, precision: 'byte' }),
      glsl: (_, { pictures }) => pictures[port]?.('stageUv(p)') ?? '',
    };
  });
  return [...wired, ...files];
}

/**
 * A sound as one row of pixels, each the mean of the columns that it covers. A waveform of one pixel holds the volume.
 */
function soundImageOf({ NAME: name, TYPE, MAX: [requested = SPECTRUM_COLUMNS] }: IsfInput, port: string): IsfImage {
  const columns = clamp(Math.round(requested), 1, MAX_COLUMNS);
  const taps = Math.ceil(SPECTRUM_COLUMNS / columns);
  const isVolume = TYPE === 'audio' && columns === 1;
  return {
    name,
    spec: () => ({ size: [columns, 1], precision: 'half' }),
    glsl: (args) => {
      const across = `(floor(gl_FragCoord.x) + (float(tap) + 0.5) / ${float(taps)}) / ${float(columns)}`;
      const level = `level(${(args[port] as Sample)(`vec3((2.0 * ${across} - 1.0) * STAGE.x, 0.0, 0.0)`)})`;
      return `
        float sum = 0.0;
        for (int tap = 0; tap < ${taps}; tap++) sum += ${isVolume ? `0.5 + abs(${level} - 0.5)` : level};
        return vec4(vec3(sum / ${float(taps)}), 1.0);`;
    },
  };
}
