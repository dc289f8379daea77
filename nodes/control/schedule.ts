import { STEP_SECONDS, clamp, defineValue, number, output, text } from '../../src/core/node';
import { isOpen, readHours, type Span } from '../../src/features/schedule/opening-hours';

function spansOrError(hours: string): Span[] | string {
  try {
    return readHours(hours);
  } catch (error) {
    return (error as Error).message;
  }
}

export default defineValue({
  doc: 'Keeps opening hours by this machine’s clock. Wire its level to a brightness, and the piece sleeps at night.',
  aliases: ['opening hours', 'calendar', 'time of day', 'timetable', 'installation', 'sleep'],
  inputs: {
    hours: text('One rule a line, such as "Tue-Fri 10:00-18:00", "Sat 8pm-2am" or "Mon closed". Later lines win.', {
      default: 'Daily 10:00-18:00',
      multiline: true,
      commitsOnFinish: true,
    }),
    fade: number('How long its level takes to rise and to fall.', { default: 5, min: 0, slider: [0, 60], unit: 's' }),
  },
  outputs: {
    level: output('number', 'From 0 while it is closed to 1 while it is open.'),
    open: output('boolean', 'Whether it is open now.'),
    opened: output('event', 'At opening time, and when the patch starts while it is open.'),
    closed: output('event', 'At closing time, and when the patch starts while it is closed.'),
  },
  check: ({ hours }) => {
    const spans = spansOrError(hours);
    return typeof spans === 'string' ? spans : undefined;
  },
  state: () => ({
    hours: '',
    spans: undefined as Span[] | undefined,
    open: undefined as boolean | undefined,
    level: 1,
  }),
  value: ({ hours, fade }, state, { devices }) => {
    const spans = hours === state.hours ? undefined : spansOrError(hours);
    // Text that does not parse keeps the last valid hours. With no valid hours, or no clock, the schedule is open.
    if (spans) {
      state.hours = hours;
      state.spans = typeof spans === 'string' ? state.spans : spans;
    }
    const minute = devices.minuteOfWeek?.();
    const wasOpen = state.open;
    const open = !state.spans || minute === undefined || isOpen(state.spans, minute);
    state.level =
      wasOpen === undefined ? Number(open) : clamp(state.level + ((open ? 1 : -1) * STEP_SECONDS) / fade, 0, 1);
    state.open = open;
    return {
      level: state.level,
      open,
      opened: open && wasOpen !== true ? [1] : [],
      closed: !open && wasOpen !== false ? [1] : [],
    };
  },
});
