// How much OSC is let in, and how it is measured.
import type { TimedMessage } from './packet';
import { isPattern } from './pattern';

/** Amounts are in short messages. A long one counts as several, and so does a pattern, which may reach many nodes. */
export const OSC_LIMITS = {
  perSecondFromOne: 2000,
  perSecondFromAll: 5000,
  /** The most that may wait for the page to take it. */
  ready: 4000,
  /** The most that may wait for its time tag. */
  held: 2000,
  heldSeconds: 600,
  /** Of what is over the limits, this much is let through in every `overflowMilliseconds`. */
  overflow: 128,
  overflowMilliseconds: 50,
  /** A longer packet that is over the limits is not even read. */
  overflowBytes: 1500,
  bytesInMessage: 128,
  patternCost: 16,
};

export function costOf(messages: readonly TimedMessage[]): number {
  const each = ({ message, bytes }: TimedMessage): number =>
    Math.ceil(bytes / OSC_LIMITS.bytesInMessage) * (isPattern(message.address) ? OSC_LIMITS.patternCost : 1);
  return messages.reduce((sum, timed) => sum + each(timed), 0);
}
