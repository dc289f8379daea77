// Whose the open patch is, and the name with which this machine's user signs.
import { signal } from '@preact/signals';
import { localSettings } from '../../core/browser/settings';
import type { Edit } from '../../core/patch/history';
import { markAsRemix, sign } from '../../core/patch/remix';
import type { Patch } from '../../core/patch/schema';
import { AUTHOR } from '../../core/storage/bookmarks';
import type { Parents } from '../../core/storage/parents';

export class Credit {
  readonly name = signal(String(localSettings.read(AUTHOR) ?? ''));
  /** The open patch is an example or somebody else's. Outside a room, the first edit will make it a remix. */
  readonly borrowed = signal(false);
  readonly #parents: Parents;

  constructor(parents: Parents) {
    this.#parents = parents;
  }

  setName(name: string): void {
    this.name.value = name.trim();
    localSettings.write(AUTHOR, this.name.value);
  }

  isSignedByUser({ author }: Patch): boolean {
    return Boolean(author) && author === this.name.value;
  }

  isSignedByAnother(patch: Patch): boolean {
    return Boolean(patch.author) && !this.isSignedByUser(patch);
  }

  /** Returns whether a patch is somebody else's. A received patch that bears the user's name is still the user's. */
  isSomeoneElses({ patch, received }: { patch: Patch | undefined; received?: boolean }): boolean {
    return received === true && !(patch && this.isSignedByUser(patch));
  }

  /** Returns the edit to the credits, if any, that should follow the user's change of `source` into `edited`. */
  afterEdit(source: Patch, edited: Patch): Edit | undefined {
    const name = this.name.value;
    if (!this.borrowed.value) return name && !edited.author ? (patch) => sign(patch, name) : undefined;
    this.borrowed.value = false;
    void this.#parents.keep(source);
    return (patch) => {
      markAsRemix(patch, source);
      sign(patch, name);
    };
  }
}
