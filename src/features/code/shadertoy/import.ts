// A Shadertoy's JSON export, or the files of its tabs, as a node.
import * as v from 'valibot';
import {
  folderOf,
  stemOf,
  baseName,
  type FileNode,
  type FileSample,
  type NewAsset,
  type ReadingContext,
  type IncomingFile,
} from '../../../core/files/kind';
import { LIMITS } from '../../../core/patch/limits';
import { tooLarge } from '../../../core/patch/read';
import { Refusal, messageOf } from '../../../core/patch/refusal';
import { CAMERA_NODE } from '../../media/devices';
import { SOUND_NODE } from '../../sound/devices';
import { isShadertoy } from '../isf/shadertoy';
import { takePicture, codeOf, checkLength } from '../shader-files';
import { normaliseNewlines } from '../tokens';
import {
  TAB_TITLES,
  paramsOfChannel,
  channelTitle,
  CHANNEL_NUMBERS,
  channelsIn,
  PASS_TABS,
  channelPort,
  type ChannelSettings,
  type PassTab,
  type ChannelSource,
  type ToyTab,
} from './tabs';

const SHADERTOY_NODE = 'code/shadertoy';

const TAB_FILE = /^(.*?)[\s_.-]*(image|common|sound|buf(?:fer)?[\s_-]*[a-d]|cube(?:map)?[\s_-]*a)$/i;
/** The files of Shadertoy's noise textures, by the start of their names, old and new. */
const NOISES: readonly (readonly [RegExp, ChannelSource])[] = [
  [/^(f735bee5|0c7bf5fe|cb49c003|tex1[26]\.)/, 'noise'],
  [/^(0a405623|3083c722|tex1[01]\.)/, 'small noise'],
];

const optionalText = v.fallback(v.string(), '');
const identifier = v.fallback(v.pipe(v.union([v.string(), v.number()]), v.transform(String)), '');
/** Shadertoy's API and its export name an input's type and path differently. */
const inputSchema = v.object({
  channel: v.picklist(CHANNEL_NUMBERS),
  id: identifier,
  type: optionalText,
  ctype: optionalText,
  filepath: optionalText,
  src: optionalText,
  sampler: v.fallback(v.record(v.string(), v.unknown()), {}),
});
const toySchema = v.object({
  info: v.fallback(v.object({ name: optionalText }), { name: '' }),
  renderpass: v.pipe(
    v.array(
      v.object({
        code: v.string(),
        name: optionalText,
        type: optionalText,
        inputs: v.optional(v.pipe(v.array(inputSchema), v.maxLength(16)), []),
        outputs: v.fallback(v.array(v.object({ id: identifier })), []),
      }),
    ),
    v.maxLength(16),
  ),
});

/** Collects the parts of the node. */
class ToyBuilder {
  readonly params: Record<string, string> = {};
  readonly assets: Record<string, NewAsset> = {};
  readonly sources: Record<string, { type: string; output: string }> = {};
  readonly pictureInputs: string[] = [];
  readonly notes: string[] = [];

  addTab(tab: ToyTab | 'sound', code: string, path: string): void {
    checkLength(path, code.length);
    if (tab === 'sound') this.notes.push('Its Sound tab is not played.');
    else if (this.params[tab] !== undefined) throw new Refusal(`${path} has two tabs called ${TAB_TITLES[tab]}.`);
    else this.params[tab] = normaliseNewlines(code);
  }

  channelsOf(tab: PassTab): number[] {
    return this.params[tab]?.trim() ? channelsIn(`${this.params.common ?? ''}\n${this.params[tab]}`) : [];
  }

  set(tab: PassTab, channel: number, settings: Partial<ChannelSettings>): void {
    Object.assign(this.params, paramsOfChannel(channelPort(tab, channel), settings));
  }

  finish(label: string): FileNode {
    const { params, assets, sources, pictureInputs, notes } = this;
    return {
      node: { type: SHADERTOY_NODE, label: label.slice(0, 100), params },
      assets,
      sources,
      pictureInputs,
      notes,
    };
  }
}

export function isTabName(stem: string): boolean {
  return TAB_FILE.test(stem);
}

function tabNamed(word: string): ToyTab | 'sound' | undefined {
  const name = TAB_FILE.exec(word.trim())?.[2]?.toLowerCase();
  if (name === undefined || name === 'common' || name === 'sound') return name;
  return name === 'image'
    ? 'code'
    : name.startsWith('cube')
      ? 'cubeA'
      : (`buffer${name.at(-1)?.toUpperCase()}` as ToyTab);
}

