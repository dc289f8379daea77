import chance from '../../shaders/chance.glsl?raw';
import geometry from '../../shaders/geometry.glsl?raw';
import {
  angle,
  choice,
  colour,
  count,
  defineProcess,
  float,
  motion,
  number,
  output,
  vector,
} from '../../src/core/node';

/** For each shape, GLSL that declares `vec2 at`, within -1 to 1, for the point at `index`. */
const SHAPES = {
  ring: (total: number): string =>
    `vec2 at = turnOf(360.0 * float(index) / ${float(total)}) * ${float(Number(total > 1))};`,
  line: (total: number): string =>
    `vec2 at = vec2((2.0 * float(index) - ${float(total - 1)}) / ${float(Math.max(1, total - 1))}, 0.0);`,
  grid: (total: number): string => {
    const columns = Math.ceil(Math.sqrt(total));
    const last = `vec2(${float(columns - 1)}, ${float(Math.ceil(total / columns) - 1)})`;
    return `vec2 at = (2.0 * vec2(index % ${columns}, index / ${columns}) - ${last}) / max(${last}, 1.0);`;
  },
  scatter: (total: number): string => `vec2 at = (2.0 * chances(index, 0.0).xy - 1.0) * ${float(Number(total > 1))};`,
};

export default defineProcess({
  doc: 'Points that stand where you put them: emitters for particles, or origins and destinations for agents.',
  aliases: ['emitter', 'origin', 'destination', 'point', 'ring', 'grid', 'targets'],
  inputs: {
    shape: choice('How they are laid out. A single point stands at the centre.', ['ring', 'line', 'grid', 'scatter']),
    count: count('How many there are.', { default: 1, min: 1, max: 1_000_000, slider: [1, 1000], curve: 'log' }),
    centre: vector('The middle of the pattern.', { default: [0, 0, 0], rate: 'uniform' }),
    radius: number('From the middle to the edge.', { default: 0.6, min: 0, slider: [0, 2], rate: 'uniform' }),
    stretch: vector('Multiplies its width and height.', { default: [1, 1, 1], slider: [0, 2], rate: 'uniform' }),
    angle: angle('How far it is turned, anticlockwise.', { rate: 'uniform' }),
    lean: angle('How far its top is then laid back. At 90 it lies on the ground.', {
      slider: [-90, 90],
      rate: 'uniform',
    }),
    colour: colour('The colour of the points.', { default: '#ffffff', rate: 'uniform' }),
    hueSpread: number('How far their hues differ: 1 is all the way round.', {
      default: 0,
      min: 0,
      max: 1,
      rate: 'uniform',
    }),
    ...motion({ speed: 0, slider: [-0.5, 0.5] }),
  },
  outputs: { out: output('points', 'The points. Given a speed, they circle the centre.') },
  uses: [chance, geometry],
  pointCount: (settings) => ({ out: { count: settings.count, weight: 1 } }),
  bodies: {
    out: (inputs) => `
      ${SHAPES[inputs.shape](inputs.count)}
      vec3 offset = rotated(vec3(at * ${inputs.radius}, 0.0), turnOf(360.0 * ${inputs.phase}));
      mat2x3 laid = mat2x3(1.0, 0.0, 0.0, 0.0, ${inputs.leanTurn} * vec2(1.0, -1.0));
      point = pointAt(${inputs.centre} + laid * rotated(offset * ${inputs.stretch}, ${inputs.angleTurn}).xy);
      point.velocity = laid * rotated(TAU * ${inputs.speed} * vec3(-offset.y, offset.x, 0.0) * ${inputs.stretch}, ${inputs.angleTurn}).xy;
      point.colour = varied(${inputs.colour}, ${inputs.hueSpread}, spreadOut(index));
      return point;`,
  },
});
