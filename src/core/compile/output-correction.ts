// Warp, mask, soft edges and the master fader, as part of the pass that draws the screen.
import finishGlsl from '../../../shaders/finish.glsl?raw';
import type { Size } from '../node/definition';
import { vec } from '../node/glsl';
import type { Binding, GlslType } from './plan';

/**
 * The settings that change the program's text. The numbers are uniforms, so dragging a corner or the fader compiles
 * nothing.
 */
export interface OutputCorrection {
  /** The output's size, if it is not the stage's. */
  size?: Size;
  /** The picture is warped by a corner pin. */
  pinned?: boolean;
  maskCorners?: number;
  softEdges?: boolean;
  /** GLSL that defines `testCard`, which is then shown in place of the picture. */
  card?: string;
  /** The screen is left clear where the picture is. */
  keepsAlpha?: boolean;
}

export interface CorrectionCode {
  bindings: Binding[];
  library: string;
  /** Statements that define `p`, if it is not the pixel's own position on the stage. */
  prologue?: string[];
  epilogue(result: string): string[];
}

/** The passes that are cut from the screen's pass share its warp. Only the final pass dims and masks. */
export function correctionCode(
  correction: OutputCorrection,
  screen: string,
  size: Size,
  isFinalPass: boolean,
): CorrectionCode {
  const { pinned, maskCorners = 0, softEdges, card, keepsAlpha } = correction;
  const bindings: Binding[] = [];
  const uniform = (type: GlslType, name: string): string => {
    bindings.push({ uniform: `master_${name}`, type, node: screen, source: 'correction', name });
    return `master_${name}`;
  };
  const needsOutputPosition = pinned || softEdges || card || maskCorners > 0;
  const [across, up, depth] = pinned ? ['across', 'up', 'depth'].map((name) => uniform('vec3', name)) : [];
  const pinnedUv = `vec2(dot(${across}, vec3(place, 1.0)), dot(${up}, vec3(place, 1.0))) / max(dot(${depth}, vec3(place, 1.0)), 1e-6)`;
  const prologue = [
    'vec2 place = 2.0 * gl_FragCoord.xy / OUTPUT - 1.0;',
    `vec2 uv = ${pinned ? `clamp(${pinnedUv}, 0.0, 1.0)` : '0.5 * place + 0.5'};`,
    'vec3 p = vec3((2.0 * uv - 1.0) * STAGE, 0.0);',
  ];
  const dimming = isFinalPass ? [`float light = ${uniform('float', 'level')};`] : [];
  if (isFinalPass && pinned)
    for (const side of [across, up])
      dimming.push(`light *= pinCover(${side}, place, OUTPUT) * pinCover(${depth} - ${side}, place, OUTPUT);`);
  if (isFinalPass && softEdges)
    dimming.push(`light *= softEdges(uv, ${uniform('vec4', 'edges')}, ${uniform('float', 'gamma')});`);
  if (isFinalPass && maskCorners > 0) {
    const corners = Array.from({ length: maskCorners }, (_, index) => uniform('vec2', `mask${index}`));
    dimming.push(
      `vec2 mask = vec2(1e12, ${uniform('float', 'outside')});`,
      ...corners.map((corner, index) => `mask = maskSide(mask, ${corners.at(index - 1)}, ${corner}, place, OUTPUT);`),
      `light *= maskCover(mask, ${uniform('float', 'feather')}, OUTPUT);`,
    );
  }
  return {
    bindings,
    library: needsOutputPosition ? `const vec2 OUTPUT = ${vec(size)};\n${finishGlsl}${card ?? ''}` : '',
    prologue: needsOutputPosition ? prologue : undefined,
    epilogue: (result) =>
      isFinalPass
        ? [
            ...dimming,
            `result = vec4(light * ${card ? 'testCard(p.xy)' : `clamp(${result}.rgb, 0.0, 1.0)`}, ${keepsAlpha ? `${result}.a` : '1.0'});`,
          ]
        : [`result = ${result};`],
  };
}
