// A sound file for one node. It is analysed from its own samples, so its levels are the same whether or not it plays.
import type { AssetFile, AssetSource, PendingLoads } from '../../../core/browser/assets';
import { FileFeed } from '../../../core/browser/file-feed';
import type { Notice, Picture } from '../../../core/node/devices';
import { STEP_SECONDS } from '../../../core/node/values';
import { Analysis, RATE } from '../analysis';
import type { SoundLevels, AnalysisSettings, SoundFile } from '../devices';
import type { Mix } from '../mix';
import type { Gains } from '../panning';
import { allowSound, soundIsBlocked } from './context';
import { decode } from './decode';
import { Voice } from './voice';

const BLOCKED: Notice = {
  severity: 'warning',
  message: 'The browser keeps this silent until you click.',
  action: { label: 'Play sound', run: allowSound },
};

type Decoder = (file: AssetFile, signal: AbortSignal) => Promise<AudioBuffer>;

export class DecodedFile extends FileFeed implements SoundFile {
  readonly #exact: boolean;
  readonly #decode: Decoder;
  readonly #mix: Mix | undefined;
  /** For the mix: the gains of the last step, if the file was playing. */
  #gains: Gains | undefined;
  /** For the mix: how fast the file's time is moving. */
  #speed = 1;
  #analysis = new Analysis();
  #buffer: AudioBuffer | undefined;
  #channels: Float32Array[] = [];
  #voice: Voice | undefined;
  #shouldPlay = false;

  /** An `exact` file never plays through the speakers, only into the `mix`. */
  constructor(assets: AssetSource, pending: PendingLoads, exact: boolean, mix?: Mix, decoder = decode as Decoder) {
    super(assets, pending);
    this.#exact = exact;
    this.#mix = mix;
    this.#decode = decoder;
  }

  get duration(): number {
    return this.#buffer?.duration ?? 0;
  }

  play(seconds: number, loop: boolean, volume: number, panning?: Gains, speed?: number): void {
    if (!this.#buffer) return;
    const gains: Gains = [volume * (panning?.[0] ?? 1), volume * (panning?.[1] ?? 1)];
    const mono = panning !== undefined;
    this.#mix?.add({
      channels: this.#channels,
      seconds,
      speed: speed ?? this.#speed,
      loop,
      gains: [this.#gains ?? gains, gains],
      mono,
    });
    this.#gains = gains;
    if (this.#exact) return;
    if (soundIsBlocked() || this.#voice?.adjust(loop, gains, mono) === false) this.stop();
    if (!soundIsBlocked()) this.#voice ??= new Voice(this.#buffer, seconds, loop, gains, mono);
    this.#voice?.setSpeed(speed ?? 1);
    this.#shouldPlay = true;
  }

  stop(): void {
    this.#voice?.stop();
    this.#voice = undefined;
    this.#gains = undefined;
    this.#shouldPlay = false;
  }

  played(): number | undefined {
    return this.#voice?.played();
  }

  analyse(from: number | undefined, seconds: number, loop: boolean, settings: AnalysisSettings): SoundLevels {
    this.#speed = from === undefined ? 1 : seconds / STEP_SECONDS;
    const channels = from === undefined ? [] : this.#channels;
    const first = Math.round((from ?? 0) * RATE);
    const sample = (index: number): number => {
      let mean = 0;
      for (const channel of channels)
        mean += (channel[loop ? (first + index) % channel.length : first + index] ?? 0) / channels.length;
      return mean;
    };
    this.#analysis.push(Math.round(((from ?? 0) + seconds) * RATE) - first, sample, settings);
    return this.#analysis.take();
  }

  reset(): void {
    this.#analysis = new Analysis();
  }

  override picture(): Picture {
    return this.current();
  }

  override notice(): Notice | undefined {
    return super.notice() ?? (this.#shouldPlay && soundIsBlocked() ? BLOCKED : undefined);
  }

  protected async open(file: AssetFile, signal: AbortSignal): Promise<void> {
    const buffer = await this.#decode(file, signal);
    if (signal.aborted) return;
    if (this.#mix) this.#mix.used = true;
    this.#buffer = buffer;
    this.#channels = Array.from({ length: buffer.numberOfChannels }, (_, channel) => buffer.getChannelData(channel));
    // Discards the silence analysed while loading, so that the levels do not depend on how long that took.
    this.reset();
    signal.addEventListener('abort', () => {
      this.stop();
      this.#buffer = undefined;
      this.#channels = [];
    });
  }

  protected current(): Picture {
    return this.#analysis.picture();
  }
}