export async function readToyExport(file: FileSample, context: ReadingContext): Promise<FileNode> {
  const { path } = file;
  const toys = [parseExport(file)].flat().map((toy) => (toy as { Shader?: unknown } | null)?.Shader ?? toy);
  const { success, output, issues } = v.safeParse(toySchema, toys[0]);
  if (!success)
    throw new Refusal(
      `${path} is a Shadertoy export, but its ${v.getDotPath(issues[0]) ?? 'shader'} is missing or damaged.`,
    );
  const toy = new ToyBuilder();
  if (toys.length > 1) toy.notes.push(`It holds ${toys.length} shaders, and only the first was read.`);
  const tabsById = new Map<string, PassTab>();
  const passes = output.renderpass.map(({ name, type, code, inputs, outputs }) => {
    const tab =
      tabNamed(type === 'buffer' || !type ? name : type.replace('cubemap', 'cube a')) ??
      (type === 'buffer' ? freeBuffer(toy) : 'code');
    toy.addTab(tab, code, path);
    for (const { id } of tab.startsWith('buffer') || tab === 'cubeA' ? outputs : []) tabsById.set(id, tab as PassTab);
    return { tab, inputs };
  });
  if (toy.params.code === undefined) throw new Refusal(`${path} is a Shadertoy export with no Image tab.`);

  for (const { tab, inputs } of passes) {
    if (tab === 'sound' || tab === 'common') continue;
    for (const input of inputs.filter(({ channel }) => toy.channelsOf(tab).includes(channel))) {
      const { channel, sampler } = input;
      const type = input.ctype || input.type;
      const mediaPath = input.src || input.filepath;
      const [, bufferNumber] = /buffer0([0-3])\.png$/.exec(mediaPath) ?? [];
      const read = /^(buffer|cubemap)$/.test(type)
        ? (tabsById.get(input.id) ?? (bufferNumber && (Object.keys(PASS_TABS)[Number(bufferNumber)] as PassTab)))
        : undefined;
      const source =
        read && toy.params[read]?.trim()
          ? (PASS_TABS[read] as ChannelSource)
          : await outsideSource(toy, { tab, channel, type, mediaPath }, () =>
              context.takeNamed(file, baseName(mediaPath)),
            );
      toy.set(tab, channel, {
        source,
        filter: (['nearest', 'linear', 'mipmap'] as const).find((filter) => filter === sampler.filter),
        wrap: sampler.wrap === 'repeat' ? 'repeat' : 'clamp',
        orientation: String(sampler.vflip) === 'false' ? 'flipped' : undefined,
      });
    }
  }
  return toy.finish(output.info.name || stemOf(path));
}

function parseExport({ path, text, content }: FileSample): unknown {
  if (content.size > LIMITS.patchBytes) throw tooLarge(path, content.size, LIMITS.patchBytes);
  try {
    const data: unknown = JSON.parse(text);
    return (data as { shaders?: unknown }).shaders ?? data;
  } catch (error) {
    throw new Refusal(`${path} is a Shadertoy export that is damaged or cut short: ${messageOf(error)}.`);
  }
}

function freeBuffer({ params }: ToyBuilder): PassTab {
  return (['bufferA', 'bufferB', 'bufferC'] as const).find((tab) => params[tab] === undefined) ?? 'bufferD';
}

/** The source of a channel that reads none of the tabs. Shadertoy's own media is never part of an export. */
async function outsideSource(
  toy: ToyBuilder,
  { tab, channel, type, mediaPath }: { tab: PassTab; channel: number; type: string; mediaPath: string },
  findFile: () => Promise<IncomingFile | undefined>,
): Promise<ChannelSource> {
  const port = channelPort(tab, channel);
  const title = channelTitle(tab, channel);
  if (type === 'keyboard') return 'keyboard';
  if (type === 'webcam') {
    toy.sources[port] = { type: CAMERA_NODE, output: 'out' };
    return 'wire';
  }
  if (/^(mic|music)/.test(type)) {
    toy.sources[port] = { type: SOUND_NODE, output: 'spectrum' };
    toy.sources[`${port}Waveform`] = { type: SOUND_NODE, output: 'waveform' };
    if (type !== 'mic')
      toy.notes.push(`${title} played music, which is not in the export. It listens to a Sound node.`);
    return 'sound';
  }
  const picture = type === 'texture' && (await takePicture(findFile));
  if (picture) {
    toy.assets[`${port}File`] = picture;
    return 'file';
  }
  const noise = type === 'volume' ? 'volume noise' : NOISES.find(([names]) => names.test(baseName(mediaPath)))?.[1];
  const what = { cubemap: 'cube map', buffer: 'buffer', video: 'video' }[type] ?? 'texture';
  toy.notes.push(
    noise
      ? `${title} gets other noise than Shadertoy’s own.`
      : `${title} read a ${what} that is not in the export. It is black until you wire a ${type === 'cubemap' ? 'panorama' : 'picture'} to it.`,
  );
  return noise ?? (type === 'cubemap' ? 'panorama' : 'wire');
}

