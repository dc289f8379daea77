// A spreadsheet in which each cell is a place, and holds the index of the LED there.
import type { Vector } from '../../../../core/node/values';
import { Refusal } from '../../../../core/patch/refusal';
import { quoted } from '../../cells';
import { linesOf, HEAD_LINES, COMMENT, cellsOf, DELIMITERS } from '../../table';
import { checkSlots, type LayoutReading } from './file';

/** What people write in a cell that has no LED. */
const EMPTY = /^(|-1|[-.x_])$/i;
const INDEX = /^\d{1,15}$/;
/** A sheet is taken for a grid if this share of its numbers differ, and they fill this share of their range. */
const DISTINCT_SHARE = 0.9;
const FILLED_SHARE = 0.6;
/** Fewer numbers than this that count straight up from 1 are more likely coordinates with a slip in them. */
const FEWEST_FROM_ONE = 9;

/** Returns nothing if the text holds anything but indices below its titles, or, unless `isGrid`, does not look like one. */
export function readGrid(text: string, name: string, isGrid: boolean): LayoutReading | undefined {
  const lines = linesOf(text, name).filter((line) => !COMMENT.test(line.trim()));
  const start = lines.slice(0, HEAD_LINES).findIndex((line) => /\d/.test(line) && /^[\d\s,;|"'._x-]*$/i.test(line));
  const body = start < 0 ? [] : lines.slice(start);
  // A header means that the columns are coordinates.
  const isHeader = (line: string): boolean => /(^|[\s,;|"])[xu]"?[\s,;|]+"?[yvz]\b/i.test(line);
  if (!isGrid && lines.slice(0, start).some(isHeader)) return undefined;
  const delimiter = DELIMITERS.find((candidate) => body.some((line) => line.includes(candidate))) ?? ',';

  const places = new Map<number, Vector>();
  let cells = 0;
  for (const [y, line] of body.entries()) {
    for (const [x, cell] of (line.includes('"') || delimiter === ' '
      ? cellsOf(line, delimiter)
      : line.split(delimiter)
    ).entries()) {
      const index = cell.trim();
      if (EMPTY.test(index)) continue;
      if (!INDEX.test(index)) {
        if (isGrid)
          throw new Refusal(
            `${name} row ${y + 1}, column ${x + 1}: expected an LED's index but found ${quoted(index)}.`,
          );
        return undefined;
      }
      if (!places.has(Number(index))) places.set(Number(index), [x, y, 0]);
      // A long table of coordinates shows itself early, by its repeats.
      if (++cells > 1000 && !isGrid && places.size < DISTINCT_SHARE * cells) return undefined;
      checkSlots(places.size, name);
    }
  }
  const highest = [...places.keys()].reduce((most, index) => Math.max(most, index), 0);
  const first = places.has(0) || !places.has(1) ? 0 : 1;
  const looksRight =
    places.has(first) &&
    (first === 0 || cells >= FEWEST_FROM_ONE || !countsUp([...places.keys()])) &&
    places.size >= DISTINCT_SHARE * cells &&
    places.size >= FILLED_SHARE * highest;
  if (!isGrid && !looksRight) return undefined;
  const notes = [
    ...(first === 1 ? ['Its numbers start at 1, so that is the first LED on the wire.'] : []),
    ...(cells > places.size ? ['An LED that is in several cells was placed in the first.'] : []),
  ];
  return {
    format: 'grid',
    leds: Array.from(places, ([index, position]) => ({ index: index - first, position })),
    up: '-y',
    notes,
  };
}

export function countsUp(indices: readonly number[]): boolean {
  return indices.every((index, at) => index > (indices[at - 1] ?? -1));
}
