import { clamp, defineRule, number, points, vector } from '../../src/core/node';

/** Every point loops over every attractor, so their number is capped. */
const MOST_ATTRACTORS = 64;

export default defineRule({
  doc: 'Draws points to a place, or to other points, by the inverse square of the distance.',
  aliases: ['magnet', 'orbit', 'repel', 'planet', 'gravitate'],
  inputs: {
    towards: points(
      `What draws them: the first ${MOST_ATTRACTORS} of any points, which share the strength. Unwired, it is the centre.`,
    ),
    centre: vector('Where they are drawn to. It is added to any points that are wired.', { default: [0, 0, 0] }),
    strength: number('The speed that they gain in a second, from 1 away. Negative repels.', {
      default: 0.15,
      slider: [-1, 1],
    }),
    radius: number('Within this distance the pull eases off, so that none is flung away.', {
      default: 0.2,
      min: 0.001,
      slider: [0.02, 1],
      curve: 'log',
    }),
  },
  cost: 2,
  glsl: ({ towards, centre, strength, radius }) => {
    const total = clamp(towards.count, 1, MOST_ATTRACTORS);
    return `
      for (int which = 0; which < ${total}; which++) {
        Point other = ${towards.count > 0 ? towards('which') : 'pointAt(vec3(0.0))'};
        vec3 way = other.position + ${centre} - p;
        float pull = ${strength} / ${total}.0 * pow(dot(way, way) + ${radius} * ${radius}, -1.5);
        if (other.life > 0.0) point.velocity += way * pull * STEP;
      }
      return point;`;
  },
});
