// Things on the GPU that are kept by name for as long as they are asked for.

/** What goes unused for this many pictures is let go. Until then, switching back to it makes nothing anew. */
const GRACE = 3600;
/** With more than this many lying unused, they all go at once. */
const MOST_IDLE = 64;

export class ResourceCache<Thing extends { dispose(): void }> {
  readonly #entries = new Map<string, { thing: Thing; used: number }>();
  #picture = 0;

  /** `fits` says whether the one that is kept will still do. */
  get(key: string, make: () => Thing, fits?: (thing: Thing) => boolean): Thing {
    let entry = this.#entries.get(key);
    if (!entry || fits?.(entry.thing) === false) {
      entry?.thing.dispose();
      this.#entries.set(key, (entry = { thing: make(), used: 0 }));
    }
    entry.used = this.#picture;
    return entry.thing;
  }

  /** Called after each picture. */
  sweep(): void {
    let idle = 0;
    for (const { used } of this.#entries.values()) idle += Number(used < this.#picture);
    this.#dropBefore(this.#picture++ - (idle > MOST_IDLE ? 0 : GRACE));
  }

  dispose(): void {
    this.#dropBefore(Infinity);
  }

  #dropBefore(picture: number): void {
    for (const [key, { thing, used }] of this.#entries)
      if (used < picture && this.#entries.delete(key)) thing.dispose();
  }
}
