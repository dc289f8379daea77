// What each page tells the others about itself, through Yjs's awareness. It is checked like anything from a stranger.
import * as v from 'valibot';
import { ROOM } from './limits';

/** Of selected nodes, moving nodes and live values. It keeps a page within its share of bytes. */
export const MOST_SHARED = 150;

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
  /** A room's server lets only the leader say so. */
  leader: v.optional(v.boolean()),
  /** Gives a colour. */
  seat: v.optional(count),
  /** The subpatch that is on the canvas, as a node type, or nothing at the top. */
  within: v.optional(v.string()),
  cursor: v.optional(v.tuple([number, number])),
  selection: v.optional(v.pipe(v.array(v.string()), v.maxLength(MOST_SHARED))),
  /** The lowest keeps time for all. A page has none while it is arriving or paused. */
  rank: v.optional(count),
  adrift: v.optional(v.boolean()),
  pulse: v.optional(pulseSchema),
});

export type SyncMessage = v.InferOutput<typeof pulseSchema>;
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
