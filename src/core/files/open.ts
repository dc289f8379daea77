// The one way in for files, whether they are dropped, chosen or named on the command line.
import { LIMITS } from '../patch/limits';
import { Refusal } from '../patch/refusal';
import type { Zip } from '../patch/zip';
import { Companions } from './companions';
import {
  listed,
  baseName,
  type FileNode,
  type OpenOptions,
  type FileKind,
  type Claim,
  type FileSample,
  type IncomingFile,
} from './kind';
import { sampleOf, nounOf } from './sample';

export interface Opened {
  nodes: (FileNode & { path: string })[];
  /** Why each of the other files became no node. */
  refusals: string[];
}

/** What systems leave in folders and zips, and nobody means to open. */
const SYSTEM_FILE = /(^|\/)(__MACOSX\/|\.git\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i;

export const naturalOrder = new Intl.Collator('en', { numeric: true }).compare;

export function checkFileCount(count: number, name: string): void {
  if (count > LIMITS.filesTogether)
    throw new Refusal(`${name} holds more files than the limit of ${LIMITS.filesTogether.toLocaleString('en')}.`);
}

/** The entries of a zip, as if it were a folder. */
export async function filesIn(zip: Zip): Promise<IncomingFile[]> {
  const paths = zip.paths.filter((path) => !path.endsWith('/'));
  checkFileCount(paths.length, zip.name);
  const files: IncomingFile[] = [];
  for (const path of paths) files.push({ path: `${zip.name}/${path}`, content: await zip.read(path) });
  return files;
}

/** Returns the kinds that the file may be of, which is more than one only if the user has to choose. */
export async function kindsOf(
  file: FileSample,
  { kinds, wanted }: Pick<OpenOptions, 'kinds' | 'wanted'>,
): Promise<FileKind[]> {
  const claims = await Promise.all(kinds.map(async (kind) => kind.claim(file)));
  const claiming = (claim: Claim): FileKind[] => kinds.filter((_, index) => claims[index] === claim);
  const sure = claiming('yes');
  const openable = sure.filter(({ media }) => media !== 'unopened');
  const likeliest = openable.length > 0 ? openable : [...sure, ...claiming('maybe')].slice(0, 1);
  const isWanted = ({ media }: FileKind): boolean => wanted?.includes(media) ?? false;
  const suitable =
    likeliest.find(isWanted) ??
    claiming('also').find(isWanted) ??
    (likeliest.length === 0 ? claiming('last').find(isWanted) : undefined);
  return suitable ? [suitable] : likeliest;
}

export async function openFiles(files: readonly IncomingFile[], options: OpenOptions): Promise<Opened> {
  const opened: Opened = { nodes: [], refusals: [] };
  const attempt = async (work: () => Promise<unknown>): Promise<void> => {
    await work().catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      opened.refusals.push(error.message);
    });
  };
  const found: { file: FileSample; kinds: FileKind[] }[] = [];
  for (const incoming of files.toSorted((a, b) => naturalOrder(a.path, b.path))) {
    if (files.length > 1 && SYSTEM_FILE.test(incoming.path)) continue;
    await attempt(async () => {
      const file = await sampleOf(incoming);
      found.push({ file, kinds: await kindsOf(file, options) });
    });
  }
  const companions = new Companions(
    found.map(({ file }) => file),
    options,
  );
  const rank = ([kind]: readonly FileKind[]): number =>
    kind && kind.media !== 'unopened' ? options.kinds.indexOf(kind) : options.kinds.length;
  // Files nearer the top come first, since a show or a model may take along what lies below it.
  const depth = ({ path }: FileSample): number => path.split('/').length;
  for (const { file, kinds } of found.toSorted(
    (a, b) => rank(a.kinds) - rank(b.kinds) || depth(a.file) - depth(b.file),
  )) {
    if (companions.isTaken(file)) continue;
    companions.take([file]);
    await attempt(async () => {
      const kind = await chooseKind(file, kinds, options);
      opened.nodes.push({ ...(await kind.read(file, companions)), path: file.path });
    });
  }
  return opened;
}

/** For an input that takes one file, or a command that opens one. `name` stands for all of the files. */
export async function openOne(files: readonly IncomingFile[], name: string, options: OpenOptions): Promise<FileNode> {
  const { nodes, refusals } = await openFiles(files, options);
  const [only] = nodes;
  if (nodes.length > 1)
    throw new Refusal(
      `${name} holds several things to open: ${listed(nodes.map(({ path }) => baseName(path)))}. Choose one.`,
    );
  if (!only) throw new Refusal(refusals.slice(0, 3).join(' ') || `${name} holds no files.`);
  return { ...only, notes: [...(only.notes ?? []), ...refusals] };
}

async function chooseKind(file: FileSample, kinds: readonly FileKind[], options: OpenOptions): Promise<FileKind> {
  const { path, content, text, format } = file;
  const { wanted, ask } = options;
  const [kind] = kinds;
  if (content.size === 0 || (text !== '' && text.trim() === '')) throw new Refusal(`${path} is empty.`);
  if (wanted && kind?.media !== 'unopened' && !wanted.includes(kind?.media ?? '')) {
    const nouns = wanted.map((media) => options.kinds.find((other) => other.media === media)?.noun);
    throw new Refusal(`${path} is ${kind?.noun ?? nounOf(file)}, not ${nouns.join(' or ')}.`);
  }
  if (!kind) {
    const advice = text || format.ext ? '' : ' It may be damaged, or belong to another file: drop those together.';
    throw new Refusal(`${path} is ${nounOf(file)}, which Fieldwork does not open.${advice}`);
  }
  if (kinds.length === 1) return kind;
  const media = await ask({
    message: `${path} could be ${kinds.map(({ noun }) => noun).join(' or ')}.`,
    options: kinds.map((other) => ({ id: other.media, label: `Open it as ${other.noun}` })),
    usual: kind.media,
  });
  return kinds.find((other) => other.media === media) ?? kind;
}
