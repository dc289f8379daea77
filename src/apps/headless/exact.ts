// A patch run frame by exact frame, for `fieldwork render` and for the editor's own renders.
import type { AssetSource } from '../../core/browser/assets';
import type { Diagnostic } from '../../core/compile/diagnostics';
import { drawsScreen } from '../../core/compile/plan';
import { STEP_SECONDS } from '../../core/node/values';
import { Refusal } from '../../core/patch/refusal';
import { diagnosticsOf } from '../../core/runtime/scheduler';
import { TwinPicture } from '../../features/leds/browser/twin-picture';
import type { ExactRun } from '../../features/record/browser/exact-run';
import { Mix } from '../../features/sound/mix';
import { trackDiagnostics } from '../../features/timeline/targets';
import type { Job } from './job';
import { load } from './load';
import { Watch } from './watch';

/** A tolerance, in steps, since sixtieths do not add up exactly. */
const STEP_TOLERANCE = 1e-6;

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

export async function openExact(job: Job, assets?: AssetSource): Promise<ExactRun> {
  const mix = new Mix();
  const { gpu, scheduler, show, pending, features, view } = await load(job, {
    exact: true,
    ignoresKeys: true,
    mix,
    assets,
  });
  await scheduler.trialStep(() => pending.settled());
  const twin = new TwinPicture(features.leds.ledOutputs);
  await twin.load();
  let lastSeconds: number | undefined;
  mix.take();
  const playMidi = job.midi && features.midi.playerOf(job.midi);
  const watch = new Watch(scheduler, job.watched ?? []);

  const checkCanDraw = (): void => {
    const { domElement: canvas } = gpu.renderer;
    const { drawingBufferWidth, drawingBufferHeight } = gpu.renderer.getContext();
    if (gpu.lost || gpu.generation > 0)
      throw new Refusal('The graphics device gave up, perhaps for want of memory. Try a smaller size.');
    if (!scheduler.plan) throw new Refusal(diagnosticsOf(scheduler)[0]?.message ?? 'The patch cannot be drawn.');
    // A browser silently shrinks a drawing buffer that is too large.
    if (drawingBufferWidth !== canvas.width || drawingBufferHeight !== canvas.height) {
      const requested = `${canvas.width} × ${canvas.height}`;
      const actual = `${drawingBufferWidth} × ${drawingBufferHeight}`;
      throw new Refusal(`This browser cannot draw ${requested} pixels. At that shape, the most is ${actual}.`);
    }
  };

  return {
    hasSound: mix.used,

    timelineSeconds: features.timeline.player.length,

    diagnostics: (): Diagnostic[] => [...diagnosticsOf(scheduler), ...trackDiagnostics(show.live)],
    watched: () => watch.values(),
    async runTo(seconds, shown) {
      const span = seconds - (lastSeconds ?? seconds);
      const steps = Math.max(1, Math.ceil(span / STEP_SECONDS - STEP_TOLERANCE));
      const sound: Float32Array[] = [];
      watch.beginFrame();
      for (let step = 1; step <= steps; step++) {
        // A cue may have changed a structural parameter, and a render waits while that compiles.
        await scheduler.ready(pause);
        playMidi?.(seconds - (span * (steps - step)) / steps);
        if (
          await scheduler.exactFrame(
            () => pending.settled(),
            shown && step === steps,
            span / steps,
            () => watch.afterStep(),
          )
        )
          sound.push(mix.take());
        if (!shown) gpu.finish();
        checkCanDraw();
      }
      lastSeconds = seconds;
      return sound;
    },
    picture() {
      view.show();
      const showsTwin = !drawsScreen(scheduler.plan?.passes) && !(job.shows && 'venue' in job.shows);
      return (showsTwin && twin.draw(scheduler.instanceContext.stage)) || gpu.renderer.domElement;
    },
    dispose() {
      scheduler.dispose();
      // A browser limits its WebGL contexts, and would drop the oldest, which is the show's.
      gpu.dispose();
      twin.dispose();
    },
  };
}
