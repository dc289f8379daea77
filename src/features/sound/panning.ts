// How loud a sound at some place is in each ear.
import type { Vector } from '../../core/node/values';

/** The gain of the left and of the right channel. */
export type Gains = readonly [left: number, right: number];

/** What is left of a sound from straight behind. */
const REAR_GAIN = 0.6;
/** How far to one side a sound is ever panned. The far ear still hears something. */
const WIDEST = 0.85;

/**
 * `place` is to the listener's right, up and backwards. The sound is loudest within `radius`, and halves with
 * each doubling of the distance beyond it. Panning keeps the power constant, and eases off as the listener walks into it.
 */
export function gainsAt([x, y, z]: Vector, radius: number): Gains {
  const distance = Math.hypot(x, y, z);
  const reach = Math.max(distance, radius);
  const gain = (radius / reach) * (1 - ((1 - REAR_GAIN) * Math.max(z, 0)) / reach);
  const angle = (Math.PI / 4) * (1 + (WIDEST * x) / reach);
  return [gain * Math.cos(angle) || 0, gain * Math.sin(angle) || 0];
}
