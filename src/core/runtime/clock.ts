// Turns the display's uneven frames into fixed steps.
import { STEP_SECONDS, clamp } from '../node/values';

/** The most steps that one frame runs to catch up. Beyond that, simulations slow down and the clock goes on. */
export const MAX_STEPS = 4;
/** Catching up makes a slow frame slower still, so for `OVERLOAD_SECONDS` after dropping steps the limit is this. */
const OVERLOADED_MAX_STEPS = 2;
/**
 * With more steps than this due, an overloaded machine runs one a frame, so that it shows every step that it manages.
 */
const SEVERE_BACKLOG_STEPS = 6;
const OVERLOAD_SECONDS = 3;
/** How far steps may lead or trail the clock. Above a half, so that jitter at 60 Hz never gives 0 and then 2. */
const SLACK_STEPS = 0.75;
/** A tolerance, since sixtieths of a second do not add up exactly, least of all over days. */
const ROUNDING_STEPS = 0.02;

export class Clock {
  #start: number;
  #elapsed = 0;
  /** The number of the last step, counting any that were dropped. */
  #step = -1;
  #overloadedUntil = 0;

  constructor(startSeconds = 0) {
    this.#start = startSeconds;
  }

  get seconds(): number {
    return this.#start + this.#elapsed;
  }

  get started(): boolean {
    return this.#step >= 0;
  }

  /**
   * Moves on by at most a step, and returns the time of the step that is due, if one is. Steps never trail the clock,
   * so that at any frame rate a video shows the frame that has just begun, and not the one before.
   */
  advanceExactly(deltaSeconds: number): number | undefined {
    if (this.started) this.#elapsed += deltaSeconds;
    const stepsBehind = this.#elapsed / STEP_SECONDS - this.#step;
    return stepsBehind > ROUNDING_STEPS ? this.#start + ++this.#step * STEP_SECONDS : undefined;
  }

  /** Moves the clock forwards or backwards, with no steps for the time between. */
  shift(seconds: number): void {
    this.#start += seconds;
  }

  /** Moves on, and returns the time of each step that is now due. The first call runs the step at the start. */
  advance(deltaSeconds: number): number[] {
    if (this.#step < 0) {
      this.#step = 0;
      return [this.#start];
    }
    this.#elapsed += deltaSeconds;
    const stepsBehind = this.#elapsed / STEP_SECONDS - this.#step;
    const nominal = Math.round(deltaSeconds / STEP_SECONDS);
    const due = Math.max(
      0,
      clamp(nominal, Math.ceil(stepsBehind - SLACK_STEPS), Math.floor(stepsBehind + SLACK_STEPS)),
    );
    const overloadedLimit = due > SEVERE_BACKLOG_STEPS ? 1 : OVERLOADED_MAX_STEPS;
    const count = Math.min(due, this.#elapsed < this.#overloadedUntil ? overloadedLimit : MAX_STEPS);
    if (count < due) this.#overloadedUntil = this.#elapsed + OVERLOAD_SECONDS;
    this.#step += due;
    return Array.from({ length: count }, (_, index) => this.#start + (this.#step - count + 1 + index) * STEP_SECONDS);
  }
}
