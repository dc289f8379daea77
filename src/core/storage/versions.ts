// Earlier states of each patch. Named ones stay until they are deleted; automatic ones thin out with age.
import { del, delMany, promisifyRequest, set } from 'idb-keyval';
import * as v from 'valibot';
import { migrate } from '../patch/migrations';
import type { Version } from '../patch/records';
import { timeSchema } from '../patch/rules';
import type { Patch } from '../patch/schema';
import { canonical } from '../patch/write';
import { openStore } from './migrations';
import { newId } from './stores';

export interface StoredVersion extends Version {
  key: string;
}

const MOST_AUTOMATIC = 30;

const versionSchema = v.object({ key: v.string(), savedAt: timeSchema, name: v.optional(v.string()) });

/** Returns the times to drop so that `most` remain. Each is the one whose neighbours are closest, for their age. */
export function timesToDrop(times: readonly number[], most: number): number[] {
  const kept = times.toSorted((a, b) => b - a);
  const dropped: number[] = [];
  const [newest = 0] = kept;
  while (kept.length > Math.max(2, most)) {
    const gaps = kept.slice(2).map((older, at) => ((kept[at] as number) - older) / (newest - older + 1));
    dropped.push(...kept.splice(gaps.indexOf(Math.min(...gaps)) + 1, 1));
  }
  return dropped;
}

export class Versions {
  readonly #store = openStore('versions');
  /** Additions run one at a time, since each is compared with the versions before it. */
  #queue: Promise<unknown> = Promise.resolve();

  /** Newest first. Their patches have not been checked. Rejects if they cannot be read. */
  async list(id: string): Promise<StoredVersion[]> {
    await this.#queue;
    return this.#read(id);
  }

  /** Skips a version that duplicates a stored one. Rejects if a version cannot be stored. */
  keep(id: string, ...versions: Version[]): Promise<void> {
    const done = this.#queue.then(() => this.#add(id, versions));
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Gives another patch the versions of this one. */
  async copy(from: string, to: string): Promise<void> {
    await this.keep(to, ...(await this.list(from)).toReversed());
  }

  remove({ key }: StoredVersion): Promise<void> {
    return del(key, this.#store);
  }

  clear(id: string): Promise<void> {
    return this.#store('readwrite', (store) => promisifyRequest(store.delete(rangeOf(id))));
  }

  async #read(id: string): Promise<StoredVersion[]> {
    const all = await this.#store('readonly', (store) => promisifyRequest<StoredVersion[]>(store.getAll(rangeOf(id))));
    return all
      .filter((version) => v.is(versionSchema, version))
      .map((version) => ({ ...version, patch: migrate(version.patch) as Patch }))
      .toSorted((a, b) => b.savedAt - a.savedAt);
  }

  async #add(id: string, versions: readonly Version[]): Promise<void> {
    const all = await this.#read(id);
    for (const { patch, savedAt, name } of versions) {
      const candidates = all.filter(
        (other, at) => (other.savedAt === savedAt && other.name === name) || (at === 0 && !name),
      );
      if (candidates.some((other) => canonical(other.patch) === canonical(patch))) continue;
      const kept = { key: `${id}/${newId()}`, patch, savedAt, name };
      await set(kept.key, kept, this.#store);
      all.push(kept);
    }
    const automatic = all.filter(({ name }) => !name);
    const times = automatic.map(({ savedAt }) => savedAt);
    const keys = timesToDrop(times, MOST_AUTOMATIC).flatMap((time) => automatic[times.indexOf(time)]?.key ?? []);
    if (keys.length > 0) await delMany(keys, this.#store);
  }
}

/** "0" is the character after "/". */
function rangeOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound(`${id}/`, `${id}0`, false, true);
}
