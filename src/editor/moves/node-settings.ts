// What this machine remembers of a node: its camera, and whether it is armed. Notes go by the node's identity.
import { flatten } from '../../core/compile/flatten';
import { notes } from '../../core/browser/settings';
import type { Patch } from '../../core/patch/schema';
import type { Session } from '../session';

/** For a node of `before` that is now `to`, and for all inside it. The old notes stay too, for an undo. */
export function carryNotes(session: Session, before: Patch, from: string, to: string): void {
  for (const [id, identity] of flatten(before, session.catalog).identities) {
    if (!`${id}/`.startsWith(`${from}/`)) continue;
    const [old, fresh] = [session.noteKey(identity), session.noteKey(session.identityOf(to + id.slice(from.length)))];
    for (const key of notes.keys(old))
      if (`${key}/`.startsWith(`${old}/`)) notes.write(fresh + key.slice(old.length), notes.read(key));
  }
}

/** A microphone must not take a camera's choice for its own. */
export function forgetDevice(session: Session, id: string): void {
  notes.write(session.noteKey(session.identityOf(id)), undefined);
}
