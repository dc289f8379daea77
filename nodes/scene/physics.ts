import {
  NO_EVENTS,
  STEP_SECONDS,
  angle,
  defineProcess,
  number,
  output,
  reset,
  scene,
  toggle,
  vector,
  withoutFields,
  type Notice,
} from '../../src/core/node';
import { cameraIn } from '../../src/features/scene/cameras';
import { RADIANS } from '../../src/features/scene/matrices';
import type { Simulation } from '../../src/features/scene/physics/simulation';

const LOAD_FAILED: Notice = {
  severity: 'error',
  message: 'The physics engine could not be loaded. Check the connection to Fieldwork, and reload the page.',
};

export default defineProcess({
  doc: 'Lets the bodies in a scene fall, slide and collide. Every other solid stays where it is put, and is in their way.',
  aliases: ['rigid bodies', 'rapier', 'gravity', 'collision', 'simulation', 'grab', '3d'],
  downloads: 'physics',
  inputs: withoutFields({
    source: scene('The bodies, their joints, what they land on, and any hands.'),
    camera: scene('The camera through which the hand reaches, as on the render node. A viewer brings its wands.'),
    hand: vector('Where the hand is on the picture. Wire the pointer’s position here.', {
      default: [0, 0, 0],
      socket: true,
    }),
    grasp: toggle('Closes the hand on the body that is seen there. Wire the pointer’s held here.', {
      default: false,
      socket: true,
    }),
    turning: toggle('While this is on, moving the hand turns what it holds instead. Wire a key here.', {
      default: false,
      with: 'hand',
    }),
    push: number('Moves what the hand holds this much further from the camera.', {
      default: 0,
      min: -1000,
      max: 1000,
      slider: [-5, 5],
      with: 'hand',
    }),
    gravity: number('The speed that a falling body gains in a second. Negative lifts it.', {
      default: 9.8,
      min: -1000,
      max: 1000,
      slider: [0, 20],
    }),
    direction: angle('Which way bodies fall, anticlockwise from the right.', { default: -90 }),
    tilt: angle('How far that is raised out of the screen.', { slider: [-90, 90] }),
    rewind: number('Above 0, time stops, and the bodies fly home one after another as it nears 1.', {
      default: 0,
      min: 0,
      max: 1,
    }),
    drop: number('A body that falls this far below its start begins again. At 0 it is lost.', {
      default: 50,
      min: 0,
      slider: [0, 100],
    }),
    threshold: number('The least speed, in units a second, at which a meeting counts as a collision.', {
      default: 0.2,
      min: 0,
      slider: [0, 5],
    }),
    reset: reset('Puts every body back where it started.'),
  }),
  outputs: {
    out: output('scene', 'The scene, with each body where it has got to.'),
    collided: output('event', 'Fires with the id of each body that hits something.'),
    impact: output('number', 'The speed of this step’s hardest collision, or 0.'),
    holding: output('boolean', 'Whether any hand has a body.'),
    seconds: output(
      'number',
      'How long it has run, which on a slow machine is less than the clock. A timer can take its time from here.',
      { early: true },
    ),
  },
  create: ({ devices }) => {
    let engine: (() => Simulation) | 'loading' | 'failed' | undefined;
    let simulation: Simulation | undefined;
    let steps = 0;
    const disposeSimulation = (): void => {
      simulation?.dispose();
      simulation = undefined;
      steps = 0;
    };
    const load = async (): Promise<void> => {
      engine = 'loading';
      engine = await import('../../src/features/scene/physics/simulation')
        .then(({ startSimulation }) => startSimulation())
        .catch(() => 'failed' as const);
    };
    return {
      step: (inputs) => {
        if (!engine) devices.waitFor(load());
        if (typeof engine !== 'function')
          return { out: inputs.source, collided: NO_EVENTS, impact: 0, holding: false, seconds: 0 };
        const direction = inputs.direction * RADIANS;
        const tilt = inputs.tilt * RADIANS;
        const inPlane = inputs.gravity * Math.cos(tilt);
        const gravity = [
          inPlane * Math.cos(direction),
          inPlane * Math.sin(direction),
          inputs.gravity * Math.sin(tilt),
        ] as const;
        const camera = cameraIn(inputs.camera, inputs.source);
        try {
          return { ...(simulation ??= engine()).step({ ...inputs, gravity, camera }), seconds: ++steps * STEP_SECONDS };
        } catch (error) {
          // Once the solver has thrown, its world cannot even be freed, so it is dropped without `dispose`.
          simulation = undefined;
          throw error;
        }
      },
      notice: () => (engine === 'failed' ? LOAD_FAILED : undefined),
      reset: disposeSimulation,
      dispose: disposeSimulation,
    };
  },
});
