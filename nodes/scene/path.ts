import { choice, clamp, defineValue, number, output, scene, text, type Vector } from '../../src/core/node';
import { positionPort } from '../../src/features/scene/define';
import { lookAt, transformMatrix, addScaled, rotatedTowards } from '../../src/features/scene/matrices';
import { group } from '../../src/features/scene/parts';
import { pathThrough, readPoints } from '../../src/features/scene/path';

/** Each node's path, by its inputs object, which the runtime reuses until the patch is edited. */
const pathCache = new WeakMap<object, { text: string; at(share: number): Vector }>();

export default defineValue({
  doc: 'Carries a scene or a camera along a smooth path, at an even speed.',
  aliases: ['follow', 'spline', 'curve', 'track', 'dolly', 'tour', '3d'],
  inputs: {
    source: scene('What is carried. Its origin stays on the path, and its -z leads.'),
    progress: number('How far along it is, from 0 to 1. Wire a timer here.', { default: 0, socket: true }),
    through: text('The points that the path goes through, as x y z, one on each line.', {
      default: '-1 0 0\n0 0.4 -1\n1 0 0\n0 -0.4 1',
      multiline: true,
      commitsOnFinish: true,
    }),
    ends: choice('Whether it returns to its first point.', ['closed', 'open']),
    turning: choice('Whether it turns to face the way that it goes.', ['along', 'none']),
    ahead: number('The share of the path by which it looks ahead. More takes corners more gently.', {
      default: 0.001,
      min: 0.0001,
      max: 0.25,
      curve: 'log',
      only: { turning: ['along'] },
    }),
    target: { ...positionPort('Something that it can look at on its way.'), only: { turning: ['along'] } },
    attention: number('How far it turns from its way to the target.', {
      default: 0,
      min: 0,
      max: 1,
      only: { turning: ['along'] },
    }),
  },
  outputs: { out: output('scene', 'The scene, on its way.'), position: output('vector', 'Where it has got to.') },
  check: ({ through }) => {
    try {
      return void readPoints(through);
    } catch (error) {
      return (error as Error).message;
    }
  },
  value: (inputs) => {
    const { source, progress, through, ends, turning, ahead, target, attention } = inputs;
    const cached = pathCache.get(inputs);
    const path =
      cached?.text === through ? cached : { text: through, at: pathThrough(readPoints(through), ends === 'closed') };
    pathCache.set(inputs, path);
    const position = path.at(progress);
    const from = ends === 'closed' ? progress : clamp(progress, 0, 1 - ahead);
    const towards = addScaled(position, addScaled(path.at(from + ahead), path.at(from), -1));
    const orientation = rotatedTowards(lookAt(position, towards), lookAt(position, target), attention);
    return {
      position,
      out: group([source], turning === 'along' ? orientation : transformMatrix(position, [0, 0, 0])),
    };
  },
});
