// The patch document: its types, and how to find a node in it.
import type { Mapping } from '../../features/midi/sections';
import type { Cue, CueList, Preset } from '../../features/cues/sections';

export const FORMAT = 'fieldwork';
export const VERSION = 2;
/** What begins the type of a node that stands for a subpatch. The subpatch's id follows. */
export const SUBPATCH = 'subpatch/';
export const DEFAULT_STAGE: Pair = [1024, 512];

export type Pair = readonly [number, number];

export interface PatchNode {
  type: string;
  at?: Pair;
  label?: string;
  /** Whatever the file said. The compiler checks each against the node's header. */
  params?: Record<string, unknown>;
  /** Input name to `nodeId.output`. */
  inputs?: Record<string, string>;
  /** Inputs whose wire is scaled by this and added to the parameter, instead of replacing it. */
  depths?: Record<string, number>;
  /** Parameters that show on the node, and in the controls view. */
  exposed?: string[];
  /** Rates and durations that are stated in beats rather than seconds. */
  beats?: string[];
  /** It does nothing, and hands its main input on. */
  bypass?: boolean;
  /** What its state and its random numbers go by, where that is not its id. See `identityPart`. */
  identity?: string;
  /** The phase that it had gained when its speed went to 0. On a subpatch's node, those of the nodes inside, by id. */
  stoppedAt?: number | Record<string, number>;
}

export type Nodes = Record<string, PatchNode>;

/** Nodes that can be used many times. Its inlets and outlets are its ports, by their ids. */
export interface Subpatch {
  title?: string;
  doc?: string;
  nodes: Nodes;
}

export interface AssetEntry {
  name: string;
  type: string;
}

export interface Ancestor extends Pick<Patch, 'title' | 'author'> {
  /** By which it is found, wherever it is known. See `hashOfPatch`. */
  hash?: string;
}

export interface Patch {
  format: typeof FORMAT;
  version: typeof VERSION;
  title?: string;
  author?: string;
  /** What it was remixed from, the nearest first. */
  ancestry?: Ancestor[];
  /** The first of those in full, where its sender chose to send it along. It is not checked until it is used. */
  parent?: unknown;
  stage?: Pair;
  nodes: Nodes;
  subpatches?: Record<string, Subpatch>;
  /** One of its subpatches that, while it is in the library, every other patch can add. */
  offers?: string;
  /** Media by the SHA-256 of its content. */
  assets?: Record<string, AssetEntry>;
  /** `clock` names the MIDI device that it follows. */
  tempo?: { bpm?: number; clock?: string };
  presets?: Record<string, Preset>;
  /** The seconds that a preset takes when it is recalled outside a cue. */
  presetFade?: number;
  /** Parameters that start at their stored values, although a metasurface blends them. */
  offSurface?: string[];
  cues?: Record<string, Cue>;
  cueList?: CueList;
  mappings?: Record<string, Mapping>;
}

export function emptyPatch(): Patch {
  return { format: FORMAT, version: VERSION, nodes: {} };
}

export function splitWire(wire: string): { node: string; output: string } {
  const dot = wire.indexOf('.');
  return dot < 0 ? { node: wire, output: 'out' } : { node: wire.slice(0, dot), output: wire.slice(dot + 1) };
}

/** `a/b/` for the id `a/b/c`, and nothing for a node at the top. */
export function scopeOf(id: string): string {
  return id.slice(0, id.lastIndexOf('/') + 1);
}

export function localId(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1);
}

/**
 * A node's identity is the parts of the subpatch nodes around it, followed by its own part. Unless they are stored, the
 * parts spell its id. Collapsing and unpacking store whatever keeps each identity as it was.
 */
export function identityPart(id: string, node: PatchNode): string {
  return node.identity ?? localId(id) + (node.type.startsWith(SUBPATCH) ? '/' : '');
}

/** The id may lead into subpatches, as `instance/node`. */
export function nodeOf(patch: Patch, id: string): PatchNode | undefined {
  return own(patch.nodes, id) ?? (id.includes('/') ? own(nodesAt(patch, scopeOf(id)), localId(id)) : undefined);
}

/** None, if the scope leads nowhere. */
export function nodesAt(patch: Patch, scope: string): Nodes {
  let { nodes } = patch;
  for (const step of scope.split('/').slice(0, -1)) nodes = subpatchOf(patch, own(nodes, step))?.nodes ?? {};
  return nodes;
}

export function subpatchOf(patch: Patch, node: Pick<PatchNode, 'type'> | undefined): Subpatch | undefined {
  return node?.type.startsWith(SUBPATCH) ? own(patch.subpatches ?? {}, node.type.slice(SUBPATCH.length)) : undefined;
}

function own<Entry>(entries: Record<string, Entry>, key: string): Entry | undefined {
  return Object.hasOwn(entries, key) ? entries[key] : undefined;
}
