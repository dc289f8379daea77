import { defineValue, number, output, reset, time, wrap } from '../../src/core/node';

export default defineValue({
  doc: 'Seconds that you can speed up, reverse, shift, loop and restart. Wire it to the time of any moving node.',
  aliases: ['clock', 'seconds', 'elapsed', 'stopwatch', 'transport', 'time offset', 'time scale', 'time shift'],
  inputs: {
    speed: number('How fast it runs: 1 keeps up with the clock, and below 0 is backwards.', {
      default: 1,
      unit: '×',
      slider: [-4, 4],
    }),
    offset: number('Is added after the speed, and before it loops.', { default: 0, unit: 's', slider: [-10, 10] }),
    length: number('It returns to zero after this long. At 0 it runs on for ever.', {
      default: 0,
      unit: 's',
      min: 0,
      slider: [0, 60],
    }),
    reset: reset('Starts again from the offset.'),
    time: time(),
  },
  outputs: { out: output('number', 'The time, in seconds.') },
  state: () => ({ started: false, seconds: 0, time: 0, speed: 0 }),
  value: (inputs, last) => {
    // The first step acts as if the node had run since time 0. After a reset, it starts from zero instead.
    const speed = last.started || inputs.reset.length > 0 ? last.speed : inputs.speed;
    const reached = last.seconds + speed * (inputs.time - last.time);
    const looped = (seconds: number): number => (inputs.length > 0 ? wrap(seconds, inputs.length) : seconds);
    const seconds = looped(reached);
    Object.assign(last, { started: true, seconds, time: inputs.time, speed: inputs.speed });
    return { out: looped(seconds + inputs.offset) };
  },
});
