// Turns the tabs of a Shadertoy into a node: a pass for each tab that has code, with Common in front of each.
import cubeMap from '../../../../shaders/cube-map.glsl?raw';
import finite from '../../../../shaders/finite.glsl?raw';
import isf from '../../../../shaders/isf.glsl?raw';
import noise from '../../../../shaders/noise.glsl?raw';
import ownTextures from '../../../../shaders/own-textures.glsl?raw';
import ownVolumes from '../../../../shaders/own-volumes.glsl?raw';
import type { Body, Kernel, BufferGlsl, Edge, Size } from '../../../core/node/definition';
import { resolution, edges, stageBuffer, type Resolution } from '../../../core/node/flat';
import { vec } from '../../../core/node/glsl';
import { vector, choice, reset, toggle, type Ports } from '../../../core/node/ports';
import { faceKernels } from '../cube-maps';
import { catchFault, clock, type CodeDefinition } from '../define';
import { commonGlobal } from '../isf/process';
import { SHADERTOY_GLOBALS } from '../isf/shadertoy';
import { linkStage, libraryFor, readStage, type ShaderStage, type ShaderGlobal } from '../isf/stage';
import { CodeError, normaliseNewlines } from '../tokens';
import { resolutionOf, channelKernels, ChannelTextures, type ToyChannel } from './channels';
import { toyProcess } from './process';
import {
  channelInputs,
  settingsOfChannel,
  CHANNEL_NUMBERS,
  channelsIn,
  PASS_TABS,
  channelPort,
  type PassTab,
  type ChannelSource,
  type ToyTab,
} from './tabs';

const HOST_TYPES = new Map([
  ...Object.entries(SHADERTOY_GLOBALS).map(([name, [type]]) => [name, type.replace('[4]', '')] as const),
  ...CHANNEL_NUMBERS.map((channel) => [`iChannel${channel}`, ''] as const),
]);

export function readToy(texts: Readonly<Record<ToyTab, string>>, sources: Ports): CodeDefinition {
  const common = texts.common.trim() ? `${normaliseNewlines(texts.common)}\n` : '';
  const commonLines = common.split('\n').length - 1;
  const tabs = (Object.keys(PASS_TABS) as PassTab[]).filter((tab) => tab === 'code' || texts[tab].trim());
  const channels = tabs.flatMap((tab) =>
    channelsIn(common + texts[tab]).map((number) => ({ tab, number, port: channelPort(tab, number) })),
  );
  const usesMouse = Object.values(texts).some((text) => /\biMouse\b/.test(text));
  const hasState = tabs.length > 1;

  const inputs: Ports = Object.assign(
    {
      tab: choice('Which tab’s code and channels are shown here.', [
        'Image',
        'Common',
        ...Object.values(PASS_TABS).slice(0, -1),
      ]),
    },
    sources,
    ...channels.map(({ tab, number }) => channelInputs(tab, number)),
    usesMouse && {
      mouse: {
        ...vector('iMouse, from 0 to 1 across the picture. Dragging on the picture moves it too.', {
          default: [0, 0, 0],
          min: 0,
          max: 1,
          slider: [0, 1],
          rate: 'uniform',
        }),
        flat: true,
      },
      pressed: toggle('Holds the mouse button down.', { default: false }),
    },
    hasState && { reset: reset('Empties its buffers, and counts frames from 0 again.') },
    { time: clock(), resolution: resolution(), edges: edges() },
  );

  const stageOf = (tab: PassTab): ShaderStage => {
    try {
      const entry = tab === 'cubeA' ? 'mainCubemap' : 'mainImage';
      return readStage(common + texts[tab], { input: tab, entry, hostTypes: HOST_TYPES, readsCubes: true });
    } catch (error) {
      if (!(error instanceof CodeError) || error.line === undefined) throw error;
      const isInCommon = error.line <= commonLines;
      throw Object.assign(new CodeError(error.message, isInCommon ? error.line : error.line - commonLines), {
        input: isInCommon ? 'common' : tab,
      });
    }
  };

  return catchFault(
    () => inputs,
    () => {
      const textures = new ChannelTextures(channels, tabs);
      const kernels = tabs.flatMap((tab): Kernel[] => {
        const own = channels.filter((channel) => channel.tab === tab);
        const pass = { tab, stage: stageOf(tab), commonLines, channels: own, textures };
        const drawing =
          tab === 'cubeA' ? faceKernels(tab, (face) => passBody(pass, face)) : [{ writes: tab, glsl: passBody(pass) }];
        return [...own.flatMap(channelKernels), ...drawing];
      });
      return {
        ...toyProcess(channels, usesMouse),
        kernels,
        uses: [finite, cubeMap, noise],
        bodies: { out: (_, { buffers }) => `unpremultiply(${buffers.code?.('p')})` },
        buffers: (settings, stage, needs) => {
          const { size } = stageBuffer({ resolution: settings.resolution as Resolution }, stage);
          // With buffers, the picture is state too, so that it survives a pause.
          return {
            ...textures.specs(settings, size, needs),
            code: { size, precision: 'half', state: hasState, edge: settings.edges as Edge },
          };
        },
      };
    },
  );
}

