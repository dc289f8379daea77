// Copying, cutting and pasting by the browser's own keys.
import { writePatch } from '../core/patch/write';
import type { Board } from './canvas/board';
import { incomingOf } from './file-io';
import type { Files } from './files';
import { isTyping, isOverlayOpen } from './keys';
import type { Arranging } from './moves/arranging';
import type { Patching } from './moves/patching';
import { sayRefusal } from './overlays';
import type { Session } from './session';

export function listenToClipboard({
  session,
  patching,
  arranging,
  files,
  board,
}: {
  session: Session;
  patching: Patching;
  arranging: Arranging;
  files: Files;
  board: Board;
}): void {
  const isForGraph = (event: ClipboardEvent): boolean => !isTyping(event.target) && !isOverlayOpen();
  const copy = (event: ClipboardEvent): boolean => {
    if (!isForGraph(event) || getSelection()?.toString() || session.selection.value.length === 0) return false;
    arranging.selectFramed();
    event.clipboardData?.setData('text/plain', writePatch(patching.copy(), session.format));
    event.preventDefault();
    return true;
  };
  document.addEventListener('copy', copy);
  document.addEventListener('cut', (event) => copy(event) && patching.cut());
  document.addEventListener('paste', (event) => {
    if (!isForGraph(event)) return;
    event.preventDefault();
    const pasted = Array.from(event.clipboardData?.files ?? []);
    const text = event.clipboardData?.getData('text/plain');
    if (pasted.length > 0) files.drop(pasted.map(incomingOf), board.dropTarget()).catch(sayRefusal);
    else void files.paste(text);
  });
}
