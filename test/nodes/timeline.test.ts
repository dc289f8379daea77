import { expect, test } from 'vitest';
import { node } from '../support/nodes';
import { rig } from '../support/rig';

test('the Timeline node runs the timeline, and reads it', () => {
  const { fire, run, scheduler } = rig({ it: node('control/timeline', { to: 20 }) }, { sections: { timeline: {} } });
  const after = (...triggers) => {
    for (const trigger of triggers) fire('it', trigger);
    run(61);
    return scheduler.instance('it').results;
  };
  expect(after('locate', 'pause')).toEqual({ seconds: 20, playing: false });
  expect(after('play')).toEqual({ seconds: expect.closeTo(21), playing: true });
});
