// OSC addresses that send all the time, such as a phone's sensors. They must not be learned in a fader's place.

const GAP_MILLISECONDS = 1100;
const STEADY_MILLISECONDS = 2000;
/** A stream that leaves its range by this much is being played on purpose. */
const MARGIN = 0.15;
const MOST_ADDRESSES = 2000;

/** An unbroken stream of messages at one address: its first and last times, and the range of its values. */
interface Run {
  from: number;
  until: number;
  low: number;
  high: number;
}

export class BusyAddresses {
  readonly #runs = new Map<string, Run>();

  observe(address: string, value: number, now: number): void {
    const run = this.#runs.get(address);
    if (this.#runs.size >= MOST_ADDRESSES && !run) this.#runs.clear();
    const { from = now, low = value, high = value } = run && now - run.until <= GAP_MILLISECONDS ? run : {};
    this.#runs.set(address, { from, until: now, low: Math.min(low, value), high: Math.max(high, value) });
  }

  /** Returns a test of whether a later message only continues a stream that is already running now. */
  backgroundFilter(): (address: string, value: number) => boolean {
    const steady = new Map([...this.#runs].filter(([, { from, until }]) => until - from >= STEADY_MILLISECONDS));
    return (address, value) => {
      const run = steady.get(address);
      const continues =
        run !== undefined &&
        run.from === this.#runs.get(address)?.from &&
        value >= run.low - MARGIN &&
        value <= run.high + MARGIN;
      if (!continues) steady.delete(address);
      return continues;
    };
  }
}