interface ToyPass {
  tab: PassTab;
  stage: ShaderStage;
  /** How many of the stage's lines come from Common. */
  commonLines: number;
  channels: readonly ToyChannel[];
  textures: ChannelTextures;
}

function passBody({ tab, stage, commonLines, channels, textures }: ToyPass, face?: number): Body {
  return (args, resources) => {
    const bufferOf = (name: string): BufferGlsl | undefined => {
      const channel = channels.find(({ number }) => name === `iChannel${number}`);
      return channel && resources.buffers[textures.bufferOf(channel, args)];
    };
    const sourceOf = (channel: number): ChannelSource => settingsOfChannel(args, channelPort(tab, channel)).source;
    const size = resources.buffers[tab]?.size as Size;
    const globalOf = (name: string): ShaderGlobal | undefined => {
      if (name === 'iMouse')
        return ['vec4', `${resources.uniforms['0mouse']} * ${vec(resources.buffers.code?.size ?? size)}.xyxy`];
      if (name !== 'iChannelResolution')
        return Object.hasOwn(SHADERTOY_GLOBALS, name)
          ? SHADERTOY_GLOBALS[name]
          : commonGlobal(name, args, resources, size);
      const sizes = CHANNEL_NUMBERS.map((channel) =>
        vec(resolutionOf(sourceOf(channel), bufferOf(`iChannel${channel}`)?.size ?? size)),
      );
      return ['vec3[4]', `vec3[4](${sizes.join(', ')})`];
    };
    const { globals, text, initialisation, names, linked } = linkStage(
      stage,
      resources.prefix,
      globalOf,
      (name) => bufferOf(name)?.sampler,
    );
    const hasVolume = channels.some(({ number }) => sourceOf(number) === 'volume noise');
    const lines = text.split('\n');
    resources.declare({
      glsl: linked(`${libraryFor(stage, isf, ownTextures, hasVolume ? ownVolumes : '')}\n${globals}`),
    });
    if (commonLines > 0) resources.declare({ glsl: lines.slice(0, commonLines).join('\n'), input: 'common', names });
    resources.declare({ glsl: lines.slice(commonLines).join('\n'), input: tab, names });
    const call =
      face === undefined
        ? '@mainImage(colour, gl_FragCoord.xy);'
        : `@mainCubemap(colour, gl_FragCoord.xy, vec3(0.0), cubeDirection(${face}, gl_FragCoord.xy / ${vec(size)}));`;
    // Shadertoy shows no transparency, so its shaders leave anything in alpha.
    const result = tab === 'code' ? 'vec4(clamp(finite(colour).rgb, 0.0, 1.0), 1.0)' : 'colour';
    return linked(`vec4 colour = vec4(0.0);\n${initialisation}\n${call}\nreturn ${result};`);
  };
}
