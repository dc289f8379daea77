// The parameters that a patch's author has exposed, by node. Pure.
import { definitionOf } from '../compile/definitions';
import { flatten, activeNodes } from '../compile/flatten';
import type { Catalog, Definition } from '../node/definition';
import { nameOf } from '../node/names';
import { valuesOf } from '../node/params';
import type { Port } from '../node/ports';
import { applies, isShown } from '../node/wiring';
import { nodeOf, heldBy, withOwners, type Patch } from '../patch/schema';

/** No more held patches than this are looked into, since a stranger's patch can have thousands. */
const MOST_HOLDERS = 64;

export interface ExposedGroup {
  id: string;
  title: string;
  definition: Definition;
  ports: [name: string, port: Port][];
}

/**
 * Groups are in their nodes' order on the canvas. A parameter is left out if a wire replaces it or it does not apply.
 */
export function exposedOf(patch: Patch, catalog: Catalog): ExposedGroup[] {
  const holders = activeNodes(patch, catalog, (definition) => definition?.holds === 'patch').slice(0, MOST_HOLDERS);
  return [...ownGroups(patch, catalog), ...holders.flatMap((id) => exposedWithin(patch, catalog, id))];
}

/** The groups of the patch that a node holds. */
export function exposedWithin(patch: Patch, catalog: Catalog, holder: string): ExposedGroup[] {
  const name = nameOf(nodeOf(patch, holder) ?? { type: holder });
  return ownGroups(heldBy(patch, holder), catalog).map((group) => ({
    ...group,
    id: `${holder}/${group.id}`,
    title: `${name} › ${group.title}`,
  }));
}

function ownGroups(patch: Patch, catalog: Catalog): ExposedGroup[] {
  const flat = flatten(patch, catalog).nodes;
  const ids = new Set([...Object.keys(patch.nodes), ...Object.keys(flat).flatMap(withOwners)]);
  const coordinate = (id: string, axis: 0 | 1): number => nodeOf(patch, withOwners(id)[0] ?? '')?.at?.[axis] ?? 0;
  return [...ids]
    .flatMap((id) => {
      const node = nodeOf(patch, id);
      const definition = definitionOf(patch, catalog, id);
      if (!node?.exposed || !definition || node.bypass) return [];
      const values = valuesOf(node, definition);
      const ports = Object.entries(definition.inputs).filter(
        ([name, port]) =>
          node.exposed?.includes(name) &&
          ('default' in port ? !('clock' in port) : port.kind === 'event' || port.kind === 'asset') &&
          applies(port, values) &&
          isShown(node, port) &&
          (!node.inputs?.[name] || node.depths?.[name] !== undefined || port.kind === 'event'),
      );
      const title = withOwners(id).map((owner) => nameOf(nodeOf(patch, owner) ?? node));
      return ports.length > 0 ? { id, title: title.join(' › '), definition, ports } : [];
    })
    .toSorted((a, b) => coordinate(a.id, 0) - coordinate(b.id, 0) || coordinate(a.id, 1) - coordinate(b.id, 1));
}
