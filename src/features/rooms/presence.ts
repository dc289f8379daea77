// What each page tells the others about itself, through Yjs's awareness. It is validated as untrusted input.
import * as v from 'valibot';
import { ROOM } from './limits';

/** Caps each list of selected nodes, phases and live values, so that a page stays within `ROOM.presenceBytes`. */
export const MOST_PRESENCE_ITEMS = 150;

const LARGEST = 1e12;
const number = v.pipe(v.number(), v.minValue(-LARGEST), v.maxValue(LARGEST));
const count = v.pipe(number, v.integer(), v.minValue(0));

const pulseSchema = v.object({
  /** Counts restarts, after which earlier pulses say nothing about the clock. */
  run: count,
  seconds: number,
  beat: number,
  cue: count,
  /** By node: a phase, the time at which it stood there, and its speed. */
  phases: v.array(v.tuple([v.string(), v.tuple([number, number, number])])),
  /** The live values, while somebody has yet to catch up. */
  look: v.optional(v.record(v.string(), v.unknown())),
});

const presenceSchema = v.object({
  name: v.pipe(v.string(), v.maxLength(ROOM.nameCharacters)),
  /** A room's server accepts this only from the leader. */
  leader: v.optional(v.boolean()),
  /** Picks the person's colour. */
  seat: v.optional(count),
  /** The subpatch that is on the canvas, as a node type, or nothing at the top. */
  within: v.optional(v.string()),
  cursor: v.optional(v.tuple([number, number])),
  selection: v.optional(v.pipe(v.array(v.string()), v.maxLength(MOST_PRESENCE_ITEMS))),
  /** The page with the lowest rank is the timekeeper. A page has none while it is joining or paused. */
  rank: v.optional(count),
  /** The page has just joined or been paused, and has yet to catch up with the timekeeper. */
  adrift: v.optional(v.boolean()),
  pulse: v.optional(pulseSchema),
});

export type Pulse = v.InferOutput<typeof pulseSchema>;
export type Presence = v.InferOutput<typeof presenceSchema>;
export type Person = Presence & { client: number };

export function peopleIn(states: ReadonlyMap<number, unknown>): Person[] {
  return [...states].flatMap(([client, state]) => {
    const { success, output } = v.safeParse(presenceSchema, state);
    return success ? { ...output, client } : [];
  });
}

export const eventSchema = v.variant('kind', [
  v.object({ kind: v.literal('go'), cue: count }),
  v.object({ kind: v.literal('arrive'), cue: count, longest: v.optional(v.pipe(number, v.minValue(0))) }),
  v.object({ kind: v.literal('recall'), preset: v.string(), seconds: v.pipe(number, v.minValue(0)) }),
  v.object({ kind: v.literal('fire'), address: v.string(), value: number }),
  v.object({ kind: v.literal('grab'), node: v.string() }),
  v.object({ kind: v.literal('release'), address: v.optional(v.string()) }),
  v.object({ kind: v.literal('stop') }),
  v.object({ kind: v.literal('restart') }),
]);
