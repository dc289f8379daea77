import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../../src/core/patch/refusal';
import { readLayout } from '../../../src/features/leds/layouts/read';

const model = (DisplayAs, attributes) =>
  `<model ${Object.entries({ DisplayAs, ...attributes })
    .map(([name, value]) => `${name}="${value}"`)
    .join(' ')}/>`;
const show = (...models) => `<xrgb><models>${models.join('')}</models></xrgb>`;
const read = (text, options = {}) => readLayout(Buffer.from(text), 'f', options);
const places = (text, options = {}) =>
  read(text, options).leds.map(({ position }) =>
    position
      .map((value) => Number(value.toFixed(2)))
      .join(' ')
      .replace(/ 0$/, ''),
  );
const line = (name, StartChannel, more = {}) => model('Single Line', { name, StartChannel, parm2: 2, X2: 1, ...more });
const order = (text, options = {}) =>
  read(text, options)
    .models.filter(({ first }) => first !== undefined)
    .toSorted((a, b) => a.first - b.first)
    .map(({ name }) => name)
    .join('');

const KINDS = [
  ['Single Line', { parm2: 3, WorldPosX: 1, WorldPosY: 5, X2: -4, Y2: 2, Dir: 'R' }, ['-3 7', '-1 6', '1 5']],
  ['Single Line', { NumStrings: 1, NodesPerString: 2, LightsPerNode: 3, X2: 0, Z2: 5 }, ['0 0 1', '0 0 4']],
  ['Horiz Matrix', { parm2: 6, parm3: 2, StartSide: 'T' }, ['-1 0', '0 0', '1 0', '1 -1', '0 -1', '-1 -1']],
  ['Vert Matrix', { parm1: 2, parm2: 2, ScaleX: 10, RotateZ: 90 }, ['1 -10', '0 -10', '1 0', '0 0']],
  ['Matrix', { parm2: 4, AlternateNodes: true }, ['-2 0', '0 0', '1 0', '-1 0']],
  [
    'Tree 360',
    { parm1: 2, parm2: 2, TreeRotation: 0, TreeBottomTopRatio: 2, ScaleZ: 0.6 },
    ['0 -3 -1', '0 3 -0.5', '0 -3 1', '0 3 0.5'],
  ],
  ['Tree Flat', { parm1: 2, parm2: 2 }, ['-2 -2', '-0.45 2', '2 -2', '0.45 2']],
  ['Sphere', { parm2: 3, StartLatitude: -90, EndLatitude: 90 }, ['0 -0.83', '0 0 -0.83', '0 0.83']],
  [
    'Cube',
    { parm1: 2, parm2: 1, parm3: 2, Style: 'Horizontal Left/Right', Start: 'Back Bottom Left' },
    ['-1 0 -1', '0 0 -1', '0 0', '-1 0'],
  ],
  ['Circle', { parm2: 4, StartSide: 'T' }, ['0 2', '2 0', '0 -2', '-2 0']],
  ['Circle', { parm2: 3, LayerSizes: '1,2', parm3: 50, StartSide: 'B' }, ['0 -1', '0 1', '0 -0.5']],
  ['Wreath', { parm2: 4 }, ['0 -2', '-2 0', '0 2', '2 0']],
  [
    'Star',
    { parm2: 4, parm3: 2, starRatio: 5, StarStartLocation: 'Top Ctr-CW' },
    ['0 2.5', '0.5 0', '0 -2.5', '-0.5 0'],
  ],
  ['Spinner', { parm2: 2, parm3: 2, Hollow: 0, StartSide: 'T', ZigZag: true }, ['0 -0.5', '0 -1.5', '0 1.5', '0 0.5']],
  [
    'Window Frame',
    { parm1: 1, parm2: 2, parm3: 0, StartSide: 'T', Rotation: 'CW' },
    ['-1.5 0.5', '0 0.5', '1.5 0.5', '1.5 -0.5', '-1.5 -0.5'],
  ],
  ['Arches', { parm2: 3, X2: 10 }, ['2 0', '6 6', '10 0']],
  ['Candy Canes', { parm2: 6, X2: 2 }, ['0 0', '0 1', '0 2', '0 3', '1 4', '2 3']],
  ['Icicles', { parm2: 4, DropPattern: '1,2', X2: 2, Height: -1 }, ['0 0', '1 0', '1 -1', '2 0']],
  ['Poly Line', { parm2: 4, NumPoints: 3, PointData: '0,0,0,2,0,0,2,2,0' }, ['0 0', '1 0', '2 0', '2 1']],
  ['Poly Line', { NumPoints: 3, PointData: '0,0,0,2,0,0,2,2,0', Seg1: 1, Seg2: 2 }, ['1 0', '2 0.5', '2 1.5']],
  ['Poly Line', { parm2: 2, PointData: '0,0,0,4,0,0', cPointData: '0,0,4,0,4,4,0,' }, ['0 0', '2 3']],
  ['MultiPoint', { PointData: '0,0,0,1,2,3', ScaleX: 2, WorldPosY: 1 }, ['0 1', '2 3 3']],
  ['Custom', { CustomModel: ',,;,1,2;,4,3', WorldPosX: 10, ScaleY: 4 }, ['9.5 2', '10.5 2', '10.5 -2', '9.5 -2']],
];

