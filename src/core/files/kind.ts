// What a feature's `files.ts` lists: the kinds of file that it knows, and how each becomes a node.
import { Refusal } from '../patch/refusal';
import type { PatchNode, AssetEntry, Patch } from '../patch/schema';

export interface IncomingFile {
  /** With `/` between folders. Messages name the file by this. */
  path: string;
  content: Blob;
}

/** A file, with what a first look at its content shows. */
export interface FileSample extends IncomingFile {
  /** The first 16 MB of a text file. It is empty for any other. */
  text: string;
  /** The first few kB of any file, decoded as text. */
  start: string;
  /** The format of a binary file, by its signature. Both are empty if that is unknown. */
  format: { ext: string; mime: string };
}

/**
 * `yes`: the file is of this kind. If several kinds say so, the user is asked.
 * `maybe`: it is, unless another kind says `yes`.
 * `also`: it is of another kind, and serves as this one where this one is wanted, as a video does for its sound.
 * `last`: it is worth trying where this kind is wanted, if no kind has a better claim.
 */
export type Claim = 'yes' | 'maybe' | 'also' | 'last' | undefined;

export interface FileKind {
  /** The `media` of the inputs that take it, or some other word if none does. */
  media: string;
  /** For messages, such as "a 3D model". */
  noun: string;
  claim(file: FileSample): Claim | Promise<Claim>;
  /** Throws a `Refusal` for a file that cannot be used. */
  read(file: FileSample, context: ReadingContext): Promise<FileNode>;
}

export interface Question {
  message: string;
  options: readonly { id: string; label: string }[];
  /** The option that the command line takes, where it cannot ask. */
  usual?: string;
}

export interface ReadingContext {
  /** Whether a node for this media would do. */
  accepts(media: string): boolean;
  /** Resolves to the id of an option. */
  ask(question: Question): Promise<string>;
  /** The files that came with this one and are still unread, from its folder and those below it. */
  givenWith(file: IncomingFile): FileSample[];
  /** Those of them in its own folder whose names differ from its own only in their last number. */
  numberedLike(file: IncomingFile): readonly FileSample[];
  /** The files in the same folder whose names pass a test. On the command line, they need not have been given. */
  beside(file: IncomingFile, isWanted: (name: string) => boolean): Promise<IncomingFile[]>;
  /** Finds a file that this one names by a relative path, and takes it. */
  takeNamed(file: IncomingFile, relativePath: string): Promise<IncomingFile | undefined>;
  /** Marks files as part of the one that is being read, so that they make no nodes of their own. */
  take(files: readonly IncomingFile[]): void;
}

export interface NewAsset extends AssetEntry {
  content: Blob;
}

/** The node that a file becomes. */
export interface FileNode {
  node: PatchNode;
  /** By the input that takes each. */
  assets?: Readonly<Record<string, NewAsset>>;
  /** Nodes to add and wire to it, by its input. Inputs that name the same type share one node. */
  sources?: Readonly<Record<string, { type: string; output: string }>>;
  /** More nodes to add beside it, and the rest of what the file adds to the patch, given the ids of all of them. */
  companions?: { nodes: readonly PatchNode[]; complete(patch: Patch, ids: readonly string[]): void };
  /** Inputs that want a picture, and for which the file names none. */
  pictureInputs?: readonly string[];
  /** If a node of its type is selected, that one gets the file, and none is added. */
  joinsSelected?: boolean;
  /** What was guessed or left out, as sentences. */
  notes?: readonly string[];
}

/** The last part of a path. */
export function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? '';
}

/** All but the last part of a path, with its closing slash. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

export function stemOf(path: string): string {
  return baseName(path).replace(/(?<=.)\.\w+$/, '');
}

export function assetOf({ path, content }: IncomingFile, type = content.type): NewAsset {
  return { name: baseName(path), type, content };
}

/** A node of this type that is named after the file, and holds it in its input `file`. */
export function nodeHolding(type: string, asset: NewAsset, params?: PatchNode['params']): FileNode {
  return { node: { type, label: stemOf(asset.name), ...(params && { params }) }, assets: { file: asset } };
}

/** A kind that is known by name only. `advice` says what to do instead. */
export function unopenedKind(noun: string, advice: string, matches: (file: FileSample) => boolean): FileKind {
  return {
    media: 'unopened',
    noun,
    claim: (file) => (matches(file) ? 'yes' : undefined),
    read: ({ path }) => Promise.reject(new Refusal(`${path} is ${noun}. ${advice}`)),
  };
}

/** Lists up to `most` names in a sentence, and counts the rest. */
export function listed(names: readonly string[], most = 8): string {
  const rest = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + rest;
}

export interface OpenOptions {
  /** A kind that takes other files along, as a model takes its textures, must come before theirs. */
  kinds: readonly FileKind[];
  ask: ReadingContext['ask'];
  /** Only files of these media will do. The first is preferred. */
  wanted?: readonly string[];
  /** Opens the files of a folder on disk whose names pass a test, where there is a disk. */
  listFolder?(folder: string, isWanted: (name: string) => boolean): Promise<IncomingFile[]>;
}
