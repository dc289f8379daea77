// The window on the second screen, as the page that draws into it knows it.
import { Refusal } from '../../../core/patch/refusal';

/**
 * The window announces itself with this event repeatedly, so that a reloaded editor finds it again. On leaving it sends
 * one with no detail, since the page that replaces it may be one that throws when it is touched.
 */
export const OUTPUT_WINDOW_EVENT = 'fieldwork-output';

interface ScreenBounds {
  left: number;
  top: number;
  width: number;
  height: number;
}

type ScreenDetails = () => Promise<{ screens: ScreenBounds[]; currentScreen: ScreenBounds }>;

export class OutputWindow {
  #view: Window | undefined;

  constructor() {
    addEventListener(
      OUTPUT_WINDOW_EVENT,
      (event) => (this.#view = (event as CustomEvent<Window | null>).detail ?? undefined),
    );
  }

  get view(): Window | undefined {
    return this.#view?.closed ? undefined : this.#view;
  }

  get canvas(): HTMLCanvasElement | undefined {
    return this.view?.document.querySelector('canvas') ?? undefined;
  }

  /** Call this inside a click. Where the browser lists its screens, the window is moved to another one. */
  async open(): Promise<void> {
    if (this.view) return this.view.focus();
    const view = open('output.html', OUTPUT_WINDOW_EVENT, 'popup,width=960,height=540');
    if (!view) throw new Refusal('The browser blocked the output window. Allow pop-ups for this site.');
    const { getScreenDetails } = window as { getScreenDetails?: ScreenDetails };
    if (!(screen as { isExtended?: boolean }).isExtended) return;
    const details = await getScreenDetails?.call(window).catch(() => undefined);
    const other = details?.screens.find((each) => each !== details.currentScreen);
    if (other)
      view.moveTo(other.left + (other.width - view.outerWidth) / 2, other.top + (other.height - view.outerHeight) / 2);
  }

  close(): void {
    this.view?.close();
  }
}
