import {
  FloatsFeed,
  Memo,
  STEP_SECONDS,
  clamp,
  defineProcess,
  output,
  rule,
  scene,
  type Scene,
  type Vector,
} from '../../src/core/node';
import type { Motion } from '../../src/features/scene/description';
import { addScaled } from '../../src/features/scene/matrices';
import { sceneOf } from '../../src/features/scene/parts';

/** The buffer has a pixel for each body that a scene may hold. */
const SIDE = 32;
/** Steps are counted up to this, so that a float holds the count exactly. */
const STEP_PERIOD = 4096;
const MOST_LAG_STEPS = 12;

export default defineProcess({
  doc: 'Lets forces act on the bodies of a scene as they do on points. Put it before physics.',
  aliases: ['wind', 'magnet', 'attract bodies', 'drag', 'force field', 'rules', '3d'],
  inputs: {
    source: scene('The bodies.'),
    rules: rule('The forces. Each acts on a body’s middle, and speeds up heavy and light alike.'),
  },
  outputs: { out: output('scene', 'The same bodies, for a physics node.') },
  pictures: ['bodies'],
  uniforms: { stamp: 'float' },
  buffers: () => ({ pushes: { size: [SIDE, SIDE], precision: 'float', filter: 'nearest', readBack: true } }),
  kernels: [
    {
      writes: 'pushes',
      everyStep: true,
      glsl: ({ rules }, { pictures: { bodies }, uniforms }) => `
        int index = int(gl_FragCoord.y) * ${SIDE} + int(gl_FragCoord.x);
        vec4 place = texelFetch(${bodies.sampler}, ivec2(0, index), 0);
        if (place.w == 0.0) return vec4(vec3(0.0), ${uniforms.stamp});
        Point body = pointAt(place.xyz);
        body.velocity = texelFetch(${bodies.sampler}, ivec2(1, index), 0).xyz;
        return finite(vec4((${rules('body')}.velocity - body.velocity) / STEP, ${uniforms.stamp}));`,
    },
  ],
  create: () => {
    const feed = new FloatsFeed(2, SIDE ** 2);
    const memo = new Memo<Scene>();
    let motions: readonly Motion[] = [];
    let accelerations: Vector[] = [];
    let stamp = 0;
    /** How many steps the GPU's answers take. Bodies are sent as they will be by then. */
    let lag = 1;
    const exchange = (bodies: readonly Motion[]): Vector[] => {
      motions = bodies;
      const table = feed.write().fill(0);
      for (const [index, { position, velocity }] of bodies.entries()) {
        const ahead = addScaled(velocity, accelerations[index] ?? [0, 0, 0], lag * STEP_SECONDS);
        table.set([...addScaled(position, ahead, lag * STEP_SECONDS), 1, ...ahead], 8 * index);
      }
      return accelerations;
    };
    return {
      feeds: { bodies: feed },
      step: ({ source }) => ({
        out: memo.get([source], () => sceneOf({ is: 'forces', exchange }, [source])),
        stamp: (stamp = (stamp + 1) % STEP_PERIOD),
      }),
      receive: (_, pixels) => {
        accelerations = motions.map(
          (_motion, index) => [...pixels.subarray(4 * index, 4 * index + 3)] as unknown as Vector,
        );
        lag = clamp((stamp + 1 - (pixels[3] as number) + STEP_PERIOD) % STEP_PERIOD, 1, MOST_LAG_STEPS);
      },
      reset: () => {
        motions = [];
        accelerations = [];
      },
    };
  },
});
