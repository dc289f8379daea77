// Cuts a frame into DMX universes.
import type { Stream } from '../stream';

interface Slice {
  universe: number;
  /** With `end`, the range of the frame's bytes that the universe carries. */
  start: number;
  end: number;
}

/** The universes that any of the stream's spans touches, in order. */
export function universesOf({ bytes, spans, universe, perUniverse }: Stream): Slice[] {
  const touched = new Uint8Array(Math.ceil(bytes / perUniverse));
  for (const [start, end] of spans)
    if (end > start) touched.fill(1, Math.floor(start / perUniverse), Math.ceil(end / perUniverse));
  return [...touched.keys()]
    .filter((index) => touched[index])
    .map((index) => ({
      universe: universe + index,
      start: index * perUniverse,
      end: Math.min(bytes, (index + 1) * perUniverse),
    }));
}
