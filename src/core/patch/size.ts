// Keeps an edit from making a patch that could not be opened again.
import { current, isDraft, type Draft } from 'immer';
import { LIMITS, megabytes } from './limits';
import { Refusal } from './refusal';
import type { Patch } from './schema';
import { writtenLength } from './write';

/** Throws if the patch names too many files, or is too long. */
export function checkSize(draft: Patch): void {
  const patch = isDraft(draft) ? current(draft as Draft<Patch>) : draft;
  if (Object.keys(patch.assets ?? {}).length > LIMITS.assets)
    throw new Refusal(`A patch holds at most ${LIMITS.assets} files.`);
  if (writtenLength(patch) > LIMITS.patchBytes)
    throw new Refusal(`A patch holds at most ${megabytes(LIMITS.patchBytes)}, apart from its media.`);
}
