// The shape that a file must have to be a patch, and the words for each way in which it can fail.
import * as v from 'valibot';
import { LIMITS } from './limits';
import { CURVES, KINDS, MODES, MOST_SMOOTHING_SECONDS, TAKEOVERS } from '../../features/midi/sections';

const text = v.string('must be text');
const finite = v.pipe(v.number('must be a number'), v.finite('must be a finite number'));
const sideRule = `must be a whole number of pixels from 1 to ${LIMITS.stageSide}`;
const side = v.pipe(
  v.number(sideRule),
  v.integer(sideRule),
  v.minValue(1, sideRule),
  v.maxValue(LIMITS.stageSide, sideRule),
);
const placeRule = `must be a number from ${-LIMITS.canvasReach} to ${LIMITS.canvasReach}`;
const place = v.pipe(
  v.number(placeRule),
  v.minValue(-LIMITS.canvasReach, placeRule),
  v.maxValue(LIMITS.canvasReach, placeRule),
);

function keyed(key: v.GenericSchema<string>, value: v.GenericSchema): v.GenericSchema {
  const rule = 'must be an object with named entries';
  return v.pipe(
    v.custom<Record<string, unknown>>((input) => !Array.isArray(input), rule),
    v.record(key, value, rule),
  );
}

function section(entries: v.ObjectEntries): v.GenericSchema {
  return v.looseObject(entries, (issue) => (issue.input === undefined ? 'is missing' : 'must be an object'));
}

function oneOf(options: readonly string[]): v.GenericSchema {
  return v.picklist(options, `must be one of ${options.join(', ')}`);
}

function within(min: number, max: number, whole: boolean): v.GenericSchema {
  const rule = `must be a ${whole ? 'whole ' : ''}number from ${min} to ${max}`;
  const fits = (value: number): boolean => value >= min && value <= max && (!whole || Number.isInteger(value));
  return v.pipe(v.number(rule), v.check(fits, rule));
}

const wireRule = 'must be a wire such as "noise.out"';

const stageSchema = v.strictTuple([side, side], 'must be [width, height]');

const flag = v.optional(v.boolean('must be true or false'));
const nodeSchema = section({
  bypass: flag,
  type: text,
  at: v.optional(v.strictTuple([place, place], 'must be [x, y]')),
  label: v.optional(text),
  params: v.optional(keyed(text, v.unknown())),
  inputs: v.optional(keyed(text, v.pipe(v.string(wireRule), v.excludes('/', wireRule)))),
  depths: v.optional(keyed(text, finite)),
  exposed: v.optional(v.array(text, 'must be a list of parameter names')),
  beats: v.optional(v.array(text, 'must be a list of parameter names')),
  identity: v.optional(v.pipe(text, v.regex(/^[^.]{0,4096}$/, 'must be at most 4096 characters, without "."'))),
  stoppedAt: v.optional(v.union([finite, keyed(text, finite)], 'must be a number, or numbers by id')),
});

const nodeId = v.pipe(
  text,
  v.regex(/^[^./]{1,128}$/, 'is not a usable id: use 1 to 128 characters without "." or "/"'),
);
const sha256 = v.pipe(text, v.regex(/^[0-9a-f]{64}$/, 'is not a SHA-256 hash'));

const length = v.optional(v.pipe(finite, v.minValue(0, 'must not be negative')));
const onSurface = v.pipe(finite, v.minValue(-1, 'must be from -1 to 1'), v.maxValue(1, 'must be from -1 to 1'));
const point = v.strictTuple([onSurface, onSurface], 'must be [x, y]');

const presetSchema = section({
  name: text,
  order: finite,
  values: keyed(text, v.unknown()),
  places: v.optional(keyed(text, point)),
});
const cueSchema = section({
  order: finite,
  ...Object.fromEntries(['name', 'preset', 'fire', 'key'].map((key) => [key, v.optional(text)])),
  ...Object.fromEntries(['wait', 'fade', 'follow', 'at'].map((key) => [key, length])),
  glide: v.optional(section({ node: text, to: point })),
  beats: flag,
});

export const mappingSchema = section({
  target: text,
  kind: oneOf(KINDS),
  device: v.optional(text),
  channel: v.optional(within(1, 16, true)),
  number: v.optional(within(0, 16383, true)),
  address: v.optional(text),
  mode: v.optional(oneOf(MODES)),
  range: v.optional(v.strictTuple([finite, finite], 'must be [from, to]')),
  curve: v.optional(oneOf(CURVES)),
  invert: flag,
  smoothing: v.optional(within(0, MOST_SMOOTHING_SECONDS, false)),
  takeover: v.optional(oneOf(TAKEOVERS)),
  feedback: flag,
});

export const patchSchema = section({
  title: v.optional(text),
  author: v.optional(text),
  ancestry: v.optional(
    v.pipe(
      v.array(
        section({ title: v.optional(text), author: v.optional(text), hash: v.optional(sha256) }),
        'must be a list',
      ),
      v.maxLength(LIMITS.ancestors, `must list at most ${LIMITS.ancestors} patches`),
    ),
  ),
  stage: v.optional(stageSchema),
  nodes: keyed(nodeId, nodeSchema),
  subpatches: v.optional(
    keyed(nodeId, section({ title: v.optional(text), doc: v.optional(text), nodes: keyed(nodeId, nodeSchema) })),
  ),
  offers: v.optional(text),
  tempo: v.optional(section({ bpm: v.optional(finite), clock: v.optional(text) })),
  presets: v.optional(keyed(text, presetSchema)),
  presetFade: length,
  offSurface: v.optional(v.array(text, 'must be a list of parameters')),
  cues: v.optional(keyed(text, cueSchema)),
  cueList: v.optional(section({ loop: flag, start: flag, clock: v.optional(text) })),
  mappings: v.optional(keyed(text, mappingSchema)),
  assets: v.optional(keyed(sha256, section({ name: text, type: text }))),
});

/** When something was saved. The maximum is the latest that a date can be. */
export const timeSchema = v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15));
