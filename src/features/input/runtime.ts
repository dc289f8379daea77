// The pointer over the picture, and the keyboard.
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import { latinKey } from '../../core/browser/latin-key';
import { clamp } from '../../core/node/values';
import type { Keyboard, Presses, InputDevices, Pointer } from './devices';

const IDLE: Presses = { held: false, presses: 0, releases: 0 };

/** What is printed on a key, where browsers call it something else. */
const KEYCAPS = new Map(
  Object.entries({ spacebar: 'space', return: 'enter', esc: 'escape', del: 'delete', option: 'alt' }),
);

/** Inputs that keep the focus after a click, though nothing is typed into them. */
const UNTYPED = new Set(['range', 'checkbox', 'radio', 'color', 'file', 'button', 'submit', 'reset']);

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

export function startInput({ picture, deaf }: RuntimeContext): RuntimeFeature<InputDevices> {
  return { devices: { pointer: () => watchPointer(picture), keyboard: () => watchKeyboard(deaf) } };
}

function watchPointer(picture: HTMLElement): Pointer {
  const done = new AbortController();
  const button = new Button();
  let x = 0;
  let y = 0;
  const move = (event: PointerEvent): void => {
    const { left, top, width, height } = picture.getBoundingClientRect();
    if (!event.isPrimary || width === 0 || height === 0) return;
    // A drag goes on beyond the picture.
    x = clamp((2 * (event.clientX - left)) / width - 1, -1, 1);
    y = clamp(1 - (2 * (event.clientY - top)) / height, -1, 1);
  };
  const press = (event: PointerEvent): void => {
    if (!event.isPrimary || event.button !== 0) return;
    picture.setPointerCapture(event.pointerId);
    move(event);
    button.set(true);
  };
  const release = (event: PointerEvent): void => {
    if (event.isPrimary) button.set(false);
  };
  picture.addEventListener('pointermove', move, done);
  picture.addEventListener('pointerdown', press, done);
  for (const event of ['pointerup', 'pointercancel'] as const) picture.addEventListener(event, release, done);
  return { read: () => ({ x, y, ...button.take() }), dispose: () => done.abort() };
}

/** A key is named by what it types, in either case, or by its name: "space", "enter", "up". */
function keyName(key: string): string {
  if (key === ' ') return 'space';
  const name = key.toLowerCase().replace(/\s|arrow/g, '');
  return KEYCAPS.get(name) ?? name;
}

function takesTyping(target: EventTarget | null): boolean {
  if (target instanceof HTMLInputElement) return !UNTYPED.has(target.type);
  return target instanceof HTMLElement && (target.isContentEditable || target.matches('textarea, select'));
}

function watchKeyboard(deaf = false): Keyboard {
  const done = new AbortController();
  if (deaf) done.abort();
  const buttons = new Map<string, Button>();
  /** By position, since Shift can change what a key types between its press and its release. */
  const held = new Map<string, Button>();
  const press = (event: KeyboardEvent): void => {
    if (takesTyping(event.target) || event.ctrlKey || event.metaKey || held.has(event.code)) return;
    const button = buttons.get(keyName(event.key)) ?? buttons.get(keyName(latinKey(event)));
    button?.set(true);
    if (button) held.set(event.code, button);
  };
  const releaseAll = (): void => {
    for (const button of held.values()) button.set(false);
    held.clear();
  };
  const release = (event: KeyboardEvent): void => {
    // macOS reports no release of a key that came up while Command was down.
    if (event.key === 'Meta') return releaseAll();
    held.get(event.code)?.set(false);
    held.delete(event.code);
  };
  // Captured, so that no panel can swallow a release and leave the key held.
  const first = { capture: true, signal: done.signal };
  addEventListener('keydown', press, first);
  addEventListener('keyup', release, first);
  addEventListener('blur', releaseAll, done);
  return {
    read: (key) => {
      const name = keyName(key);
      if (!buttons.has(name)) {
        buttons.clear();
        buttons.set(name, new Button());
      }
      return buttons.get(name)?.take() ?? IDLE;
    },
    dispose: () => done.abort(),
  };
}
