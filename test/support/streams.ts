// LED streams, frames and an Art-Net node's reply, for the tests of the transport.
import { PORTS, type Protocol, type Stream } from '../../src/features/leds/stream';

export function streamOf(protocol: Protocol, pixels: number, changes: Partial<Stream> = {}): Stream {
  const channels = changes.channels ?? 3;
  const bytes = pixels * channels;
  return {
    protocol,
    host: '127.0.0.1',
    port: PORTS[protocol] ?? 0,
    channels,
    bytes,
    spans: [[0, bytes]],
    universe: 1,
    perUniverse: 510,
    sync: false,
    priority: 100,
    channel: 0,
    baud: 115_200,
    columns: 1,
    ...changes,
  };
}

/** Never zero, and with a period that divides no packet, so that a shifted or padded byte shows. */
export function frameOf({ bytes }: Stream, seed = 0) {
  return Uint8Array.from({ length: bytes }, (_, index) => 1 + ((index + seed) % 251));
}

/** Each of `outputs` is a port's low four bits, or null for a port that is only an input. */
export function pollReply(address: string, name: string, net: number, subNet: number, outputs: (number | null)[]) {
  const reply = Buffer.alloc(239);
  reply.write('Art-Net\0\0!');
  reply.set(address.split('.').map(Number), 10);
  reply.set([net, subNet], 18);
  reply.write(name, 26);
  reply[173] = outputs.length;
  outputs.forEach((output, port) => {
    reply[174 + port] = output === null ? 0x40 : 0x80;
    reply[190 + port] = output ?? 0;
  });
  return reply;
}
