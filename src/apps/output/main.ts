// The output window's own script. The editor draws into its canvas.
import './page.css';
import { fillScreen, keepAwake } from '../../core/browser/full-screen';
import { HELLO } from '../../features/venue/browser/output-window';

const HELLO_MILLISECONDS = 500;

function tellEditor(event: Event): void {
  try {
    (opener as Window | null)?.dispatchEvent(event);
  } catch {
    // Its tab has gone on to another site. The last picture stays.
  }
}

const hello = (): void => tellEditor(new CustomEvent(HELLO, { detail: window }));
setInterval(hello, HELLO_MILLISECONDS);
hello();
addEventListener('pagehide', () => tellEditor(new CustomEvent(HELLO)));
// A key that is held as this window loses the keyboard is never heard to come up.
addEventListener('blur', () => tellEditor(new Event('blur')));
keepAwake();
addEventListener('click', () => fillScreen());
// After that click this window has the keyboard, and blackout, cues and the patch's own keys must still work.
for (const type of ['keydown', 'keyup'] as const) {
  addEventListener(type, (event) => {
    const copy = new KeyboardEvent(type, event);
    tellEditor(copy);
    if (copy.defaultPrevented) event.preventDefault();
  });
}
