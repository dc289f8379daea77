// The parents of the shelf's remixes, as they were when they were remixed. Each is a file named by its hash.
import type { Folder } from '../../../core/host/network/folder';
import { hashOfPatch } from '../../../core/patch/hash';

export function saveParent(shelf: Folder, parent: unknown): Promise<void> {
  return shelf.write(`${hashOfPatch(parent)}.parent`, JSON.stringify(parent));
}

/** Returns the parent as JSON, if the shelf has it. */
export function readParent(shelf: Folder, hash: string): Buffer | undefined {
  return /^[0-9a-f]{64}$/.test(hash) ? shelf.read(`${hash}.parent`) : undefined;
}
