// Holds each edit in the local settings until it has reached IndexedDB, so that a tab that is killed loses nothing.
import * as v from 'valibot';
import { localSettings } from '../browser/settings';
import type { RecordDetails } from '../patch/records';
import { timeSchema } from '../patch/rules';
import type { Patch } from '../patch/schema';
import { changesBetween, withChanges, type FieldChange } from './changes';
import { attempt } from './stores';

/** A patch as the library stores it. */
export interface PatchRecord extends RecordDetails {
  id: string;
  patch: Patch;
  /** The id of the page that wrote the record. */
  writer: string;
  revision: string;
}

/** An edit on its way to the store, and the revision that it was made on. */
export interface UnsavedRecord extends PatchRecord {
  base: string | undefined;
}

/** The entry of a large patch. */
interface JournalledChanges extends Omit<UnsavedRecord, 'patch'> {
  /** From each revision that the store may hold, the oldest first. */
  changes: [revision: string, changes: FieldChange[]][];
}

type ReadRecord = (id: string) => Promise<PatchRecord | undefined>;

const PREFIX = 'unsaved/';
/** Journalling the whole of a longer patch at every edit would make a drag stutter. */
const MAX_WHOLE_CHARACTERS = 100_000;

const details = { id: v.string(), revision: v.string(), savedAt: timeSchema };
const wholeSchema = v.looseObject({ ...details, patch: v.object({}) });
const changesSchema = v.looseObject({
  ...details,
  changes: v.array(v.tuple([v.string(), v.array(v.tuple([v.array(v.string())]))])),
});

export class Journal {
  /** The ids of patches that are too large to journal whole at every edit. */
  readonly #largeIds = new Set<string>();

  /** A large patch is written as its changes from `bases`: the records that the store may hold, the oldest first. */
  write(unsaved: UnsavedRecord, bases: readonly PatchRecord[] = []): void {
    const { patch, ...rest } = unsaved;
    const { id } = unsaved;
    if (!this.#largeIds.has(id) && JSON.stringify(patch).length > MAX_WHOLE_CHARACTERS) this.#largeIds.add(id);
    const entry: JournalledChanges | UnsavedRecord =
      this.#largeIds.has(id) && bases.length > 0
        ? { ...rest, changes: bases.map((base) => [base.revision, changesBetween(base.patch, patch)]) }
        : unsaved;
    localSettings.write(PREFIX + id, entry);
  }

  remove(id: string): void {
    localSettings.write(PREFIX + id, undefined);
  }

  /** Returns every tab's journalled patches and changes, unchecked, for finding the media that they name. */
  contents(): (object | undefined)[] {
    return localSettings.keys(PREFIX).map((key) => {
      const entry = localSettings.read<Partial<UnsavedRecord & JournalledChanges>>(key);
      return entry?.patch ?? entry?.changes;
    });
  }

  /** Returns every tab's journalled edits. An entry that is damaged is left out. */
  async read(readStored: ReadRecord): Promise<UnsavedRecord[]> {
    const records: UnsavedRecord[] = [];
    for (const key of localSettings.keys(PREFIX)) {
      const entry = localSettings.read(key);
      const record = v.is(changesSchema, entry)
        ? await attempt(() => applied(entry as unknown as JournalledChanges, readStored))
        : entry;
      if (v.is(wholeSchema, record)) records.push(record as unknown as UnsavedRecord);
    }
    return records;
  }
}

/** If another tab has stored the patch since, the changes are made to that tab's, and the library keeps both. */
async function applied(
  { changes, ...rest }: JournalledChanges,
  readStored: ReadRecord,
): Promise<UnsavedRecord | undefined> {
  const stored = await readStored(rest.id);
  const [, toApply = []] = changes.find(([revision]) => revision === stored?.revision) ?? changes[0] ?? [];
  return stored && { ...rest, patch: withChanges(stored.patch, toApply) };
}
