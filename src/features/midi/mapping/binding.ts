// One mapping at run time: whether its control has picked up the target, and what feedback the control needs.
import { clamp } from '../../../core/node/values';
import type { Knob } from '../../../core/show/control-api';
import { topOf, MIDI_FILE } from '../messages';
import { modeOf, takeoverOf, type Mapping } from '../sections';
import { isEndless, stepsOf, type ControlMove } from './decoder';
import { endsOf, isWhole, positionFor, valueFor } from './range';

/** A control this close to the value has reached it. */
const PICKUP_TOLERANCE = 1.5 / 127;
/** A motor fader that was sent to the value may be this far from it by its first message. */
const MOTOR_TOLERANCE = 6 / 127;
/** Storing a value may round it by this much, which is no change from outside. */
const ROUNDING = 0.3 / 127;
/** A fader that has moved this recently is under a finger, which a motor must not fight. */
const TOUCH_MILLISECONDS = 250;

export class ActiveMapping {
  mapping: Mapping;
  /** The device that last moved the control. */
  lastDevice: string | undefined;
  /** What the control last sent. */
  #lastReceived: number | undefined;
  /**
   * Set while the target is where this mapping last put it. All are positions, from 0 to 1: `goal` is where the control
   * asked for, `at` is how far smoothing has got, and `targetAt` is the target read back after that write.
   */
  #motion: { goal: number; at: number; targetAt: number } | undefined;
  #pickedUp = false;
  /** The position that the device is believed to show, in its own steps. */
  #devicePosition: number | undefined;
  #feedbackSinceMove = false;
  #movedAt = -Infinity;

  constructor(mapping: Mapping) {
    this.mapping = mapping;
  }

  /** Takes an edited mapping. The control has not moved, but may now stand for another value. */
  remap(mapping: Mapping): void {
    this.mapping = mapping;
    this.#motion = undefined;
    this.#pickedUp = false;
  }

  /** Forgets the control's state: it may have been moved while unplugged, or have lost what it was showing. */
  resetControl(): void {
    this.#lastReceived = undefined;
    this.#devicePosition = undefined;
    this.#pickedUp = false;
  }

  /** Where the control would have to stand to give the target's value. */
  position(knob: Knob): number {
    const now = positionFor(knob.get(), this.mapping, knob);
    if (this.#motion && Math.abs(now - this.#motion.targetAt) > ROUNDING) {
      this.#motion = undefined;
      this.#pickedUp = false;
    }
    return this.#motion?.goal ?? now;
  }

