// A spreadsheet in which each cell is a place, and holds the index of the LED there.
import type { Vector } from '../../../../core/node/values';
import { Refusal } from '../../../../core/patch/refusal';
import { quoted } from '../../cells';
import { linesOf, HEAD_LINES, COMMENT, cellsOf, DELIMITERS } from '../../table';
import { checkSlots, decimal, type LayoutReading } from './file';

/** What people write in a cell that has no LED. */
const EMPTY = /^(|-1|[-.x_])$/i;
/** A program may write a whole number as 5.0 or 5e0. */
const isIndex = (cell: string): boolean => /^\d/.test(cell) && Number.isSafeInteger(decimal(cell));
/** A sheet is taken for a grid if this share of its numbers differ, and they fill this share of their range. */
const DISTINCT_SHARE = 0.9;
const FILLED_SHARE = 0.6;
/** Fewer numbers than this that count straight up from 1 are more likely coordinates with a slip in them. */
const FEWEST_FROM_ONE = 9;

/** Returns nothing if the text holds anything but indices below its titles, or, unless `isGrid`, does not look like one. */
export function readGrid(text: string, name: string, isGrid: boolean): LayoutReading | undefined {
  const lines = linesOf(text, name).filter((line) => !COMMENT.test(line.trim()));
  const isRow = (line: string): boolean =>
    /\d/.test(line) && line.split(/[\s,;|"]+/).every((cell) => EMPTY.test(cell) || isIndex(cell));
  const start = lines.slice(0, HEAD_LINES).findIndex(isRow);
  const body = start < 0 ? [] : lines.slice(start);
  // A header means that the columns are coordinates.
  const isHeader = (line: string): boolean => /(^|[\s,;|"])[xu]"?[\s,;|]+"?[yvz]\b/i.test(line);
  if (!isGrid && lines.slice(0, start).some(isHeader)) return undefined;
  const delimiter = DELIMITERS.find((candidate) => body.some((line) => line.includes(candidate))) ?? ',';

  const places = new Map<number, Vector>();
  let cells = 0;
  let hasGaps = false;
  let stray: string | undefined;
  for (const [y, line] of body.entries()) {
    for (const [x, cell] of (line.includes('"') || delimiter === ' '
      ? cellsOf(line, delimiter)
      : line.split(delimiter)
    ).entries()) {
      const index = cell.trim();
      if (EMPTY.test(index)) {
        hasGaps ||= line.trim() !== '';
        continue;
      }
      if (!isIndex(index)) {
        if (stray) return undefined;
        stray = `${name} row ${start + y + 1}, column ${x + 1}: expected an LED's index but found ${quoted(index)}.`;
        if (isGrid) throw new Refusal(stray);
        continue;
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
  // With one stray cell and no empty ones, the sheet may as well be coordinates, whose reader has its own message.
  if (stray && hasGaps) throw new Refusal(stray);
  if (stray) return undefined;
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
