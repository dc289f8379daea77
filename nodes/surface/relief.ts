import geometry from '../../shaders/geometry.glsl?raw';
import { angle, colour, defineField, field, number } from '../../src/core/node';

export default defineField({
  doc: 'Shows a field as a lit landscape, whose height is its brightness.',
  aliases: ['emboss', 'bump', 'shade', 'light', 'normal', 'hillshade'],
  inputs: {
    source: field('The heights.'),
    depth: number('How high a height of 1 stands. Negative turns ridges into grooves.', {
      default: 0.03,
      slider: [-0.2, 0.2],
    }),
    angle: angle('Where the light comes from, anticlockwise from the right.', { default: 130 }),
    tilt: angle('How high the light stands.', { default: 35, min: 1, max: 90, slider: [1, 90] }),
    colour: colour('The colour of level ground.', { default: '#39414f' }),
    stain: number('How much the source’s own colour is added to that.', { default: 0.4, slider: [-1, 1] }),
    shine: number('How wet it looks.', { default: 0.4, min: 0, slider: [0, 2] }),
    reach: number('How far apart the heights that give a slope are.', {
      default: 0.004,
      min: 0.0001,
      slider: [0.002, 0.05],
      curve: 'log',
    }),
  },
  uses: [geometry],
  cost: 3,
  glsl: (inputs) => {
    const at = (offset: string): string =>
      `premultiply(${inputs.source(`p + ${inputs.reach} * vec3(${offset}, 0.0)`)}).rgb`;
    return `
      vec3 east = ${at('1.0, 0.0')}, west = ${at('-1.0, 0.0')};
      vec3 north = ${at('0.0, 1.0')}, south = ${at('0.0, -1.0')};
      vec3 normal = normalize(vec3(${inputs.depth} * vec2(luma(west - east), luma(south - north)), 2.0 * ${inputs.reach}));
      vec3 light = heading(${inputs.angleTurn}, ${inputs.tiltTurn}), halfway = normalize(light + vec3(0.0, 0.0, 1.0));
      // Both are measured against level ground, which so keeps its colour wherever the light stands.
      float lit = (0.2 + max(dot(normal, light), 0.0)) / (0.2 + light.z);
      float glint = max(pow(max(dot(normal, halfway), 1e-3), 40.0) - pow(halfway.z, 40.0), 0.0);
      vec3 ground = max(${inputs.colour}.rgb + ${inputs.stain} * 0.25 * (east + west + north + south), 0.0);
      return vec4(ground * lit + ${inputs.shine} * glint, ${inputs.colour}.a);`;
  },
});