test.each(KINDS)('%s with %j has its pixels in the order of their channels', (kind, attributes, expected) => {
  expect(places(show(model(kind, attributes)))).toEqual(expected);
});

test('a start channel may count from another model, a controller or a universe', () => {
  expect(order(show(line('c', '&gt;b:1'), line('b', '@a:7'), line('d', 100), line('a', 1)))).toBe('abcd');
  const apart = show(line('a', '!Porch:1'), line('b', '!Roof:1'), line('c', '#7:4'));
  const networks = `<Networks><Controller Name="Roof"><network BaudRate="7" MaxChannels="510"/></Controller><Controller Name="Porch"><network MaxChannels="9"/></Controller></Networks>`;
  expect(read(apart).notes).toEqual([expect.stringContaining('xlights_networks.xml')]);
  expect(read(apart + networks).models.map(({ channel }) => channel)).toEqual([511, 1, 4]);
  expect(order(show(line('a', '&gt;b:1'), line('b', '&gt;a:1')))).toHaveLength(2);
});

test('strings with start channels of their own are put in that order', () => {
  const strings = line('a', 7, { parm1: 2, parm2: 1, Advanced: 1, String1: 7, String2: 1 });
  expect(places(show(strings, line('b', 4, { parm2: 1, WorldPosY: 9 })))).toEqual(['1 0', '0.5 9', '0 0']);
});

test('models are chosen by name, and whatever is left out is named', () => {
  const text = show(
    line('a', 1),
    line('b', 7),
    line('c', 13, { StringType: 'Single Color Red' }),
    model('Image', { name: 'd' }),
  );
  expect(read(text).notes).toEqual([
    expect.stringMatching(/lights as one: c\./),
    expect.stringMatching(/no pixels: d\./),
  ]);
  expect(['', '-A', 'c\nb'].map((models) => order(text, { models }))).toEqual(['ab', 'b', 'bc']);
  expect(places(text, { models: 'c' })).toEqual(['0.5 0']);
  expect(() => read(text, { models: 'e' })).toThrow('f has no model called "e". It has a, b, c, d.');
});

test('the legacy reading of a show with one custom model is that model’s grid', () => {
  const text = show(line('a', 1), model('Custom', { CustomModel: '1,2', StartChannel: 7, WorldPosX: 50 }));
  expect([read(text).count, places(text, { reading: 'legacy' })]).toEqual([4, ['0 0', '1 0']]);
});

test.each([
  [show(model('Matrix', { name: 'Wall', parm1: 1e5, parm2: 1e5 })), /model "Wall" goes past the limit/],
  [show(model('Matrix', { parm2: 6e5 }), model('Matrix', { parm2: 6e5 })), /f goes past the limit/],
  [show(...Array(4001).fill(line('a', 1))), /limit of 4,000 models/],
  [show(line('a', 1, { X2: 'wide' })), /model "a": X2 must be a number, not "wide"/],
  [show(line('a', 1)).slice(0, -16), /cut short/],
])('bad show %# is refused with its cause', (text, message) => expect(() => read(text)).toThrow(message));

test('any numbers in a model give finite places or a message', () => {
  const names =
    'parm1 parm2 parm3 X2 Y2 Height Arc LayerSizes DropPattern NumPoints PointData cPointData Seg1 Hollow starRatio TreeBottomTopRatio TreeSpiralRotations StartChannel';
  const value = fc.oneof(
    fc.integer({ min: -3, max: 12 }),
    fc.constantFrom('', '0,0', '1,-1,3', '1e308', '0.5', '99999999', 'x'),
  );
  const property = fc.property(
    fc.constantFrom(...KINDS),
    fc.dictionary(fc.constantFrom(...names.split(' ')), value, { maxKeys: 4 }),
    ([kind, attributes], changed) => {
      try {
        return read(show(model(kind, { ...attributes, ...changed }))).leds.every(({ position }) =>
          position.every(Number.isFinite),
        );
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return true;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
