// A sound file for one node. It is analysed from its own samples, so its levels are the same whether or not it plays.
import type { AssetFile } from '../../../core/browser/asset-file';
import type { AssetSource, PendingLoads } from '../../../core/browser/assets';
import { FileFeed } from '../../../core/browser/file-feed';
import type { Notice, Picture } from '../../../core/node/devices';
import type { BeatSource } from '../../../core/node/timing';
import { STEP_SECONDS } from '../../../core/node/values';
import type { SoundLevels, AnalysisSettings, SoundFile, AnalysisClass, Analyser } from '../devices';
import type { Mix } from '../mix';
import type { Gains } from '../panning';
import { RATE, BACKLOG_SECONDS } from '../rate';
import { Samples } from '../samples';
import { allowSound, soundIsBlocked } from './context';
import { openSound, type OpenSound } from './decode';
import { bufferSource, streamSource, AHEAD_SECONDS, type StartSource } from './sources';
import { Voice } from './voice';

const BLOCKED: Notice = {
  severity: 'warning',
  message: 'The browser keeps this silent until you click.',
  action: { label: 'Play sound', run: allowSound },
};

/** How much has to be decoded before a voice starts. */
const PREPARED_SECONDS = 1;

type Opener = (file: AssetFile, signal: AbortSignal) => Promise<OpenSound>;

export class DecodedFile extends FileFeed implements SoundFile {
  readonly #exact: boolean;
  readonly #openSound: Opener;
  readonly #mix: Mix | undefined;
  /** For the mix: the gains of the last step, if the file was playing. */
  #gains: Gains | undefined;
  /** For the mix: how fast the file's time is moving. */
  #speed = 1;
  readonly #Analysis: AnalysisClass;
  #analysis: Analyser;
  #samples: Samples | undefined;
  #startSource: StartSource | undefined;
  #name = '';
  #voice: Voice | undefined;
  #shouldPlay = false;

  /** An `exact` file never plays through the speakers, only into the `mix`. */
  constructor(
    Analysis: AnalysisClass,
    assets: AssetSource,
    pending: PendingLoads,
    exact: boolean,
    mix?: Mix,
    opener: Opener = openSound,
  ) {
    super(assets, pending);
    this.#Analysis = Analysis;
    this.#analysis = new Analysis();
    this.#exact = exact;
    this.#mix = mix;
    this.#openSound = opener;
  }

  get duration(): number {
    return (this.#samples?.source.length ?? 0) / RATE;
  }

  get follower(): BeatSource {
    return this.#analysis.follower;
  }

  get unreported(): number | undefined {
    return this.#voice?.unreported ?? this.#whileBuffering;
  }

  prepare(seconds: number, loop: boolean): void {
    this.#samples?.request(Math.floor(seconds * RATE), PREPARED_SECONDS * RATE, loop);
  }

  play(seconds: number, loop: boolean, volume: number, panning?: Gains, speed?: number): void {
    const samples = this.#samples;
    if (!samples) return;
    const first = Math.floor(seconds * RATE);
    samples.request(first, AHEAD_SECONDS * RATE, loop);
    const gains: Gains = [volume * (panning?.[0] ?? 1), volume * (panning?.[1] ?? 1)];
    const mono = panning !== undefined;
    this.#mix?.add({
      samples,
      seconds,
      speed: speed ?? this.#speed,
      loop,
      gains: [this.#gains ?? gains, gains],
      mono,
    });
    this.#gains = gains;
    if (!this.#startSource) return;
    if (soundIsBlocked() || this.#voice?.adjust(loop, gains, mono, speed ?? 1) === false) this.stop();
    if (!this.#voice && !soundIsBlocked() && samples.request(first, PREPARED_SECONDS * RATE, loop)) {
      this.#voice = new Voice(this.#startSource, seconds, loop, gains, mono);
      this.#voice.adjust(loop, gains, mono, speed ?? 1);
    }
    this.#shouldPlay = true;
  }

  stop(): void {
    this.#voice?.stop();
    this.#voice = undefined;
    this.#gains = undefined;
    this.#shouldPlay = false;
  }

  played(): number | undefined {
    return this.#voice?.played() ?? this.#whileBuffering;
  }

  analyse(from: number | undefined, seconds: number, loop: boolean, settings: AnalysisSettings): SoundLevels {
    this.#speed = from === undefined ? 1 : seconds / STEP_SECONDS;
    const end = Math.round(((from ?? 0) + seconds) * RATE);
    const first = Math.max(Math.round((from ?? 0) * RATE), end - BACKLOG_SECONDS * RATE);
    const channels = from === undefined ? [] : (this.#samples?.read(first, end - first, loop) ?? []);
    const sample = (index: number): number => {
      let mean = 0;
      for (const channel of channels) mean += (channel[index] ?? 0) / channels.length;
      return mean;
    };
    this.#analysis.push(end - first, sample, settings);
    return this.#analysis.take();
  }

  reset(): void {
    this.#analysis = new this.#Analysis();
  }

  override picture(): Picture {
    return this.current();
  }

  override notice(): Notice | undefined {
    const damage: Notice | undefined = this.#samples?.fault
      ? { severity: 'warning', message: `A part of "${this.#name}" could not be decoded, and is silent.` }
      : undefined;
    return super.notice() ?? damage ?? (this.#shouldPlay && soundIsBlocked() ? BLOCKED : undefined);
  }

  protected async open(file: AssetFile, signal: AbortSignal): Promise<void> {
    const source = await this.#openSound(file, signal);
    if (signal.aborted) return source.close();
    signal.addEventListener('abort', () => source.close());
    const samples = new Samples(source, (loading) => this.pending.add(loading));
    samples.request(0, 1, false);
    const { buffer } = source;
    const startSource = this.#exact ? undefined : buffer ? bufferSource(buffer) : await streamSource(samples);
    if (signal.aborted) return;
    if (this.#mix) this.#mix.used = true;
    this.#samples = samples;
    this.#startSource = startSource;
    this.#name = file.name;
    // Discards the silence analysed while loading, so that the levels do not depend on how long that took.
    this.reset();
    signal.addEventListener('abort', () => {
      this.stop();
      this.#samples = this.#startSource = undefined;
    });
  }

  /** A file that is about to sound, and is still being decoded there, stands still rather than skip its start. */
  get #whileBuffering(): 0 | undefined {
    return this.#shouldPlay && !soundIsBlocked() ? 0 : undefined;
  }

  protected current(): Picture {
    return this.#analysis.picture();
  }
}
