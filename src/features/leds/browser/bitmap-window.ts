// For a video-wall controller that reads a screen: a window with one of the screen's pixels for each LED.
import { fillScreen } from '../../../core/browser/full-screen';
import type { Sender, SenderStatus, Stream } from '../stream';

const CLOSED_MESSAGE = 'The bitmap window is closed or was blocked. Disarm it, and arm it again.';

/** Windows whose sender has just closed. After rewiring, the new sender reuses one, so it stays full screen. */
const spareWindows: Window[] = [];

export class BitmapWindow implements Sender {
  readonly status: SenderStatus = { state: 'sending', message: '', frames: 0, packets: 0, dropped: 0 };
  readonly #window = spareWindows.pop() ?? open('', '', 'popup,width=640,height=360');
  readonly #canvas = this.#window?.document.createElement('canvas');
  readonly #image: ImageData;
  readonly #closing = new AbortController();

  constructor({ columns, bytes }: Stream) {
    const page = this.#window?.document;
    const canvas = this.#canvas;
    this.#image = new ImageData(columns, bytes / 3 / columns);
    this.#image.data.fill(255);
    if (!page || !canvas) return;
    page.title = 'Fieldwork bitmap: click for full screen';
    Object.assign(page.documentElement.style, { background: '#000', height: '100%', overflow: 'hidden' });
    Object.assign(canvas, { width: this.#image.width, height: this.#image.height });
    Object.assign(canvas.style, { position: 'fixed', left: '0', top: '0', imageRendering: 'pixelated' });
    page.body.replaceChildren(canvas);
    page.addEventListener('click', () => fillScreen(page.documentElement), this.#closing);
    addEventListener('pagehide', () => this.#window?.close(), this.#closing);
  }

  send(frame: Uint8Array): void {
    const canvas = this.#canvas;
    const { data, width, height } = this.#image;
    if (!canvas || !this.#window || this.#window.closed)
      return void Object.assign(this.status, { state: 'failed', message: CLOSED_MESSAGE });
    for (let pixel = 0; pixel < width * height; pixel++) {
      for (let channel = 0; channel < 3; channel++) data[4 * pixel + channel] = frame[3 * pixel + channel] as number;
    }
    // Keeps one LED to one screen pixel at any zoom, and on any screen that the window is moved to.
    canvas.style.width = `${width / this.#window.devicePixelRatio}px`;
    canvas.getContext('2d')?.putImageData(this.#image, 0, 0);
    this.status.frames++;
  }

  close(): void {
    this.#closing.abort();
    if (this.#window) spareWindows.push(this.#window);
    queueMicrotask(() => spareWindows.pop()?.close());
  }
}
