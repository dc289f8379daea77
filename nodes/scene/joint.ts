import {
  Memo,
  angle,
  choice,
  defineProcess,
  number,
  output,
  scene,
  vector,
  withoutFields,
  type InputValues,
  type Scene,
} from '../../src/core/node';
import { positionPort } from '../../src/features/scene/define';
import type { Joint } from '../../src/features/scene/description';
import { RADIANS } from '../../src/features/scene/matrices';
import { firstKeyIn, sceneOf } from '../../src/features/scene/parts';

const spring = { only: { kind: ['spring'] } };
const limited = (kind: Joint['kind']): { only: Record<string, string[]> } => ({
  only: { kind: [kind], ends: ['stop'] },
});
const driven = (kind: Joint['kind'], motor: string): { only: Record<string, string[]> } => ({
  only: { kind: [kind], motor: [motor] },
});
const alongSlider = { min: -1000, max: 1000, slider: [-2, 2] } as const;

const ports = withoutFields({
  a: scene('The body that it holds. Unwired, it is the one at its centre.'),
  b: scene('What that is joined to. Unwired, it is another body or solid at that place, or else the world.'),
  kind: choice('A hinge turns about its axis, and a slider runs along it. A ball turns every way.', [
    'hinge',
    'ball',
    'slider',
    'fixed',
    'spring',
  ]),
  centre: positionPort('Where it is, while the bodies are at their starts.'),
  end: { ...positionPort('Where the spring’s other end is, on b.', [0, 1, 0]), ...spring },
  axis: vector('Which way its axis lies.', { default: [0, 0, 1], only: { kind: ['hinge', 'ball', 'slider'] } }),
  ends: choice('Whether it moves freely, or stops at limits.', ['none', 'stop'], {
    only: { kind: ['hinge', 'ball', 'slider'] },
  }),
  lowAngle: angle('How far a can turn clockwise from its start, as a negative angle.', {
    default: -45,
    min: -180,
    max: 180,
    ...limited('hinge'),
  }),
  highAngle: angle('How far it can turn anticlockwise.', { default: 45, min: -180, max: 180, ...limited('hinge') }),
  limit: angle('How far a can swing from the axis, to each of its sides.', {
    default: 45,
    min: 0,
    max: 180,
    slider: [0, 180],
    ...limited('ball'),
  }),
  low: number('How far a can slide back from its start, as a negative distance.', {
    default: -0.5,
    ...alongSlider,
    ...limited('slider'),
  }),
  high: number('How far it can slide on.', { default: 0.5, ...alongSlider, ...limited('slider') }),
  motor: choice('A motor keeps up a speed, or goes to a position and holds it.', ['off', 'speed', 'position'], {
    only: { kind: ['hinge', 'slider'] },
  }),
  spin: number('How fast the motor turns a, anticlockwise.', {
    default: 90,
    unit: '°/s',
    min: -3600,
    max: 3600,
    slider: [-720, 720],
    ...driven('hinge', 'speed'),
  }),
  angle: angle('The angle to which the motor turns a, from its start.', {
    min: -1e6,
    max: 1e6,
    ...driven('hinge', 'position'),
  }),
  speed: number('How fast the motor slides a, in units a second.', {
    default: 0.5,
    ...alongSlider,
    ...driven('slider', 'speed'),
  }),
  distance: number('How far from its start the motor slides a.', {
    default: 0,
    ...alongSlider,
    ...driven('slider', 'position'),
  }),
  strength: number('The most torque or force that the motor has. A weak one is a brake.', {
    default: 100,
    min: 0,
    max: 1e6,
    slider: [0.001, 1000],
    curve: 'log',
    only: { kind: ['hinge', 'slider'], motor: ['speed', 'position'] },
  }),
  stiffness: number('The spring’s force for each unit by which it is stretched.', {
    default: 5,
    min: 0,
    max: 1e6,
    slider: [0.01, 1000],
    curve: 'log',
    ...spring,
  }),
  damping: number('Its force against each unit a second of stretching.', {
    default: 0.05,
    min: 0,
    max: 1e6,
    slider: [0, 5],
    ...spring,
  }),
  slack: number('Its length at rest, as a share of its length at the start.', {
    default: 1,
    min: 0,
    max: 100,
    slider: [0, 2],
    ...spring,
  }),
});

type Inputs = InputValues<typeof ports>;

function limitsOf({ kind, ends, lowAngle, highAngle, limit, low, high }: Inputs): Joint['limits'] {
  if (ends === 'none') return undefined;
  if (kind === 'ball') return [-limit * RADIANS, limit * RADIANS];
  const both = kind === 'hinge' ? [lowAngle * RADIANS, highAngle * RADIANS] : [low, high];
  return [Math.min(...both), Math.max(...both)];
}

function motorOf({ kind, motor, spin, angle: degrees, speed, distance, strength }: Inputs): Joint['motor'] {
  if (motor === 'off') return undefined;
  const target =
    kind === 'hinge' ? (motor === 'speed' ? spin : degrees) * RADIANS : motor === 'speed' ? speed : distance;
  return { drives: motor, target, strength };
}

export default defineProcess({
  doc: 'Joins two bodies, or a body to the world. Group it with them for physics; repeat it with them for a chain.',
  aliases: ['hinge', 'ball', 'slider', 'spring', 'weld', 'motor', 'constraint', 'pendulum', 'servo', 'axle', '3d'],
  inputs: ports,
  outputs: {
    out: output('scene', 'The joint, which cannot be seen.'),
    travel: output('number', 'How far it has turned in degrees, or slid. For a spring, its length.'),
  },
  create: ({ id: key }) => {
    const memo = new Memo<Scene>();
    let state: number | string = 0;
    const report = (reported: number | string): void => void (state = reported);
    return {
      step: (inputs) => {
        const { a, b, kind, centre, end, axis, stiffness, damping, slack } = inputs;
        const out = memo.get(Object.values(inputs), () =>
          sceneOf({
            is: 'joint',
            key,
            kind,
            a: firstKeyIn(a),
            b: firstKeyIn(b),
            centre,
            end,
            axis,
            limits: limitsOf(inputs),
            motor: motorOf(inputs),
            spring: { stiffness, damping, slack },
            report,
          }),
        );
        return { out, travel: (Number(state) || 0) / (kind === 'hinge' || kind === 'ball' ? RADIANS : 1) };
      },
      notice: () => (typeof state === 'string' ? { severity: 'warning', message: state } : undefined),
      reset: () => void (state = 0),
    };
  },
});
