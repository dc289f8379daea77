import { defineValue, number, output, trigger } from '../../src/core/node';

export default defineValue({
  doc: 'Lets the graph run the timeline, and tells it where the playhead is.',
  aliases: ['playhead', 'transport', 'keyframes', 'automation', 'animation', 'locate'],
  sink: true,
  inputs: {
    play: trigger('Plays the timeline.', { socket: true }),
    pause: trigger('Pauses it.', { socket: true }),
    locate: trigger('Goes to the time that is given.'),
    to: number('The time to go to.', { default: 0, unit: 's', min: 0, slider: [0, 300] }),
  },
  outputs: {
    seconds: output(
      'number',
      'Where the playhead is. Wire it to a node’s time, and that node scrubs with the timeline.',
    ),
    playing: output('boolean', 'Whether it is playing.'),
  },
  state: () => ({}),
  value: ({ play, pause, locate, to }, _state, { devices: { show, timeline } }) => {
    if (locate.length > 0) show.press('/timeline/position', to);
    if (play.length + pause.length > 0) show.press('/timeline/play', Number(pause.length === 0));
    return { seconds: timeline.seconds, playing: timeline.isPlaying };
  },
});
