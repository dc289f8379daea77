// JSON objects that hold a layout: FastLED's ScreenMap, points keyed by their index, and WLED's ledmap.
import type { Vector } from '../../../../core/node/values';
import { Refusal } from '../../../../core/patch/refusal';
import { checkSlots, type Led, type LayoutReading } from './file';
import { isRecord, numberOf, quotedValue } from './json';
import { readPoints } from './points';
import { readLedmap } from './wled';

export function readObject(data: Record<string, unknown>, name: string): LayoutReading {
  if (Array.isArray(data.segments)) return readScreenMap(data.segments, name);
  if (isRecord(data.map)) return readScreenMap(Object.values(data.map), name);
  const keys = Object.keys(data);
  if (keys.length === 0 || !keys.every((key) => /^(0|[1-9]\d*)$/.test(key))) return readLedmap(data, name);
  const entries: unknown[] = [];
  for (const key of keys) {
    checkSlots(Number(key) + 1, name);
    entries[Number(key)] = data[key];
  }
  return {
    ...readPoints(
      Array.from(entries, (entry) => entry ?? null),
      name,
    ),
    format: 'keyed',
  };
}

/** Version 1 keys its strips by name, and version 2 lists them. They follow one another on the wire. */
function readScreenMap(strips: readonly unknown[], name: string): LayoutReading {
  const leds: Led[] = [];
  for (const [number, strip] of strips.entries()) {
    const { x, y, z } = isRecord(strip) ? strip : {};
    if (!Array.isArray(x) || !Array.isArray(y) || x.length !== y.length)
      throw new Refusal(`${name} strip ${number + 1}: expected lists "x" and "y" of the same length.`);
    checkSlots(leds.length + x.length, name);
    for (const at of x.keys()) {
      const given: unknown[] = [x[at], y[at], Array.isArray(z) ? z[at] : 0];
      const position = given.map(numberOf) as unknown as Vector;
      if (position.some(Number.isNaN))
        throw new Refusal(`${name} strip ${number + 1}, LED ${at}: expected numbers but found ${quotedValue(given)}.`);
      leds.push({ index: leds.length, position });
    }
  }
  return { format: 'screenmap', leds, up: 'y' };
}
