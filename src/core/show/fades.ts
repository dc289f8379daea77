// Timed moves of many parameters at once.
import { readParam } from '../node/params';
import type { Port } from '../node/ports';
import type { PlainValue } from '../node/values';
import { interpolate, shareDone } from './blend';
import type { Holder, LiveValues } from './live-values';
import { rekey } from './moved';

export type Look = Map<string, PlainValue>;

interface Fade {
  holder: Holder;
  from: Look;
  to: Look;
  seconds: number;
  elapsed: number;
  isRunning?(): boolean;
}

/** Nothing that the patch does by itself may change what the machine sends, or where to. */
export function canAutomate(port: Port): boolean {
  return !(port.kind === 'text' && (port.commitsOnFinish || port.table));
}

/** A preset's values for the parameters that are still there. */
export function lookOf(live: LiveValues, preset: { values: Record<string, unknown> } | undefined): Look {
  const look: Look = new Map();
  for (const [address, stored] of Object.entries(preset?.values ?? {})) {
    const port = address.split('.').length === 2 ? live.port(address) : undefined;
    if (port && port.kind !== 'event' && canAutomate(port))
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

  /**
   * Starts a fade from the current values, so that it takes over smoothly from one under way. The fade pauses while
   * `isRunning` returns false.
   */
  start(to: Look, seconds: number, by: Holder, isRunning?: () => boolean): void {
    const holder = { ...by };
    const from: Look = new Map([...to.keys()].map((address) => [address, this.#live.value(address)]));
    for (const address of to.keys()) this.#live.claim(address, holder);
    this.#running = this.#running.filter((fade) =>
      [...fade.to.keys()].some((address) => this.#live.holder(address) === fade.holder),
    );
    this.#running.push({ holder, from, to, seconds, elapsed: 0, isRunning });
    this.advance(0);
  }

  advance(seconds: number): void {
    for (const fade of this.#running) {
      if (fade.isRunning?.() ?? true) fade.elapsed += seconds;
      const progress = shareDone(fade.elapsed, fade.seconds);
      for (const [address, to] of fade.to) {
        const port = this.#live.port(address);
        const from = port?.kind === 'number' && port.discrete ? to : (fade.from.get(address) ?? to);
        if (port) this.#live.write(address, fade.holder, interpolate(port, from, to, progress));
      }
    }
    this.#running = this.#running.filter((fade) => fade.elapsed < fade.seconds - 1e-9);
  }

  /** Updates the addresses of parameters whose nodes have moved. */
  follow(moved: ReadonlyMap<string, readonly string[]>): void {
    for (const { from, to } of this.#running) for (const look of [from, to]) rekey(look, moved);
  }

  stop(): void {
    this.#running = [];
  }
}
