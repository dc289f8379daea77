// How controls and their options are written for people.
import type { ControlMove } from '../mapping/decoder';
import { topOf } from '../messages';
import type { MidiControl, Curve, Mode, Takeover } from '../sections';

const NOTES = ['C', 'C♯', 'D', 'D♯', 'E', 'F', 'F♯', 'G', 'G♯', 'A', 'A♯', 'B'];

export const KIND_WORDS: Record<MidiControl['kind'], string> = {
  cc: 'CC',
  cc14: '14-bit CC',
  nrpn: 'NRPN',
  note: 'Note',
  bend: 'Pitch bend',
  pressure: 'Aftertouch',
  keyPressure: 'Key aftertouch',
  program: 'Program',
  osc: 'OSC',
};

export const MODE_WORDS: Record<Mode, string> = {
  absolute: 'Knob or fader',
  momentary: 'Momentary',
  toggle: 'Toggle',
  velocity: 'Velocity',
  twosComplement: 'Endless: 1, 127',
  signMagnitude: 'Endless: 1, 65',
  offset64: 'Endless: 65, 63',
};

export const CURVE_WORDS: Record<Curve, string> = {
  linear: 'Linear',
  slow: 'Slow start',
  fast: 'Fast start',
  s: 'Slow at both ends',
};

export const TAKEOVER_WORDS: Record<Takeover, string> = { pickup: 'Pickup', scale: 'Scale', jump: 'Jump' };

/** Middle C, note 60, is C4. */
export function controlName({ kind, number, address }: MidiControl): string {
  if (kind === 'osc') return address ?? 'OSC';
  if (number === undefined || kind === 'bend' || kind === 'pressure') return KIND_WORDS[kind];
  const isKey = kind === 'note' || kind === 'keyPressure';
  return `${KIND_WORDS[kind]} ${isKey ? `${NOTES[number % 12]}${Math.floor(number / 12) - 1}` : number}`;
}

export function sourceName({ kind, device, channel }: MidiControl): string {
  return kind === 'osc' ? 'OSC' : `${device ?? 'Any device'}, ${channel ? `channel ${channel}` : 'any channel'}`;
}

export function sentValue({ kind, value, steps }: ControlMove): string {
  if (steps) return steps > 0 ? '+1' : '−1';
  return kind === 'osc' ? value.toFixed(2) : String(Math.round(value * topOf(kind)));
}
