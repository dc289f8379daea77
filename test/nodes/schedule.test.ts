import { expect, test } from 'vitest';
import { isOpen, readHours } from '../../src/features/schedule/opening-hours';
import { rig, watch } from '../support/rig';

const at = (day, hour, minute = 0) => (day * 24 + hour) * 60 + minute;

test.each([
  'Tue-Fri 10:00-18:30',
  'TUESDAY – FRIDAY: 10.00 – 18.30',
  '\n# Winter\r\ntues to fri 10am-6:30pm\n\n',
  'Tue, Wed, Thurs. and Fri\t10h-18h30',
  'Weekdays 10-18:30; Mondays closed',
])('%j is read as Tuesday to Friday, from ten until half past six', (text) => {
  expect(readHours(text)).toEqual([1, 2, 3, 4].map((day) => [at(day, 10), at(day, 18, 30)]));
});

test.each([
  ['8pm-2', 20, 26],
  ['9-5pm', 9, 17],
  ['8am-23:00', 8, 23],
  ['09:00-09:00', 9, 33],
  ['0-24', 0, 24],
])('%j leaves no doubt', (hours, from, to) => {
  expect(readHours(`Mon ${hours}`)).toEqual([[at(0, from), at(0, to)]]);
});

test('hours run past midnight, and past the end of the week', () => {
  const spans = readHours('Sat-Sun 12:00-14:00, 20:00-02:00');
  const open = [at(0, 1, 59), at(0, 2), at(5, 1), at(5, 13), at(5, 15), at(6, 1)].map((minute) =>
    isOpen(spans, minute),
  );
  expect(open).toEqual([true, false, false, true, false, true]);
});

test.each([
  ['Daily 10-18\nMon 10-6', /Line 2: "10-6".*morning or evening/],
  ...['2-5pm', '9am-5', '8pm-11', '9-9'].map((hours) => [`Mon ${hours}`, /morning or evening/]),
  ['Mon 10:00-25:00', /not a span/],
  ['Funday 10-18', /"funday" is not a day/],
  ['Mon', /has no times/],
])('%j is refused', (text, message) => {
  expect(() => readHours(text)).toThrow(message);
  const { scheduler } = rig({ door: { type: 'control/schedule', params: { hours: text } } });
  expect(scheduler.diagnostics).toMatchObject([{ node: 'door', message }]);
});

test('it starts as the clock says, fades at closing time, and keeps its hours through a slip', () => {
  let minute = at(2, 17, 59);
  const nodes = { door: { type: 'control/schedule', params: { fade: 1 } } };
  const { run, set, scheduler } = watch(nodes, 'door.level', 'number', { devices: { minuteOfWeek: () => minute } });
  expect([run(), scheduler.result('door.opened')]).toEqual([[1], [1]]);
  set('door', { hours: 'oops' });
  minute++;
  run();
  expect(scheduler.result('door.closed')).toEqual([1]);
  expect([run(29).at(-1), run(40).at(-1)]).toEqual([expect.closeTo(0.5), 0]);
});
