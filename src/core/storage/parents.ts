// The patches that remixes descend from, by hash: those that were remixed here, and those that were shared from here.
import { get, update } from 'idb-keyval';
import { hashOfPatch } from '../patch/hash';
import { withParent, withoutParent } from '../patch/remix';
import { VERSION, type Patch } from '../patch/schema';
import { openStore } from './migrations';
import { attempt } from './stores';

export interface StoredParent {
  /** As it came. It is not checked until it is used. */
  patch: unknown;
  savedAt: number;
  /** It went out from this browser, as the user's own patch of that id. */
  sharedFrom?: string;
}

export class Parents {
  readonly #store = openStore('parents');

  find(hash: string | undefined): Promise<StoredParent | undefined> {
    return attempt(async () => (hash ? get<StoredParent>(hash, this.#store) : undefined));
  }

  /** False if it could not be stored. */
  async keep(patch: unknown, sharedFrom?: string): Promise<boolean> {
    const keep = (kept?: StoredParent): StoredParent => ({
      // The hash leaves out the version, so one of another version must not replace a good one.
      patch: kept && (patch as Patch).version !== VERSION ? kept.patch : withoutParent(patch as Patch),
      savedAt: Date.now(),
      sharedFrom: sharedFrom ?? kept?.sharedFrom,
    });
    return (await attempt(() => update(hashOfPatch(patch), keep, this.#store).then(() => true))) ?? false;
  }

  /** Keeps the parent that a patch carries, and returns the patch without it. If it cannot be kept, it stays there. */
  async takeFrom(patch: Patch): Promise<Patch> {
    const { parent, ancestry } = patch;
    if (parent === undefined || !ancestry?.[0] || !(await this.keep(parent))) return patch;
    // The hash that came with it is only its sender's word.
    return { ...withoutParent(patch), ancestry: ancestry.with(0, { ...ancestry[0], hash: hashOfPatch(parent) }) };
  }

  /** The patch with its parent in it, if that is kept here. */
  async addTo(patch: Patch): Promise<Patch> {
    return withParent(patch, patch.parent ?? (await this.find(patch.ancestry?.[0]?.hash))?.patch);
  }
}
