// Scanning: the code, reading it from a simulated camera, and solving views.
import { describe, expect, test } from 'vitest';
import { positionOf } from '../../../src/features/leds/layouts/layout';
import { readLayout, upright } from '../../../src/features/leds/layouts/read';
import { LAYOUT_FORMATS } from '../../../src/features/leds/layouts/write';
import { SYMBOL_MILLISECONDS, blinkCode, isLit, recordingMilliseconds } from '../../../src/features/leds/scan/code';
import { findLeds } from '../../../src/features/leds/scan/detect';
import { filledRuns, nextBearing, scannedLayout, withEnds } from '../../../src/features/leds/scan/report';
import { solveScan } from '../../../src/features/leds/scan/solve';
import { readView } from '../../../src/features/leds/scan/view';
import { film } from '../../support/scan-camera';
import { cameraAt, errorsOf, treeOf, viewOf } from '../../support/sculpture';

const TREE = treeOf(500);
/** 1% of the tree's height. */
const CLOSE = 0.02;
const viewsOf = (leds, bearings, options = {}, lens = () => ({})) =>
  bearings.map((bearing, seed) =>
    viewOf(
      leds,
      cameraAt(bearing, { height: 0.2 + 0.2 * (seed % 3), distance: 3.4 + 0.3 * (seed % 2), ...lens(seed) }),
      { seed, ...options },
    ),
  );
const measuredOf = ({ leds }) => leds.filter(({ isMeasured }) => isMeasured);
const shareClose = (leds, truth) => errorsOf(leds, truth).filter((error) => error < CLOSE).length / leds.length;
const ones = (word) => word.toString(2).replaceAll('0', '').length;

describe('the code', () => {
  test('any two words differ in four bits or more', () => {
    const { words } = blinkCode(600);
    expect(
      Math.min(...words.map((word, at) => Math.min(99, ...words.slice(0, at).map((other) => ones(word ^ other))))),
    ).toBe(4);
  });

  test('1,500 LEDs take under 6 s, ten times as many four symbols more, and flashes stay under three a second', () => {
    expect([1500, 15_000].map((count) => recordingMilliseconds(blinkCode(count)))).toEqual([5750, 6750]);
    expect(1000 / (2 * SYMBOL_MILLISECONDS)).toBeLessThan(3);
  });

  test('it does not change, or videos could no longer be read', () => {
    expect(Array.from(blinkCode(1500).words.subarray(0, 3))).toMatchInlineSnapshot(`
      [
        80089,
        100156,
        121633,
      ]
    `);
  });

  test.each([1, 100_001, NaN])('%d LEDs are refused', (count) =>
    expect(() => blinkCode(count)).toThrow(/from 2 to 100,000/),
  );
});

describe('a hand-held camera', () => {
  const code = blinkCode(TREE.length);
  const filmed = (levelsAt, from) =>
    film(TREE, 0, levelsAt, { size: [800, 560], from, milliseconds: recordingMilliseconds(code) });

  test.each([100, 2230])('reads the LEDs that are in sight, starting %i ms into the code', (from) => {
    const recording = filmed((time) => TREE.map((_, led) => Number(isLit(code, led, time))), from);
    const found = findLeds(recording, code).filter(([led]) => recording.inSight.includes(led));
    const camera = cameraAt(0);
    expect(found.length).toBeGreaterThan(0.85 * recording.inSight.length);
    // Each is at its own place, give or take the sway, or if that is lost among others, at its own reflection.
    for (const [led, u, v] of found) {
      const [x, y, z] = TREE[led];
      const misses = [y, -2.2 - y]
        .map((height) => camera.see([x, height, z]))
        .map((seen) => Math.hypot(seen[0] - u, seen[1] - v));
      expect(Math.min(...misses)).toBeLessThan(0.016);
    }
  });

  test('finds nothing in an ordinary show', () => {
    expect(() =>
      findLeds(
        filmed((time) => TREE.map((at) => 0.5 + 0.5 * Math.sin(9 * at[1] + time / 150)), 0),
        code,
      ),
    ).toThrow(/Too few of the 500/);
  });
});

