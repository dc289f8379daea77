// Finds the parent of a remix, wherever it is known.
import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { hashOfPatch } from '../../../core/patch/hash';
import { Refusal } from '../../../core/patch/refusal';
import type { Patch } from '../../../core/patch/schema';
import { loadExamples } from '../../../core/storage/examples';
import { acceptStored, type Library } from '../../../core/storage/library';
import { attempt } from '../../../core/storage/stores';
import type { Session } from '../../../editor/session';

export interface Parent {
  patch: Patch;
  /** Its name, if it is an example. */
  example?: string;
}

/** In a room, asks the shelf for a patch by its hash. */
export const askShelf = signal<((hash: string) => Promise<unknown>) | undefined>(undefined);

export async function findParent(
  { ancestry, parent: carried }: Patch,
  { library, format }: Session,
): Promise<Parent | undefined> {
  const { hash, title } = ancestry?.[0] ?? {};
  const isIt = (patch: unknown): boolean =>
    (patch as Patch | undefined)?.title === (title ?? (patch as Patch | undefined)?.title) &&
    hashOfPatch(patch) === hash;
  const [example, original] =
    [...((await attempt(() => loadExamples(format))) ?? [])].find(([, patch]) => isIt(patch)) ?? [];
  if (original) return { patch: original, example };
  const places = [
    async () => carried,
    async () => (await library.parents.find(hash))?.patch,
    () => searchLibrary(library, isIt),
    async () => [await askShelf.peek()?.(hash ?? '')].find(isIt),
  ];
  for (const look of places) {
    // A parent is checked only here, so that a faulty one does not keep its remix from opening.
    const patch = acceptStored({ patch: await attempt(look) }, format);
    if (patch instanceof Refusal) continue;
    // The place where it was found may not last.
    void library.parents.keep(patch);
    return { patch };
  }
  return undefined;
}

async function searchLibrary(library: Library, isIt: (patch: unknown) => boolean): Promise<Patch | undefined> {
  for (const record of await library.everything()) {
    const found = [record, ...((await attempt(() => library.versions.list(record.id))) ?? [])].find(({ patch }) =>
      isIt(patch),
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
