// Keeps keyboard focus nearby when a button removes itself, as Disconnect and Reset do.

const FOCUSABLE = 'button:enabled, input:enabled, select:enabled, textarea:enabled, [tabindex="0"]';

/**
 * When the focused button is removed, focuses the first control in its nearest remaining ancestor. Otherwise focus
 * would go back to the top of the page.
 */
export function keepFocusNearby(): void {
  /** The focused button and its ancestors, innermost first. */
  let path: Element[] = [];
  addEventListener('focusin', (event) => {
    const elements = event.composedPath().filter((target) => target instanceof Element);
    path = event.target instanceof HTMLButtonElement ? elements : [];
  });
  addEventListener('pointerdown', () => (path = []), { capture: true });
  new MutationObserver(() => {
    if (path[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const ancestor = path.find((element) => element.isConnected && element.querySelector(FOCUSABLE));
    path = [];
    ancestor?.querySelector<HTMLElement>(FOCUSABLE)?.focus();
  }).observe(document.body, { childList: true, subtree: true });
}
