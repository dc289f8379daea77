// `npm run conformance:beats -- FOLDER`: scores the beat follower on each song in a folder, beside `aubiotrack` if that is
// installed. A song is any file that ffmpeg reads. Its beats lie beside it, in a `.beats` or `.txt` file of the same
// name, with a time in seconds at the start of each line.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import which from 'which';
import { Analysis } from '../../src/features/sound/analysis';
import { ANALYSIS_INPUTS } from '../../src/features/sound/devices';
import { STEP_SAMPLES } from '../../src/features/sound/mix';
import { RATE } from '../../src/features/sound/rate';
import { fMeasure } from '../support/music';

const LISTS = ['.beats', '.txt'];
const SETTINGS = Object.fromEntries(Object.entries(ANALYSIS_INPUTS).map(([name, port]) => [name, port.default]));

const timesIn = (text) =>
  text
    .split(/[\r\n]+/)
    .map((line) => Number.parseFloat(line))
    .filter(Number.isFinite)
    .toSorted((a, b) => a - b);
const ffmpeg = (song, ...output) =>
  execFileSync('ffmpeg', ['-v', 'error', '-y', '-i', song, '-ac', '1', ...output], { maxBuffer: 2 ** 31 });

/** A step at a time, as a node hears it, with a node's default settings. */
function ours(song) {
  const bytes = ffmpeg(song, '-ar', String(RATE), '-f', 'f32le', '-');
  const analysis = new Analysis();
  const beats = [];
  for (let first = 0; 4 * (first + STEP_SAMPLES) <= bytes.length; first += STEP_SAMPLES) {
    analysis.push(STEP_SAMPLES, (index) => bytes.readFloatLE(4 * (first + index)), SETTINGS);
    if (analysis.take().beat.length > 0) beats.push((first + STEP_SAMPLES) / RATE);
  }
  return beats;
}

function aubio(song) {
  const scratch = mkdtempSync(join(tmpdir(), 'fieldwork-beats-'));
  try {
    ffmpeg(song, join(scratch, 'song.wav'));
    return timesIn(execFileSync('aubiotrack', [join(scratch, 'song.wav')], { encoding: 'utf8' }));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const [folder = ''] = process.argv.slice(2);
const songs = (existsSync(folder) ? readdirSync(folder) : []).flatMap((file) => {
  const { name, ext } = parse(file);
  const list = LISTS.map((end) => join(folder, name + end)).find(existsSync);
  return list && /^\.(wav|mp3|ogg|opus|flac|m4a|aac|aiff?)$/i.test(ext) ? { name, song: join(folder, file), list } : [];
});
if (songs.length === 0) {
  console.error('Name a folder of songs, each with its beats in a .beats or .txt file of the same name.');
  process.exit(2);
}
const trackers = Object.entries(
  which.sync('aubiotrack', { nothrow: true }) ? { Fieldwork: ours, aubiotrack: aubio } : { Fieldwork: ours },
);
const scores = songs.map(({ song, list }) =>
  trackers.map(([, track]) => fMeasure(track(song), timesIn(readFileSync(list, 'utf8')))),
);
const rowOf = (row) => Object.fromEntries(trackers.map(([name], index) => [name, Number(row[index].toFixed(3))]));
const mean = trackers.map((_, index) => scores.reduce((sum, row) => sum + row[index], 0) / scores.length);
console.table({
  ...Object.fromEntries(songs.map(({ name }, index) => [name, rowOf(scores[index])])),
  'Mean F-measure': rowOf(mean),
});
