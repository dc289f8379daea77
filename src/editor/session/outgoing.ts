// Patches on their way out of this browser.
import type { Session } from '.';
import { withoutParent } from '../../core/patch/remix';
import type { Patch } from '../../core/patch/schema';

/** Keeps a copy of an outgoing patch, to recognise it if it comes back and to compare remixes with it. */
export function rememberShared({ library, credit, bookmark }: Session, patch: Patch): Patch {
  void library.parents.keep(patch, credit.borrowed.peek() ? undefined : bookmark.peek().id);
  return patch;
}

/**
 * The patch to export, as it looks now. In show mode, or part way through the piece, it is the stored patch instead,
 * which starts from the beginning.
 */
export function patchToExport(session: Session): Patch {
  const isPerforming = session.locked.peek() || session.show.isUnderWay;
  return rememberShared(session, isPerforming ? withoutParent(session.patch.peek()) : session.onScreen());
}
