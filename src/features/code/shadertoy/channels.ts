// The textures that a Shadertoy's channels read. A buffer is read directly where it can be, and all else is drawn into
// a texture of the channel's own, just before its tab runs.
import type { Sample } from '../../../core/node/define';
import type { Body, BufferSpec, Size, Kernel } from '../../../core/node/definition';
import type { Values } from '../../../core/node/values';
import { linearSpectrumGlsl } from '../../sound/devices';
import { panoramaPosition, faceKernels, CUBE_FACES, PANORAMA_FACE } from '../cube-maps';
import { PASS_TABS, channelTitle, settingsOfChannel, tabWithTitle, type ChannelSource, type PassTab } from './tabs';

type Settings = Readonly<Record<string, unknown>>;

export interface ToyChannel {
  tab: PassTab;
  number: number;
  port: string;
}

export const KEY_CODES = 256;
const CUBE_TAB_FACE = 1024;
const SOUND_COLUMNS = 512;
/** Shadertoy's spectrum is the lower half of a transform at 48 kHz. */
const SOUND_TOP_HERTZ = 12_000;
const VOLUME_SIDE = 32;
const SIZES: Partial<Record<ChannelSource, Size>> = {
  keyboard: [KEY_CODES, 3],
  sound: [SOUND_COLUMNS, 2],
  noise: [256, 256],
  'small noise': [64, 64],
  'volume noise': [VOLUME_SIDE, VOLUME_SIDE ** 2],
  panorama: [PANORAMA_FACE, PANORAMA_FACE],
};

export class ChannelTextures {
  readonly #channels: readonly ToyChannel[];
  readonly #tabs: readonly PassTab[];

  /** `tabs` are those that have code. */
  constructor(channels: readonly ToyChannel[], tabs: readonly PassTab[]) {
    this.#channels = channels;
    this.#tabs = tabs;
  }

  /** The name of the buffer that a channel reads. */
  bufferOf(channel: ToyChannel, settings: Settings): string {
    const { source, filter, wrap } = settingsOfChannel(settings, channel.port);
    const tab = tabWithTitle(source);
    const own = `${channel.port}${source === 'Cube A' || source === 'panorama' ? 'Cube' : 'Flat'}`;
    if (!tab) return own;
    if (!this.#tabs.includes(tab))
      throw new Error(`${channelTitle(channel.tab, channel.number)} reads ${source}, which has no code.`);
    const sampling = this.#samplingOf(tab, settings);
    // A stack cannot be read while it is being drawn.
    const readsItself = tab === 'cubeA' && channel.tab === tab;
    return !readsItself && sampling.filter === filter && (tab === 'cubeA' || sampling.edge === wrap) ? tab : own;
  }

  /** The buffers of the channels, and of every tab but Image. */
  specs(settings: Settings, size: Size, needs: Values): Record<string, BufferSpec> {
    const tabSpec = (tab: PassTab): BufferSpec =>
      tab === 'cubeA'
        ? { size: [CUBE_TAB_FACE, CUBE_TAB_FACE], precision: 'half', layers: CUBE_FACES }
        : { size, precision: 'float' };
    const specs: Record<string, BufferSpec> = {};
    for (const tab of this.#tabs)
      if (tab !== 'code')
        specs[tab] = { ...tabSpec(tab), ...this.#samplingOf(tab, settings), state: true, unguarded: true };
    for (const channel of this.#channels) {
      const { source, filter, wrap } = settingsOfChannel(settings, channel.port);
      const tab = tabWithTitle(source);
      const spec: BufferSpec = tab
        ? tabSpec(tab)
        : {
            size:
              SIZES[source] ??
              (source === 'file' ? ((needs[`${channel.port}File`] as Size | undefined) ?? [1, 1]) : size),
            precision: source === 'wire' || source === 'panorama' ? 'half' : 'byte',
            layers: source === 'panorama' ? CUBE_FACES : undefined,
          };
      specs[this.bufferOf(channel, settings)] ??= { ...spec, filter, edge: spec.layers ? 'clamp' : wrap };
    }
    return specs;
  }

  /** A tab's own texture is set up for the first channel that reads it. */
  #samplingOf(tab: PassTab, settings: Settings): Pick<BufferSpec, 'filter' | 'edge'> {
    const readers = this.#channels.map(({ port }) => settingsOfChannel(settings, port));
    const { filter = 'linear', wrap = 'clamp' } = readers.find(({ source }) => source === PASS_TABS[tab]) ?? {};
    return { filter, edge: tab === 'cubeA' ? 'clamp' : wrap };
  }
}

/** The size that the code is told of. */
export function resolutionOf(source: ChannelSource, size: Size): number[] {
  return source === 'volume noise' ? [VOLUME_SIDE, VOLUME_SIDE, VOLUME_SIDE] : [...size, 1];
}

export function channelKernels({ port }: ToyChannel): Kernel[] {
  const faceBody =
    (face: number): Body =>
    (args, { buffers }) =>
      settingsOfChannel(args, port).source === 'panorama'
        ? (args[port] as Sample)(panoramaPosition(face))
        : `texelFetch(${buffers.cubeA?.sampler}, ivec3(gl_FragCoord.xy, ${face}), 0)`;
  return [{ writes: `${port}Flat`, optional: true, glsl: flatBody(port) }, ...faceKernels(`${port}Cube`, faceBody)];
}

function flatBody(port: string): Body {
  return (args, { buffers, pictures }) => {
    const { source, orientation } = settingsOfChannel(args, port);
    const position = orientation === 'flipped' ? 'vec3(p.x, -p.y, 0.0)' : 'p';
    switch (source) {
      case 'wire':
        return `clamp(${(args[port] as Sample)(position)}, 0.0, 1.0)`;
      case 'file':
        return pictures[`${port}File`]?.(`stageUv(${position})`) ?? '';
      case 'keyboard':
        return `texelFetch(${pictures.keys?.sampler}, ivec2(gl_FragCoord.xy), 0)`;
      case 'sound':
        return `
          if (gl_FragCoord.y > 1.0) return vec4(vec3(level(${(args[`${port}Waveform`] as Sample)('p')})), 1.0);
          ${linearSpectrumGlsl(args[port] as Sample, SOUND_COLUMNS, SOUND_TOP_HERTZ)}`;
      case 'noise':
      case 'small noise':
      case 'volume noise':
        return noiseGlsl(SIZES[source] as Size, orientation === 'upright');
      default:
        return `texelFetch(${buffers[tabWithTitle(source) ?? '']?.sampler}, ivec2(gl_FragCoord.xy), 0)`;
    }
  };
}

/** Green is red moved by (37, 17), and alpha is blue moved so. Shaders rely on that to get 3D noise from one reading. */
function noiseGlsl(size: Size, isUpright: boolean): string {
  const bytes = (texel: string): string =>
    `noiseBytes(noiseKey(vec3((${texel}) & (ivec2(${size.join(', ')}) - 1), 0.0), 0.0))`;
  return `
    ivec2 texel = ivec2(gl_FragCoord.xy) * ivec2(1, ${isUpright ? -1 : 1});
    uvec4 here = ${bytes('texel')};
    uvec4 moved = ${bytes('texel - ivec2(37, 17)')};
    return vec4(here.x, moved.x, here.y, moved.y) / 255.0;`;
}
