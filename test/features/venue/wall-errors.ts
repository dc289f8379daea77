// Lays an aligned venue on the simulated wall, and measures how far its projectors disagree.
import { vec2 } from 'gl-matrix';
import { findDots } from '../../../src/features/venue/alignment/find-dots';
import { fitHomography } from '../../../src/features/venue/alignment/fit';
import { UNIT_SQUARE, project, projectCorners } from '../../../src/features/venue/geometry/homography';
import { gridOf } from '../../../src/features/venue/geometry/mesh';
import { placeAt, shapesOf } from '../../../src/features/venue/geometry/shape';
import { PLAIN_DISPLAY, PLAIN_VENUE } from '../../../src/features/venue/venue';
import { record } from './simulated-camera';

export function venueFor(projectors) {
  return {
    ...PLAIN_VENUE,
    displays: projectors.map((_, index) => ({ ...PLAIN_DISPLAY, window: index + 1, name: `Display ${index + 1}` })),
  };
}

export function sightingOf(projector, index, camera, options = {}) {
  return {
    ...findDots(record(projector, camera, { seed: index + 1, ...options })),
    index,
    name: `Display ${index + 1}`,
    size: projector.size,
  };
}

/**
 * In projectors' pixels. `placed` has each one's distances from the one flat picture that fits them all best, and `joined`
 * the distances between two that light the same point of the stage.
 */
export function errorsOnWall(venue, projectors) {
  const shapes = shapesOf(venue, [], [1280, 720]);
  const samples = gridOf(120, 20, (uv) => uv).map((from) =>
    shapes.flatMap((shape, index) => {
      const [left, bottom, right, top] = shape.surface.part;
      const place = placeAt(shape, [(from[0] - left) / (right - left), (from[1] - bottom) / (top - bottom)]);
      return place.every((part) => Math.abs(part) <= 1.002)
        ? { from, place, index, to: projectors[index].toWall(place) }
        : [];
    }),
  );
  const toWall = fitHomography(samples.flat());
  const pixelsTo = ({ place, index }, point) => {
    const { size, fromWall } = projectors[index];
    return vec2.length(fromWall(point).map((part, axis) => ((part - place[axis]) * size[axis]) / 2));
  };
  return {
    placed: projectors.map((_, own) =>
      samples.flat().flatMap((each) => (each.index === own ? pixelsTo(each, project(toWall, each.from)) : [])),
    ),
    joined: samples.flatMap(([a, b]) => (b ? pixelsTo(a, b.to) : [])),
    unlit: samples.filter((lit) => lit.length === 0).length,
    corners: projectCorners(toWall, UNIT_SQUARE),
  };
}
