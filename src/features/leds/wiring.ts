// How LEDs are wired, as distinct from where they are: which strip each is on, and which bytes each strip gets.
import type { Layout } from '../../core/node/values';
import { Refusal } from '../../core/patch/refusal';
import { streamFault } from './check-stream';
import { destinationOf, streamTo, hasUniverses } from './destination';
import type { LedSettings } from './devices';
import { MOST_LEDS } from './layouts/layout';
import type { Stream } from './stream';
import { MOST_STRIPS, readStrips, type Strip } from './strips';
import type { WiredStrip, Wiring } from './wired-strips';
import { readWiringTable, type WiringRow } from './wiring-table';

/** Caches the last table parsed. A table is long and seldom changes, but is needed at every turn of a knob. */
let lastTable: { text: string; rows: WiringRow[] } = { text: '', rows: [] };

export function rowsOf(text: string): WiringRow[] {
  if (text !== lastTable.text) lastTable = { text, rows: readWiringTable(text, 'The wiring table') };
  return lastTable.rows;
}

export function buildWiring(settings: LedSettings, layout: Layout): Wiring {
  const rows = rowsOf(settings.table);
  // A device that applies its own ledmap wants its grid, cell by cell.
  const ledmap =
    rows.length === 0 && settings.ledmap === 'on the device' && settings.protocol !== 'bitmap'
      ? layout.ledmap
      : undefined;
  const typed = readStrips(settings.strips);
  const listed =
    typed.length > 0
      ? typed
      : rows.length > 0
        ? stripsFor(rows)
        : [{ length: ledmap?.size ?? layout.slots, reversed: false, skip: 0 }];
  const strips = placeStrips(listed, settings);
  const slots = new Int32Array(strips.reduce((sum, { length }) => sum + length, 0)).fill(-1);
  const isLed = (slot: number): boolean => Boolean(layout.positions[4 * slot + 3]);

  if (rows.length === 0)
    for (let slot = 0; slot < layout.slots; slot++) if (isLed(slot)) slots[ledmap?.cells[slot] ?? slot] = slot;
  for (const { led, strip: index, offset } of rows) {
    const strip = strips[index];
    if (!strip || offset >= strip.length) {
      throw new Refusal(
        `The wiring table puts LED ${led} at offset ${offset} of strip ${index}, but ${strip ? `that strip is ${strip.length} long` : `there are ${strips.length} strips`}. Both count from 0.`,
      );
    }
    const occupant = slots[strip.first + offset] ?? -1;
    if (occupant >= 0)
      throw new Refusal(
        `The wiring table overlaps: LEDs ${occupant} and ${led} are both at offset ${offset} of strip ${index}.`,
      );
    slots[strip.first + offset] = led;
  }
  let unwired = layout.count;
  for (let pixel = 0; pixel < slots.length; pixel++) {
    if (isLed(slots[pixel] ?? -1)) unwired--;
    else slots[pixel] = -1;
  }
  return {
    strips,
    streams: [...new Set(strips.map(({ stream }) => stream))],
    slots,
    unwired,
    unknownLed: rows.find(({ led }) => !isLed(led))?.led,
    cells: ledmap?.cells,
  };
}

function stripsFor(rows: WiringRow[]): Strip[] {
  const lengths: number[] = [];
  for (const { strip, offset } of rows) {
    if (strip >= MOST_STRIPS)
      throw new Refusal(`The wiring table names strip ${strip}, and an output has at most ${MOST_STRIPS}.`);
    lengths[strip] = Math.max(lengths[strip] ?? 0, offset + 1);
  }
  return Array.from(lengths, (length = 0) => ({ length, reversed: false, skip: 0 }));
}

