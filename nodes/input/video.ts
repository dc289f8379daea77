import {
  NO_EVENTS,
  STEP_SECONDS,
  asset,
  clamp,
  defineProcess,
  fit,
  fitted,
  number,
  output,
  time,
  toggle,
  trigger,
  wrap,
  choice,
  reading,
  type Notice,
} from '../../src/core/node';
import { Analysis } from '../../src/features/sound/analysis';
import { ANALYSIS_INPUTS, ANALYSIS_BODIES, ANALYSIS_OUTPUTS } from '../../src/features/sound/devices';

const NO_FILE: Notice = { severity: 'info', message: 'Choose a video file.' };
/** A scrub stops this far before the end, so that a loop shows its last frame there rather than its first. */
const END_MARGIN_SECONDS = 0.005;

const FASTEST_SOUND = 4;
/** If the clock is out by more than this in one step, the sound follows it rather than leading. */
const JUMP_SECONDS = 0.5;
/** Sound and picture may differ in length by this much, and still loop by themselves. */
const LOOP_TOLERANCE_SECONDS = 0.001;
const SILENCE = { level: 0, low: 0, mid: 0, high: 0, onset: NO_EVENTS, beat: NO_EVENTS, bpm: 0, confidence: 0 };

/** Returns the same ports, which show only while the sound is on. */
function withSound<Listed extends Record<string, object>>(ports: Listed): Listed {
  return Object.fromEntries(
    Object.entries(ports).map(([name, port]) => [name, { ...port, only: { sound: ['on'] } }]),
  ) as unknown as Listed;
}

/** The playback state that is carried from step to step. */
interface Playhead {
  file: string;
  seconds: number;
  time: number;
  speed: number;
  /** How fast the `time` input advanced in the last step, where 1 is real time. */
  pace: number;
  /** The speed at which the sound is playing. */
  rate: number;
  scrub: number;
  loop: boolean;
}

