// A virtual port, and some controllers, hand back whatever they are sent. That must not count as playing.

const ECHO_MILLISECONDS = 80;

export class EchoFilter {
  #sent: { message: string; at: number }[] = [];

  recordSent(bytes: readonly number[], at: number): void {
    this.#sent = this.#sent.filter((sent) => at - sent.at <= ECHO_MILLISECONDS);
    this.#sent.push({ message: bytes.join(), at });
  }

  /** Returns whether an incoming message echoes one just sent. Each sent message matches once at most. */
  consumeEcho(bytes: ArrayLike<number>, at: number): boolean {
    if (this.#sent.length === 0) return false;
    const [status = 0, ...data] = Array.from(bytes);
    // Some systems turn a note-on at velocity 0 into a note-off.
    const message = ((status & 0xf0) === 0x80 ? [status + 0x10, data[0], 0] : [status, ...data]).join();
    const index = this.#sent.findIndex((sent) => sent.message === message && at - sent.at <= ECHO_MILLISECONDS);
    if (index >= 0) this.#sent.splice(index, 1);
    return index >= 0;
  }
}
