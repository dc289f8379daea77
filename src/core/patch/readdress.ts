// Keeps the addresses in a patch's sections with nodes that move.
import { nodesAt, type Nodes, type Patch } from './schema';
import type { PatchFormat } from './sections';

/**
 * `change` is asked about each step of an address that names a node of `graph`, with what follows it. It gives all that
 * the address has become from there on, or nothing if it stays.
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

/** For nodes that have new ids, which may lie in another scope. */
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
