// Resolves xLights start channels, which may count from a controller, a universe or another model.
import { decimal } from '../file';
import type { XlightsModel } from './model';
import { findElements, type XmlElement } from './xml';

/** `base` is empty if `channel` is absolute. Otherwise it names the controller or universe that it counts from. */
export interface ChannelAddress {
  base: string;
  channel: number;
}

/** Returns the channels before each controller and universe, by the way in which a start channel names them. */
export function offsetsOf(elements: readonly XmlElement[]): Map<string, number> {
  const offsets = new Map<string, number>();
  const add = (base: string, offset: number): unknown => offsets.has(base) || offsets.set(base, offset);
  let offset = 0;
  for (const entry of findElements(elements, /^networks$/).flatMap(({ children }) => children)) {
    if (entry.tag === 'controller') add(`!${entry.attributes.Name?.trim()}`, offset);
    for (const { attributes } of findElements([entry], /^network$/)) {
      // The file keeps an output's address as its port, and its universe as its baud rate.
      const { ComPort: address, BaudRate: universe, MaxChannels: channels } = attributes;
      add(`#${universe}`, offset);
      add(`#${address}:${universe}`, offset);
      offset += (decimal(channels) || 0) * (decimal(attributes.NumUniverses) || 1);
    }
  }
  return offsets;
}

/** `lengths` has the number of channels of each model. Returns a function that resolves a start channel's text. */
export function channelResolver(
  lengths: ReadonlyMap<XlightsModel, number>,
  offsets: ReadonlyMap<string, number>,
): (text: string) => ChannelAddress {
  const byName = new Map([...lengths.keys()].map((model) => [model.name, model]));
  const known = new Map<string, ChannelAddress>();
  const resolve = (text: string): ChannelAddress => {
    const colon = text.lastIndexOf(':');
    const base = text
      .slice(0, Math.max(0, colon))
      .replace(/^(.)\s+/, '$1')
      .trim();
    const channel = decimal(text.slice(colon + 1).trim()) || 1;
    const offset = offsets.get(base);
    const other = /^[@<>]/.test(base) ? byName.get(base.slice(1)) : undefined;
    if (!other) return offset === undefined ? { base, channel } : { base: '', channel: offset + channel };
    const startText = other.text('StartChannel', '1');
    if (!known.has(startText)) {
      // Models that follow one another in a circle end here, with an address that is not absolute.
      known.set(startText, { base, channel: 1 });
      known.set(startText, resolve(startText));
    }
    const start = known.get(startText) as ChannelAddress;
    return {
      base: start.base,
      channel: start.channel + channel - 1 + (base.startsWith('@') ? 0 : (lengths.get(other) ?? 0)),
    };
  };
  return resolve;
}
