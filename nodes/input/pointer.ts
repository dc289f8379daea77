import { defineProcess, output } from '../../src/core/node';

export default defineProcess({
  doc: 'Where the mouse, a pen or a finger is on the picture, and whether it is pressing.',
  aliases: ['mouse', 'touch', 'cursor', 'click', 'pen'],
  inputs: {},
  outputs: {
    position: output('vector', 'Where it is, in field units.'),
    x: output('number', 'How far it is to the right of the middle, in field units.'),
    y: output('number', 'How far up it is, from -1 to 1.'),
    held: output('boolean', 'On while it presses, and for one step after the briefest tap.'),
    pressed: output('event', 'Fires when it presses.'),
    released: output('event', 'Fires when it lets go.'),
  },
  create: (context) => {
    const pointer = context.devices.pointer();
    let asleep = true;
    return {
      step: () => {
        // Presses made while nothing listened must not all fire on waking.
        if (asleep) pointer.read();
        asleep = false;
        const { x: across, y, held, presses, releases } = pointer.read();
        const x = (across * context.stage[0]) / context.stage[1];
        return {
          position: [x, y, 0],
          x,
          y,
          held: held || presses > 0,
          pressed: Array<number>(presses).fill(1),
          released: Array<number>(releases).fill(1),
        };
      },
      sleep: () => void (asleep = true),
      dispose: () => pointer.dispose(),
    };
  },
});
