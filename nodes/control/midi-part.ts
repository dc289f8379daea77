import { defineValue, number, output, toggle, trigger } from '../../src/core/node';

export default defineValue({
  doc: 'One part of a score, played by tracks of the timeline. A MIDI file that is dropped becomes these.',
  aliases: ['midi file', 'score', 'drum', 'hit', 'trigger track', 'button', 'bang'],
  inputs: {
    note: trigger('Strikes a note. The trigger’s value is its velocity.'),
    pitch: number('The key, where 60 is middle C.', { default: 60, min: 0, max: 127, slider: [24, 108] }),
    held: toggle('Whether a key is down.', { default: false }),
  },
  outputs: {
    note: output('event', 'Fires with the velocity of each note or chord.'),
    velocity: output('number', 'That of the latest one, from 0 to 1.'),
    pitch: output('number', 'The highest key of the latest one.'),
    held: output('boolean', 'Whether a key is down.'),
  },
  state: () => ({ velocity: 0 }),
  value: ({ note, pitch, held }, state) => ({
    note,
    pitch,
    held,
    velocity: (state.velocity = note.at(-1) ?? state.velocity),
  }),
});
