// The tabs of a Shadertoy, and the settings of their channels, as a node's inputs.
import { choice, asset, field, type Ports, type PortOptions } from '../../../core/node/ports';
import { tokenize } from '../tokens';

/** By the input that holds its code, the title of each tab that draws, in the order in which they run. */
export const PASS_TABS = {
  bufferA: 'Buffer A',
  bufferB: 'Buffer B',
  bufferC: 'Buffer C',
  bufferD: 'Buffer D',
  cubeA: 'Cube A',
  code: 'Image',
} as const;
export type PassTab = keyof typeof PASS_TABS;

export const TAB_TITLES = { ...PASS_TABS, common: 'Common' } as const;
export type ToyTab = keyof typeof TAB_TITLES;

export const CHANNEL_NUMBERS = [0, 1, 2, 3];

const SOURCES = [
  'wire',
  'Buffer A',
  'Buffer B',
  'Buffer C',
  'Buffer D',
  'Cube A',
  'file',
  'panorama',
  'keyboard',
  'sound',
  'noise',
  'small noise',
  'volume noise',
] as const;
export type ChannelSource = (typeof SOURCES)[number];

export interface ChannelSettings {
  source: ChannelSource;
  filter: 'linear' | 'nearest' | 'mipmap';
  wrap: 'repeat' | 'clamp';
  orientation: 'upright' | 'flipped';
}

/** The name of a channel's socket. Its other inputs begin with this. */
export function channelPort(tab: PassTab, channel: number): string {
  return tab === 'code' ? `iChannel${channel}` : `${tab}Channel${channel}`;
}

export function channelTitle(tab: PassTab, channel: number): string {
  return tab === 'code' ? `iChannel${channel}` : `${PASS_TABS[tab]} iChannel${channel}`;
}

export function tabWithTitle(title: string): PassTab | undefined {
  return (Object.keys(PASS_TABS) as PassTab[]).find((tab) => PASS_TABS[tab] === title);
}

/** Comments do not count. */
export function channelsIn(code: string): number[] {
  const words = new Set(tokenize(code).map(({ text }) => text));
  return CHANNEL_NUMBERS.filter((channel) => words.has(`iChannel${channel}`));
}

export function channelInputs(tab: PassTab, channel: number): Ports {
  const port = channelPort(tab, channel);
  const name = `iChannel${channel}`;
  const title = channelTitle(tab, channel);
  const socketTitle = title.replace(/^Buffer (.)/, '$1:');
  const inTab = { tab: [PASS_TABS[tab]] };
  const from = (...sources: ChannelSource[]): PortOptions['only'] => ({ [`${port}Source`]: sources });
  return {
    [`${port}Source`]: {
      ...choice(`What ${name} reads. A panorama is a wired picture that is read as a cube map.`, SOURCES, {
        only: inTab,
      }),
      title: name,
    },
    [port]: {
      ...field(`What ${title} reads. For sound, wire a spectrum here.`, { only: from('wire', 'panorama', 'sound') }),
      title: socketTitle,
    },
    [`${port}Waveform`]: {
      ...field(`The waveform that ${title} reads.`, { default: '#808080', only: from('sound') }),
      title: `${socketTitle} waveform`,
    },
    [`${port}File`]: {
      ...asset(`The picture that ${title} reads, at its own size.`, 'image'),
      only: { ...inTab, ...from('file') },
      title: 'File',
    },
    [`${port}Filter`]: {
      ...choice(`How ${name} is read between its pixels, and from afar.`, ['linear', 'nearest', 'mipmap'], {
        only: inTab,
      }),
      title: 'Filter',
    },
    [`${port}Wrap`]: {
      ...choice(`What lies beyond the edges of ${name}.`, ['repeat', 'clamp'], { only: inTab }),
      title: 'Wrap',
    },
    [`${port}Orientation`]: {
      ...choice('Flipped is what Shadertoy shows with VFlip off.', ['upright', 'flipped'], {
        only: { ...inTab, ...from('wire', 'file', 'noise', 'small noise') },
      }),
      title: 'Orientation',
    },
  };
}

export function settingsOfChannel(values: Readonly<Record<string, unknown>>, port: string): ChannelSettings {
  const [source, filter, wrap, orientation] = ['Source', 'Filter', 'Wrap', 'Orientation'].map(
    (name) => values[port + name],
  );
  return { source, filter, wrap, orientation } as ChannelSettings;
}

export function paramsOfChannel(port: string, settings: Partial<ChannelSettings>): Record<string, string> {
  const { source: Source, filter: Filter, wrap: Wrap, orientation: Orientation } = settings;
  return Object.fromEntries(
    Object.entries({ Source, Filter, Wrap, Orientation }).flatMap(([name, value]) =>
      value ? [[port + name, value]] : [],
    ),
  );
}
