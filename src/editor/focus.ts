// A button that removes itself, as Disconnect and Reset do, would leave the keyboard at the top of the page.

const FOCUSABLE = 'button:enabled, input:enabled, select:enabled, textarea:enabled, [tabindex="0"]';

/** When the button that has the keyboard goes, the first control in the nearest thing around it gets it. */
export function keepFocusNearby(): void {
  /** That button, and all that it lay in, from the inside out. */
  let path: Element[] = [];
  addEventListener('focusin', (event) => {
    const elements = event.composedPath().filter((target) => target instanceof Element);
    path = event.target instanceof HTMLButtonElement ? elements : [];
  });
  addEventListener('pointerdown', () => (path = []), { capture: true });
  new MutationObserver(() => {
    if (path[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const around = path.find((element) => element.isConnected && element.querySelector(FOCUSABLE));
    path = [];
    around?.querySelector<HTMLElement>(FOCUSABLE)?.focus();
  }).observe(document.body, { childList: true, subtree: true });
}
