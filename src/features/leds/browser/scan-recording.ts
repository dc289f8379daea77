// Takes a recording of the blink code from a camera or from a video file.
import { CanvasSink } from 'mediabunny';
import { GreyReader, sizeWithin } from '../../../core/browser/grey-reader';
import type { MeasuringCamera } from '../../../core/browser/measuring-camera';
import { openContainer } from '../../../core/files/container';
import type { Size } from '../../../core/node/definition';
import { Refusal } from '../../../core/patch/refusal';
import {
  PICTURE_MILLISECONDS,
  SYMBOL_MILLISECONDS,
  periodOf,
  recordingMilliseconds,
  type BlinkCode,
} from '../scan/code';
import type { BlinkRecording } from '../scan/detect';

export const LARGEST_PICTURE: Size = [1920, 1080];
const MOST_STRETCHES = 3;

/** `progress` throws to stop it. */
export async function recordCamera(
  camera: MeasuringCamera,
  code: BlinkCode,
  progress: (done: number) => void,
): Promise<BlinkRecording> {
  const { size } = camera;
  const pictures: BlinkRecording['pictures'] = [];
  const startedAt = performance.now();
  for (let time = 0; time < recordingMilliseconds(code); time = performance.now() - startedAt) {
    progress(time / recordingMilliseconds(code));
    pictures.push({ time, grey: camera.grab(size) });
    await new Promise((resolve) => setTimeout(resolve, startedAt + time + PICTURE_MILLISECONDS - performance.now()));
  }
  return { size, pictures };
}

/** Gives a few stretches of the video in turn. The middle one is first, since the ends shake as a button is pressed. */
export async function* recordingsIn(
  file: File,
  code: BlinkCode,
  progress: (done: number) => void,
): AsyncGenerator<BlinkRecording> {
  const input = openContainer(file);
  const track = await input.getPrimaryVideoTrack().catch(() => null);
  if (!track) throw new Refusal(`${file.name} is not a video, or is damaged.`);
  if (!(await track.canDecode()))
    throw new Refusal(`This browser cannot decode ${file.name}. Film in H.264, which an iPhone calls Most Compatible.`);
  const start = 1000 * Math.max(0, await track.getFirstTimestamp());
  const available = 1000 * (await track.computeDuration()) - start;
  if (available < periodOf(code) + SYMBOL_MILLISECONDS)
    throw new Refusal(
      `${file.name} lasts ${(available / 1000).toFixed(1)} seconds. Film for ${Math.ceil(recordingMilliseconds(code) / 1000)} or more.`,
    );
  const length = Math.min(available, recordingMilliseconds(code));
  const size = sizeWithin([track.displayWidth, track.displayHeight], LARGEST_PICTURE);
  const sink = new CanvasSink(track, { width: size[0], height: size[1], fit: 'fill', poolSize: 1 });
  const reader = new GreyReader();
  for (const share of [0.5, 0.1, 0.9].slice(0, available > length + 2000 ? MOST_STRETCHES : 1)) {
    const count = Math.floor(length / PICTURE_MILLISECONDS);
    const times = Array.from(
      { length: count },
      (_, at) => (start + share * (available - length) + at * PICTURE_MILLISECONDS) / 1000,
    );
    const pictures: BlinkRecording['pictures'] = [];
    try {
      for await (const frame of sink.canvasesAtTimestamps(times)) {
        progress(pictures.length / count);
        if (frame) pictures.push({ time: 1000 * frame.timestamp, grey: reader.read(frame.canvas, size) });
      }
    } catch (error) {
      throw error instanceof Refusal ? error : new Refusal(`${file.name} is damaged: it could not be decoded.`);
    }
    yield { size, pictures };
  }
}
