// Has Wireshark's dissectors read UDP payloads from a capture file.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const OPTIONS = '-n -T json --enable-heuristic acn -o acn.dmx_enable:TRUE -o acn.dmx_display_zeros:TRUE'.split(' ');
const RAW_IPV4 = 228;
const UDP = 17;

/** A big-endian pcap file, with each payload in a UDP packet from and to the port on 127.0.0.1. */
function capture(payloads: Uint8Array[], port: number): Buffer {
  const header = Buffer.alloc(24);
  [0xa1b2c3d4, 0x00020004, 0, 0, 65_535, RAW_IPV4].forEach((word, index) => header.writeUint32BE(word, 4 * index));
  const records = payloads.flatMap((payload) => {
    const length = 28 + payload.length;
    const record = [0, 0, length, length];
    const ip = [0x45000000 + length, 0, 0x40000000 + (UDP << 16), 0x7f000001, 0x7f000001];
    const udp = [port * 0x10001, (length - 20) * 0x10000];
    const words = Buffer.alloc(44);
    [...record, ...ip, ...udp].forEach((word, index) => words.writeUint32BE(word, 4 * index));
    return [words, payload];
  });
  return Buffer.concat([header, ...records]);
}

/** For each packet, the values of each field in turn. No packet may be malformed or draw a remark. */
export function decode(packets: { bytes: Uint8Array }[], port: number, fields: string[]): string[][][] {
  const folder = mkdtempSync(join(tmpdir(), 'fieldwork-tshark-'));
  const file = join(folder, 'packets.pcap');
  writeFileSync(
    file,
    capture(
      packets.map(({ bytes }) => bytes),
      port,
    ),
  );
  const wanted = [...fields, '_ws.malformed', '_ws.expert'].flatMap((field) => ['-e', field]);
  const output = execFileSync('tshark', [...OPTIONS, ...wanted, '-r', file], { encoding: 'utf8', stdio: 'pipe' });
  rmSync(folder, { recursive: true });
  const layers = JSON.parse(output).map((packet) => packet['_source'].layers);
  assert.deepEqual(
    layers.filter((layer) => layer['_ws.malformed'] || layer['_ws.expert']),
    [],
  );
  return layers.map((layer) => fields.map((field) => layer[field] ?? []));
}

/** The levels are shown as a line of headings, then rows such as `001-020:  1  2 | A`. */
export function levels(table: string[]): number[] {
  const cells = table.slice(1).flatMap((row) => row.split(':')[1].match(/[\dA-F]+/g) ?? []);
  return cells.map((cell) => parseInt(cell, 16));
}
