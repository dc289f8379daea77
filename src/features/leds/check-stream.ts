// Whether a stream can be sent, and if not, what to tell the user.
import { rangeFault, addressFault } from '../../core/address';
import { MOST_ADALIGHT_PIXELS } from './protocols/adalight';
import { ARTNET_UNIVERSES } from './protocols/artnet';
import { MOST_OPC_PIXELS } from './protocols/opc';
import { MOST_SACN_PRIORITY, SACN_UNIVERSES } from './protocols/sacn';
import { universesOf } from './protocols/universes';
import { MOST_STREAM_BYTES, MULTICAST, type Stream } from './stream';

const BAUDS = [300, 12_000_000] as const;

const formatCount = (value: number): string => value.toLocaleString('en');
const within = (value: number, min: number, max: number): boolean =>
  Number.isInteger(value) && value >= min && value <= max;

function destinationFault({ protocol, host, port }: Stream): string | undefined {
  if (protocol === 'adalight' || protocol === 'bitmap') return undefined;
  if (host === MULTICAST && protocol !== 'sacn') return "Only sACN has multicast. Give the controller's address.";
  return addressFault(host, port);
}

function sizeFault({ bytes, channels, spans }: Stream): string | undefined {
  if (bytes > MOST_STREAM_BYTES)
    return `A frame would be ${formatCount(bytes)} bytes, and one output carries ${formatCount(MOST_STREAM_BYTES)} at most. Share the LEDs between several outputs.`;
  if (!within(bytes, channels, MOST_STREAM_BYTES)) return 'There are no LEDs to send. Connect a layout.';
  if (spans.some(([start, end]) => !within(start, 0, end) || !within(end, start, bytes)))
    return `A strip lies outside the frame's ${formatCount(bytes)} bytes. Check the wiring.`;
  return undefined;
}

function universeFault(stream: Stream, name: string, [min, max]: readonly [number, number]): string | undefined {
  const range = `${name}'s universes run from ${min} to ${max}`;
  if (!within(stream.universe, min, max))
    return `${range}, so there is no universe ${stream.universe}. Choose another.`;
  const last = universesOf(stream).at(-1)?.universe;
  if (last === undefined) return 'No strip is wired to this output. Check the wiring.';
  return last > max ? `${range}, and these LEDs reach universe ${last}. Start at a lower one.` : undefined;
}

function rgbFault({ bytes, channels }: Stream, name: string, mostPixels: number): string | undefined {
  if (channels !== 3) return `${name} has no white channel. Choose an RGB order, or send DDP, Art-Net or sACN.`;
  if (bytes % 3 !== 0)
    return `${name} carries whole pixels, and ${formatCount(bytes)} bytes end within one. Check the wiring.`;
  if (bytes / 3 > mostPixels)
    return `${name} carries ${formatCount(mostPixels)} pixels at most, and this output has ${formatCount(bytes / 3)}. Share them between several outputs.`;
  return undefined;
}

function protocolFault(stream: Stream): string | undefined {
  if (stream.channels === 1 && (stream.protocol === 'wled' || stream.protocol === 'bitmap'))
    return 'White LEDs need DDP, Art-Net or sACN.';
  switch (stream.protocol) {
    case 'artnet':
      return universeFault(stream, 'Art-Net', ARTNET_UNIVERSES);
    case 'sacn':
      return (
        universeFault(stream, 'sACN', SACN_UNIVERSES) ??
        rangeFault('The priority', stream.priority, 0, MOST_SACN_PRIORITY)
      );
    case 'opc':
      return rgbFault(stream, 'OPC', MOST_OPC_PIXELS) ?? rangeFault('The OPC channel', stream.channel, 0, 255);
    case 'adalight':
      return rgbFault(stream, 'Adalight', MOST_ADALIGHT_PIXELS) ?? rangeFault('The baud rate', stream.baud, ...BAUDS);
    default:
      return undefined;
  }
}

/** Returns why the stream cannot be sent, or undefined. Settings that its protocol does not use are ignored. */
export function streamFault(stream: Stream): string | undefined {
  return destinationFault(stream) ?? sizeFault(stream) ?? protocolFault(stream);
}
