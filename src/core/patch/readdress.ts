// Updates the addresses in a patch's sections when the nodes that they name move.
import * as v from 'valibot';
import { nodesAt, subpatchOf, type Nodes, type Patch } from './schema';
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
  for (const [scope, held] of heldSections(patch)) {
    const movedWithin = (address: string): string[] =>
      moved(scope + address).flatMap((each) => (each.startsWith(scope) ? each.slice(scope.length) : []));
    for (const [key, value] of Object.entries(held)) {
      const section = Object.hasOwn(sections, key) ? sections[key] : undefined;
      if (value && section?.readdress && v.is(section.schema, value)) section.readdress(value as object, movedWithin);
    }
  }
}

/** The sections of each patch that a node holds, with its scope. Each subpatch is entered by one instance alone. */
function heldSections(patch: Patch): [scope: string, sections: object][] {
  const found: [string, object][] = [];
  const graphs = new Map([[patch.nodes, '']]);
  for (const [nodes, scope] of graphs)
    for (const [id, node] of Object.entries(nodes)) {
      const inner = (subpatchOf(patch, node) ?? node).nodes;
      if (inner && !graphs.has(inner)) graphs.set(inner, `${scope}${id}/`);
      if (node.sections) found.push([`${scope}${id}/`, node.sections]);
    }
  return found;
}
