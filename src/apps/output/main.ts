// The output window's own script. The editor draws into its canvas.
import './page.css';
import '../../features/venue/browser/pad.css';
import { fillScreen, keepAwake } from '../../core/browser/full-screen';
import { OUTPUT_WINDOW_EVENT, type Announcement } from '../../features/venue/browser/output-windows';

const HELLO_MILLISECONDS = 500;

function dispatchToEditor(event: Event): void {
  try {
    (opener as Window | null)?.dispatchEvent(event);
  } catch {
    // The editor's tab has gone to another site. The last picture stays.
  }
}

/** The address ends in the display's number. */
const index = Math.max(0, Number.parseInt(location.hash.slice(1)) - 1 || 0);
const announce = (view?: Window): void =>
  dispatchToEditor(new CustomEvent<Announcement>(OUTPUT_WINDOW_EVENT, { detail: { index, view } }));
document.title += ` ${index + 1}`;
setInterval(() => announce(window), HELLO_MILLISECONDS);
announce(window);
addEventListener('pagehide', () => announce());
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
