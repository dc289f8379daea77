import * as fc from 'fast-check';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { sameDevice } from '../../../src/features/midi/mapping/names';
import { positionFor, valueFor } from '../../../src/features/midi/mapping/range';
import { mappingSchema } from '../../../src/features/midi/sections';
import { cc, routerWith, turn } from './router-rig';

const jump = { takeover: 'jump' };

describe('messages', () => {
  test.each([
    ['a CC', {}, [cc(7, 127)], 1],
    ['another channel', {}, [cc(7, 127, 2)], 0],
    ['any channel of any device', { channel: undefined, device: undefined }, [cc(7, 127, 2)], 1],
    ['a message that is cut short', {}, [cc(7, 127), [0xb0, 7]], 1],
    ['14 bits', { kind: 'cc14' }, [cc(7, 64), cc(39, 1)], 8193 / 16383],
    ['14 bits, low half first', { kind: 'cc14' }, [cc(39, 1), cc(7, 64)], 8193 / 16383],
    ['a low half alone', { kind: 'cc14' }, [cc(7, 64), cc(39, 1), cc(39, 9)], 8201 / 16383],
    ['a high half alone', { kind: 'cc14' }, [cc(7, 64), cc(39, 9), cc(7, 65)], 8320 / 16383],
    ['an NRPN', { kind: 'nrpn', number: 130 }, [cc(99, 1), cc(98, 2), cc(6, 32), cc(38, 5)], 4101 / 16383],
    ['a 7-bit NRPN, selected backwards', { kind: 'nrpn', number: 130 }, [cc(98, 2), cc(99, 1), cc(6, 127)], 1],
    ['an NRPN increment', { kind: 'nrpn', number: 130 }, [cc(99, 1), cc(98, 2), cc(96, 0)], 1 / 127],
    ['an RPN', { kind: 'nrpn', number: 130 }, [cc(99, 1), cc(98, 2), cc(101, 0), cc(6, 127)], 0],
    ['CC 6 during an NRPN', { number: 6 }, [cc(99, 1), cc(98, 2), cc(6, 127)], 0],
    ['a wheel at rest', { kind: 'bend' }, [[0xe0, 0, 64]], 0.5],
    ['aftertouch', { kind: 'pressure' }, [[0xd0, 127]], 1],
    ['key aftertouch', { kind: 'keyPressure' }, [[0xa0, 7, 127]], 1],
    ['velocity', { kind: 'note', mode: 'velocity' }, [[0x90, 7, 32]], 32 / 127],
    ["two's complement", { mode: 'twosComplement' }, turn(7, 5, 126), 3 / 127],
    ['sign and magnitude', { mode: 'signMagnitude' }, turn(7, 5, 66), 3 / 127],
    ['offset 64', { mode: 'offset64' }, turn(7, 69, 62), 3 / 127],
  ])('%s', (_, mapping, messages, expected) => {
    const { play, values } = routerWith({ ...jump, ...mapping });
    play(...messages);
    expect(values['a.x']).toBeCloseTo(expected, 5);
  });

  test('a note is momentary, toggles, steps through a choice, and fires on the press only', () => {
    const note = { kind: 'note' };
    const toggle = { ...note, mode: 'toggle' };
    const { play, values, fired } = routerWith(
      note,
      { ...toggle, target: 'a.on' },
      { ...toggle, target: 'a.shape' },
      { ...note, target: '/go' },
    );
    const after = (bytes) => (play(bytes), [values['a.x'], values['a.on'], values['a.shape'], fired.length]);
    expect(after([0x90, 7, 9])).toEqual([1, 1, 1, 1]);
    expect(after([0x80, 7, 64])).toEqual([0, 1, 1, 1]);
    expect(after([0x90, 7, 9])).toEqual([1, 0, 2, 2]);
    expect(after([0x90, 7, 0])).toEqual([0, 0, 2, 2]);
  });

  test('a fader fires once on its way up, and a button without a release every time', () => {
    const { play, fired } = routerWith({ target: '/go' });
    play(...turn(7, 10, 70, 90, 127));
    expect(fired).toHaveLength(1);
    play(...turn(7, 0, 127, 127));
    expect(fired).toHaveLength(3);
  });

  test('a program picks an option or a cue, or is a button', () => {
    const any = { kind: 'program', number: undefined };
    const { play, values, fired } = routerWith(
      { ...any, target: 'a.shape' },
      { ...any, target: '/jump' },
      { kind: 'program', number: 0, target: '/go' },
    );
    play([0xc0, 0], [0xc0, 9]);
    expect([values['a.shape'], fired]).toEqual([2, [1, 1, 10]]);
  });

  test('OSC is taken only at a mapped address', () => {
    const { router, values } = routerWith({ ...jump, kind: 'osc', address: '/fader' });
    const taken = [router.osc('/fader', 7, 0), router.osc('/other', 0.5, 0), router.osc('/fader', NaN, 0)];
    expect([taken, values['a.x']]).toEqual([[true, false, false], 1]);
  });

  test('no bytes take a value out of its range', () => {
    const bytes = fc.tuple(fc.integer({ min: 128, max: 255 }), fc.array(fc.nat(140), { maxLength: 2 }));
    const kinds = ['cc', 'cc14', 'nrpn', 'note', 'bend', 'pressure', 'program'];
    fc.assert(
      fc.property(fc.array(bytes, { size: 'large' }), (messages) => {
        const any = { channel: undefined, number: undefined, takeover: 'scale' };
        const { play, values } = routerWith(...kinds.map((kind) => ({ ...any, kind })));
        return messages.every((message) => (play(message.flat()), values['a.x'] >= 0 && values['a.x'] <= 1));
      }),
      {
        seed: 1,
        examples: [
          [
            [
              [176, [0, 0]],
              [192, [106]],
              [176, [0, 35]],
              [176, [64, 0]],
            ],
          ],
        ],
      },
    );
  });
});

