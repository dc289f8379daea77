// An offline render: every frame at its exact time, however long each takes, with the sound of the patch's files.
import { transfer } from 'comlink';
import type { Diagnostic } from '../../../core/compile/diagnostics';
import { Refusal } from '../../../core/patch/refusal';
import type { Pair } from '../../../core/patch/schema';
import { RATE, STEP_SAMPLES } from '../../sound';
import type { Append, FormatRequest } from '../video-format';
import type { Encoder } from './encoder';
import type { ExactRun } from './exact-run';
import { openLoop } from './looping';

interface RenderOptions extends Omit<FormatRequest, 'live'> {
  frames: number;
  /** The frames before the first are run unseen, so that the rest are those of a whole render. */
  firstFrame?: number;
  sound: boolean;
  /** The length of the patch's loop, in seconds. */
  loop?: number;
  /** A name in the recording store, or a function that takes the bytes. */
  to: string | Append;
  open(size: Pair): Promise<ExactRun>;
  /** Frames that are run unseen count too. `run` is given for the others. */
  progress(framesDone: number, run?: ExactRun): Promise<void> | void;
  signal?: AbortSignal;
}

interface Rendered {
  frames: number;
  /** What the user should know about the file. */
  notes: string[];
  diagnostics: Diagnostic[];
}

/** A render that is cancelled ends early, and leaves a valid file of the frames so far. */
export async function renderVideo(encoder: Encoder, options: RenderOptions): Promise<Rendered> {
  const { container, size, fps, frames, signal } = options;
  const { alpha, loop, firstFrame = 0 } = options;
  const request = { container, size, fps, alpha, live: false };
  const { size: fitted } = await encoder.choose(request, false);
  const open = (): Promise<ExactRun> => options.open(fitted);
  // Less than a whole loop has no seam to hide.
  const isLoop = loop !== undefined && firstFrame === 0 && frames >= Math.round(loop * fps);
  const { run, notes } = isLoop
    ? await openLoop({ seconds: loop, fps, open, signal })
    : { run: await open(), notes: [] };
  try {
    const videoFormat = await encoder.choose(request, options.sound && run.hasSound);
    await encoder.open(videoFormat, options.to);
    let samplesLeft = videoFormat.audio ? Math.round((frames / fps) * RATE) : 0;
    const addSound = async (steps: Float32Array[]): Promise<void> => {
      for (const planes of steps) {
        const count = Math.min(samplesLeft, STEP_SAMPLES);
        samplesLeft -= count;
        const trimmed = planes.filter((_, at) => at % STEP_SAMPLES < count);
        if (count > 0) await encoder.sound(trimmed, RATE);
      }
    };
    for (let unseen = 0; unseen < firstFrame;) {
      if (signal?.aborted) break;
      await run.runTo(unseen / fps, false);
      await options.progress(++unseen);
    }
    let done = 0;
    while (done < frames) {
      if (signal?.aborted) break;
      const steps = (await run.runTo((firstFrame + done) / fps, true)).slice(done === 0 ? -1 : 0);
      const picture = alpha ? frameWithAlpha(run.picture()) : new VideoFrame(run.picture(), { timestamp: 0 });
      await Promise.all([encoder.picture(transfer(picture, [picture]), done++), addSound(steps)]);
      await options.progress(firstFrame + done, run);
    }
    // The sound goes on for as long as the last frame is shown.
    if (samplesLeft > 0 && done === frames) await addSound(await run.runTo((firstFrame + frames) / fps, false));
    const encoded = done > 0 ? await encoder.close() : 0;
    if (encoded !== done) throw new Refusal(`The encoder gave back ${encoded} of ${done} frames.`);
    return { frames: done, notes: [...videoFormat.notes, ...notes], diagnostics: run.diagnostics() };
  } finally {
    run.dispose();
  }
}

/** A canvas's colours are premultiplied and a video frame's are not, but a frame made from a canvas is not converted. */
function frameWithAlpha(picture: HTMLCanvasElement): VideoFrame {
  const { width, height } = picture;
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(picture, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  return new VideoFrame(data, { format: 'RGBA', codedWidth: width, codedHeight: height, timestamp: 0 });
}
