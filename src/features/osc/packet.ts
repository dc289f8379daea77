// From the bytes of an OSC packet to its messages, in order, each with its time.
import { fromBuffer, type OscArgOutputOrArray } from 'osc-min';
import { Refusal } from '../../core/patch/refusal';
import { LONGEST_OSC_ADDRESS } from './devices';
import type { Args, Message } from './message';

export interface TimedMessage {
  message: Message;
  /** In milliseconds since 1970. The tag that means "now" lies in 1900, and so has passed like any other. */
  due: number;
  bytes: number;
}

const DEEPEST_BUNDLE = 8;
const SECONDS_FROM_1900_TO_1970 = 2_208_988_800;
const BUNDLE = Array.from('#bundle\0', (letter) => letter.charCodeAt(0));
const SLASH = 0x2f;
const COMMA = 0x2c;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
/** A 32-bit 0.1 would otherwise be stored in the patch as 0.10000000149011612. */
const roundFloat32 = (float: number): number => Number(float.toPrecision(7));

/** Throws a `Refusal` if any part is malformed, since a bundle applies whole or not at all. */
export function readPacket(bytes: Uint8Array, due = -Infinity, depth = 0): TimedMessage[] {
  if (bytes.length % 4 !== 0) throw new Refusal('its length is not a multiple of 4');
  if (bytes[0] === SLASH) return [{ message: readMessage(bytes), due, bytes: bytes.length }];
  if (!BUNDLE.every((byte, at) => bytes[at] === byte)) throw new Refusal('it begins with neither / nor #bundle');

  // osc-min reads bundles too, but passes over a malformed element in silence.
  if (bytes.length < 16) throw new Refusal('a bundle has no time tag');
  if (depth >= DEEPEST_BUNDLE) throw new Refusal(`its bundles are more than ${DEEPEST_BUNDLE} deep`);
  const view = viewOf(bytes);
  const tag = 1000 * (view.getUint32(8) - SECONDS_FROM_1900_TO_1970 + view.getUint32(12) / 2 ** 32);
  const elements: TimedMessage[][] = [];
  for (let at = 16; at < bytes.length;) {
    const end = at + 4 + view.getUint32(at);
    if (end > bytes.length) throw new Refusal('an element runs past the end of its bundle');
    elements.push(readPacket(bytes.subarray(at + 4, end), Math.max(due, tag), depth + 1));
    at = end;
  }
  return elements.flat();
}

function readMessage(bytes: Uint8Array): Message {
  const length = bytes.indexOf(0);
  if (length > LONGEST_OSC_ADDRESS) throw new Refusal(`an address is longer than ${LONGEST_OSC_ADDRESS} bytes`);
  const afterAddress = 4 * Math.floor(length / 4) + 4;
  const message =
    length < 0 || bytes[afterAddress] === COMMA
      ? decode(bytes)
      : { ...decode(bytes.subarray(0, afterAddress)), args: readUntagged(viewOf(bytes.subarray(afterAddress))) };
  if (message.args.some((arg) => typeof arg === 'number' && !Number.isFinite(arg)))
    throw new Refusal('a number is infinite or NaN');
  return message;
}

function decode(bytes: Uint8Array): Message {
  try {
    const packet = fromBuffer(bytes);
    if (packet.oscType === 'message') return { address: packet.address, args: packet.args.flatMap(toArgs) };
  } catch {
    // osc-min's errors speak of offsets and DataViews, so a plainer one is thrown below.
  }
  throw new Refusal('a message is cut short, or does not hold what its type tags say');
}

/** Nothing in a patch takes a nil, an impulse, a blob, a time or MIDI, so those are left out. */
function toArgs(arg: OscArgOutputOrArray): Args {
  switch (arg.type) {
    case 'array':
      return arg.value.flatMap(toArgs);
    case 'float':
      return [roundFloat32(arg.value)];
    case 'bigint':
      return [Number(arg.value)];
    case 'color':
      return [arg.value.red, arg.value.green, arg.value.blue, arg.value.alpha].map((byte) => byte / 255);
    case 'null':
    case 'bang':
    case 'blob':
    case 'timetag':
    case 'midi':
      return [];
    default:
      return [arg.value];
  }
}

/** The oldest senders give no type tags. Everyday integers and floats share no bit pattern, so the type is guessed. */
function readUntagged(view: DataView): number[] {
  return Array.from({ length: view.byteLength / 4 }, (_, word) => {
    const integer = view.getInt32(4 * word);
    const float = view.getFloat32(4 * word);
    if (Math.abs(integer) < 2 ** 23) return integer;
    if (Math.abs(float) > 1e-6 && Math.abs(float) < 1e6) return roundFloat32(float);
    throw new Refusal('a message has no type tags, and holds something other than numbers');
  });
}
