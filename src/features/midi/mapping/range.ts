// Between where a control stands, from 0 to 1, and the value that its mapping gives.
import { limit } from '../../../core/node/params';
import { clamp } from '../../../core/node/values';
import type { Knob } from '../../../core/show/control-api';
import type { Curve, Mapping } from '../sections';

type Shape = (fraction: number) => number;

/** Each curve, and its inverse. */
const CURVES: Record<Curve, readonly [Shape, Shape]> = {
  linear: [(x) => x, (y) => y],
  slow: [(x) => x ** 2, Math.sqrt],
  fast: [(x) => 1 - (1 - x) ** 2, (y) => 1 - Math.sqrt(1 - y)],
  s: [(x) => (1 - Math.cos(Math.PI * x)) / 2, (y) => Math.acos(1 - 2 * y) / Math.PI],
};

export function endsOf(mapping: Mapping, knob: Knob): readonly [number, number] {
  return mapping.range ?? knob.range.slider;
}

export function isWhole({ kind, range }: Knob): boolean {
  return kind === 'toggle' || kind === 'choice' || range.integer === true;
}

function isLog(knob: Knob, from: number, to: number): boolean {
  return knob.range.curve === 'log' && from > 0 && to > 0;
}

export function valueFor(position: number, mapping: Mapping, knob: Knob): number {
  const [from, to] = endsOf(mapping, knob);
  const fraction = CURVES[mapping.curve ?? 'linear'][0](mapping.invert ? 1 - position : position);
  const exact = isLog(knob, from, to) ? from * (to / from) ** fraction : from * (1 - fraction) + to * fraction;
  // Six digits tell all 16,384 steps of a fader apart, and keep a stored patch readable.
  return limit(isWhole(knob) ? Math.round(exact) : Number(exact.toPrecision(6)), knob.range);
}

/** A value beyond the mapping's range is at its nearer end. */
export function positionFor(value: number, mapping: Mapping, knob: Knob): number {
  const [from, to] = endsOf(mapping, knob);
  const fraction = isLog(knob, from, to)
    ? Math.log(Math.max(value, 0) / from) / Math.log(to / from)
    : (value - from) / (to - from);
  const position = CURVES[mapping.curve ?? 'linear'][1](clamp(fraction || 0, 0, 1));
  return mapping.invert ? 1 - position : position;
}
