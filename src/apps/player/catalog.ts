// The player's catalog, which holds only the nodes that its patch uses.
import type { Catalog, Definition } from '../../core/node/definition';
import type { Patch } from '../../core/patch/schema';
import { graphsOf } from '../../core/patch/subpatches';

// The query makes these separate modules from the editor's, so that those can stay bundled in one file.
const files = import.meta.glob<Definition>('../../../nodes/*/*.ts', { import: 'default', query: '?alone' });

export async function catalogFor(patch: Patch): Promise<Catalog> {
  const used = new Set(graphsOf(patch).flatMap((nodes) => Object.values(nodes).map(({ type }) => type)));
  const loading = [...used].flatMap(
    (type) => files[`../../../nodes/${type}.ts`]?.().then((definition) => [type, definition] as const) ?? [],
  );
  return new Map(await Promise.all(loading));
}
