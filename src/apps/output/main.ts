// The output window's own script. The editor draws into its canvas.
import './page.css';
import { fillScreen, keepAwake } from '../../core/browser/full-screen';
import { OUTPUT_WINDOW_EVENT } from '../../features/venue/browser/output-window';

const HELLO_MILLISECONDS = 500;

function dispatchToEditor(event: Event): void {
  try {
    (opener as Window | null)?.dispatchEvent(event);
  } catch {
    // The editor's tab has gone to another site. The last picture stays.
  }
}

const hello = (): void => dispatchToEditor(new CustomEvent(OUTPUT_WINDOW_EVENT, { detail: window }));
setInterval(hello, HELLO_MILLISECONDS);
hello();
addEventListener('pagehide', () => dispatchToEditor(new CustomEvent(OUTPUT_WINDOW_EVENT)));
// A key that is down when this window loses focus never gets its `keyup`.
addEventListener('blur', () => dispatchToEditor(new Event('blur')));
keepAwake();
addEventListener('click', () => fillScreen());
// After that click this window has the keyboard, and blackout, cues and the patch's own keys must still work.
for (const type of ['keydown', 'keyup'] as const) {
  addEventListener(type, (event) => {
    const copy = new KeyboardEvent(type, event);
    dispatchToEditor(copy);
    if (copy.defaultPrevented) event.preventDefault();
  });
}
