// Numbers as people write them in the cells of a table.
import { Refusal } from '../../core/patch/refusal';

const PLAIN = /^[-+]?(\d+([.,]\d*)?|\.\d+)(e[-+]?\d+)?$/i;
/** Thousands that cannot be taken for decimals: 1,234.5 and 1.234,5 and 1 234 and 1,234,567. */
const GROUPED = /^([-+]?[1-9]\d{0,2}([.,'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)([.,])(\d+))?$/;
/** Such as 1,234, where the mark could be a decimal mark or a thousands separator. */
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const LONGEST_QUOTE = 40;

export function quoted(text: string): string {
  return `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`;
}

export function atLine(name: string, line: number, cause: string): Refusal {
  return new Refusal(`${name} line ${line}: ${cause}.`);
}

/** `mark` is the decimal mark that the cell uses, if any. `value` is NaN if the cell is not a number. */
function parseCell(cell: string): { value: number; mark?: string } {
  const text = cell.replace('−', '-');
  if (PLAIN.test(text)) return { value: Number(text.replace(',', '.')), mark: /[.,]/.exec(text)?.[0] };
  const [, whole, , mark, fraction = '0'] = GROUPED.exec(text) ?? [];
  return { value: whole ? Number(`${whole.replace(/[^-\d]/g, '')}.${fraction}`) : NaN, mark };
}

export function isNumber(cell: string): boolean {
  return Number.isFinite(parseCell(cell).value);
}

/**
 * Reads the numbers of one table. A lone point or comma is taken for a decimal mark, and `checkAmbiguities` throws if
 * the rest of the table does not bear that out.
 */
export class NumberReader {
  /** The marks that some unambiguous number has used as its decimal mark. */
  readonly #decimalMarks = new Set<string>();
  readonly #ambiguousCells = new Map<string, { cell: string; line: number; whole: boolean }>();

  /** Where a `whole` number is wanted, 1,200 can only be thousands. */
  read(cell: string, line: number, whole: boolean): number {
    const { value, mark } = parseCell(cell);
    if (!mark) return value;
    if (!AMBIGUOUS.test(cell.replace('−', '-'))) this.#decimalMarks.add(mark);
    else if (whole && !Number.isInteger(value) && !this.#decimalMarks.has(mark)) return Number(cell.replace(mark, ''));
    else if (!this.#ambiguousCells.has(mark) || (whole && !this.#ambiguousCells.get(mark)?.whole)) {
      this.#ambiguousCells.set(mark, { cell, line, whole });
    }
    return value;
  }

  checkAmbiguities(name: string, delimiter: string): void {
    for (const [mark, { cell, line, whole }] of this.#ambiguousCells) {
      const customary = !whole && this.#ambiguousCells.size === 1 && (mark === '.' || delimiter === ';');
      if (this.#decimalMarks.size === 0 ? customary : this.#decimalMarks.size === 1 && this.#decimalMarks.has(mark))
        continue;
      const readings = `${parseCell(cell).value} or ${cell.replace(mark, '')}`;
      const fix = 'Save the table with decimal points and no thousands separators';
      throw atLine(name, line, `${quoted(cell)} could be ${readings}. ${fix}`);
    }
  }
}
