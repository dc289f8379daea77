// What is kept of a patch besides its content, in the browser and in a library's zip.
import type { Patch } from './schema';

export interface Version {
  patch: Patch;
  savedAt: number;
  /** Absent for an automatic version. */
  name?: string;
}

/** Why the library holds a patch that may look like another. */
export const ORIGINS = ['tab', 'link', 'parent', 'room'] as const;

/** What the library knows of a patch besides its content. */
export interface RecordDetails {
  savedAt: number;
  binned?: boolean;
  /** The patch is somebody else's, and has not been changed here. */
  received?: boolean;
  origin?: (typeof ORIGINS)[number];
}
