// The frame loop: it runs at the pace of a visible window, and from a worker's timer while there is none.

/** A window, or something else that asks for frames as one does. */
export interface PacingDisplay {
  readonly document: { readonly hidden: boolean };
  readonly performance: { readonly timeOrigin: number };
  requestAnimationFrame(callback: (now: number) => void): unknown;
}

/** `displays` gives those that may set the pace, the best first. */
export function startTicker(frame: (now: number) => void, displays: () => (PacingDisplay | undefined)[]): void {
  let last = 0;
  /** The window that sets the pace. It is identified by its document, since a reload drops its frame requests. */
  let pacer: { page: PacingDisplay['document'] } | undefined;
  const tick = (now: number): void => frame((last = Math.max(now, last)));
  const choosePacer = (): void => {
    const view = displays().find((each) => each && !each.document.hidden);
    if (view?.document === pacer?.page) return;
    const chosen = (pacer = view && { page: view.document });
    const animate = (now: number): void => {
      if (!view || pacer !== chosen) return;
      // Requested first, so that an error in this frame cannot stop the next.
      view.requestAnimationFrame(animate);
      tick(now + view.performance.timeOrigin - performance.timeOrigin);
    };
    view?.requestAnimationFrame(animate);
  };
  choosePacer();

  const worker = new Worker(new URL('./ticker-worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('message', () => {
    // The next tick is asked for only once this one has come, so that a slow frame builds no queue.
    // oxlint-disable-next-line require-post-message-target-origin -- A worker has no origin to name.
    worker.postMessage(0);
    choosePacer();
    if (!pacer) tick(performance.now());
  });
}
