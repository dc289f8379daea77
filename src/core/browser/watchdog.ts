// Remembers a patch that hung the GPU, so that the next start need not run into it again.
import { attempt, newId } from '../storage/stores';
import { localSettings } from './settings';

/** A browser queues only a few frames, so by this many the first have really been drawn. */
const FRAMES_TO_CONFIRM = 12;
/** A page that closes this long after its last frame is taken to have hung. */
const STALL_MILLISECONDS = 5000;
/** Another tab that has been starting the patch for this long is stuck. */
const START_TIMEOUT_MILLISECONDS = 15_000;

/** A local setting that exists from when a patch starts until it has been seen to run. */
interface StartRecord {
  /** A lock that the page holds for as long as it lives. */
  lock?: string;
  since: number;
}

const keyOf = (id: string): string => `trial/${id}`;

export class Watchdog {
  readonly #lock = `trial ${newId()}`;
  #patchId: string | undefined;
  #framesLeft = 0;
  #lastFrame = Date.now();
  #contextLost = false;
  #stalled = false;

  constructor(picture: HTMLCanvasElement) {
    void attempt(() => navigator.locks.request(this.#lock, () => new Promise(() => {})));
    picture.addEventListener('webglcontextlost', () => ((this.#contextLost = true), this.#markHung()));
    picture.addEventListener('webglcontextrestored', () => (this.#contextLost = false));
    // By the time of pagehide every page is hidden, and a hidden page may have been frozen by the browser.
    addEventListener('beforeunload', () => {
      this.#stalled = !document.hidden && Date.now() - this.#lastFrame > STALL_MILLISECONDS;
    });
    addEventListener('pagehide', () => (this.#contextLost || this.#stalled ? this.#markHung() : this.#clearRecord()));
  }

  /** Whether the patch was started before and never seen to run, and so may hang the GPU. */
  async mayHang(id: string): Promise<boolean> {
    const record = localSettings.read<StartRecord>(keyOf(id));
    if (!record) return false;
    const { held = [] } = (await attempt(() => navigator.locks.query())) ?? {};
    return !held.some(({ name }) => name === record.lock) || Date.now() - record.since > START_TIMEOUT_MILLISECONDS;
  }

  /** Called before a patch's first frame. */
  watch(id: string): void {
    if (!this.#contextLost) this.#clearRecord();
    this.#patchId = id;
    this.#framesLeft = FRAMES_TO_CONFIRM;
    this.#lastFrame = Date.now();
    localSettings.write(keyOf(id), { lock: this.#lock, since: Date.now() });
  }

  /** Called after each frame. `running` is false while the patch is being compiled. */
  tick(running: boolean): void {
    this.#lastFrame = Date.now();
    this.#stalled = false;
    if (running && !this.#contextLost && --this.#framesLeft === 0) this.#clearRecord();
  }

  #markHung(): void {
    this.#framesLeft = FRAMES_TO_CONFIRM;
    if (this.#patchId !== undefined) localSettings.write(keyOf(this.#patchId), { since: Date.now() });
  }

  #clearRecord(): void {
    if (this.#patchId !== undefined) localSettings.write(keyOf(this.#patchId), undefined);
  }
}
