// Updates the addresses in a patch's sections when the nodes that they name move.
import { nodesAt, type Nodes, type Patch } from './schema';
import type { PatchFormat } from './sections';

/**
 * Calls `change` for each segment of an address that names a node of `graph`, with that id and the rest of the address.
 * It returns the replacements for `id + rest`, or an empty list to leave the address as it is.
 */
export function readdress(
  patch: Patch,
  format: PatchFormat,
  graph: Nodes,
  change: (id: string, rest: string) => string[],
): void {
  rewrite(patch, format, (address) => {
    for (let scope = ''; ;) {
      const [, id = '', rest = ''] = /^([^./]*)(.*)$/s.exec(address.slice(scope.length)) ?? [];
      const next = nodesAt(patch, scope) === graph ? change(id, rest) : [];
      if (next.length > 0 || !id || !rest.startsWith('/')) return next.map((ending) => scope + ending);
      scope += `${id}/`;
    }
  });
}

/** Updates the addresses of nodes that have new ids, possibly in another scope. `moved` maps old ids to new. */
export function followNodes(patch: Patch, format: PatchFormat, moved: ReadonlyMap<string, string>): void {
  rewrite(patch, format, (address) =>
    [...moved].flatMap(([from, to]) =>
      address.startsWith(from) && /^([./]|$)/.test(address.slice(from.length)) ? to + address.slice(from.length) : [],
    ),
  );
}

function rewrite(patch: Patch, { sections }: PatchFormat, moved: (address: string) => string[]): void {
  for (const [key, value] of Object.entries(patch)) if (value !== undefined) sections[key]?.readdress?.(value, moved);
}
