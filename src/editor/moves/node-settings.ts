import { localSettings } from '../../core/browser/settings';
// What this machine remembers of a node: its camera, and whether it is armed. Notes go by the node's identity.
import { flatten } from '../../core/compile/flatten';
import type { Patch } from '../../core/patch/schema';
import type { Session } from '../session';

/** For a node of `before` that is now `to`, and for all inside it. The old notes stay too, for an undo. */
export function carryNotes(session: Session, before: Patch, from: string, to: string): void {
  for (const [id, identity] of flatten(before, session.catalog).identities) {
    if (!`${id}/`.startsWith(`${from}/`)) continue;
    const old = session.settingKey(identity);
    const fresh = session.settingKey(session.identityOf(to + id.slice(from.length)));
    for (const key of localSettings.keys(old))
      if (`${key}/`.startsWith(`${old}/`)) localSettings.write(fresh + key.slice(old.length), localSettings.read(key));
  }
}

/** A microphone must not take a camera's choice for its own. */
export function forgetDevice(session: Session, id: string): void {
  localSettings.write(session.settingKey(session.identityOf(id)), undefined);
}
