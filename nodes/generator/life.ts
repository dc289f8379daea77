import chance from '../../shaders/chance.glsl?raw';
import life from '../../shaders/life.glsl?raw';
import {
  STEP_SECONDS,
  choice,
  colour,
  count,
  defineProcess,
  float,
  number,
  output,
  reset,
  seedOf,
  toggle,
} from '../../src/core/node';

const CELL = 'ivec2(gl_FragCoord.xy)';

/** Starting patterns, top row first. `#` is a live cell. */
const PATTERNS = {
  glider: ['.#.', '..#', '###'],
  spaceship: ['#..#.', '....#', '#...#', '.####'],
  'r-pentomino': ['.##', '##.', '.#.'],
  acorn: ['.#.....', '...#...', '##..###'],
};

/** Returns GLSL for whether `cell` is alive in a pattern that is centred on the board. */
function inPattern(rows: readonly string[], cells: number): string {
  const places = rows.flatMap((row, rowIndex) =>
    [...row.matchAll(/#/g)].map(({ index }) => [
      ((cells - row.length) >> 1) + index,
      ((cells + rows.length) >> 1) - 1 - rowIndex,
    ]),
  );
  return places.map((place) => `cell == ivec2(${place.join(', ')})`).join(' || ');
}

function randomlyAlive(cells: number, density: string, seed: string): string {
  return `chances(cell.y * ${cells} + cell.x, ${seed}).x < ${density}`;
}

/** How many generations the board is ahead of z = 0, so that there is always one more to scroll in at z = 1. */
function leadGenerations(history: number): number {
  return Math.ceil(history / 2) + 1;
}

export default defineProcess({
  doc: 'Game of Life, with its history scrolling through z. The newest generation enters at z = 1, the oldest leaves at z = -1, and z = 0, which the screen shows, plays the game from its start.',
  aliases: ['game of life', 'conway', 'cellular automaton', 'glider'],
  inputs: {
    cells: count('How many cells lie from -1 to 1, in x and in y. The board wraps, and repeats beyond that.', {
      default: 9,
      min: 3,
      max: 512,
      slider: [3, 128],
    }),
    history: count('How many generations lie from -1 to 1 in z.', { default: 9, min: 1, max: 30 }),
    speed: number('Generations a second.', {
      default: 4,
      unit: '/s',
      min: 0,
      max: 1 / STEP_SECONDS,
      slider: [0, 30],
      rate: 'uniform',
    }),
    smooth: number('How far cells and generations blend into the next: 0 gives hard blocks.', {
      default: 1,
      min: 0,
      max: 1,
    }),
    start: choice('The first generation.', ['random', 'glider', 'spaceship', 'r-pentomino', 'acorn']),
    density: number('The share of cells that are alive in a random or revived board.', {
      default: 0.35,
      min: 0,
      max: 1,
      rate: 'uniform',
    }),
    revive: toggle('Scatters new cells when the board has died, frozen or is only blinking.', { default: true }),
    colour: colour('The colour of living cells.', { default: '#ffffff' }),
    background: colour('The colour of dead cells.', { default: '#000000' }),
    reset: reset('Starts again from the first generation.'),
  },
  outputs: { out: output('field', 'The cells.') },
  uses: [chance, life],
  cost: 4,
  uniforms: { seed: 'float', revives: 'bool', progress: 'float' },
  buffers: ({ cells }) => ({
    board: { size: [cells, cells], precision: 'byte', filter: 'nearest', state: true },
    rows: { size: [1, cells], precision: 'half', filter: 'nearest' },
    dull: { size: [1, 1], precision: 'byte', filter: 'nearest' },
  }),
  kernels: [
    {
      writes: 'board',
      when: 'starts',
      glsl: (inputs, { uniforms: { seed } }) => {
        const { start, cells } = inputs;
        const alive =
          start === 'random' ? randomlyAlive(cells, inputs.density, seed) : inPattern(PATTERNS[start], cells);
        return `
          ivec2 cell = ${CELL};
          return packLives(uint(${alive}));`;
      },
    },
    {
      writes: 'rows',
      when: 'revives',
      glsl: (_, { buffers: { board } }) => `vec4(stirringsInRow(${board.sampler}, ${CELL}.y), 0.0)`,
    },
    {
      writes: 'dull',
      when: 'revives',
      glsl: ({ cells, start }, { buffers: { rows } }) => {
        // A random board often ends with one glider circling for ever among still debris. That changes ten cells.
        const mostIdleChanges = start === 'random' ? Math.max(Math.min(10, cells ** 2 / 8), cells ** 2 / 100) : 0;
        return `
          vec3 sums = vec3(0.0);
          for (int row = 0; row < ${cells}; row++) sums += ${rows.texel('ivec2(0, row)')}.xyz;
          return vec4(any(lessThanEqual(sums, vec3(0.0, 0.0, ${float(mostIdleChanges)}))));`;
      },
    },
    {
      writes: 'board',
      repeat: 'generations',
      glsl: ({ cells, density }, { buffers: { board, dull }, uniforms: { seed, revives } }) => `
        ivec2 cell = ${CELL};
        bool reseeds = ${revives} && ${dull.texel('ivec2(0)')}.x > 0.5;
        bool alive = reseeds ? ${randomlyAlive(cells, density, seed)} : livesNext(${board.sampler}, cell);
        return packLives((livesAt(${board.sampler}, cell) << 1) | uint(alive));`,
    },
  ],
  bodies: {
    out: (inputs, { buffers: { board }, uniforms: { progress } }) => `
      float age = ${float(leadGenerations(inputs.history))} - ${progress} - clamp(p.z, -1.0, 1.0) * ${float(inputs.history / 2)};
      vec3 place = vec3((p.xy + 1.0) * ${float(inputs.cells / 2)} - 0.5, age);
      float alive = aliveAt(${board.sampler}, place, ${inputs.smooth});
      return unpremultiply(mix(premultiply(${inputs.background}), premultiply(${inputs.colour}), alive));`,
  },
  create: (context) => {
    let startedWith: string | undefined;
    let progress = 0;
    return {
      step: ({ start, history, speed, revive }) => {
        const starts = start !== startedWith;
        startedWith = start;
        progress = starts ? 0 : progress + speed * STEP_SECONDS;
        const advances = progress > 1 - 1e-9;
        if (advances) progress = Math.max(0, progress - 1);
        const generations = starts ? leadGenerations(history) : Number(advances);
        return { starts, generations, progress, revives: revive && advances, seed: seedOf(context) };
      },
      reset: () => void (startedWith = undefined),
    };
  },
});
