// A node's local settings, such as its camera and whether it is armed. They are keyed by the node's identity.
import { localSettings } from '../../core/browser/settings';
import { flatten } from '../../core/compile/flatten';
import type { Patch } from '../../core/patch/schema';
import type { Session } from '../session';

/**
 * Copies the settings of node `from` in `before`, and of all nodes inside it, to node `to` in the open patch. The old
 * settings stay too, for an undo.
 */
export function copyLocalSettings(session: Session, before: Patch, from: string, to: string): void {
  for (const [id, identity] of flatten(before, session.catalog).identities) {
    if (!`${id}/`.startsWith(`${from}/`)) continue;
    const oldKey = session.settingKey(identity);
    const newKey = session.settingKey(session.identityOf(to + id.slice(from.length)));
    for (const key of localSettings.keys(oldKey))
      if (`${key}/`.startsWith(`${oldKey}/`))
        localSettings.write(newKey + key.slice(oldKey.length), localSettings.read(key));
  }
}

/** For a node whose type has changed, so that a microphone, say, does not inherit a camera's choice of device. */
export function forgetDevice(session: Session, id: string): void {
  localSettings.write(session.settingKey(session.identityOf(id)), undefined);
}
