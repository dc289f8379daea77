// Variations on exposed parameters, near enough to the present values to keep a piece's character. Pure.
import type { Definition } from '../../core/node/definition';
import type { Port, Range } from '../../core/node/ports';
import { placeOf, valueAt } from '../../core/node/slider';
import { clamp, formatColour, type Colour, type PlainValue, type Vector } from '../../core/node/values';

/** The longest step, as a share of a slider, and the shortest. */
const FAR = 0.16;
const NEAR = 0.015;
/** A step goes at most this share of the way to zero or to an end, where a value tends to be touchy. */
const TOWARDS_WALL = 0.55;
const FARTHEST_HUE_DEGREES = 80;
/** How often a choice is made anew. */
const CHOICE_CHANCE = 0.4;

type Random = () => number;

/** Nothing that leaves the machine, opens a device or a file, or sets how much work there is to do. */
export function canMutate({ inputs, outputs, setsUpDevice, buffers, create }: Definition, port: Port): boolean {
  const outside = Object.keys(outputs).length === 0 || Object.values(inputs).some(({ kind }) => kind === 'asset');
  if (outside || setsUpDevice) return false;
  // In code of the user's own, a whole number or an option may be the length of a loop.
  const isWritten = Object.values(inputs).some(({ kind }) => kind === 'text');
  const isPlain = !buffers && !create && !isWritten;
  if (port.kind === 'choice') return isPlain;
  if (port.kind === 'number') return !port.integer || isPlain;
  return port.kind === 'vector' || port.kind === 'colour' || port.kind === 'field';
}

/** Gives what a patch would store. */
export function mutated(port: Port, value: PlainValue, random: Random): unknown {
  if (port.kind === 'number') return stepped(value as number, port, random);
  const range = port.kind === 'colour' && port.numbers;
  if (range) return (value as Colour).map((part) => stepped(part, range, random));
  // A flat picture shows nothing of z.
  if (port.kind === 'vector')
    return (value as Vector).map((part, axis) => (axis < 2 ? stepped(part, port, random) : part));
  if (port.kind === 'choice')
    return random() < CHOICE_CHANCE ? port.options[Math.floor(random() * port.options.length)] : value;
  return formatColour(turned(value as Colour, FARTHEST_HUE_DEGREES * swing(random)));
}

/** From -1 to 1, and never so near 0 that nothing seems to happen. */
function swing(random: Random): number {
  return (random() < 0.5 ? -1 : 1) * (0.4 + 0.6 * random());
}

function stepped(value: number, range: Range, random: Random): number {
  const place = clamp(placeOf(value, range), 0, 1);
  const walls = range.curve || range.unit === '°' ? [] : [0, 1, placeOf(0, range)];
  const room = Math.min(...walls.map((wall) => Math.abs(place - wall)));
  const reach = room === 0 ? FAR : clamp(TOWARDS_WALL * room, NEAR, FAR);
  const step = Math.max(reach, range.integer ? 1.3 / (range.slider[1] - range.slider[0]) : 0) * swing(random);
  const crosses = walls.some((wall) => (wall - place) * step > 0 && Math.abs(wall - place) < 1.5 * Math.abs(step));
  const next = crosses || place + step < 0 || place + step > 1 ? place - step : place + step;
  return clamp(valueAt(next, range), ...range.slider);
}

/** Round the colour wheel, as bright and as rich as it was. A grey stays as it is. */
function turned([red, green, blue, alpha]: Colour, degrees: number): Colour {
  const least = Math.min(red, green, blue);
  const most = Math.max(red, green, blue);
  const hue = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) + (degrees * Math.PI) / 180;
  const waves = [0, 1, 2].map((channel) => Math.cos(hue - (channel * 2 * Math.PI) / 3));
  const low = Math.min(...waves);
  const high = Math.max(...waves);
  const [r = 0, g = 0, b = 0] = waves.map((wave) => least + ((most - least) * (wave - low)) / (high - low));
  return [r, g, b, alpha];
}
