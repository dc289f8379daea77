// Tells other tabs which patches and media this one is using, by Web Locks, which end with the tab however it ends.

type Kind = 'patch' | 'media';

export class InUse {
  /** By the lock's name: the function that releases it, once it has been granted. */
  #held = new Map<string, Promise<() => void>>();

  /** Marks a patch or a media file as in use. Resolves once no other tab is deleting it. */
  async hold(kind: Kind, key: string): Promise<void> {
    const name = `${kind}/${key}`;
    // A page that is not on HTTPS or loopback has no locks.
    if (navigator.locks && !this.#held.has(name)) this.#held.set(name, acquire(name));
    await this.#held.get(name);
  }

  /** Releases all the locks that are held now, once `after` resolves. Any that is taken again meanwhile stays held. */
  async releaseAfter(after: Promise<unknown>): Promise<void> {
    const held = [...this.#held.values()];
    this.#held = new Map();
    await after;
    for (const release of await Promise.all(held)) release();
  }
}

function acquire(name: string): Promise<() => void> {
  return new Promise((granted) => {
    const onLock = (): Promise<void> => new Promise((release) => granted(release));
    // Where storage is blocked, so are locks, and nothing is there to delete.
    navigator.locks.request(name, { mode: 'shared' }, onLock).catch(() => granted(() => {}));
  });
}

/** Runs `work` on the keys that no tab is using, and stops any tab from using them until it is over. */
export async function whileUnused<Result>(
  kind: Kind,
  keys: readonly string[],
  work: (unused: string[]) => Promise<Result>,
): Promise<Result> {
  let finish = (): void => {};
  const finished = new Promise<void>((resolve) => (finish = resolve));
  const isFree = (key: string): Promise<boolean> =>
    new Promise((resolve, reject) => {
      const onLock = (lock: Lock | null): unknown => (resolve(lock !== null), lock && finished);
      navigator.locks.request(`${kind}/${key}`, { ifAvailable: true }, onLock).catch(reject);
    });
  try {
    // Without locks, use cannot be detected. Media is then kept, but a patch is not: it was binned on purpose.
    const free = navigator.locks ? await Promise.all(keys.map(isFree)) : keys.map(() => kind === 'patch');
    return await work(keys.filter((_, at) => free[at]));
  } finally {
    finish();
  }
}
