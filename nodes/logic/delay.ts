import { STEP_SECONDS, defineProcess, number, output, reset, time, trigger, type Notice } from '../../src/core/node';

const LONGEST_SECONDS = 60;
const MOST_VALUES = Math.round(LONGEST_SECONDS / STEP_SECONDS) + 1;
const MOST_EVENTS = 100_000;
const OVERFLOW_NOTICE: Notice = {
  severity: 'warning',
  message: 'More than 100,000 events are waiting, so the oldest fire early. Shorten the delay.',
};

interface DelayLine {
  /** The delay line's own clock, which never runs backwards. */
  seconds: number;
  time?: number;
  values: { at: number; value: number }[];
  batches: { at: number; events: readonly number[] }[];
  waiting: number;
  overflowedAt: number;
}

export default defineProcess({
  doc: 'Gives triggers and a number again, a while later. A loop may pass through it, and takes one step more.',
  aliases: ['wait', 'later', 'pipe', 'postpone', 'event delay', 'value delay'],
  inputs: {
    trigger: trigger('The events to delay. Many can be on their way at once, and it takes up to 100,000 in a step.', {
      socket: true,
    }),
    value: number('The number to delay.', { default: 0, rate: 'uniform', socket: true }),
    delay: number('How much later. A change also moves the events that are on their way.', {
      default: 0.5,
      unit: 's',
      min: 0,
      max: LONGEST_SECONDS,
      slider: [0, 5],
      rate: 'uniform',
    }),
    reset: reset('Forgets the past, and cancels the events that are on their way.'),
    time: time(),
  },
  outputs: {
    out: output('number', 'The number as it was, or the oldest that it has so far.', { early: true }),
    fired: output('event', 'The delayed events.', { early: true }),
  },
  create: () => {
    const emptyLine = (): DelayLine => ({ seconds: 0, values: [], batches: [], waiting: 0, overflowedAt: -Infinity });
    let line = emptyLine();
    return {
      step: ({ trigger: incoming, value, delay, time: now }) => {
        // A loop that merges its events with themselves would otherwise double them without end.
        const events = incoming.slice(0, MOST_EVENTS);
        const at = (line.seconds += Math.max(0, now - (line.time ?? now)));
        line.time = now;
        // Half a step is added so that the delay rounds to the nearest step.
        const due = at - delay + STEP_SECONDS / 2;
        if (line.values.at(-1)?.at === at) line.values.pop();
        if (line.values.push({ at, value }) > MOST_VALUES) line.values.shift();
        if (events.length > 0) line.batches.push({ at, events });
        line.waiting += events.length;
        const past = line.values.findLast((entry) => entry.at < due) ?? line.values[0];
        return { out: past?.value ?? value, fired: takeDueEvents(line, due) };
      },
      reset: () => void (line = emptyLine()),
      // The events that are on their way, as pairs of an age and a value.
      save: () => ({
        waiting: line.batches.flatMap(({ at, events }) => events.flatMap((event) => [line.seconds - at, event])),
      }),
      restore: ({ waiting }) => {
        const pairs: number[] = Array.isArray(waiting) ? waiting : [];
        line.batches = pairs.flatMap((age, at) =>
          at % 2 ? [] : { at: line.seconds - age, events: [pairs[at + 1] ?? 1] },
        );
        line.waiting = line.batches.length;
      },
      notice: () => (line.seconds - line.overflowedAt < 2 ? OVERFLOW_NOTICE : undefined),
    };
  },
});

/** Removes and returns the events from before `due`, and further old ones while more than `MOST_EVENTS` wait. */
function takeDueEvents(line: DelayLine, due: number): number[] {
  let taken = 0;
  for (const { at, events } of line.batches) {
    if (at >= due && line.waiting <= MOST_EVENTS) break;
    if (at >= due) line.overflowedAt = line.seconds;
    line.waiting -= events.length;
    taken++;
  }
  return line.batches.splice(0, taken).flatMap(({ events }) => events);
}