describe('solving', () => {
  const result = solveScan(viewsOf(TREE, [0, 80, 170, 265], { strays: 0.15 }));

  test('four views with strays give the shape', () => {
    expect(measuredOf(result).length).toBeGreaterThan(300);
    expect(shareClose(measuredOf(result), TREE)).toBeGreaterThan(0.98);
    // Those that are filled in are within a spacing.
    expect(errorsOf(result.leds, TREE).filter((error) => error < 0.1).length).toBeGreaterThan(0.95 * TREE.length);
  });

  test('it is upright, faces the first camera, and is not mirrored', () => {
    for (const axis of [0, 1, 2]) {
      const [own, truth] = [
        result.leds.map(({ at }) => at[axis]),
        result.leds.map(({ index }) => TREE[index][axis]),
      ].map((list) => {
        const mean = list.reduce((sum, value) => sum + value) / list.length;
        return list.map((value) => value - mean);
      });
      expect(
        own.reduce((sum, value, at) => sum + value * truth[at], 0) / Math.hypot(...own) / Math.hypot(...truth),
      ).toBeGreaterThan(0.995);
    }
  });

  test('cameras with different lenses, one of them on its side', () => {
    const views = viewsOf(TREE, [0, 70, 160, 250], {}, (view) => ({
      focal: [0.6, 1.2, 0.8, 1.4][view],
      roll: view === 2 ? 90 : 0,
    }));
    expect(shareClose(measuredOf(solveScan(views)), TREE)).toBeGreaterThan(0.98);
  });

  test('a flat wall, and a sculpture of 25 LEDs in no order', () => {
    const wall = Array.from({ length: 144 }, (_, led) => [(led % 12) / 6 - 1, Math.floor(led / 12) / 6 - 1, 0]);
    for (const leds of [wall, TREE.filter((_, led) => led % 20 === 0)]) {
      const measured = measuredOf(solveScan(viewsOf(leds, [0, 35, -30], { sees: () => true })));
      expect([measured.length, shareClose(measured, leds)]).toEqual([leds.length, 1]);
    }
  });

  test.each([4, 6, 10])('rows of %i that all run one way are no strays', (columns) => {
    const leds = Array.from({ length: 6 * columns }, (_, led) => [
      led,
      0.2 + 0.05 * (led % columns),
      0.2 + 0.05 * Math.floor(led / columns),
    ]);
    expect(filledRuns(solveScan([{ name: '', leds }]).leds)).toBe('');
  });

  test('one view is flat, the right way up, and filled in', () => {
    const flat = solveScan([
      {
        name: '',
        leds: [
          [1, 0.2, 0.6],
          [2, 0.3, 0.5],
          [4, 0.5, 0.3],
          [5, 0.6, 0.2],
        ],
      },
    ]);
    const leds = withEnds(flat.leds, 7);
    expect(leds.map(({ at }) => at.map((part) => Number(part.toFixed(6)) + 0))).toEqual(
      [-1, -1, -0.5, 0, 0.5, 1, 1].map((along) => [along, along, 0]),
    );
    expect([filledRuns(leds), nextBearing(flat)]).toEqual(['0, 3, 6', 45]);
  });

  test('the next view is advised where the most is unseen', () => {
    expect(Math.abs(nextBearing(solveScan(viewsOf(TREE, [0, 45]))) - 22)).toBeGreaterThan(55);
  });

  const [front, side] = viewsOf(TREE, [0, 60]);
  const shuffled = { name: 'other', leds: side.leds.map(([led, ...place]) => [(led * 211) % 500, ...place]) };
  const line = Array.from({ length: 40 }, (_, led) => [led / 20 - 1, led / 30 - 0.5, 0]);
  test.each([
    ['one view twice', [front, front], /nearly one place/],
    [
      'a camera that only turned',
      [0, 9].map((pan, seed) => viewOf(TREE, cameraAt(0, { pan }), { seed })),
      /nearly one place/,
    ],
    ['another numbering', [front, shuffled], /do not show one shape/],
    ['too little in common', [front, { name: 'few', leds: front.leds.slice(0, 5) }], /share more than 5 LEDs/],
    ['a straight strip', viewsOf(line, [0, 40], { sees: () => true }), /straight line/],
    ['too many views', Array(33).fill(front), /32 at most/],
  ])('%s is refused', (_, views, reason) => expect(() => solveScan(views)).toThrow(reason));

  test('an LED that every view sees only in the floor is filled in along the wire', () => {
    const reflected = TREE.with(20, [TREE[20][0], -2.6 - TREE[20][1], TREE[20][2]]);
    expect(filledRuns(solveScan(viewsOf(reflected, [0, 40, 80], { sees: () => true })).leds)).toBe('20');
  });

  test('a view that does not fit is left out', () => {
    const { cameras } = solveScan([...viewsOf(TREE, [0, 60, 130]), shuffled]);
    expect(cameras.map(Boolean)).toEqual([true, true, true, false]);
  });

  test.each(LAYOUT_FORMATS)('$label reads back as the same LEDs', ({ label, fileName, write }) => {
    const layout = scannedLayout(withEnds(result.leds, 500));
    const back = upright(readLayout(new TextEncoder().encode(write(layout)), fileName), 'auto');
    const axes = label.startsWith('WLED') ? [0, 1] : [0, 1, 2];
    const misses = TREE.map((_, led) =>
      Math.hypot(...axes.map((axis) => positionOf(back, led)[axis] - positionOf(layout, led)[axis])),
    );
    expect(back.count).toBe(500);
    expect(Math.max(...misses)).toBeLessThan(/CSV|Pixelblaze/.test(label) ? 1e-4 : 0.06);
  });
});

test('a view is read as people save it, and one in pixels is refused', () => {
  for (const text of [
    'index,u,v\n3,0.25,0.5\n7,0.5,0.75',
    'From the left\r\n\r\nV;U;Index\r\n0,5;0,25;3\r\n\r\n0,75;0,5;7\r\n',
    '3\t0.25\t0.5\n7\t0.5\t0.75',
  ])
    expect(readView(text, 'a.csv').leds).toEqual([
      [3, 0.25, 0.5],
      [7, 0.5, 0.75],
    ]);
  expect(() => readView('index,u,v\n0,640,360', 'a.csv')).toThrow(/a.csv seems to be in pixels/);
});
