// Opening hours as people write them on a door: "Tue-Fri 10:00-18:00", one rule a line.
import { quote } from '../../core/node/params';

/** Minutes from the start of Monday. One that runs past Sunday's midnight ends after a whole week. */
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

/** A later line replaces what earlier ones said of its days. It throws a message for the user. */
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
      const cut = line.search(/\d|closed/);
      if (cut < 0) refuse(`${quote(rule.trim())} has no times`);
      const ranges = line.slice(cut) === 'closed' ? [] : line.slice(cut).split(/ ?(?:,|&|and) ?/);
      const times = ranges.map(
        (range) => minutesOf(range) ?? refuse(`${quote(range)} is not a span of time, or could be morning or evening`),
      );
      for (const day of daysOf(line.slice(0, cut), refuse))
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
        const day = name.length < 2 ? -1 : DAYS.findIndex((whole) => `${whole}s`.startsWith(name));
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
    const half = parts[at + 2]?.replace('h', '');
    const minutes = 60 * (half ? (hour % 12) + (half === 'pm' ? 12 : 0) : hour) + minute;
    return minute > 59 || minutes > DAY_MINUTES || (half && hour > 12) ? NaN : minutes;
  }) as [number, number];
  const end = to > from ? to : to + DAY_MINUTES;
  // "10-6", "9-9", "9am-5" and "2-5pm" mean the afternoon to most, and the night to a clock.
  const isSure = (at: number): boolean => Boolean(parts[at + 2]) || /^0|1[3-9]|2\d/.test(parts[at] ?? '');
  const doubtful =
    parts[3] || parts[6]
      ? !(isSure(1) && isSure(4)) && end - from >= 12 * 60
      : to <= from && from < 13 * 60 && !isSure(4);
  return Number.isNaN(from + to) || doubtful ? undefined : [from, end];
}

export function isOpen(spans: readonly Span[], minute: number): boolean {
  return spans.some(([from, to]) => [minute, minute + 7 * DAY_MINUTES].some((at) => at >= from && at < to));
}
