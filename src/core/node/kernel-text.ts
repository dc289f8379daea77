// Reads a convolution kernel as people type or paste it.
import { counted } from './names';
import { parseNumber, quote } from './params';

const LONGEST_SIDE = 9;
/** Far above any useful weight, and low enough that no sum overflows. */
const MAX_WEIGHT = 1e9;

/** Returns the rows from the top, each from the left. Width and height are odd. Throws a message for the user. */
export function parseKernel(text: string): number[][] {
  const rows = splitRows(text).map((row, index) => {
    const location = `Row ${index + 1} of the kernel`;
    return splitCells(row, location).map((cell) => readWeight(cell, location));
  });
  const width = rows[0]?.length;
  if (width === undefined) throw new Error('The kernel is empty. Type rows of numbers, such as 1 2 1; 2 4 2; 1 2 1.');
  for (const [index, { length }] of rows.entries()) {
    if (length !== width)
      throw new Error(`Row ${index + 1} of the kernel has ${counted(length, 'number')}, but row 1 has ${width}.`);
  }
  if (rows.length === 1 && width > LONGEST_SIDE)
    throw new Error(
      `The kernel is one row of ${width} numbers. Put each row, of up to ${LONGEST_SIDE}, on a line of its own.`,
    );
  checkSide('Row 1 of the kernel', width, 'number');
  checkSide('The kernel', rows.length, 'row');
  return rows;
}

function splitRows(text: string): string[] {
  const lines = tidy(
    text
      // Strips what source code puts before the brackets, as in `kernel = np.array([`.
      .replace(/^\s*([a-z][\w .[\]]*=\s*)?([a-z][\w.]*(?=\(\s*\[))?/i, '')
      .replace(/[−–]/g, '-')
      .replace(/ *\/ */g, '/')
      .replace(/[[({|]/g, ' ')
      .split(/[\r\n]|[\])}][ \t]*,?/),
  );
  const pieces = lines.map((line) => tidy(line.split(';')));
  // Where the comma is the decimal point, spreadsheets export with semicolons between the cells of a line.
  const isSpreadsheetExport =
    lines.length > 1 && pieces.every((line) => line.length > 1 && line.every((piece) => !/\s|,.*,/.test(piece)));
  return isSpreadsheetExport ? pieces.map((line) => line.join(' ')) : pieces.flat();
}

/** Trims space and a trailing comma from each piece, and drops the empty ones. */
function tidy(pieces: string[]): string[] {
  return pieces.map((piece) => piece.trim().replace(/,$/, '').trim()).filter(Boolean);
}

/** A comma is a decimal point only in a row whose numbers are separated by space alone. */
function splitCells(row: string, location: string): string[] {
  const words = row.split(/\s+/);
  if (words.length > 1 && words.every((word) => /^[^,]+(,\d[^,]*)?$|^[^,]+,\d+\/[^,]+,\d+$/.test(word))) return words;
  const cells = row.split(',').map((cell) => cell.trim());
  const isAmbiguous = /\d,\d/.test(row) && (cells.length === 2 || /\d\s+[-+.\d]|\s,|,\s/.test(row));
  if (isAmbiguous) {
    throw new Error(
      `${location} is ambiguous: the commas in ${quote(row)} could part numbers or be decimal points. Put spaces between numbers, and write 0.5 for a half.`,
    );
  }
  if (cells.includes('')) throw new Error(`${location} has a comma with no number beside it. Type 0 there.`);
  return cells.flatMap((cell) => cell.split(/\s+/));
}

function readWeight(cell: string, location: string): number {
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(cell))
    throw new Error(
      `${location} is ambiguous: the comma in ${quote(cell)} could mark thousands. Use a point, or none.`,
    );
  const parts = cell.split('/').map((part) => parseNumber(part.replace(/(?<=[\d.])f$/, '')));
  const [numerator, denominator = 1] = parts;
  if (numerator === undefined || parts.length > 2 || parts.includes(undefined))
    throw new Error(`${location} has ${quote(cell)}, which is not a number.`);
  if (denominator === 0) throw new Error(`${location} has ${quote(cell)}, which divides by zero.`);
  const weight = numerator / denominator;
  if (!(Math.abs(weight) <= MAX_WEIGHT)) throw new Error(`${location} has ${quote(cell)}, which is too large.`);
  return weight;
}

function checkSide(subject: string, length: number, noun: string): void {
  const has = `${subject} has ${counted(length, noun)}`;
  if (length > LONGEST_SIDE) throw new Error(`${has}, and the most is ${LONGEST_SIDE}.`);
  if (length % 2 === 0) throw new Error(`${has}, so it has no middle. Use 1, 3, 5, 7 or 9.`);
}
