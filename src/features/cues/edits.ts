// The things that can be done to presets and cues. Each changes a draft in place.
import { assignOrDelete, freshId } from '../../core/patch/edits';
import { Refusal } from '../../core/patch/refusal';
import type { Patch } from '../../core/patch/schema';
import { inOrder, MOST_ENTRIES, type Cue, type Preset } from './sections';

type Section = 'presets' | 'cues';

function append<Entry extends { order: number }>(patch: Patch, section: Section, entry: Omit<Entry, 'order'>): string {
  const entries = (patch[section] ??= {}) as Record<string, { order: number }>;
  const orders = Object.values(entries).map(({ order }) => order);
  if (orders.length >= MOST_ENTRIES[section])
    throw new Refusal(`A patch holds at most ${MOST_ENTRIES[section]} ${section}.`);
  const id = freshId(section.slice(0, -1), (candidate) => candidate in entries);
  entries[id] = { ...entry, order: Math.max(0, ...orders) + 1 };
  return id;
}

export function addPreset(patch: Patch, preset: Omit<Preset, 'order'>): string {
  return append<Preset>(patch, 'presets', preset);
}

export function addCue(patch: Patch, cue: Omit<Cue, 'order'>): string {
  return append<Cue>(patch, 'cues', cue);
}

export function removeEntry(patch: Patch, section: Section, id: string): void {
  delete patch[section]?.[id];
  if (Object.keys(patch[section] ?? {}).length === 0) delete patch[section];
  if (section === 'presets')
    for (const cue of Object.values(patch.cues ?? {})) if (cue.preset === id) delete cue.preset;
}

/** A change to `undefined` deletes that key. */
export function changeCue(patch: Patch, id: string, changes: Partial<Cue>): void {
  const cue = patch.cues?.[id];
  if (cue) assignOrDelete(cue, changes);
}

/** Swaps a cue with the one before or after it. */
export function shiftCue(patch: Patch, id: string, direction: 1 | -1): void {
  const cues = inOrder(patch.cues);
  const from = cues.findIndex(([other]) => other === id);
  if (!cues[from] || !cues[from + direction]) return;
  cues.splice(from + direction, 0, ...cues.splice(from, 1));
  for (const [index, [, cue]] of cues.entries()) cue.order = index + 1;
}

/** Adds the presets of an example whose nodes are being pasted. Its cues stay behind. */
export function pastePresets(draft: Patch, example: Patch, renamed: (address: string) => string): void {
  const rekeyed = <Entry>(entries: Record<string, Entry> = {}): Record<string, Entry> =>
    Object.fromEntries(Object.entries(entries).map(([key, entry]) => [renamed(key), entry]));
  for (const [, { name, values, places }] of inOrder(example.presets))
    addPreset(draft, { name, values: rekeyed(values), places: rekeyed(places) });
}

/** Puts a cue at a time, and in the list after the marker before it, so that the list runs in the order of the timeline. */
export function placeMarker(patch: Patch, id: string, at: number): void {
  changeCue(patch, id, { at });
  const cues = inOrder(patch.cues);
  const index = cues.findIndex(([other]) => other === id);
  const isLater = ([, cue]: [string, Cue]): boolean => cue.at !== undefined && cue.at > at;
  const isEarlier = ([, cue]: [string, Cue]): boolean => cue.at !== undefined && cue.at < at;
  if (index < 0 || !(cues.slice(0, index).some(isLater) || cues.slice(index + 1).some(isEarlier))) return;
  const others = cues.toSpliced(index, 1);
  const next = others.findIndex(isLater);
  const [before, after] = next < 0 ? [others.at(-1), undefined] : [others[next - 1], others[next]];
  const order =
    before && after
      ? (before[1].order + after[1].order) / 2
      : before
        ? before[1].order + 1
        : (after?.[1].order ?? 2) - 1;
  changeCue(patch, id, { order });
}
