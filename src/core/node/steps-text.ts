// Reads the steps of a sequence as people type or paste them.
import { parseNumber, quote } from './params';

const MAX_STEPS = 1024;
/** Drum notation: x is a hit, and the others are rests. */
const PATTERN = /^[x._-]+$/i;

/** Returns the steps, or else a message for the user. */
export function parseSteps(text: string): number[] | string {
  const words = text
    .replace(/[−–]/g, '-')
    .replace(/ *\/ */g, '/')
    .split(/[\s;|()[\]{}]+/)
    .map((word) => word.replace(/^,|,$/g, ''))
    .filter(Boolean);
  const [only = ''] = words;
  if (words.length === 1 && /^[+-]?\d+,\d+$/.test(only))
    return `${quote(only)} could be one step or two. Put a space between steps, and write 0.5 for a half.`;

  const steps: number[] = [];
  for (const cell of words.flatMap(cellsOf)) {
    if (cell === '') return `Step ${steps.length + 1} is a comma with no number beside it. Type 0 there.`;
    const values = PATTERN.test(cell) ? [...cell].map((mark) => Number(/x/i.test(mark))) : [valueOf(cell)];
    if (!values.every(Number.isFinite))
      return `Step ${steps.length + 1} is ${quote(cell)}, which is not a number such as 0.5, 1/4 or 25%.`;
    steps.push(...values);
  }
  if (steps.length === 0) return 'There are no steps. Type some numbers, such as 1 0 0.5 0.';
  return steps.length > MAX_STEPS ? `There are ${steps.length} steps, and the most is ${MAX_STEPS}.` : steps;
}

/** A word's only comma, between digits, is a decimal point. Any other comma separates two steps. */
function cellsOf(word: string): string[] {
  return /^[^,.]*\d,\d[^,.]*$/.test(word) ? [word] : word.split(',');
}

function valueOf(cell: string): number {
  const [numerator = NaN, denominator = 1, ...more] = cell
    .replace(/%$/, '/100')
    .split('/')
    .map((part) => parseNumber(part) ?? NaN);
  return more.length > 0 ? NaN : numerator / denominator;
}
