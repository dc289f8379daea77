import { attempt } from '../storage/stores';
// The service worker that keeps the app for starting offline. A new build takes over only as a page starts.
import { localSettings } from './settings';

/** What the build lists in offline-files.json. */
export interface OfflineFiles {
  /** All the code and styles that the editor can ask for, but for the physics engine. */
  editor: string[];
  room: string[];
  physics: string[];
  physicsBytes: number;
}

export interface OfflineState {
  /** The page itself loads without a network. */
  starts: boolean;
  /** 0 once the physics engine is kept. */
  physicsBytes: number;
}

const PAGE_LOCK = 'page';
const KEEPS_PHYSICS = 'keeps-physics';
const UPDATE_MILLISECONDS = 8000;

const preloaded = new Set<string>();
let list: OfflineFiles | undefined;
let inRoom = false;

/** An address that means another machine to whoever else opens it. */
export function isLoopback({ hostname }: Pick<URL, 'hostname'>): boolean {
  return /^(.+\.)?localhost$|^127(\.\d+){3}$|^\[::1\]$/.test(hostname);
}

/**
 * To be awaited before anything runs. If a newer build has arrived, the page loads again as that, and this never
 * resolves. Other tabs would lose the files of their own build, so it waits for a start at which there are none.
 */
export async function takeUpdate(): Promise<void> {
  const registration = await attempt(() => navigator.serviceWorker.getRegistration());
  if (!registration || !navigator.serviceWorker.controller) return;
  const { held = [] } = await navigator.locks.query();
  if (held.some(({ name }) => name === PAGE_LOCK)) return;
  // Asking a server on this machine costs nothing. Asking over bad Wi-Fi would hold up every start.
  if (isLoopback(location)) await briefly(attempt(() => registration.update()).then(() => installed(registration)));
  if (!registration.waiting) return;
  const changed = new Promise<true>((resolve) =>
    navigator.serviceWorker.addEventListener('controllerchange', () => resolve(true)),
  );
  // oxlint-disable-next-line require-post-message-target-origin -- A worker has no origin to name.
  registration.waiting.postMessage({ type: 'SKIP_WAITING' });
  if (await briefly(changed)) await new Promise(() => location.reload());
}

/** Has every file of the app fetched and kept. `updated` is told of a newer build that waits for the next start. */
export async function keepOffline(updated: () => void): Promise<void> {
  if (!import.meta.env.PROD) return;
  await attempt(async () => {
    void navigator.locks.request(PAGE_LOCK, { mode: 'shared' }, () => new Promise(() => {}));
    await navigator.serviceWorker.register('sw.js');
    const registration = await navigator.serviceWorker.ready;
    if (localSettings.read(KEEPS_PHYSICS) && isControlled()) void keep('physics');
    const check = (): Promise<void> => installed(registration).then(() => void (registration.waiting && updated()));
    registration.addEventListener('updatefound', check);
    await check();
    await registration.update();
  });
}

/** Nothing where this page is not getting ready for anything, as on a first visit before its service worker is there. */
export async function offlineState(): Promise<OfflineState | undefined> {
  const files = isControlled() || preloaded.size > 0 ? await listed() : undefined;
  if (!files) return undefined;
  const has = async (path: string): Promise<boolean> =>
    isControlled() ? Boolean(await caches.match(path, { ignoreSearch: true })) : preloaded.has(path);
  const hasAll = async (paths: string[]): Promise<boolean> => (await Promise.all(paths.map(has))).every(Boolean);
  // A worker takes over only once it has fetched all the rest.
  const starts = isControlled() && (!inRoom || (await hasAll(files.room)));
  return { starts, physicsBytes: (await hasAll(files.physics)) ? 0 : files.physicsBytes };
}

/** It is too large to fetch unasked. Later builds fetch theirs too. False if it could not be had. */
export async function keepPhysics(): Promise<boolean> {
  localSettings.write(KEEPS_PHYSICS, true);
  return keep('physics');
}

/**
 * Fetches all that the editor may want, for someone who may walk out of a room's Wi-Fi. Under a certificate that was
 * clicked through there is no service worker, and the files last only as long as the page.
 */
export async function keepForRoom(): Promise<void> {
  inRoom = true;
  navigator.serviceWorker?.addEventListener('controllerchange', () => void keep('room'));
  await keep(isControlled() ? 'room' : 'editor');
}

function isControlled(): boolean {
  return Boolean(navigator.serviceWorker?.controller);
}

async function listed(): Promise<OfflineFiles | undefined> {
  return (list ??= await attempt(async () => (await fetch('offline-files.json')).json()));
}

/** The service worker keeps what passes through it. */
async function keep(part: 'editor' | 'room' | 'physics'): Promise<boolean> {
  const paths = (await listed())?.[part];
  const viaWorker = async (path: string): Promise<boolean> => {
    const answer = await fetch(path);
    await answer.blob();
    return answer.ok;
  };
  const kept = await Promise.all(
    (paths ?? []).map((path) => attempt(() => (isControlled() ? viaWorker : preload)(path))),
  );
  return paths !== undefined && kept.every(Boolean);
}

/** A module is not run until it is imported. */
function preload(href: string): Promise<boolean> {
  return new Promise((resolve) => {
    const link = Object.assign(document.createElement('link'), {
      rel: href.endsWith('.css') ? 'stylesheet' : 'modulepreload',
      crossOrigin: '',
      href,
    });
    const isThere = [...document.querySelectorAll('link')].some((other) => other.href === link.href);
    const done = (): void => resolve(Boolean(preloaded.add(href)));
    // A sheet that was added twice would come to prevail over later ones.
    if (isThere) return done();
    link.addEventListener('load', done);
    link.addEventListener('error', () => (link.remove(), resolve(false)));
    document.head.append(link);
  });
}

function installed({ installing }: ServiceWorkerRegistration): Promise<unknown> {
  return new Promise((resolve) => (installing ? installing.addEventListener('statechange', resolve) : resolve(0)));
}

function briefly<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return Promise.race([work, new Promise<undefined>((resolve) => setTimeout(resolve, UPDATE_MILLISECONDS))]);
}
