import chance from '../../shaders/chance.glsl?raw';
import { choice, defineProcess, field, number, output, points } from '../../src/core/node';

export default defineProcess({
  doc: 'Makes size, colour and opacity follow fields over each point’s life: birth is at the bottom of the field, and death at the top. A gradient through a palette is any curve.',
  aliases: ['curve', 'ramp', 'ageing', 'lifetime', 'colour over life', 'size over life', 'fade'],
  inputs: {
    points: points('The points, such as an emitter’s.'),
    colour: field('Multiplies their colour. Each point reads its own column, between x = -1 and 1.', {
      default: '#ffffff',
    }),
    size: field('Multiplies their size, by its brightness.', { default: '#ffffff' }),
    opacity: field('Multiplies their opacity, by its brightness.', { default: '#ffffff' }),
    mode: choice('Whether the colour multiplies their own, or takes its place.', ['multiply', 'replace']),
    by: choice('What carries them up the fields: the share of their life that is spent, or their age.', [
      'life',
      'age',
    ]),
    duration: number('The age at which they reach the top.', {
      default: 2,
      unit: 's',
      min: 0.001,
      slider: [0.1, 20],
      curve: 'log',
      rate: 'uniform',
      only: { by: ['age'] },
    }),
  },
  outputs: { out: output('points', 'The points, as they look at their age.') },
  uses: [chance],
  pointCount: (_, given) => ({ out: given('points') }),
  bodies: {
    out: (inputs) => `
      point = ${inputs.points('index')};
      float spent = clamp(${inputs.by === 'life' ? '1.0 - point.life' : `point.age / ${inputs.duration}`}, 0.0, 1.0);
      vec3 at = vec3(2.0 * vec2(chances(index, 5.0).x, spent) - 1.0, 0.0);
      ${inputs.mode === 'replace' ? 'point.colour.rgb = vec3(1.0);' : ''}
      point.colour *= ${inputs.colour('at')};
      point.colour.a *= max(level(${inputs.opacity('at')}), 0.0);
      point.size *= max(level(${inputs.size('at')}), 0.0);
      return point;`,
  },
});
