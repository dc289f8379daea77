// The page's side of `fieldwork render`: runs exact frames into a video, or for a PNG of the last, or only for values.
import { proxy } from 'comlink';
import { Refusal } from '../../core/patch/refusal';
import type { Pair } from '../../core/patch/schema';
import { DEFAULT_STAGE } from '../../core/patch/sections';
import { withEncoder } from '../../features/record/browser/encoder';
import type { ExactRun } from '../../features/record/browser/exact-run';
import { renderVideo } from '../../features/record/browser/offline';
import { loopOfRender } from '../../features/record/video-format';
import { atSize, drawnSize } from '../../features/venue/venue';
import { openExact } from './exact';
import type { Page, PageCalls, RenderJob } from './job';

const PROGRESS_MILLISECONDS = 100;

export async function render(job: RenderJob, host: Pick<Page, 'progress' | 'append'>): ReturnType<PageCalls['render']> {
  const { fps, patch, container, from = 0, watched = [], noPicture } = job;
  const timelineSeconds = patch.timeline && (job.frames === undefined || patch.loop) ? await timelineLength(job) : 0;
  const firstFrame = Math.round(from * fps);
  const end = timelineSeconds || (patch.loop ?? 0);
  if (job.frames === undefined && from > 0 && from >= end)
    throw new Refusal(
      end > 0 ? `It ends at ${end} s, before --from.` : 'It has no timeline to end at. Give --to or --frames.',
    );
  const frames = job.frames ?? Math.max(1, Math.round(end * fps) - firstFrame);
  const total = firstFrame + frames;
  let reportedAt = performance.now();
  let lines = '';
  const progress = async (done: number, run?: ExactRun): Promise<void> => {
    if (run && watched.length > 0)
      lines += `${JSON.stringify({ frame: done - 1, time: (done - 1) / fps, ...run.watched() })}\n`;
    if (done < total && performance.now() - reportedAt < PROGRESS_MILLISECONDS) return;
    reportedAt = performance.now();
    await host.progress(done, total, lines);
    lines = '';
  };
  if (container) {
    const { shows } = job;
    const stage = patch.stage ?? DEFAULT_STAGE;
    const display = shows && 'venue' in shows ? shows.venue.displays[shows.display] : undefined;
    const open = (size: Pair): Promise<ExactRun> =>
      openExact(
        shows && display ? { ...job, shows: atSize(shows, size) } : { ...job, patch: { ...patch, stage: size } },
      );
    const size = display ? drawnSize(display, stage, display.size) : stage;
    const to = proxy((bytes: Uint8Array) => host.append(bytes));
    const loop = loopOfRender(patch.loop, timelineSeconds);
    return withEncoder((encoder) =>
      renderVideo(encoder, { ...job, frames, firstFrame, loop, container, size, to, open, progress }),
    );
  }

  const run = await openExact(job);
  let pngBase64: string | undefined;
  for (let frame = 0; frame < total; frame++) {
    const isShown = !noPicture && frame === total - 1;
    await run.runTo(frame / fps, isShown);
    if (isShown) pngBase64 = run.picture().toDataURL('image/png').replace(/^.*,/, '');
    await progress(frame + 1, frame >= firstFrame ? run : undefined);
  }
  return { pngBase64, notes: [], diagnostics: run.diagnostics() };
}

/** A timeline that follows a file is as long as that, which is known only once it has loaded. */
async function timelineLength(job: RenderJob): Promise<number> {
  const run = await openExact(job);
  run.dispose();
  return run.timelineSeconds;
}
