// The frames of a video in one of the browser's own codecs, through WebCodecs.
import { EncodedPacketSink, VideoSampleSink, type InputVideoTrack, type VideoSample } from 'mediabunny';
import type { Size } from '../../../core/node/definition';
import { STEP_SECONDS } from '../../../core/node/values';
import { Refusal } from '../../../core/patch/refusal';
import { frameAt, CLIP_LIMITS, checkClip, type FrameSource } from './clip';

/** Listing a WebM's frames reads the whole file, so whoever opens one again keeps this. */
export interface FrameIndex {
  /** The timestamp of each frame, in order. */
  times: readonly number[];
  keyTimes: readonly number[];
  end: number;
}

/** Containers round their times, so a frame is asked for by a moment just inside it. */
const MARGIN_SECONDS = 0.0004;

export async function indexFrames(track: InputVideoTrack): Promise<FrameIndex> {
  const times: number[] = [];
  const keyTimes: number[] = [];
  let end = 0;
  for await (const { timestamp, duration, type } of new EncodedPacketSink(track).packets(undefined, undefined, {
    metadataOnly: true,
  })) {
    if (type === 'key') keyTimes.push(timestamp);
    // A file that was cut without encoding begins with frames that are decoded but not shown.
    if (timestamp + duration < MARGIN_SECONDS && timestamp < 0) continue;
    end = Math.max(end, timestamp + (duration || timestamp - (times.at(-1) ?? timestamp - STEP_SECONDS)));
    if (times.push(timestamp) > CLIP_LIMITS.frames) break;
  }
  return { times: times.toSorted((a, b) => a - b), keyTimes, end };
}

/** It holds one decoder, from the first frame that is asked for until it is closed. */
export async function codecFrames(
  track: InputVideoTrack,
  name: string,
  { times, keyTimes, end }: FrameIndex,
): Promise<FrameSource> {
  const size: Size = [await track.getDisplayWidth(), await track.getDisplayHeight()];
  checkClip(name, size, times.length);
  const [first = 0] = times;
  const sink = new VideoSampleSink(track);
  let samples: AsyncGenerator<VideoSample, void> | undefined;
  let lastTime = Infinity;
  return {
    size,
    quarterTurns: (await track.getRotation()) / 90,
    starts: times.map((time) => time - first),
    duration: end - first,
    async decode(index) {
      const time = times[index] as number;
      const nextTime = times[frameAt(times, lastTime + MARGIN_SECONDS) + 1] ?? Infinity;
      // Going on is quicker than starting again, unless a key frame lies further along the way.
      if (!samples || time < nextTime || (keyTimes[frameAt(keyTimes, time)] ?? 0) > nextTime) {
        await samples?.return();
        samples = sink.samples(time + MARGIN_SECONDS);
      }
      lastTime = Infinity;
      for (;;) {
        const { value: sample } = await samples.next();
        if (!sample) throw new Refusal('the file is cut short');
        const frame = sample.timestamp >= time - MARGIN_SECONDS ? sample.toVideoFrame() : undefined;
        if (frame) lastTime = sample.timestamp;
        sample.close();
        if (frame) return frame;
      }
    },
    close: () => void samples?.return().catch(() => {}),
  };
}