/** A tab's file is named after it, perhaps behind a name that all the tabs share. The Image tab may have only that. */
export async function readToyTabs(file: FileSample, context: ReadingContext): Promise<FileNode> {
  const partsOf = ({ path }: Pick<IncomingFile, 'path'>): { prefix: string; tab: ToyTab | 'sound' } => ({
    prefix: (TAB_FILE.exec(stemOf(path))?.[1] ?? stemOf(path)).toLowerCase(),
    tab: tabNamed(stemOf(path)) ?? 'code',
  });
  const { prefix } = partsOf(file);
  const ending = (path: string): string => baseName(path).slice(stemOf(path).length).toLowerCase();
  const named = await context.beside(
    file,
    (path) => partsOf({ path }).prefix === prefix && ending(path) === ending(file.path),
  );
  const siblings: IncomingFile[] = [];
  // A whole shader of its own may happen to have a name that ends like a tab's.
  for (const other of named)
    if (!/^(sound|common)$/.test(partsOf(other).tab) || !isShadertoy(await codeOf(other))) siblings.push(other);
  const images = siblings.filter((other) => partsOf(other).tab === 'code');
  const isWhole = images.length === 1 && siblings.some(({ path }) => baseName(path) === baseName(file.path));
  const toy = new ToyBuilder();
  if (isWhole) {
    context.take(siblings);
    for (const sibling of siblings) toy.addTab(partsOf(sibling).tab, await codeOf(sibling), sibling.path);
  } else if (isShadertoy(file.text)) toy.addTab('code', await codeOf(file), file.path);
  else throw new Refusal(`${file.path} is a tab of a Shadertoy. Drop it together with its Image tab.`);
  guessChannels(toy);
  const label = TAB_FILE.exec(stemOf(file.path))?.[1] ?? stemOf(file.path);
  return toy.finish((isWhole ? label || baseName(folderOf(file.path).slice(0, -1)) : stemOf(file.path)) || 'Shadertoy');
}

/** Code does not say what its channels read, so the usual arrangement is assumed, and stated. */
function guessChannels(toy: ToyBuilder): void {
  const tabs = (Object.keys(PASS_TABS) as PassTab[]).filter((tab) => toy.params[tab]?.trim());
  const buffers = tabs.filter((tab) => tab.startsWith('buffer'));
  const guesses: string[] = [];
  // The Image tab's guess matters most, and a long note is cut short.
  for (const tab of tabs.toSorted((a, b) => Number(b === 'code') - Number(a === 'code'))) {
    const code = `${toy.params.common ?? ''}\n${toy.params[tab]}`;
    const flat = toy.channelsOf(tab).filter((channel) => !looksLikeCube(code, channel));
    for (const channel of toy.channelsOf(tab)) {
      const buffer = tab === 'code' && flat.length === 1 && channel === 0 ? buffers.at(-1) : buffers[channel];
      const cube = tabs.includes('cubeA') ? 'Cube A' : 'panorama';
      const isKeyboard = new RegExp(`\\(\\s*iChannel${channel}\\s*,[^;]{0,40}\\b(KEY|key)`).test(code);
      const source = isKeyboard
        ? 'keyboard'
        : !flat.includes(channel)
          ? cube
          : buffer
            ? (PASS_TABS[buffer] as ChannelSource)
            : 'wire';
      if (source !== 'wire') toy.set(tab, channel, { source, wrap: 'clamp' });
      const isWired = source === 'wire' || source === 'panorama';
      if (isWired && tabs.length === 1) toy.pictureInputs.push(channelPort(tab, channel));
      guesses.push(
        `${tabs.length > 1 ? `in ${PASS_TABS[tab]}, ` : ''}iChannel${channel} reads ${isWired ? `the ${source === 'wire' ? 'picture' : source} that is wired to it` : source}`,
      );
    }
  }
  if (guesses.length > 0)
    toy.notes.push(
      `Its code does not say what its channels read, so this is a guess: ${guesses.join('; ')}. ${tabs.length > 1 ? '' : 'If it had other tabs, give them with it. '}Each channel can be changed on the node.`,
    );
}

/** Whether the channel is read in a direction: by a call that gives one, or by a variable that is only ever a `vec3`. */
function looksLikeCube(code: string, channel: number): boolean {
  const [, word, after] =
    new RegExp(`\\btexture\\w*\\s*\\(\\s*iChannel${channel}\\s*,\\s*-?(\\w+)\\s*([(),])`).exec(code) ?? [];
  const isDeclared = (type: string): boolean =>
    new RegExp(`\\b${type}\\s+((?:(?!\\bvec\\d )[^;{]){0,200},\\s*)?${word}\\s*[=;,)]`).test(code);
  return after === '('
    ? /^(reflect|refract|vec3)$/.test(word ?? '')
    : after !== undefined && isDeclared('vec3') && !isDeclared('vec2');
}
