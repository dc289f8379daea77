import { colour, defineProcess, eased, field, number, output, vector, type Vector } from '../../src/core/node';

const NUMBERS = Array.from({ length: 32 }, (_, index) => index + 1);
type Inputs = Readonly<Record<string, unknown>>;

/** How far the cursor is from an animation, as a share of its radius, and the compass heading from the cursor to it. */
function bearing(inputs: Inputs, index: number): { distance: number; heading: number; weight: number } {
  const [x, y, radius] = inputs[`place${index}`] as Vector;
  const [east, north] = [x - Number(inputs.x), y - Number(inputs.y)];
  const distance = Math.hypot(east, north) / Math.max(radius, 1e-6);
  return {
    distance,
    heading: ((Math.atan2(east, north) * 180) / Math.PI + 360) % 360,
    weight: eased((1 - distance) / Number(inputs.softness)),
  };
}

/** New animations start along a spiral, each overlapping its neighbours. */
function firstPlace(index: number): Vector {
  const [out, turn] = [Math.min(0.9, 0.42 * Math.sqrt(index - 1)), 2.4 * index];
  return [Number((out * Math.cos(turn)).toFixed(2)) || 0, Number((out * Math.sin(turn)).toFixed(2)) || 0, 0.45];
}

const each = <Entry>(name: string, make: (index: number) => Entry): [string, Entry][] =>
  NUMBERS.map((index) => [`${name}${index}`, make(index)]);

export default defineProcess({
  doc: 'Lays up to 32 animations out on a map, and shows those that a cursor is near. The others cost nothing.',
  aliases: ['scenes', 'mixer', 'crossfade', 'journey', 'metasurface'],
  role: 'terrain',
  inputs: {
    x: number('The cursor, from west to east.', { default: 0, min: -1, max: 1, rate: 'uniform' }),
    y: number('The cursor, from south to north.', { default: 0, min: -1, max: 1, rate: 'uniform' }),
    softness: number('The share of its radius over which an animation fades in.', {
      default: 0.7,
      min: 0.01,
      max: 1,
      rate: 'uniform',
    }),
    background: colour('What the animations are added to.', { default: '#000000', rate: 'uniform' }),
    ...Object.fromEntries(
      NUMBERS.flatMap((index) => [
        [
          `animation${index}`,
          field('An animation. Wiring it offers a socket for the next.', {
            with: index > 1 ? `animation${index - 1}` : undefined,
            needed: (inputs) => bearing(inputs, index).weight > 0,
          }),
        ],
        [
          `place${index}`,
          vector('Its x and y, and as z its radius.', {
            default: firstPlace(index),
            rate: 'uniform',
            with: `animation${index}`,
          }),
        ],
      ]),
    ),
  },
  outputs: {
    out: output('field', 'The animations in range, faded by distance.'),
    ...Object.fromEntries(
      NUMBERS.flatMap((index) => [
        [
          `distance${index}`,
          output('number', 'From the cursor to it, where 1 is its radius. It may feed that animation.', {
            with: `animation${index}`,
            early: true,
          }),
        ],
        [
          `heading${index}`,
          output('number', 'From the cursor to it, in degrees clockwise from north.', {
            with: `animation${index}`,
            early: true,
          }),
        ],
      ]),
    ),
  },
  uniforms: Object.fromEntries(each('weight', () => 'float' as const)),
  evaluate: (inputs, wired) => {
    const bearings = NUMBERS.filter((index) => wired(`animation${index}`)).map((index) => ({
      index,
      ...bearing(inputs, index),
    }));
    // Where animations overlap they share the light, rather than burning out.
    const total = Math.max(
      1,
      bearings.reduce((sum, { weight }) => sum + weight, 0),
    );
    return Object.fromEntries(
      bearings.flatMap(({ index, distance, heading, weight }) => [
        [`distance${index}`, distance],
        [`heading${index}`, heading],
        [`weight${index}`, weight / total],
      ]),
    );
  },
  bodies: { out: ({ background }) => `vec4(premultiply(${background}).rgb, 1.0)` },
  addends: Object.fromEntries(
    each('animation', (index) => (inputs, { uniforms }) => {
      const animation = (inputs as Inputs)[`animation${index}`] as (at: string) => string;
      return `vec4(${(uniforms as Inputs)[`weight${index}`]} * premultiply(${animation('p')}).rgb, 0.0)`;
    }),
  ),
});
