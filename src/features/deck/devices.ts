// Decks, clips and held patches, as their nodes see them.
import type { Values } from '../../core/node/values';

export const DECK_NODE = 'set/deck';
export const CLIP_NODE = 'set/clip';
export const PATCH_NODE = 'set/patch';

export const DECK_LIMITS = { layers: 8, columns: 256, wires: 16 } as const;

/** The running part of one such node. */
export interface NodeRunner {
  /** What the node's GLSL needs in this frame. */
  readonly uniforms: Values;
  supply(name: string, reader?: string): { readonly handle: unknown } | undefined;
  isNeeded(name: string): boolean;
  /** Fires one of the node's own triggers. */
  fire(input: string): void;
}

export interface DeckDevices {
  /** Returns nothing until the code that runs the node has been fetched, and a message if that has failed. */
  runnerOf(identity: string): NodeRunner | string | undefined;
}

declare module '../../core/node/devices' {
  interface Devices extends DeckDevices {}
}
