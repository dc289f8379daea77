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

  /** A patch that came from elsewhere is the user's all the same if it bears their name. */
  isOthers({ patch, received }: { patch: Patch | undefined; received?: boolean }): boolean {
    return received === true && !(patch && this.isSignedByUser(patch));
  }

  /** The change to its credits that follows the user's edit of `source`, if there is one. */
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
