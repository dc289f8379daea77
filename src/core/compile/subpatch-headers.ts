// Answers what collapsing and unpacking ask about the headers of a patch's nodes.
import type { Catalog } from '../node/definition';
import { readParam } from '../node/params';
import { typeWith } from '../node/wiring';
import type { NodeHeaders } from '../patch/collapse';
import type { Patch } from '../patch/schema';
import type { PatchFormat } from '../patch/sections';
import { definitionFor, inletDefault } from './definitions';

/** `patch` is as it was before the edit. */
export function headersOf(patch: Patch, catalog: Catalog, format: PatchFormat): NodeHeaders {
  return {
    format,
    inlet: typeWith(catalog, 'boundary', 'inlet'),
    outlet: typeWith(catalog, 'boundary', 'outlet'),
    sockets: (node, side) => Object.keys(definitionFor(patch, catalog, node)?.[side] ?? {}),
    inletDefault: (instance, inlet, fed, input) => {
      const port = definitionFor(patch, catalog, fed)?.inputs[input];
      const value = inletDefault(instance, inlet, definitionFor(patch, catalog, instance)?.inputs[inlet], port);
      return port && String(value) !== String(readParam(port, fed.params?.[input]).value) ? value : undefined;
    },
  };
}
