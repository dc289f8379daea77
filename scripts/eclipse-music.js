// Composes the music of the example Eclipse: `node scripts/eclipse-music.js eclipse.mp3`, which needs ffmpeg.
// Four bars of chords, eight with drums, and four that die away, at 96 beats a minute.
import { execFileSync } from 'node:child_process';
import alea from 'alea';

const RATE = 44_100;
const BEAT = 60 / 96;
const BARS = 16;
const CHORDS = [
  [38, 57, 62, 65, 69, 76],
  [34, 58, 62, 65, 69, 74],
  [41, 57, 60, 65, 67, 72],
  [36, 55, 60, 64, 67, 74],
];
const FIGURE = [2, 4, 5, 3, 4, 2, 5, 4];
/** In beats from the start of a bar. The example's triggers are at the same places. */
const KICKS = [0, 1.5, 2.5];

const random = alea('eclipse');
const sides = [0, 1].map(() => new Float32Array(Math.round(4 * BARS * BEAT * RATE)));
const sine = (cycles) => Math.sin(2 * Math.PI * cycles);
const hertzOf = (key) => 440 * 2 ** ((key - 69) / 12);
const noise = () => 2 * random() - 1;

/** `pan` runs from 0 at the left to 1 at the right. */
function add(beat, seconds, pan, voice) {
  const first = Math.round(beat * BEAT * RATE);
  for (let index = 0; index < seconds * RATE; index++) {
    const sample = voice(index / RATE) * Math.min(1, (seconds - index / RATE) / 0.02);
    for (const [side, samples] of sides.entries()) samples[first + index] += sample * Math.sqrt(side ? pan : 1 - pan);
  }
}

function pad(beat, key, level) {
  const seconds = 6 * BEAT;
  for (const [pan, detune] of [
    [0.1, 0.998],
    [0.9, 1.002],
  ]) {
    const hertz = hertzOf(key) * detune;
    add(
      beat,
      seconds,
      pan,
      (t) =>
        level *
        Math.sin((Math.PI * t) / seconds) *
        (sine(hertz * t) + 0.3 * sine(2 * hertz * t) + 0.12 * sine(3 * hertz * t)),
    );
  }
}

/** With three echoes, from side to side. */
function bell(beat, key, level) {
  const hertz = hertzOf(key);
  for (let echo = 0; echo < 4; echo++)
    add(
      beat + 0.75 * echo,
      1.6,
      echo === 0 ? 0.5 : echo % 2,
      (t) =>
        level *
        0.4 ** echo *
        Math.min(1, 400 * t) *
        Math.exp(-4 * t) *
        sine(hertz * t + 0.25 * Math.exp(-7 * t) * sine(2 * hertz * t)),
    );
}

function drums(bar, root) {
  for (const at of KICKS) {
    add(4 * bar + at, 0.5, 0.5, (t) => 0.62 * Math.exp(-8 * t) * sine(46 * t + 3 * (1 - Math.exp(-32 * t))));
    add(4 * bar + at, BEAT, 0.5, (t) => 0.16 * Math.min(1, 12 * t) * Math.tanh(2 * sine(hertzOf(root) * t)));
  }
  for (const at of [1, 3]) add(4 * bar + at, 0.4, 0.5, (t) => 0.15 * Math.exp(-16 * t) * (noise() + sine(185 * t)));
  for (let sixteenth = 0; sixteenth < 16; sixteenth += bar < 8 ? 2 : 1) {
    let last = 0;
    add(
      4 * bar + sixteenth / 4,
      0.1,
      0.65,
      (t) => (sixteenth % 4 === 2 ? 0.05 : 0.02) * Math.exp(-55 * t) * (-last + (last = noise())),
    );
  }
}

for (let bar = 0; bar < BARS - 1; bar++) {
  const chord = CHORDS[bar === BARS - 2 ? 0 : bar % 4];
  const hasDrums = bar >= 4 && bar < 12;
  for (const key of chord.slice(0, 5)) pad(4 * bar, key, hasDrums ? 0.032 : 0.026);
  for (const [eighth, voice] of FIGURE.entries())
    if (hasDrums || eighth % 3 === 0)
      bell(4 * bar + eighth / 2, chord[voice] + (bar >= 8 ? 12 : 0), hasDrums ? 0.075 : 0.1);
  if (hasDrums) drums(bar, chord[0]);
}
for (const bar of [4, 8, 12]) {
  let low = 0;
  add(4 * bar - 4, 4 * BEAT, 0.5, (t) => 0.14 * (t / 4 / BEAT) ** 3 * (low += (0.02 + 0.1 * t) * (noise() - low)));
  add(4 * bar, 4, 0.5, (t) => 0.09 * Math.exp(-1.6 * t) * noise() + 0.3 * Math.exp(-1.8 * t) * sine(37 * t));
}

const [left, right] = sides;
const interleaved = Float32Array.from(
  { length: 2 * left.length },
  (_, at) => Math.tanh(1.1 * (at % 2 ? right : left)[at >> 1]) * 0.9,
);
execFileSync(
  'ffmpeg',
  ['-v', 'error', '-y', '-f', 'f32le', '-ar', `${RATE}`, '-ac', '2', '-i', '-', '-q:a', '6', process.argv[2]],
  { input: interleaved },
);
