// The chords that stand in for a keyboard, so that a patch shows something before anyone plays.
import type { MidiMessage } from './messages';

const STEPS_PER_NOTE = 11;
const NOTES_PER_CHORD = 16;
const CHORDS = [
  [45, 52, 60, 64, 71, 76],
  [41, 53, 57, 67, 72, 81],
  [36, 48, 55, 62, 64, 79],
  [43, 50, 59, 66, 69, 86],
];
/** Which of a chord's notes is struck at each place in it, with a rest as -1. All are let go near its end. */
const FIGURE = [0, 1, 2, 3, -1, 4, -1, 5, 3, -1, 4, 2, -1, -1, -1, -1];
const LETS_GO_AT = 14;

/** The messages of one step, counting from 0. */
export function demoMessages(step: number): MidiMessage[] {
  if (step % STEPS_PER_NOTE > 0) return [];
  const count = step / STEPS_PER_NOTE;
  const place = count % NOTES_PER_CHORD;
  const chord = CHORDS[Math.floor(count / NOTES_PER_CHORD) % CHORDS.length] ?? [];
  const note = (number: number, value: number): MidiMessage => ({
    kind: 'note',
    channel: 1,
    device: 'demo',
    number,
    value,
  });
  const key = chord[FIGURE[place] ?? -1];
  if (place === LETS_GO_AT) return chord.map((each) => note(each, 0));
  return key === undefined ? [] : [note(key, 0.62 + 0.3 * Math.cos(2.4 * count))];
}
