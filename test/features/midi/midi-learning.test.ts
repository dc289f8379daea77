import { expect, test } from 'vitest';
import { learn as startLearning } from '../../../src/features/midi/mapping/learn';
import { cc, routerWith, turn } from './router-rig';

const [ON, SOFT, OFF] = [127, 50, 0].map((velocity) => [0x90, 60, velocity]);
const NOTE = { kind: 'note', number: 60 };
const CC = { kind: 'cc', number: 7 };

test.each([
  ['a knob', 'a.x', turn(7, 40, 41, 42), CC],
  ['a knob leaving zero', 'a.x', turn(7, 1, 2, 3, 4), CC],
  ['an encoder with a neutral value between clicks', 'a.x', turn(7, 64, 65, 64, 65), { ...CC, mode: 'offset64' }],
  ['a slow encoder', 'a.x', [cc(7, 127), 1500, cc(7, 127)], { ...CC, mode: 'twosComplement' }],
  ['a knob trembling at its middle', 'a.x', turn(7, 63, 64, 65, 64, 63), CC],
  ['a knob while another trembles', 'a.x', [cc(9, 3), ...turn(7, 40, 41, 42)], CC],
  ['a knob on CC 99', 'a.x', turn(99, 40, 41), { kind: 'cc', number: 99 }],
  ['a button', 'a.on', [cc(7, 127), 400, cc(7, 0)], { ...CC, mode: 'toggle' }],
  ['a latching button', 'a.on', [cc(7, 127)], CC],
  ["two's complement", 'a.x', turn(7, 1, 1, 2, 127), { ...CC, mode: 'twosComplement' }],
  ['sign and magnitude', 'a.x', [...turn(7, 1, 1, 1), 1500, cc(7, 65)], { ...CC, mode: 'signMagnitude' }],
  ['sign and magnitude, down first', 'a.x', turn(7, 65, 65, 1), { ...CC, mode: 'signMagnitude' }],
  ['offset 64', 'a.x', turn(7, 65, 65, 66, 63), { ...CC, mode: 'offset64' }],
  ['an encoder turned one way only', 'a.x', [...turn(7, 1, 1), 3000], { ...CC, mode: 'twosComplement' }],
  ['14 bits', 'a.x', [cc(7, 1), cc(39, 1), cc(7, 1), cc(39, 9)], { kind: 'cc14', number: 7 }],
  ['an NRPN', 'a.x', [cc(99, 1), cc(98, 2), cc(6, 3), cc(38, 4)], { kind: 'nrpn', number: 130 }],
  ['a fader with a touch sensor', 'a.x', [ON, 200, [0xe0, 0, 9], [0xe0, 0, 10]], { kind: 'bend' }],
  ['a pad', 'a.x', [ON, OFF], NOTE],
  ['a pad on a switch', 'a.on', [SOFT], { ...NOTE, mode: 'toggle' }],
  ['a soft hit, with its stray aftertouch', 'a.x', [SOFT, [0xd0, 9], [0xd0, 0], OFF], { ...NOTE, mode: 'velocity' }],
  ['aftertouch', 'a.x', [SOFT, [0xd0, 9], 600, [0xd0, 90]], { kind: 'pressure' }],
  ['key aftertouch', 'a.x', [SOFT, [0xa0, 60, 9], 600, [0xa0, 60, 90]], { kind: 'keyPressure', number: 60 }],
  ['a program after its bank', '/go', [cc(0, 0), cc(32, 0), [0xc0, 5]], { kind: 'program', number: 5 }],
  ['any program', 'a.shape', [[0xc0, 5]], { kind: 'program' }],
])('learning recognises %s', (_, target, messages, expected) => {
  expect(routerWith().learn(target, ...messages)).toStrictEqual({ target, device: 'Desk', channel: 1, ...expected });
});

test('clock and the release of a key teach nothing, and what is being learned is not played', () => {
  const { learn, values } = routerWith({ takeover: 'jump' });
  expect(learn('a.y', [0xf8], [0xfe], OFF)).toBeUndefined();
  expect(learn('a.y', ...turn(7, 40, 41))).toMatchObject(CC);
  expect(values['a.x']).toBe(0);
});

test('an OSC address is learned', () => {
  const { router, wait } = routerWith();
  let learned;
  startLearning(router, 'a.x', (mapping) => (learned = mapping));
  expect(router.osc('/1/fader', 0.3, 0)).toBe(true);
  wait(500);
  expect(learned).toStrictEqual({ target: 'a.x', kind: 'osc', address: '/1/fader' });
});

test('a steady OSC stream is not learned in a fader’s place, and goes on playing, until it leaves its range', () => {
  const { router, values } = routerWith({ kind: 'osc', address: '/tilt', target: 'a.y' });
  const learned = [];
  let now = 0;
  const stream = (count, more = () => {}) => {
    for (let left = count; left > 0; left--) {
      router.osc('/tilt', 0.4 + 0.01 * (left % 5), (now += 20));
      more(left);
      router.tick(now);
    }
  };
  stream(150);
  startLearning(router, 'a.x', ({ address }) => learned.push(address));
  values['a.y'] = 0;
  stream(100);
  expect([learned, values['a.y']]).toEqual([[], expect.closeTo(0.41)]);
  stream(10, (left) => router.osc('/fader', left / 20, now));
  startLearning(router, 'a.x', ({ address }) => learned.push(address));
  router.osc('/tilt', 0.9, now);
  stream(10);
  expect(learned).toEqual(['/fader', '/tilt']);
});

test('OSC jumps to its value, and a fader that has yet to pick its value up says which way to go', () => {
  const { router, values, play } = routerWith({}, { kind: 'osc', address: '/f', target: 'a.y' });
  router.osc('/f', 0.8, 0);
  play(cc(7, 100));
  expect([values['a.y'], values['a.x'], [...router.pickupDirections()]]).toEqual([0.8, 0, [['a.x', -1]]]);
});
