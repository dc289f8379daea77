// An OSC message once it is decoded, and what the page and the bridge say to each other about OSC.
import * as v from 'valibot';
import { parseNumber } from '../../core/node/params';
import { MOST_OSC_NUMBERS, oscAddressFault } from './devices';

const Message = v.object({ address: v.string(), args: v.array(v.union([v.number(), v.string(), v.boolean()])) });
export type Message = v.InferOutput<typeof Message>;
export type Args = Message['args'];

/** The page's first message on a socket. Only the command line can choose the interface on which the bridge listens. */
export const OscRequest = v.variant('osc', [
  v.object({ osc: v.literal('in'), port: v.number() }),
  v.object({ osc: v.literal('out'), host: v.string(), port: v.number(), browser: v.optional(v.string()) }),
]);
export type OscRequest = v.InferOutput<typeof OscRequest>;

/** `malformed` and `flooded` count packets, and the others messages. */
const Counts = v.object({
  received: v.number(),
  malformed: v.number(),
  flooded: v.number(),
  /** Waiting for their time tags. */
  held: v.number(),
  /** Timed too far ahead, or with no room to wait. */
  unheld: v.number(),
});
type Counts = v.InferOutput<typeof Counts>;
export const NO_COUNTS: Counts = { received: 0, malformed: 0, flooded: 0, held: 0, unheld: 0 };

/** The page answers each delivery, and the bridge sends no other until then, so a slow page builds no backlog. */
export const Delivery = v.object({
  host: v.string(),
  counts: Counts,
  /** Why the last packet to be dropped was dropped. */
  fault: v.string(),
  messages: v.array(Message),
});
export type Delivery = v.InferOutput<typeof Delivery>;

export const Outgoing = v.object({
  address: v.pipe(
    v.string(),
    v.check((address) => !oscAddressFault(address)),
  ),
  type: v.picklist(['float', 'integer']),
  numbers: v.pipe(v.array(v.number()), v.maxLength(MOST_OSC_NUMBERS)),
});
export type Outgoing = v.InferOutput<typeof Outgoing>;

export const SendReport = v.object({
  sent: v.number(),
  dropped: v.number(),
  fault: v.string(),
  /** The other browser or program that drives the destination, while one does. */
  rival: v.optional(v.string()),
});
export type SendReport = v.InferOutput<typeof SendReport>;

/** Booleans count as 0 and 1, and some senders write their numbers as text. */
export function numbersOf(args: Args): number[] {
  return args
    .flatMap((arg) => (typeof arg === 'string' ? (parseNumber(arg) ?? []) : Number(arg)))
    .filter(Number.isFinite);
}

/** The message's first number. A message with none counts as a press, 1. */
export function valueOf(args: Args): number {
  return numbersOf(args)[0] ?? 1;
}
