// The list of parts and their places that a circuit board's designer exports, as KiCad and JLC write it.
import { listed } from '../../../../core/files/kind';
import { naturalOrder } from '../../../../core/files/open';
import { Refusal } from '../../../../core/patch/refusal';
import { NumberReader, quoted, atLine } from '../../cells';
import { headingOf, linesOf, HEAD_LINES, COMMENT, cellsOf, DELIMITERS } from '../../table';
import type { Led, LayoutReading } from './file';

const HEADINGS = {
  designator: /^(ref|reference|refdes|designator)$/,
  x: /^(pos|mid|cent(er|re))?x(mm|mil)?$/,
  y: /^(pos|mid|cent(er|re))?y(mm|mil)?$/,
  side: /^(side|layer)$/,
  description: /^(val|value|package|footprint|comment|device|description|name)$/,
};

interface BoardPart {
  designator: string;
  description: string;
  cells: readonly string[];
  line: number;
}

/** The first of these that any part passes picks the LEDs, so that a power light or a diode is left out if possible. */
const LED_TESTS: readonly ((part: BoardPart) => boolean)[] = [
  ({ description }) =>
    /ws28\d\d[a-z]|ws2812|sk[69]8\d\d|apa10\d|hd10[78]|neopixel|dotstar|xl-?\d{4}rgb/i.test(description),
  ({ designator, description }) => /^LED/i.test(designator) || /(^|[^a-z])LED/i.test(description),
  ({ designator }) => /^D\d/i.test(designator),
];

/** Returns nothing if the text has no such header. */
export function readPlacement(text: string, name: string): LayoutReading | undefined {
  if (!/\b(ref|reference|refdes|designator)\b/i.test(text.slice(0, 100_000))) return undefined;
  const lines = linesOf(text, name);
  for (const [at, line] of lines.slice(0, HEAD_LINES).entries()) {
    for (const delimiter of DELIMITERS) {
      // KiCad's plain text has its header in a comment.
      const header = cellsOf(line.replace(/^#\s*/, ''), delimiter).map(headingOf);
      const isHeader = [HEADINGS.designator, HEADINGS.x, HEADINGS.y].every((heading) =>
        header.some((word) => heading.test(word)),
      );
      if (isHeader) return readParts(lines, at, delimiter, header, name);
    }
  }
  return undefined;
}

function readParts(
  lines: readonly string[],
  headerAt: number,
  delimiter: string,
  header: readonly string[],
  name: string,
): LayoutReading | undefined {
  const under = (heading: RegExp, cells: readonly string[]): string[] =>
    header.flatMap((word, at) => (heading.test(word) ? (cells[at] ?? '') : []));
  const parts = lines.flatMap((line, at): BoardPart | never[] => {
    const cells = at > headerAt && !COMMENT.test(line.trim()) ? cellsOf(line, delimiter) : [];
    const [designator = ''] = under(HEADINGS.designator, cells);
    if (!designator || HEADINGS.designator.test(headingOf(designator))) return [];
    return { designator, description: under(HEADINGS.description, cells).join(' '), cells, line: at + 1 };
  });
  const isLed = LED_TESTS.find((test) => parts.some(test));
  // A plain table may have a column of references too.
  if (!isLed && !header.some((word) => HEADINGS.side.test(word) || /^(rot|package|footprint)/.test(word)))
    return undefined;
  if (!isLed)
    throw new Refusal(
      `${name} lists the parts of a circuit board, and none is an LED by its value or by a name such as D1 or LED1.`,
    );
  const chosen = parts.filter(isLed).toSorted((a, b) => naturalOrder(a.designator, b.designator));
  const numbers = new NumberReader();
  const leds = chosen.map(({ cells, line, designator }, index): Led => {
    if (designator === chosen[index - 1]?.designator) throw atLine(name, line, `${quoted(designator)} is listed twice`);
    const coordinate = (heading: RegExp): number => {
      const [cell = ''] = under(heading, cells);
      const value = numbers.read(cell.replace(/ ?(mm|mil|in)$/i, ''), line, false);
      if (!Number.isFinite(value))
        throw atLine(name, line, `expected the position of ${quoted(designator)} but found ${quoted(cell)}`);
      return value;
    };
    if (delimiter === ',' && cells.length > header.length)
      throw atLine(name, line, `expected ${header.length} columns but found ${cells.length}`);
    return { index, position: [coordinate(HEADINGS.x), coordinate(HEADINGS.y), 0] };
  });
  numbers.checkAmbiguities(name, delimiter);
  const others = parts.flatMap((part) => (isLed(part) ? [] : part.designator));
  const onBottom = chosen.filter(({ cells }) => /^b/i.test(under(HEADINGS.side, cells)[0] ?? '')).length;
  const notes = [
    ...(others.length > 0 ? [`Parts left out, as they are not LEDs: ${listed(others)}.`] : []),
    ...(onBottom > 0
      ? ['LEDs on the bottom of the board are placed as the file gives them, which may be mirrored.']
      : []),
  ];
  return { format: 'placement', leds, up: 'y', notes };
}
