// What a page does when an audience sees it.

/** The lock is lost whenever the page is hidden, and Safari grants it only inside a gesture, so it is asked for again. */
export function keepAwake(): void {
  let lock: WakeLockSentinel | undefined;
  const ask = (): void => {
    if (document.hidden || (lock && !lock.released)) return;
    navigator.wakeLock?.request('screen').then(
      (granted) => (lock = granted),
      () => {},
    );
  };
  for (const type of ['visibilitychange', 'click', 'keydown']) document.addEventListener(type, ask, { capture: true });
  ask();
}

/** Browsers allow it only inside a click or a key press, and an iPhone not at all. */
export function fillScreen(element: Element | null = document.documentElement): void {
  element?.requestFullscreen?.({ navigationUI: 'hide' }).catch(() => {});
}
