import { asset, defineProcess, number, output, time, toggle, trigger, wrap, type Notice } from '../../src/core/node';
import {
  ANALYSIS_OUTPUTS,
  ANALYSIS_BODIES,
  ANALYSIS_INPUTS,
  LONGEST_SOUND_MINUTES,
} from '../../src/features/sound/devices';

const NO_FILE: Notice = { severity: 'info', message: 'Choose a sound file.' };
/** Sixtieths do not add up exactly, and the end must not come a step late for that. */
const ROUNDING_SECONDS = 1e-9;
/** A leap in a wired time could otherwise ask for any number of events. */
const MOST_LAPS = 1000;

/** What one step leaves for the next. */
interface Playhead {
  file: string;
  seconds: number;
  time: number;
  playing: boolean;
}

export default defineProcess({
  doc: 'Plays a sound file through the speakers, and listens to it.',
  aliases: ['audio file', 'music', 'song', 'soundtrack', 'player', 'mp3', 'wav', 'fft', 'spectrum'],
  sink: true,
  inputs: {
    file: asset(`The sound: WAV, MP3, FLAC or Ogg, of up to ${LONGEST_SOUND_MINUTES} minutes.`, 'audio'),
    playing: toggle('Plays. While this is off, it rests where it is.', { default: true }),
    loop: toggle('Starts again at the end, rather than resting there.', { default: true }),
    volume: number('How loud it is in the speakers. The measures do not depend on it.', {
      default: 1,
      min: 0,
      max: 1,
      rate: 'uniform',
    }),
    position: number('Where it starts, and where a seek goes.', {
      default: 0,
      unit: 's',
      min: 0,
      slider: [0, 300],
      rate: 'uniform',
    }),
    seek: trigger('Jumps to the position.'),
    ...ANALYSIS_INPUTS,
    time: { ...time(), doc: 'Moves it while it cannot be heard, as in a render. The clock, unless a value is wired.' },
  },
  outputs: {
    ...ANALYSIS_OUTPUTS,
    position: output('number', 'Where it has got to, in seconds.'),
    ended: output('event', 'Fires whenever it plays to its end.'),
  },
  pictures: ['sound'],
  bodies: ANALYSIS_BODIES,
  create: ({ devices }) => {
    const sound = devices.soundFile();
    let head: Playhead | undefined;
    return {
      feeds: { sound },
      step: (inputs) => {
        const { file, playing, loop, volume, position, seek, time: now } = inputs;
        sound.load(file);
        const { duration } = sound;
        const within = (seconds: number): number => {
          if (duration === 0) return seconds;
          return loop
            ? Math.max(0, wrap(seconds + ROUNDING_SECONDS, duration) - ROUNDING_SECONDS)
            : Math.min(seconds, duration);
        };
        const last = head?.file === file ? head : { seconds: position, time: now, playing: false };
        const from = within(last.seconds);
        const moves = last.playing && from < duration;
        // The speakers cannot be hurried or held back unheard, so while it sounds, theirs is the clock.
        const passed = sound.played() ?? Math.max(0, now - last.time);
        const heard = sound.hear(moves ? from : undefined, passed, loop, inputs);
        const laps = moves ? Math.floor((from + passed + ROUNDING_SECONDS) / duration) : 0;
        const reached = laps > 0 && !loop ? duration : within(moves ? from + passed : from);
        const seconds = seek.length > 0 ? within(position) : reached;

        const sounds = playing && seconds < duration;
        if (!sounds || seek.length > 0) sound.stop();
        if (sounds) sound.play(seconds, loop, volume);
        head = { file, seconds, time: now, playing };
        return { ...heard, position: seconds, ended: Array<number>(Math.min(laps, loop ? MOST_LAPS : 1)).fill(1) };
      },
      reset: () => {
        head = undefined;
        sound.stop();
        sound.reset();
      },
      sleep: () => {
        if (head) head.playing = false;
        sound.stop();
      },
      notice: ({ file }) => (file ? undefined : NO_FILE),
    };
  },
});
