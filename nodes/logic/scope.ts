import { STEP_SECONDS, colour, defineProcess, float, number, output, reset } from '../../src/core/node';

const COLUMNS = 512;
/** Each sample measures its distance to the line over this many columns on either side. */
const REACH = 3;

export default defineProcess({
  doc: 'Plots a number over time, with the present at the right.',
  aliases: ['oscilloscope', 'plot', 'graph', 'chart', 'trail', 'monitor'],
  inputs: {
    value: number('The number to plot.', { default: 0, rate: 'uniform', socket: true }),
    length: number('How much of the past fits across the stage.', {
      default: 4,
      unit: 's',
      min: 0.1,
      max: 3600,
      slider: [0.5, 60],
      curve: 'log',
      rate: 'uniform',
    }),
    low: number('The number at the bottom.', { default: 0, slider: [-1, 1], rate: 'uniform' }),
    high: number('The number at the top.', { default: 1, slider: [-1, 1], rate: 'uniform' }),
    thickness: number('How wide the line is.', { default: 0.015, min: 0, max: 0.1, slider: [0, 0.04] }),
    colour: colour('The colour of the line.', { default: '#ffffff' }),
    background: colour('The colour around it.', { default: '#00000000' }),
    reset: reset('Clears the plot.'),
  },
  outputs: { out: output('field', 'The plot. A number beyond its range runs along the edge.') },
  uniforms: { shifts: 'bool', columns: 'float' },
  buffers: () => ({ past: { size: [COLUMNS, 1], precision: 'float', filter: 'nearest', state: true } }),
  kernels: [
    {
      writes: 'past',
      // Column 0 is the newest. Each holds its last, least and greatest value, so a long plot loses no spike.
      glsl: ({ value }, { buffers: { past }, uniforms: { shifts } }) => `
        int column = int(stageUv(p).x * ${float(COLUMNS)});
        vec4 kept = ${past.texel(`ivec2(column - int(${shifts}), 0)`)};
        if (column > 0) return kept;
        return ${shifts} ? vec4(vec3(${value}), 1.0) : vec4(${value}, min(kept.g, ${value}), max(kept.b, ${value}), 1.0);`,
    },
  ],
  bodies: {
    out: ({ low, high, thickness, colour: lineColour, background }, { buffers: { past }, uniforms: { columns } }) => `
      float pitch = 2.0 * STAGE.x / ${columns}, span = ${high} == ${low} ? 1.0 : ${high} - ${low};
      float top = 1.0 - 0.5 * max(${thickness}, PIXEL), nearest = 1e6;
      int middle = int(clamp((STAGE.x - p.x) / pitch, 0.0, ${columns}));
      vec2 newer;
      for (int column = max(middle - ${REACH}, 0), first = column; column <= middle + ${REACH}; column++) {
        vec4 kept = ${past.texel('ivec2(column, 0)')};
        if (kept.a == 0.0) break;
        vec3 y = top * clamp(2.0 * (kept.rgb - ${low}) / span - 1.0, -1.0, 1.0);
        vec2 here = vec2(STAGE.x - float(column) * pitch, y.r);
        vec2 along = column == first ? vec2(0.0) : newer - here, to = p.xy - here;
        nearest = min(nearest, length(to - along * clamp(dot(to, along) / max(dot(along, along), 1e-12), 0.0, 1.0)));
        nearest = min(nearest, distance(p.xy, vec2(here.x, clamp(p.y, min(y.g, y.b), max(y.g, y.b)))));
        newer = here;
      }
      float cover = clamp((0.5 * max(${thickness}, PIXEL) - nearest) / PIXEL + 0.5, 0.0, 1.0);
      return unpremultiply(mix(premultiply(${background}), premultiply(${lineColour}), cover));`,
  },
  create: () => {
    let stepsSinceShift = Infinity;
    return {
      step: ({ length }) => {
        const steps = length / STEP_SECONDS;
        const stride = Math.ceil(steps / (COLUMNS - 1 - REACH));
        const shifts = ++stepsSinceShift >= stride;
        if (shifts) stepsSinceShift = 0;
        return { shifts, columns: steps / stride };
      },
      reset: () => void (stepsSinceShift = Infinity),
    };
  },
});
