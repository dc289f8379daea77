import { choice, colour, defineField, field, number, vector, type InputGlsl, type Once } from '../../src/core/node';

const tint = (tones: string): ReturnType<typeof colour> =>
  colour(`Tints the ${tones}. Middle grey does nothing.`, { default: '#808080' });
const curve = (what: string): ReturnType<typeof vector> =>
  vector(`What 0.25, 0.5 and 0.75 become in ${what}.`, {
    default: [0.25, 0.5, 0.75],
    slider: [0, 1],
    only: { curves: ['on'] },
  });

const ports = {
  source: field('What to grade.'),
  temperature: number('Warms it above 0, and cools it below.', { default: 0, min: -2, max: 2, slider: [-1, 1] }),
  magenta: number('Moves it towards magenta above 0, and towards green below.', {
    default: 0,
    min: -2,
    max: 2,
    slider: [-1, 1],
  }),
  lift: number('What black becomes. White stays where it is.', { default: 0, slider: [-0.25, 0.25] }),
  gamma: number('Lifts the middle tones above 1, and sinks them below.', {
    default: 1,
    min: 0.01,
    max: 100,
    slider: [0.4, 2.5],
    curve: 'log',
  }),
  gain: number('What white becomes.', { default: 1, unit: '×', min: 0, slider: [0, 2] }),
  shadows: tint('shadows'),
  midtones: tint('middle tones'),
  highlights: tint('highlights'),
  saturation: number('Multiplies how far colours are from grey.', { default: 1, min: 0, slider: [0, 2] }),
  curves: choice('Whether it ends with curves, which run from black to white through three points each.', [
    'off',
    'on',
  ]),
  all: curve('every channel'),
  red: curve('red'),
  green: curve('green'),
  blue: curve('blue'),
};

const GRADE_GLSL = `
// How far a tint lies from middle grey.
vec3 offGrey(vec4 tint) {
  return tint.rgb - 128.0 / 255.0;
}

// The quartic through black, three points and white. Beyond black and white it changes nothing.
float throughCurve(float tone, vec3 points) {
  float x = clamp(tone, 0.0, 1.0);
  vec3 from = x - vec3(0.25, 0.5, 0.75), weights = from.yxx * from.zzy * vec3(128.0 / 3.0, -64.0, 128.0 / 3.0);
  return tone + x * (1.0 - x) * dot(weights, points - vec3(0.25, 0.5, 0.75));
}`;

function glsl(inputs: InputGlsl<typeof ports>, { once }: { once: Once }): string {
  const { source, temperature, magenta } = inputs;
  // Neither shift changes the brightness of white.
  const balance = `1.0 + ${temperature} * vec3(0.18, -0.0249, -0.283) + ${magenta} * vec3(0.1, -0.0398, 0.1)`;
  const black = `${inputs.lift} + 0.25 * offGrey(${inputs.shadows})`;
  const curved = (channel: 'red' | 'green' | 'blue'): string =>
    `graded.${channel[0]} = throughCurve(throughCurve(graded.${channel[0]}, ${inputs.all}), ${inputs[channel]});`;
  return `
    vec3 graded = ${source('p')}.rgb * ${once('vec3', balance)};
    graded = mix(${once('vec3', black)}, ${once('vec3', `${inputs.gain} * (1.0 + offGrey(${inputs.highlights}))`)}, graded);
    graded = pow(max(graded, 1e-30), ${once('vec3', `exp2(-2.0 * offGrey(${inputs.midtones})) / ${inputs.gamma}`)}) * step(1e-30, graded);
    graded = min(graded, 6e4);
    graded = mix(vec3(luma(graded)), graded, ${inputs.saturation});
    ${inputs.curves === 'on' ? (['red', 'green', 'blue'] as const).map(curved).join('\n    ') : ''}
    return vec4(graded, ${source('p')}.a);`;
}

export default defineField({
  doc: 'Sets a picture’s mood: its temperature, the level and tint of its shadows, middle tones and highlights, and curves.',
  aliases: ['lift gamma gain', 'colour correct', 'white balance', 'temperature', 'curves', 'split tone'],
  inputs: ports,
  uses: [GRADE_GLSL],
  cost: 3,
  glsl,
});
