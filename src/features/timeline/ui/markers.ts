// What the timeline's panel needs of the feature whose entries are its markers.
import type { Patch } from '../../../core/patch/schema';
import type { MenuItem } from '../../../editor/overlays';

export interface Marker {
  id: string;
  at: number;
  name: string;
  waits: boolean;
}

export interface MarkerEditing {
  /** In order of time. */
  list(patch: Patch): Marker[];
  add(draft: Patch, at: number): void;
  move(draft: Patch, id: string, at: number): void;
  menu(id: string): MenuItem[];
  /** The name of the marker at which the timeline waits for Go, if it does. */
  awaited(): string | undefined;
}
