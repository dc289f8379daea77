import { defineField, field, number, toggle } from '../../src/core/node';

const COPIES = { default: 3, min: 0.001, max: 10000, slider: [1, 16] } as const;

export default defineField({
  doc: 'Shrinks the stage to a tile and fills space with copies of it.',
  aliases: ['tile', 'grid', 'brick', 'wallpaper', 'array'],
  inputs: {
    source: field('What to repeat.'),
    columns: number('How many copies fit across the stage.', COPIES),
    rows: number('How many copies fit up the stage.', COPIES),
    layers: number('How many copies fit between z = -1 and 1, with one always centred on the screen.', COPIES),
    offset: number('How far every other row slides to the right, in tiles: 0.5 lays bricks.', { default: 0 }),
    mirror: toggle('Flips every other copy, so that their edges match.', { default: false }),
  },
  slope: ({ columns, rows, layers }, slopeOf) => slopeOf('source') * Math.max(columns, rows, layers),
  stretch: ({ columns, rows, layers }) => `largest(vec3(${columns}, ${rows}, ${layers}))`,
  glsl: ({ source, columns, rows, layers, offset, mirror }) => `
    vec3 tiles = vec3((0.5 * p.xy / STAGE + 0.5) * vec2(${columns}, ${rows}), 0.5 * p.z * ${layers} + 0.5);
    tiles.x -= ${offset} * mod(floor(tiles.y), 2.0);
    vec3 flip = ${mirror} ? 1.0 - 2.0 * mod(floor(tiles), 2.0) : vec3(1.0);
    vec3 from = (2.0 * fract(tiles) - 1.0) * flip * vec3(STAGE, 1.0);
    return ${source('from')};`,
});
