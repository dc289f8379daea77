// Has an offline render draw a display, or a screen other than the first.
import type { ThreeGpu } from '../../../core/gpu/three-gpu';
import type { Size, Catalog } from '../../../core/node/definition';
import type { Scheduler } from '../../../core/runtime/scheduler';
import { type Correction, correctionOf, isSingleSurface } from '../single-surface';
import { drawnSize, type Display, type Shown } from '../venue';
import { Mapper, type MappedView } from './mapper';

export interface ExactView {
  /** Tells the scheduler what to draw, and at what master level. */
  apply(level: number): void;
  /** Leaves the last frame on the canvas. */
  show(): void;
}

/** It is drawn in the same way as in a window. */
export function exactView(
  shows: Shown,
  stage: Size,
  scheduler: Scheduler,
  gpu: ThreeGpu,
  catalog: Catalog,
  keepsAlpha?: boolean,
): ExactView {
  const sizes = 'venue' in shows ? shows.venue.displays.map((display) => drawnSize(display, stage, display.size)) : [];
  const view: MappedView =
    'venue' in shows
      ? { key: 'render', size: sizes[shows.display] ?? stage, sizes, ...shows }
      : { key: 'render', size: stage, ...shows };
  const own: Correction | false =
    'venue' in shows
      ? isSingleSurface(shows.venue) && correctionOf(shows.venue.displays[0] as Display, stage, view.size)
      : !shows.screen && { correction: keepsAlpha ? { keepsAlpha } : {}, values: {} };
  if (own)
    return { apply: (level) => scheduler.setCorrection(own.correction, { ...own.values, level }), show: () => {} };
  const mapper = new Mapper(scheduler, gpu, catalog);
  return {
    apply(level) {
      mapper.level = level;
      scheduler.setCorrection({ size: mapper.want([view]) }, {});
    },
    show: () => void mapper.show(view.key),
  };
}
