// Serves the headless page with a patch's media, opens it in a browser, and calls into it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { BridgeRoute } from '../../core/host/bridge';
import { launchBrowser } from '../../core/host/browser';
import { withMedia } from '../../core/host/media';
import { withMediaFolder } from '../../core/host/media-folder';
import { folder, listen, type Site } from '../../core/host/server';
import type { Bundle } from '../../core/patch/bundle';
import { Refusal } from '../../core/patch/refusal';
import type { PageCalls, Page } from '../headless/job';
import { APP_FOLDER } from './folders';

export type Call = <Name extends keyof PageCalls>(
  name: Name,
  ...argument: Parameters<PageCalls[Name]>
) => Promise<Awaited<ReturnType<PageCalls[Name]>>>;

interface SiteOptions {
  /** The patch's path, for messages. */
  path: string;
  /** The folder in which the files lie that the patch names by their paths. */
  media?: string;
  /**
   * With routes the run is live: sound is not muted, and the caller handles signals itself, so that it can leave the
   * LEDs black.
   */
  routes?: readonly BridgeRoute[];
}

interface BrowserOptions {
  permissions?: string[];
  /** How many milliseconds a call may take. It is read repeatedly, so it may change during a call. */
  timeout?(): number;
  /** Once this aborts, a call's timeout drops to `SHUTDOWN_MILLISECONDS`. */
  stop?: AbortSignal;
  progress?(...report: Parameters<Page['progress']>): void;
  /** Takes the next bytes of a video. */
  append?(bytes: Uint8Array): void;
}

/** Starts a browser on the page, runs `use`, and closes the browser. */
type RunInBrowser = <Result>(use: (call: Call) => Promise<Result>, browserOptions?: BrowserOptions) => Promise<Result>;

export class BrowserStopped extends Refusal {}

const SHUTDOWN_MILLISECONDS = 2000;

export async function withSite<Result>(
  { assets }: Bundle,
  siteOptions: SiteOptions,
  use: (run: RunInBrowser) => Promise<Result>,
): Promise<Result> {
  const site = await listen(
    await withMediaFolder(siteOptions.media, withMedia(assets, folder(APP_FOLDER))),
    0,
    siteOptions,
  );
  try {
    return await use((work, browserOptions = {}) => runInBrowser(site, siteOptions, browserOptions, work));
  } finally {
    await site.close();
  }
}

export function withPage<Result>(
  bundle: Bundle,
  options: SiteOptions & BrowserOptions,
  use: (call: Call) => Promise<Result>,
): Promise<Result> {
  return withSite(bundle, options, (run) => run(use, options));
}

async function runInBrowser<Result>(
  { url, hangUp }: Site,
  { path, routes }: SiteOptions,
  { permissions, timeout = () => Infinity, stop, progress, append }: BrowserOptions,
  use: (call: Call) => Promise<Result>,
): Promise<Result> {
  const liveOptions = {
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    ignoreDefaultArgs: ['--mute-audio'],
  };
  const browser = await launchBrowser(routes ? liveOptions : {}, [
    '--autoplay-policy=no-user-gesture-required',
    '--js-flags=--expose-gc',
  ]);
  try {
    const page = await browser.newPage({ permissions });
    let crashed = false;
    page.on('crash', () => (crashed = true));
    await page.exposeFunction('progress', (...report: Parameters<Page['progress']>) => progress?.(...report));
    await page.exposeFunction('append', (bytes: Uint8Array) => append?.(bytes));
    await page.goto(`${url}headless.html`);
    const call = async (name: keyof PageCalls, argument: unknown = null): Promise<unknown> => {
      const calledAt = performance.now();
      const timedOut = new BrowserStopped(`${path}: the browser has stopped answering.`);
      let timer: ReturnType<typeof setInterval> | undefined;
      const answer = await new Promise<Awaited<ReturnType<Page['call']>>>((resolve, reject) => {
        const isLate = (): boolean =>
          performance.now() - calledAt > (stop?.aborted ? SHUTDOWN_MILLISECONDS : timeout());
        timer = setInterval(() => isLate() && reject(timedOut), SHUTDOWN_MILLISECONDS / 4);
        page
          .evaluate(([called, text]) => (window as unknown as Page).call(called, JSON.parse(text)), [
            name,
            JSON.stringify(argument),
          ] as const)
          .then(resolve, (error: unknown) =>
            reject(
              crashed || page.isClosed() || !browser.isConnected()
                ? new BrowserStopped(`${path}: the browser stopped while running it.`)
                : error,
            ),
          );
      }).finally(() => clearInterval(timer));
      if ('refusal' in answer) throw new Refusal(`${path}: ${answer.refusal}`);
      return answer.result;
    };
    return await use(call as Call);
  } finally {
    // A hung browser is killed only after half a minute, and the bridge would repeat its last frame until then.
    await Promise.race([browser.close(), sleep(SHUTDOWN_MILLISECONDS, undefined, { ref: false })]);
    hangUp();
  }
}
