import { describe, expect, test } from 'vitest';
import { streamFault } from '../../../src/features/leds/check-stream';
import { adalight } from '../../../src/features/leds/protocols/adalight';
import { artNetEncoder, artPoll, readArtPollReply } from '../../../src/features/leds/protocols/artnet';
import { ddpEncoder } from '../../../src/features/leds/protocols/ddp';
import { opcEncoder } from '../../../src/features/leds/protocols/opc';
import { multicastGroup, sacnEncoder } from '../../../src/features/leds/protocols/sacn';
import { wledEncoder } from '../../../src/features/leds/protocols/wled';
import { frameOf, pollReply, streamOf } from '../../support/streams';

const CID = Buffer.alloc(16, 0xcd);
const ENCODERS = {
  ddp: ddpEncoder,
  artnet: artNetEncoder,
  sacn: (stream) => sacnEncoder(stream, CID),
  opc: opcEncoder,
};
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const spaced = (text) => text.replaceAll(/\s/g, '');
const buffers = (packets): Buffer[] => packets.map(({ bytes }) => Buffer.from(bytes));
const encode = (stream) => buffers(ENCODERS[stream.protocol](stream).frame(frameOf(stream)));

function sequences(protocol, offset, count) {
  const stream = streamOf(protocol, 1);
  const encoder = ENCODERS[protocol](stream);
  return Array.from({ length: count }, () => encoder.frame(frameOf(stream))[0].bytes[offset]);
}

describe('DDP', () => {
  test('one pixel, RGB and RGBW', () => {
    expect(encode(streamOf('ddp', 1)).map(hex)).toEqual([spaced('41 01 0b 01 00000000 0003 010203')]);
    expect(encode(streamOf('ddp', 1, { channels: 4 })).map(hex)).toEqual([
      spaced('41 01 1b 01 00000000 0004 01020304'),
    ]);
  });

  test('offsets count bytes, and only the last packet pushes', () => {
    const stream = streamOf('ddp', 961);
    const packets = encode(stream);
    expect(packets.map((packet) => [packet[0], packet.readUint32BE(4), packet.readUint16BE(8)])).toEqual([
      [0x40, 0, 1440],
      [0x40, 1440, 1440],
      [0x41, 2880, 3],
    ]);
    expect(hex(Buffer.concat(packets.map((packet) => packet.subarray(10))))).toBe(hex(frameOf(stream)));
    expect(encode(streamOf('ddp', 480)).map((packet) => packet[0])).toEqual([0x41]);
  });

  test('the sequence skips 0', () => expect(sequences('ddp', 1, 17).slice(-3)).toEqual([15, 1, 2]));

  test.each([
    ['esp32', 3, 472],
    ['esp8266', 3, 172],
    ['esp32', 4, 354],
    ['esp8266', 4, 129],
  ] as const)('a WebSocket message to an %s with %i channels holds %i pixels', (chip, channels, most) => {
    const stream = streamOf('wled', most + 1, { channels });
    const packets = buffers(wledEncoder(stream, chip).frame(frameOf(stream)));
    expect(packets.map((packet) => [packet[0], packet[1], packet.readUint16BE(9) / channels])).toEqual([
      [2, 0x40, most],
      [2, 0x41, 1],
    ]);
  });

  test.each([
    ['esp32', 1436],
    ['esp8266', 536],
  ] as const)('no message to an %s lies across two segments, however TCP merges them', (chip, segment) => {
    const stream = streamOf('wled', 600);
    const encoder = wledEncoder(stream, chip);
    let start = 0;
    for (const { bytes } of [1, 2, 3].flatMap(() => encoder.frame(frameOf(stream)))) {
      // A masked frame of this length has a header of 8 bytes.
      const end = start + 8 + bytes.length;
      expect(Math.floor((end - 1) / segment)).toBe(Math.floor(start / segment));
      start = end;
    }
  });
});

describe('Art-Net', () => {
  test('one pixel is padded to an even length, and the sync comes last', () => {
    expect(encode(streamOf('artnet', 1, { universe: 0x1234, sync: true })).map(hex)).toEqual([
      spaced('4172742d4e657400 0050 000e 01 00 3412 0004 01020300'),
      spaced('4172742d4e657400 0052 000e 0000'),
    ]);
  });

  test('the sequence skips 0', () => expect(sequences('artnet', 12, 257).slice(-3)).toEqual([255, 1, 2]));

  test('a poll, and the outputs in a reply', () => {
    expect(hex(artPoll())).toBe(spaced('4172742d4e657400 0020 000e 0000'));
    const reply = pollReply('127.0.0.9', 'Porch', 1, 2, [3, null, 5]);
    expect(readArtPollReply(reply)).toEqual({ address: '127.0.0.9', name: 'Porch', universes: [291, 293] });
    for (const other of [reply.subarray(0, 100), Buffer.alloc(239), encode(streamOf('artnet', 170))[0]])
      expect(readArtPollReply(other)).toBeUndefined();
  });
});

