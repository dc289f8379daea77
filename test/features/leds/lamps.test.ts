// DMX lamps: lists of channels, profiles, the bytes of a frame, and aiming.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Channels } from '../../../src/features/leds/host/merge';
import { aimAt, directionOf } from '../../../src/features/leds/lamps/aim';
import { GENERIC_LAMPS, readChannels } from '../../../src/features/leds/lamps/channels';
import { isGdtf } from '../../../src/features/leds/lamps/files';
import { readProfile, writeChannels } from '../../../src/features/leds/lamps/profile';
import { darken } from '../../../src/features/leds/stream';
import { lampsOf } from '../../support/lamps';

const HEAD = GENERIC_LAMPS['Moving head'];
const WHITE = [1, 1, 1];

describe('light', () => {
  test.each([
    ['dimmer', [0.5, 0.5, 0.5], [128]],
    ['red, green, blue', [1, 0.2, 0], [255, 51, 0]],
    ['R;G;B;W', WHITE, [0, 0, 0, 255]],
    ['1. Dimmer\n2. Dimmer fine\n3. RGB', [0.25, 0, 0], [64, 0, 255, 0, 0]],
    ['dimmer, cyan, magenta, yellow', [1, 0, 0], [255, 0, 255, 255]],
    ['dimmer, wheel 0=#ffffff 20=#ff0000 40=#0000ff', [0.1, 0, 1], [255, 40]],
    ['shutter at 32, dimmer, gobo at 7', WHITE, [32, 255, 7]],
  ])('%j given %j', (list, colour, bytes) => expect(lampsOf(list).frameFor(colour)).toEqual(bytes));

  test('no dimmer of several stays at full during a fade', () => {
    expect(lampsOf('dimmer, dimmer, red').frameFor(WHITE, { level: 0.2 })).toEqual([51, 51, 255]);
  });

  test('a lamp that replaces a longer one leaves none of its channels behind, and its neighbour’s as they rest', () => {
    const channels = new Channels();
    channels.rest([[0, 3, 0]], Uint8Array.of(1, 2, 3));
    channels.rest([[3, 5, 0]], Uint8Array.of(4, 5));
    channels.takeOver([[0, 1, 0]]);
    expect(Array.from(channels.of(0).subarray(0, 5))).toEqual([0, 0, 0, 4, 5]);
  });

  test('amber is used for orange, and not for blue', () => {
    const { frameFor } = lampsOf('red, green, blue, amber');
    expect(frameFor([1, 0.4, 0])[3]).toBeGreaterThan(150);
    expect(frameFor([0, 0, 1])).toEqual([0, 0, 255, 0]);
  });

  test('a bar’s cells stand apart, and each takes its own colour', () => {
    const { cells, frameFor } = lampsOf('rgb, rgb, rgb');
    expect([0, 4, 8].map((at) => cells.positions[at])).toEqual([-0.5, 0, 0.5]);
    expect(frameFor((cell) => [0, 1, 2].map((part) => Number(part === cell)))).toEqual([
      255, 0, 0, 0, 255, 0, 0, 0, 255,
    ]);
  });

  test('any other channel is a knob', () => {
    expect([...lampsOf('dimmer, Gobo wheel, zoom, Gobo wheel').rig.knobs.keys()]).toEqual([
      'goboWheel',
      'zoom',
      'goboWheel2',
    ]);
  });

  test('the master and the resting frame change the dimmer alone', () => {
    const { frameFor, wiring } = lampsOf(HEAD);
    const [full, half, out] = [1, 0.5, 0].map((level) => frameFor([1, 0.5, 0], { level, target: [1, 0, 0.5] }));
    expect([half, out]).toEqual([full.with(4, 128), full.with(4, 0)]);
    expect([...darken(wiring.streams[0], Uint8Array.from(full))]).toEqual(out);
  });

  test('a lamp that would cross the end of a universe begins the next', () => {
    const places = [0, 1, 2].map((x) => [x, 0, 0]);
    expect(lampsOf(HEAD, { places, firstChannel: 490 }).wiring.streams[0].spans).toEqual([
      [489, 499],
      [499, 509],
      [512, 522],
    ]);
    expect(() => lampsOf(HEAD, { firstChannel: 504 })).toThrow(/does not fit from channel 504/);
  });

  test.each([
    ['', /lists no channels/],
    ['dimmer, shutter at 300', /Channel 2.*300 is not a value/],
    ['red,'.repeat(513), /at most 512/],
  ])('a bad list is refused', (list, reason) => expect(() => readChannels(list)).toThrow(reason));
});

