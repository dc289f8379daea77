// A camera that the user chooses for a measurement, whose pictures are read in grey.
import type { Size } from '../node/definition';
import type { Notice } from '../node/devices';
import { Refusal } from '../patch/refusal';
import { ChosenDevice } from './chosen-device';
import { sizeWithin, GreyReader } from './grey-reader';
import { localSettings } from './settings';

export class MeasuringCamera {
  readonly video = Object.assign(document.createElement('video'), {
    muted: true,
    playsInline: true,
    ariaLabel: 'What the camera sees',
  });
  readonly #device: ChosenDevice;
  readonly #largest: Size;
  readonly #reader = new GreyReader();

  /** The choice is remembered under `key`. Pictures with more pixels than `largest` are scaled down. */
  constructor(key: string, largest: Size) {
    this.#largest = largest;
    this.#device = new ChosenDevice(
      {
        permission: 'camera',
        media: 'video',
        words: { short: 'camera', full: 'camera', standIn: 'No camera', standingIn: 'No camera is chosen.' },
        standsInMeanwhile: true,
        constraints: () => ({ width: { ideal: largest[0] }, height: { ideal: largest[1] } }),
        use: (stream) => {
          this.video.srcObject = stream;
          return this.video.play();
        },
        liveNotice: (label) => ({
          severity: 'info',
          message: `${label || 'Live'}, ${this.video.videoWidth} × ${this.video.videoHeight}`,
        }),
      },
      { recall: () => localSettings.read(key), remember: (choice) => localSettings.write(key, choice) },
    );
  }

  /** Its name, while it gives pictures. */
  get label(): string | undefined {
    return this.video.videoWidth > 0 ? this.#device.track?.label : undefined;
  }

  get size(): Size {
    return sizeWithin([this.video.videoWidth, this.video.videoHeight], this.#largest);
  }

  notice(): Notice {
    return this.#device.notice();
  }

  /** The latest picture in grey, top row first. */
  grab(size: Size): Uint8Array {
    if (this.label === undefined) throw new Refusal('The camera has stopped. Nothing has changed.');
    return this.#reader.read(this.video, size);
  }

  dispose(): void {
    this.#device.dispose();
  }
}
