// Runs on the audio thread, and plays the chunks of a long sound that the page sends ahead.
import type { Chunk } from '../samples';

declare const AudioWorkletProcessor: new () => { port: MessagePort };
declare const currentTime: number;
declare const sampleRate: number;
declare function registerProcessor(name: string, processor: unknown): void;

/** Positions and lengths are in samples of the file, and times are the context's. */
export interface StreamState {
  length: number;
  chunkLength: number;
  loop: boolean;
  /** It is at `position` at this time, and moves on by `pace` samples a second. */
  time: number;
  position: number;
  pace: number;
  startTime: number;
  stopTime: number;
}

export interface StreamMessage {
  state: StreamState;
  /** The chunks to keep, by index. One that the worklet already has comes without its samples. */
  chunks: [number, Chunk | undefined][];
}

class StreamProcessor extends AudioWorkletProcessor {
  #state: StreamState | undefined;
  #chunks = new Map<number, Chunk | undefined>();

  constructor() {
    super();
    this.port.addEventListener('message', ({ data }: MessageEvent<StreamMessage>) => {
      this.#state = data.state;
      this.#chunks = new Map(data.chunks.map(([index, chunk]) => [index, chunk ?? this.#chunks.get(index)]));
    });
    this.port.start();
  }

  process(_inputs: unknown, [channels = []]: Float32Array[][]): boolean {
    if (!this.#state) return true;
    const { time, position, pace, startTime, stopTime } = this.#state;
    for (const [channel, output] of channels.entries()) {
      for (let frame = 0; frame < output.length; frame++) {
        const now = currentTime + frame / sampleRate;
        const at = position + (now - time) * pace;
        const whole = Math.floor(at);
        const t = at - whole;
        const a = this.#sample(channel, whole - 1);
        const b = this.#sample(channel, whole);
        const c = this.#sample(channel, whole + 1);
        const d = this.#sample(channel, whole + 2);
        // A Catmull-Rom spline, since the speakers' rate need not be the file's.
        output[frame] =
          now < startTime ? 0 : b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
      }
    }
    if (currentTime >= stopTime) this.#chunks.clear();
    return currentTime < stopTime;
  }

  #sample(channel: number, index: number): number {
    const { length, chunkLength, loop } = this.#state as StreamState;
    const at = loop ? index % length : index;
    return at < length ? (this.#chunks.get(Math.floor(at / chunkLength))?.[channel]?.[at % chunkLength] ?? 0) : 0;
  }
}

registerProcessor('stream', StreamProcessor);