/** Gives each strip its bytes, and refuses strips that would share any. */
function placeStrips(strips: readonly Strip[], settings: LedSettings): WiredStrip[] {
  const runs = new Map<string, { stream: Stream; end: number; spans: [start: number, end: number, strip: number][] }>();
  const columns = Math.max(...strips.map(({ skip, at = 0, length }) => at + skip + length));
  let address = settings.address;
  let first = 0;
  const placed = strips.map(({ length, reversed, skip, to, universe, at, channel }, index): WiredStrip => {
    const emptyStream = streamTo((address = to ?? address), settings);
    const run = runs.get(destinationOf(emptyStream)) ?? { stream: emptyStream, end: 0, spans: [] };
    const { stream } = run;
    runs.set(destinationOf(stream), run);
    if (universe !== undefined && stream.protocol !== 'artnet' && stream.protocol !== 'sacn') {
      throw new Refusal(
        `Strip ${index} names a universe, which ${stream.protocol} does not have. Say "at PIXEL" instead.`,
      );
    }
    if (universe !== undefined && universe < stream.universe) {
      throw new Refusal(
        `Strip ${index} is in universe ${universe}, below this output's first universe, ${stream.universe}.`,
      );
    }
    const base =
      stream.protocol === 'bitmap'
        ? index * columns * stream.channels
        : ((universe ?? stream.universe) - stream.universe) * stream.perUniverse;
    const offset = channel ? channel - 1 : (at ?? 0) * stream.channels;
    const start = stream.protocol === 'bitmap' || (universe ?? at ?? channel) !== undefined ? base + offset : run.end;
    run.end = start + (skip + length) * stream.channels;
    const room = stream.perUniverse - (start % stream.perUniverse);
    if (
      hasUniverses(stream) &&
      stream.perUniverse === 510 &&
      ((channel ?? 0) > 510 || (start % 3 > 0 && run.end - start > room))
    )
      throw new Refusal(
        `Strip ${index} would split a pixel at the end of its universe. End it after ${Math.floor(room / 3)} pixels, or set Packing to "all 512".`,
      );
    if (run.end > start) run.spans.push([start, run.end, index]);
    first += length;
    if (first > MOST_LEDS) throw new Refusal(`The strips hold more than ${MOST_LEDS} LEDs, which is the limit.`);
    return { length, reversed, first: first - length, stream, byte: start + skip * stream.channels };
  });
  for (const [destination, { stream, spans }] of runs) {
    const ordered = spans.toSorted((a, b) => a[0] - b[0]);
    for (const [at, [start, , index]] of ordered.entries()) {
      const [, end = 0, other] = ordered[at - 1] ?? [];
      if (start < end)
        throw new Refusal(
          `Strips ${other} and ${index} overlap, from ${channelAt(stream, start)}. Strips count from 0.`,
        );
    }
    const bytes = stream.protocol === 'bitmap' ? strips.length * columns * stream.channels : (ordered.at(-1)?.[1] ?? 0);
    Object.assign(stream, { bytes, columns, spans: ordered.map(([start, end]) => [start, end]) });
    const fault =
      destination &&
      streamFault(
        bytes > 0 ? stream : { ...stream, bytes: stream.channels, columns: 1, spans: [[0, stream.channels]] },
      );
    if (fault) throw new Refusal(fault);
  }
  return placed;
}

/** A byte of a frame as the controller's manual would name it. Channels count from 1. */
export function channelAt({ protocol, universe, perUniverse, channels, columns }: Stream, byte: number): string {
  const pixel = Math.floor(byte / channels);
  if (protocol === 'bitmap') return `row ${Math.floor(pixel / columns)}, column ${pixel % columns}`;
  if (protocol !== 'artnet' && protocol !== 'sacn') return `channel ${byte + 1}`;
  return `universe ${universe + Math.floor(byte / perUniverse)}, channel ${(byte % perUniverse) + 1}`;
}

/** Which strip a pixel is on, and how far along it. */
export function stripOf({ strips }: Wiring, pixel: number): { strip: number; offset: number } | undefined {
  const strip = strips.findIndex(({ first, length }) => pixel >= first && pixel < first + length);
  return strip < 0 ? undefined : { strip, offset: pixel - (strips[strip]?.first ?? 0) };
}
