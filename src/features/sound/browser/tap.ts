// Collects the samples of a live stream. It has no output, so nothing of the stream can reach the speakers.
import { BACKLOG_SECONDS } from '../rate';
import { allowSound, audioContext, recordingBus } from './context';
// oxlint-disable-next-line import/default -- Vite gives the address of the built script.
import workletUrl from './tap-worklet?worker&url';

/** A few milliseconds of each channel. */
export type Block = readonly Float32Array[];

let loaded: Promise<void> | undefined;
/** The device id of each open source. Nodes may share a device, and a recording must include it only once. */
const sources = new Map<AudioNode, string | undefined>();

/** An audio node that posts all of its input to its port. */
export async function openWorklet(): Promise<AudioWorkletNode> {
  allowSound();
  await (loaded ??= audioContext().audioWorklet.addModule(workletUrl)).catch((error: unknown) => {
    loaded = undefined;
    throw error;
  });
  return new AudioWorkletNode(audioContext(), 'tap', { numberOfOutputs: 0, channelInterpretation: 'discrete' });
}

function recordEachDevice(): void {
  const devices = [...sources.values()];
  for (const [index, source] of [...sources.keys()].entries())
    if (devices.indexOf(devices[index]) === index) source.connect(recordingBus());
}

export class Tap {
  readonly rate = audioContext().sampleRate;
  readonly #source: MediaStreamAudioSourceNode;
  readonly #worklet: AudioWorkletNode;
  #blocks: Block[] = [];

  static async open(stream: MediaStream): Promise<Tap> {
    return new Tap(stream, await openWorklet());
  }

  private constructor(mediaStream: MediaStream, worklet: AudioWorkletNode) {
    this.#source = new MediaStreamAudioSourceNode(audioContext(), { mediaStream });
    this.#worklet = worklet;
    this.#worklet.port.addEventListener('message', ({ data }: MessageEvent<Block>) => {
      if (this.#blocks.push(data) * (data[0]?.length ?? 0) > BACKLOG_SECONDS * this.rate) this.#blocks.shift();
    });
    this.#worklet.port.start();
    this.#source.connect(this.#worklet);
    sources.set(this.#source, mediaStream.getAudioTracks()[0]?.getSettings().deviceId);
    recordEachDevice();
  }

  /** The blocks that have arrived since the last call. */
  take(): Block[] {
    return this.#blocks.splice(0);
  }

  close(): void {
    this.#source.disconnect();
    sources.delete(this.#source);
    recordEachDevice();
    // oxlint-disable-next-line require-post-message-target-origin -- A port has no origin to name.
    this.#worklet.port.postMessage('close');
    this.#worklet.port.close();
  }
}