describe('aim', () => {
  test('a head points at whatever is in reach', () => {
    const part = fc.integer({ min: -100, max: 100 });
    const property = fc.property(
      part,
      fc.integer({ min: 1, max: 100 }),
      part,
      fc.boolean(),
      part,
      (x, height, z, hangs, facing) => {
        const mounting = { hangs, facing, travel: [540, 270] };
        const target = [x, hangs ? -height : height, z];
        for (const [axis, own] of directionOf(aimAt(target, [facing, 0], mounting), mounting).entries())
          expect(own).toBeCloseTo(target[axis] / Math.hypot(...target), 5);
      },
    );
    fc.assert(property, { seed: 1 });
  });

  test('it follows a target that passes under it without swinging round', () => {
    const mounting = { hangs: true, facing: 0, travel: [540, 270] };
    expect(
      aimAt([0, -1, -1], aimAt([0, -1, 1], [0, 0], mounting), mounting).map((angle) => Math.round(angle) + 0),
    ).toEqual([0, -45]);
  });
});

describe('profiles', () => {
  const OFL = JSON.stringify({
    name: 'Spot',
    availableChannels: {
      Pan: { fineChannelAliases: ['Pan fine'], capability: { type: 'Pan', angleStart: '0deg', angleEnd: '630deg' } },
      Shutter: {
        capabilities: [
          { dmxRange: [0, 9], type: 'ShutterStrobe', shutterEffect: 'Closed' },
          { dmxRange: [10, 20], type: 'ShutterStrobe', shutterEffect: 'Open' },
          { dmxRange: [21, 255], type: 'ShutterStrobe', shutterEffect: 'Strobe' },
        ],
      },
      Dimmer: { capability: { type: 'Intensity' } },
      Red: { capability: { type: 'ColorIntensity', color: 'Red' } },
    },
    modes: [{ name: 'Full', channels: ['Pan', 'Pan fine', 'Shutter', 'Dimmer', 'Red'] }],
  });
  const QLC = `<?xml version="1.0"?><!DOCTYPE FixtureDefinition><FixtureDefinition><Manufacturer>Maker</Manufacturer><Model>Spot</Model>
    <Channel Name="Pan" Preset="PositionPan"/><Channel Name="Pan\nfine" Preset="PositionPanFine"/>
    <Channel Name="Shutter"><Group Byte="0">Shutter</Group><Capability Min="0" Max="9">Closed</Capability><Capability Min="10" Max="20">Open</Capability><Capability Min="21" Max="255">Strobe</Capability></Channel>
    <Channel Name="Dimmer" Preset="IntensityMasterDimmer"/><Channel Name="Red" Preset="IntensityRed"/>
    <Mode Name="Full"><Physical><Focus PanMax="630"/></Physical><Channel Number="4">Red</Channel><Channel Number="0">Pan</Channel><Channel Number="1">Pan fine</Channel><Channel Number="2">Shutter</Channel><Channel Number="3">Dimmer</Channel></Mode></FixtureDefinition>`;

  test.each([
    ['the Open Fixture Library', OFL],
    ['QLC+', QLC],
  ])('of %s light the lamp, with its shutter open', (_, text) => {
    const {
      name,
      modes: [{ channels }],
    } = readProfile(text, 'spot');
    expect([name, channels[0].degrees, channels[1].fine]).toEqual(['Spot', 630, true]);
    expect(channels.map(({ role }) => role)).toEqual(['pan', 'pan', 'shutter', 'dimmer', 'red']);
    const [, , shutter, ...light] = lampsOf(writeChannels(channels)).frameFor(WHITE);
    expect([shutter >= 10 && shutter <= 20, light]).toEqual([true, [255, 255]]);
  });

  test.each([OFL.slice(0, 200), QLC.slice(0, 400), '{"name":"x"}', '[]', OFL.replace('"Red"]', '"Blue"]')])(
    'a damaged one is refused by name',
    (text) => expect(() => readProfile(text, 'spot.file')).toThrow(/spot\.file/),
  );

  test('GDTF is known by its name or its content', () => {
    expect(
      [
        { path: 'a.GDTF', start: '' },
        { path: 'a.xml', start: '<GDTF DataVersion' },
        { path: 'a.xml', start: '<x>' },
      ].map(isGdtf),
    ).toEqual([true, true, false]);
  });
});
