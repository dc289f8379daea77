// The gallery's pictures of patches.
import type { Nodes } from '../../../core/patch/sections';
import { canonical } from '../../../core/patch/write';
import { loadExamples } from '../../../core/storage/examples';
import type { Session } from '../../../editor/session';

const exampleThumbnails = import.meta.glob<string>('./thumbnails/*.webp', { eager: true, import: 'default' });

let examples: ReturnType<typeof loadExamples> | undefined;

export function exampleThumbnail(name: string): string | undefined {
  return exampleThumbnails[`./thumbnails/${name}.webp`];
}

/** Returns the picture of the example or library patch that has these very nodes, notes apart: its URL, or the file. */
export async function galleryPictureOf(
  { library, format, catalog }: Session,
  nodes: Nodes,
): Promise<string | Blob | undefined> {
  const outline = (graph: Nodes = {}): [string, unknown][] =>
    Object.entries(graph)
      .filter(([, node]) => !catalog.get(node?.type)?.annotation)
      .map(([id, node]) => [id, [node?.params, node?.inputs]]);
  const wanted = outline(nodes);
  const wantedText = canonical(Object.fromEntries(wanted));
  const isSame = (graph: Nodes | undefined): boolean => {
    const entries = outline(graph);
    return entries.length === wanted.length && canonical(Object.fromEntries(entries)) === wantedText;
  };
  const [name] = [...(await (examples ??= loadExamples(format)))].find(([, patch]) => isSame(patch.nodes)) ?? [];
  if (name) return exampleThumbnail(name);
  const record = (await library.list()).find(({ patch }) => isSame(patch?.nodes));
  return record && library.thumbnail(record.id);
}
