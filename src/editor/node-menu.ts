import type { Pair } from '../core/patch/schema';
// The menus of the selection and of the empty canvas.
import type { PointerPosition, Board } from './canvas/board';
import type { Commands } from './commands';
import { itemOf, type Command } from './keys';
import type { Adding } from './moves/adding';
import { showMenu, type MenuSection } from './overlays';
import type { Session } from './session';

function section(...commands: (Command | undefined)[]): MenuSection {
  return { items: commands.flatMap((command) => (command && (command.can?.() ?? true) ? itemOf(command) : [])) };
}

export function showNodeMenu(at: Pair, all: Commands): void {
  showMenu(
    at,
    section(all.enter, all.large, all.help),
    section(all.addAfter, all.replace, all.bypass, all.reset),
    section(all.collapse, all.unpack, all.unique, all.shelve),
    section(all.row, all.column, all.spread, all.frame),
    section(all.copy, all.duplicate, all.heal, all.remove),
  );
}

export function showCanvasMenu(
  event: PointerPosition,
  { board, session, adding }: { board: Board; session: Session; adding: Adding },
  all: Commands,
): void {
  const id = board.nodeAt(event);
  const at = [event.clientX, event.clientY] as const;
  if (id && !session.selection.value.includes(id)) session.select([id]);
  if (id) return showNodeMenu(at, all);
  const add = { ...all.add, run: () => adding.at(event) };
  showMenu(at, section(add, all.paste), section(all.selectAll, all.tidy, all.fit, all.previews, all.leave));
}
