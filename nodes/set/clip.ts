import { asset, choice, number } from '../../src/core/node';
import { defineSlot } from '../../src/features/deck/node-parts';

export default defineSlot({
  doc: 'Plays a clip between two points, at a speed or stretched to beats, without its sound. A deck’s slots hold these.',
  aliases: ['loop', 'ping-pong', 'bounce', 'vj', 'bpm sync', 'video'],
  inputs: {
    file: asset('A video, an animation, numbered pictures, or a still.', 'video'),
    mode: choice('What it does at its end: starts again, plays back, or rests there.', ['loop', 'bounce', 'once']),
    speed: number('How fast it plays: 1 is as filmed, or as stretched, and below 0 is backwards.', {
      default: 1,
      unit: '×',
      min: -16,
      max: 16,
      slider: [-2, 2],
    }),
    beats: number('Stretches it to take this many beats from in to out. At 0 it keeps its own pace.', {
      default: 0,
      unit: 'beats',
      min: 0,
      slider: [0, 32],
      integer: true,
    }),
    inPoint: number('Where it begins.', { default: 0, unit: 's', min: 0, slider: [0, 30] }),
    outPoint: number('Where it ends. At 0, that is the end of the file.', {
      default: 0,
      unit: 's',
      min: 0,
      slider: [0, 30],
    }),
  },
});