export default defineProcess({
  doc: 'Plays a video, an animation or a picture sequence, in step with the clock.',
  aliases: ['movie', 'film', 'clip', 'player', 'footage', 'mp4', 'hap', 'gif', 'sequence'],
  inputs: {
    file: asset('The clip: MP4, WebM, HAP, Photo-JPEG, an animated picture, or numbered pictures.', 'video', [
      'reading',
    ]),
    playing: toggle('Plays. While this is off, it rests on its frame.', { default: true }),
    loop: toggle('Starts again at the end, rather than resting there.', { default: true }),
    speed: number('How fast it plays: 1 is as filmed, and below 0 is backwards.', {
      default: 1,
      unit: '×',
      min: -100,
      max: 100,
      slider: [-2, 2],
      rate: 'uniform',
    }),
    position: number('Where it starts, and where a seek goes.', {
      default: 0,
      unit: 's',
      min: 0,
      slider: [0, 60],
      rate: 'uniform',
    }),
    seek: trigger('Jumps to the position.'),
    scrub: number('Moving this drags the video along, from its start at 0 to its end at 1.', {
      default: 0,
      min: 0,
      max: 1,
      rate: 'uniform',
    }),
    fit: fit('cover'),
    sound: choice('Whether its sound is played and listened to. It is heard while the clip plays forwards.', [
      'off',
      'on',
    ]),
    ...withSound({
      volume: number('How loud it is in the speakers. The measures do not depend on it.', {
        default: 1,
        min: 0,
        max: 1,
        rate: 'uniform',
      }),
      ...ANALYSIS_INPUTS,
    }),
    reading: reading('shows the pixels of a video as squares, even if the file gives them another shape'),
    time: time(),
  },
  outputs: {
    out: output('field', 'The present frame.'),
    position: output('number', 'Where it has got to, in seconds.'),
    progress: output('number', 'Where it has got to, from 0 to 1.'),
    ended: output('event', 'Fires whenever it plays to its end or, backwards, to its start.'),
    ...withSound(ANALYSIS_OUTPUTS),
  },
  pictures: ['frame', 'sound'],
  bodies: { out: (inputs, { pictures }) => fitted(pictures.frame, inputs.fit, 'p.xy'), ...ANALYSIS_BODIES },
  create: ({ devices }) => {
    const frame = devices.video();
    const sound = devices.soundtrack(Analysis);
    let playhead: Playhead | undefined;
    /** Where the timeline has told it to go. */
    let sought: number | undefined;
    return {
      feeds: { frame, sound },
      get beatSource() {
        return sound.follower;
      },
      playback: {
        get duration() {
          return frame.duration;
        },
        read(now) {
          const { duration } = frame;
          if (sought !== undefined) return { seconds: sought, speed: 0 };
          if (!playhead) return undefined;
          const { speed, rate, loop } = playhead;
          const seconds =
            playhead.seconds +
            (sound.unreported === undefined ? speed * (now - playhead.time) : rate * sound.unreported);
          return {
            seconds: duration === 0 ? playhead.seconds : loop ? wrap(seconds, duration) : clamp(seconds, 0, duration),
            speed,
          };
        },
        seek(seconds) {
          sought = seconds;
          sound.stop();
        },
      },
      step: (inputs) => {
        const { file, playing, loop, speed, position, seek, scrub, time: now } = inputs;
        frame.load(file, inputs.reading === 'legacy');
        sound.load(inputs.sound === 'on' ? file : '');
        const { duration } = frame;
        const last =
          playhead?.file === file
            ? playhead
            : { seconds: position, time: now - STEP_SECONDS, speed: 0, pace: 1, rate: 0, scrub: 0 };
        const scrubbed = duration > 0 && scrub !== last.scrub;
        const jumped = scrubbed || seek.length > 0 || sought !== undefined;
        // Adjusting the sound to the patch's clock would be audible, so while it plays, the audio clock leads.
        const timeJumped = Math.abs(now - last.time - last.pace * STEP_SECONDS) > JUMP_SECONDS;
        const heard = timeJumped ? undefined : sound.played();
        const moved = heard === undefined ? last.speed * (now - last.time) : heard * last.rate;
        let seconds = last.seconds + moved;
        const ended = duration > 0 && !jumped && reachesEnd(last.seconds, seconds, duration);
        if (scrubbed) seconds = Math.min(scrub * duration, duration - END_MARGIN_SECONDS);
        seconds = seek.length > 0 ? position : (sought ?? seconds);
        sought = undefined;
        if (duration > 0) seconds = loop ? wrap(seconds, duration) : clamp(seconds, 0, duration);

        const pace = Math.round((1000 * (now - last.time)) / STEP_SECONDS) / 1000;
        // Dropped steps make time jump once, whereas a faster clock stays fast, so the slower of the last two paces is
        // used. At a speed of 0, the video seeks exactly.
        const steadyPace = Math.abs(pace) < Math.abs(last.pace) ? pace : last.pace;
        const rate = file && playing ? speed * steadyPace : 0;
        playhead = {
          file,
          seconds,
          time: now,
          speed: file && playing ? speed : 0,
          pace,
          rate,
          scrub: scrubbed ? scrub : last.scrub,
          loop,
        };
        frame.follow(seconds, jumped ? 0 : rate, loop);
        const isAudible = rate > 0 && rate <= FASTEST_SOUND && seconds < duration;
        if (
          !isAudible ||
          jumped ||
          timeJumped ||
          (ended && Math.abs(sound.duration - duration) > LOOP_TOLERANCE_SECONDS)
        )
          sound.stop();
        if (isAudible) sound.play(seconds, loop, inputs.volume, undefined, rate);
        sound.prepare(seconds, loop);
        const levels =
          sound.duration > 0
            ? sound.analyse(moved > 0 ? last.seconds : undefined, moved > 0 ? moved : STEP_SECONDS, loop, inputs)
            : SILENCE;
        return {
          ...levels,
          position: seconds,
          progress: duration > 0 ? seconds / duration : 0,
          ended: ended ? [1] : NO_EVENTS,
        };
      },
      reset: () => {
        playhead = sought = undefined;
        sound.stop();
        sound.reset();
      },
      sleep: () => {
        sound.stop();
        if (!playhead) return;
        playhead.speed = 0;
        frame.follow(playhead.seconds, 0, playhead.loop);
      },
      notice: ({ file }) => (file ? undefined : NO_FILE),
    };
  },
});

function reachesEnd(from: number, to: number, duration: number): boolean {
  return (from < duration && to >= duration) || (from > 0 && to <= 0);
}
