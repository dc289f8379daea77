// Calls for frames: at the pace of the display that shows them, and from a worker's timer while none does.

/** `displays` gives the windows that may set the pace, the best first. */
export function startTicker(frame: (now: number) => void, displays: () => (Window | undefined)[]): void {
  let last = 0;
  /** A window that is reloaded forgets its requests, so it is known by its document. */
  let pacer: { page: Document } | undefined;
  const tick = (now: number): void => frame((last = Math.max(now, last)));
  const choose = (): void => {
    const view = displays().find((each) => each && !each.document.hidden);
    if (view?.document === pacer?.page) return;
    const chosen = (pacer = view && { page: view.document });
    const animate = (now: number): void => {
      if (!view || pacer !== chosen) return;
      // Asked for first, so that no fault in this frame can stop the next.
      view.requestAnimationFrame(animate);
      tick(now + view.performance.timeOrigin - performance.timeOrigin);
    };
    view?.requestAnimationFrame(animate);
  };
  choose();

  const worker = new Worker(new URL('./ticker-worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('message', () => {
    // The next tick is asked for only once this one has come, so that a slow frame builds no queue.
    // oxlint-disable-next-line require-post-message-target-origin -- A worker has no origin to name.
    worker.postMessage(0);
    choose();
    if (!pacer) tick(performance.now());
  });
}
