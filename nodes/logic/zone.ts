import {
  choice,
  defineProcess,
  float,
  number,
  output,
  points,
  vector,
  wrap,
  type InputGlsl,
  type InputValues,
} from '../../src/core/node';

/** The side of the tally buffer, in pixels: enough for the largest population. */
const SIDE = 304;
const BLOCK = 16;
/** A pixel of the tally has one bit for each of its points, in two floats that each hold this many bits exactly. */
const BITS = 24;
const MOST_POINTS = 2 * BITS * SIDE ** 2;
/** Entries are a running total, so a skipped readback loses none. The total wraps here, to stay exact in a float. */
const ENTRIES_WRAP = 2 ** 16;

const ports = {
  watch: choice('What it watches: one position, or every one of some points.', ['position', 'points']),
  position: vector('The position to watch, such as the pointer’s.', {
    default: [0, 0, 0],
    rate: 'uniform',
    socket: true,
    only: { watch: ['position'] },
  }),
  points: { ...points('The points to watch. They are counted a few frames late.'), only: { watch: ['points'] } },
  shape: choice('A circle or a box reaches through every depth, and a sphere does not.', ['circle', 'box', 'sphere']),
  centre: vector('Where it is.', { default: [0, 0, 0], rate: 'uniform' }),
  radius: number('How far it reaches, where the stage is 2 tall.', {
    default: 0.5,
    min: 0,
    slider: [0, 2],
    rate: 'uniform',
    only: { shape: ['circle', 'sphere'] },
  }),
  width: number('How wide it is.', { default: 1, min: 0, slider: [0, 4], rate: 'uniform', only: { shape: ['box'] } }),
  height: number('How tall it is.', { default: 1, min: 0, slider: [0, 2], rate: 'uniform', only: { shape: ['box'] } }),
  margin: number('How far outside something must go to have left, so that jitter at the edge does not fire it.', {
    default: 0,
    min: 0,
    slider: [0, 0.2],
    rate: 'uniform',
  }),
};

/** Returns how far the position lies outside the zone, which is negative inside. */
function distanceOutside({ position, shape, centre, radius, width, height }: InputValues<typeof ports>): number {
  const x = position[0] - centre[0];
  const y = position[1] - centre[1];
  const z = position[2] - centre[2];
  if (shape === 'box') return Math.max(Math.abs(x) - width / 2, Math.abs(y) - height / 2);
  return Math.hypot(x, y, shape === 'sphere' ? z : 0) - radius;
}

/** The GLSL form of `distanceOutside`. It reads `offset`, a `vec3` from the zone's centre. */
function distanceOutsideGlsl(zone: InputGlsl<typeof ports>): string {
  if (zone.shape === 'box') return `max(abs(offset.x) - 0.5 * ${zone.width}, abs(offset.y) - 0.5 * ${zone.height})`;
  return `length(offset${zone.shape === 'sphere' ? '' : '.xy'}) - ${zone.radius}`;
}

