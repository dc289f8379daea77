// Reads MIDI time code: eight quarter-frame messages spell out one time, over two frames.

const FRAME_RATES = [24, 25, 30_000 / 1001, 30] as const;
const DROP_FRAME = 2;
/** It runs on through a gap as long as this, and after that the sender has stopped. */
const FREEWHEEL_MILLISECONDS = 150;

export class TimeCode {
  readonly #nibbles = Array<number>(8).fill(0);
  /** How many pieces have come in order. */
  #pieces = 0;
  #lastPiece = -1;
  #rate = 30;
  /** The time that the last message stood for, and when it came, in milliseconds. */
  #last: { seconds: number; at: number } | undefined;
  #device = '';
  #heardAt = -Infinity;

  /** Takes the data byte of a quarter frame. While one device is sending, others are ignored. */
  receive(device: string, byte: number, at: number): void {
    const isRunning = at - this.#heardAt < FREEWHEEL_MILLISECONDS;
    if (isRunning && device !== this.#device) return;
    const piece = (byte >> 4) & 7;
    const follows = isRunning && piece === (this.#lastPiece + 1) % 8;
    this.#pieces = follows ? this.#pieces + 1 : 1;
    this.#nibbles[piece] = byte & 15;
    this.#lastPiece = piece;
    this.#device = device;
    this.#heardAt = at;
    // The time is that of the first piece.
    if (piece === 7 && this.#pieces >= 8) this.#last = { seconds: this.#decode() + 7 / 4 / this.#rate, at };
    else if (this.#last && this.#pieces > 8 && at - this.#last.at < FREEWHEEL_MILLISECONDS)
      this.#last = { seconds: this.#last.seconds + 1 / 4 / this.#rate, at };
  }

  /** Once it has stopped, it stays at the last time that was sent. */
  read(now: number): { seconds: number; isPlaying: boolean } | undefined {
    if (!this.#last) return undefined;
    const age = Math.max(0, now - this.#last.at);
    const isPlaying = age < FREEWHEEL_MILLISECONDS;
    return { seconds: this.#last.seconds + (isPlaying ? age / 1000 : 0), isPlaying };
  }

  #decode(): number {
    const byte = (index: number): number =>
      (this.#nibbles[2 * index] as number) | ((this.#nibbles[2 * index + 1] as number) << 4);
    const kind = (byte(3) >> 5) & 3;
    this.#rate = FRAME_RATES[kind] as number;
    const minutes = 60 * (byte(3) & 31) + (byte(2) & 63);
    // Drop-frame code skips two numbers in every minute but each tenth.
    const dropped = kind === DROP_FRAME ? 2 * (minutes - Math.floor(minutes / 10)) : 0;
    return (Math.round(this.#rate) * (60 * minutes + (byte(1) & 63)) + (byte(0) & 31) - dropped) / this.#rate;
  }
}
