// Venues as documents: their files, how the machine keeps them, and edits.
import { readFileSync, readdirSync } from 'node:fs';
import * as fc from 'fast-check';
import { produce } from 'immer';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import '../../support/editor';
import { assignMonitors } from '../../../src/features/venue/browser/open-windows';
import { VenueStore } from '../../../src/features/venue/browser/store';
import { tilesOf } from '../../../src/features/venue/browser/window-layout';
import {
  boxAround,
  fitIntoBox,
  joinedInField,
  moveCorners,
  snapped,
  spreadAcross,
} from '../../../src/features/venue/edits';
import { acceptVenue, readVenue, writeVenue } from '../../../src/features/venue/format';
import { blendsOf } from '../../../src/features/venue/geometry/blending';
import { layersOf } from '../../../src/features/venue/geometry/layers';
import { shapesOf } from '../../../src/features/venue/geometry/shape';
import { tableOf } from '../../../src/features/venue/geometry/surface-table';
import { readyMade } from '../../../src/features/venue/ready-made';
import { correctionOf, isSingleSurface } from '../../../src/features/venue/single-surface';
import { PLAIN_DISPLAY, PLAIN_VENUE, rectangle } from '../../../src/features/venue/venue';

const STAGE = [1280, 720];
const dataOf = (displays, more = {}) => ({ format: 'fieldwork-venue', version: 1, displays, ...more });
const venueOf = (...surfaces) => acceptVenue(dataOf(surfaces.map((own) => ({ surfaces: own }))), 'It');
const read = (content) =>
  readVenue({
    path: 'hall.json',
    content: new Blob([
      typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
    ]),
  });
const EXAMPLE = readFileSync('patches/venues/wall-floor-and-tree.json', 'utf8');

describe('a file', () => {
  test.each(readdirSync('patches/venues'))('%s is written as it was read', async (name) => {
    const text = readFileSync(`patches/venues/${name}`, 'utf8');
    expect(writeVenue(await read(text))).toBe(text);
  });

  test('reads the same with comments, trailing commas, Windows line ends or as UTF-16', async () => {
    const typed =
      `// The hall\r\n${EXAMPLE.replaceAll('\n', '\r\n').replace('"separate",', "'separate', /* for now */")}`.replace(
        /\]\s*\}\s*$/,
        '],}',
      );
    for (const content of [typed, `\uFEFF${EXAMPLE}`, new Uint8Array(Buffer.from(`\uFEFF${EXAMPLE}`, 'utf16le'))])
      expect(await read(content)).toEqual(await read(EXAMPLE));
  });

  const withSurface = (surface) => dataOf([{ surfaces: [surface] }]);
  test.each([
    ['', 'hall.json is empty.'],
    ['x, y\n1, 2', 'hall.json is not a Fieldwork venue'],
    ['null', 'is not a Fieldwork venue'],
    [EXAMPLE.slice(0, 500), 'hall.json is cut short'],
    [' '.repeat(2_100_000), 'the limit is'],
    [dataOf([{}], { version: 2 }), 'saved by a newer Fieldwork'],
    [dataOf([{}], { version: '1' }), 'version must be the number 1.'],
    [dataOf([]), 'hall.json: displays must be a list of 1 to 16.'],
    [dataOf([{ name: 'Left' }, { name: 'left ' }]), 'has two displays called "left "'],
    [dataOf([{ window: 2 }, {}]), 'gives two displays the same window'],
    [dataOf([{ size: [1e5, 1080] }]), 'displays.0.size.0 must be a number from 1 to 8192.'],
    [
      withSurface({ corner: [] }),
      'displays.0.surfaces.0.corner is not known here, where the keys are name, screen, corners',
    ],
    [
      withSurface({
        corners: [
          [-1, -1],
          [1, 1],
          [1, -1],
          [-1, 1],
        ],
      }),
      'displays.0.surfaces.0.corners cross',
    ],
    [withSurface({ part: [0.5, 0, 0.5, 1] }), 'part must be left, bottom, right and top'],
    [
      withSurface({ mesh: { columns: 3, rows: 2, points: rectangle(0, 0, 1, 1) } }),
      'mesh must have a point for each column of each row',
    ],
    [withSurface({ mesh: { columns: 2, points: [] } }), 'mesh.rows is missing'],
    [EXAMPLE.replace('"gamma": 2.2', '"gamma": NaN'), 'gamma must be a number'],
    [EXAMPLE.replace('"gamma"', '"__proto__": {"gamma": 9}, "constructor"'), 'is not known here'],
  ])('that is damaged is refused: %#', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  test('with any numbers changed is refused, or gives a table of finite numbers', async () => {
    const numbers = [...EXAMPLE.matchAll(/-?\d+(\.\d+)?/g)];
    const change = fc.tuple(fc.nat(numbers.length - 1), fc.constantFrom('0', '1', '-1', '0.7', '19', '1e-9', '999'));
    let accepted = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(change, { maxLength: 6 }), async (changes) => {
        const byIndex = new Map(changes.map(([at, to]) => [numbers[at].index, to]));
        const venue = await read(
          EXAMPLE.replaceAll(/-?\d+(\.\d+)?/g, (old, _, index) => byIndex.get(index) ?? old),
        ).catch((error) => void expect(error.message).toMatch(/^hall.json/));
        if (!venue) return;
        accepted++;
        expect(tableOf(shapesOf(venue, [], STAGE)).floats.every(Number.isFinite)).toBe(true);
      }),
      { seed: 1, numRuns: 300 },
    );
    expect(accepted).toBeGreaterThan(50);
  });
});

