// The three controls that act on every output at once, whichever patch is open.
import { clamp } from '../node/values';
import type { Knob } from './control-api';
import { UNIT } from './knobs';

export interface MasterState {
  level: number;
  blackout: boolean;
  frozen: boolean;
}

/**
 * A controller reaches every open page, so each page gets a move twice: directly, and within this time from another
 * page.
 */
const ECHO_MILLISECONDS = 200;

export class Master {
  /** A new object after every change. */
  state: Readonly<MasterState> = { level: 1, blackout: false, frozen: false };
  /** Called within a frame, before it is drawn, when the master track has changed `level`. */
  onTrackLevel: (() => void) | undefined;
  readonly #listeners: (() => void)[] = [];
  readonly #followedAt = { blackout: -Infinity, frozen: -Infinity };
  readonly #now: () => number;
  #faderMovedAt = -Infinity;
  #trackLevel = 1;

  /** `now` gives milliseconds. */
  constructor(now = (): number => 0) {
    this.#now = now;
  }

  /** How bright the outputs are: the fader times the patch's own master track, which so can never outdo the fader. */
  get level(): number {
    return this.state.level * this.#trackLevel;
  }

  get trackLevel(): number {
    return this.#trackLevel;
  }

  /** A frozen picture keeps the level that it had. */
  setTrackLevel(level: number): void {
    if (this.state.frozen || level === this.#trackLevel) return;
    this.#trackLevel = level;
    this.onTrackLevel?.();
  }

  set(changes: Partial<MasterState>): void {
    this.state = { ...this.state, ...changes, level: clamp(changes.level ?? this.state.level, 0, 1) };
    for (const listener of this.#listeners) listener();
  }

  toggle(name: 'blackout' | 'frozen'): void {
    this.set({ [name]: !this.state[name] });
  }

  /** Applies the state that another page has set. */
  follow(state: MasterState): void {
    const now = this.#now();
    for (const name of ['blackout', 'frozen'] as const)
      if (state[name] !== this.state[name]) this.#followedAt[name] = now;
    this.set({ ...state, level: now - this.#faderMovedAt < ECHO_MILLISECONDS ? this.state.level : state.level });
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  knob(target: string): Knob | undefined {
    const toggle = (label: string, name: 'blackout' | 'frozen'): Knob => ({
      kind: 'toggle',
      label,
      range: { ...UNIT, integer: true },
      get: () => Number(this.state[name]),
      set: (value) => {
        if (this.#now() - this.#followedAt[name] >= ECHO_MILLISECONDS) this.set({ [name]: value >= 0.5 });
      },
    });
    if (target === '/blackout') return toggle('Blackout', 'blackout');
    if (target === '/freeze') return toggle('Freeze', 'frozen');
    const set = (level: number): void => {
      this.#faderMovedAt = this.#now();
      if (Number.isFinite(level)) this.set({ level });
    };
    return target === '/master'
      ? { kind: 'number', label: 'Master', range: UNIT, get: () => this.state.level, set }
      : undefined;
  }
}
