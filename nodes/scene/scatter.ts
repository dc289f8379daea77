import { count, defineProcess, FloatsFeed, Memo, output, scene, weighted } from '../../src/core/node';
import { SurfacePoints } from '../../src/features/scene/surface-points';
import { worldOf } from '../../src/features/scene/world';

/** Each point takes two texels of a row. */
const POINTS_PER_ROW = 512;

export default defineProcess({
  doc: 'Points that are spread evenly over a model or any solids, in their colours, and stay on them as they move.',
  aliases: ['points from model', 'mesh to points', 'surface sample', 'point cloud', 'targets', '3d'],
  inputs: {
    source: scene('The solids. Copies that stand at points are left out.'),
    count: count('How many there are. While the solids move, each costs the CPU a little.', {
      default: 20_000,
      min: 1,
      max: 1_000_000,
      slider: [100, 200_000],
      curve: 'log',
    }),
  },
  outputs: { out: output('points', 'The points. See them through a View.') },
  pictures: ['table'],
  pointCount: (settings) => ({ out: weighted(settings.count) }),
  bodies: {
    out: (_, { pictures: { table } }) => `
      ivec2 at = ivec2(2 * (index % ${POINTS_PER_ROW}), index / ${POINTS_PER_ROW});
      vec4 place = texelFetch(${table.sampler}, at, 0);
      point = pointAt(place.xyz);
      point.life = place.w;
      point.colour = texelFetch(${table.sampler}, at + ivec2(1, 0), 0);
      return point;`,
  },
  create: () => {
    const table = new FloatsFeed(2 * POINTS_PER_ROW, 1);
    const surface = new SurfacePoints();
    const changes = new Memo();
    return {
      feeds: { table },
      step: ({ source, count: total }) => {
        if (changes.differs([source, total])) {
          const solids = worldOf(source).solids.filter(({ instances }) => !instances);
          surface.write(solids, total, table.write(Math.ceil(total / POINTS_PER_ROW)));
        }
        return {};
      },
    };
  },
});
