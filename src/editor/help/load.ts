// Loads an example's data and media, which lie outside the bundle and are fetched when help is first opened.
import { definitionFor } from '../../core/compile/definitions';
import type { Catalog } from '../../core/node/definition';
import type { Bundle } from '../../core/patch/bundle';
import { hashOf } from '../../core/patch/hash';
import { Refusal } from '../../core/patch/refusal';
import type { Patch, PatchNode } from '../../core/patch/schema';
import { exampleOf, type ExampleRecipe, type StockNodes } from './example';

export interface Example extends Bundle {
  says: string | undefined;
}

const data = import.meta.glob<unknown>('./examples/*.json', { import: 'default' });
const media = import.meta.glob<string>('./examples/media/*', { eager: true, query: '?url', import: 'default' });

/** `from` is the patch that defines the node's subpatch, if the node is a subpatch. */
export async function loadExample({ type, label }: PatchNode, from: Patch, catalog: Catalog): Promise<Example> {
  const read = (name: string): Promise<unknown> | undefined => data[`./examples/${name}.json`]?.().catch(refuseLoad);
  const [stock, recipes] = (await Promise.all([read('stock'), read('examples')])) as [
    StockNodes,
    Record<string, ExampleRecipe>,
  ];
  const recipe = catalog.has(type) ? recipes[type] : { patch: { subpatches: from.subpatches, assets: from.assets } };
  const patch = structuredClone(exampleOf(type, catalog, stock, recipe));
  const assets = new Map<string, Blob>();
  for (const node of Object.values(patch.nodes)) {
    if (node.type === type && !catalog.has(type) && label) node.label = label;
    for (const [param, name] of Object.entries(node.params ?? {})) {
      const url = media[`./examples/media/${String(name)}`];
      if (!url || definitionFor(patch, catalog, node)?.inputs[param]?.kind !== 'asset') continue;
      const content = await fetch(url).then((reply) => (reply.ok ? reply.blob() : refuseLoad()), refuseLoad);
      const hash = await hashOf(content);
      assets.set(hash, content);
      node.params = { ...node.params, [param]: hash };
      patch.assets = { ...patch.assets, [hash]: { name: String(name), type: content.type } };
    }
  }
  return { patch, assets, says: recipe?.says };
}

function refuseLoad(): never {
  throw new Refusal('The example could not be loaded. Check the connection to Fieldwork, and reload the page.');
}
