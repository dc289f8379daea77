// Turns a MIDI file into nodes whose parameters have tracks: one for each part, each drum and each controller that moves.
import { append } from '../../../core/collections';
import { counted } from '../../../core/node/names';
import { number } from '../../../core/node/ports';
import { clamp } from '../../../core/node/values';
import type { PatchNode } from '../../../core/patch/schema';
import { BPM } from '../../../core/show/tempo';
import { keysOfMoves } from '../../timeline';
import type { Key } from '../../timeline/sections';
import type { MidiSong, MidiFileMessage } from './read';

export const PART_NODE = 'control/midi-part';
const NUMBER_NODE = 'value/number';
/** Channel 10, where each key is another drum. */
const DRUM_CHANNEL = 9;
/** The General MIDI drums, from key 35. */
const FIRST_DRUM = 35;
const DRUMS =
  'Kick,Kick,Side stick,Snare,Clap,Snare,Floor tom,Closed hat,Floor tom,Pedal hat,Low tom,Open hat,Mid tom,Mid tom,Crash,High tom,Ride,China,Ride bell,Tambourine,Splash,Cowbell,Crash'.split(
    ',',
  );
const CONTROLLERS: Readonly<Record<number, string>> = {
  1: 'modulation',
  2: 'breath',
  7: 'volume',
  10: 'pan',
  11: 'expression',
  64: 'sustain',
};
/** These choose a bank, a parameter or a mode. They are not moves. */
const SETUP_CONTROLLERS = /^(0|6|32|38|9[6-9]|10[01]|12[0-7])$/;
const UNIT_PORT = number('', { default: 0, min: 0, max: 1 });

export interface SongPart {
  node: PatchNode;
  /** By parameter. */
  tracks: Record<string, Key[]>;
}

const rounded = (value: number, digits = 5): number => Number(value.toFixed(digits));

export function partsOf({ messages, trackNames, tempos, barLengths }: MidiSong): {
  parts: SongPart[];
  tempo: Key[];
  notes: string[];
} {
  const groups = new Map<string, MidiFileMessage[]>();
  for (const message of messages) {
    const [status = 0, first = 0] = message.bytes;
    const type = status < 0xa0 ? 0x90 : status & 0xf0;
    const isNumbered = type === 0xb0 || (type === 0x90 && (status & 15) === DRUM_CHANNEL);
    append(groups, [type, message.track, status & 15, isNumbered ? first : -1].join(), message);
  }
  const order = (key: string): number => key.split(',').reduce((sum, part) => 70_000 * sum + Number(part), 0);
  const parts = [...groups]
    .toSorted(([a], [b]) => order(a) - order(b))
    .flatMap(([key, list]): SongPart[] => {
      const [type, track = 0, channel = 0, which = -1] = key.split(',').map(Number);
      const name = (trackNames[track] || `Channel ${channel + 1}`).slice(0, 60);
      if (type === 0x90) {
        const { note, ...others } = noteTracks(list);
        const label = which < 0 ? name : (DRUMS[which - FIRST_DRUM] ?? `Drum ${which}`);
        return note.length > 0
          ? [{ node: { type: PART_NODE, label }, tracks: which < 0 ? { note, ...others } : { note } }]
          : [];
      }
      const what =
        type === 0xe0
          ? 'bend'
          : type === 0xd0
            ? 'aftertouch'
            : type === 0xb0 && !SETUP_CONTROLLERS.test(String(which)) && (CONTROLLERS[which] ?? `CC ${which}`);
      const moves = list.map(({ seconds, bytes: [, first = 0, second = 0] }) => ({
        at: seconds,
        value: type === 0xe0 ? (128 * second + first) / 16_384 : (type === 0xd0 ? first : second) / 127,
      }));
      if (!what || moves.every(({ value }) => value === moves[0]?.value)) return [];
      // A pedal and a wheel are at rest until they are first moved.
      const rest = type === 0xe0 ? 0.5 : which === 1 || which === 64 || type === 0xd0 ? 0 : undefined;
      const start = rest !== undefined && Number(moves[0]?.at) > 0 ? [{ at: 0, value: rest }] : [];
      return [
        {
          node: { type: NUMBER_NODE, label: `${name} ${what}` },
          tracks: { value: keysOfMoves([...start, ...moves], UNIT_PORT) },
        },
      ];
    });

  const leftOut = groups.size - parts.length;
  const tempo = tempos.map(({ seconds, bpm }): Key => ({
    at: rounded(seconds),
    value: rounded(clamp(bpm, BPM.min, BPM.max)),
    ease: 'step',
  }));
  const notes = [
    leftOut > 0 && `${counted(leftOut, 'setting')}, such as programs and controllers that never move, got no track.`,
    new Set(barLengths).size > 1 && 'Its time signature changes, and the ruler keeps the first.',
    tempos.some(({ bpm }) => bpm !== clamp(bpm, BPM.min, BPM.max)) &&
      `Its tempo is kept between ${BPM.min} and ${BPM.max} bpm. Its notes keep their times.`,
  ].filter((note) => note !== false);
  return { parts, tempo, notes };
}

/** A chord is one trigger, with its loudest velocity and its highest pitch. */
function noteTracks(messages: readonly MidiFileMessage[]): Record<'note' | 'pitch' | 'held', Key[]> {
  const chords = new Map<number, { velocity: number; pitch: number }>();
  const held = new Map([[0, false]]);
  const down = new Set<number>();
  for (const {
    seconds,
    bytes: [status = 0, pitch = 0, velocity = 0],
  } of messages) {
    const at = rounded(seconds);
    const chord = chords.get(at) ?? { velocity, pitch };
    if (status < 0x90 || velocity === 0) down.delete(pitch);
    else {
      down.add(pitch);
      chords.set(at, { velocity: Math.max(velocity, chord.velocity), pitch: Math.max(pitch, chord.pitch) });
    }
    held.set(at, down.size > 0);
  }
  const changes = (keys: Key[]): Key[] => keys.filter(({ value }, index) => value !== keys[index - 1]?.value);
  return {
    note: [...chords].map(([at, { velocity }]) => ({ at, value: rounded(velocity / 127, 3) })),
    pitch: changes([...chords].map(([at, { pitch }]) => ({ at, value: pitch, ease: 'step' }))),
    held: changes([...held].map(([at, value]) => ({ at, value }))),
  };
}
