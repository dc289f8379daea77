import rampGlsl from '../../shaders/ramp.glsl?raw';
import { choice, colour, count, defineField, field, float, number, parseColour, vec } from '../../src/core/node';

/** Positions of a preset's colours. Chebyshev spacing crowds the ends, so a polynomial through them does not ripple. */
const STOPS = [0, 0.067, 0.25, 0.5, 0.75, 0.933, 1];

/** The curve through a preset must stay within 0 to 1, since clipping would show as a crease. */
const PRESETS = {
  dusk: '#090a22 #14133c #43266f #b0407c #f58a62 #ffd6a0 #fff3d6',
  ember: '#050204 #1b050a #68101a #d23c14 #fa9a28 #ffe196 #fffbe6',
  lagoon: '#020a1a #041830 #07476c #109298 #6fd8b6 #d6f5d4 #f8fdec',
  aurora: '#050414 #120a30 #3a2474 #217f9c #3fdc94 #c4f78e #f4ffc0',
  glacier: '#05070f #0c142a #254074 #5888c2 #a6cfea #e6f5fb #ffffff',
  neon: '#06021a #170644 #5412b2 #ea2fb4 #a996f1 #6cecf7 #c8fffa',
  moss: '#060b09 #0c1c15 #224a2e #62883a #c0bf60 #f0e7b2 #fcf8e3',
  patina: '#0a2838 #104356 #489a9c #ebe3c6 #da8a50 #8e3324 #5c1a1e',
  pearl: '#e9a2cf #f3b0c2 #f4e4bc #9fe2d6 #8fa6ec #d09cdc #e9a2cf',
  spectrum: '#e84670 #f6634e #dec83a #34d6a0 #4c74f0 #c842a4 #e84670',
};
const PRESET_NAMES = Object.keys(PRESETS) as [keyof typeof PRESETS, ...(keyof typeof PRESETS)[]];

/** For each edge mode, GLSL that maps a position on the ramp into 0 to 1. */
const EDGES = {
  clamp: (tone: string, shift: string): string => `clamp(${tone} + ${shift}, 0.0, 1.0)`,
  // White stops just short of the seam, or it would take the colour of black.
  repeat: (tone: string, shift: string): string => `fract(${tone} * 0.99999 + ${shift})`,
  mirror: (tone: string, shift: string): string => `0.5 - 0.5 * cos(PI * (${tone} + ${shift}))`,
};

/** One polynomial in `t` through all of a preset's colours, in Newton's form: six multiply-adds and no creases. */
function presetGlsl(colours: string): string {
  let differences = colours.split(' ').map((hex) => parseColour(hex)?.slice(0, 3) ?? []);
  const terms = STOPS.map((stop, order) => {
    const [first = [], ...rest] = differences;
    differences = rest.map((next, index) => {
      const width = (STOPS[index + order + 1] ?? 1) - (STOPS[index] ?? 0);
      return next.map((value, channel) => (value - (differences[index]?.[channel] ?? 0)) / width);
    });
    return rest.length > 0 ? `rgb = rgb * (t - ${float(stop)}) + ${vec(first)};` : `vec3 rgb = ${vec(first)};`;
  });
  return [...terms.toReversed(), 'vec4 ramp = vec4(clamp(rgb, 0.0, 1.0), 1.0);'].join('\n');
}

/** Slides a window of four colours, a to d, along the ramp. Beyond either end, the ramp is extrapolated linearly. */
function customRampGlsl(colours: readonly string[]): string {
  const cones = (index: number): string => (colours[index] ? `toCones(${colours[index]})` : '2.0 * c - b');
  return [
    `t *= ${float(colours.length - 1)};`,
    `vec4 b = ${cones(0)}, c = ${cones(1)}, d = ${cones(2)}, a = 2.0 * b - c;`,
    ...colours.slice(2).map((_, index) => `if (t > 1.0) { t -= 1.0; a = b; b = c; c = d; d = ${cones(index + 3)}; }`),
    'vec4 ramp = fromCones(rampSpan(a, b, c, d, t));',
  ].join('\n');
}

const CUSTOM = { ramp: ['custom'] };

export default defineField({
  doc: 'Colours a field by its brightness, along a ramp of colours.',
  aliases: ['gradient map', 'ramp', 'lookup', 'colourise', 'colorize', 'false colour', 'duotone'],
  inputs: {
    source: field('What to colour.'),
    ramp: choice('The colours, from dark to bright; pearl and spectrum repeat without a seam.', [
      ...PRESET_NAMES,
      'custom',
    ]),
    colours: count('How many colours the ramp has.', { default: 3, min: 2, max: 5, only: CUSTOM }),
    colour1: colour('The colour for black.', { default: '#10104a', only: CUSTOM }),
    colour2: colour('The second colour.', { default: '#e8457a', only: CUSTOM }),
    colour3: colour('The third colour.', { default: '#ffe2a0', only: { ...CUSTOM, colours: [3, 4, 5] } }),
    colour4: colour('The fourth colour.', { default: '#6fd6c4', only: { ...CUSTOM, colours: [4, 5] } }),
    colour5: colour('The fifth colour.', { default: '#3462b8', only: { ...CUSTOM, colours: [5] } }),
    scale: number('How many lengths of the ramp lie between black and white.', { default: 1, slider: [0, 8] }),
    shift: number('Slides the tones along the ramp, in lengths of it.', { default: 0, slider: [-1, 1] }),
    edges: choice('Whether the ramp holds its ends, starts again, or eases to and fro.', ['clamp', 'repeat', 'mirror']),
  },
  uses: [rampGlsl],
  cost: 2,
  glsl: (inputs) => {
    const { source, ramp, scale, shift, edges } = inputs;
    const names = ['colour1', 'colour2', 'colour3', 'colour4', 'colour5'] as const;
    return [
      `float t = ${EDGES[edges](`luma(${source('p')}.rgb) * ${scale}`, shift)};`,
      ramp === 'custom'
        ? customRampGlsl(names.slice(0, inputs.colours).map((name) => inputs[name]))
        : presetGlsl(PRESETS[ramp]),
      `return vec4(ramp.rgb, ramp.a * ${source('p')}.a);`,
    ].join('\n');
  },
});
