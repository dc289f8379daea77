import lutGlsl from '../../shaders/lut.glsl?raw';
import { asset, defineProcess, field, number, output, type Notice } from '../../src/core/node';

const NO_FILE: Notice = { severity: 'info', message: 'Choose a .cube file or a Hald picture.' };

export default defineProcess({
  doc: 'Gives a field the look of a colour lookup table.',
  aliases: ['cube', 'hald', 'clut', 'lookup table', 'film stock', 'look', 'colour grade'],
  inputs: {
    source: field('What to colour. The table clips what lies beyond its range, so tone map bright light first.'),
    file: asset('A .cube file, 1D or 3D, or a Hald picture. You can also drop one on a wire.', 'lut'),
    amount: number('How much of the look is applied.', { default: 1, min: 0, slider: [0, 1] }),
  },
  outputs: { out: output('field', 'The result.') },
  uses: [lutGlsl],
  cost: 4,
  pictures: ['table'],
  uniforms: { sizes: 'vec2', curvesLow: 'vec3', curvesHigh: 'vec3', cubeLow: 'vec3', cubeHigh: 'vec3' },
  bodies: {
    out: (
      { source, amount },
      { pictures: { table }, uniforms: { sizes, curvesLow, curvesHigh, cubeLow, cubeHigh } },
    ) => `
      vec3 looked = ${source('p')}.rgb;
      if (${sizes}.x > 0.0) looked = throughCurves(${table.sampler}, ${sizes}.x, (looked - ${curvesLow}) / (${curvesHigh} - ${curvesLow}));
      if (${sizes}.y > 0.0) looked = throughCube(${table.sampler}, int(${sizes}.x), ${sizes}.y, (looked - ${cubeLow}) / (${cubeHigh} - ${cubeLow}));
      return vec4(mix(${source('p')}.rgb, looked, ${amount}), ${source('p')}.a);`,
  },
  create: ({ devices }) => {
    const table = devices.lut();
    return {
      feeds: { table },
      step: ({ file }) => {
        table.load(file);
        return table.shape;
      },
      notice: ({ file }) => (file ? undefined : NO_FILE),
    };
  },
});
