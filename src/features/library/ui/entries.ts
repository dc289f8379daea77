// The gallery's entries: what each is called, which group it is in, and the words by which it is found.
import { titleOf } from '../../../core/node/names';
import { Refusal } from '../../../core/patch/refusal';
import type { Ancestor, Patch } from '../../../core/patch/schema';
import type { PatchFormat } from '../../../core/patch/sections';
import { graphsOf } from '../../../core/patch/subpatches';
import { SHARED } from '../../../core/storage/bookmarks';
import { acceptStored, type StoredPatch } from '../../../core/storage/library';
import type { Findable } from '../../../editor/search';
import { SECTIONS } from './sections';

export const EXAMPLE_GROUPS = [...(Object.keys(SECTIONS) as (keyof typeof SECTIONS)[]), 'More'] as const;
export const GROUPS = ['Yours', 'Shared with you', ...EXAMPLE_GROUPS, 'Bin'] as const;

export interface GalleryEntry extends Findable {
  /** A record's id, or an example's name. */
  id: string;
  group: (typeof GROUPS)[number];
  /** The line under its title. */
  caption: string;
  /** A damaged record has none. */
  patch?: Patch;
  record?: StoredPatch;
}

const DATE_TIME = new Intl.DateTimeFormat(undefined, {
  day: 'numeric',
  month: 'short',
  hour: 'numeric',
  minute: 'numeric',
});

export function formatDateTime(time: number): string {
  return DATE_TIME.format(time);
}

/** The time of day if the date is today, and otherwise the date. */
function formatShortTime(time: number): string {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, today ? { timeStyle: 'short' } : { day: 'numeric', month: 'short' });
}

function formatFullTime(time: number): string {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString() ? date.toLocaleTimeString() : formatDateTime(time);
}

export function titleAndAuthor({ title, author }: Ancestor): string {
  return `${title || 'Untitled'}${author ? ` by ${author}` : ''}`;
}

const ORIGIN_LABELS: Record<NonNullable<StoredPatch['origin']>, string> = {
  tab: 'Copy from another tab',
  link: 'As you shared it',
  parent: 'Parent of a remix',
  room: 'Copy from a room',
};

/** Patches that share a title show their time in full, so that they can be told apart. */
export function entriesOf(
  records: readonly StoredPatch[],
  isOthers: (record: StoredPatch) => boolean,
  format: PatchFormat,
): GalleryEntry[] {
  const counts = new Map<unknown, number>();
  for (const { patch } of records) counts.set(patch?.title, (counts.get(patch?.title) ?? 0) + 1);
  return records.map((record) =>
    entryOf(record, isOthers(record), counts.get(record.patch?.title) === 1 ? formatShortTime : formatFullTime, format),
  );
}

function entryOf(
  record: StoredPatch,
  received: boolean,
  formatTime: (time: number) => string,
  format: PatchFormat,
): GalleryEntry {
  const { id, savedAt, binned } = record;
  const group = binned ? 'Bin' : received ? 'Shared with you' : 'Yours';
  const patch = acceptStored(record, format);
  if (patch instanceof Refusal) {
    const title = record.patch?.title;
    return {
      id,
      group,
      record,
      title: typeof title === 'string' ? title : 'Untitled',
      caption: 'Damaged',
      doc: patch.message,
    };
  }
  const [parent] = patch.ancestry ?? [];
  const origin = received && patch.author ? `By ${patch.author}` : parent && `Remix of ${titleAndAuthor(parent)}`;
  const place = id.startsWith(SHARED) ? 'In a room' : record.origin && ORIGIN_LABELS[record.origin];
  const caption = [place, formatTime(savedAt), patch.offers === undefined ? origin : 'Subpatch', patch.about]
    .filter(Boolean)
    .join(' · ');
  return { id, group, record, patch, caption, ...searchTextOf(patch) };
}

export function exampleEntries(examples: ReadonlyMap<string, Patch>): GalleryEntry[] {
  const order: readonly string[] = Object.values(SECTIONS).flat();
  const groupOf = (id: string): GalleryEntry['group'] =>
    EXAMPLE_GROUPS.find((group) => group !== 'More' && SECTIONS[group].includes(id)) ?? 'More';
  return [...examples]
    .toSorted(([a], [b]) => order.indexOf(a) - order.indexOf(b))
    .map(([id, patch]) => ({ id, group: groupOf(id), patch, caption: patch.about ?? '', ...searchTextOf(patch) }));
}

function searchTextOf(patch: Patch): Findable {
  const nodes = graphsOf(patch).flatMap((graph) => Object.values(graph));
  const words = nodes.flatMap(({ type, label, params = {} }) => [titleOf(type), label, ...Object.values(params)]);
  const all = [patch.about, patch.author, ...(patch.ancestry ?? []).map(titleAndAuthor), ...words];
  return { title: patch.title || 'Untitled', doc: all.filter((word) => typeof word === 'string').join('\n') };
}
