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
  type Notice,
} from '../../src/core/node';

const NO_FILE: Notice = { severity: 'info', message: 'Choose a video file.' };
/** A scrub stops this far before the end, so that a loop shows its last frame there rather than its first. */
const END_MARGIN_SECONDS = 0.005;

/** The playback state that is carried from step to step. */
interface Playhead {
  file: string;
  seconds: number;
  time: number;
  speed: number;
  /** How fast the `time` input advanced in the last step, where 1 is real time. */
  pace: number;
  scrub: number;
  loop: boolean;
}

export default defineProcess({
  doc: 'Plays a video file, silently, in step with the clock.',
  aliases: ['movie', 'film', 'clip', 'player', 'footage', 'mp4'],
  inputs: {
    file: asset('The video: MP4 or WebM.', 'video'),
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
    time: time(),
  },
  outputs: {
    out: output('field', 'The present frame.'),
    position: output('number', 'Where it has got to, in seconds.'),
    progress: output('number', 'Where it has got to, from 0 to 1.'),
    ended: output('event', 'Fires whenever it plays to its end or, backwards, to its start.'),
  },
  pictures: ['frame'],
  bodies: { out: (inputs, { pictures }) => fitted(pictures.frame, inputs.fit, 'p.xy') },
  create: ({ devices }) => {
    const frame = devices.video();
    let playhead: Playhead | undefined;
    return {
      feeds: { frame },
      step: ({ file, playing, loop, speed, position, seek, scrub, time: now }) => {
        frame.load(file);
        const { duration } = frame;
        const last =
          playhead?.file === file
            ? playhead
            : { seconds: position, time: now - STEP_SECONDS, speed: 0, pace: 1, scrub: 0 };
        const scrubbed = duration > 0 && scrub !== last.scrub;
        const jumped = scrubbed || seek.length > 0;
        let seconds = last.seconds + last.speed * (now - last.time);
        const ended = duration > 0 && !jumped && reachesEnd(last.seconds, seconds, duration);
        if (scrubbed) seconds = Math.min(scrub * duration, duration - END_MARGIN_SECONDS);
        if (seek.length > 0) seconds = position;
        if (duration > 0) seconds = loop ? wrap(seconds, duration) : clamp(seconds, 0, duration);

        const pace = Math.round((1000 * (now - last.time)) / STEP_SECONDS) / 1000;
        playhead = {
          file,
          seconds,
          time: now,
          speed: file && playing ? speed : 0,
          pace,
          scrub: scrubbed ? scrub : last.scrub,
          loop,
        };
        // Dropped steps make time jump once, whereas a faster clock stays fast, so the slower of the last two paces is
        // used. At a speed of 0, the video seeks exactly.
        const steadyPace = Math.abs(pace) < Math.abs(last.pace) ? pace : last.pace;
        frame.follow(seconds, jumped ? 0 : playhead.speed * steadyPace, loop);
        return { position: seconds, progress: duration > 0 ? seconds / duration : 0, ended: ended ? [1] : NO_EVENTS };
      },
      reset: () => void (playhead = undefined),
      sleep: () => playhead && frame.follow(playhead.seconds, 0, playhead.loop),
      notice: ({ file }) => (file ? undefined : NO_FILE),
    };
  },
});

function reachesEnd(from: number, to: number, duration: number): boolean {
  return (from < duration && to >= duration) || (from > 0 && to <= 0);
}
