// The section of a patch that ties controls to knobs.
import * as v from 'valibot';
import { copy } from '../../core/patch/copy';
import { freshId } from '../../core/patch/edits';
import { oneOf, fields, flag, finite, within, pair, keyed, text } from '../../core/patch/rules';
import { section, type Described } from '../../core/patch/section';

const KINDS = ['cc', 'cc14', 'nrpn', 'note', 'bend', 'pressure', 'keyPressure', 'program', 'osc'] as const;
const MODES = ['absolute', 'momentary', 'toggle', 'velocity', 'twosComplement', 'signMagnitude', 'offset64'] as const;
const CURVES = ['linear', 'slow', 'fast', 's'] as const;
const TAKEOVERS = ['pickup', 'scale', 'jump'] as const;
export const MOST_SMOOTHING_SECONDS = 10;
const MOST_MAPPINGS = 2000;

export type Mode = (typeof MODES)[number];
export type Curve = (typeof CURVES)[number];
export type Takeover = (typeof TAKEOVERS)[number];

/** A knob, key or fader. Without a device, a channel or a number, any will do. */
const control = {
  kind: oneOf(KINDS),
  /** The name of the MIDI port. */
  device: v.optional(text),
  channel: v.optional(within(1, 16, true)),
  number: v.optional(within(0, 16383, true)),
  /** For OSC, in place of the three above. */
  address: v.optional(text),
};

export const mappingSchema = fields({
  target: text,
  ...control,
  /** By default `momentary` for a note, and `absolute` for the rest. */
  mode: v.optional(oneOf(MODES)),
  /** The target's values at the two ends of the control. By default, those of its slider. */
  range: v.optional(pair(finite, 'must be [from, to]')),
  curve: v.optional(oneOf(CURVES)),
  invert: v.optional(flag),
  /** Seconds to cover about two thirds of a move. */
  smoothing: v.optional(within(0, MOST_SMOOTHING_SECONDS, false)),
  /** By default `jump` for OSC, and `pickup` for the rest. */
  takeover: v.optional(oneOf(TAKEOVERS)),
  /** Whether values go back to the device, as they do by default. */
  feedback: v.optional(flag),
});

export type Mapping = v.InferOutput<typeof mappingSchema>;
export type MidiControl = Pick<Mapping, keyof typeof control>;

export const MIDI_SECTIONS = {
  mappings: section(v.optional(keyed(text, mappingSchema)), {
    merge: { each: {} },
    changes: { entry: 'Mapping' },
    limit: MOST_MAPPINGS,
    // A control that played an inlet goes on playing each input that the inlet fed.
    readdress(mappings, moved) {
      for (const mapping of Object.values(mappings)) {
        const [target = mapping.target, ...others] = moved(mapping.target);
        mapping.target = target;
        for (const other of others.slice(0, MOST_MAPPINGS - Object.keys(mappings).length))
          mappings[freshId('mapping', (id) => id in mappings)] = { ...copy(mapping), target: other };
      }
    },
  }),
};

declare module '../../core/patch/schema' {
  interface Patch extends Described<typeof MIDI_SECTIONS> {}
}

/** OSC jumps by default, since its sender is mostly a screen or a program, with no physical position to pick up. */
export function takeoverOf({ takeover, kind }: Mapping): Takeover {
  return takeover ?? (kind === 'osc' ? 'jump' : 'pickup');
}

export function modeOf({ kind, mode }: Pick<Mapping, 'kind' | 'mode'>): Mode {
  return mode ?? (kind === 'note' ? 'momentary' : 'absolute');
}

/** Identifies a control. Every mapping of one control has the same key. */
export function keyOf({ kind, device, channel, number, address }: MidiControl): string {
  return [kind, channel, number, address ?? device].join('/');
}
