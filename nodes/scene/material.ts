import { choice, colour, field, number, resolution, scene, stageBuffer, withoutFields } from '../../src/core/node';
import { area } from '../../src/features/scene/area';
import { defineScene } from '../../src/features/scene/define';
import { sceneOf } from '../../src/features/scene/parts';

const GLOSSY = { finish: ['glossy'] };

export default defineScene({
  doc: 'Gives a scene’s solids a finish, and any field as their texture. One that has a material already keeps it.',
  aliases: ['texture', 'paint', 'skin', 'pbr', 'surface', 'unlit', '3d'],
  gives: 'The scene in that material.',
  inputs: {
    source: scene('What it covers.'),
    texture: field('What is painted on it.', { default: '#ffffff' }),
    ...withoutFields({
      finish: choice('An unlit material shows its colours exactly, like a screen.', ['glossy', 'matte', 'unlit']),
      colour: colour('Multiplies the texture.', { default: '#ffffff' }),
      roughness: number('From polished to dull.', { default: 0.45, min: 0.05, max: 1, only: GLOSSY }),
      metal: number('How far it mirrors its surroundings in its own colour.', {
        default: 0,
        min: 0,
        max: 1,
        only: GLOSSY,
      }),
      glow: number('How much it shines by itself.', {
        default: 0,
        min: 0,
        slider: [0, 8],
        only: { finish: ['glossy', 'matte'] },
      }),
      blend: choice('A solid one is cut away where the texture is clear. The others let through what lies behind.', [
        'solid',
        'over',
        'add',
      ]),
      sides: choice('Whether a closed solid is also seen from within.', ['outside', 'both']),
      tiles: number('How many times the texture repeats along each side.', {
        default: 1,
        min: 0,
        slider: [0.25, 16],
        curve: 'log',
      }),
      area: area(),
      resolution: resolution(),
    }),
  },
  buffers: (settings, stage, _, fed) => {
    const { size } = stageBuffer(settings, stage);
    const width = settings.area === 'square' ? size[1] : size[0];
    return fed('texture')
      ? { texture: { size: [width, size[1]], precision: 'byte', filter: 'mipmap', edge: 'repeat' } }
      : {};
  },
  kernels: [
    {
      writes: 'texture',
      with: 'texture',
      glsl: (inputs) =>
        `premultiply(clamp(${inputs.texture(inputs.area === 'square' ? 'vec3(p.xy / STAGE, 0.0)' : 'p')}, 0.0, 1.0))`,
    },
  ],
  describe: ({ source, texture, finish, colour: tint, roughness, metal, glow, blend, sides, tiles }, { id }) => {
    const look = { finish, colour: tint, roughness, metal, glow, blend, sides, tiles };
    return sceneOf({ is: 'material', key: id, buffer: `${id}.texture`, plain: texture, ...look }, [source]);
  },
});
