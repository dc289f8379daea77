import {
  colour,
  defineProcess,
  eased,
  field,
  number,
  output,
  vector,
  portList,
  type Vector,
} from '../../src/core/node';

/** How far the cursor is from an animation, as a share of its radius, and the compass heading from the cursor to it. */
function bearing(
  inputs: Readonly<Record<string, unknown>>,
  [x, y, radius]: Vector,
): { distance: number; heading: number; weight: number } {
  const east = x - Number(inputs.x);
  const north = y - Number(inputs.y);
  const distance = Math.hypot(east, north) / Math.max(radius, 1e-6);
  return {
    distance,
    heading: ((Math.atan2(east, north) * 180) / Math.PI + 360) % 360,
    weight: eased((1 - distance) / Number(inputs.softness)),
  };
}

/** The default place of an animation: along a spiral, where each overlaps its neighbours. */
function defaultPlace(index: number): Vector {
  const distance = Math.min(0.9, 0.42 * Math.sqrt(index - 1));
  const angle = 2.4 * index;
  return [
    Number((distance * Math.cos(angle)).toFixed(2)) || 0,
    Number((distance * Math.sin(angle)).toFixed(2)) || 0,
    0.45,
  ];
}

const animations = portList({
  most: 32,
  inputs: (index, item) => ({
    animation: field('An animation. Wiring it offers a socket for the next.', {
      needed: (inputs) => bearing(inputs, item(inputs).place as Vector).weight > 0,
    }),
    place: vector('Its x and y, and as z its radius.', { default: defaultPlace(index), rate: 'uniform' }),
  }),
  outputs: {
    distance: output('number', 'From the cursor to it, where 1 is its radius. It may feed that animation.', {
      early: true,
    }),
    heading: output('number', 'From the cursor to it, in degrees clockwise from north.', { early: true }),
  },
  uniforms: { weight: 'float' },
});

export default defineProcess({
  doc: 'Lays up to 32 animations out on a map, and shows those that a cursor is near. The others cost nothing.',
  aliases: ['scenes', 'mixer', 'crossfade', 'journey', 'metasurface'],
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

    ...animations.inputs,
  },
  outputs: { out: output('field', 'The animations in range, faded by distance.'), ...animations.outputs },
  uniforms: animations.uniforms,
  evaluate: (inputs, wired) =>
    animations.evaluate(inputs, wired, (items) => {
      const bearings = items.map(({ place }) => bearing(inputs, place));
      // Where overlapping weights add up to more than 1, they are normalised, so that the sum does not clip to white.
      const total = Math.max(
        1,
        bearings.reduce((sum, { weight }) => sum + weight, 0),
      );
      return bearings.map((each) => ({ ...each, weight: each.weight / total }));
    }),
  bodies: { out: ({ background }) => `vec4(premultiply(${background}).rgb, 1.0)` },
  addends: animations.addends(
    ({ animation }, { weight }) => `vec4(${weight} * premultiply(${animation('p')}).rgb, 0.0)`,
  ),
});
