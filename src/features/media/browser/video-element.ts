// A silent video element as a source of pictures.
import type { Picture } from '../../../core/node/devices';

/** How long after a seek to wait for its frame to be presented. */
const PRESENT_MILLISECONDS = 250;
const LONGEST_FRAME_SECONDS = 0.5;

export class VideoElement {
  readonly element = Object.assign(document.createElement('video'), {
    muted: true,
    playsInline: true,
    preload: 'auto',
  });
  /** Whether `picture` has been called since the last seek ended. */
  shown = true;
  #version = 0;
  #time = 0;

  constructor() {
    const changed = (): void => void this.#version++;
    const everyFrame = (): void => {
      changed();
      this.element.requestVideoFrameCallback(everyFrame);
    };
    everyFrame();
    for (const event of ['loadeddata', 'seeked']) this.element.addEventListener(event, changed);
    this.element.addEventListener('seeked', () => (this.shown = false));
  }

  picture(): Picture | undefined {
    const { element } = this;
    this.shown = true;
    // A hidden page presents no frames, so nothing announces them.
    if (document.hidden && element.currentTime !== this.#time) this.#version++;
    this.#time = element.currentTime;
    const ready = element.readyState >= element.HAVE_CURRENT_DATA && element.videoWidth > 0 && !element.seeking;
    return ready ? { source: element, still: false, version: this.#version } : undefined;
  }

  /** A refusal or an interruption leaves the video paused, and the caller tries again. */
  play(): void {
    if (this.element.paused) this.element.play().catch(() => {});
  }

  /** Resolves on the event, and rejects if the element fails first. */
  next(event: 'loadeddata' | 'seeked'): Promise<void> {
    const listeners = new AbortController();
    return new Promise<void>((resolve, reject) => {
      for (const name of [event, 'emptied']) this.element.addEventListener(name, () => resolve(), listeners);
      this.element.addEventListener('error', () => reject(new Error(this.element.error?.message)), listeners);
    }).finally(() => listeners.abort());
  }

  /**
   * Resolves when the frame that an event brings is presented, which can be just after that event. Some browsers never
   * say, so it times out. A frame from another part of the file is one that came late, and does not count.
   */
  presented(event: 'loadeddata' | 'seeked'): Promise<unknown> {
    const { element } = this;
    const timeout = this.next(event).then(() => new Promise((resolve) => setTimeout(resolve, PRESENT_MILLISECONDS)));
    const frame = new Promise((resolve) => {
      const onFrame: VideoFrameRequestCallback = (_, { mediaTime }) =>
        Math.abs(mediaTime - element.currentTime) < LONGEST_FRAME_SECONDS
          ? resolve(mediaTime)
          : element.requestVideoFrameCallback(onFrame);
      element.requestVideoFrameCallback(onFrame);
    });
    return Promise.race([frame, timeout]);
  }

  empty(): void {
    this.element.srcObject = null;
    this.element.removeAttribute('src');
    this.element.load();
  }
}
