// The camera that watches the patterns.
import { ChosenDevice } from '../../../core/browser/chosen-device';
import { localSettings } from '../../../core/browser/settings';
import type { Size } from '../../../core/node/definition';
import type { Notice } from '../../../core/node/devices';
import { Refusal } from '../../../core/patch/refusal';

const CHOICE_KEY = 'alignment-camera';
/** Larger pictures are scaled down to this many pixels. */
const MOST_PIXELS = 1280 * 720;

export class AlignmentCamera {
  readonly video = Object.assign(document.createElement('video'), {
    muted: true,
    playsInline: true,
    ariaLabel: 'What the camera sees',
  });
  readonly #device = new ChosenDevice(
    {
      permission: 'camera',
      media: 'video',
      words: { short: 'camera', full: 'camera', standIn: 'No camera', standingIn: 'No camera is chosen.' },
      standsInMeanwhile: true,
      constraints: () => ({ width: { ideal: 1280 }, height: { ideal: 720 } }),
      use: (stream) => {
        this.video.srcObject = stream;
        return this.video.play();
      },
      liveNotice: (label) => ({
        severity: 'info',
        message: `${label || 'Live'}, ${this.video.videoWidth} × ${this.video.videoHeight}`,
      }),
    },
    { recall: () => localSettings.read(CHOICE_KEY), remember: (choice) => localSettings.write(CHOICE_KEY, choice) },
  );
  #context: OffscreenCanvasRenderingContext2D | undefined;

  /** Its name, while it gives pictures. */
  get label(): string | undefined {
    return this.video.videoWidth > 0 ? this.#device.track?.label : undefined;
  }

  get size(): Size {
    const { videoWidth: width, videoHeight: height } = this.video;
    const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)));
    return [Math.round(scale * width), Math.round(scale * height)];
  }

  notice(): Notice {
    return this.#device.notice();
  }

  /** The latest picture in grey, top row first. */
  grab([width, height]: Size): Uint8Array {
    if (this.label === undefined) throw new Refusal('The camera has stopped. Nothing has changed.');
    if (this.#context?.canvas.width !== width || this.#context.canvas.height !== height)
      this.#context = new OffscreenCanvas(width, height).getContext('2d', {
        willReadFrequently: true,
      }) as OffscreenCanvasRenderingContext2D;
    this.#context.drawImage(this.video, 0, 0, width, height);
    const { data } = this.#context.getImageData(0, 0, width, height);
    const grey = new Uint8Array(width * height);
    for (let at = 0; at < grey.length; at++)
      grey[at] = ((data[4 * at] as number) + 2 * (data[4 * at + 1] as number) + (data[4 * at + 2] as number)) >> 2;
    return grey;
  }

  dispose(): void {
    this.#device.dispose();
  }
}
