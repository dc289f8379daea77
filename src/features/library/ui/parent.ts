// Finds the parent of a remix, wherever it is known.
import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { hasHash } from '../../../core/patch/migrations';
import { Refusal } from '../../../core/patch/refusal';
import type { Patch } from '../../../core/patch/schema';
import { loadExamples } from '../../../core/storage/examples';
import { acceptStored, type Library } from '../../../core/storage/library';
import { attempt } from '../../../core/storage/stores';
import type { Session } from '../../../editor/session';

export interface Parent {
  patch: Patch;
  /** The example's name, if the parent is an example. */
  example?: string;
}

/** Set while the page is in a room: fetches a patch from the shelf by its hash. */
export const fetchFromShelf = signal<((hash: string) => Promise<unknown>) | undefined>(undefined);

async function findParent(
  { ancestry, parent: carried }: Patch,
  { library, format }: Session,
): Promise<Parent | undefined> {
  const { hash, title } = ancestry?.[0] ?? {};
  const isParent = (patch: unknown): boolean =>
    (patch as Patch | undefined)?.title === (title ?? (patch as Patch | undefined)?.title) && hasHash(patch, hash);
  const [example, original] =
    [...((await attempt(() => loadExamples(format))) ?? [])].find(([, patch]) => isParent(patch)) ?? [];
  if (original) return { patch: original, example };
  const lookups = [
    async () => carried,
    async () => (await library.parents.find(hash))?.patch,
    () => searchLibrary(library, isParent),
    async () => [await fetchFromShelf.peek()?.(hash ?? '')].find(isParent),
  ];
  for (const lookUp of lookups) {
    // A parent is validated only here, so that a faulty one does not keep its remix from opening.
    const patch = acceptStored({ patch: await attempt(lookUp) }, format);
    if (patch instanceof Refusal) continue;
    // Stores a copy, since the place where the parent was found may not last.
    void library.parents.keep(patch);
    return { patch };
  }
  return undefined;
}

async function searchLibrary(library: Library, isParent: (patch: unknown) => boolean): Promise<Patch | undefined> {
  for (const record of await library.listWithBin()) {
    const found = [record, ...((await attempt(() => library.versions.list(record.id))) ?? [])].find(({ patch }) =>
      isParent(patch),
    );
    if (found) return found.patch;
  }
  return undefined;
}

/** `'looking'` until the search is over. */
export function useParent(patch: Patch, session: Session): Parent | 'looking' | undefined {
  const [ancestor] = patch.ancestry ?? [];
  const [parent, setParent] = useState<Parent | 'looking' | undefined>(ancestor && 'looking');
  useEffect(() => void (ancestor && findParent(patch, session).then(setParent)), [ancestor?.hash]);
  return parent;
}
