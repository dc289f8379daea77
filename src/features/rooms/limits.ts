// A room's limits. docs/rooms.md states the same figures.
import { MEGABYTE } from '../../core/patch/limits';

const KILOBYTE = 1024;

export const ROOM = {
  patches: 500,
  /** As JSON, when it is put on the shelf. */
  patchBytes: 4 * MEGABYTE,
  /** A patch with what Yjs remembers of its edits. One message may hold all of that. */
  documentBytes: 8 * MEGABYTE,
  pictureBytes: 256 * KILOBYTE,
  mediaFiles: 5000,
  mediaFileBytes: 256 * MEGABYTE,
  mediaBytes: 4096 * MEGABYTE,
  /** One person's name, cursor, selection and clock. */
  presenceBytes: 64 * KILOBYTE,
  nameCharacters: 60,

  /** For each socket. The burst covers a drag that was held up by bad Wi-Fi. */
  messages: { perSecond: 300, burst: 2000 },
  bytes: { perSecond: MEGABYTE, burst: 32 * MEGABYTE },
  /** For each address. The burst covers an export of the whole shelf. */
  requests: { perSecond: 100, burst: 2000 },
  puts: { perSecond: 0.2, burst: 20 },
} as const;
