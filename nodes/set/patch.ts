import { number, trigger } from '../../src/core/node';
import { defineSlot } from '../../src/features/deck/node-parts';

export default defineSlot({
  doc: 'Runs a whole patch, with its own stage, presets and cues, and gives its picture. Its outputs send nothing.',
  aliases: ['embed', 'composition', 'scene', 'import', 'nested'],
  holds: 'patch',
  inputs: {
    preset: number('Changing this recalls its preset of that number.', {
      default: 0,
      min: 0,
      slider: [0, 16],
      integer: true,
      discrete: true,
    }),
    go: trigger('Goes to its next cue.'),
    back: trigger('Goes back one of its cues.'),
    restart: trigger('Starts it again.'),
  },
});
