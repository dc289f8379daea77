// Brings small buffers back from the GPU without waiting for it. What a node receives is a few frames old.
import type { Readback } from '../node/definition';
import type { Gpu, Reader, Target } from './gpu';

export class Readbacks {
  readonly #gpu: Gpu;
  readonly #readers = new Map<string, { reader: Reader; target: Target; deliver(data: Readback): void }>();

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  request(key: string, target: Target, deliver: (data: Readback) => void): void {
    const existing = this.#readers.get(key);
    if (existing && existing.target !== target) existing.reader.dispose();
    const reader = existing?.target === target ? existing.reader : this.#gpu.reader(target);
    this.#readers.set(key, { reader, target, deliver });
    reader.request();
  }

  /** An offline render `waits`, so that its pictures do not depend on the GPU's pace. */
  collect(waits: boolean): void {
    for (const { reader, deliver } of this.#readers.values()) {
      const data = reader.take(waits);
      if (data) deliver(data);
    }
  }

  /** Discards any reads that are in flight. */
  clear(): void {
    for (const { reader } of this.#readers.values()) reader.dispose();
    this.#readers.clear();
  }
}
