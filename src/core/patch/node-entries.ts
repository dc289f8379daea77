// Copies and deletes what the sections of a patch hold for particular nodes, such as their tracks.
import { copy } from './copy';
import type { Patch } from './schema';
import type { PatchFormat } from './sections';

type Fields = Record<string, unknown>;

/** Whether an address belongs to the node, or to one inside it. */
function belongsTo(address: string, id: string): boolean {
  return address.startsWith(`${id}.`) || address.startsWith(`${id}/`);
}

/** `ids` maps the ids of nodes in `from` to those of their copies in `to`. */
export function copyNodeEntries(
  from: Patch,
  to: Patch,
  { sections }: PatchFormat,
  ids: ReadonlyMap<string, string>,
): void {
  const target = to as unknown as Fields;
  for (const [key, value] of Object.entries(from)) {
    const { nodeEntries } = sections[key] ?? {};
    if (!nodeEntries || !value) continue;
    for (const [address, entry] of Object.entries(nodeEntries.read(value) ?? {}))
      for (const [id, newId] of ids)
        if (belongsTo(address, id))
          target[key] = nodeEntries.add(target[key], newId + address.slice(id.length), copy(entry));
  }
}

export function removeNodeEntries(patch: Patch, { sections }: PatchFormat, ids: readonly string[]): void {
  for (const [key, value] of Object.entries(patch)) {
    const entries = (value && sections[key]?.nodeEntries?.read(value)) || {};
    for (const address of Object.keys(entries)) if (ids.some((id) => belongsTo(address, id))) delete entries[address];
  }
}
