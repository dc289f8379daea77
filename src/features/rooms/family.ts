// Lays out the shelf as a family tree: a remix stands one column to the right of its parent.
import type { ShelfEntry } from './protocol';

export interface Relative<Entry> {
  entry: Entry;
  column: number;
  row: number;
  parent?: Relative<Entry>;
}

/**
 * Returns one family for each patch whose parent is not on the shelf, with that patch first. A patch's first remix
 * shares its row.
 */
export function familiesOf<Entry extends Pick<ShelfEntry, 'id' | 'parent'>>(
  entries: readonly Entry[],
): Relative<Entry>[][] {
  const ids = new Set(entries.map(({ id }) => id));
  return entries
    .filter(({ parent = '' }) => !ids.has(parent))
    .map((root) => {
      const family: Relative<Entry>[] = [];
      let row = 0;
      const place = (entry: Entry, parent?: Relative<Entry>): void => {
        const relative = { entry, column: parent ? parent.column + 1 : 0, row, parent };
        const remixes = entries.filter((other) => other.parent === entry.id);
        family.push(relative);
        for (const remix of remixes) place(remix, relative);
        if (remixes.length === 0) row++;
      };
      place(root);
      return family;
    });
}
