// The patches that remixes descend from, by hash: those that were remixed here, and those that were shared from here.
import { get, update } from 'idb-keyval';
import { hashOfPatch } from '../patch/hash';
import { withParent, withoutParent } from '../patch/remix';
import { VERSION, type Patch } from '../patch/schema';
import { openStore } from './migrations';
import { attempt } from './stores';

export interface StoredParent {
  /** As it was received. It is not validated until it is used. */
  patch: unknown;
  savedAt: number;
  /** If this browser shared the parent, the id of the user's own patch that it was a state of. */
  sharedFrom?: string;
}

export class Parents {
  readonly #store = openStore('parents');

  find(hash: string | undefined): Promise<StoredParent | undefined> {
    return attempt(async () => (hash ? get<StoredParent>(hash, this.#store) : undefined));
  }

  /** Returns whether the parent could be stored. */
  async keep(patch: unknown, sharedFrom?: string): Promise<boolean> {
    const merge = (existing?: StoredParent): StoredParent => ({
      // The hash ignores the version, so a patch that claims another version must not replace a good one.
      patch: existing && (patch as Patch).version !== VERSION ? existing.patch : withoutParent(patch as Patch),
      savedAt: Date.now(),
      sharedFrom: sharedFrom ?? existing?.sharedFrom,
    });
    return (await attempt(() => update(hashOfPatch(patch), merge, this.#store).then(() => true))) ?? false;
  }

  /** Stores the parent that a patch embeds, and returns the patch without it. If that fails, it stays embedded. */
  async takeFrom(patch: Patch): Promise<Patch> {
    const { parent, ancestry } = patch;
    if (parent === undefined || !ancestry?.[0] || !(await this.keep(parent))) return patch;
    // Compute the hash again, since the sender's cannot be trusted.
    return { ...withoutParent(patch), ancestry: ancestry.with(0, { ...ancestry[0], hash: hashOfPatch(parent) }) };
  }

  /** Returns the patch with its parent embedded, if that is stored here. */
  async addTo(patch: Patch): Promise<Patch> {
    return withParent(patch, patch.parent ?? (await this.find(patch.ancestry?.[0]?.hash))?.patch);
  }
}
