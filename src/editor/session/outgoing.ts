import type { Session } from '.';
// Patches on their way out of this browser.
import { withoutParent } from '../../core/patch/remix';
import type { Patch } from '../../core/patch/schema';

/** Keeps the open patch as it goes out, to know it when it comes back, and to compare it with a remix that does. */
export function rememberShared({ library, credit, bookmark }: Session, patch: Patch): Patch {
  void library.parents.keep(patch, credit.borrowed.peek() ? undefined : bookmark.peek().id);
  return patch;
}

/** The open patch as it looks. In show mode, or part way through the piece, it is the piece as stored, which starts at the top. */
export function forFile(session: Session): Patch {
  const isPerforming = session.locked.peek() || session.show.isUnderWay;
  return rememberShared(session, isPerforming ? withoutParent(session.patch.peek()) : session.onScreen());
}
