import {
  Memo,
  defineProcess,
  number,
  output,
  scene,
  vector,
  withoutFields,
  type Scene,
  type Vector,
} from '../../src/core/node';
import { idPort } from '../../src/features/scene/cameras';
import type { BodyPart, Motion } from '../../src/features/scene/description';
import { lerp, transformMatrix, addScaled } from '../../src/features/scene/matrices';
import { group, sceneOf } from '../../src/features/scene/parts';
import { boundsAround } from '../../src/features/scene/rays';
import { worldOf } from '../../src/features/scene/world';

/** A body's position is the centre of its bounds, wherever its solids were placed. */
function describe(source: Scene, part: BodyPart): { out: Scene; position: Vector } {
  const bounds = boundsAround(worldOf(source).solids);
  const position = bounds ? lerp(...bounds, 0.5) : ([0, 0, 0] as const);
  const centred = group([source], transformMatrix(addScaled([0, 0, 0], position, -1), [0, 0, 0]));
  return { out: group([sceneOf(part, [centred])], transformMatrix(position, [0, 0, 0])), position };
}

export default defineProcess({
  doc: 'Makes a scene one rigid body, which a physics node sets free. Repeat it afterwards for many.',
  aliases: ['rigid body', 'dynamic', 'mass', 'friction', 'bounce', '3d'],
  inputs: withoutFields({
    source: scene('Its solids. Each collides as if it were wrapped tightly, without hollows.'),
    density: number('Its mass for each unit of volume.', {
      default: 1,
      min: 0.001,
      max: 1000,
      slider: [0.1, 20],
      curve: 'log',
    }),
    grip: number('Static friction: at rest, it stays until the slope, as rise over run, is steeper than this.', {
      default: 0.6,
      min: 0,
      max: 10,
      slider: [0, 1.5],
    }),
    friction: number('Kinetic friction: how much it is slowed as it slides. No more than its grip counts.', {
      default: 0.5,
      min: 0,
      max: 10,
      slider: [0, 1.5],
    }),
    bounce: number('The share of its speed that it keeps in a collision.', { default: 0.1, min: 0, max: 1 }),
    velocity: vector('How fast it starts, in units a second.', {
      default: [0, 0, 0],
      min: -400,
      max: 400,
      slider: [-10, 10],
    }),
    spin: vector('How fast it starts to turn about each axis.', {
      default: [0, 0, 0],
      unit: '°/s',
      min: -1e4,
      max: 1e4,
      slider: [-720, 720],
    }),
    id: idPort('The number by which triggers and collisions name it. Its copies count on from there.', 10),
  }),
  outputs: {
    out: output('scene', 'The body, where it starts.'),
    position: output('vector', 'Where physics has taken its middle, as of the last step. Of copies, it is the first.'),
    velocity: output('vector', 'How fast it is moving there, in units a second.'),
  },
  create: ({ id: key }) => {
    const memo = new Memo<ReturnType<typeof describe>>();
    let motion: Motion | undefined;
    const report = (reported: Motion): void => void (motion = reported);
    return {
      step: (inputs) => {
        const { source, ...body } = inputs;
        const described = memo.get(Object.values(inputs), () => describe(source, { is: 'body', key, ...body, report }));
        return { ...described, velocity: body.velocity, ...motion };
      },
      reset: () => void (motion = undefined),
    };
  },
});
