// Adds a dropped or pasted shader to the patch as a node.
import { plainDefinition } from '../../../core/compile/definitions';
import { addNode, connect } from '../../../core/patch/edits';
import { FORMAT } from '../../../core/patch/schema';
import type { DropTarget } from '../../../editor/canvas/board';
import { CARD } from '../../../editor/cards';
import { COLUMN_GAP } from '../../../editor/moves/arrange';
import { autoWire } from '../../../editor/moves/auto-wire';
import { putOnWire, splicePortsFor } from '../../../editor/moves/rewiring';
import type { Session } from '../../../editor/session';
import { SOUND_NODE } from '../../sound/devices';
import { isShader, shaderNode, type ShaderNode } from '../isf/files';

/** Returns false if the text is not a shader. Copied nodes do not count, though they may contain one. */
export function pasteShader(session: Session, text: string, target: DropTarget): boolean {
  if (!isShader(text) || text.includes(`"${FORMAT}"`)) return false;
  addShader(session, shaderNode(session.catalog, undefined, text), target);
  return true;
}

/**
 * Returns the new node's id. A shader with audio inputs gets a sound node, which opens no microphone until asked. A
 * filter that is dropped on a wire is inserted into it.
 */
export function addShader(
  session: Session,
  { node, sounds }: ShaderNode,
  { place, onto }: DropTarget,
): string | undefined {
  const { catalog } = session;
  const before = session.patch.value;
  const scope = session.scope.value;
  const definition = plainDefinition(catalog, node);
  const seat = onto && definition && splicePortsFor(before, catalog, onto, node, definition);
  const x = Math.round(place[0] - (seat ? CARD.width / 2 : 0));
  const y = Math.round(place[1] - (seat ? CARD.head : 0));
  session.editAndSelect((patch) => {
    const id = addNode(patch, { ...node, at: [x, y] }, scope);
    const soundNode = { type: SOUND_NODE, at: [x - CARD.width - COLUMN_GAP, y] as const };
    const sound = sounds.size > 0 ? addNode(patch, soundNode, scope) : '';
    for (const [port, output] of sounds) connect(patch, `${sound}.${output}`, id, port);
    if (seat) putOnWire(patch, onto, id, seat);
    else autoWire(patch, catalog, id, []);
    return [id];
  });
  return session.patch.value === before ? undefined : session.selection.value[0];
}
