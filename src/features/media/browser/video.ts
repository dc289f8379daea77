// A video node's file, of any kind that plays.
import type { AssetFile } from '../../../core/browser/asset-file';
import type { AssetSource } from '../../../core/browser/assets';
import { FileFeed } from '../../../core/browser/file-feed';
import type { Notice, Picture } from '../../../core/node/devices';
import { clamp, wrap } from '../../../core/node/values';
import type { VideoFeed } from '../devices';
import type { Playback } from './clip';
import type { VideoOptions } from './open-video';

/** Containers round their times to milliseconds, so a frame may start a moment after its true time. */
const ROUNDING_SECONDS = 0.001;

export class VideoFile extends FileFeed implements VideoFeed {
  readonly #options: VideoOptions;
  #playback: Playback | undefined;
  /** The last arguments of `follow`, which are applied again once the file has loaded. */
  #wanted: Parameters<VideoFeed['follow']> = [0, 0, false];

  constructor(assets: AssetSource, options: VideoOptions) {
    super(assets, options.pending);
    this.#options = options;
  }

  get duration(): number {
    return this.#playback?.duration ?? 0;
  }

  follow(seconds: number, speed: number, loop: boolean): void {
    this.#wanted = [seconds, speed, loop];
    const position = seconds + ROUNDING_SECONDS;
    this.#playback?.follow(loop ? wrap(position, this.duration) : clamp(position, 0, this.duration), speed, loop);
  }

  override notice(): Notice | undefined {
    const message = this.#playback?.fault();
    return message ? { severity: 'error', message } : super.notice();
  }

  protected async open(file: AssetFile, signal: AbortSignal, isLegacy: boolean): Promise<void> {
    const playback = await (await import('./open-video')).openVideo(file, { ...this.#options, keepsShape: isLegacy });
    if (signal.aborted) return playback.close();
    signal.addEventListener('abort', () => {
      playback.close();
      this.#playback = undefined;
    });
    this.#playback = playback;
    this.follow(...this.#wanted);
  }

  protected current(): Picture | undefined {
    return this.#playback?.picture();
  }
}
