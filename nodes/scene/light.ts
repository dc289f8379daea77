import { choice, colour, number, toggle } from '../../src/core/node';
import { defineScene, positionPort } from '../../src/features/scene/define';
import { sceneOf } from '../../src/features/scene/parts';

const AIMED = { kind: ['sun', 'spot'] };

export default defineScene({
  doc: 'A light. Group it with what it is to light; a scene that has none gets a studio’s.',
  aliases: ['sun', 'lamp', 'spotlight', 'ambient', 'shadow', '3d'],
  gives: 'The light.',
  inputs: {
    kind: choice('A sun’s rays are parallel, and ambient light comes from the whole sky.', [
      'sun',
      'ambient',
      'point',
      'spot',
    ]),
    colour: colour('Its colour.', { default: '#ffffff' }),
    ground: colour('The colour of what comes back from below.', { default: '#555555', only: { kind: ['ambient'] } }),
    brightness: number('At 1, what faces it shows its own colour: one unit away, for a point or a spot.', {
      default: 1,
      min: 0,
      max: 1e6,
      slider: [0, 4],
    }),
    position: {
      ...positionPort('Where it stands. For a sun, only the direction counts.', [-2, 4, 3]),
      only: { kind: ['sun', 'point', 'spot'] },
    },
    target: { ...positionPort('What it points at.'), only: AIMED },
    spread: number('The width of its beam.', { default: 50, unit: '°', min: 1, max: 170, only: { kind: ['spot'] } }),
    shadows: toggle('Whether it casts shadows. Four lights in a scene can.', { default: true, only: AIMED }),
    radius: number('How far from the target its shadows reach. Less is sharper.', {
      default: 4,
      min: 0.1,
      max: 1000,
      slider: [1, 50],
      curve: 'log',
      only: { kind: ['sun'] },
    }),
    softness: number('How blurred its shadows and the edge of its beam are.', {
      default: 0.3,
      min: 0,
      max: 1,
      only: AIMED,
    }),
  },
  describe: ({ radius, ...light }) => sceneOf({ is: 'light', reach: radius, ...light }),
});
