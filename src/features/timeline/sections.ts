// The section of a patch that holds its timeline.
import { current, isDraft } from 'immer';
import * as v from 'valibot';
import { copy } from '../../core/patch/copy';
import { Refusal } from '../../core/patch/refusal';
import { fields, flag, keyed, pair, text, within } from '../../core/patch/rules';
import { section, type Described } from '../../core/patch/section';

export const MOST_TRACKS = 1000;
/** On all tracks together. */
export const MOST_KEYS = 150_000;
export const LONGEST_SECONDS = 86_400;

/** The two tracks that belong to the show rather than to a node. */
export const MASTER_TRACK = '/master';
export const TEMPO_TRACK = '/bpm';
/** The clocks that are not the output of a node. */
export const MIDI_CLOCK = '/midi-clock';
export const TIME_CODE = '/time-code';

export const EASES = ['step', 'linear', 'smooth'] as const;
/** How far above or below the way between two keys a handle may reach, in multiples of that way. */
export const HANDLE_REACH = 10;

const seconds = within(0, LONGEST_SECONDS, false, 'seconds');
const along = within(0, 1, false);
const across = within(-HANDLE_REACH, HANDLE_REACH, false);

const keySchema = fields({
  at: seconds,
  /** As the parameter is stored. A trigger fires with this number, or with 1. */
  value: v.optional(v.unknown()),
  /** Shapes the way to the next key. Four numbers are the two handles of a Bézier curve, as CSS gives them. */
  ease: v.optional(
    v.union(
      [v.picklist(EASES), v.strictTuple([along, across, along, across])],
      `must be ${EASES.join(', ')}, or handles as [x1, y1, x2, y2] with each x from 0 to 1`,
    ),
  ),
});

const trackSchema = fields({
  keys: keyed(text, keySchema),
  /** The track is kept, and does not play. */
  muted: v.optional(flag),
});

const tracksSchema = v.pipe(
  keyed(text, trackSchema),
  v.check((tracks) => Object.keys(tracks).length <= MOST_TRACKS, `must be at most ${MOST_TRACKS} tracks`),
  v.check((tracks) => countKeys(tracks) <= MOST_KEYS, `must have at most ${MOST_KEYS} keys together`),
);

const timelineSchema = fields({
  /** By `nodeId.param`, `MASTER_TRACK` or `TEMPO_TRACK`. */
  tracks: v.optional(tracksSchema),
  /** An output in seconds, such as a sound file's `position`, or `MIDI_CLOCK` or `TIME_CODE`. Otherwise its own. */
  clock: v.optional(text),
  /** The time code at which it begins, in seconds. */
  offset: v.optional(seconds),
  /** Where it stops. Without this, it runs on past its last key. */
  length: v.optional(seconds),
  range: v.optional(pair(seconds, 'must be [from, to]')),
  /** It repeats its range. */
  loop: v.optional(flag),
  /** It is paused when the patch opens. */
  paused: v.optional(flag),
  beatsPerBar: v.optional(within(1, 32, false)),
});

export type Timeline = v.InferOutput<typeof timelineSchema>;
export type Track = v.InferOutput<typeof trackSchema>;
export type Key = v.InferOutput<typeof keySchema>;
export type Ease = NonNullable<Key['ease']>;
export type Handles = Exclude<Ease, string>;

export function countKeys(tracks: Readonly<Record<string, Track>> = {}): number {
  return Object.values(tracks).reduce((sum, { keys }) => sum + Object.keys(keys).length, 0);
}

/** Throws if a timeline that has just been edited is too large to be opened again. */
export function checkSize({ tracks = {} }: Timeline): void {
  const plain = isDraft(tracks) ? current(tracks) : tracks;
  if (Object.keys(plain).length > MOST_TRACKS)
    throw new Refusal(`A timeline holds at most ${MOST_TRACKS.toLocaleString('en')} tracks.`);
  if (countKeys(plain) > MOST_KEYS)
    throw new Refusal(`A timeline holds at most ${MOST_KEYS.toLocaleString('en')} keys.`);
}

export const TIMELINE_SECTIONS = {
  timeline: section(v.optional(timelineSchema), {
    merge: { parts: { tracks: { joined: { parts: { keys: { required: true } } } } } },
    changes: { entry: 'Track', within: 'tracks' },
    readdress(timeline, moved) {
      const { tracks = {}, clock } = timeline;
      if (clock) timeline.clock = moved(clock)[0] ?? clock;
      for (const [target, track] of Object.entries(tracks)) {
        const targets = moved(target);
        if (targets.length > 0) delete tracks[target];
        for (const newTarget of targets) tracks[newTarget] = copy(track);
      }
      checkSize(timeline);
    },
    nodeEntries: {
      read: ({ tracks }) => tracks,
      add(timeline = {}, target, track) {
        (timeline.tracks ??= {})[target] = track as Track;
        checkSize(timeline);
        return timeline;
      },
    },
  }),
};

declare module '../../core/patch/schema' {
  interface Patch extends Described<typeof TIMELINE_SECTIONS> {}
}
