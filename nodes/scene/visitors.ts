import {
  FloatsFeed,
  NO_SCENE,
  colour,
  defineProcess,
  eased,
  number,
  output,
  scene,
  toggle,
  withoutFields,
  type Colour,
  type InputValues,
  type Scene,
  type Vector,
} from '../../src/core/node';
import { Crowd, type ShownVisitor } from '../../src/features/scene/crowd';
import type { SceneCamera } from '../../src/features/scene/description';
import { addScaled, column, headingOf, transformMatrix } from '../../src/features/scene/matrices';
import { group, sceneOf } from '../../src/features/scene/parts';
import { shapeMesh, type Shape } from '../../src/features/scene/shapes';
import { ontoStage, stagePlane } from '../../src/features/scene/stage-plane';
import { worldOf } from '../../src/features/scene/world';

const MOST_VISITORS = 64;
/** An avatar fades as it comes within the second of these distances from the eye, and is gone at the first. */
const TOO_NEAR = [0.5, 1.1] as const;

const ports = withoutFields({
  viewer: scene('The viewer. Each person in a room steers their own.'),
  avatar: scene('What stands for a person, with its eye at the origin, facing -z. Unwired, it is a painted doll.'),
  size: number('How many times larger an avatar is made.', { default: 1, min: 0, slider: [0.1, 4], curve: 'log' }),
  tint: toggle('Gives each avatar its person’s colour.', { default: true }),
  names: toggle('Shows each person’s name above them.', { default: true }),
  fade: number('How long someone takes to fade, once they are gone.', {
    default: 2,
    unit: 's',
    min: 0.01,
    slider: [0.1, 10],
  }),
  ...stagePlane('ground', 10),
  colour: colour('Your own point’s colour, outside a room.', { default: '#ff9d76' }),
});

function dollPart(name: string, shape: Shape, centre: Vector, size: Vector, shade: Colour): Scene {
  const mesh = shapeMesh({ shape, detail: 24, thickness: 0.2, bevel: [0, 0, 0] });
  return sceneOf({
    is: 'solid',
    key: `/doll ${name}`,
    mesh,
    matrix: transformMatrix(centre, [0, 0, 0], size),
    colour: shade,
  });
}

const DOLL_BODY = group([
  dollPart('skirt', 'cone', [0, -0.8, 0], [0.85, 1.5, 0.85], [1, 1, 1, 1]),
  dollPart('chest', 'sphere', [0, -0.47, 0], [0.46, 0.52, 0.38], [1, 1, 1, 1]),
]);
const DOLL_HEAD = group([
  dollPart('head', 'sphere', [0, 0, 0], [0.38, 0.42, 0.38], [1, 1, 1, 1]),
  dollPart('visor', 'sphere', [0, 0.02, -0.11], [0.3, 0.15, 0.2], [0.1, 0.1, 0.14, 1]),
]);

function doll(pitch: number): Scene {
  const finish = {
    finish: 'glossy',
    blend: 'solid',
    sides: 'outside',
    tiles: 1,
    glow: 0.3,
    roughness: 0.35,
    metal: 0,
  } as const;
  const head = group([DOLL_HEAD], transformMatrix([0, 0, 0], [pitch, 0, 0]));
  return sceneOf({ is: 'material', key: '/doll', colour: [1, 1, 1, 1], buffer: '', plain: [1, 1, 1, 1], ...finish }, [
    DOLL_BODY,
    head,
  ]);
}

function avatarOf(
  key: string,
  visitor: ShownVisitor,
  camera: SceneCamera,
  { avatar, size, tint, names }: InputValues<typeof ports>,
): Scene {
  const { position, heading, pitch, within, name, colour: own } = visitor;
  const distance = Math.hypot(...addScaled(position, column(camera.matrix, 3), -1));
  const opacity = visitor.opacity * eased((distance / size - TOO_NEAR[0]) / (TOO_NEAR[1] - TOO_NEAR[0]));
  if (!(opacity > 0)) return NO_SCENE;
  // A name grows with distance, so that it can still be read.
  const height = 0.2 * Math.max(size, distance / 5);
  const label = { text: name, colour: own, position: addScaled(position, [0, 0.35 * size + height / 2, 0]), height };
  const matrix = transformMatrix(position, [0, heading, 0], [size, size, size]);
  const figure = sceneOf({ is: 'group', matrix, tint: tint ? own : undefined }, [
    avatar === NO_SCENE ? doll(pitch) : avatar,
  ]);
  return sceneOf({ is: 'avatar', key, within, opacity, label: names ? label : undefined }, [figure]);
}

export default defineProcess({
  doc: 'Everyone who has this patch open in a room, as avatars for the scene and as points.',
  aliases: ['avatars', 'multiplayer', 'people', 'presence', 'users', 'room', '3d'],
  inputs: ports,
  outputs: {
    out: output('scene', 'The others’ avatars. Group them into the world: nothing bumps into them.'),
    points: output('points', 'Everyone, you too, on the stage. They can emit, attract and leave footprints.'),
    count: output('number', 'How many people there are, with you.'),
    steering: output('number', 'How many of them are steering, and not following a guide.'),
  },
  pictures: ['table'],
  pointCount: () => ({ points: { count: MOST_VISITORS, weight: 1 } }),
  bodies: {
    points: (_, { pictures: { table } }) => `
      vec4 place = texelFetch(${table.sampler}, ivec2(0, index), 0), motion = texelFetch(${table.sampler}, ivec2(1, index), 0);
      return Point(place.xyz, motion.xyz, texelFetch(${table.sampler}, ivec2(2, index), 0), 1.0, motion.w, place.w, index);`,
  },
  create: ({ id, devices }) => {
    const table = new FloatsFeed(3, MOST_VISITORS);
    let crowd = new Crowd(MOST_VISITORS);
    return {
      feeds: { table },
      step: (inputs) => {
        const { camera } = worldOf(inputs.viewer);
        const room = devices.room?.();
        const floats = table.write().fill(0);
        if (!camera) return { out: NO_SCENE, count: 0, steering: 0 };
        const own = {
          ...(room?.self ?? { seat: 0, name: '', colour: inputs.colour }),
          client: -1,
          position: column(camera.matrix, 3),
          heading: headingOf(camera.matrix),
          pitch: 0,
          within: camera.within,
          guided: camera.viewer?.guided === true,
        };
        const people = [own, ...((camera.viewer && room?.othersAt(camera.viewer.key)) ?? [])];
        crowd.step(people, inputs.fade);
        const avatars: Scene[] = [];
        const onStage = (vector: Vector): Vector => ontoStage(vector, inputs.plane, inputs.scale);
        for (const [index, visitor] of crowd.slots.entries()) {
          if (!visitor) continue;
          const {
            position,
            velocity,
            opacity,
            age,
            colour: [red, green, blue],
          } = visitor;
          floats.set([...onStage(position), opacity, ...onStage(velocity), age, red, green, blue, opacity], 12 * index);
          if (visitor.client !== own.client) avatars.push(avatarOf(`${id} ${index}`, visitor, camera, inputs));
        }
        return { out: group(avatars), count: people.length, steering: people.filter(({ guided }) => !guided).length };
      },
      reset: () => void (crowd = new Crowd(MOST_VISITORS)),
    };
  },
});
