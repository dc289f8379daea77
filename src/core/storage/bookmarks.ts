// Bookmarks, which reopen a patch, and the keys that the editor and the player share.

/** An example or a blank is not stored until it is edited, so until then `template` names it. */
export interface Bookmark {
  id: string;
  template?: string;
}

/** The prefix of the id under which the library keeps this machine's copy of a shared patch. */
export const SHARED = 'room-';

/** The keys of the settings that hold what the editor had open last, and what the player is to start with. */
export const BOOKMARKS = { open: 'open', player: 'player' } as const;

/** The key of the local setting that holds the user's name as an author. */
export const AUTHOR = 'author';
