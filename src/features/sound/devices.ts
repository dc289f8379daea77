// Sound as a node sees it, and the ports that the nodes which analyse sound have in common.
import type { PictureGlsl } from '../../core/node/definition';
import type { Feed, AssetFeed, Picture } from '../../core/node/devices';
import { float } from '../../core/node/glsl';
import { number, output } from '../../core/node/ports';
import type { BeatSource } from '../../core/node/timing';
import type { Events } from '../../core/node/values';
import type { Gains } from './panning';

/** The picture of a sound feed is two rows of this many greys: its spectrum from low to high, then its waveform. */
export const SPECTRUM_COLUMNS = 256;
/** The spectrum runs between these, in even octaves. */
export const LOWEST_HERTZ = 30;
export const HIGHEST_HERTZ = 16_000;

/** The node that listens to a microphone, and until one is chosen, to a beat of its own. */
export const SOUND_NODE = 'input/sound';
export const SOUND_FILE_NODE = 'input/sound-file';

export interface AnalysisSettings {
  gain: number;
  /** In seconds. */
  smoothing: number;
  sensitivity: number;
  /** In milliseconds. */
  latency: number;
}

export interface SoundLevels {
  level: number;
  low: number;
  mid: number;
  high: number;
  onset: Events;
  beat: Events;
  bpm: number;
  confidence: number;
}

export interface SoundInput extends Feed {
  readonly follower: BeatSource;
  /** Analyses what came in since the last call. `seconds` is the stand-in's time, and channel 0 is the mean of all. */
  analyse(seconds: number, channel: number, settings: AnalysisSettings): SoundLevels;
  /** Discards incoming sound until the next `analyse`. */
  sleep(): void;
  /** Clears the analysis. */
  reset(): void;
}

export interface SoundFile extends AssetFeed {
  /** In seconds; 0 until the file has loaded. */
  readonly duration: number;
  readonly follower: BeatSource;
  /** What `played` would return, without counting it. */
  readonly unreported: number | undefined;
  /** Has the file decoded at a place that it may soon play from. */
  prepare(seconds: number, loop: boolean): void;
  /** Plays from `seconds` on, unless the file is already playing. With `panning`, its channels are first mixed to one. */
  play(seconds: number, loop: boolean, volume: number, panning?: Gains, speed?: number): void;
  stop(): void;
  /** How many seconds the speakers have played since the last call, if the file is playing. */
  played(): number | undefined;
  /** Analyses `seconds` of the file starting at `from`, or of silence if `from` is undefined. */
  analyse(from: number | undefined, seconds: number, loop: boolean, settings: AnalysisSettings): SoundLevels;
  /** Clears the analysis. */
  reset(): void;
}

/** What turns samples into levels. `analysis.ts` has it. */
export interface Analyser {
  readonly rate: number;
  readonly follower: BeatSource;
  /** Takes the next `count` samples, each by its index. */
  push(count: number, sample: (index: number) => number, settings: AnalysisSettings): void;
  /** The current levels, and the onsets and beats since the last call. */
  take(): SoundLevels;
  picture(): Picture;
}

/** A node brings this along, so that a player downloads it only for a patch that listens. */
export type AnalysisClass = new (rate?: number) => Analyser;

export interface SoundDevices {
  soundInput(node: string, analysis: AnalysisClass): SoundInput;
  soundFile(analysis: AnalysisClass): SoundFile;
  /** Plays the sound of a video's file. */
  soundtrack(analysis: AnalysisClass): SoundFile;
}

declare module '../../core/node/devices' {
  interface Devices extends SoundDevices {}
}

export const ANALYSIS_INPUTS = {
  gain: number('Multiplies the sound before it is measured. Raise it until loud passages come near 1.', {
    default: 1,
    unit: '×',
    min: 0,
    max: 1000,
    slider: [0.1, 30],
    curve: 'log',
    rate: 'uniform',
  }),
  smoothing: number('How long the measures take to fall to a tenth. They rise at once.', {
    default: 0.25,
    unit: 's',
    min: 0,
    slider: [0, 2],
    rate: 'uniform',
  }),
  sensitivity: number('How slight a hit still counts as an onset.', { default: 0.5, min: 0, max: 1, rate: 'uniform' }),
  latency: number('How much earlier the beat comes, to make up for the delay of the input and of the screen.', {
    default: 0,
    unit: 'ms',
    min: -500,
    max: 500,
    slider: [-100, 200],
    rate: 'uniform',
  }),
};

export const ANALYSIS_OUTPUTS = {
  level: output('number', 'How loud it is, from 0 to 1.'),
  low: output('number', 'How loud it is below 250 Hz, from 0 to 1.'),
  mid: output('number', 'How loud it is between 250 and 2,500 Hz, from 0 to 1.'),
  high: output('number', 'How loud it is above 2,500 Hz, from 0 to 1.'),
  onset: output('event', 'Fires when a hit or a note begins.'),
  beat: output('event', 'Fires on the beat, which it predicts, and keeps through a break.'),
  bpm: output('number', 'The tempo that it hears, or 0 until it has found one.'),
  confidence: output('number', 'How sure it is of the beat, from 0 to 1.'),
  spectrum: output('field', 'Brightness for level, from 30 Hz at the left to 16 kHz at the right, in even octaves.'),
  waveform: output('field', 'The last 20 ms from left to right, as brightness about a half.'),
};

interface SoundResources {
  pictures: { sound: PictureGlsl };
}

export const ANALYSIS_BODIES = {
  spectrum: (_: unknown, { pictures }: SoundResources): string => rowGlsl(pictures.sound, 0),
  waveform: (_: unknown, { pictures }: SoundResources): string => rowGlsl(pictures.sound, 1),
};

/** A float texture is not filtered, so this GLSL blends two columns itself. */
function rowGlsl(picture: PictureGlsl, row: number): string {
  const column = (at: string): string =>
    picture(`vec2((${at} + 0.5) / ${float(SPECTRUM_COLUMNS)}, ${float(0.75 - row / 2)})`);
  return `
    float column = clamp(stageUv(p).x * ${float(SPECTRUM_COLUMNS)} - 0.5, 0.0, ${float(SPECTRUM_COLUMNS - 1)});
    return mix(${column('floor(column)')}, ${column('ceil(column)')}, fract(column));`;
}

/**
 * Returns GLSL statements that give the pixel of a picture whose `columns` run from 0 to `topHertz` in even steps, as
 * a Fourier transform's do. Each column shows the strongest part of the `spectrum` that it covers.
 */
export function linearSpectrumGlsl(spectrum: (position: string) => string, columns: number, topHertz: number): string {
  const octaves = Math.log2(HIGHEST_HERTZ / LOWEST_HERTZ);
  return `
    vec2 hertz = (floor(gl_FragCoord.x) + vec2(0.0, 1.0)) * ${float(topHertz / columns)};
    vec2 range = ${float(SPECTRUM_COLUMNS / octaves)} * log2(max(hertz / ${float(LOWEST_HERTZ)}, 1.0));
    float strongest = 0.0;
    for (float column = floor(range.x); column <= min(range.y, ${float(SPECTRUM_COLUMNS - 1)}); column++)
      strongest = max(strongest, level(${spectrum(`vec3(((column + 0.5) / ${float(SPECTRUM_COLUMNS / 2)} - 1.0) * STAGE.x, 0.0, 0.0)`)}));
    return vec4(vec3(strongest), 1.0);`;
}
