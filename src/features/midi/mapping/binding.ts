import { clamp } from '../../../core/node/values';
import type { Knob } from '../../../core/show/control-api';
// One mapping at work: whether its control holds the target, and what the control should be told.
import { topOf } from '../messages';
import { modeOf, takeoverOf, type Mapping } from '../sections';
import { isEndless, stepsOf, type ControlMove } from './decoder';
import { endsOf, isWhole, positionFor, valueFor } from './range';

/** A control this close to the value has reached it. */
const NEAR = 1.5 / 127;
/** A motor fader that was sent to the value may be this far from it by its first message. */
const NEAR_A_MOTOR = 6 / 127;
/** Storing a value may round it by this much, which is no change from outside. */
const ROUNDING = 0.3 / 127;
/** A fader that has moved this recently is under a finger, which a motor must not fight. */
const TOUCH_MILLISECONDS = 250;

export class ActiveMapping {
  mapping: Mapping;
  /** The device that last moved it. */
  heardFrom: string | undefined;
  /** What the control last sent. */
  #last: number | undefined;
  /** While it holds the target: where it is taking it, how far it has got, and what the target then was. */
  #hold: { goal: number; at: number; left: number } | undefined;
  #caught = false;
  /** The position that the device knows of, in its own steps. */
  #told: number | undefined;
  #sentSinceMoved = false;
  #movedAt = -Infinity;

  constructor(mapping: Mapping) {
    this.mapping = mapping;
  }

  /** After an edit the control is where it was, but may stand for another value. */
  remap(mapping: Mapping): void {
    this.mapping = mapping;
    this.#hold = undefined;
    this.#caught = false;
  }

  /** The control may have been moved unseen, or have lost what it was showing. */
  replugged(): void {
    this.#last = undefined;
    this.#told = undefined;
    this.#caught = false;
  }

  /** Where the control would have to stand to give the target's value. */
  position(knob: Knob): number {
    const now = positionFor(knob.get(), this.mapping, knob);
    if (this.#hold && Math.abs(now - this.#hold.left) > ROUNDING) {
      this.#hold = undefined;
      this.#caught = false;
    }
    return this.#hold?.goal ?? now;
  }

