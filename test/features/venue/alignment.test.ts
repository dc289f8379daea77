import { vec2 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { median } from '../../../src/core/statistics';
import { findDots } from '../../../src/features/venue/alignment/find-dots';
import {
  CODES,
  PATTERNS,
  PATTERN_MILLISECONDS,
  TRAILING_PATTERNS,
  dotsOn,
  isLit,
} from '../../../src/features/venue/alignment/patterns';
import { alignedVenue, solveAlignment } from '../../../src/features/venue/alignment/solve';
import { acceptVenue, storedVenue } from '../../../src/features/venue/format';
import { blendsOf } from '../../../src/features/venue/geometry/blending';
import { fromSquare, project } from '../../../src/features/venue/geometry/homography';
import { gridOf } from '../../../src/features/venue/geometry/mesh';
import { cameraPin, placeAt, shapesOf } from '../../../src/features/venue/geometry/shape';
import { PLAIN_DISPLAY, PLAIN_VENUE } from '../../../src/features/venue/venue';
import { device, record, sideCamera, threeProjectors } from './simulated-camera';
import { errorsOnWall, sightingOf, venueFor } from './wall-errors';

describe('three projectors, seen from the side by a noisy, blurred, late camera while someone walks through', () => {
  const projectors = threeProjectors(1);
  const camera = sideCamera();
  let solved;
  const solve = () => {
    solved ??= solveAlignment(
      projectors.map((projector, index) => sightingOf(projector, index, camera)),
      camera.size,
    );
    return { alignment: solved, venue: alignedVenue(venueFor(projectors), solved, 'Webcam') };
  };

  test('each is placed within a pixel at the median, and the error that is reported is no smaller', () => {
    const { alignment, venue } = solve();
    const { placed, joined } = errorsOnWall(venue, projectors);
    for (const [index, errors] of placed.entries()) {
      expect(median(errors)).toBeLessThan(1);
      expect(alignment.displays[index].error).toBeGreaterThan(0.5 * median(errors));
    }
    expect(joined.length).toBeGreaterThan(50);
    expect(median(joined)).toBeLessThan(1);
  });

  test('the picture is square and level, lit all over, and blended between neighbours', () => {
    const { venue } = solve();
    const {
      corners: [a, b, c, d],
      unlit,
    } = errorsOnWall(venue, projectors);
    const degrees = (from, to) => (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
    for (const off of [degrees(a, b), degrees(d, c), degrees(a, d) - 90, degrees(b, c) - 90])
      expect(Math.abs(off)).toBeLessThan(1.5);
    expect(venue.aspect / (vec2.distance(a, b) / vec2.distance(a, d))).toBeCloseTo(1, 1);
    expect(vec2.distance(a, b)).toBeGreaterThan(7);
    expect(unlit).toBe(0);
    expect([...blendsOf(shapesOf(venue, [], [1280, 720])).values()].map(({ partners }) => partners.length)).toEqual([
      1, 2, 1,
    ]);
    expect(acceptVenue(JSON.parse(JSON.stringify(storedVenue(venue))), 'It')).toEqual(venue);
  });

  test('a Camera node shows each place of the wall where the projectors put it, within 1% of the wall’s width', () => {
    const { venue } = solve();
    const { corners } = errorsOnWall(venue, projectors);
    const { across, up, depth } = cameraPin(venue, venue.camera.corners, [1280, 720]);
    for (const [u, v] of gridOf(9, 3, (uv) => uv)) {
      const [x, y] = project(
        [...across, ...up, ...depth],
        [((2 * u - 1) * 16) / 9, ((2 * v - 1) * 16) / 9 / venue.aspect],
      );
      expect(vec2.distance(camera.toWall([2 * x - 1, 2 * y - 1]), project(fromSquare(corners), [u, v]))).toBeLessThan(
        0.07,
      );
    }
  });
});

describe('what cannot be aligned is refused, with the reason', () => {
  const [, projector] = threeProjectors(2);
  const near = { at: [0.5, 0, 4], towards: [0, 0, 0], focal: 3, size: [320, 180] };
  const solve = (options, camera = device(near)) =>
    solveAlignment([sightingOf(projector, 0, camera, { blur: 0.7, ...options })], camera.size);

  test.each([0, 133, 400, 750])('but a delay of %i ms is not', (delay) => {
    expect(solve({ delay }).displays[0].dots).toBeGreaterThan(100);
  });

  test.each([
    [
      'a covered camera',
      { power: 0, roomLight: 0.0002, walks: false },
      undefined,
      /could not see "Display 1": its picture is black. Is it covered\? Nothing has changed/,
    ],
    [
      'a projector that is off',
      { power: 0 },
      undefined,
      /could not see "Display 1": (nothing in its picture blinked|it could read only 0)/,
    ],
    ['a camera that is far out of focus', { blur: 7 }, undefined, /could not see "Display 1"/],
    ['a camera that sees a third of it', {}, device({ ...near, focal: 7, towards: [1, 0.3, 0] }), /outside its view/],
    [
      'a corner of the room',
      { wallOf: ([x, y]) => [x + 0.3 * Math.abs(x), y * (1 + 0.15 * Math.abs(x))] },
      undefined,
      /do not lie on one flat wall/,
    ],
  ])('%s', (_, options, camera, message) => {
    expect(() => solve(options, camera)).toThrow(message);
  });
});

test('a camera that hangs upside down behind the screen still gives a picture that reads as the projector’s does', () => {
  const projector = device({ at: [0, 0, 4], towards: [0, 0, 0], focal: 5, size: [1280, 720] });
  const camera = device({ at: [0.3, 0, -4], towards: [0, 0, 0], roll: Math.PI, focal: 3, size: [320, 180] });
  const sighting = {
    ...findDots(record(projector, camera, { blur: 0.7 })),
    index: 0,
    name: 'One',
    size: projector.size,
  };
  const venue = alignedVenue(
    { ...PLAIN_VENUE, displays: [PLAIN_DISPLAY] },
    solveAlignment([sighting], camera.size),
    '',
  );
  const [shape] = shapesOf(venue, [], [1280, 720]);
  expect([placeAt(shape, [0, 0]), placeAt(shape, [1, 0])].flat()).toEqual(
    [-1, -1, 1, -1].map((part) => expect.closeTo(part, 1)),
  );
});

test('the patterns change under three times a second, take under 15 s, and keep the wall’s brightness level', () => {
  expect(1000 / PATTERN_MILLISECONDS).toBeLessThan(3);
  expect((PATTERNS + TRAILING_PATTERNS) * PATTERN_MILLISECONDS).toBeLessThan(15_000);
  const { radius } = dotsOn([1920, 1080]);
  const shares = Array.from(
    { length: PATTERNS },
    (_, pattern) => (CODES.filter((__, dot) => isLit(dot, pattern)).length * Math.PI * radius ** 2) / (1920 * 1080),
  );
  expect(Math.max(...shares) - Math.min(...shares)).toBeLessThan(0.1);
});
