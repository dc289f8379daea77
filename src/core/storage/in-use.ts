// Tells other tabs which patches and media this one is using, by Web Locks, which end with the tab however it ends.

type Kind = 'patch' | 'media';

export class InUse {
  /** By lock: what releases it, once it has been granted. */
  #held = new Map<string, Promise<() => void>>();

  /** Resolves once no other tab is deleting it. */
  async hold(kind: Kind, key: string): Promise<void> {
    const name = `${kind}/${key}`;
    // A page that is not on HTTPS or loopback has no locks.
    if (navigator.locks && !this.#held.has(name)) this.#held.set(name, acquire(name));
    await this.#held.get(name);
  }

  /** Lets go of all that is held now, once `after` is over. What is held again meanwhile stays held. */
  async releaseAfter(after: Promise<unknown>): Promise<void> {
    const held = [...this.#held.values()];
    this.#held = new Map();
    await after;
    for (const release of await Promise.all(held)) release();
  }
}

function acquire(name: string): Promise<() => void> {
  return new Promise((granted) => {
    const keep = (): Promise<void> => new Promise((release) => granted(release));
    // Where storage is blocked, so are locks, and nothing is there to delete.
    navigator.locks.request(name, { mode: 'shared' }, keep).catch(() => granted(() => {}));
  });
}

/** Runs `work` on those of the keys that no tab is using, and keeps every tab from starting to until it is over. */
export async function whileUnused<Result>(
  kind: Kind,
  keys: readonly string[],
  work: (unused: string[]) => Promise<Result>,
): Promise<Result> {
  let finish = (): void => {};
  const finished = new Promise<void>((resolve) => (finish = resolve));
  const isFree = (key: string): Promise<boolean> =>
    new Promise((answer, fail) => {
      const keep = (lock: Lock | null): unknown => (answer(lock !== null), lock && finished);
      navigator.locks.request(`${kind}/${key}`, { ifAvailable: true }, keep).catch(fail);
    });
  try {
    // Without locks nobody can tell, so media stays. A patch was put in the bin on purpose.
    const free = navigator.locks ? await Promise.all(keys.map(isFree)) : keys.map(() => kind === 'patch');
    return await work(keys.filter((_, at) => free[at]));
  } finally {
    finish();
  }
}
