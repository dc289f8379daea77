import {
  FloatsFeed,
  STEP_SECONDS,
  choice,
  defineProcess,
  number,
  output,
  text,
  toggle,
  type InputValues,
  type Vector,
} from '../../src/core/node';
import { hueToRgb } from '../../src/core/node/values';
import { demoMessages } from '../../src/features/midi/demo-chords';
import type { MidiLine } from '../../src/features/midi/messages';
import { Voices, type SoundingNote } from '../../src/features/midi/voices';

const MOST_NOTES = 32;
const uniform = { rate: 'uniform' } as const;
const KEYS = { min: 0, max: 127, slider: [21, 108], ...uniform } as const;

const ports = {
  arrangement: choice(
    'In a row, pitch is x and velocity is y. In a circle, the note is the angle and its octave the radius.',
    ['row', 'circle of fifths', 'chromatic circle'],
  ),
  lowest: number('The key at the left, or in the middle of a circle. 60 is middle C.', { default: 36, ...KEYS }),
  highest: number('The key at the right, or at the rim.', { default: 96, ...KEYS }),
  release: number('How long a note takes to die away, once its key and the pedal are up.', {
    default: 0.6,
    unit: 's',
    min: 0,
    slider: [0, 6],
    ...uniform,
  }),
  hue: number('The hue of C. Each fifth up is a twelfth of the way further round.', {
    default: 20,
    unit: '°',
    slider: [0, 360],
    ...uniform,
  }),
  saturation: number('At 0, every note is white.', { default: 0.75, min: 0, max: 1, ...uniform }),
  device: text('Any part of the name of a device. Empty listens to all of them.', { default: '' }),
  channel: number('The channel, or 0 for all, as MPE needs.', {
    default: 0,
    min: 0,
    max: 16,
    integer: true,
    ...uniform,
  }),
  mpe: {
    ...toggle('Takes channels 2 to 16 as MPE notes. An instrument that announces its zone does not need this.', {
      default: false,
    }),
    title: 'MPE',
  },
  demo: toggle('Plays chords by itself until a key is pressed.', { default: false }),
};

/** How far a full slide moves a note: up in a row, and outwards in a circle. */
const SLIDE_REACH = 0.25;

function placeOf(
  { key, pitch, velocity, slide }: SoundingNote,
  { arrangement, lowest, highest }: InputValues<typeof ports>,
  aspect: number,
): Vector {
  const share = (pitch - lowest) / (highest - lowest || 1);
  if (arrangement === 'row') return [0.9 * aspect * (2 * share - 1), 1.4 * velocity - 0.8 + SLIDE_REACH * slide, 0];
  // A bend goes the short way, and not round the fifths.
  const angle = (Math.PI / 6) * ((arrangement === 'chromatic circle' ? key : 7 * key) + pitch - key);
  const radius = Math.max(0, 0.15 + 0.7 * share + SLIDE_REACH * slide);
  return [radius * Math.sin(angle), radius * Math.cos(angle), 0];
}

function colourOf(key: number, hue: number, saturation: number): number[] {
  return hueToRgb(hue + 210 * key, 1, saturation);
}

export default defineProcess({
  doc: 'Every note that is sounding on a MIDI keyboard, as a point, so that a chord can emit, draw and stir.',
  aliases: ['chords', 'keyboard', 'piano', 'polyphony', 'poly', 'mpe', 'midi notes', 'voices', 'sustain'],
  inputs: ports,
  outputs: {
    out: output('points', 'The notes. Velocity and pressure give each its size, and it fades over its release.'),
    count: output('number', 'How many notes are held, by a key or by the pedal.'),
    struck: output('event', 'Fires with the velocity of each note.'),
    pitch: output('number', 'The latest note, with its bend. 60 is middle C.'),
    velocity: output('number', 'How hard that was struck, from 0 to 1.'),
    slide: output('number', 'Its slide, from -1 to 1.'),
    pressure: output('number', 'Its pressure, from 0 to 1.'),
    sustain: output('boolean', 'Whether the pedal is down.'),
  },
  pictures: ['table'],
  pointCount: () => ({ out: { count: MOST_NOTES, weight: 1 } }),
  bodies: {
    out: (_, { pictures: { table } }) => {
      const texel = (column: number): string => `texelFetch(${table.sampler}, ivec2(${column}, index), 0)`;
      return `
        vec4 place = ${texel(0)}, motion = ${texel(1)};
        return Point(vec3(place.xy, 0.0), motion.xyz, ${texel(2)}, place.z, motion.w, place.w, index);`;
    },
  },
  create: (context) => {
    const table = new FloatsFeed(3, MOST_NOTES);
    const places = new WeakMap<SoundingNote, Vector>();
    let voices = new Voices(MOST_NOTES);
    let connection: MidiLine | undefined;
    let latest: SoundingNote | undefined;
    let demoStep = 0;
    let hasBeenPlayed = false;
    let lastFilter = '';
    const silence = (): void => void (voices = new Voices(MOST_NOTES));
    const close = (): void => {
      connection?.dispose();
      connection = undefined;
      silence();
    };
    return {
      feeds: { table },
      step(inputs) {
        const messages = ((connection ??= context.devices.midi?.())?.read(inputs.device) ?? []).filter(
          ({ channel }) => inputs.channel === 0 || channel === inputs.channel,
        );
        hasBeenPlayed ||= messages.some(({ kind }) => kind === 'note');
        const isDemo = inputs.demo && !hasBeenPlayed;
        // The release of a key that no longer passes the filter would never be seen.
        const filter = [inputs.device, inputs.channel, isDemo].join();
        if (filter !== lastFilter) voices.releaseAll();
        lastFilter = filter;
        voices.isMpe = inputs.mpe;
        voices.age(STEP_SECONDS, inputs.release);
        const struck = [...(isDemo ? demoMessages(demoStep++) : []), ...messages].flatMap(
          (message) => voices.receive(message) ?? [],
        );
        voices.update();
        latest = struck.at(-1) ?? latest;

        const floats = table.write().fill(0);
        for (const [slot, voice] of voices.slots.entries()) {
          if (!voice) continue;
          const place = placeOf(voice, inputs, context.stage[0] / context.stage[1]);
          const motion = place.map((part, axis) => (part - (places.get(voice)?.[axis] ?? part)) / STEP_SECONDS);
          const size = 0.5 + voice.velocity + voice.pressure;
          places.set(voice, place);
          floats.set(
            [
              place[0],
              place[1],
              size,
              voice.life,
              ...motion,
              voice.age,
              ...colourOf(voice.key, inputs.hue, inputs.saturation),
              voice.life,
            ],
            12 * slot,
          );
        }
        const { pitch = 0, velocity = 0, slide = 0, pressure = 0 } = latest ?? {};
        const count = voices.slots.filter((voice) => voice && !voice.isReleased).length;
        return {
          count,
          struck: struck.map((voice) => voice.velocity),
          pitch,
          velocity,
          slide,
          pressure,
          sustain: voices.isSustained,
        };
      },
      reset: () => {
        silence();
        latest = undefined;
        demoStep = 0;
      },
      notice: ({ device }) => connection?.notice(device, 'input'),
      sleep: close,
      dispose: close,
    };
  },
});
