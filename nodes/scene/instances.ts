import { choice, colour, count, number, pointBuffer, points, scene, toggle } from '../../src/core/node';
import { defineScene } from '../../src/features/scene/define';
import { contains, sceneOf } from '../../src/features/scene/parts';

export default defineScene({
  doc: 'Stands a copy of a scene at each of some points, in its colour: particles, a flock or a pattern.',
  aliases: ['instancing', 'copy to points', 'scatter', 'clone', 'particles', '3d'],
  gives: 'All the copies.',
  inputs: {
    source: scene('What stands at each point.'),
    points: points('Where they stand.'),
    size: number('How many times larger each copy is made.', {
      default: 0.05,
      min: 0,
      slider: [0.005, 1],
      curve: 'log',
    }),
    colour: colour('Multiplies each point’s colour.', { default: '#ffffff' }),
    plane: choice('The stage stays upright, or is laid down as ground, as a surface’s is.', ['upright', 'ground']),
    scale: number('How many times further from the middle the points are put.', {
      default: 1,
      slider: [0.1, 20],
      curve: 'log',
    }),
    altitude: number('Lifts them off that plane. Add a surface’s field here, with its height as the depth.', {
      default: 0,
    }),
    aim: toggle('Turns each copy’s -z the way that its point is moving.', { default: true }),
    count: count('The most points that get a copy.', {
      default: 2000,
      min: 1,
      max: 1_000_000,
      slider: [10, 20_000],
      curve: 'log',
    }),
  },
  buffers: (settings, _stage, _needs, fed) =>
    fed('points') ? { places: pointBuffer(Math.min(settings.count, fed('points'))) } : {},
  kernels: [
    {
      kind: 'points',
      writes: 'places',
      with: 'points',
      over: 'points',
      glsl: (inputs) => {
        const oriented = (vector: string): string =>
          inputs.plane === 'ground' ? `${vector}.xzy * vec3(1.0, 1.0, -1.0)` : vector;
        return `
          point.position = ${oriented(`(p * ${inputs.scale} + vec3(0.0, 0.0, ${inputs.altitude}))`)};
          point.velocity = ${oriented('point.velocity')} * float(${inputs.aim});
          point.size *= ${inputs.size};
          point.colour *= ${inputs.colour};
          return point;`;
      },
    },
  ],
  describe: ({ source, count: most }, { id, fed }) => {
    if (contains(source, 'instances')) throw new Error('Instances cannot hold instances. Use a repeat node inside.');
    return sceneOf({ is: 'instances', buffer: `${id}.places`, count: Math.min(most, fed('points')) }, [source]);
  },
});
