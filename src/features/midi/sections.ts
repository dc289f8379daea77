// The section of a patch that ties controls to knobs.

export const KINDS = ['cc', 'cc14', 'nrpn', 'note', 'bend', 'pressure', 'keyPressure', 'program', 'osc'] as const;
export const MODES = [
  'absolute',
  'momentary',
  'toggle',
  'velocity',
  'twosComplement',
  'signMagnitude',
  'offset64',
] as const;
export const CURVES = ['linear', 'slow', 'fast', 's'] as const;
export const TAKEOVERS = ['pickup', 'scale', 'jump'] as const;
export const MOST_SMOOTHING_SECONDS = 10;

export type Mode = (typeof MODES)[number];
export type Curve = (typeof CURVES)[number];
export type Takeover = (typeof TAKEOVERS)[number];

/** A knob, key or fader. Without a device, a channel or a number, any will do. */
export interface Control {
  kind: (typeof KINDS)[number];
  /** The name of the MIDI port. */
  device?: string;
  /** 1 to 16. */
  channel?: number;
  number?: number;
  /** For OSC, in place of the three above. */
  address?: string;
}

export interface Mapping extends Control {
  target: string;
  /** By default `momentary` for a note, and `absolute` for the rest. */
  mode?: Mode;
  /** The target's values at the two ends of the control. By default, those of its slider. */
  range?: readonly [number, number];
  curve?: Curve;
  invert?: boolean;
  /** Seconds to cover about two thirds of a move. */
  smoothing?: number;
  /** `pickup` by default. */
  takeover?: Takeover;
  /** Whether values go back to the device, as they do by default. */
  feedback?: boolean;
}

/** An OSC sender is mostly a screen or a program, which has no place to get back to. */
export function takeoverOf({ takeover, kind }: Mapping): Takeover {
  return takeover ?? (kind === 'osc' ? 'jump' : 'pickup');
}

export function modeOf({ kind, mode }: Pick<Mapping, 'kind' | 'mode'>): Mode {
  return mode ?? (kind === 'note' ? 'momentary' : 'absolute');
}

/** The same for every mapping of one control. */
export function keyOf({ kind, device, channel, number, address }: Control): string {
  return [kind, channel, number, address ?? device].join('/');
}