  /** Which way the control must go to pick its target up: 1, -1, or 0 if it need not. */
  pickupDirection(knob: Knob): number {
    const position = this.position(knob);
    if (this.#pickedUp || this.#lastReceived === undefined || !hasTakeover(this.mapping, knob)) return 0;
    return takeoverOf(this.mapping) === 'pickup' ? Math.sign(position - this.#lastReceived) : 0;
  }

  move(move: ControlMove, knob: Knob, now: number): void {
    const mode = modeOf(this.mapping);
    const steps = move.steps ?? (isEndless(mode) ? stepsOf(mode, Math.round(move.value * 127)) : undefined);
    this.lastDevice = move.device;
    // Some encoders send a neutral value between their clicks.
    if (steps === 0) return;
    if (steps !== undefined) return this.#turn(steps, knob);
    if (move.kind === 'program' && this.mapping.number === undefined) this.#selectProgram(move, knob);
    else if (knob.kind === 'trigger' || mode !== 'absolute' || move.kind === 'program') this.#button(move, knob);
    else this.#slide(move.value, knob);
    this.#lastReceived = move.value;
    this.#feedbackSinceMove = false;
    if (mode === 'absolute') this.#movedAt = now;
  }

  /** Advances a smoothed move by `seconds`. */
  glide(seconds: number, knob: Knob): void {
    this.position(knob);
    if (!this.#motion || this.#motion.at === this.#motion.goal) return;
    const { goal, at } = this.#motion;
    const remaining = (goal - at) * Math.exp(-seconds / (this.mapping.smoothing ?? 0)) || 0;
    this.#write(goal, Math.abs(remaining) < 1e-4 ? goal : goal - remaining, knob);
  }

  /** The position to send to the device, if it does not know it already. */
  feedback(knob: Knob, now: number): number | undefined {
    const position = this.position(knob);
    if (this.#toDeviceSteps(position) === this.#devicePosition || now - this.#movedAt < TOUCH_MILLISECONDS)
      return undefined;
    this.#devicePosition = this.#toDeviceSteps(position);
    this.#feedbackSinceMove = true;
    return position;
  }

  /** The position to send to a pad for its light to have this velocity, unless it has that already. */
  light(velocity: number): number | undefined {
    if (velocity === this.#devicePosition) return undefined;
    this.#devicePosition = velocity;
    return velocity / 127;
  }

  /** Call when feedback from another mapping of the same control has moved the control. */
  losePickup(): void {
    this.#lastReceived = undefined;
    this.#pickedUp = false;
  }

  #slide(to: number, knob: Knob): void {
    const position = this.position(knob);
    const from = this.#lastReceived;
    const takeover =
      hasTakeover(this.mapping, knob) && this.lastDevice !== MIDI_FILE ? takeoverOf(this.mapping) : 'jump';
    const distance = Math.abs(to - position);
    const crossedValue = from !== undefined && (from - position) * (to - position) <= 0;
    const followedFeedback =
      this.#feedbackSinceMove && distance <= Math.min(MOTOR_TOLERANCE, Math.abs(to - (from ?? Infinity)));
    this.#pickedUp ||= takeover === 'jump' || distance <= PICKUP_TOLERANCE || crossedValue || followedFeedback;
    if (this.#pickedUp) this.#moveTo(to, knob, true);
    else if (takeover === 'scale' && from !== undefined && from !== to) {
      // The value covers the same share of its remaining travel as the control, so they meet by the end.
      const end = to > from ? 1 : 0;
      this.#moveTo(clamp(position + ((end - position) * (to - from)) / (end - from), 0, 1), knob, true);
    }
  }

  #turn(steps: number, knob: Knob): void {
    if (knob.kind === 'trigger') return void (steps > 0 && this.#fire(1, knob));
    const [from, to] = endsOf(this.mapping, knob);
    const clicks = isWhole(knob) ? clamp(Math.abs(to - from), 1, 127) : 127;
    this.#moveTo(clamp(this.position(knob) + steps / clicks, 0, 1), knob, false);
  }

  #button({ kind, value }: ControlMove, knob: Knob): void {
    const mode = modeOf(this.mapping);
    const isDown = (sent = 0): boolean => (mode === 'absolute' ? sent >= 0.5 : sent > 0);
    const down = kind === 'program' || isDown(value);
    // Some buttons send no release, only the same press again.
    const isRepeat =
      kind === 'note' || kind === 'program' || (value === 1 && this.#lastReceived === 1 && topOf(kind) === 127);
    const pressed = down && (isRepeat || !isDown(this.#lastReceived));
    const strength = mode === 'velocity' && kind !== 'program' ? value : Number(down);
    // A pad may put its own light out when it is let go.
    if (knob.launchState && !down) this.#devicePosition = undefined;
    if (knob.kind === 'trigger') return void (pressed && this.#fire(strength, knob));
    if (mode !== 'toggle') return this.#moveTo(strength, knob, true);
    // A pad puts its own lamp out when it is let go.
    if (!down) this.#devicePosition = undefined;
    if (!pressed) return;
    const [from, to] = endsOf(this.mapping, knob);
    const stops = knob.kind === 'choice' ? Math.max(1, Math.abs(to - from)) : 1;
    this.#moveTo(((Math.round(this.position(knob) * stops) + 1) % (stops + 1)) / stops, knob, false);
  }

  /** For a mapping of any program number: the first program picks the first option or cue, and so on. */
  #selectProgram({ number = 0, value }: ControlMove, knob: Knob): void {
    const [first, last] = knob.range.slider;
    if (knob.kind === 'trigger') knob.set(1, 'MIDI');
    else if (this.mapping.target === '/jump') knob.set(first + number, 'MIDI');
    else if (knob.kind === 'choice') knob.set(Math.min(first + number, last), 'MIDI');
    else this.#moveTo(value, knob, true);
  }

  #fire(strength: number, knob: Knob): void {
    const { range, kind } = this.mapping;
    knob.set(range ? valueFor(strength, this.mapping, knob) : strength, kind === 'osc' ? 'OSC' : 'MIDI');
  }

  /** With `deviceShowsIt`, the control already shows this move, so no feedback is sent for it. */
  #moveTo(goal: number, knob: Knob, deviceShowsIt: boolean): void {
    const position = this.position(knob);
    const smooth = Boolean(this.mapping.smoothing) && knob.kind === 'number';
    this.#write(goal, smooth ? (this.#motion?.at ?? position) : goal, knob);
    if (deviceShowsIt) this.#devicePosition = this.#toDeviceSteps(goal);
  }

  #write(goal: number, at: number, knob: Knob): void {
    const value = valueFor(at, this.mapping, knob);
    // Choosing a cue again would start it again, at every step of a fader.
    if (knob.kind !== 'choice' || value !== knob.get()) knob.set(value, this.mapping.kind === 'osc' ? 'OSC' : 'MIDI');
    this.#motion = { goal, at, targetAt: positionFor(knob.get(), this.mapping, knob) };
  }

  #toDeviceSteps(position: number): number {
    return Math.round(position * topOf(this.mapping.kind));
  }
}

/**
 * Whether the mapping needs a takeover mode. Only a control that stays where it is left can disagree with its target;
 * aftertouch, for one, starts from 0 each time.
 */
export function hasTakeover(mapping: Mapping, knob: Knob): boolean {
  const keepsPosition = !['note', 'program', 'pressure', 'keyPressure'].includes(mapping.kind);
  return keepsPosition && modeOf(mapping) === 'absolute' && (knob.kind === 'number' || knob.kind === 'choice');
}
