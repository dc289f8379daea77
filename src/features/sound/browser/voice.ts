// One unbroken stretch of a file in the speakers, from a start or a seek until it is stopped.
import { audioContext, recordingBus } from './context';

/**
 * Playback is scheduled this far ahead, so that it starts on time, and a voice that is stopped at once is never heard.
 */
const LEAD_SECONDS = 0.02;
/** The time constant of a change in volume, which would otherwise click. */
const GLIDE_SECONDS = 0.005;

export class Voice {
  readonly #context = audioContext();
  readonly #source: AudioBufferSourceNode;
  readonly #gain: GainNode;
  readonly #start = this.#context.currentTime + LEAD_SECONDS;
  #volume: number;
  #reportedSeconds = 0;
  #ended = false;

  constructor(buffer: AudioBuffer, seconds: number, loop: boolean, volume: number) {
    this.#volume = volume;
    this.#source = new AudioBufferSourceNode(this.#context, { buffer, loop });
    this.#gain = new GainNode(this.#context, { gain: volume });
    this.#source.connect(this.#gain).connect(this.#context.destination);
    this.#gain.connect(recordingBus());
    this.#source.addEventListener('ended', () => {
      this.#ended = true;
      this.#gain.disconnect();
    });
    this.#source.start(this.#start, seconds);
  }

  /** Returns false if the voice should loop but has already ended. */
  adjust(loop: boolean, volume: number): boolean {
    if (volume !== this.#volume) this.#glideTo(volume);
    this.#source.loop = loop;
    return !(loop && this.#ended);
  }

  /** The seconds that have left the speakers since the last call. Wireless speakers lag far behind the context. */
  played(): number {
    const { currentTime, outputLatency = 0 } = this.#context;
    const previous = this.#reportedSeconds;
    this.#reportedSeconds = Math.max(previous, currentTime - outputLatency - this.#start);
    return this.#reportedSeconds - previous;
  }

  stop(): void {
    const { currentTime, state } = this.#context;
    const audible = state === 'running' && currentTime >= this.#start;
    if (audible) this.#glideTo(0);
    else this.#gain.disconnect();
    this.#source.stop(audible ? currentTime + 8 * GLIDE_SECONDS : 0);
  }

  #glideTo(volume: number): void {
    this.#volume = volume;
    this.#gain.gain.setTargetAtTime(volume, this.#context.currentTime, GLIDE_SECONDS);
  }
}
