import { choice, defineProcess, number, output, text, toggle } from '../../src/core/node';
import { MIDI_KINDS, MIDI_KIND_NAMES, type MidiLine } from '../../src/features/midi/messages';

const NUMBERED = { message: ['cc', 'note', '14-bit cc', 'nrpn', 'key aftertouch', 'program'] };

export default defineProcess({
  doc: 'Reads a knob, key or pad of a MIDI device, to be wired anywhere. To play one parameter, Learn is quicker.',
  aliases: ['controller', 'cc', 'note', 'keyboard', 'fader'],
  inputs: {
    message: choice('The kind of message to listen for.', MIDI_KIND_NAMES),
    device: text('Any part of the name of a device. Empty listens to all of them.', { default: '' }),
    channel: number('The channel, or 0 for all.', { default: 0, min: 0, max: 16, integer: true, rate: 'uniform' }),
    any: toggle('Listens to every controller, key or program, whatever its number.', { default: true, only: NUMBERED }),
    number: number('The one to listen to while Any is off.', {
      default: 1,
      min: 0,
      max: 16383,
      slider: [0, 127],
      integer: true,
      rate: 'uniform',
      only: NUMBERED,
    }),
  },
  outputs: {
    out: output('number', 'The value, from 0 to 1. For notes, the velocity of the latest key that is still down.'),
    number: output('number', 'Which controller, key or program that was.'),
    held: output('boolean', 'Whether a key is down, or a control is past half way.'),
    pressed: output('event', 'Fires with the value at each key, each program, and each rise past half way.'),
    released: output('event', 'Fires when a key is let go, or a control falls back.'),
  },
  create: ({ devices }) => {
    let connection: MidiLine | undefined;
    let last: { number: number; value: number } | undefined;
    let lastFilter = '';
    /** The keys and controls that are down, by channel and number, with the most recent last. */
    const down = new Map<string, { number: number; value: number }>();
    const close = (): void => {
      connection?.dispose();
      connection = undefined;
      down.clear();
    };
    return {
      step(inputs) {
        const kind = MIDI_KINDS[inputs.message];
        const pressed: number[] = [];
        const released: number[] = [];
        const filter = [kind, inputs.device, inputs.channel, inputs.any || inputs.number].join();
        // The release of a key that no longer passes the filter would never be seen.
        if (filter !== lastFilter) down.clear();
        lastFilter = filter;
        for (const message of (connection ??= devices.midi?.())?.read(inputs.device) ?? []) {
          const { channel, value, number: messageNumber = 0 } = message;
          if (message.kind !== kind || (inputs.channel > 0 && channel !== inputs.channel)) continue;
          if (!inputs.any && message.number !== undefined && messageNumber !== inputs.number) continue;
          const key = `${channel}/${messageNumber}`;
          const wasDown = down.delete(key);
          const isDown = kind === 'note' ? value > 0 : kind !== 'program' && value > 0.5;
          last = { number: messageNumber, value };
          if (isDown) down.set(key, last);
          if (kind === 'program' || (isDown && (kind === 'note' || !wasDown))) pressed.push(value);
          if (wasDown && !isDown) released.push(1);
        }
        const current = kind === 'note' ? ([...down.values()].at(-1) ?? { ...last, value: 0 }) : last;
        const out = current?.value ?? (kind === 'bend' ? 0.5 : 0);
        return { out, number: current?.number ?? 0, held: down.size > 0, pressed, released };
      },
      notice: ({ device }) => connection?.notice(device, 'input'),
      sleep: close,
      dispose: close,
    };
  },
});
