// Timed moves of many parameters at once.
import { readParam } from '../node/params';
import type { PlainValue } from '../node/values';
import { between, shareDone } from './blend';
import type { Holder, LiveValues } from './live-values';
import { rekey } from './moved';

export type Look = Map<string, PlainValue>;

interface Fade {
  holder: Holder;
  from: Look;
  to: Look;
  seconds: number;
  elapsed: number;
  runs?(): boolean;
}

/** A preset's values for the parameters that are still there. */
export function lookOf(live: LiveValues, preset: { values: Record<string, unknown> } | undefined): Look {
  const look: Look = new Map();
  for (const [address, stored] of Object.entries(preset?.values ?? {})) {
    const port = address.split('.').length === 2 ? live.port(address) : undefined;
    // What goes out of the machine, and where to, is never changed by a look.
    if (port && port.kind !== 'event' && !(port.kind === 'text' && (port.patient || port.table)))
      look.set(address, readParam(port, stored).value as PlainValue);
  }
  return look;
}

export class Fades {
  readonly #live: LiveValues;
  #running: Fade[] = [];

  constructor(live: LiveValues) {
    this.#live = live;
  }

  /** It starts from wherever each value is, so it takes over smoothly from a fade under way. It stands still unless it `runs`. */
  start(to: Look, seconds: number, name: string, runs?: () => boolean): void {
    const holder = { name };
    const from: Look = new Map([...to.keys()].map((address) => [address, this.#live.value(address)]));
    for (const address of to.keys()) this.#live.claim(address, holder);
    this.#running = this.#running.filter((fade) =>
      [...fade.to.keys()].some((address) => this.#live.holder(address) === fade.holder),
    );
    this.#running.push({ holder, from, to, seconds, elapsed: 0, runs });
    this.advance(0);
  }

  advance(seconds: number): void {
    for (const fade of this.#running) {
      if (fade.runs?.() ?? true) fade.elapsed += seconds;
      const share = shareDone(fade.elapsed, fade.seconds);
      for (const [address, to] of fade.to) {
        const port = this.#live.port(address);
        if (port) this.#live.write(address, fade.holder, between(port, fade.from.get(address) ?? to, to, share));
      }
    }
    this.#running = this.#running.filter((fade) => fade.elapsed < fade.seconds - 1e-9);
  }

  /** For parameters whose nodes have moved. */
  follow(moved: ReadonlyMap<string, readonly string[]>): void {
    for (const { from, to } of this.#running) for (const look of [from, to]) rekey(look, moved);
  }

  stop(): void {
    this.#running = [];
  }
}
