// Enough to open the same thing again. An example or a blank is not stored until it is edited.

export interface Bookmark {
  id: string;
  template?: string;
}

/** What begins the id under which the library keeps this machine's copy of a patch that others edit. */
export const SHARED = 'room-';

/** The notes that hold what the editor had open last, and what the player is to start with. */
export const BOOKMARKS = { open: 'open', player: 'player' } as const;

/** The note that holds the name with which this machine's user signs. */
export const AUTHOR = 'author';
