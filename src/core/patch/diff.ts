// What differs between two patches. Everything is keyed by name, so nothing needs matching up.
import type { Nodes, Patch, PatchNode } from './schema';
import type { Sections } from './section';
import { NODE_KEYS, type PatchFormat } from './sections';
import { canonical } from './write';

/** `from` is absent for what is new, and `to` for what has gone. */
export interface Change {
  path: string[];
  from?: unknown;
  to?: unknown;
}

export interface NodeChange {
  /** The id of the subpatch that contains the node. */
  subpatch?: string;
  id: string;
  from?: PatchNode;
  to?: PatchNode;
  /** What changed in a node that both patches have. A path is, for example, `['params', 'scale']`. */
  changes: Change[];
}

export interface Difference {
  nodes: NodeChange[];
  /** How many nodes have moved on the canvas. */
  moved: number;
  /** The title, the stage, each entry of the other sections, and keys that we do not know. */
  rest: Change[];
}

type Keyed = Record<string, unknown>;

export function difference(before: Patch, after: Patch, { sections }: PatchFormat): Difference {
  const result: Difference = { nodes: [], moved: 0, rest: compare(outline(before), outline(after), sections) };
  const compareGraphs = (oldNodes: Nodes = {}, newNodes: Nodes = {}, subpatch?: string, scope = ''): void => {
    for (const name of keysOf(oldNodes, newNodes)) {
      const id = scope + name;
      const from = oldNodes[name];
      const to = newNodes[name];
      const changes = from && to ? compare(from, to, NODE_KEYS) : [];
      if (from && to && String(from.at) !== String(to.at)) result.moved++;
      if (!from || !to || changes.length > 0) result.nodes.push({ subpatch, id, from, to, changes });
      if (from && to) compareGraphs(from.nodes, to.nodes, subpatch, `${id}/`);
    }
  };
  compareGraphs(before.nodes, after.nodes);
  for (const id of keysOf(before.subpatches, after.subpatches))
    compareGraphs(before.subpatches?.[id]?.nodes, after.subpatches?.[id]?.nodes, id);
  return result;
}

/** A patch without the nodes of its subpatches. */
function outline(patch: Patch): Keyed {
  const subpatches = Object.entries(patch.subpatches ?? {}).map(([id, subpatch]) => [id, { ...subpatch, nodes: 0 }]);
  return { ...patch, subpatches: Object.fromEntries(subpatches) };
}

function compare(before: Keyed = {}, after: Keyed = {}, sections: Sections, path: string[] = []): Change[] {
  return keysOf(before, after).flatMap((key) => {
    const from = before[key];
    const to = after[key];
    const changes = sections[key]?.changes ?? 'whole';
    if (changes === 'unlisted') return [];
    if (typeof changes === 'object' && changes.within) {
      const { within } = changes;
      const [old, now] = [from, to] as (Keyed | undefined)[];
      const others = (fields: Keyed | undefined): Keyed => ({ ...fields, [within]: undefined });
      return [
        ...compare(old?.[within] as Keyed, now?.[within] as Keyed, {}, [key, within]),
        ...compare(others(old), others(now), {}, [key]),
      ];
    }
    if (changes !== 'whole') return compare(from as Keyed, to as Keyed, {}, [key]);
    return from === to || canonical(from) === canonical(to) ? [] : { path: [...path, key], from, to };
  });
}

function keysOf(before: object = {}, after: object = {}): string[] {
  return [...new Set([...Object.keys(after), ...Object.keys(before)])];
}
