// Opening hours as people write them on a door: "Tue-Fri 10:00-18:00", one rule a line.
import { quote } from '../../core/node/params';

/** Minutes from the start of Monday. A span that runs past Sunday's midnight has a `to` beyond the week's length. */
export type Span = readonly [from: number, to: number];

const DAY_MINUTES = 24 * 60;
const DAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const GROUPS: Record<string, string> = {
  daily: 'mon-sun',
  everyday: 'mon-sun',
  weekdays: 'mon-fri',
  weekends: 'sat-sun',
  weekend: 'sat-sun',
};
const TIME = String.raw`(\d{1,2})(?:[:.h](\d\d))? ?(am|pm|h)?`;
const RANGE = new RegExp(`^${TIME}-${TIME}$`);

/** A later line replaces what earlier lines said of the same days. Throws an error with a message for the user. */
export function readHours(text: string): Span[] {
  const week = new Map<number, Span[]>();
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const refuse = (cause: string): never => {
      throw new Error(`Line ${index + 1}: ${cause}. Write it like "Tue-Fri 10:00-18:00".`);
    };
    for (const rule of written.replace(/#.*/s, '').split(';')) {
      const line = rule
        .toLowerCase()
        .replace(/\s+/g, ' ')
        .trim()
        .replace(/ ?[-–—] ?| to /g, '-')
        .replace('every day', 'daily');
      if (!line) continue;
      const timesAt = line.search(/\d|closed/);
      if (timesAt < 0) refuse(`${quote(rule.trim())} has no times`);
      const ranges = line.slice(timesAt) === 'closed' ? [] : line.slice(timesAt).split(/ ?(?:,|&|and) ?/);
      const times = ranges.map(
        (range) => minutesOf(range) ?? refuse(`${quote(range)} is not a span of time, or could be morning or evening`),
      );
      for (const day of daysOf(line.slice(0, timesAt), refuse))
        week.set(
          day,
          times.map(([from, to]) => [day * DAY_MINUTES + from, day * DAY_MINUTES + to]),
        );
    }
  }
  return [...week.values()].flat();
}

function daysOf(text: string, refuse: (cause: string) => never): number[] {
  const words = text
    .replaceAll('.', '')
    .split(/[\s,&:]+/)
    .filter((word) => word && word !== 'and');
  return (words.length > 0 ? words : ['daily']).flatMap((word) => {
    const [first = 0, last = first] = (Object.hasOwn(GROUPS, word) ? (GROUPS[word] as string) : word)
      .split('-')
      .map((name) => {
        const day = name.length < 2 ? -1 : DAYS.findIndex((fullName) => `${fullName}s`.startsWith(name));
        return day < 0 ? refuse(`${quote(name)} is not a day`) : day;
      });
    return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, offset) => (first + offset) % 7);
  });
}

function minutesOf(range: string): Span | undefined {
  const parts = RANGE.exec(range);
  if (!parts) return undefined;
  const [from, to] = [1, 4].map((at) => {
    const hour = Number(parts[at]);
    const minute = Number(parts[at + 1] ?? 0);
    const meridiem = parts[at + 2]?.replace('h', '');
    const minutes = 60 * (meridiem ? (hour % 12) + (meridiem === 'pm' ? 12 : 0) : hour) + minute;
    return minute > 59 || minutes > DAY_MINUTES || (meridiem && hour > 12) ? NaN : minutes;
  }) as [number, number];
  const end = to > from ? to : to + DAY_MINUTES;
  // "10-6", "9-9", "9am-5" and "2-5pm" are refused: people mean the afternoon, but read literally they span the night.
  const isUnambiguous = (at: number): boolean => Boolean(parts[at + 2]) || /^0|1[3-9]|2\d/.test(parts[at] ?? '');
  const ambiguous =
    parts[3] || parts[6]
      ? !(isUnambiguous(1) && isUnambiguous(4)) && end - from >= 12 * 60
      : to <= from && from < 13 * 60 && !isUnambiguous(4);
  return Number.isNaN(from + to) || ambiguous ? undefined : [from, end];
}

export function isOpen(spans: readonly Span[], minute: number): boolean {
  return spans.some(([from, to]) => [minute, minute + 7 * DAY_MINUTES].some((at) => at >= from && at < to));
}
