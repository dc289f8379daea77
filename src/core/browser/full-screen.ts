// Full screen and the wake lock, for a page that an audience sees.

/**
 * Keeps the display on. The wake lock is lost whenever the page is hidden, and Safari grants it only during a gesture,
 * so it is requested repeatedly.
 */
export function keepAwake(): void {
  let lock: WakeLockSentinel | undefined;
  const requestLock = (): void => {
    if (document.hidden || (lock && !lock.released)) return;
    navigator.wakeLock?.request('screen').then(
      (granted) => (lock = granted),
      () => {},
    );
  };
  for (const type of ['visibilitychange', 'click', 'keydown'])
    document.addEventListener(type, requestLock, { capture: true });
  requestLock();
}

/** Browsers allow full screen only during a click or a key press, and an iPhone not at all. */
export function fillScreen(element: Element | null = document.documentElement): void {
  element?.requestFullscreen?.({ navigationUI: 'hide' }).catch(() => {});
}
