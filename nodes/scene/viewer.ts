import {
  NO_EVENTS,
  STEP_SECONDS,
  angle,
  choice,
  defineProcess,
  number,
  output,
  reset,
  scene,
  toggle,
  vector,
  withoutFields,
  type Vector,
} from '../../src/core/node';
import { idPort, lens } from '../../src/features/scene/cameras';
import { positionPort } from '../../src/features/scene/define';
import { idInRoom } from '../../src/features/scene/devices';
import { HeadsetSteering } from '../../src/features/scene/headset-steering';
import { lerp, addScaled } from '../../src/features/scene/matrices';
import { sceneOf } from '../../src/features/scene/parts';
import { NO_STEERING, watchSteering } from '../../src/features/scene/steering';
import { Walker } from '../../src/features/scene/walker';
import { worldOf } from '../../src/features/scene/world';

const LOWEST_EYE = 0.06;
const TURN_DEGREES_A_SECOND = 90;
/** The share of the gap to the requested velocity that is closed in each step. */
const VELOCITY_EASING = 0.2;

export default defineProcess({
  doc: 'A camera that walks or flies: W, A, S, D or the arrows move it, E and Q rise and sink, and a drag looks about. A finger that is held on the picture walks.',
  aliases: ['walk', 'fly', 'first person', 'navigate', 'user', 'avatar', 'wasd', '3d'],
  inputs: withoutFields({
    world: scene('The ground, walls, portals and teleports that it meets. A loop may pass through here.', {
      delayed: true,
    }),
    guide: scene('A camera, such as one on a path, that leads it until someone steers.'),
    mode: choice('It keeps to the ground, or goes wherever it looks.', ['walk', 'fly']),
    start: positionPort('Where its eye is at first.', [0, 1.6, 5]),
    heading: angle('Which way it faces at first, anticlockwise from the back.'),
    height: number('How high its eye is above the ground.', {
      default: 1.6,
      min: LOWEST_EYE,
      slider: [0.1, 3],
      only: { mode: ['walk'] },
    }),
    speed: number('How far it goes in a second. Shift hurries it.', {
      default: 2.5,
      min: 0,
      max: 1000,
      slider: [0, 10],
    }),
    lens: lens(55),
    keys: toggle('Whether the keys and the pointer steer it.', { default: true }),
    move: vector('Steers it from a wire: to the right, up and backwards.', {
      default: [0, 0, 0],
      min: -10,
      max: 10,
      slider: [-1, 1],
    }),
    turn: number('Turns it from a wire, to the left.', { default: 0, min: -10, max: 10, slider: [-1, 1] }),
    patience: number('How long after the last steering its guide takes over again.', {
      default: 30,
      unit: 's',
      min: 0,
      slider: [0, 120],
    }),
    id: idPort('The number by which a trigger names it. In a room, each seat adds 10,000.', 1),
    reset: reset('Returns it to the start.'),
  }),
  outputs: {
    out: output('scene', 'The viewer, for a render node’s camera and for triggers.'),
    position: output('vector', 'Where its eye is.'),
    guided: output('boolean', 'Whether its guide is leading it.'),
    beyond: output('boolean', 'Whether it is on the far side of a portal.'),
    crossed: output('event', 'Fires with its id when it goes through a portal.'),
  },
  create: ({ id: key, devices }) => {
    let steering: ReturnType<typeof watchSteering> | undefined;
    const stopSteering = (): void => (steering = void steering?.dispose());
    // The tour keeps running while someone steers, so that it is on the right side of the portals when it resumes.
    const initialState = (): {
      walker: Walker;
      tour: Walker;
      idleSeconds: number;
      velocity: Vector;
      startKey: string;
      headset?: HeadsetSteering;
    } => ({
      walker: new Walker(),
      tour: new Walker(),
      idleSeconds: Infinity,
      velocity: NO_STEERING.move,
      startKey: '',
    });
    let state = initialState();
    return {
      step: (inputs) => {
        const { mode, start, heading, speed } = inputs;
        const room = devices.room?.();
        const id = idInRoom(inputs.id, room?.self);
        const tracking = devices.headset?.trackingOf(key);
        state.headset = tracking && (state.headset ?? new HeadsetSteering(tracking));
        const { headset } = state;
        const { walker, tour } = state;
        const world = worldOf(inputs.world);
        const guide = worldOf(inputs.guide).camera;
        const controls = (steering ??= watchSteering(devices)).read();
        const { move, turn, drag } = inputs.keys ? controls : NO_STEERING;
        if (state.startKey !== `${start} ${heading}`) walker.teleport(start, heading);
        state.startKey = `${start} ${heading}`;
        const byWand = tracking && headset?.steer(walker, tracking, world, inputs.height, mode === 'fly');
        const height = Math.max(LOWEST_EYE, inputs.height + (headset?.rise ?? 0));
        const wantedVelocity = addScaled(addScaled(move, inputs.move), byWand ?? NO_STEERING.move);
        const leftTurn = turn + inputs.turn;
        const teleport = world.teleports.findLast(({ who }) => who === 'viewers' || who.includes(id));
        state.idleSeconds =
          teleport || headset || [...wantedVelocity, leftTurn, ...drag].some(Boolean)
            ? 0
            : state.idleSeconds + STEP_SECONDS;

        let crossed = false;
        if (guide) {
          tour.follow(guide.matrix);
          if (mode === 'walk') tour.followGround(world, height, true);
          crossed = tour.crossPortal(world);
        }
        const guided = guide !== undefined && state.idleSeconds > inputs.patience;
        if (guided) {
          walker.teleport(tour.position, tour.heading);
          walker.pitch = tour.pitch;
          walker.within = tour.within;
        } else {
          if (teleport) walker.teleport(teleport.destination, teleport.heading);
          state.velocity = lerp(state.velocity, wantedVelocity, VELOCITY_EASING);
          const step = addScaled(
            NO_STEERING.move,
            state.velocity,
            Math.hypot(...state.velocity) > 1e-4 ? speed * STEP_SECONDS : 0,
          );
          walker.turn(
            leftTurn * TURN_DEGREES_A_SECOND * STEP_SECONDS - drag[0] * inputs.lens,
            (drag[1] * inputs.lens) / 2,
          );
          if (mode === 'fly') walker.fly(step);
          else {
            walker.walk(world, step, height);
            walker.followGround(world, height, false);
          }
          crossed = walker.crossPortal(world);
        }
        const { matrix, ...inHeadset } = headset?.look(walker) ?? { matrix: walker.matrix, wands: [] };
        const { position, within } = walker;
        const out = sceneOf({
          is: 'camera',
          matrix,
          lens: inputs.lens,
          id: inputs.id,
          within,
          viewer: { key, guided, ...inHeadset },
        });
        room?.showViewer(key, { position, heading: walker.heading, pitch: walker.pitch, within, guided });
        return { out, position, guided, beyond: within.length > 0, crossed: crossed ? [id] : NO_EVENTS };
      },
      reset: () => void (state = initialState()),
      sleep: stopSteering,
      dispose: stopSteering,
    };
  },
});
