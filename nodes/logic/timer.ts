import { choice, defineValue, number, output, time, toggle, trigger } from '../../src/core/node';

/** Sixtieths do not add up exactly, and an end must not come a step late for that. */
const ROUNDING = 1e-9;
/** A leap in a wired time could otherwise ask for any number of events. */
const MOST_LAPS = 10_000;

interface Run {
  progress: number;
  /** -1 on the way back from a bounce. */
  heading: number;
  /** It has been started and not stopped. */
  on: boolean;
  /** It has set off, and has not come to rest at an end. */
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
  state: (): Run => ({ progress: 0, heading: 1, on: false, underWay: false }),
  value: ({ start, stop, duration, mode, playing, reverse, automatic, time: now }, run) => {
    const first = run.time === undefined;
    const travel = run.on && playing ? Math.max(0, now - (run.time ?? now)) / duration : 0;
    const wasUnderWay = run.underWay;
    const ends = travel > 0 ? move(run, travel, mode, reverse ? -1 : 1) : 0;
    let starts = mode === 'once' ? Number(!wasUnderWay && (run.underWay || ends > 0)) : ends;
    run.time = now;

    const asked = start.length || Number(first && automatic && stop.length === 0);
    if (asked > 0 || stop.length > 0) {
      Object.assign(run, { progress: Number(reverse), heading: 1, on: asked > 0, underWay: asked > 0 });
      // A start that falls on the turn of a lap is that lap's start, not a second one.
      starts = Math.max(0, starts - 1) + asked;
    }
    return {
      progress: run.progress,
      seconds: run.progress * duration,
      running: run.underWay && playing,
      started: Array<number>(starts).fill(1),
      ended: Array<number>(ends).fill(1),
    };
  },
});

/** Moves on by `travel` runs, and returns how many ends it reached. */
function move(run: Run, travel: number, mode: 'once' | 'loop' | 'bounce', way: number): number {
  if (mode !== 'bounce') run.heading = 1;
  const direction = way * run.heading;
  const left = direction > 0 ? 1 - run.progress : run.progress;
  run.underWay = true;
  if (travel < left - ROUNDING) {
    run.progress += direction * travel;
    return 0;
  }
  if (mode === 'once') {
    Object.assign(run, { progress: Number(direction > 0), underWay: false });
    return Number(left > 0);
  }
  const laps = Math.max(0, Math.floor(travel - left + ROUNDING));
  const over = Math.max(0, travel - left - laps);
  if (mode === 'bounce' && laps % 2 === 0) run.heading *= -1;
  run.progress = way * run.heading > 0 ? over : 1 - over;
  return Math.min(MOST_LAPS, laps + Number(left > ROUNDING));
}
