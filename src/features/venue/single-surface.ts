// The commonest venue is one surface that shows all of the first screen. That is part of the screen's own pass.
import type { OutputCorrection } from '../../core/compile/output-correction';
import { pinOf } from '../../core/node/corner-pin';
import type { Size } from '../../core/node/definition';
import type { Values } from '../../core/node/values';
import { fitted, type Venue, type Surface, type Display } from './venue';

/** What the screen's pass is to do, and its numbers. */
export interface Correction {
  correction: OutputCorrection;
  values: Values;
}

export function isSingleSurface({ displays, aspect }: Venue): boolean {
  const [surface, ...others] = displays.flatMap(({ surfaces }) => surfaces);
  if (!surface || displays.length + others.length > 1 || aspect || surface.screen || surface.field || surface.mesh)
    return false;
  return String([surface.part, surface.colour, surface.brightness]) === '0,0,1,1,1,1,1,1';
}

export function correctionOf({ surfaces, gamma }: Display, stage: Size, size: Size): Correction {
  const { corners, mask, cutOut, feather, edges } = surfaces[0] as Surface;
  const customPin = corners && pinOf(...corners);
  const hasStageAspect = Math.abs(size[0] - (size[1] * stage[0]) / stage[1]) < 1;
  return {
    correction: {
      size,
      pinned: customPin !== undefined || !hasStageAspect,
      maskCorners: mask.length < 3 ? 0 : mask.length,
      softEdges: edges.some(Boolean),
    },
    values: {
      ...(customPin ?? pinOf(...fitted(stage[0] / stage[1], size))),
      ...Object.fromEntries(mask.map((corner, index) => [`mask${index}`, corner])),
      outside: cutOut ? 1 : -1,
      feather,
      edges,
      gamma,
    },
  };
}
