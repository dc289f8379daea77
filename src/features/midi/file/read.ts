// Reads a Standard MIDI File into messages at their times in seconds.
import { concatBytes } from '@noble/hashes/utils.js';
import { parseMidi, type MidiData, type MidiEvent } from 'midi-file';
import type { IncomingFile } from '../../../core/files/kind';
import { counted } from '../../../core/node/names';
import { MEGABYTE } from '../../../core/patch/limits';
import { tooLarge } from '../../../core/patch/read';
import { Refusal } from '../../../core/patch/refusal';
import { LONGEST_SECONDS } from '../../timeline/sections';

const MOST_BYTES = 2 * MEGABYTE;
const MOST_EVENTS = 300_000;
const USUAL_BPM = 120;

export interface MidiFileMessage {
  seconds: number;
  bytes: number[];
}

export interface MidiSong {
  /** In order of time. `track` is an index into `trackNames`. */
  messages: (MidiFileMessage & { track: number })[];
  trackNames: string[];
  /** The first is at 0. */
  tempos: { seconds: number; bpm: number }[];
  /** The length of a bar in quarter notes, for each change of time signature. */
  barLengths: number[];
}

export async function readMidiFile({ path, content }: IncomingFile): Promise<MidiSong> {
  if (content.size > MOST_BYTES) throw tooLarge(path, content.size, MOST_BYTES);
  const { header, tracks } = parse(new Uint8Array(await content.arrayBuffer()), path);
  const { ticksPerBeat, framesPerSecond = 0, ticksPerFrame = 0 } = header;
  // 29 stands for drop-frame.
  const ticksPerSecond = (framesPerSecond === 29 ? 29.97 : framesPerSecond) * ticksPerFrame;
  if (!ticksPerBeat && !ticksPerSecond) throw new Refusal(`${path} is damaged: it does not say how long a tick is.`);
  const count = tracks.reduce((sum, { length }) => sum + length, 0);
  if (count > MOST_EVENTS)
    throw new Refusal(`${path} has ${counted(count, 'event')}; the limit is ${MOST_EVENTS.toLocaleString('en')}.`);
  let tick = 0;
  const events = tracks.flatMap((list, track) => {
    // The tracks of format 2 play one after another.
    if (header.format !== 2) tick = 0;
    return list.map((event) => ({ event, track, tick: (tick += event.deltaTime) }));
  });

  const song: MidiSong = { messages: [], trackNames: [], tempos: [{ seconds: 0, bpm: USUAL_BPM }], barLengths: [] };
  let since = { tick: 0, seconds: 0, bpm: USUAL_BPM };
  for (const { event, track, tick: at } of events.toSorted((a, b) => a.tick - b.tick)) {
    const seconds = ticksPerBeat
      ? since.seconds + (60 * (at - since.tick)) / ticksPerBeat / since.bpm
      : at / ticksPerSecond;
    const bytes = bytesOf(event);
    const isUsed = bytes !== undefined || event.type === 'setTempo';
    if (bytes?.slice(1).some((byte) => !(byte >= 0 && byte < 128)) || (isUsed && !(seconds >= 0)))
      throw new Refusal(`${path} is damaged: track ${track + 1} holds a message that is not MIDI.`);
    if (isUsed && seconds > LONGEST_SECONDS)
      throw new Refusal(`${path} is longer than the limit of 24 hours. It may be damaged.`);
    if (bytes) song.messages.push({ seconds, bytes, track });
    if (event.type === 'trackName') song.trackNames[track] ||= event.text.replaceAll(/\p{C}/gu, '').trim();
    if (event.type === 'timeSignature') song.barLengths.push((4 * event.numerator) / event.denominator);
    if (event.type !== 'setTempo' || !(event.microsecondsPerBeat > 0)) continue;
    since = { tick: at, seconds, bpm: 60e6 / event.microsecondsPerBeat };
    if (song.tempos.at(-1)?.seconds === seconds) song.tempos.pop();
    if (song.tempos.at(-1)?.bpm !== since.bpm) song.tempos.push({ seconds, bpm: since.bpm });
  }
  if (song.messages.length === 0) throw new Refusal(`${path} holds no notes and no controllers.`);
  return song;
}

/** The parser reads past the end of a file without a word, and stops at a chunk that it does not know. */
function parse(file: Uint8Array, path: string): MidiData {
  const text = (at: number, length: number): string => String.fromCodePoint(...file.subarray(at, at + length));
  const view = new DataView(file.buffer);
  // A wrapper such as RIFF's may come first.
  const start = text(0, 256).indexOf('MThd');
  if (start < 0) throw new Refusal(`${path} is not a MIDI file.`);
  const cutShort = new Refusal(`${path} is cut short: it ends in the middle of its tracks.`);
  if (start + 14 > file.length) throw cutShort;
  const chunks: Uint8Array[] = [];
  for (let at = start; chunks.length <= view.getUint16(start + 10);) {
    const end = at + 8 > file.length ? Infinity : at + 8 + view.getUint32(at + 4);
    if (end > file.length) throw cutShort;
    if (at === start || text(at, 4) === 'MTrk') chunks.push(file.subarray(at, end));
    at = end;
  }
  try {
    return parseMidi(concatBytes(...chunks));
  } catch (error) {
    throw new Refusal(`${path} is damaged: ${error instanceof Error ? error.message : String(error)}.`);
  }
}

function bytesOf(event: MidiEvent): number[] | undefined {
  switch (event.type) {
    case 'noteOff':
      return [0x80 | event.channel, event.noteNumber, event.velocity];
    case 'noteOn':
      return [0x90 | event.channel, event.noteNumber, event.velocity];
    case 'noteAftertouch':
      return [0xa0 | event.channel, event.noteNumber, event.amount];
    case 'controller':
      return [0xb0 | event.channel, event.controllerType, event.value];
    case 'programChange':
      return [0xc0 | event.channel, event.programNumber];
    case 'channelAftertouch':
      return [0xd0 | event.channel, event.amount];
    case 'pitchBend':
      return [0xe0 | event.channel, (event.value + 8192) & 127, (event.value + 8192) >> 7];
    default:
      return undefined;
  }
}
