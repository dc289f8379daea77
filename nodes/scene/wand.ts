import { NO_EVENTS, NO_SCENE, choice, defineValue, output, scene, type Vector } from '../../src/core/node';
import { FAR_PLANE } from '../../src/features/scene/cameras';
import { WAND_BUTTONS } from '../../src/features/scene/description';
import { IDENTITY, addScaled, column, multiply } from '../../src/features/scene/matrices';
import { group } from '../../src/features/scene/parts';
import { firstHit } from '../../src/features/scene/rays';
import { worldOf, worldWithin } from '../../src/features/scene/world';

export default defineValue({
  doc: 'A headset’s controller: where it is, what it points at, and its buttons. Without one, it follows the viewer’s gaze.',
  aliases: ['vr', 'webxr', 'controller', 'laser', 'ray', 'pick', 'gaze', '3d'],
  inputs: {
    source: scene('What it carries, such as a torch. That points along its own -z.'),
    viewer: scene('The viewer that wears the headset.'),
    world: scene('What it can point at. A loop may pass through here.', { delayed: true }),
    side: choice('Which hand it is in.', ['right', 'left']),
    button: choice('Lower is A or X, which also teleports, and upper is B or Y.', WAND_BUTTONS),
  },
  outputs: {
    out: output('scene', 'What it carries, where it is.'),
    position: output('vector', 'Where it is.'),
    direction: output('vector', 'Which way it points.'),
    target: output('vector', 'The place that it points at. While there is none, this stays where it was.'),
    pointing: output('boolean', 'Whether it points at anything.'),
    held: output('boolean', 'Whether the button is down.'),
    pressed: output('event', 'Fires when the button goes down.'),
    released: output('event', 'Fires when it comes up.'),
    stick: output('vector', 'How far its stick is pushed, to the right and forwards.'),
  },
  state: () => ({ held: false, target: [0, 0, 0] as Vector }),
  value: ({ source, viewer, world, side, button }, state) => {
    const { camera } = worldOf(viewer);
    const wand = camera?.viewer?.wands.find((each) => each.side === side);
    const matrix = multiply(camera?.matrix ?? IDENTITY, wand?.matrix);
    const position = column(matrix, 3);
    const direction = addScaled([0, 0, 0], column(matrix, 2), -1);
    const { solids } = worldWithin(worldOf(world), camera?.within ?? []).world;
    // A surface is searched in steps, so a short ray comes first.
    const [reach = 0, share] =
      [10, 100, FAR_PLANE]
        .map((far) => [far, firstHit(solids, position, addScaled(position, direction, far))])
        .find(([, hit]) => hit !== undefined) ?? [];
    if (share !== undefined) state.target = addScaled(position, direction, share * reach);
    const wasHeld = state.held;
    const held = (state.held = wand?.held[button] === true);
    return {
      out: camera ? group([source], matrix) : NO_SCENE,
      position,
      direction,
      target: state.target,
      pointing: share !== undefined,
      held,
      pressed: held && !wasHeld ? [1] : NO_EVENTS,
      released: wasHeld && !held ? [1] : NO_EVENTS,
      stick: [...(wand?.stick ?? ([0, 0] as const)), 0] as const,
    };
  },
});