describe('the machine', () => {
  beforeEach(() => Object.keys(localStorage).forEach((key) => localStorage.removeItem(key)));
  const open = () => new VenueStore(() => {});
  const dim = (store, brightness, gesture = undefined) =>
    store.edit((venue) => (venue.displays[0].surfaces[0].brightness = brightness), gesture);
  const brightnessIn = ({ venue }) => venue.displays[0].surfaces[0].brightness;

  test('turns version 1’s corners, mask and soft edges into a venue that gives the screen’s pass the same numbers', () => {
    const mask = [
      [0, 0],
      [1, 0],
      [0, 1],
    ];
    const projection = {
      resolution: 'half',
      corners: rectangle(-0.5, -1, 0.5, 1),
      mask,
      cutOut: true,
      feather: 0.1,
      edges: [0.1, 0, 0.2, 0],
      gamma: 1.8,
    };
    localStorage['fieldwork/projection'] = JSON.stringify(projection);
    const store = open();
    store.edit((venue) => (venue.name = 'Hall'));
    expect(localStorage['fieldwork/projection']).toBeUndefined();
    const { venue } = open();
    expect([isSingleSurface(venue), venue.displays[0].resolution]).toEqual([true, 'half']);
    const { correction, values } = correctionOf(venue.displays[0], STAGE, [960, 540]);
    expect(correction).toEqual({ size: [960, 540], pinned: true, maskCorners: 3, softEdges: true });
    expect(values).toMatchObject({
      mask0: mask[0],
      mask2: mask[2],
      outside: 1,
      feather: 0.1,
      edges: projection.edges,
      gamma: 1.8,
    });
    expect(values.across.map((part) => part + 0)).toEqual([1, 0, 0.5]);
  });

  test('keeps the good settings of version 1 beside a bad one', () => {
    localStorage['fieldwork/projection'] = '{"gamma":"high","feather":0.2,"corners":[[0,0]]}';
    expect(open().venue.displays[0]).toMatchObject({ gamma: 2.2, surfaces: [{ feather: 0.2 }] });
  });

  test('stores every edit at once, and undoes a drag as one step', () => {
    const store = open();
    const drag = {};
    dim(store, 0.9);
    for (const brightness of [0.8, 0.7]) dim(store, brightness, drag);
    expect(brightnessIn(open())).toBe(0.7);
    store.undo();
    expect([brightnessIn(store), brightnessIn(open())]).toEqual([0.9, 0.9]);
    store.redo();
    expect([brightnessIn(store), store.canRedo]).toEqual([0.7, false]);
  });

  test('refuses an edit that would not open again, or that cannot be stored, and changes nothing', () => {
    const store = open();
    expect(() => dim(store, 7)).toThrow('brightness must be a number from 0 to 1');
    const setItem = vi.spyOn(Object.getPrototypeOf(localStorage), 'setItem').mockImplementation(() => {
      throw new Error('full');
    });
    expect(() => dim(store, 0.5)).toThrow('could not be stored');
    setItem.mockRestore();
    expect([store.venue, store.canUndo]).toEqual([PLAIN_VENUE, false]);
  });

  test('keeps several under names of their own, and follows another tab', () => {
    const store = open();
    const other = open();
    store.choose(store.keep(PLAIN_VENUE));
    dim(store, 0.5);
    other.follow('venue');
    expect([[...other.names().values()], brightnessIn(other)]).toEqual([['My venue', 'My venue 2'], 0.5]);
    store.remove();
    expect([[...store.names().values()], brightnessIn(open())]).toEqual([['My venue'], 1]);
  });

  test('never writes over a venue that it cannot read', () => {
    const newer = (localStorage['fieldwork/venues/first'] = JSON.stringify(dataOf([{}], { version: 2 })));
    const store = open();
    expect(store.fault).toContain('newer Fieldwork');
    dim(store, 0.5);
    expect([localStorage['fieldwork/venues/first'], brightnessIn(open())]).toEqual([newer, 0.5]);
  });

  test('gives each display the monitor that it had, and the rest those that are free', () => {
    const [own, a, b, c] = ['Laptop', 'Epson', 'Epson', 'Barco'].map((label, at) => ({
      label,
      left: 1920 * at,
      top: 0,
      width: 1920,
      height: 1080,
    }));
    const monitors = { screens: [c, own, b, a], currentScreen: own };
    expect(assignMonitors(4, monitors, [])).toEqual([a, b, c, undefined]);
    expect(assignMonitors(3, monitors, [{ ...c, left: -1920 }, null, a])).toEqual([c, b, a]);
  });

  test('lays displays out in one window by their sizes', () => {
    const displays = [
      [2000, 1000],
      [1000, 500],
      [1500, 1000],
    ].map((size) => ({ ...PLAIN_DISPLAY, size }));
    expect(tilesOf({ windows: 'two rows', displays })).toEqual([
      [0, 0, 2 / 3, 0.5],
      [2 / 3, 0, 1 / 3, 0.25],
      [0, 0.5, 0.5, 0.5],
    ]);
  });
});

