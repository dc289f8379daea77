// The windows on the projectors, as the page that draws into them knows them.

/**
 * A window announces itself with this event repeatedly, so that a reloaded editor finds it again. On leaving it sends
 * one without a `view`, since the page that replaces it may be one that throws when it is touched.
 */
export const OUTPUT_WINDOW_EVENT = 'fieldwork-output';

export interface Announcement {
  /** The window's number, less 1. */
  index: number;
  view?: Window;
}

export class OutputWindows {
  readonly #views: (Window | undefined)[] = [];

  constructor() {
    addEventListener(OUTPUT_WINDOW_EVENT, (event) => {
      const { index, view } = (event as CustomEvent<Announcement>).detail;
      this.#views[index] = view;
    });
  }

  /** Those that are open, from that index on. */
  from(first: number): Window[] {
    return this.#views.flatMap((_, index) => (index >= first && this.get(index)) || []);
  }

  get(index: number): Window | undefined {
    const view = this.#views[index];
    return view?.closed ? undefined : view;
  }

  close(): void {
    for (const view of this.from(0)) view.close();
  }
}
