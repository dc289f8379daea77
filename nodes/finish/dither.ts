import geometry from '../../shaders/geometry.glsl?raw';
import { angle, choice, defineField, field, float, number, type InputGlsl } from '../../src/core/node';

const ports = {
  source: field('What to print.'),
  pattern: choice('Dots and lines are a printer’s halftone. Ordered is Bayer’s grid, and stipple is an even scatter.', [
    'dots',
    'lines',
    'ordered',
    'stipple',
  ]),
  size: number('From one dot or line to the next. The other patterns have four cells in that.', {
    default: 0.03,
    min: 0.0001,
    slider: [0.008, 0.2],
    curve: 'log',
  }),
  levels: number('How many tones each channel has.', { default: 2, min: 2, max: 256, slider: [2, 16], integer: true }),
  channels: choice('Whether it keeps its colours, with a screen for each, or is grey.', ['colour', 'mono']),
  angle: angle('How far the screen is turned. In colour, red and blue are 30° to either side.', {
    default: 45,
    only: { pattern: ['dots', 'lines'] },
  }),
};

const SCREENS_GLSL = `
// Each of these gives the tone above which a place is lit. The tones are spread evenly from 0 to 1.
float dotsScreen(vec2 at) {
  // The area of a cell that lies nearer to its middle than this place does.
  float away = length(fract(at) - 0.5), beyond = sqrt(max(away * away - 0.25, 0.0));
  return away * away * (PI - 4.0 * atan(2.0 * beyond)) + 2.0 * beyond;
}

float linesScreen(vec2 at) {
  return abs(2.0 * fract(at.y) - 1.0);
}

float orderedScreen(vec2 at) {
  ivec2 cell = ivec2(floor(at));
  int rank = 0;
  for (int bit = 0; bit < 3; bit++) rank = 4 * rank + 2 * (((cell.x ^ cell.y) >> bit) & 1) + ((cell.y >> bit) & 1);
  return (float(rank) + 0.5) / 64.0;
}

float stippleScreen(vec2 at) {
  return abs(2.0 * fract(dot(floor(at), vec2(0.7548777, 0.5698403))) - 1.0);
}`;

/** Declares the `vec3` `screen`, and `soft`, which is how much that changes over a pixel. */
function screenOf(inputs: InputGlsl<typeof ports>): string {
  const { pattern, size } = inputs;
  if (pattern === 'ordered' || pattern === 'stipple')
    return `// Cells are a whole number of pixels, or they would beat against them.
    vec3 screen = vec3(${pattern}Screen((p.xy + STAGE) / (PIXEL * max(round(0.25 * ${size} / PIXEL), 1.0))));
    float soft = 1e-4;`;
  const turned = (degrees: number): string =>
    `${pattern}Screen(unrotated(p, turnOf(${inputs.angle} + ${float(degrees)})).xy / ${size})`;
  return `vec3 screen = vec3(${(inputs.channels === 'mono' ? [0] : [30, 0, -30]).map(turned).join(', ')});
    float soft = min(2.5 * PIXEL / ${size}, 1.0);`;
}

export default defineField({
  doc: 'Prints a field in a few tones, with a pattern for those between: halftone dots or lines, or a dither.',
  aliases: ['halftone', 'bayer', 'newsprint', 'comic', 'engraving', 'stipple', '1-bit', 'retro'],
  inputs: ports,
  uses: [geometry, SCREENS_GLSL],
  cost: 3,
  glsl: (inputs) => {
    const source = inputs.source('p');
    return `
    ${screenOf(inputs)}
    vec3 tone = clamp(${inputs.channels === 'mono' ? `vec3(luma(${source}.rgb))` : `${source}.rgb`}, 0.0, 1.0) * (${inputs.levels} - 1.0);
    vec3 lit = clamp((fract(tone) * (1.0 + soft) - screen) / soft, 0.0, 1.0);
    return vec4((floor(tone) + lit) / (${inputs.levels} - 1.0), ${source}.a);`;
  },
});
