// Nodes that exist for tests alone.
import {
  SCREEN,
  count,
  defineField,
  defineProcess,
  field,
  output,
  pointBuffer,
  points as pointsPort,
  rule,
  text,
  time,
  vec,
} from '../../../src/core/node';

export const instruments = {
  /** Any expression of the position `p` and the time `t`. */
  'test/glsl': defineField({
    doc: 'A field written in GLSL.',
    inputs: { code: text('An expression.', { default: 'vec4(p, 1.0)', rate: 'structural' }), time: time() },
    glsl: (inputs) => `float t = ${inputs.time};\nreturn ${inputs.code};`,
  }),

  'test/points': defineProcess({
    doc: 'Points written in GLSL, from `index` and the time `t`.',
    inputs: {
      count: count('How many.', { default: 1, min: 1, max: 4_000_000 }),
      code: text('Statements.', { default: '', rate: 'structural' }),
      weight: text('What each counts for.', { default: '1', rate: 'structural' }),
      time: time(),
    },
    outputs: { out: output('points', 'The points.') },
    pointCount: (settings) => ({ out: { count: settings.count, weight: Number(settings.weight) } }),
    bodies: { out: (inputs) => `float t = ${inputs.time};\npoint = pointAt(p);\n${inputs.code}\nreturn point;` },
  }),

  'test/keep': defineProcess({
    doc: 'Keeps points where they can be read.',
    inputs: {
      points: pointsPort('Which.'),
      rules: rule('Applied once.'),
      count: count('How many.', { default: 1, min: 1, max: 1e6 }),
    },
    outputs: { out: output('field', 'The colour of the first.') },
    buffers: (settings) => ({ kept: pointBuffer(settings.count) }),
    kernels: [{ kind: 'points', writes: 'kept', over: 'points', glsl: ({ rules }) => rules('point') }],
    bodies: { out: (_, { buffers }) => `${buffers.kept('0')}.colour` },
  }),

  /** A screen that also keeps floats: of every pixel of the stage, or of a list of points in space. */
  'test/probe': defineProcess({
    doc: 'Reads a field.',
    shows: 'field',
    inputs: {
      source: field('What to read.'),
      points: text('Positions, as JSON.', { default: '', rate: 'structural' }),
    },
    outputs: {},
    buffers: ({ points }, stage) => ({
      floats: { size: points ? [JSON.parse(points).length, 1] : stage, precision: 'float', filter: 'nearest' },
    }),
    kernels: [
      {
        writes: 'floats',
        glsl: ({ source, points }) => {
          if (!points) return source('p');
          const list = JSON.parse(points).map(([x, y, z = 0]) => vec([x, y, z]));
          return `vec3 points[] = vec3[](${list.join(', ')});\nreturn ${source('points[int(gl_FragCoord.x)]')};`;
        },
      },
      { writes: SCREEN, glsl: (_, { buffers }) => `vec4(premultiply(${buffers.floats('p')}).rgb, 1.0)` },
    ],
  }),
};
