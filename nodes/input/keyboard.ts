import { defineProcess, output, reset, text } from '../../src/core/node';

export default defineProcess({
  doc: 'One key of the computer’s keyboard, as a button and as a switch.',
  aliases: ['key', 'keypress', 'button', 'hotkey', 'space bar'],
  inputs: {
    key: text('What the key types, or its name: a, 7, space, enter, up, shift.', { default: 'a' }),
    reset: reset('Turns the switch off.'),
  },
  outputs: {
    held: output('boolean', 'On while the key is down, and for one step after the briefest tap.'),
    toggled: output('boolean', 'A switch that each press turns on or off.'),
    pressed: output('event', 'Fires when the key goes down.'),
    released: output('event', 'Fires when it comes up.'),
  },
  create: ({ devices }) => {
    const keyboard = devices.keyboard();
    let toggled = false;
    let asleep = true;
    return {
      step: ({ key }) => {
        // Presses made while nothing listened must not all fire on waking.
        if (asleep) keyboard.read(key);
        asleep = false;
        const { held, presses, releases } = keyboard.read(key);
        if (presses % 2 === 1) toggled = !toggled;
        return {
          held: held || presses > 0,
          toggled,
          pressed: Array<number>(presses).fill(1),
          released: Array<number>(releases).fill(1),
        };
      },
      reset: () => void (toggled = false),
      sleep: () => void (asleep = true),
      dispose: () => keyboard.dispose(),
    };
  },
});
