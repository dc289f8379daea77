// What each page tells the others about itself, through Yjs's awareness. It is validated as untrusted input.
import * as v from 'valibot';
import { ROOM } from './limits';

/** Caps each list of selected nodes, phases and live values, so that a page stays within `ROOM.presenceBytes`. */
export const MOST_PRESENCE_ITEMS = 150;

const LARGEST = 1e12;
const number = v.pipe(v.number(), v.minValue(-LARGEST), v.maxValue(LARGEST));
const count = v.pipe(number, v.integer(), v.minValue(0));

const timelinePosition = { seconds: number, playing: v.boolean() };

const pulseSchema = v.object({
  /** Counts restarts, after which earlier pulses say nothing about the clock. */
  run: count,
  seconds: number,
  beat: number,
  cue: count,
  timeline: v.optional(v.object(timelinePosition)),
  /** By node: a phase, the time at which it stood there, and its speed. */
  phases: v.array(v.tuple([v.string(), v.tuple([number, number, number])])),
  /** The live values, while somebody has yet to catch up. */
  look: v.optional(v.record(v.string(), v.unknown())),
});

/** How many of its latest crossings a page repeats, for those who have missed some. */
export const RECENT_CROSSINGS = 32;
/** The most viewers that a page shows, and the most triggers that it says it is inside. */
export const MOST_VIEWERS = 8;
export const MOST_INSIDE = 64;

function listOf<Item extends v.GenericSchema>(item: Item, most: number): v.GenericSchema<v.InferOutput<Item>[]> {
  return v.pipe(v.array(item), v.maxLength(most)) as v.GenericSchema<v.InferOutput<Item>[]>;
}

const coordinate = v.pipe(v.number(), v.minValue(-1e6), v.maxValue(1e6));
const poseSchema = v.object({
  position: v.tuple([coordinate, coordinate, coordinate]),
  heading: number,
  pitch: number,
  within: listOf(v.string(), 16),
  guided: v.boolean(),
});
/** A trigger's identity, and the id of a viewer. */
const insideSchema = listOf(v.tuple([v.string(), number]), MOST_INSIDE);
const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const savedSchema = v.object({
  process: v.record(v.string(), v.union([number, v.boolean(), v.string(), v.array(number)])),
  high: v.array(v.string()),
  random: v.tuple([share, share, share, v.pipe(count, v.maxValue(2 ** 21))]),
});

const visitSchema = v.object({
  /** Goes up with each report, so that silence can be told from standing still. */
  beat: count,
  /** A page is `away` while it joins or is paused, and `asking` until it has been handed what the triggers have set off. */
  status: v.picklist(['away', 'asking', 'settled']),
  /** Goes up each time that the page asks. */
  question: count,
  /** How many crossings it knows of, by anyone. If everyone is asking, whoever knows most answers. */
  knows: count,
  /** A checksum of all the crossings that its nodes have been told of, in any order. */
  digest: count,
  /** When its world began, in milliseconds since 1970. Where two worlds meet, the older is kept. */
  founded: v.optional(v.pipe(v.number(), v.finite())),
  viewers: listOf(v.tuple([v.string(), poseSchema]), MOST_VIEWERS),
  inside: insideSchema,
  /** How many crossings its viewers have made, and the latest: a trigger, an id, and whether it entered. */
  crossed: count,
  recent: listOf(v.tuple([v.string(), number, v.boolean()]), RECENT_CROSSINGS),
  answer: v.optional(
    v.object({
      /** Pairs of a client and its question. */
      to: v.array(v.tuple([count, count])),
      /** For each client: its seat, how many of its crossings the states take in, and where those leave it inside. */
      tallies: v.array(v.tuple([count, count, count, insideSchema])),
      digest: count,
      states: v.array(v.tuple([v.string(), savedSchema])),
    }),
  ),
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
  /** A fault in this part does not hide the person. */
  visit: v.fallback(v.optional(visitSchema), undefined),
});

export type Pulse = v.InferOutput<typeof pulseSchema>;
export type Visit = v.InferOutput<typeof visitSchema>;
export type Presence = v.InferOutput<typeof presenceSchema>;
export type Person = Presence & { client: number };

/** Each page's state is read once, since any report by anyone has all of them asked for again. */
const readStates = new WeakMap<object, Person[]>();

export function peopleIn(states: ReadonlyMap<number, unknown>): Person[] {
  return [...states].flatMap(([client, state]) => {
    if (typeof state !== 'object' || !state) return [];
    if (!readStates.has(state)) {
      const { success, output } = v.safeParse(presenceSchema, state);
      readStates.set(state, success ? [{ ...output, client }] : []);
    }
    return readStates.get(state) ?? [];
  });
}

export const eventSchema = v.variant('kind', [
  v.object({ kind: v.literal('go'), cue: count }),
  v.object({ kind: v.literal('arrive'), cue: count, longest: v.optional(v.pipe(number, v.minValue(0))) }),
  v.object({ kind: v.literal('recall'), preset: v.string(), seconds: v.pipe(number, v.minValue(0)) }),
  v.object({ kind: v.literal('fire'), address: v.string(), value: number }),
  v.object({ kind: v.literal('grab'), node: v.string() }),
  v.object({ kind: v.literal('release'), address: v.optional(v.string()) }),
  v.object({ kind: v.literal('transport'), ...timelinePosition }),
  v.object({ kind: v.literal('stop') }),
  v.object({ kind: v.literal('restart') }),
]);
