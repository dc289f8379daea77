// Numbers as people write them in the cells of a table.
import { Refusal } from '../../core/patch/refusal';

const PLAIN = /^[-+]?(\d+([.,]\d*)?|\.\d+)(e[-+]?\d+)?$/i;
/** Thousands that cannot be taken for decimals: 1,234.5 and 1.234,5 and 1 234 and 1,234,567. */
const GROUPED = /^([-+]?[1-9]\d{0,2}([.,'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)([.,])(\d+))?$/;
/** 1,234 is a little over one, or a little over a thousand. */
const TWO_WAYS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const LONGEST_QUOTE = 40;

export function quoted(text: string): string {
  return `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`;
}

export function atLine(name: string, line: number, cause: string): Refusal {
  return new Refusal(`${name} line ${line}: ${cause}.`);
}

function spelled(cell: string): { value: number; mark?: string } {
  const text = cell.replace('−', '-');
  if (PLAIN.test(text)) return { value: Number(text.replace(',', '.')), mark: /[.,]/.exec(text)?.[0] };
  const [, whole, , mark, fraction = '0'] = GROUPED.exec(text) ?? [];
  return { value: whole ? Number(`${whole.replace(/[^-\d]/g, '')}.${fraction}`) : NaN, mark };
}

export function isNumber(cell: string): boolean {
  return Number.isFinite(spelled(cell).value);
}

/** Reads the numbers of one table. A lone mark is taken for a decimal one, and `confirm` checks that it was. */
export class Numbers {
  /** The marks that some number has shown to be decimal. */
  readonly #shown = new Set<string>();
  readonly #doubts = new Map<string, { cell: string; line: number; whole: boolean }>();

  /** Where a `whole` number is wanted, 1,200 can only be thousands. */
  read(cell: string, line: number, whole: boolean): number {
    const { value, mark } = spelled(cell);
    if (!mark) return value;
    if (!TWO_WAYS.test(cell.replace('−', '-'))) this.#shown.add(mark);
    else if (whole && !Number.isInteger(value) && !this.#shown.has(mark)) return Number(cell.replace(mark, ''));
    else if (!this.#doubts.has(mark) || (whole && !this.#doubts.get(mark)?.whole)) {
      this.#doubts.set(mark, { cell, line, whole });
    }
    return value;
  }

  confirm(name: string, delimiter: string): void {
    for (const [mark, { cell, line, whole }] of this.#doubts) {
      const customary = !whole && this.#doubts.size === 1 && (mark === '.' || delimiter === ';');
      if (this.#shown.size === 0 ? customary : this.#shown.size === 1 && this.#shown.has(mark)) continue;
      const readings = `${spelled(cell).value} or ${cell.replace(mark, '')}`;
      const fix = 'Save the table with decimal points and no thousands separators';
      throw atLine(name, line, `${quoted(cell)} could be ${readings}. ${fix}`);
    }
  }
}
