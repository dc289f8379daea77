// What an LED output says of its wiring, whether or not it is sending.
import type { Notice } from '../../core/node/devices';
import type { Layout } from '../../core/node/values';
import { overlapOf } from './destination';
import type { Stream } from './stream';
import type { Wiring } from './wired-strips';

/** `others` are the streams of the patch's other outputs. */
export function wiringFault({ streams, unknownLed }: Wiring, others: readonly Stream[]): Notice | undefined {
  const overlap = others.flatMap((other) => streams.flatMap((stream) => overlapOf(stream, other) ?? []))[0];
  if (overlap) return { severity: 'error', message: `Another output overlaps its channels on ${overlap}.` };
  if (unknownLed === undefined) return undefined;
  return {
    severity: 'warning',
    message: `The wiring table names LED ${unknownLed}, which the layout lacks. LEDs count from 0.`,
  };
}

export function unwiredWarning({ unwired }: Wiring, { count }: Layout): Notice | undefined {
  return unwired > 0 ? { severity: 'warning', message: `${unwired} of its ${count} LEDs are on no strip.` } : undefined;
}
