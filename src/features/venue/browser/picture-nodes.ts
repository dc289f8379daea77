// The outputs that a venue adds to a plan. Each draws a whole screen, or one layer of a display, into a texture.
import testCardGlsl from '../../../../shaders/projector-card.glsl?raw';
import type { CheckedNode } from '../../../core/compile/plan';
import { defineProcess, defineField } from '../../../core/node/define';
import type { Process, Size, Definition, BufferSpec } from '../../../core/node/definition';
import { field } from '../../../core/node/ports';

/** What decides an output's program. */
export interface PictureKind {
  size: Size;
  /** Present for a layer. */
  layer?: { isInField: boolean; isLifted: boolean; showsCard: boolean };
}

export type PictureResults = {
  level: number;
  gamma: number;
  /** Changes whenever its textures have. */
  version: number;
  isNeeded: boolean;
};

const handingOn = new WeakMap<Definition, Definition>();

/** A screen that draws nothing, and hands its field on instead. It keeps its parameters and their live values. */
export function passingScreen(screen: CheckedNode): CheckedNode {
  const { definition: own } = screen;
  const definition =
    handingOn.get(own) ??
    defineField({
      doc: '',
      inputs: own.inputs as { source: ReturnType<typeof field> },
      glsl: ({ source }) => source('p'),
    });
  handingOn.set(own, definition);
  return { ...screen, definition };
}

export function pictureSpec(size: Size): BufferSpec {
  return { size, precision: 'byte', filter: 'nearest', supplied: true, shown: true };
}

export function definePicture({ size, layer }: PictureKind, create: () => Process<object, PictureResults>): Definition {
  return defineProcess({
    doc: '',
    sink: true,
    inputs: { source: field('') },
    outputs: {},
    uses: layer?.showsCard ? [testCardGlsl] : [],
    pictures: ['positions', 'weights'],
    uniforms: { level: 'float', gamma: 'float', version: 'float' },
    buffers: () => ({ picture: pictureSpec(size) }),
    kernels: [
      {
        writes: 'picture',
        ...(layer ? { at: 'positions', isOnStage: !layer.isInField } : { when: 'isNeeded' }),
        glsl: ({ source }, { pictures, uniforms }) => {
          const colour = layer?.showsCard
            ? `vec4(${layer.isInField ? 'spaceCard(p)' : 'testCard(p.xy)'}, 1.0)`
            : source('p');
          const shown = `
            float alpha = clamp(${colour}.a, 0.0, 1.0);
            vec3 shown = clamp(${colour}.rgb * alpha, 0.0, 1.0);`;
          if (!layer) return `${shown}\nreturn vec4(${uniforms.level} * shown, max(alpha, largest(shown)));`;
          // The lifted black stays even through a fade, and goes out with the last of the fader.
          const lift = (): string =>
            `shown = pow(pow(shown + 1e-9, vec3(${uniforms.gamma})) + weight.a * min(20.0 * ${uniforms.level}, 1.0), vec3(1.0 / ${uniforms.gamma}));`;
          return `${shown}
            // The maps change with ${uniforms.version}.
            vec4 weight = texelFetch(${pictures.weights.sampler}, ivec2(gl_FragCoord.xy), 0);
            shown *= ${uniforms.level} * weight.rgb;
            ${layer.isLifted ? lift() : ''}
            return vec4(shown, 1.0);`;
        },
      },
    ],
    create,
  });
}
