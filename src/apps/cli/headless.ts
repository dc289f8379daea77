// Opens the headless page in a browser, with a patch's media at its disposal.
import { setTimeout as sleep } from 'node:timers/promises';
import type { BridgeRoute } from '../../core/host/bridge';
import { launchBrowser } from '../../core/host/browser';
import { withMedia } from '../../core/host/media';
import { folder, listen, type Site } from '../../core/host/server';
import type { Bundle } from '../../core/patch/bundle';
import { Refusal } from '../../core/patch/refusal';
import type { PageCalls, Page } from '../headless/job';
import { APP_FOLDER } from './folders';

export type Call = <Name extends keyof PageCalls>(
  name: Name,
  ...given: Parameters<PageCalls[Name]>
) => Promise<Awaited<ReturnType<PageCalls[Name]>>>;

interface Serving {
  /** The patch's, for messages. */
  path: string;
  /** With a bridge it is live: it can be heard, and the caller answers signals itself, so that LEDs can be left black. */
  routes?: readonly BridgeRoute[];
}

interface Browsing {
  permissions?: string[];
  /** How many milliseconds an answer may take just now. */
  patience?(): number;
  /** Once it aborts, little more time is given. */
  stop?: AbortSignal;
  progress?(framesDone: number): void;
  /** Takes the next bytes of a video. */
  append?(bytes: Uint8Array): void;
}

/** Starts a browser on the page, and closes it again. */
type Visit = <Result>(use: (call: Call) => Promise<Result>, browsing?: Browsing) => Promise<Result>;

export class BrowserStopped extends Refusal {}

const LAST_WORDS_MILLISECONDS = 2000;

export async function withSite<Result>(
  { assets }: Bundle,
  serving: Serving,
  use: (visit: Visit) => Promise<Result>,
): Promise<Result> {
  const site = await listen(withMedia(assets, folder(APP_FOLDER)), 0, serving);
  try {
    return await use((then, browsing = {}) => visit(site, serving, browsing, then));
  } finally {
    await site.close();
  }
}

export function withPage<Result>(
  bundle: Bundle,
  options: Serving & Browsing,
  use: (call: Call) => Promise<Result>,
): Promise<Result> {
  return withSite(bundle, options, (visitOnce) => visitOnce(use, options));
}

async function visit<Result>(
  { url, hangUp }: Site,
  { path, routes }: Serving,
  { permissions, patience = () => Infinity, stop, progress, append }: Browsing,
  use: (call: Call) => Promise<Result>,
): Promise<Result> {
  const live = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false, ignoreDefaultArgs: ['--mute-audio'] };
  const browser = await launchBrowser(routes ? live : {}, [
    '--autoplay-policy=no-user-gesture-required',
    '--js-flags=--expose-gc',
  ]);
  try {
    const page = await browser.newPage({ permissions });
    let crashed = false;
    page.on('crash', () => (crashed = true));
    await page.exposeFunction('progress', (done: number) => progress?.(done));
    await page.exposeFunction('append', (bytes: Uint8Array) => append?.(bytes));
    await page.goto(`${url}headless.html`);
    const call = async (name: keyof PageCalls, given: unknown = null): Promise<unknown> => {
      const asked = performance.now();
      const silent = new BrowserStopped(`${path}: the browser has stopped answering.`);
      let watch: ReturnType<typeof setInterval> | undefined;
      const answer = await new Promise<Awaited<ReturnType<Page['call']>>>((resolve, reject) => {
        const isLate = (): boolean =>
          performance.now() - asked > (stop?.aborted ? LAST_WORDS_MILLISECONDS : patience());
        watch = setInterval(() => isLate() && reject(silent), LAST_WORDS_MILLISECONDS / 4);
        page
          .evaluate(([called, text]) => (window as unknown as Page).call(called, JSON.parse(text)), [
            name,
            JSON.stringify(given),
          ] as const)
          .then(resolve, (error: unknown) =>
            reject(
              crashed || page.isClosed() || !browser.isConnected()
                ? new BrowserStopped(`${path}: the browser stopped while running it.`)
                : error,
            ),
          );
      }).finally(() => clearInterval(watch));
      if ('refusal' in answer) throw new Refusal(`${path}: ${answer.refusal}`);
      return answer.result;
    };
    return await use(call as Call);
  } finally {
    // A hung browser is killed only after half a minute, and the bridge would repeat its last frame until then.
    await Promise.race([browser.close(), sleep(LAST_WORDS_MILLISECONDS, undefined, { ref: false })]);
    hangUp();
  }
}