  /** Which way the control must go to pick its target up: 1, -1, or 0 if it need not. */
  waiting(knob: Knob): number {
    const position = this.position(knob);
    if (this.#caught || this.#last === undefined || !takesOver(this.mapping, knob)) return 0;
    return takeoverOf(this.mapping) === 'pickup' ? Math.sign(position - this.#last) : 0;
  }

  move(move: ControlMove, knob: Knob, now: number): void {
    const mode = modeOf(this.mapping);
    const steps = move.steps ?? (isEndless(mode) ? stepsOf(mode, Math.round(move.value * 127)) : undefined);
    this.heardFrom = move.device;
    // Some encoders send a neutral value between their clicks.
    if (steps === 0) return;
    if (steps !== undefined) return this.#turn(steps, knob);
    if (move.kind === 'program' && this.mapping.number === undefined) this.#choose(move, knob);
    else if (knob.kind === 'trigger' || mode !== 'absolute' || move.kind === 'program') this.#button(move, knob);
    else this.#slide(move.value, knob);
    this.#last = move.value;
    this.#sentSinceMoved = false;
    if (mode === 'absolute') this.#movedAt = now;
  }

  /** Carries a smoothed move on. */
  glide(seconds: number, knob: Knob): void {
    this.position(knob);
    if (!this.#hold || this.#hold.at === this.#hold.goal) return;
    const { goal, at } = this.#hold;
    const rest = (goal - at) * Math.exp(-seconds / (this.mapping.smoothing ?? 0)) || 0;
    this.#set(goal, Math.abs(rest) < 1e-4 ? goal : goal - rest, knob);
  }

  /** The position to send to the device, if it does not know it already. */
  feedback(knob: Knob, now: number): number | undefined {
    const position = this.position(knob);
    if (this.#inSteps(position) === this.#told || now - this.#movedAt < TOUCH_MILLISECONDS) return undefined;
    this.#told = this.#inSteps(position);
    this.#sentSinceMoved = true;
    return position;
  }

  /** Another mapping of the same control has sent it somewhere. */
  displaced(): void {
    this.#last = undefined;
    this.#caught = false;
  }

  #slide(to: number, knob: Knob): void {
    const position = this.position(knob);
    const from = this.#last;
    const takeover = takesOver(this.mapping, knob) ? takeoverOf(this.mapping) : 'jump';
    const distance = Math.abs(to - position);
    const passed = from !== undefined && (from - position) * (to - position) <= 0;
    const followed = this.#sentSinceMoved && distance <= Math.min(NEAR_A_MOTOR, Math.abs(to - (from ?? Infinity)));
    this.#caught ||= takeover === 'jump' || distance <= NEAR || passed || followed;
    if (this.#caught) this.#go(to, knob, true);
    else if (takeover === 'scale' && from !== undefined && from !== to) {
      // The value has as far to go to its end as the control has to its own, so they meet there at the latest.
      const end = to > from ? 1 : 0;
      this.#go(clamp(position + ((end - position) * (to - from)) / (end - from), 0, 1), knob, true);
    }
  }

  #turn(steps: number, knob: Knob): void {
    if (knob.kind === 'trigger') return void (steps > 0 && this.#fire(1, knob));
    const [from, to] = endsOf(this.mapping, knob);
    const clicks = isWhole(knob) ? clamp(Math.abs(to - from), 1, 127) : 127;
    this.#go(clamp(this.position(knob) + steps / clicks, 0, 1), knob, false);
  }

  #button({ kind, value }: ControlMove, knob: Knob): void {
    const mode = modeOf(this.mapping);
    const isDown = (sent = 0): boolean => (mode === 'absolute' ? sent >= 0.5 : sent > 0);
    const down = kind === 'program' || isDown(value);
    // Some buttons send no release, only the same press again.
    const again = kind === 'note' || kind === 'program' || (value === 1 && this.#last === 1 && topOf(kind) === 127);
    const pressed = down && (again || !isDown(this.#last));
    const strength = mode === 'velocity' && kind !== 'program' ? value : Number(down);
    if (knob.kind === 'trigger') return void (pressed && this.#fire(strength, knob));
    if (mode !== 'toggle') return this.#go(strength, knob, true);
    // A pad puts its own lamp out when it is let go.
    if (!down) this.#told = undefined;
    if (!pressed) return;
    const [from, to] = endsOf(this.mapping, knob);
    const stops = knob.kind === 'choice' ? Math.max(1, Math.abs(to - from)) : 1;
    this.#go(((Math.round(this.position(knob) * stops) + 1) % (stops + 1)) / stops, knob, false);
  }

  /** Any program: the first picks the first option or cue, and so on. */
  #choose({ number = 0, value }: ControlMove, knob: Knob): void {
    const [first, last] = knob.range.slider;
    if (knob.kind === 'trigger') knob.set(1, 'MIDI');
    else if (this.mapping.target === '/jump') knob.set(first + number, 'MIDI');
    else if (knob.kind === 'choice') knob.set(Math.min(first + number, last), 'MIDI');
    else this.#go(value, knob, true);
  }

  #fire(strength: number, knob: Knob): void {
    const { range, kind } = this.mapping;
    knob.set(range ? valueFor(strength, this.mapping, knob) : strength, kind === 'osc' ? 'OSC' : 'MIDI');
  }

  /** `shown` says that the control already shows this move, so sending it back would be an echo. */
  #go(goal: number, knob: Knob, shown: boolean): void {
    const position = this.position(knob);
    const smooth = Boolean(this.mapping.smoothing) && knob.kind === 'number';
    this.#set(goal, smooth ? (this.#hold?.at ?? position) : goal, knob);
    if (shown) this.#told = this.#inSteps(goal);
  }

  #set(goal: number, at: number, knob: Knob): void {
    const value = valueFor(at, this.mapping, knob);
    // Choosing a cue again would start it again, at every step of a fader.
    if (knob.kind !== 'choice' || value !== knob.get()) knob.set(value, this.mapping.kind === 'osc' ? 'OSC' : 'MIDI');
    this.#hold = { goal, at, left: positionFor(knob.get(), this.mapping, knob) };
  }

  #inSteps(position: number): number {
    return Math.round(position * topOf(this.mapping.kind));
  }
}

/** Only a control that stays where it is left can disagree with its target. Aftertouch starts from nothing each time. */
export function takesOver(mapping: Mapping, knob: Knob): boolean {
  const stays = !['note', 'program', 'pressure', 'keyPressure'].includes(mapping.kind);
  return stays && modeOf(mapping) === 'absolute' && (knob.kind === 'number' || knob.kind === 'choice');
}
