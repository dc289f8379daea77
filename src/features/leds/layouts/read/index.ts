// Reads a layout file of any format. The content tells the format, and the name is only for messages.
import { decodeText } from '../../../../core/patch/decode-text';
import { Refusal } from '../../../../core/patch/refusal';
import { boxOf } from './axes';
import { readCsv } from './csv';
import { checkSize, checkSlots, type LayoutFile, type LayoutReading } from './file';
import { isRecord, parseJson, skipBlanks, scriptRefusal } from './json';
import { isObj, readObj } from './obj';
import { readPly } from './ply';
import { readPoints } from './points';
import { readLedmap } from './wled';
import { readXlights } from './xlights';

export { MOST_LAYOUT_BYTES, checkSize, type LayoutFile } from './file';
export { upright } from './upright';

const SCRIPT =
  /^(\(?\s*function\b[\w\s]*\(|(var|let|const)\s+\w+\s*[=;,]|export\s+(var|function|default)\b|[(\w\s,)]+=>)/;

export function readLayout(bytes: Uint8Array, name: string): LayoutFile {
  checkSize(bytes.length, name);
  const reading = readAny(bytes, name);
  const leds = reading.leds.toSorted((a, b) => a.index - b.index);
  const slots = (leds.at(-1)?.index ?? -1) + 1;
  if (slots === 0) throw new Refusal(`${name} has no LEDs in it.`);
  checkSlots(slots, name);
  if (!boxOf(leds).size.every(Number.isFinite)) throw new Refusal(`${name} has LEDs too far apart to measure.`);
  return { ...reading, leds, count: leds.length, slots };
}

function readAny(bytes: Uint8Array, name: string): LayoutReading {
  if (/^ply[ \t]*[\r\n]/i.test(new TextDecoder().decode(bytes.subarray(0, 16)))) return readPly(bytes, name);
  const text = decodeText(bytes);
  if (text.trim() === '') throw new Refusal(`${name} is empty.`);
  if (text.includes('\0')) {
    const fix = text.startsWith('PK') ? 'Unzip it or, if it is a spreadsheet, save it as CSV' : 'Save it as UTF-8 CSV';
    throw new Refusal(`${name} is neither text nor a PLY file. ${fix}.`);
  }
  const start = skipBlanks(text, 0);
  const opening = text.slice(start, start + 200);
  if (/^<[?!a-z]/i.test(opening)) return readXlights(text, name);
  if (SCRIPT.test(opening)) throw scriptRefusal(name);
  if (isJson(text, start)) {
    const data = parseJson(text, name);
    return isRecord(data) ? readLedmap(data, name) : readPoints(data as unknown[], name);
  }
  return isObj(text) ? readObj(text, name) : readCsv(text, name);
}

/** A table's rows may be in brackets too, but those open on a number or a heading. */
function isJson(text: string, start: number): boolean {
  const inside = skipBlanks(text, start + 1);
  const first = text.slice(inside, inside + 200);
  if (text[start] === '[') return /^([[\]{]|null|$)/.test(first);
  return text[start] === '{' && /^(["'}]|\w+\s*:|$)/.test(first);
}
