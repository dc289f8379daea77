// A difference between two patches, in the words that the editor uses for their parts.
import type { Catalog } from '../../../core/node/definition';
import { counted, titleOf, nameOf } from '../../../core/node/names';
import { defaultValue } from '../../../core/node/params';
import { difference, type Change, type NodeChange } from '../../../core/patch/diff';
import { nodeOf, splitWire, subpatchOf, scopeOf, type Patch, type PatchNode } from '../../../core/patch/schema';
import type { PatchFormat } from '../../../core/patch/sections';
import { definitionOf } from '../../../editor/moves/wires';
import { formatNumber, formatValue, labelOf } from '../../../editor/words';

interface Line {
  what: string;
  from?: string;
  to?: string;
}

interface DescribedChange {
  kind: 'Added' | 'Removed' | 'Changed';
  title: string;
  /** The title of the subpatch that the change lies in. */
  within?: string;
  lines: Line[];
}

const LONGEST_VALUE = 80;

export function describeChanges(
  before: Patch,
  after: Patch,
  { catalog, format }: { catalog: Catalog; format: PatchFormat },
): DescribedChange[] {
  const { nodes, moved, rest } = difference(before, after, format);
  /** What an entry of that change's section is called, if it has entries. */
  const nounOf = ({ path: [key = '', part] }: Change): string | undefined => {
    const changes = format.sections[key]?.changes;
    return typeof changes === 'object' && (changes.within ?? part) === part ? changes.entry : undefined;
  };
  const lines = rest
    .filter((change) => !nounOf(change))
    .map(({ path, from, to }): Line => {
      const show = format.sections[path[0] ?? '']?.describe ?? formatBriefly;
      return { what: path.map(titleOf).join(' '), from: show(from), to: show(to) };
    });
  if (moved > 0) lines.push({ what: `${counted(moved, 'node')} moved on the canvas` });
  return [
    ...nodes.map((change) => describeNodeChange(change, before, after, catalog)),
    ...rest.filter(nounOf).map((change) => describeEntryChange(change, nounOf(change))),
    ...(lines.length > 0 ? [{ kind: 'Changed', title: 'The patch', lines } as const] : []),
  ];
}

function describeNodeChange(change: NodeChange, before: Patch, after: Patch, catalog: Catalog): DescribedChange {
  const { subpatch, id, from, to, changes } = change;
  const inside = (patch: Patch): Patch =>
    subpatch === undefined ? patch : { ...patch, nodes: patch.subpatches?.[subpatch]?.nodes ?? {} };
  const oldGraph = inside(before);
  const newGraph = inside(after);
  const displayName = (patch: Patch, node: PatchNode): string =>
    node.label || subpatchOf(patch, node)?.title || nameOf(node);
  const ports = (to && definitionOf(newGraph, catalog, id)?.inputs) ?? {};
  const wireSource = (patch: Patch, value: unknown): string => {
    if (typeof value !== 'string') return 'nothing';
    const { node, output } = splitWire(value);
    const source = nodeOf(patch, scopeOf(id) + node);
    return (source ? displayName(patch, source) : node) + (output === 'out' ? '' : ` · ${titleOf(output)}`);
  };
  const line = ({ path: [part = '', name], from: old, to: now }: Change): Line => {
    if (name === undefined) return { what: titleOf(part), from: formatBriefly(old), to: formatBriefly(now) };
    const port = ports[name];
    const what = labelOf(name, port);
    if (part === 'inputs')
      return { what: `${what} wire`, from: wireSource(oldGraph, old), to: wireSource(newGraph, now) };
    if (part === 'depths') return { what: `${what} depth`, from: formatBriefly(old), to: formatBriefly(now) };
    const show = (patch: Patch, value: unknown): string => {
      if (typeof value === 'string')
        return formatBriefly(Object.hasOwn(patch.assets ?? {}, value) ? patch.assets?.[value]?.name : value);
      const fallback = port && defaultValue(port);
      return formatBriefly(value ?? (typeof fallback === 'object' ? formatValue(fallback) : fallback));
    };
    return { what, from: show(before, old), to: show(after, now) };
  };
  // A new node's wires say more about it than its name does.
  const newWires = Object.entries((!from && to?.inputs) || {}).map(([name, wire]) => ({
    what: `${labelOf(name, ports[name])} wire`,
    to: wireSource(newGraph, wire),
  }));
  const holder = nodeOf(newGraph, scopeOf(id).slice(0, -1));
  const owner = subpatch === undefined ? undefined : (to ? after : before).subpatches?.[subpatch];
  return {
    kind: kindOf(change),
    title: to ? displayName(after, to) : displayName(before, from as PatchNode),
    within: holder ? nameOf(holder) : owner && (owner.title || 'a subpatch'),
    lines: [...newWires, ...changes.map(line)],
  };
}

function describeEntryChange({ path, from, to }: Change, noun = ''): DescribedChange {
  const id = path.at(-1);
  const [old, now] = [from, to] as (Record<string, unknown> | undefined)[];
  const { name, title, target } = now ?? old ?? {};
  const lines = Object.keys(old && now ? { ...old, ...now } : {})
    .filter((key) => JSON.stringify(old?.[key]) !== JSON.stringify(now?.[key]))
    .map((key) => {
      const nested = [old?.[key], now?.[key]].some((value) => typeof value === 'object' && !Array.isArray(value));
      return nested
        ? { what: `Its ${key}`, ...countsOf(old?.[key], now?.[key]) }
        : { what: titleOf(key), from: formatBriefly(old?.[key]), to: formatBriefly(now?.[key]) };
    });
  return { kind: kindOf({ from, to }), title: `${noun} “${formatBriefly(name ?? title ?? target ?? id)}”`, lines };
}

/** How many entries each of two objects has, if that differs. */
function countsOf(...values: unknown[]): Pick<Line, 'from' | 'to'> {
  const [from, to] = values.map((value) => String(Object.keys(value ?? {}).length));
  return from === to ? {} : { from, to };
}

function kindOf({ from, to }: Pick<Change, 'from' | 'to'>): DescribedChange['kind'] {
  return from === undefined ? 'Added' : to === undefined ? 'Removed' : 'Changed';
}

function formatBriefly(value: unknown): string {
  if (value === undefined || value === '') return 'none';
  if (typeof value === 'number') return formatNumber(value);
  if (typeof value === 'boolean') return formatValue(value);
  const text = Array.isArray(value)
    ? value.slice(0, LONGEST_VALUE).map(formatBriefly).join(', ')
    : typeof value === 'string'
      ? value
      : JSON.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 1)}…` : text;
}
