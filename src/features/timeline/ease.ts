// The shapes of the way from one key to the next.
import bezier from 'bezier-easing';
import { eased } from '../../core/node/values';
import type { Ease, Handles } from './sections';

/** Both take a share of the time between two keys, from 0 to 1. */
export interface EaseShape {
  /** The share of the way that has been covered. */
  at(share: number): number;
  /** The integral of `at`, from 0. */
  area(share: number): number;
}

const NAMED: Readonly<Record<Exclude<Ease, Handles>, EaseShape>> = {
  step: { at: () => 0, area: () => 0 },
  linear: { at: (share) => share, area: (share) => share ** 2 / 2 },
  smooth: { at: eased, area: (share) => share ** 3 - share ** 4 / 2 },
};

/** Three-point Gauss-Legendre quadrature over 0 to 1, as places and weights. It is exact up to the fifth degree. */
const QUADRATURE = [
  [0.5 - Math.sqrt(0.15), 5 / 18],
  [0.5, 8 / 18],
  [0.5 + Math.sqrt(0.15), 5 / 18],
] as const;

export function shapeOf(ease: Ease = 'linear'): EaseShape {
  if (typeof ease === 'string') return NAMED[ease];
  const [x1, y1, x2, y2] = ease;
  // With its heights at thirds, a curve gives its own parameter.
  const parameterAt = bezier(x1, 1 / 3, x2, 2 / 3);
  const y = (u: number): number => 3 * u * (1 - u) * (y1 * (1 - u) + y2 * u) + u ** 3;
  const slopeOfX = (u: number): number => 3 * (x1 * (1 - u) ** 2 + 2 * (x2 - x1) * u * (1 - u) + (1 - x2) * u ** 2);
  return {
    at: (share) => y(parameterAt(share)),
    area(share) {
      const end = parameterAt(share);
      return (
        end * QUADRATURE.reduce((sum, [place, weight]) => sum + weight * y(end * place) * slopeOfX(end * place), 0)
      );
    },
  };
}

/** The handles that give the same shape, or for a step, a gentle one to start from. */
export function handlesOf(ease: Ease = 'linear'): Handles {
  if (typeof ease !== 'string') return ease;
  return ease === 'linear' ? [1 / 3, 1 / 3, 2 / 3, 2 / 3] : [1 / 3, 0, 2 / 3, 1];
}
