import {
  angle,
  choice,
  defineProcess,
  field,
  number,
  output,
  reset,
  resolution,
  stageBuffer,
  toggle,
  trigger,
  vector,
  type InputGlsl,
} from '../../src/core/node';

const ports = {
  source: field('The texture.'),
  picture: field('What is stamped: the square in its middle, from -1 to 1.'),
  stamp: trigger('Leaves a mark for good.', { socket: true }),
  centre: vector('Where the stamp is on the texture.', { default: [0, 0, 0], rate: 'uniform' }),
  scale: number('How many times larger the picture is made.', {
    default: 0.3,
    min: 0.001,
    slider: [0.02, 1],
    curve: 'log',
    rate: 'uniform',
  }),
  angle: angle('How far it is turned, anticlockwise.', { rate: 'uniform' }),
  mode: choice('It paints, as a burn does, or makes a hole to see through.', ['paint', 'erase']),
  hover: toggle('Also shows the stamp where it is now, like an x-ray.', { default: true }),
  reset: reset('Removes every mark.'),
  resolution: resolution(),
};

/** Returns GLSL statements that declare `ink`, the stamp at `p`, premultiplied. */
function inkGlsl({ picture, centre, scale, angleTurn }: InputGlsl<typeof ports>): string {
  return `
    vec2 at = (p.xy - ${centre}.xy) * mat2(${angleTurn}.x, ${angleTurn}.y, -${angleTurn}.y, ${angleTurn}.x) / ${scale};
    vec4 ink = premultiply(clamp(${picture('vec3(at, 0.0)')}, 0.0, 1.0)) * step(max(abs(at.x), abs(at.y)), 1.0);`;
}

export default defineProcess({
  doc: 'Stamps a picture onto a texture, for burns, bullet holes or a hole that follows the pointer.',
  aliases: ['decal', 'brush', 'sticker', 'x-ray', 'apply texture', 'paint'],
  inputs: ports,
  outputs: { out: output('field', 'The texture with its marks, for a material or for anything else.') },
  uniforms: { presses: 'bool' },
  buffers: (settings, stage) => ({ marks: { ...stageBuffer(settings, stage), state: true } }),
  kernels: [
    {
      writes: 'marks',
      when: 'presses',
      glsl: (inputs, { buffers }) => `${inkGlsl(inputs)}
    return ink + ${buffers.marks('p')} * (1.0 - ink.a);`,
    },
  ],
  bodies: {
    out: (inputs, { buffers }) => `${inkGlsl(inputs)}
    ink *= float(${inputs.hover});
    ink += ${buffers.marks('p')} * (1.0 - ink.a);
    return unpremultiply(premultiply(${inputs.source('p')}) * (1.0 - ink.a)${inputs.mode === 'paint' ? ' + ink' : ''});`,
  },
  create: () => ({ step: ({ stamp }) => ({ presses: stamp.length > 0 }) }),
});