describe('surfaces', () => {
  const pair = venueOf([{ corners: rectangle(-0.5, -0.5, 0, 0.5) }, { corners: rectangle(0, -0.5, 0.5, 0.5) }]);
  const shapes = shapesOf(pair, [], STAGE);
  const moved = (to, alone = false) =>
    produce(pair, ({ displays: [display] }) => void moveCorners(display, shapes, 0, [{ from: [0, 0.5], to }], alone));
  const topsOf = ({ displays: [{ surfaces }] }) => [surfaces[0].corners[2], surfaces[1].corners[3]];

  test('move a shared corner together, or alone if asked, and never until one of them folds', () => {
    expect(topsOf(moved([0.1, 0.7]))).toEqual([
      [0.1, 0.7],
      [0.1, 0.7],
    ]);
    expect(topsOf(moved([0.1, 0.7], true))).toEqual([
      [0.1, 0.7],
      [0, 0.5],
    ]);
    expect(moved([0.6, 0.4])).toBe(pair);
  });

  test('snap to another corner and to the display’s edge, but not to where the corner was', () => {
    expect(
      [
        [0.505, 0.49],
        [0.3, 0.99],
        [0.005, 0.5],
      ].map((place) => snapped(place, shapes, [0, 0.5])),
    ).toEqual([
      [0.5, 0.5],
      [0.3, 1],
      [0.005, 0.5],
    ]);
  });

  test('share a pass while they only touch, and take another once they overlap', () => {
    expect(
      [pair, moved([0.1, 0.7]), moved([0.1, 0.7], true)].map((venue) => layersOf(shapesOf(venue, [], STAGE)).length),
    ).toEqual([1, 1, 2]);
  });

  test('of a ready-made box move as one, and leave the floor where it is', () => {
    const surfaces = ['floor', 'box'].flatMap((kind) => readyMade(kind, { ...PLAIN_DISPLAY, surfaces: [] }));
    const box = { centre: [0, 0, 1], size: [1, 2, 0.5] };
    const after = produce(surfaces, (draft) => fitIntoBox(joinedInField(draft, draft[2]), box));
    expect([after[0], boxAround(after.slice(1))]).toEqual([surfaces[0], box]);
  });

  test('blend with those of other displays on the same screen and plane only', () => {
    const partnersIn = (venue) =>
      [...blendsOf(shapesOf(venue, [], STAGE)).values()].map(({ partners }) => partners.length);
    const wall = (z) => ({ field: rectangle(-1, -1, 1, 1).map((corner) => [...corner, z]) });
    const left = { part: [0, 0, 0.6, 1] };
    const right = { part: [0.4, 0, 1, 1] };
    expect(partnersIn(produce(venueOf([], [], []), (venue) => spreadAcross(venue, 0.2)))).toEqual([1, 2, 1]);
    expect(partnersIn(venueOf([wall(0)], [wall(0)], [wall(1)]))).toEqual([1, 1, 0]);
    expect(
      [
        venueOf([left, right]),
        venueOf([left], [{ ...right, screen: 'Other' }]),
        venueOf([left], [{ part: [0.6, 0, 1, 1] }]),
      ].flatMap(partnersIn),
    ).toEqual([0, 0, 0, 0, 0, 0]);
  });
});
