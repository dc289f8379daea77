// The parameters that a patch's author has exposed, by node. Pure.
import { flatten } from '../../core/compile/flatten';
import type { Catalog, Definition } from '../../core/node/definition';
import type { Port } from '../../core/node/ports';
import { applies } from '../../core/node/wiring';
import { nodeOf, type Patch } from '../../core/patch/schema';
import { isShown, valuesOf } from '../cards';
import { withOwners } from '../monitor';
import { definitionOf } from '../moves/wires';
import { nameOf } from '../words';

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
