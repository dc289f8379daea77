// Lamps' profiles: how they are told from other files, and the node that each becomes.
import {
  type FileKind,
  nodeHolding,
  assetOf,
  unopenedKind,
  type FileNode,
  type FileSample,
  type ReadingContext,
} from '../../../core/files/kind';
import { counted } from '../../../core/node/names';

export const LAMPS_NODE = 'output/lamps';

function isProfile({ text, start }: FileSample): boolean {
  if (/^\s*</.test(text)) return /<(!DOCTYPE )?FixtureDefinition\b/i.test(start);
  return (
    /^\s*[{/]/.test(text) &&
    (/open-fixture-library/.test(start) || (/"modes"\s*:/.test(text) && /"(available|template)Channels"/.test(text)))
  );
}

async function readProfileFile(file: FileSample, { ask }: ReadingContext): Promise<FileNode> {
  const { readProfile, writeChannels } = await import('./profile');
  const { name, modes } = readProfile(file.text, file.path);
  const options = modes.map((mode, index) => ({
    id: String(index),
    label: `${mode.name} (${counted(mode.channels.length, 'channel')})`,
  }));
  const chosen =
    modes.length > 1 ? await ask({ message: `Which mode is the ${name} set to?`, options, usual: '0' }) : '0';
  const { node, assets } = nodeHolding(LAMPS_NODE, assetOf(file), {
    channels: writeChannels(modes[Number(chosen)]?.channels ?? []),
  });
  return { node: { ...node, label: name.slice(0, 60) }, assets };
}

export const GDTF_ADVICE =
  'Fieldwork reads profiles of the Open Fixture Library and of QLC+, or a typed list of channels.';

export function isGdtf({ path, start }: Pick<FileSample, 'path' | 'start'>): boolean {
  return /\.gdtf$/i.test(path) || /<GDTF\b/.test(start) || /^PK[^]{28}description\.xml/.test(start);
}

export const lampFiles: readonly FileKind[] = [
  {
    media: 'fixture',
    noun: 'a lamp’s profile',
    claim: (file) => (isProfile(file) ? 'yes' : undefined),
    read: readProfileFile,
  },
  unopenedKind('a GDTF fixture', GDTF_ADVICE, isGdtf),
];
