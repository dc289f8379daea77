// An offline render: every frame at its exact time, however long each takes, with the sound of the patch's files.
import { transfer } from 'comlink';
import type { Diagnostic } from '../../../core/compile/diagnostics';
import { Refusal } from '../../../core/patch/refusal';
import type { Pair } from '../../../core/patch/schema';
import { RATE } from '../../sound';
import { STEP_SAMPLES } from '../../sound';
import type { Append, FormatRequest } from '../video-format';
import type { Encoder } from './encoder';

/** A patch that runs apart from any show, and only when it is told to. */
export interface ExactRun {
  /** Whether it plays any sound file. */
  readonly sounds: boolean;
  diagnostics(): Diagnostic[];
  /** Moves on to `seconds` from the start, and gives the sound of each step that this took, as planes. */
  runTo(seconds: number, shown: boolean): Promise<Float32Array[]>;
  /** The last frame that was shown. It must be read before anything is awaited. */
  picture(): HTMLCanvasElement;
  dispose(): void;
}

export interface RenderOptions extends Omit<FormatRequest, 'live'> {
  frames: number;
  sound: boolean;
  /** A name in the vault, or what takes the bytes. */
  to: string | Append;
  open(size: Pair): Promise<ExactRun>;
  progress(framesDone: number): Promise<void> | void;
  signal?: AbortSignal;
}

export interface Rendered {
  frames: number;
  /** What the user should know about the file. */
  notes: string[];
  diagnostics: Diagnostic[];
}

/** One that is cancelled ends early, and is whole as far as it goes. */
export async function renderVideo(encoder: Encoder, order: RenderOptions): Promise<Rendered> {
  const { container, size, fps, frames, signal } = order;
  const wish = { container, size, fps, live: false };
  const run = await order.open((await encoder.choose(wish, false)).size);
  try {
    const videoFormat = await encoder.choose(wish, order.sound && run.sounds);
    await encoder.open(videoFormat, order.to);
    let samplesLeft = videoFormat.audio ? Math.round((frames / fps) * RATE) : 0;
    const addSound = async (steps: Float32Array[]): Promise<void> => {
      for (const planes of steps) {
        const count = Math.min(samplesLeft, STEP_SAMPLES);
        samplesLeft -= count;
        const kept = planes.filter((_, at) => at % STEP_SAMPLES < count);
        if (count > 0) await encoder.sound(kept, RATE);
      }
    };
    let done = 0;
    while (done < frames) {
      if (signal?.aborted) break;
      const steps = await run.runTo(done / fps, true);
      const picture = new VideoFrame(run.picture(), { timestamp: 0 });
      await Promise.all([encoder.picture(transfer(picture, [picture]), done++), addSound(steps)]);
      await order.progress(done);
    }
    // The sound goes on for as long as the last frame is shown.
    if (samplesLeft > 0 && done === frames) await addSound(await run.runTo(frames / fps, false));
    const encoded = done > 0 ? await encoder.close() : 0;
    if (encoded !== done) throw new Refusal(`The encoder gave back ${encoded} of ${done} frames.`);
    return { frames: done, notes: videoFormat.notes, diagnostics: run.diagnostics() };
  } finally {
    run.dispose();
  }
}
