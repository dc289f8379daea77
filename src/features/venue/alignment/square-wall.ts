// Works out how the wall would look from straight in front, though the camera sees it at a slant.
import { vec3 } from 'gl-matrix';
import type { Size } from '../../../core/node/definition';
import { type Vector, wrap } from '../../../core/node/values';
import type { Pair } from '../../../core/patch/schema';
import { projectCorners, invert, type Homography, chain } from '../geometry/homography';
import { type Polygon, signedArea, boundsOf, sidesOf } from '../geometry/polygon';
import { type Corners, rectangle } from '../venue';
import { minimise } from './fit';

export interface SeenDisplay {
  size: Size;
  /** From the camera's ideal points to the display's places. */
  toPlace: Homography;
}

/** How much it counts that projectors face the wall, and have usual lenses, beside their being pinholes at all. */
const FACING_WEIGHT = 0.01;
const LENS_WEIGHT = 0.002;
/** Focal lengths: a camera's in halves of its picture's diagonal, and a projector's in halves of its picture's height. */
const USUAL_CAMERA = 1.5;
const USUAL_PROJECTOR = 5;
const GRID_CELLS = 400;

/** From the wall to the ideal points of a camera that is turned by these angles. */
function seenByCamera([zoom = 0, pitch = 0, yaw = 0]: readonly number[]): Homography {
  const focal = USUAL_CAMERA * Math.exp(zoom);
  const { sin, cos } = Math;
  return [
    focal * cos(yaw),
    focal * sin(yaw) * sin(pitch),
    0,
    0,
    focal * cos(pitch),
    0,
    -sin(yaw),
    cos(yaw) * sin(pitch),
    1,
  ];
}

/**
 * Returns the perspective from the wall to ideal points. A pinhole sees two square axes of the wall as two square
 * directions of equal length. The projectors are taken to share one lens, with a vertical shift.
 */
function rectify(displays: readonly SeenDisplay[]): Homography {
  const residualsOf = (values: readonly number[]): number[] => {
    const [zoom = 0, , , projectorZoom = 0, shift = 0] = values;
    const focal = USUAL_PROJECTOR * Math.exp(projectorZoom);
    const own = displays.flatMap(({ size, toPlace }) => {
      const h = chain(chain(seenByCamera(values), toPlace), [
        size[0] / size[1] / focal,
        0,
        0,
        0,
        1 / focal,
        -shift / focal,
        0,
        0,
        1,
      ]);
      const [across, up] = [0, 1].map((column) => [h[column], h[column + 3], h[column + 6]]) as unknown as [
        Vector,
        Vector,
      ];
      const scale = Math.sqrt(vec3.length(across) * vec3.length(up));
      return [
        vec3.dot(across, up) / scale ** 2,
        (vec3.length(across) - vec3.length(up)) / scale,
        (FACING_WEIGHT * across[2]) / scale,
        (FACING_WEIGHT * up[2]) / scale,
      ];
    });
    return [...own, ...[zoom, projectorZoom, shift].map((value) => LENS_WEIGHT * value)];
  };
  return seenByCamera(minimise(residualsOf, [0, 0, 0, 0, 0]));
}

/** From the wall to ideal points. The wall is level with the projectors on average, and reads as the first one does. */
export function wallOf(displays: readonly SeenDisplay[]): Homography {
  const slanted = rectify(displays);
  const frames = displays.map(({ toPlace }) =>
    projectCorners(invert(chain(slanted, toPlace)), rectangle(-0.1, -0.1, 0.1, 0.1)),
  );
  const angles = frames.map(([a, b]) => Math.atan2(b[1] - a[1], b[0] - a[0]));
  const [first = 0] = angles;
  // A projector may lie on its side, or hang upside down.
  const angle =
    first +
    angles.reduce((sum, own) => sum + wrap(own - first + Math.PI / 4, Math.PI / 2) - Math.PI / 4, 0) / angles.length;
  const flip = Math.sign(signedArea(frames[0] ?? []));
  return chain(
    [Math.cos(angle), -flip * Math.sin(angle), 0, Math.sin(angle), flip * Math.cos(angle), 0, 0, 0, 1],
    slanted,
  );
}

/** The largest upright rectangle that the convex polygons cover between them. */
export function largestRectangle(polygons: readonly Polygon[]): Corners {
  const [left, bottom, right, top] = boundsOf(polygons.flat());
  const pointAt = (column: number, row: number): Pair => [
    left + ((right - left) * column) / GRID_CELLS,
    bottom + ((top - bottom) * row) / GRID_CELLS,
  ];
  const sides = polygons.map(sidesOf);
  /** For each column, how many points are covered from this row down. */
  const heights = Array.from({ length: GRID_CELLS + 1 }, () => 0);
  let best = { area: -1, corners: rectangle(left, bottom, right, top) };
  for (let row = 0; row <= GRID_CELLS; row++) {
    for (const [column, height] of heights.entries()) {
      const point = pointAt(column, row);
      heights[column] = sides.some((own) => own.every((side) => side(point) >= 0)) ? height + 1 : 0;
    }
    const rising: { from: number; height: number }[] = [];
    for (const [column, height] of [...heights, 0].entries()) {
      let from = column;
      for (let last = rising.at(-1); last && last.height >= height; last = rising.at(-1)) {
        rising.pop();
        from = last.from;
        const area = Math.max(0, last.height - 1) * (column - 1 - from);
        if (area > best.area)
          best = { area, corners: rectangle(...pointAt(from, row - last.height + 1), ...pointAt(column - 1, row)) };
      }
      rising.push({ from, height });
    }
  }
  return best.corners;
}
