// Who made a patch, and what it was made from.
import { hashOfPatch } from './hash';
import { LIMITS } from './limits';
import type { Patch } from './schema';
import { writtenLength } from './write';

/** The keys that say where a patch came from, and not what it does. */
const CREDITS = ['author', 'ancestry', 'parent'] as const;

export function sign(patch: Patch, author: string): void {
  if (author) patch.author = author;
  else delete patch.author;
}

/** Records that the patch descends from `source`, by that patch's title, author and hash. */
export function markAsRemix(patch: Patch, source: Patch): void {
  const { title, author, ancestry = [] } = source;
  const parent = { ...(title && { title }), ...(author && { author }), hash: hashOfPatch(source) };
  patch.ancestry = [parent, ...ancestry].slice(0, LIMITS.ancestors);
  delete patch.parent;
}

/** The form in which a patch is stored, and in which it leaves the machine unless its sender chooses otherwise. */
export function withoutParent(patch: Patch): Patch {
  const { parent, ...rest } = patch;
  return parent === undefined ? patch : rest;
}

/** Embeds the parent, unless that would make the patch too large to be read back. */
export function withParent(patch: Patch, parent: unknown): Patch {
  if (parent === undefined) return patch;
  const whole = { ...patch, parent };
  return writtenLength(whole) <= LIMITS.patchBytes ? whole : patch;
}

/** Makes the patch equal to `version` in all but its credits. */
export function revert(patch: Patch, version: Patch): void {
  const isContent = (key: string): boolean => !CREDITS.some((credit) => credit === key);
  for (const key of Object.keys(patch).filter(isContent)) if (!(key in version)) Reflect.deleteProperty(patch, key);
  Object.assign(patch, Object.fromEntries(Object.entries(version).filter(([key]) => isContent(key))));
}
