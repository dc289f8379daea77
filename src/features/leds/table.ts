// A table of numbers as people save it: any delimiter, columns in any order, titles, comments and empty rows.
import Papa from 'papaparse';
import { Refusal } from '../../core/patch/refusal';
import { NumberReader, atLine, isNumber, quoted } from './cells';
import { MOST_LEDS } from './layouts/layout';

/** Room for an empty row after each LED, which some programs write, and for titles. */
const MOST_LINES = 2 * MOST_LEDS + 1000;
const LONGEST_LINE = 10_000;
/** The table must start within this many lines that are not empty. */
export const HEAD_LINES = 100;
/** Tried in order. The delimiters that cannot occur inside a number come first. */
export const DELIMITERS = ['\t', ';', '|', ',', ' '];
/** A spreadsheet's #N/A and #REF! are failed cells, not comments. A Markdown fence counts as a comment. */
export const COMMENT = /^(```|\/\/|#(?!N\/A|[A-Z/0]+[!?]))/;
const UNIT = /^[([]?([mc]?m|in|inch|inches|ft|px|units?)[)\]]?$/i;

export interface TableShape<Key extends string> {
  /** Each column's headings, in lower case and without spaces, punctuation or a unit in brackets. */
  readonly headings: Readonly<Record<Key, RegExp>>;
  /** A row is the header if it names all the required columns of an entry. The first such entry is used. */
  readonly headers: readonly { readonly required: readonly Key[]; readonly optional?: readonly Key[] }[];
  /** The column orders that a table with no header may have. Its number of columns picks one. */
  readonly headerless: readonly (readonly Key[])[];
  /** Columns that must hold whole numbers, from 0. */
  readonly whole: readonly Key[];
  /** A row in which only this column is filled is an empty row. */
  readonly label?: Key;
  /** The columns, as a message names them. */
  readonly expected: string;
}

export interface Table<Key extends string> {
  /** The line that each row stands on, counted from 1. */
  readonly lines: readonly number[];
  readonly columns: Partial<Record<Key, readonly number[]>>;
  readonly hasHeader: boolean;
  /** The header as it is written. */
  readonly header?: string;
  /** The headings of the columns that were not read. */
  readonly ignored: readonly string[];
}

interface TableStart<Key extends string> {
  readonly delimiter: string;
  /** How many lines come before the first row. */
  readonly skipped: number;
  readonly columnIndices: readonly (readonly [Key, number])[];
  readonly header?: readonly string[];
}

export function readTable<Key extends string>(text: string, name: string, shape: TableShape<Key>): Table<Key> {
  const source = linesOf(text, name);
  const start = findStart(source, name, shape);
  if (!start) return { lines: [], columns: {}, hasHeader: false, ignored: [] };
  const { delimiter, columnIndices, header } = start;
  const isRead = (column: number): boolean => columnIndices.some(([, at]) => at === column);
  const fields = columnIndices.map(([key, at]) => ({
    key,
    at,
    whole: shape.whole.includes(key),
    values: [] as number[],
  }));
  const expected = columnIndices.map(([key]) => key).join(', ');
  const width = header?.length ?? Math.max(...columnIndices.map(([, at]) => at + 1));
  const label = fields.find(({ key }) => key === shape.label);
  const numbers = new NumberReader();
  const lines: number[] = [];

  eachRow(source, name, start, (cells, line) => {
    if (label && countFilled(cells) === 1 && /^\d+$/.test(cells[label.at] ?? '')) return;
    if (COMMENT.test(cells[0] ?? '') && !fields.every(({ at }) => isNumber(cells[at] ?? ''))) return;
    if (header && fields.every(({ at }) => cells[at] === header[at])) return;
    if (header && lines.length === 0 && isUnitsRow(cells)) return;
    for (const { key, at, whole, values } of fields) {
      const cell = cells[at] ?? '';
      const value = numbers.read(cell, line, whole);
      if (!Number.isFinite(value)) {
        throw atLine(name, line, `expected ${expected} but found ${cell ? quoted(cell) : `nothing for ${key}`}`);
      }
      if (whole && !(Number.isSafeInteger(value) && value >= 0)) {
        throw atLine(name, line, `${key} must be a whole number from 0, not ${quoted(cell)}`);
      }
      values.push(value);
    }
    if (cells.some((cell, at) => cell && (header ? at >= width : !isRead(at)))) {
      const hint = delimiter === ',' ? '. If its commas are decimal, separate the columns with semicolons' : '';
      const columns = header ? `${width} columns` : `the ${fields.length} columns of line ${start.skipped + 1}`;
      throw atLine(name, line, `expected ${columns} but found ${countFilled(cells)}${hint}`);
    }
    if (lines.push(line) > MOST_LEDS) throw atLine(name, line, `the limit is ${MOST_LEDS.toLocaleString('en')} rows`);
  });
  numbers.checkAmbiguities(name, delimiter);

  const columns: Table<Key>['columns'] = {};
  for (const { key, values } of fields) columns[key] = values;
  return {
    lines,
    columns,
    hasHeader: !!header,
    header: header?.join(delimiter),
    ignored: header?.filter((cell, at) => cell && !isRead(at)) ?? [],
  };
}

/** Refuses an LED that is past the limit or is listed twice. */
export function checkIndices(indices: readonly number[], lines: readonly number[], name: string): void {
  const seen = new Map<number, number>();
  for (const [row, index] of indices.entries()) {
    const line = lines[row] ?? 0;
    if (index >= MOST_LEDS) {
      throw atLine(name, line, `LED ${index} is past the limit of ${MOST_LEDS.toLocaleString('en')} LEDs`);
    }
    if (seen.has(index)) throw atLine(name, line, `LED ${index} is already on line ${seen.get(index)}`);
    seen.set(index, line);
  }
}

export function linesOf(text: string, name: string): string[] {
  const lines = text.replace(/^\uFEFF/, '').split(/\r\n|\r|\n/, MOST_LINES + 1);
  if (lines.length > MOST_LINES) throw new Refusal(`${name} has more than ${MOST_LINES.toLocaleString('en')} lines.`);
  return lines.map((line, at) => {
    if (line.length > LONGEST_LINE) {
      throw atLine(name, at + 1, `a row of a table is at most ${LONGEST_LINE.toLocaleString('en')} characters long`);
    }
    // The lookbehind keeps the search for the closing brackets linear.
    return /^\s*([[({]|[\])}][\s,;]*$)/.test(line) ? line.replace(/^[\s[({]+|(?<![\s\])},;])[\s\])},;]+$/g, '') : line;
  });
}

function collapseSpaces(line: string, delimiter: string): string {
  return delimiter === ' ' ? line.trim().replace(/\s+/g, ' ') : line;
}

function trimCells(cells: string[]): string[] {
  const trimmed = cells.map((cell) => cell.trim().replace(/^(["'])(.*)\1$/, '$2'));
  while (trimmed.at(-1) === '') trimmed.pop();
  return trimmed;
}

function countFilled(cells: readonly string[]): number {
  return cells.filter(Boolean).length;
}

function isUnitsRow(cells: readonly string[]): boolean {
  return cells.some((cell) => UNIT.test(cell)) && !cells.some(isNumber);
}

export function cellsOf(line: string, delimiter: string): string[] {
  return trimCells(Papa.parse<string[]>(collapseSpaces(line, delimiter), { delimiter }).data[0] ?? []);
}

function eachRow(
  source: readonly string[],
  name: string,
  { delimiter, skipped }: TableStart<string>,
  visit: (cells: string[], line: number) => void,
): void {
  const body = source.slice(skipped).map((text) => collapseSpaces(text, delimiter));
  let line = skipped + 1;
  Papa.parse<string[]>(body.join('\n'), {
    delimiter,
    newline: '\n',
    step({ data, errors }) {
      if (errors.length > 0) throw atLine(name, line, 'a quotation mark is not closed, or has text after it');
      const cells = trimCells(data);
      if (cells.length > 0) visit(cells, line);
      line += data.join('').split('\n').length;
    },
  });
}

/** Finds the header or, if numbers come first, the first row. Returns undefined if all is blank or comment. */
function findStart<Key extends string>(
  source: string[],
  name: string,
  shape: TableShape<Key>,
): TableStart<Key> | undefined {
  const head: { text: string; line: number }[] = [];
  for (let at = 0; at < source.length && head.length < HEAD_LINES; at++) {
    const text = source[at] ?? '';
    if (/[^\s,;|"]/.test(text)) head.push({ text, line: at + 1 });
  }
  for (const [at, { text, line }] of head.entries()) {
    for (const delimiter of DELIMITERS) {
      const header = cellsOf(text, delimiter);
      const below = cellsOf(head[at + 1]?.text ?? '', delimiter);
      // NumPy writes its header as a comment.
      if (delimiter === ' ' && header[0] === '#' && below.length < header.length) header.shift();
      // A title or a comment may speak of x and y too.
      const prose = delimiter === ' ' || COMMENT.test(text);
      if (prose && at + 1 < head.length && (below.length !== header.length || !below.some(isNumber))) continue;
      const columnIndices = matchHeader(header, shape, name, line);
      if (columnIndices) return { delimiter, skipped: line, columnIndices, header };
    }
    if (COMMENT.test(text.trim())) continue;
    const delimiter = DELIMITERS.find((candidate) => {
      const cells = cellsOf(text, candidate).filter(Boolean);
      // `1,5 200,5` is two numbers with decimal commas, and not the three numbers 1, 5 200 and 5.
      return cells.length > 1 && cells.every((cell) => isNumber(cell) && !(candidate === ',' && cell.includes(' ')));
    });
    if (delimiter) return headerlessStart(head.slice(0, at + 1), delimiter, name, shape);
  }
  const first = head.find(({ text }) => !COMMENT.test(text.trim()));
  if (first) throw atLine(name, first.line, `expected ${shape.expected} but found ${quoted(first.text.trim())}`);
  return undefined;
}

function matchHeader<Key extends string>(
  header: readonly string[],
  { headings, headers }: TableShape<Key>,
  name: string,
  line: number,
): [Key, number][] | undefined {
  const words = header.map(headingOf);
  const columnsNamed = (key: Key): number[] => words.flatMap((word, at) => (headings[key].test(word) ? [at] : []));
  const match = headers.find(({ required }) => required.every((key) => columnsNamed(key).length > 0));
  if (!match) return undefined;
  return [...match.required, ...(match.optional ?? [])]
    .flatMap((key): [Key, number][] => {
      const [first, second] = columnsNamed(key);
      if (first !== undefined && second !== undefined) {
        const both = `${quoted(header[first] ?? '')} and ${quoted(header[second] ?? '')}`;
        throw atLine(name, line, `both ${both} could be the ${key} column. Rename one`);
      }
      return first === undefined ? [] : [[key, first]];
    })
    .toSorted((a, b) => a[1] - b[1]);
}

/** `head` ends with the first row that is all numbers. A line above it may be a title, but a malformed row throws. */
function headerlessStart<Key extends string>(
  head: readonly { text: string; line: number }[],
  delimiter: string,
  name: string,
  { headerless, expected }: TableShape<Key>,
): TableStart<Key> {
  const rows = head
    .filter(({ text }) => !COMMENT.test(text.trim()))
    .map(({ text, line }) => ({ text, line, cells: cellsOf(text, delimiter) }));
  const { cells: first = [], line: firstLine = 1 } = rows.pop() ?? {};
  const used = first.flatMap((cell, at) => (cell ? [at] : []));
  const keys = headerless.find(({ length }) => length === used.length);
  for (const { text, line, cells } of rows) {
    const numbers = cells.filter(isNumber).length;
    if (countFilled(cells) !== used.length && 2 * numbers <= countFilled(cells)) continue;
    if (numbers === 0) throw atLine(name, line, `expected a header that names ${expected} but found ${quoted(text)}`);
    const badCell = cells.find((cell) => cell && !isNumber(cell)) ?? text;
    throw atLine(name, line, `expected ${keys?.join(', ') ?? expected} but found ${quoted(badCell)}`);
  }
  if (!keys) {
    throw atLine(name, firstLine, `found ${used.length} columns and no header. Add a header that names ${expected}`);
  }
  return { delimiter, skipped: firstLine - 1, columnIndices: keys.map((key, at) => [key, used[at] ?? 0]) };
}

/** A heading in lower case, without spaces, punctuation or a unit in brackets. */
export function headingOf(cell: string): string {
  return cell === '#' ? cell : cell.toLowerCase().replace(/[([].*|[^\p{L}\d]/gu, '');
}
