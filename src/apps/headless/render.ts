// The page's side of `fieldwork render`: runs exact frames into a video, or for a PNG of the last.
import { proxy } from 'comlink';
import type { Pair } from '../../core/patch/schema';
import { DEFAULT_STAGE } from '../../core/patch/sections';
import { withEncoder } from '../../features/record/browser/encoder';
import type { ExactRun } from '../../features/record/browser/exact-run';
import { renderVideo } from '../../features/record/browser/offline';
import { openExact } from './exact';
import type { PageCalls, Page, RenderJob } from './job';

const PROGRESS_MILLISECONDS = 100;

export async function render(job: RenderJob, host: Pick<Page, 'progress' | 'append'>): ReturnType<PageCalls['render']> {
  const { frames, fps, patch, container } = job;
  let reportedAt = performance.now();
  const progress = async (done: number): Promise<void> => {
    if (done < frames && performance.now() - reportedAt < PROGRESS_MILLISECONDS) return;
    reportedAt = performance.now();
    await host.progress(done);
  };
  if (container) {
    const open = (stage: Pair): Promise<ExactRun> => openExact({ ...job, patch: { ...patch, stage } });
    const size = patch.stage ?? DEFAULT_STAGE;
    const to = proxy((bytes: Uint8Array) => host.append(bytes));
    return withEncoder((encoder) =>
      renderVideo(encoder, { ...job, loop: patch.loop, container, size, to, open, progress }),
    );
  }

  const run = await openExact(job);
  for (let done = 1; done < frames; done++) {
    await run.runTo((done - 1) / fps, false);
    await progress(done);
  }
  await run.runTo((frames - 1) / fps, true);
  const pngBase64 = run.picture().toDataURL('image/png').replace(/^.*,/, '');
  await progress(frames);
  return { pngBase64, notes: [], diagnostics: run.diagnostics() };
}
