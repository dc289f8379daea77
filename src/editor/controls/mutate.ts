// Variations on exposed parameters, near enough to the present values to keep a piece's character. Pure.
import type { Definition } from '../../core/node/definition';
import type { Port, Range } from '../../core/node/ports';
import { placeOf, valueAt } from '../../core/node/slider';
import { clamp, formatColour, type Colour, type PlainValue, type Vector } from '../../core/node/values';

/** The longest step, as a share of a slider. */
const MAX_STEP = 0.16;
/** The shortest step, as a share of a slider. */
const MIN_STEP = 0.015;
/** A step goes at most this share of the way to zero or to a slider's end, where small changes have large effects. */
const MAX_SHARE_TO_BOUNDARY = 0.55;
const MAX_HUE_DEGREES = 80;
/** The probability that a choice parameter is picked again at random. */
const CHOICE_CHANCE = 0.4;

type Random = () => number;

/** Excludes anything that sends from the machine, opens a device or a file, or sets how much work there is to do. */
export function canMutate({ inputs, outputs, setsUpDevice, buffers, create }: Definition, port: Port): boolean {
  const touchesOutsideWorld =
    Object.keys(outputs).length === 0 || Object.values(inputs).some(({ kind }) => kind === 'asset');
  if (touchesOutsideWorld || setsUpDevice) return false;
  // In code of the user's own, a whole number or an option may be the length of a loop.
  const hasText = Object.values(inputs).some(({ kind }) => kind === 'text');
  const isPlain = !buffers && !create && !hasText;
  if (port.kind === 'choice') return isPlain;
  if (port.kind === 'number') return !port.integer || isPlain;
  return port.kind === 'vector' || port.kind === 'colour' || port.kind === 'field';
}

/** Returns a random variation of `value`, in the form that a patch stores. */
export function mutated(port: Port, value: PlainValue, random: Random): unknown {
  if (port.kind === 'number') return mutateNumber(value as number, port, random);
  const range = port.kind === 'colour' && port.numbers;
  if (range) return (value as Colour).map((part) => mutateNumber(part, range, random));
  // A flat picture shows nothing of z.
  if (port.kind === 'vector')
    return (value as Vector).map((part, axis) => (axis < 2 ? mutateNumber(part, port, random) : part));
  if (port.kind === 'choice')
    return random() < CHOICE_CHANCE ? port.options[Math.floor(random() * port.options.length)] : value;
  return formatColour(rotateHue(value as Colour, MAX_HUE_DEGREES * randomSignedFactor(random)));
}

/** From -1 to 1, and never so near 0 that nothing seems to happen. */
function randomSignedFactor(random: Random): number {
  return (random() < 0.5 ? -1 : 1) * (0.4 + 0.6 * random());
}

function mutateNumber(value: number, range: Range, random: Random): number {
  const place = clamp(placeOf(value, range), 0, 1);
  const boundaries = range.curve || range.unit === '°' ? [] : [0, 1, placeOf(0, range)];
  const toBoundary = Math.min(...boundaries.map((boundary) => Math.abs(place - boundary)));
  const stepSize = toBoundary === 0 ? MAX_STEP : clamp(MAX_SHARE_TO_BOUNDARY * toBoundary, MIN_STEP, MAX_STEP);
  const step =
    Math.max(stepSize, range.integer ? 1.3 / (range.slider[1] - range.slider[0]) : 0) * randomSignedFactor(random);
  const crosses = boundaries.some(
    (boundary) => (boundary - place) * step > 0 && Math.abs(boundary - place) < 1.5 * Math.abs(step),
  );
  const next = crosses || place + step < 0 || place + step > 1 ? place - step : place + step;
  return clamp(valueAt(next, range), ...range.slider);
}

/** Keeps the colour's brightness and saturation. A grey stays as it is. */
function rotateHue([red, green, blue, alpha]: Colour, degrees: number): Colour {
  const minChannel = Math.min(red, green, blue);
  const maxChannel = Math.max(red, green, blue);
  const hue = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) + (degrees * Math.PI) / 180;
  const waves = [0, 1, 2].map((channel) => Math.cos(hue - (channel * 2 * Math.PI) / 3));
  const low = Math.min(...waves);
  const high = Math.max(...waves);
  const [r = 0, g = 0, b = 0] = waves.map(
    (wave) => minChannel + ((maxChannel - minChannel) * (wave - low)) / (high - low),
  );
  return [r, g, b, alpha];
}
