import { defineProcess, number, output, type Notice, type Vector } from '../../src/core/node';
import type { GamepadState } from '../../src/features/input/devices';

const NONE: Notice = { severity: 'info', message: 'Connect a gamepad, and press one of its buttons.' };
const whole = { integer: true, rate: 'uniform' } as const;

export default defineProcess({
  doc: 'The sticks, triggers and buttons of a gamepad or a joystick.',
  aliases: ['joystick', 'game controller', 'xbox', 'playstation', 'hid'],
  inputs: {
    pad: number('Which gamepad, counting from 1.', { default: 1, min: 1, max: 16, slider: [1, 4], ...whole }),
    deadZone: number('A stick this near its middle counts as at rest.', {
      default: 0.12,
      min: 0,
      max: 0.9,
      rate: 'uniform',
    }),
    button: number('The button that Button reads, counting from 0.', {
      default: 9,
      min: 0,
      max: 127,
      slider: [0, 16],
      ...whole,
    }),
    axis: number('The axis that Axis reads, counting from 0.', {
      default: 0,
      min: 0,
      max: 31,
      slider: [0, 7],
      ...whole,
    }),
  },
  outputs: {
    left: output('vector', 'The left stick, from -1 to 1, with y up.'),
    right: output('vector', 'The right stick.'),
    cross: output('vector', 'The four arrows.'),
    leftTrigger: output('number', 'How far the left trigger is pulled, from 0 to 1.'),
    rightTrigger: output('number', 'How far the right one is.'),
    a: output('boolean', 'The lower of the four buttons on the right.'),
    b: output('boolean', 'The one to the right.'),
    x: output('boolean', 'The one to the left.'),
    y: output('boolean', 'The upper one.'),
    button: output('number', 'Any one button, from 0 to 1.'),
    axis: output('number', 'Any one axis, from -1 to 1.'),
    pressed: output('event', 'Fires with the number of each button that goes down.'),
  },
  create: ({ devices }) => {
    let state: GamepadState | undefined;
    return {
      step: ({ pad, deadZone, button, axis }) => {
        const before = state?.buttons;
        state = devices.gamepads?.()[pad - 1];
        const { axes = [], buttons = [] } = state ?? {};
        const depth = (index: number): number => buttons[index] ?? 0;
        // The range beyond the dead zone is stretched, so that a stick does not jump as it leaves it.
        const gain = (length: number): number =>
          length > deadZone ? Math.min(1, (length - deadZone) / (1 - deadZone)) / length : 0;
        const stick = (first: number): Vector => {
          const [x = 0, y = 0] = axes.slice(first);
          return [x * gain(Math.hypot(x, y)) || 0, -y * gain(Math.hypot(x, y)) || 0, 0];
        };
        const along = axes[axis] ?? 0;
        return {
          left: stick(0),
          right: stick(2),
          cross: [depth(15) - depth(14), depth(12) - depth(13), 0],
          leftTrigger: depth(6),
          rightTrigger: depth(7),
          a: depth(0) > 0.5,
          b: depth(1) > 0.5,
          x: depth(2) > 0.5,
          y: depth(3) > 0.5,
          button: depth(button),
          axis: along * gain(Math.abs(along)) || 0,
          pressed: buttons.flatMap((value, index) => (value > 0.5 && (before?.[index] ?? 0) <= 0.5 ? index : [])),
        };
      },
      notice: () => {
        if (!state) return NONE;
        const advice = state.isStandard
          ? ''
          : ' The browser does not know its layout, so find its controls with Button and Axis.';
        return { severity: 'info', message: `Reading ${state.name}.${advice}` };
      },
    };
  },
});
