// A cache of GPU resources by key, which disposes of those that go unused.

/** A resource is disposed of after this many frames unused. Until then, switching back to it costs nothing. */
const GRACE_FRAMES = 3600;
/** With more than this many unused resources, all of those are disposed of at once. */
const MAX_IDLE = 64;

export class ResourceCache<Resource extends { dispose(): void }> {
  readonly #entries = new Map<string, { resource: Resource; lastUsed: number }>();
  #frame = 0;

  /** `fits` says whether the cached resource can still be used. If not, it is replaced. */
  get(key: string, make: () => Resource, fits?: (resource: Resource) => boolean): Resource {
    let entry = this.#entries.get(key);
    if (!entry || fits?.(entry.resource) === false) {
      entry?.resource.dispose();
      this.#entries.set(key, (entry = { resource: make(), lastUsed: 0 }));
    }
    entry.lastUsed = this.#frame;
    return entry.resource;
  }

  /** Call after each frame. */
  sweep(): void {
    let idle = 0;
    for (const { lastUsed } of this.#entries.values()) idle += Number(lastUsed < this.#frame);
    this.#dropBefore(this.#frame++ - (idle > MAX_IDLE ? 0 : GRACE_FRAMES));
  }

  dispose(): void {
    this.#dropBefore(Infinity);
  }

  #dropBefore(frame: number): void {
    for (const [key, { resource, lastUsed }] of this.#entries)
      if (lastUsed < frame && this.#entries.delete(key)) resource.dispose();
  }
}
