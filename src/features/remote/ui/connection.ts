// A phone's connection to the show. One request is under way at a time, so that moves arrive in order.
import { signal } from '@preact/signals';
import { REMOTE_PATH, type RemoteMove, type RemoteState } from '../protocol';

const POLL_MILLISECONDS = 350;
const GAP_MILLISECONDS = 30;
const TIMEOUT_MILLISECONDS = 4000;

export class RemoteConnection {
  readonly state = signal<RemoteState | undefined>(undefined);
  /** Why the show cannot be played now. */
  readonly trouble = signal('Connecting…');
  /** The values that the show has yet to answer, by target. */
  readonly pending = signal<Readonly<Record<string, number>>>({});
  #moves: RemoteMove[] = [];
  #askedAt = -Infinity;

  constructor(key: string) {
    void this.#run(key);
  }

  /** A slider's move replaces its last, if that has not gone yet. Every press is sent. */
  move(move: RemoteMove, isPress = false): void {
    this.#moves = [...this.#moves.filter(({ target }) => isPress || target !== move.target), move];
    this.pending.value = { ...this.pending.peek(), [move.target]: move.value };
  }

  async #run(key: string): Promise<void> {
    for (; ; await new Promise((resolve) => setTimeout(resolve, GAP_MILLISECONDS))) {
      const move = this.#moves.shift();
      if (!move && (document.hidden || performance.now() - this.#askedAt < POLL_MILLISECONDS)) continue;
      this.#askedAt = performance.now();
      try {
        const response = await fetch(REMOTE_PATH, {
          method: 'POST',
          headers: { authorization: `Bearer ${key}` },
          body: JSON.stringify({ move }),
          signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
        });
        if (response.status === 403) {
          this.state.value = undefined;
          this.trouble.value = 'This link lacks the right key. Scan the code that Fieldwork printed.';
          return;
        }
        const state = (await response.json()) as RemoteState;
        this.state.value = state;
        this.trouble.value = state.panel ? '' : 'No page is running the show, or it is not answering.';
      } catch {
        this.trouble.value = 'The show cannot be reached. Trying again…';
      }
      // A Go that could not be sent must not fire later.
      if (this.trouble.peek()) this.#moves = [];
      this.pending.value = Object.fromEntries(this.#moves.map(({ target, value }) => [target, value]));
    }
  }
}
