// Commands, and the keys that run them. Plain keys are left to the patch, which may use them as inputs.
import { latinKey } from '../core/browser/latin-key';
import { overlay, sheet, type MenuItem } from './overlays';

export interface Command {
  label: string;
  /** Its heading in the palette and among the shortcuts. */
  group: string;
  /** The first is the one that is shown. `mod` is Ctrl, or Command on a Mac. */
  keys?: readonly string[];
  /** Works only while the graph has keyboard focus, and not from a panel. */
  onGraph?: boolean;
  /** Works in a text box too, where other keys have meanings of their own. */
  whileTyping?: boolean;
  /** Works in a text box, and also while a menu, a palette or a sheet is open. */
  urgent?: boolean;
  /** Holding its key does not repeat it. */
  once?: boolean;
  /** The key is only listed: the browser's own event, such as copy or paste, does the work. */
  native?: boolean;
  /** Leaves the command out of the palette. */
  keyOnly?: boolean;
  /** Also lists it in this section of the top bar's menu. */
  menu?: 'help' | 'panels' | 'history' | 'files';
  can?(): boolean;
  /** `key` is the one of `keys` that was pressed, if the command was run from the keyboard. */
  run(key?: string): void;
}

export function hintOf({ keys: [first = ''] = [] }: Pick<Command, 'keys'>): string {
  const words = first.replace('arrowleft', 'arrows').replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
  const isMac = /Mac|iPhone|iPad/.test(navigator.userAgent);
  return isMac ? words.replace('Mod+', '⌘').replace('Shift+', '⇧') : words.replace('Mod', 'Ctrl');
}

export function itemOf(command: Command): MenuItem {
  return { label: command.label, hint: hintOf(command), run: () => command.run() };
}

/** Returns whether a menu, a palette or a sheet is open. */
export function isOverlayOpen(): boolean {
  return overlay.value !== undefined || sheet.value !== undefined;
}

export function isTyping(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches('textarea, .code-box, input:not([type=checkbox], [type=color])');
}

/** Makes the focused text box commit what has been typed, which it does on losing focus. */
export function finishTyping(): void {
  if (isTyping(document.activeElement)) (document.activeElement as HTMLElement).blur();
}

export function listenToKeys(
  commands: () => readonly Command[],
  graph: HTMLElement,
  isGraphCovered: () => boolean,
): void {
  // A clicked button would keep focus, and a performer's space bar would press it again.
  const refocusGraph = ({ detail, target }: MouseEvent): void => {
    if (detail > 0 && (target as Element).closest('button') && !sheet.value) graph.focus();
  };
  addEventListener('click', refocusGraph, { capture: true });
  addEventListener('keydown', (event) => {
    const { ctrlKey, metaKey, shiftKey, altKey, key = '', target } = event;
    const pressed = `${ctrlKey || metaKey ? 'mod+' : ''}${shiftKey ? 'shift+' : ''}${latinKey(event)}`;
    const command = commands().find(({ keys, native }) => !native && keys?.includes(pressed));
    if (!command || altKey || event.defaultPrevented || (isOverlayOpen() && !command.urgent)) return;
    if (command.onGraph && target !== graph && target !== document.body) return;
    // A single-line box has no use for Page Up and Page Down, which a presenter's clicker sends.
    const isClickerKey = target instanceof HTMLInputElement && /^page(up|down)$/.test(pressed);
    if (isTyping(target) && !isClickerKey && !command.whileTyping && !command.urgent) return;
    event.preventDefault();
    if ((event.repeat && command.once) || command.can?.() === false) return;
    finishTyping();
    // Escape in a panel returns focus to the graph, and keeps the selection.
    if (
      key === 'Escape' &&
      target instanceof Element &&
      target !== graph &&
      target !== document.body &&
      graph.isConnected &&
      !isGraphCovered()
    )
      graph.focus();
    else command.run(pressed);
  });
}
