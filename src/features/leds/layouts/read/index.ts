// Reads a layout file of any format. The content tells the format, and the name is only for messages.
import { decodeText } from '../../../../core/patch/decode-text';
import { Refusal } from '../../../../core/patch/refusal';
import { boxOf } from './axes';
import { readCsv } from './csv';
import { checkSize, checkSlots, type LayoutFile, type LayoutReading } from './file';
import { FOREIGN_FILES } from './foreign';
import { readGrid, countsUp } from './grid';
import { isRecord, parseJson, skipBlanks, scriptRefusal } from './json';
import { isObj, readObj } from './obj';
import { readObject } from './objects';
import type { LayoutOptions } from './options';
import { readPlacement } from './placement';
import { readPly } from './ply';
import { readPoints } from './points';
import { readXlights } from './xlights/show';

export { MOST_LAYOUT_BYTES, checkSize, type LayoutFile } from './file';
export { upright } from './upright';

const SCRIPT =
  /^(\(?\s*function\b[\w\s]*\(|(var|let|const)\s+\w+\s*[=;,]|export\s+(var|function|default)\b|[(\w\s,)]+=>)/;

/** A table that could be a grid of indices or a list of coordinates. */
export class AmbiguousTable extends Refusal {
  readonly question: string;

  constructor(question: string) {
    super(`${question} Set its Reading to grid or to coordinates.`);
    this.question = question;
  }
}

export function readLayout(bytes: Uint8Array, name: string, options: LayoutOptions = {}): LayoutFile {
  checkSize(bytes.length, name);
  const reading = readAny(bytes, name, options);
  const leds = reading.leds.toSorted((a, b) => a.index - b.index);
  const slots = (leds.at(-1)?.index ?? -1) + 1;
  if (slots === 0) throw new Refusal(`${name} has no LEDs in it.`);
  checkSlots(slots, name);
  if (!boxOf(leds).size.every(Number.isFinite)) throw new Refusal(`${name} has LEDs too far apart to measure.`);
  return { ...reading, leds, count: leds.length, slots };
}

function readAny(bytes: Uint8Array, name: string, options: LayoutOptions): LayoutReading {
  if (/^ply[ \t]*[\r\n]/i.test(new TextDecoder().decode(bytes.subarray(0, 16)))) return readPly(bytes, name);
  const text = decodeText(bytes);
  if (text.trim() === '') throw new Refusal(`${name} is empty.`);
  if (text.includes('\0')) throw new Refusal(`${name} is neither text nor a PLY file, so it is not a layout.`);
  const foreign = options.reading !== 'legacy' && FOREIGN_FILES.find(({ matches }) => matches(text));
  if (foreign) throw new Refusal(`${name} is ${foreign.noun}. ${foreign.advice}`);
  const start = skipBlanks(text, 0);
  const opening = text.slice(start, start + 200);
  if (/^<[?!a-z]/i.test(opening)) return readXlights(text, name, options);
  if (SCRIPT.test(opening)) throw scriptRefusal(name);
  if (isJson(text, start)) {
    const data = parseJson(text, name);
    return isRecord(data) ? readObject(data, name) : readPoints(data as unknown[], name);
  }
  return isObj(text) ? readObj(text, name) : readSheet(text, name, options);
}

function readSheet(text: string, name: string, { reading = 'auto' }: LayoutOptions): LayoutReading {
  const asCoordinates = (): LayoutReading | undefined => {
    try {
      return readCsv(text, name, reading === 'legacy');
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  };
  if (reading === 'coordinates') return readCsv(text, name);
  const legacy = reading === 'legacy' && asCoordinates();
  const special = legacy || readPlacement(text, name) || readGrid(text, name, reading === 'grid');
  if (!special) return readCsv(text, name);
  const table = special.format === 'grid' && reading !== 'grid' && asCoordinates();
  if (!table) return special;
  // One row, or two that count straight up, are far more often a first try at coordinates than a panel.
  if (table.leds.length < (countsUp(special.leds.map(({ index }) => index)) ? 3 : 2)) return table;
  throw new AmbiguousTable(
    `${name} could be a grid of ${special.leds.length} LEDs by their indices, or the coordinates of ${table.leds.length}.`,
  );
}

/** A table's rows may be in brackets too, but those open on a number or a heading. */
function isJson(text: string, start: number): boolean {
  const inside = skipBlanks(text, start + 1);
  const first = text.slice(inside, inside + 200);
  if (text[start] === '[') return /^([[\]{]|null|$)/.test(first);
  return text[start] === '{' && /^(["'}]|\w+\s*:|$)/.test(first);
}