export default defineProcess({
  doc: 'A region that fires when a position, or each of some points, enters or leaves it.',
  aliases: ['region', 'hotspot', 'trigger volume', 'hit test', 'collision', 'button'],
  inputs: ports,
  outputs: {
    inside: output('boolean', 'Whether anything is in it.'),
    count: output('number', 'How many are in it.'),
    enter: output('event', 'Fires once for each that comes in, or is born there.'),
    leave: output('event', 'Fires once for each that goes out, or dies there.'),
    area: output('field', 'The zone itself, in white, for seeing where it is.'),
  },
  uniforms: { era: 'float', carries: 'bool' },
  buffers: () => ({
    // Red and green say which points are inside, blue is the entries so far, and alpha is how many are inside.
    tally: { size: [SIDE, SIDE], precision: 'float', filter: 'nearest', state: true },
    sums: { size: [SIDE / BLOCK, SIDE / BLOCK], precision: 'float', filter: 'nearest', readBack: true },
  }),
  kernels: [
    {
      writes: 'tally',
      only: { watch: ['points'] },
      glsl: (zone, { buffers: { tally }, uniforms: { carries } }) => {
        const { count } = zone.points;
        if (count > MOST_POINTS) throw new Error(`It can watch ${MOST_POINTS} points, and is given ${count}.`);
        return `
          ivec2 cell = ivec2(stageUv(p) * ${float(SIDE)});
          vec4 before = ${carries} ? ${tally.texel('cell')} : vec4(0.0);
          uvec2 were = uvec2(before.rg), are = uvec2(0u);
          vec2 sum = vec2(before.b, 0.0);
          for (int slot = 0; slot < ${Math.ceil(count / SIDE ** 2)}; slot++) {
            int member = (slot * ${SIDE} + cell.y) * ${SIDE} + cell.x;
            if (member >= ${count}) break;
            Point watched = ${zone.points('member')};
            vec3 offset = watched.position - ${zone.centre};
            uvec2 bit = uvec2(slot < ${BITS}, slot >= ${BITS}) << (slot % ${BITS});
            bool was = (were & bit) != uvec2(0u);
            if (watched.life > 0.0 && ${distanceOutsideGlsl(zone)} <= (was ? ${zone.margin} : 0.0)) {
              are |= bit;
              sum += vec2(!was, 1.0);
            }
          }
          return vec4(are, mod(sum.x, ${float(ENTRIES_WRAP)}), sum.y);`;
      },
    },
    {
      writes: 'sums',
      only: { watch: ['points'] },
      glsl: (_, { buffers: { tally }, uniforms: { era } }) => `
        ivec2 corner = ivec2(stageUv(p) * ${float(SIDE / BLOCK)}) * ${BLOCK};
        vec2 sum = vec2(0.0);
        for (int at = 0; at < ${BLOCK ** 2}; at++) sum += ${tally.texel(`corner + ivec2(at % ${BLOCK}, at / ${BLOCK})`)}.ba;
        return vec4(sum, ${era}, 0.0);`,
    },
  ],
  bodies: {
    area: (zone) => `
      vec3 offset = p - ${zone.centre};
      return vec4(vec3(1.0), clamp(0.5 - (${distanceOutsideGlsl(zone)}) / PIXEL, 0.0, 1.0));`,
  },
  create: ({ devices, wiring }) => {
    const isNowhere = (): boolean => devices.unseen !== undefined && wiring.comesOnlyFrom('position', devices.unseen);
    const totals = new Float32Array((SIDE / BLOCK) ** 2);
    /** Counts restarts. Each readback is stamped with it, so that one from before a restart can be ignored. */
    let generation = 0;
    let watching: string | undefined;
    let entries = 0;
    let insideCount = 0;
    let reportedCount = 0;
    return {
      receive: (_, sums) => {
        if (sums[2] !== generation || watching !== 'points') return;
        insideCount = 0;
        for (const [block, before] of totals.entries()) {
          const [total = 0, inside = 0] = sums.subarray(4 * block, 4 * block + 2);
          entries += wrap(total - before, ENTRIES_WRAP);
          insideCount += inside;
          totals[block] = total;
        }
      },
      step: (zone) => {
        const carries = zone.watch === watching;
        if (!carries) {
          generation++;
          watching = zone.watch;
          entries = 0;
          insideCount = 0;
          totals.fill(0);
        }
        if (zone.watch === 'position')
          insideCount = Number(distanceOutside(zone) <= (insideCount ? zone.margin : 0) && !isNowhere());
        const entered = Math.max(entries, insideCount - reportedCount);
        const left = reportedCount + entered - insideCount;
        entries = 0;
        reportedCount = insideCount;
        const enter = Array<number>(entered).fill(1);
        const leave = Array<number>(left).fill(1);
        return { inside: insideCount > 0, count: insideCount, enter, leave, era: generation, carries };
      },
      reset: () => {
        watching = undefined;
        reportedCount = 0;
      },
    };
  },
});
