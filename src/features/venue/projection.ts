// How the picture is laid on a projector's surface. It belongs to the venue, so it is kept on the machine.
import * as v from 'valibot';
import type { OutputCorrection } from '../../core/compile/output-correction';
import { pinOf } from '../../core/node/corner-pin';
import type { Size } from '../../core/node/definition';
import type { Values } from '../../core/node/values';
import type { Pair } from '../../core/patch/schema';

export const MOST_MASK_CORNERS = 24;
export const RESOLUTIONS = ['screen', 'half', 'stage'] as const;

export type Corners = readonly [bottomLeft: Pair, bottomRight: Pair, topRight: Pair, topLeft: Pair];

/** Places run from -1 to 1 across the output, with y up. */
export interface Projection {
  resolution: (typeof RESOLUTIONS)[number];
  /** Without corners, the whole picture is fitted inside the output. */
  corners?: Corners;
  mask: readonly Pair[];
  /** The mask hides what is inside it, instead of what is outside. */
  cutOut: boolean;
  /** As a share of the output's height. */
  feather: number;
  /** Left, right, bottom and top, as shares of the picture. */
  edges: readonly [number, number, number, number];
  gamma: number;
}

/** What the last pass is to do, and its numbers. */
export interface Correction {
  correction: OutputCorrection;
  values: Values;
}

const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const place = v.tuple([v.number(), v.number()]);
const schema = v.object({
  resolution: v.fallback(v.picklist(RESOLUTIONS), 'screen'),
  corners: v.fallback(v.optional(v.tuple([place, place, place, place])), undefined),
  mask: v.fallback(v.pipe(v.array(place), v.maxLength(MOST_MASK_CORNERS)), []),
  cutOut: v.fallback(v.boolean(), false),
  feather: v.fallback(share, 0),
  edges: v.fallback(v.tuple([share, share, share, share]), [0, 0, 0, 0]),
  gamma: v.fallback(v.pipe(v.number(), v.minValue(1), v.maxValue(3)), 2.2),
});

/** A setting that is missing or invalid takes its default. */
export function readProjection(stored: object = {}): Projection {
  return v.parse(schema, { ...stored });
}

export function fitted([stageWidth, stageHeight]: Size, [width, height]: Size): Corners {
  const ratio = stageWidth / stageHeight / (width / height);
  const x = Math.min(1, ratio);
  const y = Math.min(1, 1 / ratio);
  return [
    [-x, -y],
    [x, -y],
    [x, y],
    [-x, y],
  ];
}

/** `screen` is in the display's own pixels. */
export function sizeOf({ resolution }: Projection, stage: Size, screen: Size): Size {
  const scale = { screen: 1, half: 0.5, stage: Math.max(stage[0] / screen[0], stage[1] / screen[1]) }[resolution];
  return [Math.max(1, Math.round(screen[0] * scale)), Math.max(1, Math.round(screen[1] * scale))];
}

export function correctionOf(projection: Projection, stage: Size, screen: Size): Correction {
  const { corners, mask, cutOut, feather, edges, gamma } = projection;
  const size = sizeOf(projection, stage, screen);
  const customPin = corners && pinOf(...corners);
  const hasStageAspect = Math.abs(size[0] - (size[1] * stage[0]) / stage[1]) < 1;
  const maskCorners = mask.length < 3 ? 0 : mask.length;
  return {
    correction: {
      size,
      pinned: customPin !== undefined || !hasStageAspect,
      maskCorners,
      softEdges: edges.some(Boolean),
    },
    values: {
      ...(customPin ?? pinOf(...fitted(stage, size))),
      ...Object.fromEntries(mask.map((corner, index) => [`mask${index}`, corner])),
      outside: cutOut ? 1 : -1,
      feather,
      edges,
      gamma,
    },
  };
}
