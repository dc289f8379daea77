import { NO_EVENTS, defineValue, number, output, wrap } from '../../src/core/node';

export default defineValue({
  doc: 'The tempo, as phases and triggers for each beat and each bar.',
  aliases: ['tempo', 'bpm', 'metronome', 'metro', 'bar', 'clock'],
  inputs: {
    every: number('The length of its beat: 0.25 gives sixteenth notes.', {
      default: 1,
      unit: 'beats',
      min: 1 / 32,
      slider: [0.125, 8],
      curve: 'log',
    }),
    barLength: number('The length of its bar.', { default: 4, unit: 'beats', min: 1 / 32, slider: [1, 16] }),
  },
  outputs: {
    beat: output('event', 'Fires on each beat.'),
    bar: output('event', 'Fires on each bar.'),
    beatPhase: output('number', 'Rises from 0 to 1 through each beat.'),
    barPhase: output('number', 'Rises from 0 to 1 through each bar.'),
    bpm: output('number', 'Beats in a minute.'),
  },
  state: () => ({ lastBeat: -1e-6 }),
  value: ({ every, barLength }, state, { devices }) => {
    const { beat, bpm } = devices.show.tempo;
    const { lastBeat } = state;
    state.lastBeat = beat;
    // Rewinding to the start of a beat or bar fires it. A jump forwards fires once, however many it skips.
    const crossed = (length: number): readonly number[] => {
      const now = Math.floor(beat / length + 1e-9);
      const before = Math.floor(lastBeat / length + 1e-9);
      return now > before || (beat < lastBeat && wrap(beat, length) < 0.1) ? [1] : NO_EVENTS;
    };
    const phase = (length: number): number => Math.max(0, wrap(beat / length + 1e-9, 1) - 1e-9);
    return { beat: crossed(every), bar: crossed(barLength), beatPhase: phase(every), barPhase: phase(barLength), bpm };
  },
});
