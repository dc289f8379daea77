import light from '../../shaders/light.glsl?raw';
import srgb from '../../shaders/srgb.glsl?raw';
import {
  count,
  defineProcess,
  field,
  float,
  number,
  output,
  stageBuffer,
  type BufferGlsl,
  type InputGlsl,
} from '../../src/core/node';

const ports = {
  source: field('The picture.'),
  depth: number('How far away each place is: wire the depth of a Render, a Raymarch or any field.', {
    default: 3,
    slider: [0, 10],
    socket: true,
  }),
  focus: number('The depth that is sharp.', { default: 3, slider: [0, 10] }),
  range: number('How far from the focus the blur is at its widest.', {
    default: 3,
    min: 0.001,
    slider: [0.1, 20],
    curve: 'log',
  }),
  radius: number('The radius of the widest blur.', { default: 0.04, min: 0, max: 0.5, slider: [0, 0.15] }),
  samples: count('More give smoother discs.', { default: 48, min: 8, max: 512, slider: [16, 256] }),
};
type Inputs = InputGlsl<typeof ports>;
type Resources = { buffers: Record<'held' | 'colours' | 'circles' | 'gathered' | 'widths', BufferGlsl> };

/** The radius over which a place is spread. It is negative in front of the focus. */
const circleOf = ({ depth, focus, range, radius }: Inputs): string =>
  `${radius} * clamp((${depth} - ${focus}) / ${range}, -1.0, 1.0)`;

/** Gathers, along a spiral, the light of each place whose disc reaches this one. */
function gather({ samples, radius }: Inputs, { buffers: { colours, circles } }: Resources): string {
  return `
    float own = ${circles('p')}.x, pixel = ${circles.pixel}.y, spacing = max(${radius} * ${float(1 / Math.sqrt(samples))}, pixel);
    vec4 sum = ${colours('p')};
    vec2 way = vec2(1.0, 0.0);
    for (float index = 1.0; index <= ${float(samples)}; index++) {
      const vec2 GOLDEN = vec2(-0.7373689, 0.6754903);
      way = mat2(GOLDEN, -GOLDEN.y, GOLDEN.x) * way;
      float away = ${radius} * sqrt((index - 0.5) / ${float(samples)});
      vec3 at = p + vec3(away * way, 0.0);
      float other = ${circles('at')}.x;
      // What lies behind cannot spread over something sharper.
      float reach = other > own ? min(abs(other), 2.0 * abs(own)) : abs(other);
      float counts = clamp((reach - away) / spacing + 0.5, 0.0, 1.0) * min(reach / spacing, 1.0);
      // A sample that does not count repeats the mean so far.
      sum += mix(sum / index, ${colours('at')}, counts);
    }
    return sum / ${float(samples + 1)};`;
}

/** How far the blur of something nearer reaches over this place. */
function nearBlur({ radius }: Inputs, { buffers: { circles } }: Resources): string {
  return `
    float own = ${circles('p')}.x, widest = abs(own);
    for (float index = 0.0; index < 16.0; index++) {
      float away = ${radius} * sqrt((index + 0.5) / 16.0);
      float other = ${circles('p + vec3(away * turnOf(137.5078 * index), 0.0)')}.x;
      if (other < min(own, 0.0)) widest = max(widest, -other - 0.6 * away);
    }
    return vec4(widest);`;
}

export default defineProcess({
  doc: 'Blurs what is nearer or further than the focus into discs, as a lens does.',
  aliases: ['dof', 'bokeh', 'defocus', 'lens blur', 'tilt shift', 'focus'],
  inputs: ports,
  outputs: { out: output('field', 'The picture, sharp only at the focus.') },
  uses: [srgb, light],
  cost: 4,
  buffers: (_, stage) => {
    const half = stageBuffer({ resolution: 'half' }, stage);
    return {
      held: stageBuffer({ resolution: 'full' }, stage),
      colours: half,
      circles: half,
      gathered: half,
      widths: half,
    };
  },
  kernels: [
    { writes: 'held', copies: 'source', glsl: ({ source }) => `premultiply(${source('p')})` },
    { writes: 'colours', glsl: (_, { buffers }) => `lightOf(min(unpremultiply(${buffers.held('p')}), 60.0))` },
    { writes: 'circles', glsl: (inputs) => `vec4(${circleOf(inputs)})` },
    { writes: 'gathered', glsl: gather },
    { writes: 'widths', glsl: nearBlur },
  ],
  bodies: {
    out: (inputs, { buffers: { gathered, widths } }) => `
      float blur = ${widths('p')}.x, pixel = ${gathered.pixel}.y;
      // Four reads fill the gaps between the spiral's samples.
      vec3 gap = vec3(0.4, 0.2, 0.0) * min(blur, ${inputs.radius} * ${float(2 / Math.sqrt(inputs.samples))}), turned = vec3(-gap.y, gap.x, 0.0);
      vec4 blurred = ${['p + gap', 'p - gap', 'p + turned', 'p - turned'].map((at) => gathered(at)).join(' + ')};
      return colourOfLight(mix(lightOf(${inputs.source('p')}), 0.25 * blurred, smoothstep(0.5 * pixel, 2.0 * pixel, blur)));`,
  },
});
