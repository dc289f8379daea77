// The settings that nodes share when they hold a field as a picture of the stage.
import type { BufferSpec, Edge, Size } from './definition';
import { choice, type ChoicePort } from './ports';

const SCALES = { double: 2, full: 1, half: 1 / 2, quarter: 1 / 4, eighth: 1 / 8 } as const;

export type Resolution = keyof typeof SCALES | '512 rows' | '256 rows' | '128 rows';

export function resolution(initial: Resolution = 'full'): ChoicePort<Resolution> {
  const doc = 'The size of the picture that it holds, relative to the stage, or in rows whatever the stage.';
  return choice(doc, ['double', 'full', 'half', 'quarter', 'eighth', '512 rows', '256 rows', '128 rows'], {
    default: initial,
  });
}

export function edges(initial: Edge = 'clamp'): ChoicePort<Edge> {
  return choice('What lies beyond the edge of the stage.', ['clamp', 'repeat', 'mirror', 'transparent'], {
    default: initial,
  });
}

export function stageBuffer(settings: { resolution: Resolution; edges?: Edge }, stage: Size): BufferSpec {
  const scale = SCALES[settings.resolution as keyof typeof SCALES];
  const size = withRows(stage, scale ? stage[1] * scale : Number.parseInt(settings.resolution));
  return { size, precision: 'half', edge: settings.edges };
}

/** The size of a picture that has the shape of the stage. */
export function withRows([width, height]: Size, rows: number): Size {
  return [Math.max(1, Math.round((rows * width) / height)), Math.max(1, Math.round(rows))];
}
