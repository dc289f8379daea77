import {
  asset,
  defineProcess,
  number,
  output,
  scene,
  time,
  toggle,
  trigger,
  wrap,
  type Notice,
  type Scene,
  type Vector,
} from '../../src/core/node';
import { positionPort } from '../../src/features/scene/define';
import { IDENTITY, inverse, transformPoint, unscaled } from '../../src/features/scene/matrices';
import { worldOf } from '../../src/features/scene/world';
import { Analysis } from '../../src/features/sound/analysis';
import { ANALYSIS_OUTPUTS, ANALYSIS_BODIES, ANALYSIS_INPUTS } from '../../src/features/sound/devices';
import { gainsAt, type Gains } from '../../src/features/sound/panning';

const NO_FILE: Notice = { severity: 'info', message: 'Choose a sound file.' };
/** Sums of 1/60 s are inexact. This tolerance keeps the end from being detected a step late. */
const ROUNDING_SECONDS = 1e-9;
/** Caps the `ended` events of one step, since a wired time can jump by any amount. */
const MOST_LAPS = 1000;

/** The playback state that is carried from step to step. */
interface Playhead {
  file: string;
  seconds: number;
  time: number;
  playing: boolean;
  loop: boolean;
}

function wrapOrClamp(seconds: number, duration: number, loop: boolean): number {
  if (duration === 0) return seconds;
  return loop
    ? Math.max(0, wrap(seconds + ROUNDING_SECONDS, duration) - ROUNDING_SECONDS)
    : Math.min(seconds, duration);
}

function panningOf(listener: Scene, centre: Vector, radius: number): Gains | undefined {
  const { camera } = worldOf(listener);
  return camera && gainsAt(transformPoint(inverse(unscaled(camera.matrix)) ?? IDENTITY, centre), radius);
}

export default defineProcess({
  doc: 'Plays a sound file through the speakers, and listens to it.',
  aliases: [
    'audio file',
    'music',
    'song',
    'soundtrack',
    'player',
    'mp3',
    'wav',
    'fft',
    'spectrum',
    'spatial audio',
    '3d sound',
  ],
  sink: true,
  inputs: {
    file: asset('The sound: WAV, MP3, FLAC, AAC or Ogg, of any length.', 'audio'),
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
    listener: scene(
      'A viewer or a camera. With one, the sound stands at a place in its scene, and is heard from there.',
      { socket: false },
    ),
    centre: {
      ...positionPort('Where the sound stands. Wire a body’s or a transform’s position here.'),
      with: 'listener',
    },
    radius: number('Within this distance it is at its loudest. Beyond, it halves as the distance doubles.', {
      default: 1,
      min: 0.001,
      slider: [0.1, 30],
      curve: 'log',
      rate: 'uniform',
      with: 'listener',
    }),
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
    const sound = devices.soundFile(Analysis);
    let playhead: Playhead | undefined;
    /** Where it is to begin, if it was sought before its first step. */
    let sought: number | undefined;
    return {
      feeds: { sound },
      get beatSource() {
        return sound.follower;
      },
      playback: {
        get duration() {
          return sound.duration;
        },
        read(now) {
          if (!playhead) return undefined;
          const { duration } = sound;
          const speed = Number(playhead.playing && playhead.seconds < duration);
          const seconds = playhead.seconds + speed * (sound.unreported ?? now - playhead.time);
          return { seconds: wrapOrClamp(Math.max(0, seconds), duration, playhead.loop), speed };
        },
        seek(seconds) {
          if (playhead) playhead = { ...playhead, seconds, playing: false };
          else sought = seconds;
          sound.stop();
        },
      },
      step: (inputs) => {
        const { file, playing, loop, volume, position, seek, time: now } = inputs;
        sound.load(file);
        const { duration } = sound;
        const within = (seconds: number): number => wrapOrClamp(seconds, duration, loop);
        const last = playhead?.file === file ? playhead : { seconds: sought ?? position, time: now, playing: false };
        sought = undefined;
        const from = within(last.seconds);
        const moves = last.playing && from < duration;
        // Adjusting the audio to the patch's clock would be audible, so while it plays, the audio clock leads.
        const elapsed = sound.played() ?? Math.max(0, now - last.time);
        const analysis = sound.analyse(moves ? from : undefined, elapsed, loop, inputs);
        const laps = moves ? Math.floor((from + elapsed + ROUNDING_SECONDS) / duration) : 0;
        const reached = laps > 0 && !loop ? duration : within(moves ? from + elapsed : from);
        const seconds = seek.length > 0 ? within(position) : reached;

        const shouldPlay = playing && seconds < duration;
        if (!shouldPlay || seek.length > 0) sound.stop();
        if (shouldPlay) sound.play(seconds, loop, volume, panningOf(inputs.listener, inputs.centre, inputs.radius));
        for (const place of [position, seconds]) sound.prepare(within(place), loop);
        playhead = { file, seconds, time: now, playing, loop };
        return { ...analysis, position: seconds, ended: Array<number>(Math.min(laps, loop ? MOST_LAPS : 1)).fill(1) };
      },
      reset: () => {
        playhead = sought = undefined;
        sound.stop();
        sound.reset();
      },
      sleep: () => {
        if (playhead) playhead.playing = false;
        sound.stop();
      },
      notice: ({ file }) => (file ? undefined : NO_FILE),
    };
  },
});
