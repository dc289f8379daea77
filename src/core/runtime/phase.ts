// How far a moving node has moved. Kept in doubles here, so that a shader only ever sees a small number.
import { wrap } from '../node/values';
import { STEADY, type Travel } from './loop';

type PhaseAnchor = [phase: number, time: number, speed: number];

/** A speed that has been steady for this many steps has been set, and is no longer being dragged or faded. */
const STEADY_STEPS = 6;
/** The phase then eases back onto the beat over this many steps. */
const ALIGNING_STEPS = 18;

export class Phase {
  readonly #period: number;
  readonly #travel: Travel;
  #speed: number | undefined;
  #anchorPhase = 0;
  #anchorTime = 0;
  #time = 0;
  #steadySteps = 0;

  constructor(period: number, offset = 0, travel = STEADY) {
    this.#travel = travel;
    this.#period = period;
    this.#anchorPhase = offset;
  }

  /** The phase at time 0 that would lead, at the current speed, to the current phase. */
  get offset(): number {
    return this.at(0);
  }

  get anchor(): PhaseAnchor {
    return [this.#anchorPhase, this.#anchorTime, this.#speed ?? 0];
  }

  /** Returns how far ahead the same node is on another machine, the short way round the period. */
  gapTo([phase, time, speed]: PhaseAnchor): number {
    const half = this.#period / 2;
    return (
      wrap(
        phase + this.#travel(speed, this.#time) - this.#travel(speed, time) - this.at(this.#time) + half,
        this.#period,
      ) - half
    );
  }

  shift(by: number): void {
    this.#anchorPhase += by;
  }

  /** A new speed takes over from the phase that the old one had reached, so the picture never jumps. */
  setSpeed(speed: number, time: number): void {
    if (this.#speed !== undefined && speed !== this.#speed) {
      this.#anchorPhase = this.at(time);
      this.#anchorTime = time;
      this.#steadySteps = 0;
    }
    this.#speed = speed;
    this.#time = time;
  }

  /**
   * For a speed in beats, at each step: eases the phase to where that speed would have taken it from the first beat.
   */
  align(): void {
    const stepsLeft = STEADY_STEPS + ALIGNING_STEPS - this.#steadySteps++;
    if (!this.#speed || stepsLeft > ALIGNING_STEPS || stepsLeft < 1) return;
    this.#anchorPhase += (Math.round(this.offset) - this.offset) / stepsLeft;
  }

  at(time: number): number {
    const speed = this.#speed ?? 0;
    return wrap(this.#anchorPhase + (this.#travel(speed, time) - this.#travel(speed, this.#anchorTime)), this.#period);
  }
}
