// The menus of the selection and of the empty canvas.
import type { Pair } from '../core/patch/schema';
import type { PointerPosition, Board } from './canvas/board';
import type { Commands } from './commands';
import { itemOf, type Command } from './keys';
import type { Adding } from './moves/adding';
import { showMenu, type MenuSection } from './overlays';
import type { Session } from './session';

function section(...commands: (Command | undefined)[]): MenuSection {
  return { items: commands.flatMap((command) => (command && (command.can?.() ?? true) ? itemOf(command) : [])) };
}

export function showNodeMenu(at: Pair, commands: Commands): void {
  showMenu(
    at,
    section(commands.enter, commands.large, commands.help),
    section(commands.addAfter, commands.replace, commands.bypass, commands.reset),
    section(commands.collapse, commands.unpack, commands.unique, commands.saveToLibrary),
    section(commands.row, commands.column, commands.spread, commands.frame),
    section(commands.copy, commands.duplicate, commands.heal, commands.remove),
  );
}

export function showCanvasMenu(
  event: PointerPosition,
  { board, session, adding }: { board: Board; session: Session; adding: Adding },
  commands: Commands,
): void {
  const id = board.nodeAt(event);
  const at = [event.clientX, event.clientY] as const;
  if (id && !session.selection.value.includes(id)) session.select([id]);
  if (id) return showNodeMenu(at, commands);
  const add = { ...commands.add, run: () => adding.at(event) };
  showMenu(
    at,
    section(add, commands.paste),
    section(commands.selectAll, commands.tidy, commands.fit, commands.previews, commands.leave),
  );
}
