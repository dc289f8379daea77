// The edits that the MIDI panel and learning make to a patch.
import { assignOrDelete, freshId } from '../../../core/patch/edits';
import type { Patch } from '../../../core/patch/schema';
import { keyOf, type Mapping } from '../sections';

/** Returns the mapping's id. Learning the same control for the same target again keeps its range and other options. */
export function addMapping(patch: Patch, learned: Mapping): string {
  const mappings = (patch.mappings ??= {});
  const same = Object.entries(mappings).find(
    ([, other]) => other.target === learned.target && keyOf(other) === keyOf(learned),
  );
  if (same) {
    changeMapping(patch, same[0], { mode: learned.mode });
    return same[0];
  }
  const id = freshId(learned.kind, (taken) => Object.hasOwn(mappings, taken));
  mappings[id] = learned;
  return id;
}

/** `undefined` returns an option to its default. */
export function changeMapping(patch: Patch, id: string, changes: Partial<Mapping>): void {
  const mapping = patch.mappings?.[id];
  if (mapping) assignOrDelete(mapping, changes);
}

export function removeMapping(patch: Patch, id: string): void {
  delete patch.mappings?.[id];
  if (Object.keys(patch.mappings ?? {}).length === 0) delete patch.mappings;
}

export function replaceDevice(patch: Patch, from: string, to: string): void {
  for (const mapping of Object.values(patch.mappings ?? {})) if (mapping.device === from) mapping.device = to;
  if (patch.tempo?.clock === from) patch.tempo.clock = to;
}
