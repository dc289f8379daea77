// A difference between two patches, in the words that the editor uses for their parts.
import type { Catalog } from '../../../core/node/definition';
import { counted, titleOf } from '../../../core/node/names';
import { defaultValue } from '../../../core/node/params';
import { difference, type Change, type NodeChange } from '../../../core/patch/diff';
import { nodeOf, splitWire, subpatchOf, type Patch, type PatchNode } from '../../../core/patch/schema';
import type { PatchFormat } from '../../../core/patch/sections';
import { definitionOf } from '../../../editor/moves/wires';
import { formatNumber, formatValue, labelOf, nameOf } from '../../../editor/words';

interface Line {
  what: string;
  from?: string;
  to?: string;
}

export interface DescribedChange {
  kind: 'Added' | 'Removed' | 'Changed';
  title: string;
  /** The subpatch that it lies in. */
  within?: string;
  lines: Line[];
}

const LONGEST = 80;

export function describeChanges(
  before: Patch,
  after: Patch,
  { catalog, format }: { catalog: Catalog; format: PatchFormat },
): DescribedChange[] {
  const { nodes, moved, rest } = difference(before, after, format);
  /** What an entry of that change's section is called, if it has entries. */
  const nounOf = ({ path: [key = ''] }: Change): string | undefined => {
    const changes = format.sections[key]?.changes;
    return typeof changes === 'object' ? changes.entry : undefined;
  };
  const lines = rest
    .filter((change) => !nounOf(change))
    .map(({ path, from, to }): Line => {
      const show = format.sections[path[0] ?? '']?.describe ?? plain;
      return { what: path.map(titleOf).join(' '), from: show(from), to: show(to) };
    });
  if (moved > 0) lines.push({ what: `${counted(moved, 'node')} moved on the canvas` });
  return [
    ...nodes.map((change) => tellNode(change, before, after, catalog)),
    ...rest.filter(nounOf).map((change) => tellEntry(change, nounOf(change))),
    ...(lines.length > 0 ? [{ kind: 'Changed', title: 'The patch', lines } as const] : []),
  ];
}

function tellNode(change: NodeChange, before: Patch, after: Patch, catalog: Catalog): DescribedChange {
  const { subpatch, id, from, to, changes } = change;
  const inside = (patch: Patch): Patch =>
    subpatch === undefined ? patch : { ...patch, nodes: patch.subpatches?.[subpatch]?.nodes ?? {} };
  const olds = inside(before);
  const news = inside(after);
  const called = (patch: Patch, node: PatchNode): string =>
    node.label || subpatchOf(patch, node)?.title || nameOf(node);
  const ports = (to && definitionOf(news, catalog, id)?.inputs) ?? {};
  const wire = (patch: Patch, value: unknown): string => {
    if (typeof value !== 'string') return 'nothing';
    const { node, output } = splitWire(value);
    const source = nodeOf(patch, node);
    return (source ? called(patch, source) : node) + (output === 'out' ? '' : ` · ${titleOf(output)}`);
  };
  const line = ({ path: [part = '', name], from: old, to: now }: Change): Line => {
    if (name === undefined) return { what: titleOf(part), from: plain(old), to: plain(now) };
    const port = ports[name];
    const what = labelOf(name, port);
    if (part === 'inputs') return { what: `${what} wire`, from: wire(olds, old), to: wire(news, now) };
    if (part === 'depths') return { what: `${what} depth`, from: plain(old), to: plain(now) };
    const show = (patch: Patch, value: unknown): string => {
      if (typeof value === 'string')
        return plain(Object.hasOwn(patch.assets ?? {}, value) ? patch.assets?.[value]?.name : value);
      const usual = port && defaultValue(port);
      return plain(value ?? (typeof usual === 'object' ? formatValue(usual) : usual));
    };
    return { what, from: show(before, old), to: show(after, now) };
  };
  // What a new node is fed by says more than its name does.
  const fed = Object.entries((!from && to?.inputs) || {}).map(([name, value]) => ({
    what: `${labelOf(name, ports[name])} wire`,
    to: wire(news, value),
  }));
  const owner = subpatch === undefined ? undefined : (to ? after : before).subpatches?.[subpatch];
  return {
    kind: kindOf(change),
    title: to ? called(after, to) : called(before, from as PatchNode),
    within: owner && (owner.title || 'a subpatch'),
    lines: [...fed, ...changes.map(line)],
  };
}

function tellEntry({ path: [, id], from, to }: Change, noun = ''): DescribedChange {
  const [old, now] = [from, to] as (Record<string, unknown> | undefined)[];
  const { name, title, target } = now ?? old ?? {};
  const lines = Object.keys(old && now ? { ...old, ...now } : {})
    .filter((key) => JSON.stringify(old?.[key]) !== JSON.stringify(now?.[key]))
    .map((key) => {
      const nested = [old?.[key], now?.[key]].some((value) => typeof value === 'object' && !Array.isArray(value));
      return nested ? { what: `Its ${key}` } : { what: titleOf(key), from: plain(old?.[key]), to: plain(now?.[key]) };
    });
  return { kind: kindOf({ from, to }), title: `${noun} “${plain(name ?? title ?? target ?? id)}”`, lines };
}

function kindOf({ from, to }: Pick<Change, 'from' | 'to'>): DescribedChange['kind'] {
  return from === undefined ? 'Added' : to === undefined ? 'Removed' : 'Changed';
}

function plain(value: unknown): string {
  if (value === undefined || value === '') return 'none';
  if (typeof value === 'number') return formatNumber(value);
  if (typeof value === 'boolean') return formatValue(value);
  const text = Array.isArray(value)
    ? value.slice(0, LONGEST).map(plain).join(', ')
    : typeof value === 'string'
      ? value
      : JSON.stringify(value);
  return text.length > LONGEST ? `${text.slice(0, LONGEST - 1)}…` : text;
}
