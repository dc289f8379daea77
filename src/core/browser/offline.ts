// Caches the app with a service worker, so that it starts offline. A new build takes over only as a page starts.
import type { Download } from '../node/definition';
import { attempt } from '../storage/stores';
import { localSettings } from './settings';

/** What the build lists in offline-files.json. */
export interface OfflineFiles extends Record<Download, string[]> {
  /** All the code and styles that the editor can ask for, except the downloads. */
  editor: string[];
  room: string[];
  /** The size of each file of the downloads. */
  bytes: Record<string, number>;
}

export interface OfflineState {
  /** The page itself loads without a network. */
  starts: boolean;
  /** The downloads that are not cached yet, and how much that is. */
  missing: Download[];
  missingBytes: number;
}

const PAGE_LOCK = 'page';
const DOWNLOADS: readonly Download[] = ['physics', 'bodies', 'hands'];
const UPDATE_TIMEOUT_MILLISECONDS = 8000;

const preloaded = new Set<string>();
let manifest: OfflineFiles | undefined;
let inRoom = false;

/** Whether the URL points at this machine, and so would not work for anyone else. */
export function isLoopback({ hostname }: Pick<URL, 'hostname'>): boolean {
  return /^(.+\.)?localhost$|^127(\.\d+){3}$|^\[::1\]$/.test(hostname);
}

/**
 * Await this before anything runs. If a newer build has arrived, the page reloads into it, and this never resolves. The
 * update is put off while other tabs are open, since they would lose the files of their own build.
 */
export async function takeUpdate(): Promise<void> {
  const registration = await attempt(() => navigator.serviceWorker.getRegistration());
  if (!registration || !navigator.serviceWorker.controller) return;
  const { held = [] } = await navigator.locks.query();
  if (held.some(({ name }) => name === PAGE_LOCK)) return;
  // Asking a server on this machine costs nothing. Asking over bad Wi-Fi would hold up every start.
  if (isLoopback(location))
    await withTimeout(attempt(() => registration.update()).then(() => installSettled(registration)));
  if (!registration.waiting) return;
  const changed = new Promise<true>((resolve) =>
    navigator.serviceWorker.addEventListener('controllerchange', () => resolve(true)),
  );
  // oxlint-disable-next-line require-post-message-target-origin -- A worker has no origin to name.
  registration.waiting.postMessage({ type: 'SKIP_WAITING' });
  if (await withTimeout(changed)) await new Promise(() => location.reload());
}

/** Has every file of the app fetched and cached. Calls `onUpdate` when a newer build awaits the next start. */
export async function keepOffline(onUpdate: () => void): Promise<void> {
  if (!import.meta.env.PROD) return;
  await attempt(async () => {
    void navigator.locks.request(PAGE_LOCK, { mode: 'shared' }, () => new Promise(() => {}));
    await navigator.serviceWorker.register('sw.js');
    const registration = await navigator.serviceWorker.ready;
    const cacheKept = (): void => {
      for (const download of DOWNLOADS)
        if (localSettings.read(`keeps-${download}`) && isControlled()) void cacheFiles(download);
    };
    cacheKept();
    // On a first visit, a download can come before the service worker does.
    navigator.serviceWorker.addEventListener('controllerchange', cacheKept);
    const check = (): Promise<void> =>
      installSettled(registration).then(() => void (registration.waiting && onUpdate()));
    registration.addEventListener('updatefound', check);
    await check();
    await registration.update();
  });
}

/** Returns undefined if nothing is being cached, as on a first visit before the service worker has taken over. */
export async function offlineState(): Promise<OfflineState | undefined> {
  const files = isControlled() || preloaded.size > 0 ? await loadManifest() : undefined;
  if (!files) return undefined;
  const has = async (path: string): Promise<boolean> =>
    isControlled() ? Boolean(await caches.match(path, { ignoreSearch: true })) : preloaded.has(path);
  const hasAll = async (paths: string[]): Promise<boolean> => (await Promise.all(paths.map(has))).every(Boolean);
  // A service worker takes over only once it has cached all the other files.
  const starts = isControlled() && (!inRoom || (await hasAll(files.room)));
  const absent = new Set<string>();
  // Without a service worker only scripts can be kept, by loading them into the page.
  for (const path of isControlled() ? Object.keys(files.bytes) : files.physics)
    if (!(await has(path))) absent.add(path);
  return {
    starts,
    missing: DOWNLOADS.filter((download) => files[download].some((path) => absent.has(path))),
    missingBytes: [...absent].reduce((sum, path) => sum + (files.bytes[path] ?? 0), 0),
  };
}

/**
 * Caches files that are too large to fetch unasked, for this build and later ones. Returns whether that succeeded.
 */
export async function keepForOffline(download: Download): Promise<boolean> {
  localSettings.write(`keeps-${download}`, true);
  return (isControlled() || (inRoom && download === 'physics')) && cacheFiles(download);
}

/**
 * Fetches all that the editor may need, for someone who may walk out of a room's Wi-Fi. If the user has clicked through
 * a certificate warning there is no service worker, and the files last only as long as the page.
 */
export async function keepForRoom(): Promise<void> {
  inRoom = true;
  navigator.serviceWorker?.addEventListener('controllerchange', () => void cacheFiles('room'));
  await cacheFiles(isControlled() ? 'room' : 'editor');
}

function isControlled(): boolean {
  return Boolean(navigator.serviceWorker?.controller);
}

async function loadManifest(): Promise<OfflineFiles | undefined> {
  return (manifest ??= await attempt(async () => (await fetch('offline-files.json')).json()));
}

/** Fetches one group of files, and returns whether all arrived. The service worker caches what passes through it. */
async function cacheFiles(group: 'editor' | 'room' | Download): Promise<boolean> {
  const paths = (await loadManifest())?.[group];
  const viaWorker = async (path: string): Promise<boolean> => {
    const response = await fetch(path);
    await response.blob();
    return response.ok;
  };
  const kept = await Promise.all(
    (paths ?? []).map((path) => attempt(() => (isControlled() ? viaWorker : preload)(path))),
  );
  return paths !== undefined && kept.every(Boolean);
}

/** Loads a file into the page. A preloaded module does not run until it is imported. */
function preload(href: string): Promise<boolean> {
  return new Promise((resolve) => {
    const link = Object.assign(document.createElement('link'), {
      rel: href.endsWith('.css') ? 'stylesheet' : 'modulepreload',
      crossOrigin: '',
      href,
    });
    const isLinked = [...document.querySelectorAll('link')].some((other) => other.href === link.href);
    const done = (): void => resolve(Boolean(preloaded.add(href)));
    // A style sheet that was added again would override later ones.
    if (isLinked) return done();
    link.addEventListener('load', done);
    link.addEventListener('error', () => (link.remove(), resolve(false)));
    document.head.append(link);
  });
}

function installSettled({ installing }: ServiceWorkerRegistration): Promise<unknown> {
  return new Promise((resolve) => (installing ? installing.addEventListener('statechange', resolve) : resolve(0)));
}

function withTimeout<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return Promise.race([work, new Promise<undefined>((resolve) => setTimeout(resolve, UPDATE_TIMEOUT_MILLISECONDS))]);
}
