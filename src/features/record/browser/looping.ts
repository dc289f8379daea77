// Renders a patch's loop so that its last frame leads into its first.
import type { Diagnostic } from '../../../core/compile/diagnostics';
import { STEP_SECONDS, eased } from '../../../core/node/values';
import type { ExactRun } from './exact-run';

/** A simulation runs for at least this long before the loop starts, so that it has filled the picture. */
const PRE_ROLL_SECONDS = 6;
const FADE = { share: 0.3, mostSeconds: 3 };
/** Frames count as the same if no more than this share of their bytes differ by more than two levels. */
const MOST_DIFFERING = 1e-4;

interface LoopOptions {
  seconds: number;
  fps: number;
  open(): Promise<ExactRun>;
  signal?: AbortSignal;
}

/**
 * Whether a patch closes is found by running it once through, since code, a clip or a wire can break that as a
 * simulation does. `notes` say what had to be done.
 */
export async function openLoop(options: LoopOptions): Promise<{ run: ExactRun; notes: string[] }> {
  const { seconds, fps, open, signal } = options;
  const frames = seconds * fps;
  const notes =
    Math.abs(frames - Math.round(frames)) > 1e-6
      ? [`A loop of ${seconds} s is not a whole number of frames at ${fps} a second, so it will not join evenly.`]
      : [];
  const trial = new Pass(await open(), signal);
  try {
    const start = pixelsOf(await trial.show(0));
    const end = pixelsOf(await trial.show(seconds));
    const differing = start.reduce((count, byte, at) => count + Number(Math.abs(byte - (end[at] as number)) > 2), 0);
    if (differing > MOST_DIFFERING * start.length) {
      const run = new CrossFadedLoop(trial, options);
      const note = `The patch does not close by itself, so it ran for ${short(run.preRoll)} s first, and its last ${short(run.fade)} s cross-fade into its start.`;
      return { run, notes: [...notes, note] };
    }
  } catch (error) {
    trial.run.dispose();
    throw error;
  }
  trial.run.dispose();
  return { run: await open(), notes };
}

const short = (seconds: number): number => Number(seconds.toFixed(2));

function contextLike({ width, height }: HTMLCanvasElement): CanvasRenderingContext2D {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext(
    '2d',
  ) as CanvasRenderingContext2D;
}

function pixelsOf(picture: HTMLCanvasElement): Uint8ClampedArray {
  return (picture.getContext('2d') as CanvasRenderingContext2D).getImageData(0, 0, picture.width, picture.height).data;
}

/** One run of the patch, which keeps a copy of the frame that it last showed. */
class Pass {
  readonly run: ExactRun;
  /** The sound of the steps that led to that frame. */
  sound: Float32Array[] = [];
  readonly #signal: AbortSignal | undefined;
  #seconds: number | undefined;
  #copy: CanvasRenderingContext2D | undefined;

  constructor(run: ExactRun, signal: AbortSignal | undefined) {
    this.run = run;
    this.#signal = signal;
  }

  /** What lies more than a second before the frame is run a step at a time, unseen, and can be cancelled. */
  async show(seconds: number): Promise<HTMLCanvasElement> {
    const first = this.#seconds === undefined ? 0 : this.#seconds + STEP_SECONDS;
    const last = seconds - (this.#seconds ?? -Infinity) > 1 ? seconds - STEP_SECONDS / 2 : 0;
    for (let at = first; at < last; at += STEP_SECONDS) {
      if (this.#signal?.aborted) return (this.#copy ??= contextLike(this.run.picture())).canvas;
      await this.run.runTo(at, false);
    }
    this.sound = await this.run.runTo(seconds, true);
    this.#seconds = seconds;
    const picture = this.run.picture();
    this.#copy ??= contextLike(picture);
    this.#copy.globalCompositeOperation = 'copy';
    this.#copy.drawImage(picture, 0, 0);
    return this.#copy.canvas;
  }
}

/** A second run follows one loop behind the first, so that the fade needs no stored frames. */
class CrossFadedLoop implements ExactRun {
  readonly hasSound: boolean;

  /** A whole number of loops, so that whatever does close is where it would be at the start. */
  readonly preRoll: number;
  readonly fade: number;
  readonly #options: LoopOptions;
  #leading: Pass;
  #following: Pass | undefined;
  #lap = 0;
  #mixed: CanvasRenderingContext2D | undefined;

  constructor(leading: Pass, options: LoopOptions) {
    this.#leading = leading;
    this.#options = options;
    this.hasSound = leading.run.hasSound;
    this.preRoll = options.seconds * Math.ceil(PRE_ROLL_SECONDS / options.seconds);
    this.fade = Math.min(FADE.share * options.seconds, FADE.mostSeconds);
  }

  get timelineSeconds(): number {
    return this.#leading.run.timelineSeconds;
  }

  watched(): Record<string, unknown> {
    return this.#leading.run.watched();
  }

  diagnostics(): Diagnostic[] {
    return this.#leading.run.diagnostics();
  }

  async runTo(time: number): Promise<Float32Array[]> {
    const { seconds, open, signal } = this.#options;
    const lap = Math.floor(time / seconds + 1e-9);
    const within = time - lap * seconds;
    if (lap > this.#lap) {
      this.#leading.run.dispose();
      this.#leading = this.#following ?? new Pass(await open(), signal);
      this.#following = undefined;
      this.#lap = lap;
    }
    const share = eased((within - seconds + this.fade) / this.fade);
    if (share > 0) this.#following ??= new Pass(await open(), signal);
    const leading = await this.#leading.show(this.preRoll + within);
    const following = await this.#following?.show(this.preRoll + within - seconds);
    const mixed = (this.#mixed ??= contextLike(leading));
    Object.assign(mixed, { globalCompositeOperation: 'copy', globalAlpha: 1 - share }).drawImage(leading, 0, 0);
    if (following)
      Object.assign(mixed, { globalCompositeOperation: 'lighter', globalAlpha: share }).drawImage(following, 0, 0);
    return this.#leading.sound;
  }

  picture(): HTMLCanvasElement {
    return (this.#mixed as CanvasRenderingContext2D).canvas;
  }

  dispose(): void {
    this.#leading.run.dispose();
    this.#following?.run.dispose();
  }
}
