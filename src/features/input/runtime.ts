// The pointer over the picture, the keyboard and gamepads.
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import { latinKey } from '../../core/browser/latin-key';
import { clamp } from '../../core/node/values';
import type { Keyboard, Presses, InputDevices, Pointer, GamepadState } from './devices';

const IDLE: Presses = { held: false, presses: 0, releases: 0 };

/** Maps other names for keys, as printed on keyboards, to the names used here. */
const KEY_ALIASES = new Map(
  Object.entries({ spacebar: 'space', return: 'enter', esc: 'escape', del: 'delete', option: 'alt' }),
);

/** Inputs that keep the focus after a click, though nothing is typed into them. */
const NON_TEXT_INPUTS = new Set(['range', 'checkbox', 'radio', 'color', 'file', 'button', 'submit', 'reset']);

class Button {
  #state = { ...IDLE };

  set(held: boolean): void {
    if (held === this.#state.held) return;
    this.#state.held = held;
    this.#state[held ? 'presses' : 'releases']++;
  }

  take(): Presses {
    const taken = this.#state;
    this.#state = { ...IDLE, held: taken.held };
    return taken;
  }
}

export function startInput({ picture, ignoresKeys, exact }: RuntimeContext): RuntimeFeature<InputDevices> {
  return {
    devices: {
      pointer: () => watchPointer(picture),
      keyboard: () => watchKeyboard(ignoresKeys),
      gamepads: exact ? undefined : readGamepads,
    },
  };
}

/** A page that is not secure has no gamepads. */
function readGamepads(): GamepadState[] {
  return (navigator.getGamepads?.() ?? []).flatMap((pad) =>
    pad?.connected
      ? {
          name: pad.id,
          isStandard: pad.mapping === 'standard',
          axes: pad.axes,
          buttons: pad.buttons.map(({ value }) => value),
        }
      : [],
  );
}

function watchPointer(picture: HTMLElement): Pointer {
  const listeners = new AbortController();
  const button = new Button();
  let x = 0;
  let y = 0;
  const fingers = new Set<number>();
  const move = (event: PointerEvent): void => {
    const { left, top, width, height } = picture.getBoundingClientRect();
    if (!event.isPrimary || width === 0 || height === 0) return;
    // A drag goes on beyond the picture.
    x = clamp((2 * (event.clientX - left)) / width - 1, -1, 1);
    y = clamp(1 - (2 * (event.clientY - top)) / height, -1, 1);
  };
  const press = (event: PointerEvent): void => {
    if (event.pointerType === 'touch') fingers.add(event.pointerId);
    if (!event.isPrimary || event.button !== 0) return;
    picture.setPointerCapture(event.pointerId);
    move(event);
    button.set(true);
  };
  const release = (event: PointerEvent): void => {
    fingers.delete(event.pointerId);
    if (event.isPrimary) button.set(false);
  };
  picture.addEventListener('pointermove', move, listeners);
  picture.addEventListener('pointerdown', press, listeners);
  for (const event of ['pointerup', 'pointercancel'] as const) picture.addEventListener(event, release, listeners);
  // A finger that is held still would open the system's menu, which cancels the touch.
  picture.addEventListener('contextmenu', (event) => fingers.size > 0 && event.preventDefault(), listeners);
  return { read: () => ({ x, y, fingers: fingers.size, ...button.take() }), dispose: () => listeners.abort() };
}

/** A key is named by what it types, in either case, or by its name: "space", "enter", "up". */
function keyName(key: string): string {
  if (key === ' ') return 'space';
  const name = key.toLowerCase().replace(/\s|arrow/g, '');
  return KEY_ALIASES.get(name) ?? name;
}

function takesTyping(target: EventTarget | null): boolean {
  if (target instanceof HTMLInputElement) return !NON_TEXT_INPUTS.has(target.type);
  return target instanceof HTMLElement && (target.isContentEditable || target.matches('textarea, select'));
}

function watchKeyboard(ignoresKeys = false): Keyboard {
  const listeners = new AbortController();
  if (ignoresKeys) listeners.abort();
  const buttons = new Map<string, Button>();
  /** Keyed by physical key, since Shift can change what a key types between its press and its release. */
  const held = new Map<string, Button>();
  const heldCodes = new Map<string, number>();
  const pressedCodes = new Set<number>();
  const press = (event: KeyboardEvent): void => {
    if (takesTyping(event.target) || event.ctrlKey || event.metaKey || held.has(event.code)) return;
    if (!event.repeat) pressedCodes.add(event.keyCode);
    heldCodes.set(event.code, event.keyCode);
    const button = buttons.get(keyName(event.key)) ?? buttons.get(keyName(latinKey(event)));
    button?.set(true);
    if (button) held.set(event.code, button);
  };
  const releaseAll = (): void => {
    for (const button of held.values()) button.set(false);
    held.clear();
    heldCodes.clear();
  };
  const release = (event: KeyboardEvent): void => {
    // macOS reports no release of a key that came up while Command was down.
    if (event.key === 'Meta') return releaseAll();
    held.get(event.code)?.set(false);
    held.delete(event.code);
    heldCodes.delete(event.code);
  };
  // Captured, so that no panel can swallow a release and leave the key held.
  const capturing = { capture: true, signal: listeners.signal };
  addEventListener('keydown', press, capturing);
  addEventListener('keyup', release, capturing);
  addEventListener('blur', releaseAll, listeners);
  return {
    read: (key) => {
      const name = keyName(key);
      if (!buttons.has(name)) {
        buttons.clear();
        buttons.set(name, new Button());
      }
      return buttons.get(name)?.take() ?? IDLE;
    },
    readCodes: () => {
      const pressed = [...pressedCodes];
      pressedCodes.clear();
      return { held: [...heldCodes.values()], pressed };
    },
    dispose: () => listeners.abort(),
  };
}
