// Where LEDs are, by their index along the wire.
import type { Layout, Vector } from '../../../core/node/values';

export const MOST_LEDS = 1_000_000;

/** `at` gives the position of each slot, or undefined for a gap. */
export function layoutOf(slots: number, at: (index: number) => Vector | undefined): Layout {
  if (slots > MOST_LEDS) throw new Error(`That is ${slots} LEDs, and the limit is ${MOST_LEDS}.`);
  const positions = new Float32Array(4 * slots);
  let count = 0;
  for (let index = 0; index < slots; index++) {
    const position = at(index);
    if (!position) continue;
    positions.set(position, 4 * index);
    positions[4 * index + 3] = 1;
    count++;
  }
  return { slots, count, positions };
}

export function positionOf({ positions }: Layout, index: number): Vector | undefined {
  const start = 4 * index;
  return positions[start + 3]
    ? [positions[start] ?? 0, positions[start + 1] ?? 0, positions[start + 2] ?? 0]
    : undefined;
}

export function mapPositions(layout: Layout, move: (position: Vector) => Vector): Layout {
  const placed = layoutOf(layout.slots, (index) => {
    const position = positionOf(layout, index);
    return position && move(position);
  });
  return { ...layout, ...placed };
}

export function boundsOf({ positions, count }: Layout): { low: Vector; high: Vector } {
  const extreme = (pick: (a: number, b: number) => number, start: number, axis: number): number => {
    let found = start;
    for (let at = 0; at < positions.length; at += 4)
      if (positions[at + 3]) found = pick(found, positions[at + axis] ?? 0);
    return count > 0 ? found : 0;
  };
  const corner = (pick: (a: number, b: number) => number, start: number): Vector => [
    extreme(pick, start, 0),
    extreme(pick, start, 1),
    extreme(pick, start, 2),
  ];
  return { low: corner(Math.min, Infinity), high: corner(Math.max, -Infinity) };
}

/** Centred, and scaled alike on every axis until it just fits the cube from -1 to 1. */
export function fitCube(layout: Layout): Layout {
  return mapPositions(layout, cubeFit(layout));
}

export function cubeFit(layout: Layout): (position: Vector) => Vector {
  const { low, high } = boundsOf(layout);
  const scale = 2 / (Math.max(high[0] - low[0], high[1] - low[1], high[2] - low[2]) || 1);
  const fit = (value: number, axis: 0 | 1 | 2): number => (value - (low[axis] + high[axis]) / 2) * scale;
  return ([x, y, z]) => [fit(x, 0), fit(y, 1), fit(z, 2)];
}
