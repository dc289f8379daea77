// The sections of a patch that hold presets and cues.
import * as v from 'valibot';
import { copy } from '../../core/patch/copy';
import { fields, flag, finite, duration, pair, keyed, text, oneOf } from '../../core/patch/rules';
import { section, type Described } from '../../core/patch/section';

export const MOST_ENTRIES = { presets: 1000, cues: 2000 } as const;

const place = pair(
  v.pipe(finite, v.minValue(-1, 'must be from -1 to 1'), v.maxValue(1, 'must be from -1 to 1')),
  'must be [x, y]',
);

const presetSchema = fields({
  name: text,
  /** Its place in the list. */
  order: finite,
  /** Values in their stored form, by `nodeId.param`. */
  values: keyed(text, v.unknown()),
  /** Where it lies on each metasurface, by that node's id. */
  places: v.optional(keyed(text, place)),
});

const cueSchema = fields({
  order: finite,
  name: v.optional(text),
  /** The id of a preset to fade to. */
  preset: v.optional(text),
  /** A metasurface or terrain, and where its cursor goes. */
  glide: v.optional(fields({ node: text, to: place })),
  /** A trigger, as `nodeId.param`. */
  fire: v.optional(text),
  /** From go until it begins. */
  wait: v.optional(duration),
  /** How long its fade and its glide take. */
  fade: v.optional(duration),
  /** From its beginning until the next cue goes by itself. */
  follow: v.optional(duration),
  /** Those three times are in beats rather than seconds. */
  beats: v.optional(flag),
  /** The second of the timeline at which it goes, and where it stands as a marker. */
  at: v.optional(duration),
  /** The timeline pauses at the marker, and plays on when the cue is given its Go. */
  waitsForGo: v.optional(flag),
  /** What it does to the timeline: goes to that second, and then plays or pauses. */
  locate: v.optional(duration),
  transport: v.optional(oneOf(['play', 'pause'])),
  key: v.optional(text),
});

const cueListSchema = fields({
  loop: v.optional(flag),
  /** The first cue goes when the patch opens or restarts. */
  start: v.optional(flag),
});

export const CUE_SECTIONS = {
  /** The seconds that a preset takes when it is recalled outside a cue. */
  presetFade: section(v.optional(duration)),
  presets: section(v.optional(keyed(text, presetSchema)), {
    merge: { each: { parts: { values: { required: true }, places: {} } } },
    changes: { entry: 'Preset' },
    limit: MOST_ENTRIES.presets,
    readdress(presets, moved) {
      for (const entries of Object.values(presets).flatMap(({ values, places = {} }) => [values, places])) {
        for (const [key, value] of Object.entries(entries)) {
          const addresses = moved(key);
          if (addresses.length > 0) delete entries[key];
          for (const address of addresses) entries[address] = copy(value);
        }
      }
    },
  }),
  /** Parameters that start at their stored values, although a metasurface blends them. */
  offSurface: section(v.optional(v.array(text, 'must be a list of parameters'))),
  cueList: section(v.optional(cueListSchema), { merge: {}, changes: 'by key' }),
  cues: section(v.optional(keyed(text, cueSchema)), {
    merge: { each: {} },
    changes: { entry: 'Cue' },
    limit: MOST_ENTRIES.cues,
    readdress(cues, moved) {
      for (const cue of Object.values(cues)) {
        if (cue.glide) cue.glide.node = moved(cue.glide.node)[0] ?? cue.glide.node;
        if (cue.fire) cue.fire = moved(cue.fire)[0] ?? cue.fire;
      }
    },
  }),
};

declare module '../../core/patch/schema' {
  interface Patch extends Described<typeof CUE_SECTIONS> {}
}

export type Preset = v.InferOutput<typeof presetSchema>;
export type Cue = v.InferOutput<typeof cueSchema>;
export type CueList = v.InferOutput<typeof cueListSchema>;

/** Returns the entries with their ids, in the order of their list. */
export function inOrder<Entry extends { order: number }>(
  entries: Readonly<Record<string, Entry>> = {},
): [string, Entry][] {
  return Object.entries(entries).toSorted(([a, first], [b, second]) => first.order - second.order || (a < b ? -1 : 1));
}

/** The id of the cue that a key goes to. The key may have several names, of which the first that has a cue counts. */
export function cueWithKey(cues: Readonly<Record<string, Cue>> = {}, ...names: string[]): string | undefined {
  const pressed = names.map((name) => (name === ' ' ? 'space' : name.toLowerCase()));
  return pressed.flatMap((name) => inOrder(cues).filter(([, cue]) => cue.key?.trim().toLowerCase() === name))[0]?.[0];
}
