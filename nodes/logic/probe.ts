import finite from '../../shaders/finite.glsl?raw';
import { defineProcess, field, output, points, vec, vector, type Colour, type Vector } from '../../src/core/node';
import { toColour, toNumber } from '../../src/core/node/values';

/** The points are divided among `SIDE` × `SIDE` partial sums. Each sum takes two pixels, side by side. */
const SIDE = 32;

interface Measures {
  colour: Colour;
  count: number;
  centre: Vector;
  speed: number;
}

export default defineProcess({
  doc: 'Reads a field at one place, or a population as a whole, into values. They come a few frames late.',
  aliases: ['sample', 'eyedropper', 'sensor', 'measure', 'field to value', 'census', 'average'],
  inputs: {
    source: field('The field to read.'),
    position: vector('Where to read it.', { default: [0, 0, 0], rate: 'uniform' }),
    points: points('The population to measure.'),
  },
  outputs: {
    brightness: output('number', 'How bright the field looks there, over black.'),
    colour: output('colour', 'The field’s colour there.'),
    count: output('number', 'How many of the points are alive.'),
    centre: output('vector', 'Their mean position. While there are none, this stays where it was.'),
    speed: output('number', 'Their mean speed, in field units a second.'),
  },
  uses: [finite],
  buffers: () => ({
    spot: { size: [1, 1], precision: 'float', filter: 'nearest', readBack: true },
    sums: { size: [2 * SIDE, SIDE], precision: 'float', filter: 'nearest', readBack: true },
  }),
  kernels: [
    // Both kernels run in every step, including the steps of a render that are never shown.
    { writes: 'spot', everyStep: true, glsl: ({ source, position }) => `finite(${source(position)})` },
    {
      writes: 'sums',
      everyStep: true,
      glsl: ({ points: population }) =>
        population.count === 0
          ? 'vec4(0.0)'
          : `
        ivec2 cell = ivec2(stageUv(p) * ${vec([2 * SIDE, SIDE])});
        vec4 sum = vec4(0.0);
        for (int member = cell.y * ${SIDE} + cell.x / 2; member < ${population.count}; member += ${SIDE ** 2}) {
          Point measured = ${population('member')};
          if (measured.life > 0.0) sum += cell.x % 2 == 0 ? vec4(measured.position, 1.0) : vec4(length(measured.velocity));
        }
        return finite(sum);`,
    },
  ],
  create: () => {
    const emptyMeasures = (): Measures => ({ colour: [0, 0, 0, 0], count: 0, centre: [0, 0, 0], speed: 0 });
    let measures: Measures | undefined;
    return {
      receive: (buffer, data) => {
        // Ignore a readback that was requested before a reset.
        if (!measures) return;
        if (buffer === 'spot') return void (measures.colour = toColour([...data]));
        const total = (channel: number): number => {
          let sum = 0;
          for (let at = channel; at < data.length; at += 8) sum += data[at] ?? 0;
          return sum;
        };
        const count = (measures.count = total(3));
        measures.speed = count > 0 ? total(4) / count : 0;
        if (count > 0) measures.centre = [total(0) / count, total(1) / count, total(2) / count];
      },
      step: () => ({ ...(measures ??= emptyMeasures()), brightness: toNumber(measures.colour) }),
      reset: () => void (measures = undefined),
    };
  },
});
