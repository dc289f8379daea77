// The step that each arrow key stands for, with x to the right and y up.
import type { Pair } from '../core/patch/schema';

export const ARROW_STEPS: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
