import finite from '../../shaders/finite.glsl?raw';
import {
  colour,
  count,
  defineProcess,
  field,
  float,
  number,
  output,
  withoutFields,
  Memo,
  type Scene,
} from '../../src/core/node';
import { area } from '../../src/features/scene/area';
import { positionPort } from '../../src/features/scene/define';
import { transformMatrix } from '../../src/features/scene/matrices';
import { sceneOf } from '../../src/features/scene/parts';
import { groundMesh } from '../../src/features/scene/shapes';

const HIGHEST = 1000;

export default defineProcess({
  doc: 'Ground that is raised by a field’s brightness. It can be walked on, and bodies roll down it.',
  aliases: ['terrain', 'landscape', 'heightmap', 'displace', 'ground', 'altitude', '3d'],
  inputs: {
    altitude: field('How high it stands. The top of the field lies at the back.'),
    ...withoutFields({
      height: number('How high an altitude of 1 stands.', { default: 0.4, slider: [0, 4] }),
      size: number('From its front to its back.', { default: 2, min: 0.001, slider: [1, 100], curve: 'log' }),
      centre: positionPort('Where its middle is, at an altitude of 0.'),
      colour: colour('Its colour, which multiplies that of a material.', { default: '#ffffff' }),
      area: area(),
      detail: count('How many cells lie along each side.', { default: 96, min: 1, max: 512, slider: [8, 256] }),
    }),
  },
  outputs: { out: output('scene', 'The ground.') },
  uses: [finite],
  buffers: ({ detail }) => ({
    heights: { size: [detail + 1, detail + 1], precision: 'float', filter: 'nearest', readBack: true },
  }),
  kernels: [
    {
      writes: 'heights',
      // Viewers and bodies read the heights in every step, whether or not that step is shown.
      everyStep: true,
      glsl: (inputs) => {
        // The outermost vertices lie on the edge, but pixel centres do not, so the positions are stretched.
        const at = `p.xy * ${float(1 + 1 / inputs.detail)}${inputs.area === 'square' ? ' / STAGE' : ''}`;
        return `clamp(finite(vec4(level(${inputs.altitude(`vec3(${at}, 0.0)`)}))), ${float(-HIGHEST)}, ${float(HIGHEST)})`;
      },
    },
  ],
  create: (context) => {
    let heights = new Float32Array();
    let mesh = groundMesh(1);
    const memo = new Memo<Scene>();
    return {
      receive: (_, pixels) => {
        const changed = heights.some((height, at) => height !== pixels[4 * at]);
        if (changed && pixels.length === 4 * heights.length)
          heights = heights.map((_old, at) => pixels[4 * at] as number);
      },
      step: ({ height, size, centre, colour: tint, area: part, detail }) => {
        const side = detail + 1;
        if (heights.length !== side ** 2) {
          heights = new Float32Array(side ** 2);
          mesh = groundMesh(detail);
        }
        const width = part === 'square' ? size : (size * context.stage[0]) / context.stage[1];
        const out = memo.get([heights, height, size, width, centre, tint], () => {
          const matrix = transformMatrix(centre, [0, 0, 0], [width, height || 1e-6, size]);
          const relief = { buffer: `${context.id}.heights`, side, heights };
          return sceneOf({ is: 'solid', key: context.id, mesh, matrix, colour: tint, relief });
        });
        return { out };
      },
    };
  },
});
