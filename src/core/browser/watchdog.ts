import { attempt, newId } from '../storage/stores';
// Remembers a patch that hung the GPU, so that the next start need not run into it again.
import { localSettings } from './settings';

/** A browser queues only a few frames, so by this many the first have really been drawn. */
const PROOF_FRAMES = 12;
/** A page that closes this long after its last frame had stopped. */
const STALL_MILLISECONDS = 5000;
/** Another tab that has been starting the patch for this long is stuck. */
const PATIENCE_MILLISECONDS = 15_000;

interface Trial {
  /** A lock that the page holds for as long as it lives. */
  lock?: string;
  since: number;
}

const keyOf = (id: string): string => `trial/${id}`;

export class Watchdog {
  readonly #lock = `trial ${newId()}`;
  #id: string | undefined;
  #framesLeft = 0;
  #lastFrame = Date.now();
  #lost = false;
  #stalled = false;

  constructor(picture: HTMLCanvasElement) {
    void attempt(() => navigator.locks.request(this.#lock, () => new Promise(() => {})));
    picture.addEventListener('webglcontextlost', () => ((this.#lost = true), this.#accuse()));
    picture.addEventListener('webglcontextrestored', () => (this.#lost = false));
    // By the time of pagehide every page is hidden, and a hidden page may have been frozen by the browser.
    addEventListener('beforeunload', () => {
      this.#stalled = !document.hidden && Date.now() - this.#lastFrame > STALL_MILLISECONDS;
    });
    addEventListener('pagehide', () => (this.#lost || this.#stalled ? this.#accuse() : this.#acquit()));
  }

  /** Whether the patch was started, and never seen to run. */
  async suspects(id: string): Promise<boolean> {
    const trial = localSettings.read<Trial>(keyOf(id));
    if (!trial) return false;
    const { held = [] } = (await attempt(() => navigator.locks.query())) ?? {};
    return !held.some(({ name }) => name === trial.lock) || Date.now() - trial.since > PATIENCE_MILLISECONDS;
  }

  /** Called before a patch's first frame. */
  watch(id: string): void {
    if (!this.#lost) this.#acquit();
    this.#id = id;
    this.#framesLeft = PROOF_FRAMES;
    this.#lastFrame = Date.now();
    localSettings.write(keyOf(id), { lock: this.#lock, since: Date.now() });
  }

  /** Called after each frame. `running` is false while the patch is being compiled. */
  tick(running: boolean): void {
    this.#lastFrame = Date.now();
    this.#stalled = false;
    if (running && !this.#lost && --this.#framesLeft === 0) this.#acquit();
  }

  #accuse(): void {
    this.#framesLeft = PROOF_FRAMES;
    if (this.#id !== undefined) localSettings.write(keyOf(this.#id), { since: Date.now() });
  }

  #acquit(): void {
    if (this.#id !== undefined) localSettings.write(keyOf(this.#id), undefined);
  }
}
