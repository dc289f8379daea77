// Wireshark's dissectors read our Art-Net and sACN from a capture file. Nothing is sent, and nothing is captured.
import { beforeAll, describe, expect, test } from 'vitest';
import which from 'which';
import { artNetEncoder, artPoll, readArtPollReply } from '../../../src/features/leds/protocols/artnet';
import { sacnEncoder } from '../../../src/features/leds/protocols/sacn';
import { PORTS } from '../../../src/features/leds/stream';
import { frameOf, pollReply, streamOf } from '../../support/streams';
import { decode, levels } from '../../support/tshark';

const CID = '00112233-4455-8677-8899-aabbccddeeff';
/** How many bytes each universe should get, written out so as not to lean on our own arithmetic. */
const SIZES: [number, number[]][] = [
  [1, [3]],
  [170, [510]],
  [171, [510, 3]],
  [2000, [...Array(11).fill(510), 390]],
];

beforeAll(() => {
  if (!which.sync('tshark', { nothrow: true })) throw new Error('These tests need tshark: apt-get install tshark');
});

describe.each(SIZES)('%i pixels', (pixels, sizes) => {
  const part = (frame: Uint8Array, index: number) => [...frame.subarray(510 * index, 510 * index + sizes[index])];

  test('Art-Net, with sync', () => {
    const stream = streamOf('artnet', pixels, { universe: 255, sync: true });
    const encoder = artNetEncoder(stream);
    const frames = [frameOf(stream), frameOf(stream, 100)];
    const fields = ['header.opcode', 'header.protver', 'output.sequence', 'output.universe', 'output.length'];
    const decoded = decode(frames.flatMap(encoder.frame), PORTS.artnet, [
      'dmx_chan.data_filter',
      ...fields.map((field) => `artnet.${field}`),
    ]);
    expect(
      decoded.map(([data, ...numbers]) => [...numbers.flat().map(Number), [...Buffer.from(data.join(''), 'hex')]]),
    ).toEqual(
      frames.flatMap((frame, round) => [
        ...sizes.map((size, index) => {
          const data = size % 2 ? [...part(frame, index), 0] : part(frame, index);
          return [0x5000, 14, 1 + round, 255 + index, data.length, data];
        }),
        [0x5200, 14, []],
      ]),
    );
  });

  // Wireshark 4.0 calls a data packet's sync address "reserved", and has no dissector for the sync packet itself.
  test.each([false, true])('sACN and its termination, with sync %s', (sync) => {
    const stream = streamOf('sacn', pixels, { universe: 255, priority: 150, sync });
    const encoder = sacnEncoder(stream, Buffer.from(CID.replaceAll('-', ''), 'hex'));
    const frames = [frameOf(stream), frameOf(stream, 100)];
    const fields = [
      'data',
      'source_name',
      'priority',
      'start_code2',
      'reserved',
      'seq_number',
      'option_s',
      'universe',
      'count',
    ];
    const decoded = decode([...frames.flatMap(encoder.frame), ...encoder.end()], PORTS.sacn, [
      'acn.cid',
      'acn.pdu.length',
      ...fields.map((field) => `acn.dmx.${field}`),
    ]);
    const data = decoded.filter(([, , table]) => table.length > 0);
    expect(decoded.length - data.length).toBe(sync ? frames.length : 0);
    const black = new Uint8Array(stream.bytes);
    expect(
      data.map(([[cid], lengths, table, [name], ...numbers]) => ({
        source: [cid, name],
        lengths: lengths.map(Number),
        numbers: numbers.flat().map(Number),
        levels: levels(table),
      })),
    ).toEqual(
      [...frames, black, black, black].flatMap((frame, round) =>
        sizes
          .map((size) => Math.max(size, 6))
          .map((size, index) => ({
            source: [CID, 'Fieldwork'],
            lengths: [110 + size, 88 + size, 11 + size],
            numbers: [150, 0, sync && frame !== black ? 255 : 0, round, Number(frame === black), 255 + index, size + 1],
            levels: [...part(frame, index), 0, 0, 0].slice(0, size),
          })),
      ),
    );
  });
});

test('a poll is a poll, and we read a reply as Wireshark does', () => {
  const reply = pollReply('127.0.0.9', 'Porch', 1, 2, [3, 15]);
  const fields = ['ip_address', 'short_name', 'swout_1_universe', 'swout_2_universe'];
  const [poll, [, [address], [name], ...universes]] = decode([{ bytes: artPoll() }, { bytes: reply }], PORTS.artnet, [
    'artnet.header.opcode',
    ...fields.map((field) => `artnet.poll_reply.${field}`),
  ]);
  expect(poll.flat().map(Number)).toEqual([0x2000]);
  expect(readArtPollReply(reply)).toEqual({ address, name, universes: universes.flat().map(Number) });
});
