// The time of a page's main thread.

/** A script for a page to start with. It counts, in `drawn`, the frames that are handed to the GPU. */
export const COUNT_FRAMES = `{
  window.__name = (it) => it;
  window.drawn = 0;
  const { fenceSync } = WebGL2RenderingContext.prototype;
  let last;
  WebGL2RenderingContext.prototype.fenceSync = function (...given) {
    const isPicture = this.canvas.isConnected && this.canvas.width !== 300;
    if (isPicture && last !== (last = document.timeline.currentTime)) window.drawn++;
    return fenceSync.apply(this, given);
  };
}`;

/** Returns the CPU time that the main thread takes for a frame, over some seconds. The page needs `COUNT_FRAMES`. */
export async function frameCost(page, seconds) {
  const protocol = await page.context().newCDPSession(page);
  await protocol.send('Performance.enable', { timeDomain: 'threadTicks' });
  const read = async () => [
    (await protocol.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value,
    await page.evaluate('drawn'),
  ];
  const before = await read();
  await page.waitForTimeout(1000 * seconds);
  const [taken, frames] = (await read()).map((value, at) => value - before[at]);
  await protocol.detach();
  return { milliseconds: (1000 * taken) / frames, rate: frames / seconds };
}

/**
 * Returns the main thread's longest task during `act`, in ms. Without a GPU, the browser ends each frame's task by waiting
 * for the picture to be drawn, so `own` is the longest once that wait is taken off.
 */
export async function longestTask(browser, page, act) {
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  await act();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const mains = new Set(traceEvents.flatMap(({ args, tid }) => (args?.name === 'CrRendererMain' ? tid : [])));
  const [tasks, commits] = ['RunTask', 'Commit'].map((wanted) =>
    traceEvents.filter(({ name, tid, dur }) => name === wanted && mains.has(tid) && dur > 1000),
  );
  const waitIn = (task) =>
    commits.reduce((sum, { ts, dur }) => sum + (ts >= task.ts && ts < task.ts + task.dur ? dur : 0), 0);
  const longest = (timeOf) => Math.max(...tasks.map(timeOf)) / 1000;
  return { whole: longest(({ dur }) => dur), own: longest((task) => task.dur - waitIn(task)) };
}
