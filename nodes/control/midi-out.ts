import { STEP_SECONDS, choice, defineProcess, number, text, trigger } from '../../src/core/node';
import { MIDI_KINDS, MIDI_KIND_NAMES, topOf, type MidiMessage } from '../../src/features/midi/messages';

const NOTES = { message: ['note'] };

export default defineProcess({
  doc: 'Sends a value to a MIDI device whenever it changes, or plays notes on it.',
  aliases: ['send', 'synth', 'cc', 'note', 'daw'],
  sink: true,
  sends: true,
  inputs: {
    value: number('What to send, from 0 to 1. For a note, its velocity.', {
      default: 0.8,
      min: 0,
      max: 1,
      rate: 'uniform',
      socket: true,
    }),
    play: trigger('Plays the note.', { only: NOTES, socket: true }),
    message: choice('The kind of message to send.', MIDI_KIND_NAMES),
    device: text('Any part of the name of a device. Empty sends nothing.', { default: '', commitsOnFinish: true }),
    channel: number('The channel.', { default: 1, min: 1, max: 16, integer: true, rate: 'uniform' }),
    number: number('Which controller or key.', {
      default: 60,
      min: 0,
      max: 16383,
      slider: [0, 127],
      integer: true,
      rate: 'uniform',
      only: { message: ['cc', 'note', '14-bit cc', 'nrpn', 'key aftertouch'] },
    }),
    length: number('How long a note lasts.', {
      default: 0.2,
      min: 0,
      slider: [0, 2],
      unit: 's',
      rate: 'uniform',
      only: NOTES,
    }),
  },
  outputs: {},
  create: ({ devices }) => {
    const connection = devices.midi?.();
    const sounding = new Map<string, { device: string; message: MidiMessage; seconds: number }>();
    let lastSent = '';
    const release = (key: string): void => {
      const note = sounding.get(key);
      if (note) connection?.send(note.device, { ...note.message, value: 0 });
      sounding.delete(key);
    };
    const releaseAll = (): void => sounding.forEach((_, key) => release(key));
    return {
      step({ message: name, device, channel, number: messageNumber, value, play, length }) {
        const message = { kind: MIDI_KINDS[name], channel, number: messageNumber, value };
        const key = [name, channel, messageNumber, device].join();
        for (const [noteKey, note] of sounding) if ((note.seconds -= STEP_SECONDS) < 1e-9) release(noteKey);
        if (message.kind !== 'note') {
          const signature = `${key},${Math.round(value * topOf(message.kind))}`;
          if (signature !== lastSent) lastSent = connection?.send(device, message) ? signature : '';
        } else if (play.length > 0) {
          release(key);
          if (connection?.send(device, message)) sounding.set(key, { device, message, seconds: length });
        }
        return {};
      },
      notice: ({ device }) => connection?.notice(device, 'output'),
      reset: releaseAll,
      sleep: releaseAll,
      dispose() {
        releaseAll();
        connection?.dispose();
      },
    };
  },
});
