// A live camera for one node, or a stand-in figure until there is one.
import type { PendingLoads } from '../../../core/browser/assets';
import { ChosenDevice, type DeviceKind, type RememberedDevice } from '../../../core/browser/chosen-device';
import type { Notice, Picture } from '../../../core/node/devices';
import type { CameraFeed, StandInKind } from '../devices';
import { Exposure } from './exposure';
import { StandIn } from './stand-in';
import { VideoElement } from './video-element';

export class LiveCamera implements CameraFeed {
  readonly #device: ChosenDevice;
  readonly #standIn: StandIn;
  readonly #video = new VideoElement();
  readonly #exposure = new Exposure();
  #height = 720;
  /** Once a camera has been shown, a dropout holds its last frame instead of switching to the stand-in. */
  #hasBeenShown = false;
  #label = '';

  constructor(memory: RememberedDevice, pending: PendingLoads) {
    this.#standIn = new StandIn(pending);
    const kind: DeviceKind = {
      permission: 'camera',
      media: 'video',
      words: { short: 'camera', full: 'camera', standIn: 'Stand-in figure', standingIn: 'Showing a stand-in figure.' },
      standsInMeanwhile: true,
      constraints: () => ({ width: { ideal: Math.round((this.#height * 16) / 9) }, height: { ideal: this.#height } }),
      use: (stream, closed) => {
        closed.addEventListener('abort', () => this.#video.empty());
        this.#video.element.srcObject = stream;
        this.#video.play();
      },
      liveNotice: (label) => {
        const { videoWidth, videoHeight } = this.#video.element;
        const message = `${label || 'Live'}, ${videoWidth} × ${videoHeight}${this.#exposure.remark}`;
        return { severity: 'info', message };
      },
    };
    this.#device = new ChosenDevice(kind, memory);
  }

  update(seconds: number, idealHeight: number, locked: boolean, standIn: StandInKind): void {
    const { track } = this.#device;
    this.#label = track?.label ?? this.#label;
    this.#standIn.moveTo(seconds, standIn);
    if (track) {
      this.#exposure.follow(track, locked);
      this.#video.play();
    }
    if (idealHeight === this.#height) return;
    this.#height = idealHeight;
    this.#device.reopen();
  }

  get isLive(): boolean {
    return this.#hasBeenShown;
  }

  get label(): string | undefined {
    return this.#hasBeenShown ? this.#label : undefined;
  }

  picture(): Picture | undefined {
    const live = this.#device.track && this.#video.picture();
    this.#hasBeenShown = live !== undefined || (this.#hasBeenShown && this.#device.chosen);
    // A show that starts with its camera must not open on the stand-in.
    const isExpected = this.#device.starting || this.#device.track !== undefined;
    return live ?? (this.#hasBeenShown || isExpected ? undefined : this.#standIn.picture());
  }

  notice(): Notice {
    const notice = this.#device.notice();
    return { ...notice, chip: notice.severity === 'info' ? 'Stand-in' : 'No camera' };
  }

  dispose(): void {
    this.#device.dispose();
  }
}
