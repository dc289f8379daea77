// Runs on the audio thread, and posts every block of its input to the page, until the page posts anything back.

declare const AudioWorkletProcessor: new () => { port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

class TapProcessor extends AudioWorkletProcessor {
  #open = true;

  constructor() {
    super();
    this.port.addEventListener('message', () => (this.#open = false));
    this.port.start();
  }

  process([channels = []]: Float32Array[][]): boolean {
    // oxlint-disable-next-line require-post-message-target-origin -- A port has no origin to name.
    if (channels.length > 0) this.port.postMessage(channels);
    return this.#open;
  }
}

registerProcessor('tap', TapProcessor);
