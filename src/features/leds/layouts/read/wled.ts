// WLED's ledmap: each index of `map` is a cell of the grid, and the value is the wire index of the LED in it.
import { Refusal } from '../../../../core/patch/refusal';
import { checkSlots, type Led, type LayoutReading } from './file';
import { numberOf, quotedValue } from './json';

/** -1 as WLED stores it, in 16 bits. */
const STORED_EMPTY = 0xffff;

export function readLedmap(data: Record<string, unknown>, name: string): LayoutReading {
  const { map } = data;
  if (!Array.isArray(map)) {
    throw new Refusal(`${name} is JSON but not a layout: expected points, a ScreenMap, or a WLED ledmap with "map".`);
  }
  checkSlots(map.length, name);
  const statedWidth = numberOf(data.width ?? 0);
  if (!Number.isInteger(statedWidth) || statedWidth < 0) {
    throw new Refusal(`${name}: width must be a whole number, not ${quotedValue(data.width)}.`);
  }
  const width = statedWidth || map.length;
  const leds = new Map<number, Led>();
  let repeats = 0;
  for (const [cell, value] of map.entries()) {
    const index = numberOf(value);
    if (!Number.isInteger(index)) {
      throw new Refusal(`${name} cell ${cell}: expected an LED's index or -1 but found ${quotedValue(value)}.`);
    }
    if (index < 0 || (index === STORED_EMPTY && map.length <= STORED_EMPTY)) continue;
    if (leds.has(index)) repeats++;
    else leds.set(index, { index, position: [cell % width, Math.floor(cell / width), 0] });
  }
  const notes = [
    ...(statedWidth ? [] : ['It has no "width", so it was read as a line.']),
    ...(repeats ? ['An LED that is in several cells was placed in the first.'] : []),
  ];
  return { format: 'wled', leds: [...leds.values()], up: '-y', grid: { width, size: map.length }, notes };
}
