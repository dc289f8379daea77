// Sets a parameter from the interface: as an edit, or in show mode as a live value.
import { defaultValue, readParam } from '../../core/node/params';
import { setParam } from '../../core/patch/edits';
import type { Gesture } from '../../core/patch/history';
import { nodeOf } from '../../core/patch/schema';
import { mergeText } from '../../core/patch/text';
import { POINTER } from '../../core/show/control-api';
import { portAt } from '../moves/wires';
import type { Session } from '../session';

/** A `value` of `undefined` resets the parameter to its default. */
export function setParameter(session: Session, node: string, name: string, value: unknown, gesture?: Gesture): void {
  const { show, catalog } = session;
  const port = portAt(session.patch.value, catalog, { side: 'input', node, name });
  const address = `${node}.${name}`;
  if (value !== undefined && session.takeParameter?.(address, value, gesture)) return;
  if (session.locked.value && show.live.port(address)) return void show.setParam(node, name, value, POINTER);
  const isDefault = port && String(readParam(port, value).value) === String(defaultValue(port));
  storeBeforeEdit(session, [address]);
  if (!session.sharedLockReason.value) show.release(address);
  session.edit((patch) => setParam(patch, node, name, isDefault ? undefined : value), gesture);
}

/**
 * Stores the live values that an edit is about to replace, as a step of their own, so that Undo brings back what was on
 * screen.
 */
export function storeBeforeEdit(session: Session, addresses: readonly string[]): void {
  const live = addresses.filter(
    (address) => session.show.live.differs(address) && !session.show.live.holder(address)?.isTrack,
  );
  if (live.length > 0 && !session.locked.value && !session.sharedLockReason.value) session.storeLive(live);
}

/** Sets a text to what was typed over `base`, together with whatever others in a room have done to it since. */
export function mergeTypedText(
  session: Session,
  node: string,
  name: string,
  base: string,
  text: string,
  gesture: Gesture,
): void {
  const { show, catalog } = session;
  const patch = session.latest();
  const port = portAt(patch, catalog, { side: 'input', node, name });
  const address = `${node}.${name}`;
  const current = show.live.holder(address)
    ? show.live.value(address)
    : port && readParam(port, nodeOf(patch, node)?.params?.[name]).value;
  setParameter(session, node, name, mergeText(base, text, String(current ?? base).replace(/\r\n?/g, '\n')), gesture);
}
