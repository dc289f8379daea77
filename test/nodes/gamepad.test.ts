import { expect, test } from 'vitest';
import { node } from '../support/nodes';
import { rig } from '../support/rig';

test('a gamepad gives its sticks past a dead zone, and each press once', () => {
  const pads = [];
  const { run, scheduler } = rig(
    { pad: node('input/gamepad', { deadZone: 0.2 }), meter: node('test/meter', {}, { event: 'pad.pressed' }) },
    { devices: { gamepads: () => pads } },
  );
  const pad = scheduler.instance('pad');
  expect(run() && pad.notice().message).toMatch(/Connect/);
  pads.push({
    name: 'Pad',
    isStandard: true,
    axes: [0.1, -0.1, 0, -0.6],
    buttons: [1, 0, 0, 0, 0, 0, 0.25, 0, 0, 0, 0, 0, 1],
  });
  expect(run(2).map(({ event }) => event)).toEqual([[0, 12], []]);
  expect(pad.results).toMatchObject({
    left: [0, 0, 0],
    right: [0, expect.closeTo(0.5), 0],
    cross: [0, 1, 0],
    a: true,
    b: false,
    leftTrigger: 0.25,
  });
  pads.pop();
  expect(run() && pad.results.a).toBe(false);
});
