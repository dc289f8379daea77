import above from '../../shaders/above.glsl?raw';
import { choice, defineField, field, number } from '../../src/core/node';

const CHANNELS = { brightness: 'luma(seen.rgb)', red: 'seen.r', green: 'seen.g', blue: 'seen.b' };

export default defineField({
  doc: 'Mixes the camera into a picture wherever the camera is above a threshold.',
  aliases: ['overlay', 'ghost', 'show dancer', 'luma mix'],
  inputs: {
    source: field('The picture.'),
    camera: field('What to mix in: the camera, or the agents’ view to show what they see.'),
    amount: number('How much of it shows.', { default: 0.3, min: 0, max: 1 }),
    threshold: number('Darker parts of it are left out.', { default: 0.25 }),
    softness: number('How gradually they are left out.', { default: 0.1, min: 0 }),
    channel: choice('Which part of it is compared with the threshold.', ['brightness', 'red', 'green', 'blue']),
  },
  uses: [above],
  glsl: (inputs) => `
    vec4 seen = premultiply(${inputs.camera('p')});
    float share = ${inputs.amount} * above(${CHANNELS[inputs.channel]}, ${inputs.threshold}, ${inputs.softness});
    return unpremultiply(mix(premultiply(${inputs.source('p')}), seen, share));`,
});
