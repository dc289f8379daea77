// From an output's settings and an address as people type it, to the stream that goes there.
import { quote } from '../../core/node/params';
import { Refusal } from '../../core/patch/refusal';
import type { LedSettings } from './devices';
import { PORTS, type Protocol, type Stream, UNIVERSE_CHANNELS } from './stream';

export function isNetworked(protocol: string): protocol is keyof typeof PORTS {
  return Object.hasOwn(PORTS, protocol);
}

/** An address copied from a browser's address bar has `http://` and a path, which mean nothing here. */
function readAddress(address: string, protocol: keyof typeof PORTS): Pick<Stream, 'host' | 'port'> {
  const [, scheme = protocol, host, port] =
    /^(?:([a-z]+):\/\/)?([a-z0-9._-]*)(?::(\d+))?(?:\/\S*)?$/.exec(address.trim().toLowerCase()) ?? [];
  if (host === undefined)
    throw new Refusal(
      `${quote(address)} is not an address. Write a name or an IPv4 address, such as 192.168.1.50 or wled.local:4048.`,
    );
  const web = /^(https?|ws)$/.test(scheme);
  if (scheme !== protocol && !web)
    throw new Refusal(`${quote(address)} names another protocol than this output's, ${protocol}.`);
  return { host, port: port && (!web || protocol === 'wled') ? Number(port) : PORTS[protocol] };
}

/** The host and port of the controller's web page. A port in `address` is kept only if it is a web port. */
export function webServerOf(address: string, protocol: keyof typeof PORTS): Pick<Stream, 'host' | 'port'> {
  const { host } = readAddress(address, protocol);
  const isWeb = protocol === 'wled' || /^\s*http:/i.test(address);
  return { host, port: isWeb ? readAddress(address, 'wled').port : PORTS.wled };
}

/** Returns an empty stream to the address. `buildWiring` fills in its `bytes`, `spans` and `columns`. */
export function streamTo(
  address: string,
  settings: Pick<LedSettings, 'protocol' | 'universe' | 'sync' | 'priority' | 'channel' | 'baud' | 'white' | 'packing'>,
): Stream {
  const { protocol, universe, sync, priority, channel, baud } = settings;
  const channels = settings.white === 'none' ? 3 : settings.white === 'only' ? 1 : 4;
  return {
    protocol: protocol as Protocol,
    ...(isNetworked(protocol) ? readAddress(address, protocol) : { host: '', port: 0 }),
    channels,
    perUniverse: channels === 3 && settings.packing === 'whole pixels' ? 510 : 512,
    bytes: 0,
    spans: [],
    columns: 0,
    universe,
    sync,
    priority,
    channel,
    baud,
  };
}

/** The name under which the user arms a stream, such as `ddp://10.0.0.5:4048`. Empty if the stream has no host. */
export function destinationOf({ protocol, host, port }: Stream): string {
  if (!isNetworked(protocol)) return protocol === 'bitmap' ? 'a bitmap window' : 'a serial port';
  return host && `${protocol}://${host}:${port}`;
}

/** The channels that a stream of universes fills, as ranges that count on from the start of universe 0. */
export function channelRangesOf({
  spans,
  universe,
  perUniverse,
}: Stream): [start: number, end: number, byte: number][] {
  return spans.flatMap(([start, end]) => {
    const ranges: [number, number, number][] = [];
    for (let byte = start; byte < end;) {
      const length = Math.min(end - byte, perUniverse - (byte % perUniverse));
      const first = (universe + Math.floor(byte / perUniverse)) * UNIVERSE_CHANNELS + (byte % perUniverse);
      ranges.push([first, first + length, byte]);
      byte += length;
    }
    return ranges;
  });
}

export function hasUniverses({ protocol }: Stream): boolean {
  return protocol === 'artnet' || protocol === 'sacn';
}

/** If two streams of different outputs would fight over a channel, returns where, as the end of a sentence. */
export function overlapOf(a: Stream, b: Stream): string | undefined {
  const areIndependent =
    a.protocol === 'sacn'
      ? a.priority !== b.priority
      : a.protocol === 'opc' && a.channel * b.channel > 0 && a.channel !== b.channel;
  if (!isNetworked(a.protocol) || !destinationOf(a) || destinationOf(a) !== destinationOf(b) || areIndependent)
    return undefined;
  // Protocols without universes send every frame whole, from its first byte.
  if (!hasUniverses(a)) return destinationOf(a);
  // Neither overlaps itself, so a range that starts before the last has ended is one of each.
  const ranges = [a, b].flatMap(channelRangesOf).toSorted(([first], [second]) => first - second);
  const [start] = ranges.find(([own], at) => own < (ranges[at - 1]?.[1] ?? 0)) ?? [];
  return start === undefined
    ? undefined
    : `${destinationOf(a)}, from universe ${Math.floor(start / UNIVERSE_CHANNELS)}, channel ${(start % UNIVERSE_CHANNELS) + 1}`;
}
