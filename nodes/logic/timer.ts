import { choice, defineValue, number, output, time, toggle, trigger } from '../../src/core/node';

/** Sums of 1/60 s are inexact. This tolerance keeps an end from being detected a step late. */
const ROUNDING = 1e-9;
/** Caps the events of one step, since a wired time can jump by any amount. */
const MOST_LAPS = 10_000;

interface TimerState {
  progress: number;
  /** 1, or -1 on the way back from a bounce. */
  heading: number;
  /** Whether the timer has been started and not stopped. */
  on: boolean;
  /** Whether the timer has set off and has not come to rest at an end. Pausing leaves this true. */
  underWay: boolean;
  time?: number;
}

export default defineValue({
  doc: 'Runs for a set time, once, in a loop or to and fro. It can be paused and reversed on the way.',
  aliases: ['countdown', 'ramp', 'line', 'metro', 'interval', 'timeline'],
  inputs: {
    start: trigger('Starts it from the beginning or, in reverse, from the end.', { socket: true }),
    stop: trigger('Returns it to the beginning, where it waits for a start.'),
    duration: number('How long one run takes.', {
      default: 4,
      unit: 's',
      min: 0.001,
      slider: [0.1, 120],
      curve: 'log',
    }),
    mode: choice('At the end it rests, starts again, or turns back.', ['once', 'loop', 'bounce']),
    playing: toggle('While this is off, it pauses where it is.', { default: true }),
    reverse: toggle('Runs it backwards from where it is.', { default: false }),
    automatic: toggle('Starts by itself when the patch does.', { default: true }),
    time: time(),
  },
  outputs: {
    progress: output('number', 'Where it has got to, from 0 to 1.'),
    seconds: output('number', 'Where it has got to, in seconds.'),
    running: output('boolean', 'Whether it is moving.'),
    started: output('event', 'Fires whenever it sets off, and so on every lap.'),
    ended: output('event', 'Fires whenever it reaches an end.'),
  },
  state: (): TimerState => ({ progress: 0, heading: 1, on: false, underWay: false }),
  value: ({ start, stop, duration, mode, playing, reverse, automatic, time: now }, timer) => {
    const isFirstStep = timer.time === undefined;
    const travel = timer.on && playing ? Math.max(0, now - (timer.time ?? now)) / duration : 0;
    const wasUnderWay = timer.underWay;
    const ends = travel > 0 ? advance(timer, travel, mode, reverse ? -1 : 1) : 0;
    let starts = mode === 'once' ? Number(!wasUnderWay && (timer.underWay || ends > 0)) : ends;
    timer.time = now;

    const requestedStarts = start.length || Number(isFirstStep && automatic && stop.length === 0);
    if (requestedStarts > 0 || stop.length > 0) {
      Object.assign(timer, {
        progress: Number(reverse),
        heading: 1,
        on: requestedStarts > 0,
        underWay: requestedStarts > 0,
      });
      // A start that falls on the turn of a lap is that lap's start, not a second one.
      starts = Math.max(0, starts - 1) + requestedStarts;
    }
    return {
      progress: timer.progress,
      seconds: timer.progress * duration,
      running: timer.underWay && playing,
      started: Array<number>(starts).fill(1),
      ended: Array<number>(ends).fill(1),
    };
  },
});

/** Advances the timer by `travel` durations, and returns how many ends it reached. */
function advance(timer: TimerState, travel: number, mode: 'once' | 'loop' | 'bounce', sign: number): number {
  if (mode !== 'bounce') timer.heading = 1;
  const direction = sign * timer.heading;
  const remaining = direction > 0 ? 1 - timer.progress : timer.progress;
  timer.underWay = true;
  if (travel < remaining - ROUNDING) {
    timer.progress += direction * travel;
    return 0;
  }
  if (mode === 'once') {
    Object.assign(timer, { progress: Number(direction > 0), underWay: false });
    return Number(remaining > 0);
  }
  const laps = Math.max(0, Math.floor(travel - remaining + ROUNDING));
  const overshoot = Math.max(0, travel - remaining - laps);
  if (mode === 'bounce' && laps % 2 === 0) timer.heading *= -1;
  timer.progress = sign * timer.heading > 0 ? overshoot : 1 - overshoot;
  return Math.min(MOST_LAPS, laps + Number(remaining > ROUNDING));
}
