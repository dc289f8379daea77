// Which browser on this machine drives an output. Among one browser's pages, `browser/output-locks.ts` decides.
import { setTimeout as sleep } from 'node:timers/promises';
import { RETRY_MILLISECONDS } from '../bridge-protocol';
import { askToRelease, holderOf, lockOnMachine } from './machine-lock';

/** `play` goes ahead once an output has been free this many times in a row, so not while its driver reloads. */
const FREE_CHECKS = 5;

interface ClaimOptions {
  /** What it needs, such as each of its universes. It gets all of them or none. */
  outputs: readonly string[];
  /** The id of the page's browser. The page of `play` has none. */
  browser: string | undefined;
  start?(): void;
  /** Resolves once the last packet has left. */
  stop?(): Promise<unknown> | undefined;
}

interface SharedLock {
  claims: Set<OutputClaim>;
  result: ReturnType<typeof lockOnMachine>;
}

/** By browser and output, since a browser's streams may share a universe, or follow one another on it. */
const locks = new Map<string, SharedLock>();

export class OutputClaim {
  isHeld = false;
  /** Who has the output instead. */
  rival: string | undefined;
  readonly #options: ClaimOptions;
  /** Acquiring and giving up take turns. */
  #work: Promise<unknown> = Promise.resolve();
  #isReleased = false;
  #isWaiting = false;

  constructor(options: ClaimOptions) {
    // In one order everywhere, so that of two claims that start together, one gets everything.
    this.#options = { ...options, outputs: options.outputs.toSorted() };
    void this.#queue(() => this.#acquire());
  }

  takeOver(): void {
    void this.#queue(() => this.#acquire(true));
  }

  release(): Promise<unknown> {
    this.#isReleased = true;
    return this.#queue(() => this.#giveUp());
  }

  #queue(step: () => Promise<void>): Promise<unknown> {
    return (this.#work = this.#work.then(step));
  }

  async #acquire(takesOver = false): Promise<void> {
    if (this.isHeld || this.#isReleased) return;
    for (const output of this.#options.outputs) {
      let rival = await this.#join(output);
      if (rival !== undefined && takesOver) rival = await askToRelease(output).then(() => this.#join(output));
      if (rival !== undefined) return this.#loseTo(rival, output);
    }
    if (this.#isReleased) return;
    this.isHeld = true;
    this.rival = undefined;
    this.#options.start?.();
  }

  /** Returns the rival, if there is one. */
  async #join(output: string): Promise<string | undefined> {
    const key = this.#keyOf(output);
    const claims = locks.get(key)?.claims ?? new Set();
    const description = this.#options.browser ? 'another browser' : `fieldwork play (process ${process.pid})`;
    const onAsked = (): Promise<unknown> =>
      Promise.all(Array.from(claims, (claim) => claim.#queue(() => claim.#loseTo('another browser', output))));
    const lock = locks.get(key) ?? { claims, result: lockOnMachine(output, { description, onAsked }) };
    locks.set(key, lock);
    claims.add(this);
    const result = await lock.result;
    if (typeof result !== 'string') return undefined;
    if (locks.get(key) === lock) locks.delete(key);
    return result;
  }

  async #loseTo(rival: string, output: string): Promise<void> {
    this.rival = rival;
    await this.#giveUp();
    // A page has someone to press Take over, and `play` has not.
    if (!this.#options.browser && !this.#isWaiting) void this.#waitFor(output);
  }

  async #waitFor(output: string): Promise<void> {
    this.#isWaiting = true;
    for (let free = 0; free < FREE_CHECKS && !this.#isReleased;) {
      await sleep(RETRY_MILLISECONDS, undefined, { ref: false });
      free = (await holderOf(output)) === undefined ? free + 1 : 0;
    }
    this.#isWaiting = false;
    await this.#queue(() => this.#acquire());
  }

  async #giveUp(): Promise<void> {
    const wasHeld = this.isHeld;
    this.isHeld = false;
    if (wasHeld) await this.#options.stop?.();
    for (const output of this.#options.outputs) {
      const lock = locks.get(this.#keyOf(output));
      const unlock = lock?.claims.has(this) && (await lock.result);
      if (!lock?.claims.delete(this) || lock.claims.size > 0) continue;
      locks.delete(this.#keyOf(output));
      if (typeof unlock === 'function') unlock();
    }
  }

  #keyOf(output: string): string {
    return JSON.stringify([this.#options.browser, output]);
  }
}