describe('options', () => {
  test('range, inversion, curve and a logarithmic slider', () => {
    const osc = { ...jump, kind: 'osc', address: '/f' };
    const { router, values } = routerWith(
      { ...osc, range: [10, 20], invert: true },
      { ...osc, target: 'a.y', curve: 'slow' },
      { ...osc, target: 'a.hertz' },
    );
    router.osc('/f', 0.25, 0);
    expect(values).toMatchObject({ 'a.x': 17.5, 'a.y': 0.0625, 'a.hertz': 3.16228 });
  });

  test.each(['linear', 'slow', 'fast', 's'])('the %s curve can be undone, for pickup and feedback', (curve) => {
    const mapping = { curve, invert: true, range: [50, 2] };
    const knob = routerWith().controls.knob('a.hertz');
    for (const at of [0, 0.3, 0.9, 1]) expect(positionFor(valueFor(at, mapping, knob), mapping, knob)).toBeCloseTo(at);
  });

  test('smoothing takes its time, arrives exactly, and gives way to another hand', () => {
    const { play, wait, values } = routerWith({ ...jump, smoothing: 0.1 });
    wait(10);
    play(cc(7, 127));
    wait(100);
    expect(values['a.x']).toBeCloseTo(0.63, 1);
    wait(2000);
    expect(values['a.x']).toBe(1);
    play(cc(7, 0));
    values['a.x'] = 0.4;
    wait(500);
    expect(values['a.x']).toBe(0.4);
  });

  test('a stored mapping is checked, and may hold more than we know', () => {
    const accepts = (more) => v.is(mappingSchema, { target: 'a.x', kind: 'cc', ...more });
    expect([{ later: 1 }, { channel: 17 }, { curve: 'x' }, { range: [1] }].map(accepts)).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });
});

describe('takeover', () => {
  test('pickup waits, catches a knob that leaps past, and waits again after an outside change', () => {
    const { play, values, router, controls } = routerWith({});
    values['a.x'] = 0.5;
    play(...turn(7, 10, 20));
    expect([values['a.x'], router.binding('m0').pickupDirection(controls.knob('a.x'))]).toEqual([0.5, 1]);
    play(cc(7, 127));
    expect(values['a.x']).toBe(1);
    values['a.x'] = 0.2;
    play(cc(7, 120));
    expect(values['a.x']).toBe(0.2);
    play(cc(7, 0));
    expect(values['a.x']).toBe(0);
  });

  test('scale moves with the knob from where the value is, and they end together', () => {
    const { play, values } = routerWith({ takeover: 'scale' });
    values['a.x'] = 0.8;
    play(...turn(7, 27, 77));
    expect(values['a.x']).toBeCloseTo(0.9);
    play(cc(7, 127));
    expect(values['a.x']).toBe(1);
  });

  test('an encoder goes on from an outside change, and one click is one option', () => {
    const { play, values } = routerWith({ mode: 'offset64' }, { mode: 'offset64', target: 'a.shape' });
    values['a.x'] = 0.9;
    play(cc(7, 65));
    expect([values['a.x'], values['a.shape']]).toEqual([0.907874, 1]);
  });

  test('a knob that was moved while unplugged does not jump the value', () => {
    const { play, values, router } = routerWith({});
    play(cc(7, 0));
    router.resetDevice('Desk');
    play(cc(7, 100));
    expect(values['a.x']).toBe(0);
  });
});

describe('feedback', () => {
  test('goes out for outside changes alone, once, and for the first target of a control', () => {
    const { play, wait, values, sent } = routerWith(
      {},
      { target: 'a.y' },
      { number: 8, target: 'a.on', feedback: false },
    );
    wait(200);
    play(...turn(7, 1, 40));
    wait(1000);
    values['a.x'] = 1;
    wait(1000);
    expect(sent).toEqual([cc(7, 0), cc(7, 127)]);
  });

  test('a motor fader is caught as it leaves the value, and is not driven under a finger', () => {
    const { play, wait, values, sent } = routerWith({});
    play(cc(7, 0));
    values['a.x'] = 100 / 127;
    wait(100);
    expect(sent).toEqual([]);
    wait(500);
    play(cc(7, 96));
    expect(values['a.x']).toBeCloseTo(96 / 127);
  });

  test('a lamp that is handed back by a virtual port does not press its own button', () => {
    const { play, wait, values, sent } = routerWith({ kind: 'note', mode: 'toggle', target: 'a.on' });
    play([0x90, 7, 127]);
    for (let round = 0; round < 5; round++) {
      wait(40);
      play(...sent.splice(0));
      expect(values['a.on']).toBe(1);
    }
  });
});

test.each([
  ['nanoKONTROL2', ['2- nanoKONTROL2'], 0],
  ['nanoKONTROL2', ['nanoKONTROL2 MIDI 2', 'nanoKONTROL2 MIDI 1'], 1],
  ['MIDIIN2 (Launchkey)', ['Launchkey', 'MIDIOUT2 (Launchkey)'], 1],
  ['LPX MIDI Out', ['LPX DAW In', 'LPX MIDI In'], 1],
  ['Desk', ['Desk (2)', 'Other'], -1],
])('%s is found among %j', (name, among, index) => {
  expect(sameDevice(name, among)).toBe(among[index]);
});
