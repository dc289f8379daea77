// The two things that a voice can play: a file that is decoded whole, and one that is streamed.
import { wrap } from '../../../core/node/values';
import { RATE } from '../rate';
import type { Samples } from '../samples';
import { audioContext } from './context';
import type { StreamMessage, StreamState } from './stream-worklet';
// oxlint-disable-next-line import/default -- Vite gives the address of the built script.
import workletUrl from './stream-worklet?worker&url';

/** The audio thread is given this much of a stream in advance, so the page can stall that long without a gap. */
export const AHEAD_SECONDS = 6;
/** How long a voice's node stays connected after it was told to stop. */
const LINGER_MILLISECONDS = 500;

export interface VoiceSource {
  readonly node: AudioNode;
  /** Called in every step. Returns false if it should loop but has already ended. */
  update(loop: boolean, speed: number): boolean;
  /** `time` is the context's. */
  stop(time: number): void;
}

/** Makes a source that is at `seconds` of the file at the context's time `start`. */
export type StartSource = (start: number, seconds: number, loop: boolean, onEnded: () => void) => VoiceSource;

export function bufferSource(buffer: AudioBuffer): StartSource {
  return (start, seconds, loop, onEnded) => {
    const node = new AudioBufferSourceNode(audioContext(), { buffer, loop });
    let hasEnded = false;
    let lastSpeed = 1;
    node.addEventListener('ended', () => {
      hasEnded = true;
      onEnded();
    });
    node.start(start, seconds);
    return {
      node,
      update(loops, speed) {
        node.loop = loops;
        if (speed !== lastSpeed) node.playbackRate.value = lastSpeed = speed;
        return !(loops && hasEnded);
      },
      stop: (time) => node.stop(time),
    };
  };
}

let workletLoaded: Promise<void> | undefined;

export async function streamSource(samples: Samples): Promise<StartSource> {
  const context = audioContext();
  await (workletLoaded ??= context.audioWorklet.addModule(workletUrl)).catch((error: unknown) => {
    workletLoaded = undefined;
    throw error;
  });
  const { length, chunkLength, channelCount } = samples.source;
  return (start, seconds, loop, onEnded) => {
    const node = new AudioWorkletNode(context, 'stream', { numberOfInputs: 0, outputChannelCount: [channelCount] });
    let state: StreamState = {
      length,
      chunkLength,
      loop,
      time: start,
      position: seconds * RATE,
      pace: RATE,
      startTime: start,
      stopTime: Infinity,
    };
    let sent: number[] = [];
    const send = (indices: number[]): void => {
      const chunks: StreamMessage['chunks'] = indices.map((index) => [
        index,
        sent.includes(index) ? undefined : samples.chunk(index),
      ]);
      // oxlint-disable-next-line require-post-message-target-origin -- A port has no origin to name.
      node.port.postMessage({ state, chunks } satisfies StreamMessage);
      sent = indices;
    };
    return {
      node,
      update(loops, speed) {
        const time = Math.max(start, context.currentTime);
        const reached = state.position + (time - state.time) * state.pace;
        const position = state.loop ? wrap(reached, length) : reached;
        if (loops && position >= length) return false;
        const hasChanged = loops !== state.loop || speed * RATE !== state.pace;
        if (hasChanged) state = { ...state, loop: loops, time, position, pace: speed * RATE };
        const wanted = samples.indicesOf(Math.max(0, Math.floor(position) - 2), AHEAD_SECONDS * RATE, loops);
        const ready = wanted.filter((index) => samples.chunk(index));
        if (hasChanged || String(ready) !== String(sent)) send(ready);
        return true;
      },
      stop(time) {
        state = { ...state, stopTime: time };
        send(sent);
        setTimeout(onEnded, LINGER_MILLISECONDS);
      },
    };
  };
}
