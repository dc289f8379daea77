// One unbroken stretch of a file in the speakers, from a start or a seek until it is stopped.
import type { Gains } from '../panning';
import { audioContext, recordingBus } from './context';
import type { StartSource, VoiceSource } from './sources';

/**
 * Playback is scheduled this far ahead, so that it starts on time, and a voice that is stopped at once is never heard.
 */
const LEAD_SECONDS = 0.02;
/** The time constant of a change in volume, which would otherwise click. */
const GLIDE_SECONDS = 0.005;

export class Voice {
  readonly #context = audioContext();
  readonly #source: VoiceSource;
  /** Mixes the file's channels to one or to two. */
  readonly #mixer = new GainNode(this.#context, { channelCountMode: 'explicit' });
  readonly #sides: readonly GainNode[];
  readonly #output = new ChannelMergerNode(this.#context, { numberOfInputs: 2 });
  readonly #start = this.#context.currentTime + LEAD_SECONDS;
  #gains: Gains;
  #reportedSeconds = 0;

  constructor(startSource: StartSource, seconds: number, loop: boolean, gains: Gains, mono: boolean) {
    this.#gains = gains;
    this.#source = startSource(this.#start, seconds, loop, () => this.#output.disconnect());
    this.#mixer.channelCount = mono ? 1 : 2;
    this.#sides = gains.map((gain) => new GainNode(this.#context, { gain }));
    const stereo = new GainNode(this.#context, { channelCount: 2, channelCountMode: 'explicit' });
    const splitter = new ChannelSplitterNode(this.#context, { numberOfOutputs: 2 });
    this.#source.node.connect(this.#mixer).connect(stereo).connect(splitter);
    for (const [side, gain] of this.#sides.entries()) splitter.connect(gain, side).connect(this.#output, 0, side);
    this.#output.connect(this.#context.destination);
    this.#output.connect(recordingBus());
  }

  /** Returns false if the voice should loop but has already ended. The pitch goes with the speed, as a tape's would. */
  adjust(loop: boolean, gains: Gains, mono: boolean, speed: number): boolean {
    if (String(gains) !== String(this.#gains)) this.#glideTo(gains);
    this.#mixer.channelCount = mono ? 1 : 2;
    return this.#source.update(loop, speed);
  }

  /** The seconds that have left the speakers since the last `played`. Wireless speakers lag far behind the context. */
  get unreported(): number {
    const { currentTime, outputLatency = 0 } = this.#context;
    return Math.max(0, currentTime - outputLatency - this.#start - this.#reportedSeconds);
  }

  played(): number {
    const seconds = this.unreported;
    this.#reportedSeconds += seconds;
    return seconds;
  }

  stop(): void {
    const { currentTime, state } = this.#context;
    const audible = state === 'running' && currentTime >= this.#start;
    if (audible) this.#glideTo([0, 0]);
    else this.#output.disconnect();
    this.#source.stop(audible ? currentTime + 8 * GLIDE_SECONDS : 0);
  }

  #glideTo(gains: Gains): void {
    this.#gains = gains;
    for (const [side, { gain }] of this.#sides.entries())
      gain.setTargetAtTime(gains[side] ?? 0, this.#context.currentTime, GLIDE_SECONDS);
  }
}
