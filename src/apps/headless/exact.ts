// A patch run frame by exact frame, for `fieldwork render` and for the editor's own renders.
import type { AssetSource } from '../../core/browser/assets';
import type { Diagnostic } from '../../core/compile/diagnostics';
import { drawsScreen } from '../../core/compile/plan';
import { STEP_SECONDS } from '../../core/node/values';
import { Refusal } from '../../core/patch/refusal';
import { TwinPicture } from '../../features/leds/browser/twin-picture';
import type { ExactRun } from '../../features/record/browser/offline';
import { Mix } from '../../features/sound/mix';
import type { Job } from './job';
import { diagnosticsOf, load } from './load';

/** Sixtieths do not add up exactly. */
const ROUNDING_STEPS = 1e-6;

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

export async function openExact(job: Job, assets?: AssetSource): Promise<ExactRun> {
  const mix = new Mix();
  const { gpu, scheduler, pending, features } = await load(job, { exact: true, deaf: true, mix, assets });
  const twin = new TwinPicture(features.leds.ledOutputs);
  await twin.load();
  let reached: number | undefined;
  mix.take();

  const check = (): void => {
    const { domElement: canvas } = gpu.renderer;
    const { drawingBufferWidth, drawingBufferHeight } = gpu.renderer.getContext();
    if (gpu.lost || gpu.generation > 0)
      throw new Refusal('The graphics device gave up, perhaps for want of memory. Try a smaller size.');
    if (!scheduler.plan) throw new Refusal(diagnosticsOf(scheduler)[0]?.message ?? 'The patch cannot be drawn.');
    // A browser makes a canvas smaller than was asked without a word.
    if (drawingBufferWidth !== canvas.width || drawingBufferHeight !== canvas.height) {
      const asked = `${canvas.width} × ${canvas.height}`;
      const given = `${drawingBufferWidth} × ${drawingBufferHeight}`;
      throw new Refusal(`This browser cannot draw ${asked} pixels. At that shape, the most is ${given}.`);
    }
  };

  return {
    sounds: mix.used,
    diagnostics: (): Diagnostic[] => diagnosticsOf(scheduler),
    async runTo(seconds, shown) {
      const span = seconds - (reached ?? seconds);
      const moves = Math.max(1, Math.ceil(span / STEP_SECONDS - ROUNDING_STEPS));
      const sound: Float32Array[] = [];
      for (let move = 1; move <= moves; move++) {
        // A cue may have changed a setting, and a render does not run on while that compiles.
        await scheduler.ready(pause);
        if (await scheduler.exactFrame(() => pending.settled(), shown && move === moves, span / moves))
          sound.push(mix.take());
        if (!shown) gpu.finish();
        check();
      }
      reached = seconds;
      return sound;
    },
    picture() {
      return (!drawsScreen(scheduler.plan?.passes) && twin.draw(scheduler.world.stage)) || gpu.renderer.domElement;
    },
    dispose() {
      scheduler.dispose();
      // A browser keeps only so many contexts, and would take the oldest, which is the show's.
      gpu.dispose();
      twin.dispose();
    },
  };
}
