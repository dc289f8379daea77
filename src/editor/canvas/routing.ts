// Finds a way for a wire between the cards that lie in its path. Pure.
import { eased, clamp } from '../../core/node/values';

/** Left, top, width and height. */
type Rectangle = readonly [number, number, number, number];
type Point = { 0: number; 1: number };

/** A lane keeps this far from a card where there is room, and is never squeezed into less than twice `LEAST`. */
const CLEARANCE = { usual: 14, least: 5 };
/** A wire needs this much room beside its socket to turn. */
export const TURN_WIDTH = 30;
const LANE_SPACING = 4;
const CURVE_SAMPLES = 12;

/**
 * Returns the y along which the wire should run, or nothing if a plain curve crosses no card. Wires with different
 * `track` numbers keep a little apart.
 */
export function laneFor(from: Point, to: Point, cards: readonly Rectangle[], track: number): number | undefined {
  const isBackward = to[0] < from[0];
  const [left, right] = isBackward ? [to[0], from[0]] : [from[0] + 1, to[0] - 1];
  const between = cards.filter(([x, , width]) => x < right && x + width > left);
  if (!isBackward && (right - left < 3 * TURN_WIDTH || !between.some((card) => isOnCurve(from, to, card))))
    return undefined;
  const wanted = (from[1] + to[1]) / 2;
  let best = Infinity;
  let clearFrom = -Infinity;
  for (const [, top, , height] of [...between.toSorted((a, b) => a[1] - b[1]), [0, Infinity, 0, 0] as const]) {
    if (top - clearFrom >= 2 * CLEARANCE.least) {
      const margin = Math.min(CLEARANCE.usual + LANE_SPACING * (track % 4), (top - clearFrom) / 2 + (track % 3) - 1);
      const lane = clamp(isBackward ? wanted : from[1], clearFrom + margin, Math.max(clearFrom + margin, top - margin));
      const detour = (y: number): number => Math.abs(y - from[1]) + Math.abs(y - to[1]);
      if (detour(lane) < detour(best)) best = lane;
    }
    clearFrom = Math.max(clearFrom, top + height);
  }
  return best;
}

function isOnCurve(from: Point, to: Point, [left, top, width, height]: Rectangle): boolean {
  for (let sample = 1; sample < CURVE_SAMPLES; sample++) {
    const share = sample / CURVE_SAMPLES;
    const x = from[0] + (to[0] - from[0]) * share * (1.5 - 1.5 * share + share * share);
    const y = from[1] + (to[1] - from[1]) * eased(share);
    if (x > left && x < left + width && y > top && y < top + height) return true;
  }
  return false;
}