describe('sACN', () => {
  const ROOT = '0010 0000 4153432d45312e3137000000';

  test('one pixel is padded to six slots, and the sync comes last', () => {
    const name = hex(Buffer.from('Fieldwork')).padEnd(128, '0');
    expect(encode(streamOf('sacn', 1, { universe: 258, priority: 150, sync: true })).map(hex)).toEqual([
      spaced(`${ROOT} 7074 00000004 ${hex(CID)} 705e 00000002 ${name} 96 0102 00 00 0102
        7011 02 a1 0000 0001 0007 00 010203000000`),
      spaced(`${ROOT} 7021 00000008 ${hex(CID)} 700b 00000001 00 0102 0000`),
    ]);
  });

  test('the sequence wraps through 0', () => expect(sequences('sacn', 111, 258).slice(-3)).toEqual([255, 0, 1]));

  test('each universe is terminated three times, as its sequence goes on', () => {
    const stream = streamOf('sacn', 171);
    const encoder = sacnEncoder(stream, CID);
    encoder.frame(frameOf(stream));
    expect(buffers(encoder.end?.()).map((packet) => [packet.readUint16BE(113), packet[111], packet[112]])).toEqual(
      [1, 2, 3].flatMap((sequence) => [1, 2].map((universe) => [universe, sequence, 0x40])),
    );
  });

  test('groups', () =>
    expect([1, 256, 63_999].map(multicastGroup)).toEqual(['239.255.0.1', '239.255.1.0', '239.255.249.255']));
});

describe.each([
  ['artnet', 18, (packet) => packet.readUint16LE(14)],
  ['sacn', 126, (packet) => packet.readUint16BE(113)],
] as const)('universes in %s', (protocol, header, universeOf) => {
  const padded = (length) => (protocol === 'artnet' ? length + (length % 2) : Math.max(length, 6));

  // Each row lists its packets' universes, starts and lengths.
  test.each([
    ['170 pixels fill one', 170, {}, '1:0:510'],
    ['pixel 171 starts the next', 171, {}, '1:0:510 2:510:3'],
    ['pixel 171 straddles at 512', 171, { perUniverse: 512 }, '1:0:512 2:512:1'],
    ['128 RGBW pixels fill one', 129, { channels: 4, perUniverse: 512 }, '1:0:512 2:512:4'],
    [
      'one between strips is left out',
      511,
      {
        spans: [
          [1020, 1533],
          [3, 510],
          [600, 600],
        ],
      },
      '1:0:510 3:1020:510 4:1530:3',
    ],
  ])('%s', (_, pixels, changes, expected) => {
    const stream = streamOf(protocol, pixels, changes as object);
    expect(encode(stream).map((packet) => [universeOf(packet), hex(packet.subarray(header))])).toEqual(
      expected.split(' ').map((row) => {
        const [universe, start, length] = row.split(':').map(Number);
        return [universe, hex(frameOf(stream).subarray(start, start + length)).padEnd(2 * padded(length), '0')];
      }),
    );
  });
});

test('OPC counts bytes', () => {
  expect(encode(streamOf('opc', 1, { channel: 7 })).map(hex)).toEqual([spaced('07 00 0003 010203')]);
  expect(hex(encode(streamOf('opc', 21_845))[0].subarray(0, 4))).toBe('0000ffff');
});

test('Adalight counts pixels less one', () => {
  expect(hex(adalight(Uint8Array.of(1, 2, 3)))).toBe(spaced('416461 0000 55 010203'));
  expect(hex(adalight(new Uint8Array(900)).subarray(3, 6))).toBe('012b7f');
});

describe('faults', () => {
  test.each([
    ['artnet', 170, { universe: 32_767 }],
    ['artnet', 1, { universe: 0, host: 'node-1.local' }],
    ['sacn', 170, { universe: 63_999, host: 'multicast' }],
    ['opc', 21_845, {}],
    ['adalight', 65_536, { host: '' }],
    ['bitmap', 1, { host: '' }],
    ['ddp', 1_000_000, { channels: 4, universe: -1 }],
  ] as const)('%s carries %i pixels with %j', (protocol, pixels, changes) => {
    expect(streamFault(streamOf(protocol, pixels, changes))).toBeUndefined();
  });

  test.each([
    ['artnet', 171, { universe: 32_767 }, 'reach universe 32768'],
    ['sacn', 1, { universe: 0 }, 'no universe 0'],
    ['sacn', 1, { priority: 201 }, 'priority is 201'],
    ['sacn', 1, { spans: [] }, 'No strip'],
    ['sacn', 1, { spans: [[0, 4]] }, 'outside'],
    ['opc', 21_846, {}, '21,845 pixels at most'],
    ['opc', 1, { channels: 4 }, 'no white'],
    ['opc', 1, { channel: 256 }, 'channel is 256'],
    ['adalight', 65_537, {}, '65,536 pixels at most'],
    ['adalight', 1, { channels: 4 }, 'no white'],
    ['adalight', 1, { baud: 0 }, 'baud rate is 0'],
    ['ddp', 0, {}, 'no LEDs'],
    ['ddp', 1_400_000, {}, '4,000,000 at most'],
    ['ddp', 1, { port: 65_536 }, 'port is 65536'],
    ['ddp', 1, { host: '' }, 'no address'],
    ['ddp', 1, { host: 'multicast' }, 'Only sACN'],
    ['wled', 1, { host: 'http://wled.local/' }, 'Leave out http://'],
  ] as const)('%s refuses %i pixels with %j', (protocol, pixels, changes, words) => {
    expect(streamFault(streamOf(protocol, pixels, changes))).toContain(words);
  });

  test.each(['127.1', '127.0.0.256', '0127.0.0.1', '0x7f000001', '0.0.0.0', '127.0.0.1.', 'a b', 'a@b', '::1', '-a'])(
    '%s is not an address',
    (host) => expect(streamFault(streamOf('ddp', 1, { host }))).toContain('is not an address'),
  );
});
