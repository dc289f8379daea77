// Places LEDs where their lines of sight cross, and leaves out the sightings that disagree.
import {
  crossingOf,
  lineOf,
  missOf,
  type Reconstruction,
  type ScanCamera,
  type SightLine,
  type SightedLed,
  type SolvedLed,
} from './camera';

/** Each sighting is crossed with this many of the next. */
const PARTNERS = 4;

/** An LED is left out unless two of its sightings agree within `tolerance`. */
export function triangulate(
  cameras: Reconstruction['cameras'],
  leds: readonly SightedLed[],
  tolerance: number,
): Reconstruction {
  const solve = ({ index, sightings: all }: SightedLed): SolvedLed | [] => {
    const seen = all.filter(({ view }) => cameras.has(view));
    const lines = seen.map((sighting) => lineOf(cameras.get(sighting.view) as ScanCamera, sighting));
    let best: SolvedLed | [] = [];
    let bestScore = -Infinity;
    for (let first = 0; first < seen.length; first++) {
      for (const other of lines.slice(first + 1, first + 1 + PARTNERS)) {
        const at = crossingOf(lines[first] as SightLine, other);
        const misses = seen.map(
          (sighting) => missOf(cameras.get(sighting.view) as ScanCamera, at, sighting) / tolerance,
        );
        const sightings = seen.filter((_, each) => (misses[each] as number) < 1);
        const score =
          sightings.length - misses.reduce((sum, miss) => sum + (miss < 1 ? miss * miss : 0), 0) / sightings.length;
        if (sightings.length > 1 && score > bestScore) {
          best = { index, sightings, at };
          bestScore = score;
        }
      }
    }
    return best;
  };
  return { cameras, leds: leds.flatMap(solve) };
}

/** The miss of every sighting. */
export function missesOf({ cameras, leds }: Reconstruction): number[] {
  return leds.flatMap(({ at, sightings }) =>
    sightings.map((sighting) => missOf(cameras.get(sighting.view) as ScanCamera, at, sighting)),
  );
}

/** Counts the sightings that fit, each by how well. */
export function scoreOf(scene: Reconstruction, tolerance: number): number {
  return missesOf(scene).reduce((sum, miss) => sum + Math.max(0, 1 - (miss / tolerance) ** 2), 0);
}
