// Takes the network addresses of its outputs out of a patch that is to be published.
import { definitionFor } from '../../core/compile/definitions';
import type { Catalog } from '../../core/node/definition';
import type { Patch } from '../../core/patch/schema';
import { graphsOf } from '../../core/patch/subpatches';

/** Returns a copy without them, and each address that it had, once. */
export function withoutNetworkAddresses(patch: Patch, catalog: Catalog): { patch: Patch; addresses: string[] } {
  const copy: Patch = JSON.parse(JSON.stringify(patch));
  const addresses = new Set<string>();
  for (const node of graphsOf(copy).flatMap((nodes) => Object.values(nodes))) {
    const { params = {} } = node;
    for (const [name, port] of Object.entries(definitionFor(patch, catalog, node)?.inputs ?? {})) {
      const value = params[name];
      if (port.kind !== 'text' || !port.isNetworkAddress || typeof value !== 'string' || !value.trim()) continue;
      addresses.add(value);
      delete params[name];
    }
  }
  return { patch: copy, addresses: [...addresses] };
}
