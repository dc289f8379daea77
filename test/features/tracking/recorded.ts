// Plays recorded detections, or made-up ones, to a tracker.
import { readFileSync } from 'node:fs';

/** From `record-detections.ts`. */
export const RECORDED = JSON.parse(readFileSync('test/fixtures/detections.json', 'utf8'));

const STANDING = RECORDED.still.pictures[0][0];

/** The still dancer, moved sideways, in clothes of one shade. */
export function person(x, shade = 0.5, more = {}) {
  const places = STANDING.places.map((place) => [place[0] - STANDING.places[2][0] + x, place[1]]);
  return { places, scores: places.map(() => 0.8), size: STANDING.size, appearance: Array(9).fill(shade), ...more };
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
