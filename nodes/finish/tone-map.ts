import tone from '../../shaders/tone.glsl?raw';
import { choice, defineField, field, number } from '../../src/core/node';

export default defineField({
  doc: 'Rolls bright light off towards white, as film does, instead of letting it clip.',
  aliases: ['tonemap', 'filmic', 'agx', 'aces', 'hdr', 'exposure', 'highlights'],
  inputs: {
    source: field('What to bring into range.'),
    curve: choice('Filmic keeps colours rich. AgX is softer, and holds more of the brightest light.', [
      'filmic',
      'agx',
    ]),
    exposure: number('Each stop doubles the light before it is rolled off.', {
      default: 0,
      unit: 'stops',
      min: -20,
      max: 20,
      slider: [-4, 4],
    }),
    keepHue: number(
      'At 1, orange stays orange on its way to white. At 0 it passes through yellow, as fire does on film.',
      { default: 1, min: 0, max: 1 },
    ),
  },
  uses: [tone],
  cost: 3,
  glsl: ({ source, curve, exposure, keepHue }, { once }) => `
    // A faint edge of something very bright is still bright, so it is the colour over black that is rolled off.
    vec3 shown = clamp(${source('p')}.rgb * ${source('p')}.a, 0.0, 1000.0);
    // A display's power of 2.25 takes two roots, which cost much less than sRGB's curve.
    vec3 toned = ${curve}Tone(shown * shown * sqrt(sqrt(shown)) * ${once('float', `exp2(${exposure})`)});
    toned = mix(toned, withHueOf(shown, toned), ${keepHue});
    return unpremultiply(vec4(toned, max(${source('p')}.a, largest(toned))));`,
});
